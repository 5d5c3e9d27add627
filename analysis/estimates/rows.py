"""Numbering, finding and lining up rows without hashing them, which would be most of a report's work."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_FEW = 16  # whole numbers that lie this close together are numbered by a subtraction


def number_values(column: pd.Series) -> tuple[NDArray[Any], pd.Index]:
    """Each value's place among the levels, or -1 for null, and the levels in order. Some may not occur."""
    if isinstance(values := column.array, pd.Categorical):
        return values.codes, pd.CategoricalIndex(
            pd.Categorical.from_codes(np.arange(len(values.categories)), dtype=values.dtype)
        )
    if isinstance(column.dtype, np.dtype) and column.dtype.kind == "i" and len(column):
        whole = column.to_numpy()
        low, high = int(whole.min()), int(whole.max())
        if high - low < _FEW:
            return whole - low, pd.Index(np.arange(low, high + 1, dtype=whole.dtype))
    return pd.factorize(column, sort=True)


def find_rows(keys: NDArray[np.int64], wanted: NDArray[np.int64]) -> NDArray[np.intp]:
    """The place of each wanted number among distinct `keys`, or else -1."""
    if len(keys) and np.ptp(keys) < _FEW * len(keys):
        before = keys.min() - 1
        places = np.full(keys.max() - before + 2, -1)  # the two ends answer for all numbers beyond them
        places[keys - before] = np.arange(len(keys))
        if np.count_nonzero(places >= 0) == len(keys):
            return places.take(wanted - before, mode="clip")
    return pd.Index(keys).get_indexer(pd.Index(wanted))


def side_by_side(game: pd.Series, *columns: NDArray[Any]) -> list[NDArray[Any]]:
    """The games' numbers, and each column as a grid with the values of one game under one another.

    A game with fewer rows than the others is filled up with NaN, or with -1 among whole numbers.
    """
    order = np.argsort(game.to_numpy(np.int64), kind="stable")
    numbers = game.to_numpy(np.int64)[order]
    starts = np.flatnonzero(np.diff(numbers, prepend=numbers[:1] - 1) != 0)
    sizes = np.diff(starts, append=len(numbers))
    depth = np.arange(sizes.max(initial=0))[:, None]
    rows, filled = order.take(starts + depth, mode="clip"), depth < sizes
    grids = [np.where(filled, each.take(rows), np.nan if each.dtype.kind == "f" else -1) for each in columns]
    return [numbers[starts], *grids]
