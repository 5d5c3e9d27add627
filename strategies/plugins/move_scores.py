"""What lies ready for a user's function at each decision: the heuristic's opinion of every move."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.state import MAX_MOVES, Moves, Player, Table
from simcore.jit import call, entry, kernel
from simcore.jit.primitives import has, overlay
from simcore.jit.record import Record, Row, Wide, row
from strategies.heuristic.plan import Scratch

LOWEST_SCORE = -1000.0
SCALE = 0.5  # tuning scales standard's scores freely; this keeps them near the size that users rely on
OTHER_WORKER = 0.25  # how far a Worker that the heuristic did not weigh lies behind its best for the space


class MoveScores(Record):
    heuristic: Scratch  # first, where the heuristic looks for it
    function: Wide  # the address of the user's function, if it is compiled
    choice: int
    scores: Row[float] = row(MAX_MOVES)  # of each legal move, less that of the choice
    placings: Row[float] = row(n.SPACE_COUNT * 4)  # the same at space * 4 + worker
    scored: Player  # a copy to add up, since that writes in it
    items: Row[Wide] = row(n.ITEM_COUNT)  # the codes of the words that depend on the rules
    conditions: Row[Wide] = row(n.MAX_CONDITIONS)
    endgame_cards: Row[Wide] = row(n.MAX_ENDGAME_CARDS)


@kernel
def move_scores_of(strategy: StrategyState) -> MoveScores:
    return overlay(strategy.scratch, MoveScores)


@kernel
def consult(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> None:
    ready = move_scores_of(strategy)
    weighed, placings = ready.heuristic, ready.placings
    weighed.thorough = True
    ready.choice = call(strategy.fallback, table, rules, moves, strategy)
    for place in range(moves.count):
        ready.scores[place] = LOWEST_SCORE
    place, spaces = 0, 0
    for index in range(weighed.count):
        move = weighed.moves[index]
        score = max(SCALE * (weighed.scores[index] - weighed.scores[weighed.best]), LOWEST_SCORE)
        if m.kind_of(move) == m.PLACE:
            space = m.subject_of(move)
            if not has(spaces, space):
                for worker in range(4):
                    placings[space * 4 + worker] = max(score - OTHER_WORKER, LOWEST_SCORE)
            spaces |= 1 << space
            placings[space * 4 + m.detail_of(move)] = score
        else:
            for _ in range(moves.count):  # on from the last one found, as the two orders mostly agree
                if moves.moves[place] == move:
                    ready.scores[place] = score
                    break
                place = place + 1 if place + 1 < moves.count else 0
    for place in range(moves.count):
        move = moves.moves[place]
        if m.kind_of(move) == m.PLACE and has(spaces, m.subject_of(move)):
            ready.scores[place] = placings[m.subject_of(move) * 4 + m.detail_of(move)]
    ready.scores[ready.choice] = 0.0


@entry
def choose_by_plugin(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    """Without a compiled function this only scores the moves, for one in plain Python."""
    consult(table, rules, moves, strategy)
    ready = move_scores_of(strategy)
    return call(ready.function, table, rules, moves, strategy) if ready.function else ready.choice
