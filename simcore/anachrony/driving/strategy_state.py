"""What a strategy keeps for itself."""

from simcore.jit import kernel
from simcore.jit.record import Record, Row, Wide, row
from simcore.runtime.chance import derive

MAX_WEIGHTS = 2560
MEMORY_SIZE = 64
SCRATCH_SIZE = 8192


class StrategyState(Record):
    """A strategy is an entry `choose(table, rules, moves, strategy)` that returns an index in `moves`."""

    choose: Wide  # the address of the compiled strategy, or 0 for one in plain Python
    fallback: Wide  # the address of the strategy that it builds on
    playout: Wide  # the address of the strategy that plays its playouts
    advance: Wide  # the address of the kernel, for playouts
    tables: Row[Wide] = row(2)  # by side of the boards, the address of a learned player's tables
    key: Wide  # the seat's own chance
    draws: Wide
    next_key: Wide  # of the next draw, worked out ahead so that nothing waits for it
    new_game: bool  # set at the start of each game, for the strategy to clear
    stop: bool  # set from another thread, to cut a long thought short
    memory: Row[float] = row(MEMORY_SIZE)  # zeros at the start of each game
    weights: Row[float] = row(MAX_WEIGHTS)
    scratch: Row[Wide] = row(SCRATCH_SIZE)


@kernel
def give_chance(strategy: StrategyState, key: int) -> None:
    strategy.key, strategy.draws, strategy.next_key = key, 0, derive(key, 1)
