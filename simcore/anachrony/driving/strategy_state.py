"""What a strategy keeps for itself."""

from simcore.jit import kernel
from simcore.jit.primitives import assign, overlay
from simcore.jit.record import LINE, Byte, Record, Row, Short, Wide, row
from simcore.runtime.chance import derive

MAX_WEIGHTS = 2560
MEMORY_SIZE = 64
SCRATCH_SIZE = 8192


class ForcedOpening(Record):
    """What `openings.py` makes a player do. Ordinary play never reads it."""

    choose: Wide  # the address of the player's own strategy
    group: Short  # which of a player's Path, Leader, condition and seat must be `member`
    member: Short
    kind: Short
    subject: int
    era: Short
    avoids: bool  # the player must do anything else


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
    # For `copy_state`: so many bytes of `scratch` last from one decision to the next, from seat * stride on.
    kept: int
    stride: int
    # What it has kept has no say from an Era's first turn, Power up or Warp on. What it has seen of the cards
    # on offer has none from its next turn or Power up on.
    forgetful: bool
    opening: ForcedOpening
    memory: Row[float] = row(MEMORY_SIZE)  # zeros at the start of each game
    weights: Row[float] = row(MAX_WEIGHTS)
    scratch: Row[Wide] = row(SCRATCH_SIZE)


class Line(Record):
    bytes: Row[Byte] = row(LINE)


class Memory(Record):
    """As bits, by which zero and minus zero differ."""

    words: Row[Wide] = row(MEMORY_SIZE)


class Lines(Record):
    lines: Row[Line] = row(SCRATCH_SIZE * 8 // LINE)


@kernel
def copy_state(target: StrategyState, source: StrategyState, seat: int) -> None:
    """Let one that was prepared alike take over in the middle of a game."""
    target.key, target.draws, target.next_key = source.key, source.draws, source.next_key
    target.new_game = source.new_game
    assign(target.memory, source.memory)
    new, old, start = overlay(target.scratch, Lines), overlay(source.scratch, Lines), seat * source.stride
    for line in range(start // LINE, (start + source.kept + LINE - 1) // LINE):
        assign(new.lines[line], old.lines[line])


@kernel
def same_state(one: StrategyState, other: StrategyState, seat: int) -> bool:
    """Whether `copy_state` would change nothing."""
    start = seat * one.stride
    for word in range(start // 8, (start + one.kept + 7) // 8):
        if one.scratch[word] != other.scratch[word]:
            return False
    ours, theirs = overlay(one.memory, Memory), overlay(other.memory, Memory)
    for word in range(MEMORY_SIZE):
        if ours.words[word] != theirs.words[word]:
            return False
    return one.draws == other.draws and one.new_game == other.new_game


@kernel
def give_chance(strategy: StrategyState, key: int) -> None:
    strategy.key, strategy.draws, strategy.next_key = key, 0, derive(key, 1)
