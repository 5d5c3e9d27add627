"""Operations that compile to an instruction or two. These are their plain forms; see `intrinsics.py`."""

import ctypes
from collections.abc import Iterator
from typing import Any, TypeVar

from simcore.jit.lanes import Numbers
from simcore.record import Record, Row

R = TypeVar("R", bound=Record)


def members(bits: int) -> Iterator[int]:
    """The members of a bit set, lowest first."""
    while bits:
        yield lowest(bits)
        bits &= bits - 1


def each(count: int) -> Iterator[int]:
    """As `range`, for a constant count. The loop is compiled as so many copies of its body."""
    return iter(range(count))


def lowest(bits: int) -> int:
    """The lowest member of a bit set that is not empty."""
    return (bits & -bits).bit_length() - 1


def size(bits: int) -> int:
    """How many members a bit set has."""
    return bits.bit_count()


def has(bits: int, member: int) -> bool:
    return bool(bits >> member & 1)


def wrap(number: Numbers) -> Numbers:
    """The number as a signed 64-bit word holds it. Lanes do that by themselves."""
    return (number + 2**63) % 2**64 - 2**63 if isinstance(number, int) else number


def exceeding(first: Row[int], second: Row[int]) -> int:
    """The bit set of places at which the first row holds more than the second."""
    return sum(1 << place for place, (a, b) in enumerate(zip(first, second, strict=True)) if a > b)


def present(counts: Row[int]) -> int:
    """The bit set of places at which a row holds more than zero."""
    return sum(1 << place for place, count in enumerate(counts) if count > 0)


def spread(target: Row[int], place: int, first: int, step: int, bits: int) -> None:
    """From `place` on, write `first + step * member` for each member under 4. It spoils four places."""
    for offset, member in enumerate(members(bits)):
        target[place + offset] = first + step * member


def find(row: Row[int], value: int) -> int:
    """The first place that holds the value, or the row's length. That is a multiple of 64."""
    return next((place for place, held in enumerate(row) if held == value), len(row))


def _row(values: list[int]) -> Any:
    return (ctypes.c_int32 * len(values))(*values)


def plus(first: Row[int], second: Row[int], times: int) -> Row[int]:
    """`first + times * second`. Like `less`, it gives a row that must not outlive the calling function."""
    return _row([a + times * b for a, b in zip(first, second, strict=True)])


def less(first: Row[int], second: Row[int]) -> Row[int]:
    """`first - second`, nowhere below zero."""
    return _row([max(0, a - b) for a, b in zip(first, second, strict=True)])


def add_into(target: Row[int], source: Row[int], times: int, places: int) -> None:
    """Add `times * source` to the first `places` places of `target`."""
    for place in range(places):
        target[place] += times * source[place]


def _fold(values: list[float]) -> float:
    """Add halves together, as the processor does, so that both forms round alike."""
    while len(values) > 1:
        half = len(values) // 2
        values = [a + b for a, b in zip(values[:half], values[half:], strict=True)]
    return values[0]


def dot(counts: Row[int], prices: Row[float]) -> float:
    """The sum of each count times its price. The length is a power of two."""
    return _fold([count * price for count, price in zip(counts, prices, strict=True)])


def _add_up(rows: list[list[float]]) -> list[float]:
    """Add neighbours together, as the machine form does."""
    half = len(rows) // 2
    return (
        [a + b for a, b in zip(_add_up(rows[:half]), _add_up(rows[half:]), strict=True)] if half else rows[0]
    )


def _tiers(counts: Row[int], caps: Row[float], prices: Row[float]) -> list[list[tuple[int, float, float]]]:
    starts = range(0, len(caps), len(counts))
    return [[(count, caps[at], prices[at]) for at, count in enumerate(counts, start)] for start in starts]


def tiered_dot(counts: Row[int], caps: Row[float], prices: Row[float]) -> float:
    """As `dot`, over several tiers laid end to end, in each of which a count earns only up to its cap."""
    tiers = _tiers(counts, caps, prices)
    return _fold(_add_up([[min(count, cap) * price for count, cap, price in tier] for tier in tiers]))


def margins(
    target: Row[float], before: Row[int], after: Row[int], caps: Row[float], prices: Row[float]
) -> None:
    """Fill in, for each count, what its change adds to `tiered_dot`."""
    gains = [
        [(min(new, cap) - min(old, cap)) * price for new, (old, cap, price) in zip(after, tier, strict=True)]
        for tier in _tiers(before, caps, prices)
    ]
    for place, gain in enumerate(_add_up(gains)):
        target[place] = gain


def greatest(values: Row[float], bits: int, otherwise: float) -> float:
    """The greatest of `otherwise` and the values at some places. The row's length is a power of two."""
    return max([otherwise, *(values[place] for place in members(bits & (1 << len(values)) - 1))])


def assign(target: Any, source: Any) -> None:
    """Copy a record or a row into another of its kind."""
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), ctypes.sizeof(target))


def fill(target: Any, *fields: int) -> None:
    """Set every field of a small record in one store, after which it can be copied without a stall."""
    for (name, _), value in zip(target._fields_, fields, strict=True):
        setattr(target, name, value)


def clear(target: Any) -> None:
    """Set a record or a row to zeros."""
    ctypes.memset(ctypes.addressof(target), 0, ctypes.sizeof(target))


def overlay(memory: Any, kind: type[R]) -> R:
    """See a row's memory as a record."""
    return kind.from_buffer(memory)
