"""Decks and dice. A deck's order is the order of its cards' hashes, so the game's key is the whole secret."""

from simcore.anachrony.names import DECK_SIZE, MAX_PLAYERS, NONE
from simcore.anachrony.packed_rules import Deck, Die, Rules
from simcore.anachrony.state import LOG_SIZE, Game, Shuffle
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, block, least, put_block, shorts, where
from simcore.jit.primitives import BitSet, bit, members, size
from simcore.jit.record import BLOCK
from simcore.runtime.chance import below, derive

BOTTOM = DECK_SIZE * DECK_SIZE  # no card's rank is so great


@kernel
def note(game: Game, source: int, seat: int, value: int) -> int:
    """Log a chance outcome, for replays and the referee, and return it."""
    outcome = game.log[game.logged & LOG_SIZE - 1]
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
def put_in_order(order: Shuffle, deck: Deck, key: int) -> None:
    for first in range(0, DECK_SIZE if deck.cards >> BLOCK else BLOCK, BLOCK):
        hashes = derive(key, block(deck.keys, first))
        above = hashes * 0
        for card in members(deck.cards):
            above = where(hashes > derive(key, deck.keys[card]), above + 1, above)
        put_block(order.ranks, first, above * DECK_SIZE + (PLACES + first))
    order.key = key


@kernel
def top_card(game: Game, rules: Rules, deck: int, shuffle: int, cards: BitSet) -> int:
    """Which of these cards lies uppermost after the given shuffle of their deck."""
    key, order = derive(game.secrets.key, shuffle), game.secrets.shuffles[deck]
    if order.key != key:
        put_in_order(order, rules.decks[deck], key)
    return least(where(cards, shorts(order.ranks), BOTTOM)) & DECK_SIZE - 1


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
