"""The heuristic as a strategy: make an outlook, score the moves, take the best."""

from simcore.anachrony import tasks
from simcore.anachrony.mind import Mind
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import entry, kernel
from simcore.jit.primitives import clear, overlay
from strategies.heuristic import holdings, phases
from strategies.heuristic.builds import weigh_builds
from strategies.heuristic.choices import choice_score
from strategies.heuristic.goals import weigh_endgame_cards, weigh_evacuation
from strategies.heuristic.plan import OWED, TARGET, Plan, Scratch, Tuning, consider
from strategies.heuristic.stage import set_stage
from strategies.heuristic.turn import consider_turn


@kernel
def make_outlook(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    clear(plan.more)
    clear(plan.fewer)
    for place in range(OWED, TARGET):
        plan.prices[place] = 0.0
    weigh_evacuation(table, rules, player, plan)
    weigh_endgame_cards(table, rules, player, plan)
    holdings.weigh_needs(rules, player, plan)
    holdings.weigh_workers(player, plan)
    weigh_builds(table, rules, player, plan)
    holdings.price_resources(player, plan)


@entry
def choose_by_weights(table: Table, rules: Rules, moves: Moves, mind: Mind) -> int:
    """Also leaves the moves that it weighed, with their scores, in the mind's scratch space."""
    scratch, kind = overlay(mind.scratch, Scratch), table.task.kind
    player, plan = table.players[table.task.seat], scratch.plans[table.task.seat]
    set_stage(table, rules, player, overlay(mind.weights, Tuning), plan)
    make_outlook(table, rules, player, plan)
    scratch.count = scratch.best = 0
    if kind == tasks.TURN or kind == tasks.CHOOSE_PLACEMENT:
        consider_turn(table, rules, player, plan, moves, scratch)
    elif kind == tasks.CHOOSE_POWER:
        phases.consider_power(table, rules, player, plan, moves, scratch)
    elif kind == tasks.CHOOSE_EXCHANGE:
        phases.consider_exchange(table, rules, player, plan, moves, scratch)
    elif kind == tasks.CHOOSE_WARP:
        phases.consider_warps(table, rules, player, plan, moves, scratch)
    else:
        for place in range(moves.count):
            consider(
                scratch, moves.moves[place], choice_score(table, rules, player, plan, moves.moves[place])
            )
    for place in range(moves.count):
        if moves.moves[place] == scratch.moves[scratch.best]:
            return place
    return -1
