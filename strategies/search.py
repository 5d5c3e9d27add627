"""The `search` strategy: play the heuristic's best few moves out to the end, and take the one that does best.

It sees only the table. Each playout gets new secrets from the seat's own chance, and every move is tried
on the same ones. The worse half of the moves is dropped after each share of the budget.
"""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.engine import DECISION
from simcore.anachrony.play.scoring import win_share
from simcore.anachrony.state import Game, Moves, Table
from simcore.jit import call, entry, kernel
from simcore.jit.primitives import has, overlay
from simcore.jit.record import Record, Row, row
from strategies.heuristic.plan import Scratch, Tuning, forget_outlooks
from strategies.heuristic.scores import WORTHLESS
from strategies.imagining import imagine
from strategies.randomly import own_key

MOST_CANDIDATES = 6
WIN_BONUS = 6.0  # in VP, beside the lead over the others
TRUST = 2.0  # the heuristic's own score counts as so many playouts; this and the next suit standard's scale
WIDEST_GAP = 25.0  # a move that it scores lower than this below its best is not tried
SEARCHED = (
    1 << tasks.TURN
    | 1 << tasks.CHOOSE_POWER
    | 1 << tasks.CHOOSE_WARP
    | 1 << tasks.CHOOSE_EXCHANGE
    | 1 << tasks.CHOOSE_BUILD
    | 1 << tasks.CHOOSE_RECRUIT
    | 1 << tasks.CHOOSE_RESOURCE
    | 1 << tasks.CHOOSE_OPTION
    | 1 << tasks.CHOOSE_TRIGGER
    | 1 << tasks.CHOOSE_FOCUS
    | 1 << tasks.CHOOSE_REPAYMENT
    | 1 << tasks.CHOOSE_DIE
    | 1 << tasks.CHOOSE_PLACEMENT
    | 1 << tasks.CHOOSE_ANOMALY_TILE
)


class Sandbox(Record):
    heuristic: Scratch  # first, where the heuristic looks for it
    count: int
    candidates: Row[int] = row(MOST_CANDIDATES)
    totals: Row[float] = row(MOST_CANDIDATES)
    moves: Moves
    game: Game


@kernel
def shortlist(box: Sandbox) -> None:
    """The heuristic's best moves, one for each space."""
    scored = box.heuristic
    top, spaces = scored.scores[scored.best], 0
    box.count = 0
    while box.count < MOST_CANDIDATES:
        best = 0
        for place in range(scored.count):
            best = place if scored.scores[place] > scored.scores[best] else best
        move, score = scored.moves[best], scored.scores[best]
        if box.count and score < top - WIDEST_GAP:
            return
        scored.scores[best] = 2.0 * WORTHLESS - abs(top)
        if m.kind_of(move) == m.PLACE:
            if has(spaces, m.subject_of(move)):
                continue
            spaces |= 1 << m.subject_of(move)
        box.candidates[box.count], box.totals[box.count] = move, TRUST * (score - top) * 0.5
        box.count += 1


@kernel
def outcome(table: Table, seat: int) -> float:
    best, total = -(1 << 30), 0
    for other in range(table.player_count):
        if other != seat:
            best, total = max(best, table.players[other].score), total + table.players[other].score
    rivals = 0.5 * best + 0.5 * total / (table.player_count - 1)
    return table.players[seat].score - rivals + WIN_BONUS * win_share(table, table.players[seat])


@kernel
def playout(table: Table, rules: Rules, strategy: StrategyState, box: Sandbox, move: int, key: int) -> float:
    game = box.game
    imagine(game, table, key)
    while call(strategy.advance, game, rules, box.moves, move, 0) == DECISION:
        move = box.moves.moves[call(strategy.playout, game.table, rules, box.moves, strategy)]
    forget_outlooks(box.heuristic)
    return outcome(game.table, table.task.seat)


@kernel
def sort_candidates(box: Sandbox) -> None:
    for place in range(1, box.count):
        while place and box.totals[place] > box.totals[place - 1]:
            box.totals[place], box.totals[place - 1] = box.totals[place - 1], box.totals[place]
            box.candidates[place], box.candidates[place - 1] = (
                box.candidates[place - 1],
                box.candidates[place],
            )
            place -= 1


@entry
def choose_by_search(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    first_thought = call(strategy.playout, table, rules, moves, strategy)
    if not has(SEARCHED, table.task.kind):
        return first_thought
    box, budget = overlay(strategy.scratch, Sandbox), overlay(strategy.weights, Tuning).playouts
    shortlist(box)
    while box.count > 1 and not strategy.stop:
        for _ in range(max(1, budget // (3 * box.count))):
            key = own_key(strategy)
            for place in range(box.count):
                box.totals[place] += playout(table, rules, strategy, box, box.candidates[place], key)
            if strategy.stop:
                break
        sort_candidates(box)
        box.count = (box.count + 1) // 2
    for place in range(moves.count):
        if moves.moves[place] == box.candidates[0]:
            return place
    return n.NONE
