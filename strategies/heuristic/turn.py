"""Scoring a turn: the best Worker for each space, the Free Actions, and passing, which scores nothing."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.evacuation import evacuation_points, evacuation_score
from simcore.anachrony.play.items import PLACEMENTS, motivated_on_own
from simcore.anachrony.play.payments import open_trades
from simcore.anachrony.play.spots import ALL_SPOTS, rows_with
from simcore.anachrony.play.workers import board_of, counting_as, earning_bonus
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import lanes, where
from simcore.jit.primitives import BitSet, all_if, bit, has, lowest, members, span
from strategies.heuristic import plan as p
from strategies.heuristic import worker_values
from strategies.heuristic.appraisal import tile_worth
from strategies.heuristic.builds import spot_cost
from strategies.heuristic.debts import anomaly_points
from strategies.heuristic.effects import best_copy, best_way, use_worth
from strategies.heuristic.goods import trade_worths, water_cost
from strategies.heuristic.plan import Plan, Scratch
from strategies.heuristic.scores import WORTHLESS, best_lane, best_of, consider, priority
from strategies.heuristic.spaces import consider_spaces, sending_cost
from strategies.heuristic.worker_values import WORKERS, best_worker

FREE_FIRST = 200.0  # a Free Action that pays is taken before anything else
LARGE_PROFIT = 8.0  # of a building or a Trade; a move that beats this is made without a look at them
MAIN_BOARD = span(0, n.SUPPLY)
# Effects whose worth depends on the type of the Worker, so that each type must be scored.
DEPENDS_ON_WORKER = bit(n.CLONE) | span(n.DO_RESEARCH, len(n.EFFECTS))


@kernel
def consider_space(scratch: Scratch, plan: Plan, space: int, profit: float, haste: float) -> None:
    """Score a space with `plan.worker`, which the last call of `best_worker` chose."""
    consider(scratch, m.move_of(m.PLACE, space, plan.worker), priority(profit, haste))


@kernel
def consider_evacuation(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Evacuating is put off until the last Exosuit or Worker, to let its bonus grow."""
    w, points = plan.w, evacuation_points(rules, player)
    to_late = rules.late_slot[table.player_count] - table.evacuations
    slot = rules.late_penalty * (1.0 if to_late == 2 else -1.0 if to_late == 1 else 0.0)
    waiting = (w.evacuate_wait * (points < rules.evacuation_cap) - w.late_wait * slot) * (plan.future > 0.0)
    profit = evacuation_score(table, rules, points) * max(w.evacuate, plan.last) - waiting
    profit += best_worker(plan, moves.workers[n.EVACUATE]) + plan.stakes[n.ON_EVACUATE]
    if (plan.active > 1) & (player.powered > 1):
        profit = min(profit, max(w.evacuate_early + w.late_slot * slot, 0.0) + 0.01)
    consider(scratch, m.move_of(m.PLACE, n.EVACUATE, plan.worker), profit)


@kernel
def consider_trade(rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch) -> None:
    w, trade = plan.w, best_of(trade_worths(rules, plan), open_trades(rules, player))
    workers, extra = moves.workers[n.TRADE], max(trade, 0.0) * w.second_trade * rules.trade_bonus
    favoured = earning_bonus(rules, player, rules.trade_bonus_workers)
    placing = where(favoured, extra, WORKERS * 0.0) - lanes(plan.tiring)
    worker = best_lane(placing, workers)
    profit = plan.stakes[n.ON_TRADE] + w.trade + trade + placing[worker] - sending_cost(player, plan, moves)
    consider(scratch, m.move_of(m.PLACE, n.TRADE, worker), priority(profit, w.pool_haste))


@kernel
def supply_worth(player: Player, plan: Plan, placed: int) -> float:
    saved_for_it = plan.supply_cost * plan.tiers[p.UPKEEP].prices[n.WATER]
    worth = plan.morale_gain + worker_values.wake_worth(player, plan, placed)
    return (
        plan.stakes[n.ON_SUPPLY]
        + plan.w.supply
        + worth
        + saved_for_it
        - water_cost(player, plan, plan.supply_cost)
    )


@kernel
def consider_item(
    table: Table,
    rules: Rules,
    player: Player,
    plan: Plan,
    scratch: Scratch,
    spot: int,
    workers: BitSet,
    base: float,
) -> None:
    w, number = plan.w, player.spots[spot]
    item, motivated = rules.items[number], motivated_on_own(rules, player, number)
    while workers:
        placing, plan.focus_gain = base + best_worker(plan, workers, motivated, item.dies), 0.0
        if has(item.effects, n.DO_COPY):
            use = best_copy(table, rules, player, plan, plan.worker)
        else:
            use = use_worth(table, rules, player, plan, number, plan.worker)
        home, travel = w.home_haste, w.travel_haste + w.focus_haste * (plan.focus_gain > 0.0)
        profit = use + (placing if use > 0.0 else min(placing, 0.0))
        consider_space(scratch, plan, n.FIRST_SPOT + spot, profit, travel if item.range else home)
        workers &= ~bit(plan.worker) & all_if(item.effects & DEPENDS_ON_WORKER != 0)


@kernel
def stranding_cost(player: Player, plan: Plan) -> float:
    """The cost of placing a Worker at home when that leaves a powered Exosuit with nobody."""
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
    for spot in members(moves.spaces >> n.FIRST_SPOT & ALL_SPOTS):
        consider_item(table, rules, player, plan, scratch, spot, moves.workers[n.FIRST_SPOT + spot], base)


@kernel
def consider_sealing(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    w, spots = plan.w, moves.spaces >> n.FIRST_ANOMALY
    kept = plan.fewer[n.COUNT_ANOMALIES] + plan.fewer[n.COUNT_SPOTS]
    profit = w.seal + anomaly_points(rules, player, plan) - kept - stranding_cost(player, plan)
    profit += (
        best_worker(plan, moves.workers[n.FIRST_ANOMALY + lowest(spots)], dies=True) + plan.stakes[n.ON_SEAL]
    )
    free = priority(profit + best_of(lanes(plan.spot_costs), rows_with(spots)), w.home_haste)
    if (free > scratch.top) | scratch.thorough | rules.variable_anomalies:  # it may be the best move
        profit += best_way(table, rules, player, plan, n.SEAL_ITEM, n.NO_WORKER)
        for spot in members(spots):
            freed = spot_cost(plan, spot)
            if rules.variable_anomalies:
                freed -= tile_worth(rules, player, plan, player.spots[spot])
            consider_space(scratch, plan, n.FIRST_ANOMALY + spot, profit + freed, w.home_haste)


@kernel
def free_placement_score(plan: Plan, scratch: Scratch, at_home: bool) -> float:
    """The score of a Free Action that gives a placement: the best one scored so far, and the turn saved."""
    best = WORTHLESS
    for place in range(scratch.count):
        move = scratch.moves[place]
        fitting = (m.kind_of(move) == m.PLACE) & ((m.subject_of(move) >= n.SUPPLY) == at_home)
        best = max(best, scratch.scores[place] if fitting else best)
    return best + max(plan.w.tempo, 0.01) if best > 0.0 else WORTHLESS


@kernel
def consider_free_actions(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> BitSet:
    """Score the Free Actions, which are listed last, but for Force Workers and those that give a placement.

    Returns the places of the latter, counted from the end of the list, to be scored after the spaces.
    """
    placing, place = 0, moves.count - 1 - (moves.moves[moves.count - 1] == m.FORCE)
    while place >= 0 and m.kind_of(moves.moves[place]) > m.PLACE:
        move = moves.moves[place]
        if move == m.FREE_SUPPLY:
            consider(scratch, move, priority(supply_worth(player, plan, 0), plan.w.supply_haste))
        elif rules.items[m.subject_of(move)].effects & PLACEMENTS:
            placing |= bit(moves.count - 1 - place)
        else:
            profit = use_worth(table, rules, player, plan, m.subject_of(move), n.NO_WORKER)
            profit += plan.w.free_action
            consider(scratch, move, profit + FREE_FIRST * (profit > 0.0))
        place -= 1
    return placing


@kernel
def consider_the_rest(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, placing: BitSet
) -> None:
    """Score the moves that no rival can take away: Trade, the Player board, and the last Free Actions."""
    if has(moves.spaces, n.TRADE):
        consider_trade(rules, player, plan, moves, scratch)
    consider_spots(table, rules, player, plan, moves, scratch)
    if moves.spaces >> n.FIRST_ANOMALY:
        consider_sealing(table, rules, player, plan, moves, scratch)
    for back in members(placing):
        move = moves.moves[moves.count - 1 - back]
        at_home = has(rules.items[m.subject_of(move)].effects, n.DO_BOARD_PLACEMENT)
        consider(scratch, move, free_placement_score(plan, scratch, at_home))
    if (moves.moves[moves.count - 1] == m.FORCE) & (plan.tired > 0):
        profit = worker_values.wake_worth(player, plan, 0) * plan.w.forced_wake
        profit -= worker_values.force_cost(rules, player, plan) - plan.stakes[n.ON_FORCE_WORKERS]
        consider(scratch, m.FORCE, priority(profit, plan.w.force_haste))


@kernel
def consider_turn(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Score a turn's moves, or a placement that an effect gives. Stop early if one is clearly best."""
    w = plan.w
    if moves.moves[0] == m.PASS:
        consider(scratch, m.PASS, 0.0)
    placing = consider_free_actions(table, rules, player, plan, moves, scratch)
    clear_best = scratch.best if scratch.top > FREE_FIRST else n.NONE
    if (moves.spaces != 0) & ((clear_best == n.NONE) | scratch.thorough):
        worker_values.weigh_placing(table, rules, player, plan)
        if moves.spaces & MAIN_BOARD:
            consider_spaces(table, rules, player, plan, moves, scratch)
        if has(moves.spaces, n.EVACUATE):
            consider_evacuation(table, rules, player, plan, moves, scratch)
        if has(moves.spaces, n.SUPPLY):
            consider_supply(rules, player, plan, moves, scratch)
        haste = max(max(w.home_haste, w.travel_haste), max(w.pool_haste, w.force_haste))
        if (clear_best == n.NONE) & (placing == 0) & (scratch.top > priority(LARGE_PROFIT, haste)):
            clear_best = scratch.best
    if (clear_best == n.NONE) | scratch.thorough:
        consider_the_rest(table, rules, player, plan, moves, scratch, placing)
        if clear_best != n.NONE:
            scratch.best, scratch.scores[clear_best] = clear_best, scratch.top
