"""The `random` strategy: every legal move is as likely as any other."""

from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.state import Moves, Table
from simcore.jit import entry, kernel
from simcore.runtime.chance import below, derive


@kernel
def own_key(strategy: StrategyState) -> int:
    """A fresh key from the seat's own chance."""
    key = strategy.next_key
    strategy.draws += 1
    strategy.next_key = derive(strategy.key, strategy.draws + 1)
    return key


@entry
def choose_randomly(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    return below(own_key(strategy), moves.count)
