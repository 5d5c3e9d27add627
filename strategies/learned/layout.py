"""Families of table rows, and the named features from which each row is worked out.

A row is the sum of one learned vector for each feature, times the feature's size in that row. So rows that
share features share what has been learned, and a card that was never met still has a row.
"""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

Columns = dict[str, Any]  # by the name of a feature, its size in each row of a family
Reader = Callable[[Any], Columns]  # from the packed rules as a numpy record

BLANK = 0  # the row of zeros that every table starts with
LARGEST_FEATURE = 4
FEATURE_STEPS = 16  # features are sixteenths, which keeps the sums that make a row exact


@dataclass(frozen=True)
class Family:
    name: str
    first: int
    size: int
    columns: Columns | None = None  # the same under any rules
    read: Reader | None = None  # with neither of the two, a row is worked out from the meaning of an item

    @property
    def rows(self) -> slice:
        return slice(self.first, self.first + self.size)


class Layout:
    """The families of one table. Each method adds one, and returns its first row."""

    def __init__(self) -> None:
        self.families: list[Family] = []
        self.rows = BLANK + 1

    def fixed(self, name: str, columns: Columns) -> int:
        return self._add(Family(name, self.rows, len(next(iter(columns.values()))), columns=columns))

    def read(self, name: str, size: int, reader: Reader) -> int:
        return self._add(Family(name, self.rows, size, read=reader))

    def items(self, name: str, size: int) -> int:
        return self._add(Family(name, self.rows, size))

    def _add(self, family: Family) -> int:
        self.families.append(family)
        self.rows += family.size
        return family.first


def matrix(columns: Columns) -> np.ndarray:
    """By row and feature."""
    sizes = np.stack(np.broadcast_arrays(*columns.values()), axis=-1).astype(np.float32)
    return np.round(sizes.clip(-LARGEST_FEATURE, LARGEST_FEATURE) * FEATURE_STEPS) / FEATURE_STEPS


def grid(*sizes: int) -> np.ndarray:
    """For a family with a row for each combination, the last changing fastest: each part by row."""
    return np.indices(sizes).reshape(len(sizes), -1)


def ramps(name: str, values: Any, knots: Iterable[int]) -> Columns:
    """A count as features that rise one after another, so that 5 has all that 4 has."""
    return {
        f"{name} {high}".strip(): np.clip((values - low) / (high - low), 0, 1)
        for low, high in pairwise(knots)
    }


def one_of(name: str, values: Any, labels: Sequence[object]) -> Columns:
    return {f"{name} {label}".strip(): values == place for place, label in enumerate(labels)}


def flags(name: str, bit_sets: Any, labels: Sequence[object]) -> Columns:
    return {f"{name} {label}".strip(): bit_sets >> place & 1 for place, label in enumerate(labels)}


def crossed(first: Columns, second: Columns) -> Columns:
    return {f"{a}, {b}": left * right for a, left in first.items() for b, right in second.items()}


_dtype: Callable[[Any], Any] = functools.cache(np.dtype)


def as_numbers(record: Any) -> Any:
    """The memory of one of the kernel's records, as a numpy record."""
    return np.frombuffer(record, _dtype(type(record)))[0]
