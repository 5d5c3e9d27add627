"""Decks and dice. A deck's order is the order of its cards' hashes, so the game's key is the whole secret."""

from simcore.anachrony.names import MAX_PLAYERS, NONE
from simcore.anachrony.packed_rules import Die, Rules
from simcore.anachrony.state import LOG_SIZE, Game
from simcore.jit import kernel
from simcore.jit.lanes import block, least, lesser, where
from simcore.jit.primitives import BitSet, bit, lowest, size
from simcore.jit.record import BLOCK
from simcore.runtime.chance import below, derive

BOTTOM = 2**63 - 1  # no card's hash is greater


@kernel
def note(game: Game, source: int, seat: int, value: int) -> int:
    """Log a chance outcome, for replays and the referee, and return it."""
    outcome = game.log[game.logged % LOG_SIZE]
    game.logged += 1
    outcome.source = source
    outcome.seat = seat
    outcome.value = value
    return value


@kernel
def next_key(game: Game, source: int, seat: int) -> int:
    """A fresh key from one seat's own source of chance."""
    stream = source * MAX_PLAYERS + seat
    game.secrets.rolls[stream] += 1
    return derive(derive(game.secrets.key, ~stream), game.secrets.rolls[stream])


@kernel
def roll(game: Game, die: Die, source: int, seat: int) -> int:
    return note(game, source, seat, die.faces[below(next_key(game, source, seat), die.sides)])


@kernel
def top_card(game: Game, rules: Rules, deck: int, shuffle: int, cards: BitSet) -> int:
    """Which of these cards lies uppermost after the given shuffle of their deck."""
    key, keys = derive(game.secrets.key, shuffle), rules.decks[deck].keys
    hashes = where(cards, derive(key, block(keys, 0)), BOTTOM)
    if cards >> BLOCK == 0:  # lanes hold sixteen cards, and most decks have no more
        return lowest(cards & (hashes == least(hashes)))
    others = where(cards >> BLOCK, derive(key, block(keys, BLOCK)), BOTTOM)
    top = least(lesser(hashes, others))
    return lowest(cards & ((hashes == top) | (others == top) << BLOCK))


@kernel
def draw(game: Game, rules: Rules, deck: int, draws_left: int = 1) -> int:
    """Draw a card, or NONE. Forced cards fall at random among the `draws_left` that are still to come."""
    cards = game.table.undrawn[deck]
    if cards == 0:
        return NONE
    forced = cards & rules.decks[deck].forced
    if forced:
        cards = forced if below(next_key(game, deck, 0), draws_left) < size(forced) else cards & ~forced
    card = top_card(game, rules, deck, deck, cards)
    game.table.undrawn[deck] &= ~bit(card)
    return note(game, deck, NONE, card)
