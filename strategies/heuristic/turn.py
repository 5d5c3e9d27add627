"""Scoring a turn: the best Worker for each space, the Free Actions, and passing, which scores nothing."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.play import items
from simcore.anachrony.play.workers import board_of, counting_as
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import has, members
from strategies.heuristic import crew
from strategies.heuristic import plan as p
from strategies.heuristic.builds import spot_cost
from strategies.heuristic.crew import best_worker
from strategies.heuristic.debts import anomaly_points
from strategies.heuristic.effects import best_copy, best_way, use_worth
from strategies.heuristic.goods import water_cost
from strategies.heuristic.main_board import consider_main_board
from strategies.heuristic.plan import Plan, Scratch
from strategies.heuristic.scores import WORTHLESS, consider, priority

FREE_FIRST = 100.0  # a Free Action that pays is taken before anything else
MAIN_BOARD = (1 << n.SUPPLY) - 1
DEPENDS_ON_WORKER = 1 << n.CLONE | -1 << n.DO_RESEARCH  # effects
PLACEMENTS = items.BOARD_PLACEMENT | items.EXOSUIT_PLACEMENT


@kernel
def consider_space(scratch: Scratch, plan: Plan, space: int, profit: float, haste: float) -> None:
    """A space, with the Worker that was last found best."""
    consider(scratch, m.move_of(m.PLACE, space, plan.worker), priority(profit, haste))


@kernel
def supply_worth(player: Player, plan: Plan, placed: int) -> float:
    saved_for_it = plan.supply_cost * plan.tiers[p.UPKEEP].prices[n.WATER]
    worth = plan.morale_gain + crew.wake_worth(player, plan, placed)
    return plan.w.supply + worth + saved_for_it - water_cost(player, plan, plan.supply_cost)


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
    w, number = plan.w, player.spots[spot]
    item, motivated = rules.items[number], items.motivated_on_own(rules, player, number)
    while workers:
        placing, plan.focus_gain = base + best_worker(plan, workers, motivated, item.dies), 0.0
        if item.effects & items.COPYING:
            use = best_copy(table, rules, player, plan, plan.worker)
        else:
            use = use_worth(table, rules, player, plan, number, plan.worker)
        home, travel = w.home_haste, w.travel_haste + w.focus_haste * (plan.focus_gain > 0.0)
        profit = use + (placing if use > 0.0 else min(placing, 0.0))
        consider_space(scratch, plan, n.FIRST_SPOT + spot, profit, travel if item.range else home)
        workers &= ~(1 << plan.worker) * (item.effects & DEPENDS_ON_WORKER != 0)


@kernel
def consider_player_board(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, leaving: float
) -> None:
    w, no_relief = plan.w, player.supplied | (plan.tired == 0)
    stranding = w.stranding * ((plan.crew_short >= 0) & (player.powered > 0) & no_relief)
    if has(moves.spaces, n.SUPPLY):
        motivated = counting_as(player, board_of(rules, player).supply_motivated)
        profit = supply_worth(player, plan, 1) + best_worker(plan, moves.workers[n.SUPPLY], motivated)
        consider_space(scratch, plan, n.SUPPLY, profit - stranding, w.supply_haste)
    for spot in members(moves.spaces >> n.FIRST_SPOT & (1 << n.SPOTS) - 1):
        workers = moves.workers[n.FIRST_SPOT + spot]
        consider_item(table, rules, player, plan, scratch, spot, workers, w.home - stranding - leaving)
    for spot in members(moves.spaces >> n.FIRST_ANOMALY):
        kept = plan.fewer[n.COUNT_ANOMALIES] + plan.fewer[n.COUNT_SPOTS]
        profit = w.seal + anomaly_points(rules, player, plan) - kept - stranding + spot_cost(plan, spot)
        profit += best_way(table, rules, player, plan, n.SEAL_ITEM, n.NO_WORKER)
        profit += best_worker(plan, moves.workers[n.FIRST_ANOMALY + spot], dies=True)
        consider_space(scratch, plan, n.FIRST_ANOMALY + spot, profit, w.home_haste)


@kernel
def consider_free_action(
    table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch, move: int
) -> None:
    if move == m.FREE_SUPPLY:
        consider(scratch, move, priority(supply_worth(player, plan, 0), plan.w.supply_haste))
    else:
        profit = use_worth(table, rules, player, plan, m.subject_of(move), n.NO_WORKER) + plan.w.free_action
        consider(scratch, move, profit + FREE_FIRST * (profit > 0.0))


@kernel
def free_placement_score(plan: Plan, scratch: Scratch, first: int, end: int) -> float:
    """Making the best of some placements already scored, without ending the turn."""
    best = WORTHLESS
    for place in range(first, end):
        best = max(best, scratch.scores[place])
    return best + max(plan.w.tempo, 0.01) if best > 0.0 else WORTHLESS


@kernel
def consider_turn(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Score the moves of a turn, or of a placement that an effect gives."""
    if moves.moves[0] == m.PASS:
        consider(scratch, m.PASS, 0.0)
    forcing, placing = moves.moves[moves.count - 1] == m.FORCE, 0
    place = end = moves.count - 1 - forcing
    while place >= 0 and m.kind_of(moves.moves[place]) > m.PLACE:
        move = moves.moves[place]
        if move != m.FREE_SUPPLY and rules.items[m.subject_of(move)].effects & PLACEMENTS:
            placing |= 1 << end - place
        else:
            consider_free_action(table, rules, player, plan, scratch, move)
        place -= 1
    free, urgent = scratch.best, scratch.top > FREE_FIRST
    if urgent & (not scratch.thorough):
        return

    first = outside = scratch.count
    if moves.spaces:
        crew.weigh_placing(table, rules, player, plan)
        leaving = plan.w.supplier * (has(moves.spaces, n.SUPPLY) & (plan.active == 1) & (plan.tired > 0))
        if moves.spaces & MAIN_BOARD:
            consider_main_board(table, rules, player, plan, moves, scratch, leaving)
        outside = scratch.count
        consider_player_board(table, rules, player, plan, moves, scratch, leaving)
    inside = scratch.count
    for back in members(placing):
        move = moves.moves[end - back]
        home = rules.items[m.subject_of(move)].effects & items.BOARD_PLACEMENT
        consider(
            scratch,
            move,
            free_placement_score(plan, scratch, outside if home else first, inside if home else outside),
        )
    if forcing:
        profit = crew.wake_worth(player, plan, 0) * plan.w.forced_wake - crew.force_cost(rules, player, plan)
        consider(scratch, m.FORCE, priority(profit + WORTHLESS * (plan.tired == 0), plan.w.force_haste))
    if urgent:
        scratch.best, scratch.scores[free] = free, scratch.top
