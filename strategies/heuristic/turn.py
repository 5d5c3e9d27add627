"""Scoring a turn: the best Worker for each space, the Free Actions, and passing, which scores nothing."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play import items
from simcore.anachrony.play.construct import rows_with
from simcore.anachrony.play.workers import board_of, counting_as
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import lanes
from simcore.jit.primitives import has, lowest, members
from strategies.heuristic import plan as p
from strategies.heuristic import worker_values
from strategies.heuristic.builds import spot_cost
from strategies.heuristic.debts import anomaly_points
from strategies.heuristic.effects import best_copy, best_way, use_worth
from strategies.heuristic.goods import water_cost
from strategies.heuristic.main_board import consider_main_board, consider_trade
from strategies.heuristic.plan import Plan, Scratch
from strategies.heuristic.scores import WORTHLESS, best_of, consider, priority
from strategies.heuristic.worker_values import best_worker

FREE_FIRST = 200.0  # a Free Action that pays is taken before anything else
LARGE_PROFIT = 8.0  # of a building or a Trade; a move that beats this is made without a look at them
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
    worth = plan.morale_gain + worker_values.wake_worth(player, plan, placed)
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
def stranding_cost(player: Player, plan: Plan) -> float:
    no_relief = player.supplied | (plan.tired == 0)
    return plan.w.stranding * ((plan.crew_short >= 0) & (player.powered > 0) & no_relief)


@kernel
def consider_supply(rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch) -> None:
    motivated = counting_as(player, board_of(rules, player).supply_motivated)
    profit = supply_worth(player, plan, 1) + best_worker(plan, moves.workers[n.SUPPLY], motivated)
    consider_space(scratch, plan, n.SUPPLY, profit - stranding_cost(player, plan), plan.w.supply_haste)


@kernel
def consider_spots(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    base = plan.w.home - stranding_cost(player, plan) - worker_values.leaving_cost(plan, moves)
    for spot in members(moves.spaces >> n.FIRST_SPOT & (1 << n.SPOTS) - 1):
        consider_item(table, rules, player, plan, scratch, spot, moves.workers[n.FIRST_SPOT + spot], base)


@kernel
def consider_sealing(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    w, spots = plan.w, moves.spaces >> n.FIRST_ANOMALY
    kept = plan.fewer[n.COUNT_ANOMALIES] + plan.fewer[n.COUNT_SPOTS]
    profit = w.seal + anomaly_points(rules, player, plan) - kept - stranding_cost(player, plan)
    profit += best_worker(plan, moves.workers[n.FIRST_ANOMALY + lowest(spots)], dies=True)
    free = priority(profit + best_of(lanes(plan.spot_costs), rows_with(spots)), w.home_haste)
    if (free > scratch.top) | scratch.thorough:  # it would be the best move if it took no goods
        profit += best_way(table, rules, player, plan, n.SEAL_ITEM, n.NO_WORKER)
        for spot in members(spots):
            consider_space(
                scratch, plan, n.FIRST_ANOMALY + spot, profit + spot_cost(plan, spot), w.home_haste
            )


@kernel
def free_placement_score(plan: Plan, scratch: Scratch, at_home: bool) -> float:
    """Making the best of some placements already scored, without ending the turn."""
    best = WORTHLESS
    for place in range(scratch.count):
        move = scratch.moves[place]
        fitting = (m.kind_of(move) == m.PLACE) & ((m.subject_of(move) >= n.SUPPLY) == at_home)
        best = max(best, scratch.scores[place] if fitting else best)
    return best + max(plan.w.tempo, 0.01) if best > 0.0 else WORTHLESS


@kernel
def consider_free_actions(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> int:
    """The answer is the bit set of those that give a placement, by their places from the end of the list."""
    placing, place = 0, moves.count - 1 - (moves.moves[moves.count - 1] == m.FORCE)
    while place >= 0 and m.kind_of(moves.moves[place]) > m.PLACE:
        move = moves.moves[place]
        if move == m.FREE_SUPPLY:
            consider(scratch, move, priority(supply_worth(player, plan, 0), plan.w.supply_haste))
        elif rules.items[m.subject_of(move)].effects & PLACEMENTS:
            placing |= 1 << moves.count - 1 - place
        else:
            profit = (
                use_worth(table, rules, player, plan, m.subject_of(move), n.NO_WORKER) + plan.w.free_action
            )
            consider(scratch, move, profit + FREE_FIRST * (profit > 0.0))
        place -= 1
    return placing


@kernel
def consider_the_rest(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, placing: int
) -> None:
    """What no rival can take away."""
    if has(moves.spaces, n.TRADE):
        consider_trade(rules, player, plan, moves, scratch)
    consider_spots(table, rules, player, plan, moves, scratch)
    if moves.spaces >> n.FIRST_ANOMALY:
        consider_sealing(table, rules, player, plan, moves, scratch)
    for back in members(placing):
        move = moves.moves[moves.count - 1 - back]
        at_home = rules.items[m.subject_of(move)].effects & items.BOARD_PLACEMENT != 0
        consider(scratch, move, free_placement_score(plan, scratch, at_home))
    if (moves.moves[moves.count - 1] == m.FORCE) & (plan.tired > 0):
        profit = worker_values.wake_worth(player, plan, 0) * plan.w.forced_wake - worker_values.force_cost(
            rules, player, plan
        )
        consider(scratch, m.FORCE, priority(profit, plan.w.force_haste))


@kernel
def consider_turn(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Score the moves of a turn, or of a placement that an effect gives, until the choice is plain."""
    w = plan.w
    if moves.moves[0] == m.PASS:
        consider(scratch, m.PASS, 0.0)
    placing = consider_free_actions(table, rules, player, plan, moves, scratch)
    plain = scratch.best if scratch.top > FREE_FIRST else n.NONE
    if moves.spaces * ((plain == n.NONE) | scratch.thorough):
        worker_values.weigh_placing(table, rules, player, plan)
        if moves.spaces & MAIN_BOARD:
            consider_main_board(table, rules, player, plan, moves, scratch)
        if has(moves.spaces, n.SUPPLY):
            consider_supply(rules, player, plan, moves, scratch)
        haste = max(max(w.home_haste, w.travel_haste), max(w.pool_haste, w.force_haste))
        if (plain == n.NONE) & (placing == 0) & (scratch.top > priority(LARGE_PROFIT, haste)):
            plain = scratch.best
    if (plain == n.NONE) | scratch.thorough:
        consider_the_rest(table, rules, player, plan, moves, scratch, placing)
        if plain != n.NONE:
            scratch.best, scratch.scores[plain] = plain, scratch.top
