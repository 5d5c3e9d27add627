"""Bit sets, and operations on whole records. Each compiles to an instruction or two.

A function here without `@kernel` is the plain Python form of one that `intrinsics.py` compiles.
"""

import ctypes
from collections.abc import Iterator
from typing import Any, TypeVar

from simcore.jit.calls import kernel
from simcore.jit.record import Byte, Record, Short, Wide

R = TypeVar("R", bound=Record)
T = TypeVar("T")

# A set of small numbers: bit k is 1 if k is a member. `a | b` is the union, `a & b` the intersection, and
# `a & ~b` is a without b. As a record's field it has 32 bits, and the next three have 8, 16 and 64.
BitSet = int
ByteSet = Byte
ShortSet = Short
WideSet = Wide

EVERYTHING: BitSet = -1


def set_of(*numbers: int) -> BitSet:
    """For a module's constants. Compiled code joins `bit`s."""
    return sum(1 << number for number in set(numbers))


@kernel
def bit(member: int) -> BitSet:
    return 1 << member


@kernel
def bit_if(condition: bool, member: int) -> BitSet:
    return condition << member


@kernel
def all_if(condition: bool) -> BitSet:
    """EVERYTHING, or else the empty set: `bits & all_if(condition)` needs no branch."""
    return -condition


@kernel
def span(start: int, stop: int) -> BitSet:
    """The members of `range(start, stop)`."""
    return (1 << stop) - 1 & -1 << start


@kernel
def lowest_bit(bits: BitSet) -> BitSet:
    """The set cut down to its lowest member, if it has one."""
    return bits & -bits


@kernel
def spread(bits: BitSet) -> BitSet:
    """Each member times four, for the members 0 to 15."""
    bits = (bits & 0xFF | (bits & 0xFF00) << 24) * 0x1001 & 0x000F_000F_000F_000F
    bits = (bits | bits << 6) & 0x0303_0303_0303_0303
    return (bits | bits << 3) & 0x1111_1111_1111_1111


def members(bits: BitSet) -> Iterator[int]:
    """The members of a bit set, lowest first."""
    bits &= 2**64 - 1  # a `WideSet` with the member 63 is read as a negative number
    while bits:
        yield lowest(bits)
        bits &= bits - 1


def each(count: int) -> Iterator[int]:
    """As `range`, for a constant count. The loop is compiled as so many copies of its body."""
    return iter(range(count))


def lowest(bits: BitSet) -> int:
    """The lowest member of a bit set that is not empty."""
    return (bits & -bits).bit_length() - 1


def size(bits: BitSet) -> int:
    """How many members a bit set has."""
    return bits.bit_count()


@kernel
def has(bits: BitSet, member: int) -> bool:
    return bits >> member & 1 != 0


def either(condition: bool, first: int, second: int) -> int:
    """`first if condition else second`, for a condition that is hard to foresee. It is never a branch."""
    return first if condition else second


def wrap(number: T) -> T:
    """The number as a signed 64-bit word holds it. Lanes do that by themselves."""
    return (number + 2**63) % 2**64 - 2**63 if isinstance(number, int) else number  # type: ignore[return-value]


def assign(target: Any, source: Any) -> None:
    """Copy a record or a row into another of its kind."""
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), ctypes.sizeof(target))


def fill(target: Any, *fields: int) -> None:
    """Set every field of a small record in one store, so that the processor can read it back at once."""
    for (name, _), value in zip(target._fields_, fields, strict=True):
        setattr(target, name, value)


def clear(target: Any) -> None:
    """Set a record or a row to zeros."""
    ctypes.memset(ctypes.addressof(target), 0, ctypes.sizeof(target))


def overlay(memory: Any, kind: type[R]) -> R:
    """See a row's memory as a record."""
    return kind.from_buffer(memory)


def record_at(address: int, kind: type[R]) -> R:
    """The record at an address. Whoever gave the address keeps the record alive."""
    return kind.from_address(address)
