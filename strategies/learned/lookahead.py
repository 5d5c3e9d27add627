"""Looking ahead over the network: try its best few moves, let it play on for a while, and ask its critic.

Every move is tried on the same decks and dice. The worse half is dropped after each share of the playouts.
Like the network, this uses whole numbers only.
"""

from simcore.anachrony import names as n
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.engine import DECISION
from simcore.anachrony.play.scoring import standing_score
from simcore.anachrony.state import Game, Moves, Table
from simcore.jit import call, entry, kernel
from simcore.jit.primitives import assign, has, overlay
from simcore.jit.record import Record, Row, Wide, row
from strategies.imagining import imagine
from strategies.learned.layers import estimate
from strategies.learned.player import tables_of
from strategies.learned.tables import SCORE_BITS, Head, View
from strategies.randomly import own_key

MOST_CANDIDATES = 4
HORIZON = 60  # decisions, by all players, before the critic is asked
WIDEST_GAP = 6 << SCORE_BITS  # a move that the network scores so far below its best is not tried
TRUST = 1  # a point of the network's own score counts as so many VP in one playout
NEVER = 1 << 30
TRIED = -(1 << 31)


class Foresight(Record):
    head: Head  # first, where the network looks for it
    view: View  # the deciding seat's, kept safe from the playouts
    playouts: int
    count: int
    candidates: Row[int] = row(MOST_CANDIDATES)  # places among the legal moves
    totals: Row[Wide] = row(MOST_CANDIDATES)
    finals: Row[Wide] = row(n.MAX_PLAYERS)  # by seat, the estimated score
    moves: Moves
    game: Game


@kernel
def shortlist(sight: Foresight, moves: Moves, best: int) -> None:
    scores = sight.head.thought.scores
    top, sight.count = scores[best], 0
    while sight.count < MOST_CANDIDATES and scores[best] >= top - WIDEST_GAP:
        sight.candidates[sight.count], sight.totals[sight.count] = best, TRUST * (scores[best] - top)
        sight.count += 1
        scores[best] = TRIED
        for place in range(moves.count):
            best = place if scores[place] > scores[best] else best


@kernel
def recall(sight: Foresight, table: Table) -> None:
    """Forget what was seen in a playout, so that no glance goes on from it."""
    for seat in range(table.player_count):
        sight.head.views[seat].notes.decisions = NEVER
    assign(sight.head.views[table.task.seat], sight.view)


@kernel
def playout(
    table: Table, rules: Rules, strategy: StrategyState, sight: Foresight, move: int, key: int
) -> int:
    """The deciding player's estimated lead over the rivals' mean after a move."""
    game, steps, waiting = sight.game, 0, (1 << table.player_count) - 1 & ~int(table.solo)
    imagine(game, table, key)
    recall(sight, table)
    while waiting and call(strategy.advance, game, rules, sight.moves, move, 0) == DECISION:
        move = sight.moves.moves[call(strategy.playout, game.table, rules, sight.moves, strategy)]
        seat, steps = game.table.task.seat, steps + 1
        if steps >= HORIZON and has(waiting, seat):
            waiting &= ~(1 << seat)
            to_come = estimate(tables_of(rules, strategy), sight.head.thought)
            sight.finals[seat] = (standing_score(rules, game.table.players[seat]) << SCORE_BITS) + to_come
    rivals = 0
    for seat in range(table.player_count):
        if game.table.over:
            sight.finals[seat] = game.table.players[seat].score << SCORE_BITS
        elif game.table.players[seat].path == n.NONE:
            sight.finals[seat] = standing_score(rules, game.table.players[seat]) << SCORE_BITS
        rivals += sight.finals[seat] * (seat != table.task.seat)
    return sight.finals[table.task.seat] - rivals // (table.player_count - 1)


@kernel
def drop_worst(sight: Foresight) -> None:
    worst = 0
    for place in range(sight.count):
        worst = place if sight.totals[place] <= sight.totals[worst] else worst
    sight.count -= 1
    sight.candidates[worst], sight.totals[worst] = sight.candidates[sight.count], sight.totals[sight.count]


@entry
def choose_by_looking_ahead(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    sight = overlay(strategy.scratch, Foresight)
    shortlist(sight, moves, call(strategy.playout, table, rules, moves, strategy))
    assign(sight.view, sight.head.views[table.task.seat])
    while sight.count > 1:
        for _ in range(max(1, sight.playouts // (2 * MOST_CANDIDATES))):
            if strategy.stop:
                break
            key = own_key(strategy)
            for place in range(sight.count):
                sight.totals[place] += playout(
                    table, rules, strategy, sight, moves.moves[sight.candidates[place]], key
                )
        drop_worst(sight)
    recall(sight, table)
    return sight.candidates[0]
