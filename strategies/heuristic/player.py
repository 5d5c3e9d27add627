"""The heuristic as a strategy: make an outlook, score the moves, take the best."""

import math

from simcore.anachrony import tasks
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.moves import place_of
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.state import Moves, Table
from simcore.jit import entry
from simcore.jit.primitives import overlay
from strategies.heuristic import phases
from strategies.heuristic.choices import consider_choice
from strategies.heuristic.outlook import make_outlook
from strategies.heuristic.plan import Scratch, Tuning, forget_outlooks
from strategies.heuristic.turn import consider_turn


@entry
def choose_by_weights(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    """Also leaves the moves that it weighed, with their scores, in the strategy's scratch space."""
    scratch, kind = overlay(strategy.scratch, Scratch), table.task.kind
    if strategy.new_game:
        strategy.new_game = False
        forget_outlooks(scratch)
    player, plan = table.players[table.task.seat], scratch.plans[table.task.seat]
    make_outlook(table, rules, player, overlay(strategy.weights, Tuning), plan)
    scratch.count, scratch.best, scratch.top = 0, 0, -math.inf
    if kind == tasks.TURN or kind == tasks.CHOOSE_PLACEMENT:
        consider_turn(table, rules, player, plan, moves, scratch)
        return place_of(moves, scratch.moves[scratch.best])
    if kind == tasks.CHOOSE_POWER:
        phases.consider_power(table, rules, player, plan, scratch)
    elif kind == tasks.CHOOSE_EXCHANGE:
        phases.consider_exchange(table, rules, player, plan, moves, scratch)
    elif kind == tasks.CHOOSE_WARP:
        phases.consider_warps(table, rules, player, plan, moves, scratch)
    else:
        consider_choice(table, rules, player, plan, moves, scratch)
    return scratch.best
