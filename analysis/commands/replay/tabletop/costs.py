"""What things would cost one player, as the kernel reckons it."""

from typing import NamedTuple

from analysis.commands.replay import words
from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.construct import bill_for, free_discounts, has_breakthroughs_for, spot_to_fill
from simcore.anachrony.play.payments import can_afford_build, has_workers_for, spendable_water, water_in
from simcore.anachrony.play.power_up import power_plans
from simcore.anachrony.play.spots import deck_of, is_building, next_spot, superproject_spots
from simcore.anachrony.state import Player


class Cost(NamedTuple):
    goods: list[int]  # as in GOODS; empty if the card's row is full
    notes: list[str]  # what the player may choose to pay otherwise, and what is needed besides goods
    obstacle: str  # why the player could not build it now, if so


def cost_of(
    rules: Rules, player: Player, item: int, worker: int = n.NO_WORKER, tile: int = n.NO_TILE
) -> Cost:
    """The bill of a Construct by this Worker on this Collapsing Capital tile, without the space's Water."""
    if is_building(item):
        if next_spot(player, deck_of(item)) == n.NONE:
            return Cost([], [], "the row is full")
        printed, notes, payable = spot_to_fill(rules, player, deck_of(item)).cost, [], True
    else:
        price = rules.options[rules.items[item].built].cost
        printed, notes = price.goods, _besides_goods(rules, item)
        payable = has_breakthroughs_for(player, rules.items[item])
        payable &= has_workers_for(player, price, n.NO_WORKER)
    bill = bill_for(rules, player, printed, worker, tile)
    discounts, swaps = free_discounts(rules, player, worker, tile), player.abilities[n.CONSTRUCT_WATER]
    goods = [bill[good] for good in range(len(n.GOODS))]
    goods[n.WATER] = max(water_in(player, bill) - player.water_saving, 0)
    notes += [f"less {discounts} {words.ANY_ORE}"] * bool(discounts)
    notes += [f"({swaps} may be paid in Water)"] * bool(swaps)
    if not (is_building(item) or superproject_spots(player)):
        return Cost(goods, notes, "no room")
    payable &= can_afford_build(player, bill, spendable_water(player), discounts, swaps)
    return Cost(goods, notes, "" if payable else "cannot pay")


def _besides_goods(rules: Rules, superproject: int) -> list[str]:
    card = rules.items[superproject]
    counts = list(rules.options[card.built].cost.counts)
    needs = [words.workers(counts[: n.ANY_WORKER])]
    if anyone := counts[n.ANY_WORKER]:
        needs.append(f"{anyone} Worker{'s' * (anyone > 1)}")
    if card.breakthrough != n.NONE:
        others = " + ".join(shape for shape in n.SHAPES if shape != n.SHAPES[card.shape])
        needs.append(f"{words.breakthrough(BREAKTHROUGH_NAMES[card.breakthrough])} (or {others})")
    elif card.shape_count:
        needs.append(f"{card.shape_count} {n.SHAPES[card.shape]}{'s' * (card.shape_count > 1)}")
    return [f"+ {need}" for need in needs if need]


def is_wasteful(live: LiveGame, move: int) -> bool:
    """Whether it is a Power up for which another gives as much, at no greater cost in any good."""
    if m.kind_of(move) != m.POWER:
        return False
    plans, own = (
        power_plans(live.table, live.rules, live.table.players[live.table.task.seat]),
        m.subject_of(move),
    )
    return any(
        plans.exosuits[other] == plans.exosuits[own]
        and plans.spare_water[other] >= plans.spare_water[own]
        and all(cost[other] <= cost[own] for cost in (plans.water, plans.cores, plans.ores))
        for other in map(m.subject_of, live.legal())
        if other != own
    )
