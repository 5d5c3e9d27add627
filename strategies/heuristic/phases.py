"""Scoring the choices of the Power up and Warp phases."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.play.payments import ore
from simcore.anachrony.play.power_up import power_plans
from simcore.anachrony.play.spots import ALL_SPOTS
from simcore.anachrony.rules import Goods, PowerPlans, Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import exceeding, has, lowest, margins, plus, size
from strategies.heuristic import plan as p
from strategies.heuristic.compat import held_for
from strategies.heuristic.debts import paradox_cost, step_worth, trips_ahead, trips_on
from strategies.heuristic.holdings import (
    exosuit_worth,
    new_worker_worth,
    owed_worth,
    total,
    worth_of,
)
from strategies.heuristic.plan import WORTHLESS, Plan, Scratch, clamp, consider

MOST_TILES = 3  # in one Warp, under any rules


@kernel
def weigh_exosuits(table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch) -> None:
    """The worth of each number of powered Exosuits."""
    owed = owed_worth(rules, plan) * has(player.borrowed, n.EXOSUIT_TILE)
    scratch.sums[0] = 0.0
    for exosuits in range(rules.exosuits):
        worth = exosuit_worth(table, rules, player, plan, exosuits)
        worth, owed = max(worth, owed), owed * (owed <= worth)
        scratch.sums[exosuits + 1] = scratch.sums[exosuits] + worth


@kernel
def power_worth(plan: Plan, scratch: Scratch, assets: Goods, plans: PowerPlans, i: int) -> float:
    left = plus(
        plus(assets, plan.units[n.ENERGY].goods, -plans.cores[i]),
        plan.units[n.WATER].goods,
        plans.spare_water[i] - plans.water[i],
    )
    return scratch.sums[plans.exosuits[i]] + worth_of(plan, left) + plans.ores[i] * plan.last_unit[n.ANY]


@kernel
def consider_power(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    weigh_exosuits(table, rules, player, plan, scratch)
    plans = power_plans(table, rules, player)
    for place in range(moves.count):
        move = moves.moves[place]
        consider(scratch, move, power_worth(plan, scratch, player.assets, plans, m.subject_of(move)))


@kernel
def consider_exchange(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Each of Wolfe's exchanges, by the best Power up that it leads to."""
    weigh_exosuits(table, rules, player, plan, scratch)
    plans = power_plans(table, rules, player)
    for place in range(moves.count):
        move = moves.moves[place]
        cores = m.subject_of(move) if m.kind_of(move) == m.BUY else -m.subject_of(move)
        assets = plus(
            plus(player.assets, plan.units[n.ENERGY].goods, cores),
            plan.units[n.WATER].goods,
            -cores * rules.water_per_core,
        )
        best = WORTHLESS
        for index in range(plans.length):
            if (
                plans.cores[index] <= assets[n.ENERGY]
                and plans.water[index] <= assets[n.WATER]
                and plans.ores[index] <= ore(assets)
            ):
                best = max(best, power_worth(plan, scratch, assets, plans, index))
        consider(scratch, move, best - plan.w.exchange * max(cores, 0))


@kernel
def weigh_borrowing(table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch) -> None:
    """What each Warp tile gives, less its debt."""
    w, gains = plan.w, plan.spare
    margins(gains, player.assets, plus(player.assets, plan.tile_goods, 1), plan.caps, plan.prices)
    for tile in range(n.FIRST_WORKER_TILE):
        scratch.tiles[tile] = w.warp_gain * gains[tile] - plan.debts[tile]
    needed = w.warp_supplier * (total(player.active) == 0) + w.warp_crew * (
        plan.crew_short > total(player.tired)
    )
    for tile in range(n.FIRST_WORKER_TILE, n.EXOSUIT_TILE):
        each = w.warp_worker * new_worker_worth(rules, player, plan, tile - n.FIRST_WORKER_TILE)
        each += rules.warp_worker_water * plan.last_unit[n.WATER]
        scratch.tiles[tile] = rules.warp_amounts[tile] * each + needed - plan.debts[tile]
    exosuit = w.warp_exosuit * exosuit_worth(table, rules, player, plan, player.powered)
    exosuits = min(rules.warp_amounts[n.EXOSUIT_TILE], rules.exosuits - player.powered)
    scratch.tiles[n.EXOSUIT_TILE] = exosuits * exosuit - plan.debts[n.EXOSUIT_TILE]
    for tile in range(n.EXOSUIT_TILE):
        scratch.tiles[tile] -= w.debt_lacking * (held_for(player, tile) == 0)


@kernel
def weigh_unlocking(player: Player, plan: Plan, scratch: Scratch) -> None:
    """For each aim, the Warp tiles that would complete its bill."""
    for place in range(p.AIM_COUNT):
        bill = plan.aims[place].bill
        beyond_reach = exceeding(bill, plus(player.assets, plan.tile_goods, 1)) != 0
        scratch.completing[place] = exceeding(bill, player.assets) | beyond_reach << n.WARP_TILE_COUNT


@kernel
def unlocked_by(plan: Plan, scratch: Scratch, tiles: int) -> float:
    best = 0.0
    for place in range(p.AIM_COUNT):
        profit = plan.aims[place].profit
        best = max(best, 0.0 if scratch.completing[place] & ~tiles else profit)
    return best * plan.unlock * plan.w.warp_gain


@kernel
def consider_warps(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    w, out = plan.w, size(player.borrowed)
    weigh_borrowing(table, rules, player, plan, scratch)
    weigh_unlocking(player, plan, scratch)
    plants, step = trips_on(rules, player, ALL_SPOTS), step_worth(rules, player, plan)
    trips = trips_ahead(rules, player, plan, plants, plants * (table.era > 1))
    roll = plan.mean_roll * paradox_cost(rules, player, plan) * (table.era < rules.eras)
    scratch.sums[0] = piled = 0.0
    for tiles in range(1, rules.warp_limit + 1):
        travelling = clamp(trips - out - tiles + 1.0, 0.0, 1.0) * (1.0 - plan.last)
        piled += travelling * w.warp_for_travel * step - w.debt_pile * max(0.0, out + tiles - trips)
        piled += w.next_trip * step * (max(out - plants, 0) + tiles <= plants) * (1.0 - plan.last)
        scratch.sums[tiles] = piled - roll * (w.lone_tile_rolls if tiles == 1 else w.pair_rolls)
    for place in range(moves.count):
        tiles = m.subject_of(moves.moves[place])
        worth = scratch.sums[size(tiles)] + unlocked_by(plan, scratch, tiles)
        for _ in range(MOST_TILES):  # as often for every move, which is quicker
            worth += scratch.tiles[lowest(tiles | 1 << n.WARP_TILE_COUNT)]
            tiles &= tiles - 1
        consider(scratch, moves.moves[place], worth)
