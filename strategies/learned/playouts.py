"""Playing a move out to the end of the game, many times, with the network in every seat."""

from simcore.anachrony import names as n
from simcore.anachrony.driving.game_loop import MAX_DECISIONS
from simcore.anachrony.driving.strategy_state import StrategyState, give_chance
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.engine import DECISION
from simcore.anachrony.play.scoring import win_share
from simcore.anachrony.state import Game, Moves, Table
from simcore.jit import call, entry, kernel
from simcore.jit.primitives import BitSet, overlay
from simcore.jit.record import Record, Row, Wide, row
from simcore.runtime.chance import derive
from strategies.imagining import imagine
from strategies.learned.lookahead import NEVER
from strategies.learned.tables import Head

MOST_PLAYOUTS = 256  # in one call


class Playouts(Record):
    key: Wide  # with a playout's number, it gives that playout's decks and dice
    first: int
    count: int
    move: int
    kept: BitSet  # the Endgame cards that the deciding player has already kept in the draft
    decisions: Wide  # of all the playouts together
    wins: Row[float] = row(MOST_PLAYOUTS)
    leads: Row[int] = row(MOST_PLAYOUTS)  # in VP, over the best rival
    moves: Moves
    game: Game


@kernel
def lead_of(table: Table, seat: int) -> int:
    best = -(1 << 30)
    for other in range(table.player_count):
        if other != seat:
            best = max(best, table.players[other].score)
    return table.players[seat].score - best


@entry
def play_out(table: Table, rules: Rules, strategy: StrategyState, playouts: Playouts) -> int:
    """Returns how many playouts came to an end. `strategy` is a learned player's, and is used up."""
    game, moves, seat = playouts.game, playouts.moves, table.task.seat
    for place in range(playouts.count):
        key, move = derive(playouts.key, playouts.first + place), playouts.move
        imagine(game, table, key)
        game.secrets.draft_hands[seat] |= playouts.kept
        game.secrets.draft_kept = playouts.kept
        give_chance(strategy, key)
        for other in range(n.MAX_PLAYERS):
            overlay(strategy.scratch, Head).views[other].notes.decisions = NEVER
        while call(strategy.advance, game, rules, moves, move, 0) == DECISION:
            if game.table.decisions >= MAX_DECISIONS:
                break
            move = moves.moves[call(strategy.playout, game.table, rules, moves, strategy)]
        if not game.table.over:
            return place
        playouts.decisions += game.table.decisions - table.decisions
        playouts.wins[place] = win_share(game.table, game.table.players[seat])
        playouts.leads[place] = lead_of(game.table, seat)
    return playouts.count
