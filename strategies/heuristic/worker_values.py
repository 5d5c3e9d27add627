"""The worth of Workers, Exosuits and Morale to the player as things stand."""

import math

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import CAPITAL, open_spaces
from simcore.anachrony.play.recruit import ORDINARY_WORKERS
from simcore.anachrony.play.scoring import morale_points
from simcore.anachrony.play.workers import (
    board_of,
    busy,
    force_costs_worker,
    morale_after_force,
    supply_cost,
    types_in,
    worker_count,
    workforce,
)
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, constant, greater, lanes, lanes_of, least, pick, put, summed, where
from simcore.jit.primitives import BitSet, all_if, has, lowest, size
from simcore.jit.record import Row
from strategies.heuristic.plan import Plan
from strategies.heuristic.scores import shares

USUAL_WORKERS = 5
USUAL_GOODS = 6.0  # in VP
NOBODY_TO_LOSE = 1e3  # the cost of losing a Worker when there is none
WORKERS = constant(range(4))
WORKER_COUNTS = WORKERS + n.FIRST_WORKER_COUNT


@kernel
def total(counts: Row[int]) -> int:
    return counts[0] + counts[1] + counts[2] + counts[3]


@kernel
def count_crew(player: Player, plan: Plan) -> None:
    active, playing = total(player.active), not player.passed
    plan.active, plan.tired = active, total(player.tired)
    plan.crew_short = (player.powered - active) * playing
    plan.staff_short = plan.crew_short + size(player.worker_spots & ~player.used_spots) * playing


@kernel
def weigh_workers(player: Player, plan: Plan) -> None:
    w = plan.w
    any_type = w.worker - w.worker_crowding * (worker_count(player) - USUAL_WORKERS)
    any_type = max(0.0, any_type + 0.25 * w.worker_per_building * (size(player.worker_spots) - 2))
    first = lanes_of(w.first_scientist, w.first_engineer, w.first_administrator, w.first_genius)
    own = any_type + first / (1 + workforce(player))
    put(plan.worker_worth, own + pick(lanes(plan.more), WORKER_COUNTS) + plan.more[n.COUNT_WORKERS])
    counted = pick(lanes(plan.fewer), WORKER_COUNTS) + plan.fewer[n.COUNT_WORKERS]
    put(plan.worker_loss, own * w.worker_loss + counted)


@kernel
def owed_workers(player: Player) -> BitSet:
    """The types of Worker whose Warp tiles are out."""
    return player.borrowed >> n.FIRST_WORKER_TILE & ORDINARY_WORKERS


@kernel
def work_for(plan: Plan, workers: int) -> float:
    """What so many more Active Workers could still do in this Era."""
    crew = min(max(plan.crew_short, 0), workers)
    staff = min(max(plan.staff_short, 0), workers) - crew
    return crew * plan.w.idle_exosuit + staff * plan.w.idle_building


@kernel
def new_worker_worths(player: Player, plan: Plan) -> Lanes:
    worth = lanes(plan.worker_worth) + work_for(plan, 1) * plan.w.new_worker_work
    return where(owed_workers(player) & ~types_in(player.active), worth + plan.owed, worth)


@kernel
def cheapest_loss(player: Player, plan: Plan) -> float:
    losable = types_in(player.active) | types_in(player.tired)
    return least(where(losable, lanes(plan.worker_loss), NOBODY_TO_LOSE))


@kernel
def wake_worth(player: Player, plan: Plan, placed: int) -> float:
    """Waking all Tired Workers, by an action that takes `placed` Workers itself."""
    lacking = types_in(player.tired) & ~types_in(player.active) & ORDINARY_WORKERS
    owed = size(lacking & owed_workers(player))
    types = owed * plan.owed + (size(lacking) - owed) * plan.w.waking_type
    return work_for(plan, max(plan.tired - placed, 0)) + plan.tired * plan.w.spare_worker + types


@kernel
def weigh_placing(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    w, active = plan.w, lanes(player.active)
    using = lanes_of(w.using_scientist, w.using_engineer, w.using_administrator, w.using_genius)
    using /= greater(active, 1)
    if table.solo and table.chronobot.actions >= rules.chronobot.least_actions:
        using += w.chronobot_turn * (table.players[n.BOT_SEAT].powered > 0)
    awake = active + busy(player, n.MOTIVATED)
    last = (summed(awake) == 1) & (player.supplied | (plan.tired == 0))
    tiring = using + (w.tiring + w.last_active * last)
    put(plan.using, using)
    put(plan.tiring, where(owed_workers(player) & (awake == 1), tiring + plan.owed * w.keeping_owed, tiring))


@kernel
def best_worker(plan: Plan, workers: BitSet, motivated: BitSet = 0, dies: bool = False) -> float:
    """Set `plan.worker` to the one of the Workers that costs least to place, and return minus that cost."""
    tiring = lanes(plan.tiring)
    costs = where(all_if(dies), tiring + lanes(plan.worker_loss), where(motivated, lanes(plan.using), tiring))
    cheapest = least(where(workers, costs, math.inf))
    plan.worker = lowest(workers & ~(costs > cheapest))
    return -cheapest


@kernel
def exosuit_worths(table: Table, player: Player, plan: Plan, before: Lanes) -> Lanes:
    """The worth of one more powered Exosuit, for each number that is powered already."""
    w, earlier = plan.w, before + player.deployed
    waking = w.tired_crew - 0.5 * w.crew_without_water * (player.assets[n.WATER] < plan.supply_cost)
    crew = plan.active + waking * plan.tired + w.extra_crew
    crew -= w.home_crew * size(player.worker_spots & ~player.used_spots)
    manned = where(earlier == 0, 1.0, shares((crew - before) * w.crew_slope))
    tiles = size(open_spaces(table) & CAPITAL) / table.player_count - 1.0
    goods = min(summed(lanes(player.assets) * lanes(plan.price)), 3.0 * USUAL_GOODS)
    worth = w.exosuit + (w.exosuit_after_impact + w.exosuit_per_tile * tiles) * table.impact
    worth += 0.1 * w.exosuit_per_goods * (goods - USUAL_GOODS)
    worth -= 0.25 * w.exosuit_place * (places_behind(table, player) - 1)
    worths = manned * greater(worth - earlier * w.exosuit_crowding, 0.0)
    leaving = 0.25 * w.evacuation_exosuit * plan.prize * (table.impact & (plan.steps_missing == 0))
    return where(before == 0, worths + leaving, worths)


@kernel
def exosuit_worth(table: Table, player: Player, plan: Plan, before: int) -> float:
    return exosuit_worths(table, player, plan, WORKERS * 0 + before)[0]


@kernel
def places_behind(table: Table, player: Player) -> int:
    """How many players come before this one, from the First Player."""
    behind = player.seat - table.first_player
    return behind + table.player_count * (behind < 0)


@kernel
def step_of_morale(rules: Rules, player: Player, plan: Plan, lower: int, upper: int) -> float:
    points = morale_points(rules, player, upper) - morale_points(rules, player, lower)
    return points * plan.w.morale + 0.5 * plan.w.high_morale * (lower - board_of(rules, player).morale_start)


@kernel
def weigh_morale(rules: Rules, player: Player, plan: Plan) -> None:
    board = board_of(rules, player)
    higher = min(player.morale + 1, board.morale_steps)
    step = step_of_morale(rules, player, plan, player.morale, higher) + plan.more[n.COUNT_MORALE]
    plan.morale_gain = step if higher > player.morale else board.morale_max_vp
    plan.supply_cost = supply_cost(rules, player)


@kernel
def force_cost(rules: Rules, player: Player, plan: Plan) -> float:
    if player.morale == n.LOWEST_MORALE:
        return plan.w.force + cheapest_loss(player, plan) if force_costs_worker(player) else 0.0
    lower = morale_after_force(rules, player)
    points = step_of_morale(rules, player, plan, lower, player.morale)
    return plan.w.force + points + plan.fewer[n.COUNT_MORALE] * (player.morale - lower)


@kernel
def leaving_cost(plan: Plan, moves: Moves) -> float:
    """The cost of placing the last Active Worker anywhere but on Supply, while others are Tired."""
    return plan.w.supplier * (has(moves.spaces, n.SUPPLY) & (plan.active == 1) & (plan.tired > 0))
