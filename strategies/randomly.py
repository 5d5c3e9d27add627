"""The `random` strategy: every legal move is as likely as any other."""

from simcore.anachrony.mind import Mind
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Moves, Table
from simcore.chance import below, derive
from simcore.jit import entry, kernel


@kernel
def own_key(mind: Mind) -> int:
    """A fresh key from the seat's own chance."""
    key = mind.next_key
    mind.draws += 1
    mind.next_key = derive(mind.key, mind.draws + 1)
    return key


@entry
def choose_randomly(table: Table, rules: Rules, moves: Moves, mind: Mind) -> int:
    return below(own_key(mind), moves.count)
