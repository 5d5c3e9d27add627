"""Lanes: a few numbers that are worked on at once, such as the Water of every space.

Arithmetic goes lane by lane, and a plain number stands for itself in every lane. A comparison gives the bit
set of the lanes in which it holds. Lanes hold 32-bit whole or real numbers, or 64-bit ones read from `Wide`s.
Only `shorts` and `short_block` give 16-bit ones, whose sums wrap round.

These are the plain forms, which round exactly as the vector instructions of `vectors.py` do.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np

from simcore.jit.calls import kernel
from simcore.jit.primitives import BitSet
from simcore.jit.record import BLOCK, Row


def _common(*operands: Any) -> list[Any]:
    """Lanes and numbers, all in one type."""
    kinds = [one.values.dtype for one in operands if isinstance(one, Lanes)]
    real = np.float32 in kinds or any(isinstance(one, float) for one in operands)
    kind = np.float32 if real else np.result_type(*kinds)
    return [np.asarray(one.values if isinstance(one, Lanes) else one).astype(kind) for one in operands]


def _each(work: Callable[[Any, Any], Any], swapped: bool = False) -> Callable[["Lanes", Any], "Lanes"]:
    return lambda own, other: Lanes(work(*(_common(other, own) if swapped else _common(own, other))))


def _holding(test: Callable[[Any, Any], Any]) -> Callable[["Lanes", Any], BitSet]:
    return lambda own, other: sum(1 << lane for lane, true in enumerate(test(*_common(own, other))) if true)


def _divide(first: Any, second: Any) -> Any:
    with np.errstate(all="ignore"):  # a lane that is not in use may hold anything
        return first.astype(np.float32) / second.astype(np.float32)


class Lanes:
    def __init__(self, values: np.ndarray) -> None:
        self.values = values

    def __getitem__(self, lane: int) -> Any:
        return self.values[lane].item()

    __add__ = __radd__ = _each(operator.add)
    __mul__ = __rmul__ = _each(operator.mul)
    __and__ = __rand__ = _each(operator.and_)
    __or__ = __ror__ = _each(operator.or_)
    __xor__ = _each(operator.xor)
    __sub__, __rsub__ = _each(operator.sub), _each(operator.sub, swapped=True)
    __truediv__, __rtruediv__ = _each(_divide), _each(_divide, swapped=True)
    __rshift__, __rrshift__ = _each(operator.rshift), _each(operator.rshift, swapped=True)
    __lshift__, __rlshift__ = _each(operator.lshift), _each(operator.lshift, swapped=True)
    __lt__, __le__ = _holding(operator.lt), _holding(operator.le)
    __gt__, __ge__ = _holding(operator.gt), _holding(operator.ge)
    __eq__, __ne__ = _holding(operator.eq), _holding(operator.ne)  # type: ignore[assignment]


Numbers = TypeVar("Numbers", int, Lanes)  # for a kernel function that takes either


def constant(numbers: Iterable[float]) -> Lanes:
    """For a module's constants, which are 64 bits wide if they must be. Compiled code uses `lanes_of`."""
    listed = list(numbers)
    return (
        Lanes(np.array(listed))
        if 2**31 <= max(listed) and isinstance(max(listed), int)
        else lanes_of(*listed)
    )


def lanes_of(*numbers: float) -> Lanes:
    real = any(isinstance(number, float) for number in numbers)
    return Lanes(np.array(numbers).astype(np.float32 if real else np.int32))


FOUR, EIGHT, PLACES = constant(range(4)), constant(range(8)), constant(range(BLOCK))


def lanes(row: Row[Any]) -> Lanes:
    """All of a row."""
    values = np.ctypeslib.as_array(row)
    return Lanes(values.astype(np.float32 if values.dtype.kind == "f" else np.result_type(values, np.int32)))


def shorts(row: Row[int]) -> Lanes:
    """All of a row of `Short`s, kept at 16 bits, so that twice as many are worked on at once."""
    return Lanes(np.ctypeslib.as_array(row).copy())


def short_block(row: Row[int], start: int) -> Lanes:
    """Thirty-two places of a longer row of `Short`s, kept at 16 bits."""
    return Lanes(shorts(row).values[range(start, start + 2 * BLOCK)])


def block(row: Row[Any], start: int) -> Lanes:
    """Sixteen places of a longer row."""
    return Lanes(lanes(row).values[range(start, start + BLOCK)])


def put(row: Row[Any], numbers: Lanes) -> None:
    """Write lanes at the start of a row."""
    put_block(row, 0, numbers)


def put_block(row: Row[Any], start: int, numbers: Lanes) -> None:
    """Write lanes further on in a row."""
    np.ctypeslib.as_array(row)[range(start, start + len(numbers.values))] = numbers.values


def put_members(row: Row[Any], place: int, numbers: Lanes, bits: BitSet) -> None:
    """Write the lanes of a bit set side by side from `place` on. It may overwrite a place for every lane."""
    for offset, lane in enumerate(lane for lane in range(len(numbers.values)) if bits >> lane & 1):
        row[place + offset] = numbers[lane]


def pick(numbers: Lanes, places: Lanes) -> Lanes:
    """For each place, the lane that it names. Places wrap round, and both widths are powers of two."""
    return Lanes(numbers.values[places.values % len(numbers.values)])


def joined(first: Lanes, second: Lanes) -> Lanes:
    """Lanes of one width, end to end."""
    return Lanes(np.concatenate(_common(first, second)))


def where(bits: BitSet, inside: Lanes | float, outside: Lanes | float) -> Lanes:
    """`inside` in the lanes of a bit set, and `outside` in the others. At least one of them is lanes."""
    first, second = np.broadcast_arrays(*_common(inside, outside))
    return Lanes(np.where([bits >> lane & 1 for lane in range(len(first))], first, second))


def lesser(first: Lanes, second: Lanes | float) -> Lanes:
    return where(first < second, first, second)


def greater(first: Lanes, second: Lanes | float) -> Lanes:
    return where(first > second, first, second)


def whole(numbers: Lanes) -> Lanes:
    """Real numbers without their fractions."""
    return Lanes(numbers.values.astype(np.int32))


def paired(numbers: Lanes) -> Lanes:
    """16-bit lanes two by two, each pair in one lane of 32 bits."""
    return Lanes(numbers.values.view(np.int32))


def pair_products(first: Lanes, second: Lanes | int) -> Lanes:
    """For lanes that hold two numbers each: the product of the first halves plus that of the second halves.

    In lanes of 16 bits, neither half of `second` may be negative.
    """
    left, right = np.broadcast_arrays(*_common(first, second))
    half = 4 * left.itemsize
    return Lanes((left << half >> half) * (right << half >> half) + (left >> half) * (right >> half))


def sizes(bit_sets: Lanes) -> Lanes:
    """How many members the bit set in each lane has."""
    return Lanes(np.bitwise_count(bit_sets.values).astype(bit_sets.values.dtype))


@kernel
def having(bit_sets: Lanes, member: int) -> BitSet:
    """The lanes whose bit set has this member."""
    return bit_sets & 1 << member != 0


@kernel
def among(numbers: Lanes, bits: BitSet) -> BitSet:
    """The lanes whose number is a member of this bit set."""
    return bits >> numbers & 1 != 0


def _fold(numbers: Lanes, join: Callable[[Lanes, Lanes], Lanes]) -> Any:
    while half := len(numbers.values) // 2:
        numbers = join(Lanes(numbers.values[:half]), Lanes(numbers.values[half:]))
    return numbers[0]


def summed(numbers: Lanes) -> Any:
    """Halves are added together until one lane is left."""
    return _fold(numbers, operator.add)


def united(bit_sets: Lanes) -> Any:
    return _fold(bit_sets, operator.or_)


def sums_of(first: Lanes, second: Lanes, third: Lanes, fourth: Lanes) -> Lanes:
    """Each of these `summed`, in four lanes. They hold at least four whole numbers each."""
    return lanes_of(*map(summed, (first, second, third, fourth)))


def highest(numbers: Lanes) -> Any:
    return _fold(numbers, greater)


def least(numbers: Lanes) -> Any:
    return _fold(numbers, lesser)
