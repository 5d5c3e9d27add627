"""Operations that compile to an instruction or two. These are their plain forms; see `intrinsics.py`."""

import ctypes
from collections.abc import Iterator
from typing import Any, TypeVar

from simcore.jit.lanes import Numbers
from simcore.jit.record import Record, Row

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


def find(row: Row[int], value: int) -> int:
    """The first place that holds the value, or the row's length. That is a multiple of 64."""
    return next((place for place, held in enumerate(row) if held == value), len(row))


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


def record_at(address: int, kind: type[R]) -> R:
    """The record at an address. Whoever gave the address keeps the record alive."""
    return kind.from_address(address)
