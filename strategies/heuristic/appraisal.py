"""What each building and Superproject on offer does. An item is appraised when it is first seen."""

from typing import Any

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Item, Rules
from simcore.anachrony.play.payments import asked
from simcore.anachrony.play.spots import is_forbidden
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, constant, joined, lanes, pick, put, put_block, summed, where
from simcore.jit.primitives import BitSet, each, members, set_of, size
from simcore.jit.record import BLOCK, Row
from strategies.heuristic.goods import GOODS
from strategies.heuristic.plan import NEXT_ERAS, UNKNOWN, Builds, Plan
from strategies.heuristic.prices import at_prices, later_profit, later_worths
from strategies.heuristic.scores import WORTHLESS
from strategies.heuristic.triggers import worth_to_come

# Where each build was an Era ago: a primary stack's top goes to the secondary one.
AN_ERA_AGO = constant([0, 1, 2, 3, 0, 1, 2, 3, NEXT_ERAS, *range(NEXT_ERAS, BLOCK - 1)])

# Abilities whose worth depends on what the player has already.
COUNTING_NOW = set_of(
    n.ANOMALY_VP, n.TIME_TRAVEL_VP, n.SUPERPROJECT_VP, n.EXTRA_RANGE, n.NO_MORALE_PENALTY, n.EVACUATION_MET
)


@kernel
def on_offer(table: Table) -> Lanes:
    return joined(lanes(table.offer), pick(lanes(table.superprojects), table.era + 1 - GOODS))


@kernel
def yield_in_an_era(rules: Rules, plan: Plan, item: Item) -> float:
    """The profit of having an item for one Era to come: its best use less its Worker, and its abilities."""
    w, profit = plan.w, later_profit(plan, rules.options[item.first_option])
    for option in range(item.first_option + 1, item.first_option + item.option_count):
        profit = max(profit, later_profit(plan, rules.options[option]))
    reach = min(item.range + 3 * item.scaling, 3)
    trips = (w.trip + w.trip_range * reach) * (0.5 + 0.5 * item.trips) + w.second_trip * (item.trips - 1)
    tiring, dying = w.tiring_staff * (item.motivated & item.workers != item.workers), w.worker
    staff = w.staffing + w.choosy_staff * (item.workers != n.EVERY_WORKER) + (dying if item.dies else tiring)
    profit = max(profit + trips * (item.range > 0) - staff * (item.use == n.BY_WORKER), 0.0)
    return profit + summed(at_prices(lanes(item.abilities), plan.later_abilities))


@kernel
def abilities_now(rules: Rules, player: Player, plan: Plan, item: Item) -> float:
    """What an item's abilities make of what the player has already."""
    abilities = item.abilities
    points = abilities[n.ANOMALY_VP] * player.anomalies + abilities[n.TIME_TRAVEL_VP] * player.time_travel
    points += abilities[n.SUPERPROJECT_VP] * (player.superprojects + 1)
    points += max(0, -board_of(rules, player).morale_vp[player.morale]) * (abilities[n.NO_MORALE_PENALTY] > 0)
    rescue = plan.w.rescue * plan.prize * plan.steps_missing / (plan.steps_missing + plan.future + 0.5)
    worth = points + abilities[n.EXTRA_RANGE] * plan.more[n.COUNT_RANGE]
    return worth + rescue * (abilities[n.EVACUATION_MET] > 0)


@kernel
def worth_when_built(rules: Rules, player: Player, plan: Plan, item: Item) -> float:
    """What an item gives at once, less the Workers that it costs."""
    price, gain = rules.options[item.built].cost, rules.options[item.built].gain
    worth = summed(later_worths(plan, lanes(gain.goods), lanes(gain.counts)))
    worth -= max(0, gain.counts[n.RETURN_WARP] - size(player.borrowed)) * plan.later_effects[n.RETURN_WARP]
    workers = pick(lanes(price.counts), GOODS) * pick(lanes(plan.worker_loss), GOODS)
    return worth - summed(workers) + abilities_now(rules, player, plan, item)


@kernel
def tile_worth(rules: Rules, player: Player, plan: Plan, number: int) -> float:
    """How much better an Anomaly tile is to have than the Anomaly that the player plans with."""
    tile = rules.items[number]
    later = yield_in_an_era(rules, plan, tile) * (plan.future + 0.5) + worth_to_come(
        rules, player, plan, number
    )
    return tile.vp - rules.anomaly_vp + later


@kernel
def appraise(rules: Rules, player: Player, plan: Plan, lane: int, number: int) -> None:
    builds, item = plan.builds, rules.items[number]
    fleeting = (item.built != 0) | (item.ability_kinds & COUNTING_NOW != 0)
    once = worth_when_built(rules, player, plan, item) if fleeting else 0.0
    if item.events & rules.events:
        once += worth_to_come(rules, player, plan, number)
    builds.once[lane] = once + WORTHLESS * is_forbidden(player, number)
    builds.fleeting[lane], builds.each_era[lane] = fleeting, yield_in_an_era(rules, plan, item)
    builds.vp[lane], builds.staff[lane], builds.ranges[lane] = item.vp, item.use == n.BY_WORKER, item.range
    builds.shapes[lane], builds.shape_counts[lane] = item.shape, item.shape_count
    builds.breakthroughs[lane] = item.breakthrough
    for good in each(8):
        builds.costs.amounts[good * BLOCK + lane] = rules.options[item.built].cost.goods[good]


@kernel
def appraise_offer(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    items = on_offer(table)
    for lane in members((items != lanes(plan.builds.items)) & (items != n.NONE)):
        appraise(rules, player, plan, lane, items[lane])
    put(plan.builds.items, items)


@kernel
def follow(row: Row[Any]) -> None:
    put(row, pick(lanes(row), AN_ERA_AGO))


@kernel
def follow_into_next_era(builds: Builds) -> None:
    """Keep the appraisals of the items that have moved to another lane."""
    follow(builds.items)
    follow(builds.fleeting)
    follow(builds.vp)
    follow(builds.once)
    follow(builds.each_era)
    follow(builds.staff)
    follow(builds.ranges)
    follow(builds.shapes)
    follow(builds.shape_counts)
    follow(builds.breakthroughs)
    for good in each(8):
        put_block(builds.costs.amounts, good * BLOCK, pick(asked(builds.costs, good), AN_ERA_AGO))


@kernel
def forget_appraisals(builds: Builds, which: BitSet) -> None:
    put(builds.items, where(which, UNKNOWN, lanes(builds.items)))
