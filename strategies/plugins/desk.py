"""What lies ready for a user's function at each decision: the heuristic's opinion of every move."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.mind import Mind
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import MAX_MOVES, Moves, Player, Table
from simcore.jit import call, entry, kernel
from simcore.jit.primitives import overlay
from simcore.record import Record, Row, Wide, row
from strategies.heuristic.plan import Scratch

LOWEST_SCORE = -1000.0
OTHER_WORKER = 0.25  # how far a Worker that the heuristic did not weigh lies behind its best for the space


class Desk(Record):
    heuristic: Scratch  # first, where the heuristic looks for it
    function: Wide  # the address of the user's function, if it is compiled
    choice: int
    scores: Row[float] = row(MAX_MOVES)  # of each legal move, less that of the choice
    by_space: Row[float] = row(n.SPACE_COUNT)
    scored: Player  # a copy to add up, since that writes in it
    items: Row[Wide] = row(n.ITEM_COUNT)  # the codes of the words that depend on the rules
    conditions: Row[Wide] = row(n.MAX_CONDITIONS)


@kernel
def desk_of(mind: Mind) -> Desk:
    return overlay(mind.scratch, Desk)


@kernel
def consult(table: Table, rules: Rules, moves: Moves, mind: Mind) -> None:
    desk = desk_of(mind)
    weighed = desk.heuristic
    desk.choice = call(mind.fallback, table, rules, moves, mind)
    for space in range(n.SPACE_COUNT):
        desk.by_space[space] = LOWEST_SCORE
    for place in range(moves.count):
        desk.scores[place] = LOWEST_SCORE
    place = 0
    for index in range(weighed.count):
        move, score = weighed.moves[index], weighed.scores[index] - weighed.scores[weighed.best]
        if m.kind_of(move) == m.PLACE:
            desk.by_space[m.subject_of(move)] = max(desk.by_space[m.subject_of(move)], score - OTHER_WORKER)
        for _ in range(moves.count):  # on from the last one found, as the two orders mostly agree
            if moves.moves[place] == move:
                desk.scores[place] = max(score, LOWEST_SCORE)
                break
            place = place + 1 if place + 1 < moves.count else 0
    for place in range(moves.count):
        if desk.scores[place] == LOWEST_SCORE and m.kind_of(moves.moves[place]) == m.PLACE:
            desk.scores[place] = desk.by_space[m.subject_of(moves.moves[place])]
    desk.scores[desk.choice] = 0.0


@entry
def choose_by_plugin(table: Table, rules: Rules, moves: Moves, mind: Mind) -> int:
    """Without a compiled function this only lays the desk, for one in plain Python."""
    consult(table, rules, moves, mind)
    desk = desk_of(mind)
    return call(desk.function, table, rules, moves, mind) if desk.function else desk.choice
