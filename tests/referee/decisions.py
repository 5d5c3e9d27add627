"""How the rules, which are generators, put a question to a player."""

from .chance import Illegal


def ask(player, moves, skippable=False):
    """Return the value of the move chosen from a dict by name; None for a skip or if there is no move."""
    if skippable:
        moves = moves | {"skip": None}
    if len(moves) < 2:
        return next(iter(moves.values()), None)
    name = yield player.seat, list(moves)
    if name not in moves:
        raise Illegal(f"{name!r} is not among {list(moves)}")
    return moves[name]


def choose(player, verb, words, skippable=False):
    """Ask for one of `words`, each offered as "VERB WORD"."""
    return (yield from ask(player, {f"{verb} {word}": word for word in words}, skippable))
