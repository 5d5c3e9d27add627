"""Scoring the choices of the Power up and Warp phases."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import PowerPlans, Rules
from simcore.anachrony.play.power_up import exchange_water, payable_plans, plans_water, power_plans
from simcore.anachrony.play.time_travel import GOODS_TILES, WORKER_OF_TILE, WORKER_TILES, held_for_tiles
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, Lanes, block, having, lanes, lesser, pick, sizes, where
from simcore.jit.primitives import EVERYTHING, bit, bit_if, each, has, lowest_bit, size
from simcore.jit.record import BLOCK
from strategies.heuristic.build_target import unlocking
from strategies.heuristic.debts import paradox_cost, step_worth, trips_ahead, trips_on
from strategies.heuristic.goods import GOODS, NO_WORTH, water_worth, worths, worths_of_water
from strategies.heuristic.plan import Plan, Scratch
from strategies.heuristic.scores import WORTHLESS, best_of, consider, consider_lanes, shares
from strategies.heuristic.worker_values import exosuit_worth, exosuit_worths, new_worker_worths


@kernel
def running_totals(worth: Lanes) -> Lanes:
    """In each lane, the sum of the lanes before it. Each step doubles how many have been added."""
    totals = where(PLACES >= 1, pick(worth, PLACES - 1), 0.0)
    for step in each(4):
        totals += where(PLACES >= 1 << step, pick(totals, PLACES - (1 << step)), 0.0)
    return totals


@kernel
def fleet_worths(table: Table, player: Player, plan: Plan) -> Lanes:
    """The worth of each number of powered Exosuits. One that is owed is worth at least its debt."""
    worth = exosuit_worths(table, player, plan, PLACES)
    owed = plan.owed * has(player.borrowed, n.EXOSUIT_TILE)
    idle = worth < owed
    return running_totals(where(lowest_bit(idle), owed, worth))


@kernel
def power_worths(
    player: Player, plan: Plan, plans: PowerPlans, first: int, fleets: Lanes, water: int, cores: int
) -> Lanes:
    """The worth of sixteen Power up plans, to a player with so much Water and so many Energy Cores."""
    worth = pick(fleets, lesser(block(plans.exosuits, first), BLOCK - 1))
    worth += worths_of_water(
        plan, water + block(plans.spare_water, first) - plans_water(player, plans, first)
    )
    worth += worths(plan, n.ENERGY, cores - block(plans.cores, first))
    return worth + block(plans.ores, first) * plan.last_unit[n.ANY]


@kernel
def consider_power(table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch) -> None:
    plans, fleets = power_plans(table, rules, player), fleet_worths(table, player, plan)
    water, cores = player.assets[n.WATER], player.assets[n.ENERGY]
    for first in range(0, plans.length, BLOCK):
        payable = payable_plans(player, plans, first, water, cores)
        scores = power_worths(player, plan, plans, first, fleets, water, cores)
        consider_lanes(scratch, m.moves_of(m.POWER, first + PLACES, 0), scores, payable)


@kernel
def consider_exchange(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Each of Wolfe's exchanges, by the best Power up that it leads to."""
    plans, fleets = power_plans(table, rules, player), fleet_worths(table, player, plan)
    for place in range(moves.count):
        move, best = moves.moves[place], WORTHLESS
        bought = m.subject_of(move) if m.kind_of(move) == m.BUY else -m.subject_of(move)
        water = player.assets[n.WATER] - exchange_water(rules, player, bought)
        cores = player.assets[n.ENERGY] + bought
        for first in range(0, plans.length, BLOCK):
            payable = payable_plans(player, plans, first, water, cores)
            best = max(best, best_of(power_worths(player, plan, plans, first, fleets, water, cores), payable))
        consider(scratch, move, best - plan.w.exchange * max(bought, 0))


@kernel
def borrowing_worths(table: Table, rules: Rules, player: Player, plan: Plan) -> Lanes:
    """What each Warp tile gives, less its debt."""
    w, amounts = plan.w, lanes(rules.warp_amounts)
    goods = pick(lanes(plan.next_unit), PLACES) * amounts
    goods = where(bit(n.WATER), water_worth(plan, amounts[n.WATER]), goods) * w.warp_gain
    workers = new_worker_worths(player, plan) * w.warp_worker + water_worth(plan, -rules.warp_worker_water)
    needed = w.warp_supplier * (plan.active == 0) + w.warp_crew * (plan.crew_short > plan.tired)
    worth = where(WORKER_TILES, pick(workers, WORKER_OF_TILE) * amounts + needed, goods)
    worth = where(held_for_tiles(player) == 0, worth - w.debt_lacking, worth)
    exosuits = min(amounts[n.EXOSUIT_TILE], rules.exosuits - player.powered)
    exosuit = w.warp_exosuit * exosuit_worth(table, player, plan, player.powered)
    wanted = plan.stakes[n.ON_WARP] + plan.more[n.COUNT_WARPS]
    return where(bit(n.EXOSUIT_TILE), exosuits * exosuit, worth) - lanes(plan.debts) + wanted


@kernel
def handful_worths(table: Table, rules: Rules, player: Player, plan: Plan) -> Lanes:
    """For each number of tiles, whichever they are, the Time Travel and the Paradox rolls that they bring."""
    w, out, tiles = plan.w, size(player.borrowed), PLACES + 1
    plants, step = trips_on(rules, player, EVERYTHING), step_worth(rules, player, plan) * (1.0 - plan.last)
    spare = trips_ahead(rules, player, plan, plants, plants * (table.era > 1)) - out - tiles
    worth = shares(spare + 1.0) * (w.warp_for_travel * step) + lesser(spare, 0.0) * w.debt_pile
    worth = where(tiles <= plants - max(out - plants, 0), worth + w.next_trip * step, worth)
    rolls = where(PLACES > 1, w.pair_rolls, where(PLACES == 1, w.lone_tile_rolls, NO_WORTH))
    roll = plan.mean_roll * paradox_cost(rules, player, plan) * (table.era < rules.eras)
    return running_totals(worth) - rolls * roll


@kernel
def consider_warps(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    each_tile = borrowing_worths(table, rules, player, plan)
    handfuls = handful_worths(table, rules, player, plan)
    lacking, unlocked = lanes(plan.target) - lanes(player.assets), unlocking(player, plan) * plan.w.warp_gain
    loans = where(GOODS_TILES, pick(lanes(rules.warp_amounts), GOODS), 0)
    # The tiles that complete the target's bill. If loans are too small, that takes one which does not exist.
    completing = (lacking > 0) | bit_if((lacking > loans) != 0, n.WARP_TILE_COUNT)
    for first in range(0, moves.count, BLOCK):
        listed = block(moves.moves, first)
        tiles = m.subject_of(listed)
        worth = pick(handfuls, sizes(tiles))
        worth = where(tiles & completing == completing, worth + unlocked, worth)
        for tile in each(n.WARP_TILE_COUNT):
            worth = where(having(tiles, tile), worth + each_tile[tile], worth)
        consider_lanes(scratch, listed, worth, PLACES < moves.count - first)
