"""Scoring the choices of the Power up and Warp phases."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.play.payments import ore
from simcore.anachrony.play.power_up import power_plans
from simcore.anachrony.rules import Goods, PowerPlan, Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import has, members, plus, size
from strategies.heuristic.debts import debt_cost, paradox_cost, step_worth, trips_ahead
from strategies.heuristic.holdings import (
    change_worth,
    exosuit_worth,
    new_worker_worth,
    owed_worth,
    total,
    worth_of,
)
from strategies.heuristic.plan import WORTHLESS, Plan, Scratch, clamp, consider


@kernel
def weigh_exosuits(rules: Rules, player: Player, plan: Plan, scratch: Scratch) -> None:
    """The worth of each number of powered Exosuits."""
    owed = owed_worth(rules, plan) * has(player.borrowed, n.EXOSUIT_TILE)
    scratch.sums[0] = 0.0
    for exosuits in range(rules.exosuits):
        worth = exosuit_worth(player, plan, exosuits)
        if owed > worth:
            worth, owed = owed, 0.0
        scratch.sums[exosuits + 1] = scratch.sums[exosuits] + worth


@kernel
def power_worth(plan: Plan, scratch: Scratch, assets: Goods, slots: PowerPlan) -> float:
    left = plus(plus(assets, slots.cost, -1), plan.units[n.WATER].goods, slots.water)
    return scratch.sums[slots.exosuits] + worth_of(plan, left) - slots.cost[n.ANY] * plan.cheapest_ore


@kernel
def consider_power(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    weigh_exosuits(rules, player, plan, scratch)
    plans = power_plans(table, rules, player).plans
    for place in range(moves.count):
        move = moves.moves[place]
        consider(scratch, move, power_worth(plan, scratch, player.assets, plans[m.subject_of(move)]))


@kernel
def consider_exchange(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Each of Wolfe's exchanges, by the best Power up that it leads to."""
    weigh_exosuits(rules, player, plan, scratch)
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
            cost = plans.plans[index].cost
            if (
                cost[n.ENERGY] <= assets[n.ENERGY]
                and cost[n.WATER] <= assets[n.WATER]
                and cost[n.ANY] <= ore(assets)
            ):
                best = max(best, power_worth(plan, scratch, assets, plans.plans[index]))
        consider(scratch, move, best - plan.w.exchange * max(cores, 0))


@kernel
def borrowing_worth(rules: Rules, player: Player, plan: Plan, tile: int) -> float:
    w, amount = plan.w, rules.warp_amounts[tile]
    if tile == n.EXOSUIT_TILE:
        gain = (
            w.warp_exosuit
            * amount
            * exosuit_worth(player, plan, player.powered)
            * (player.powered < rules.exosuits)
        )
    elif tile >= n.FIRST_WORKER_TILE:
        gain = w.warp_worker * amount * new_worker_worth(rules, player, plan, tile - n.FIRST_WORKER_TILE)
        gain += w.warp_supplier * (total(player.active) == 0) + w.warp_crew * (
            plan.crew_short > total(player.tired)
        )
        gain += change_worth(player, plan, n.WATER, -amount * rules.warp_worker_water)
    else:
        gain = w.warp_gain * change_worth(player, plan, tile, amount)
    return gain - debt_cost(rules, plan, tile)


@kernel
def consider_warps(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    w, out = plan.w, size(player.borrowed)
    for tile in members(~player.borrowed & (1 << n.WARP_TILE_COUNT) - 1):
        scratch.tiles[tile] = borrowing_worth(rules, player, plan, tile)
    trips, step = trips_ahead(rules, player, plan, table.era > 1), step_worth(rules, player, plan)
    roll = plan.mean_roll * paradox_cost(rules, player, plan) * (table.era < rules.eras)
    scratch.sums[0] = piled = 0.0
    for tiles in range(1, rules.warp_limit + 1):
        travelling = clamp(trips - out - tiles + 1.0, 0.0, 1.0) * (1.0 - plan.last)
        piled += travelling * w.warp_for_travel * step - w.debt_pile * max(0.0, out + tiles - trips)
        scratch.sums[tiles] = piled - roll * (w.lone_tile_rolls if tiles == 1 else w.pair_rolls)
    for place in range(moves.count):
        tiles = m.subject_of(moves.moves[place])
        worth = scratch.sums[size(tiles)]
        for tile in members(tiles):
            worth += scratch.tiles[tile]
        consider(scratch, moves.moves[place], worth)
