"""Scoring a turn: the best Worker for each space, the Free Actions, and passing, which scores nothing."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.play import items
from simcore.anachrony.play.workers import board_of, counting_as, supply_cost
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import has, members
from strategies.heuristic import holdings
from strategies.heuristic import plan as p
from strategies.heuristic.builds import spot_cost
from strategies.heuristic.debts import anomaly_points
from strategies.heuristic.effects import best_copy, use_worth
from strategies.heuristic.holdings import best_worker, total, water_cost
from strategies.heuristic.main_board import consider_main_board, consider_space
from strategies.heuristic.plan import WORTHLESS, Plan, Scratch, consider, priority

FREE_FIRST = 100.0  # a Free Action that pays is taken before anything that ends the turn
MAIN_BOARD = (1 << n.SUPPLY) - 1
DEPENDS_ON_WORKER = 1 << n.CLONE | -1 << n.DO_RESEARCH  # effects


@kernel
def supply_worth(rules: Rules, player: Player, plan: Plan, placed: int) -> float:
    cost = supply_cost(rules, player)
    saved_for_it = cost * plan.prices[p.UPKEEP + n.WATER]
    worth = holdings.morale_gain(rules, player, plan) + holdings.wake_worth(rules, player, plan, placed)
    return plan.w.supply + worth + saved_for_it - water_cost(player, plan, cost)


@kernel
def consider_item(
    table: Table,
    rules: Rules,
    player: Player,
    plan: Plan,
    scratch: Scratch,
    spot: int,
    workers: int,
    base: float,
) -> None:
    number = player.spots[spot]
    item, motivated = rules.items[number], items.motivated_on_own(rules, player, number)
    while workers:
        placing = base + best_worker(plan, workers, motivated, fate=n.DIES * item.dies)
        plan.focus_gain = 0.0
        if item.effects & items.COPYING:
            use = best_copy(table, rules, player, plan, plan.worker)
        else:
            use = use_worth(table, rules, player, plan, number, plan.worker)
        haste = (
            plan.w.travel_haste + plan.w.focus_haste * (plan.focus_gain > 0.0)
            if item.range
            else plan.w.home_haste
        )
        consider_space(
            scratch, plan, n.FIRST_SPOT + spot, use + (placing if use > 0.0 else min(placing, 0.0)), haste
        )
        workers &= ~(1 << plan.worker) * (item.effects & DEPENDS_ON_WORKER != 0)


@kernel
def consider_player_board(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, leaving: float
) -> None:
    w, no_relief = plan.w, player.supplied | (total(player.tired) == 0)
    stranding = w.stranding * ((plan.crew_short >= 0) & (player.powered > 0) & no_relief)
    if has(moves.spaces, n.SUPPLY):
        motivated = counting_as(player, board_of(rules, player).supply_motivated)
        profit = supply_worth(rules, player, plan, 1) + best_worker(plan, moves.workers[n.SUPPLY], motivated)
        consider_space(scratch, plan, n.SUPPLY, profit - stranding, w.supply_haste)
    for spot in members(moves.spaces >> n.FIRST_SPOT & (1 << n.SPOTS) - 1):
        workers = moves.workers[n.FIRST_SPOT + spot]
        consider_item(table, rules, player, plan, scratch, spot, workers, w.home - stranding - leaving)
    for spot in members(moves.spaces >> n.FIRST_ANOMALY):
        kept = plan.fewer[n.COUNT_ANOMALIES] + plan.fewer[n.COUNT_SPOTS]
        profit = w.seal + anomaly_points(rules, player, plan) - kept - stranding + spot_cost(plan, spot)
        profit += use_worth(table, rules, player, plan, n.SEAL_ITEM, n.NO_WORKER)
        profit += best_worker(plan, moves.workers[n.FIRST_ANOMALY + spot], fate=n.DIES)
        consider_space(scratch, plan, n.FIRST_ANOMALY + spot, profit, w.home_haste)


@kernel
def free_placement_score(plan: Plan, scratch: Scratch, first: int, end: int) -> float:
    """Making the best of some placements already scored, without ending the turn."""
    best = WORTHLESS
    for place in range(first, end):
        best = max(best, scratch.scores[place])
    return best + max(plan.w.tempo, 0.01) if best > 0.0 else WORTHLESS


@kernel
def free_action_score(
    table: Table,
    rules: Rules,
    player: Player,
    plan: Plan,
    scratch: Scratch,
    move: int,
    outside: int,
    inside: int,
) -> float:
    """The placements on the Main board are scored up to `outside`, and then those at home up to `inside`."""
    if move == m.FREE_SUPPLY:
        return priority(supply_worth(rules, player, plan, 0), plan.w.supply_haste)
    effects = rules.items[m.subject_of(move)].effects
    if effects & items.BOARD_PLACEMENT:
        return free_placement_score(plan, scratch, outside, inside)
    if effects & items.EXOSUIT_PLACEMENT:
        return free_placement_score(plan, scratch, 0, outside)
    profit = use_worth(table, rules, player, plan, m.subject_of(move), n.NO_WORKER) + plan.w.free_action
    return profit + FREE_FIRST * (profit > 0.0)


@kernel
def consider_turn(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Score the moves of a turn, or of a placement that an effect gives."""
    if moves.moves[0] == m.PASS:
        consider(scratch, m.PASS, 0.0)
    holdings.weigh_placing(table, rules, player, plan)
    supply_waits = has(moves.spaces, n.SUPPLY) & (total(player.active) == 1) & (total(player.tired) > 0)
    if moves.spaces & MAIN_BOARD:
        consider_main_board(table, rules, player, plan, moves, scratch, plan.w.supplier * supply_waits)
    outside = scratch.count
    consider_player_board(table, rules, player, plan, moves, scratch, plan.w.supplier * supply_waits)
    inside, end = scratch.count, moves.count - 1
    if moves.moves[end] == m.FORCE:
        profit = holdings.wake_worth(rules, player, plan, 0) * plan.w.forced_wake
        profit += WORTHLESS * (total(player.tired) == 0) - holdings.force_cost(rules, player, plan)
        consider(scratch, m.FORCE, priority(profit, plan.w.force_haste))
        end -= 1
    while end >= 0 and m.kind_of(moves.moves[end]) > m.PLACE:
        move = moves.moves[end]
        consider(scratch, move, free_action_score(table, rules, player, plan, scratch, move, outside, inside))
        end -= 1
