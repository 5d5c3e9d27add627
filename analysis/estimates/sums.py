"""Sums that add up over chunks of games, so that an estimate needs no more memory for a larger run."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, update_wrapper
from typing import Any, Generic, ParamSpec, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from analysis.estimates.rows import number_values

P = ParamSpec("P")
Keys = str | Sequence[str]
Tables = dict[Any, pd.DataFrame]  # by name

# With n the number of a group's rows in one game, and y the total of their values, these are the sums
# over games of 1, n, y, n², ny and y². Every other column of a table of sums is a key.
SUMS = ("games", "n", "y", "nn", "ny", "yy")
# Paired arms have also dn and dy, the variant's n and y less the baseline's, and their products.
PAIRED_SUMS = (*SUMS, "changed", "dn", "dy", "ndn", "ndy", "ydn", "ydy", "dndn", "dndy", "dydy")
_BOXES = 32  # the most that `_may_repeat` ticks off in, for each row


class Estimate(Generic[P]):
    """A function from tables to a table, in two halves: `sums` of any whole games, then `finish`."""

    known: dict[str, "Estimate[...]"] = {}  # by `key`, which is how a checkpoint names one

    def __init__(
        self, sums: Callable[P, pd.DataFrame], finish: Callable[[pd.DataFrame], pd.DataFrame]
    ) -> None:
        self.sums = sums
        self.finish = finish
        self.key = f"{sums.__module__}.{sums.__name__}, {finish.__name__}"
        self.known[self.key] = self
        update_wrapper(self, sums)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> pd.DataFrame:
        return self.finish(self.sums(*args, **kwargs))

    def __reduce__(self) -> str:
        """Pickled by name, like the function whose place it takes."""
        return self.sums.__name__


def estimate(
    finish: Callable[[pd.DataFrame], pd.DataFrame],
) -> Callable[[Callable[P, pd.DataFrame]], Estimate[P]]:
    """Make an `Estimate` of a function that returns sums."""
    return lambda sums: Estimate(sums, finish)


def as_list(keys: Keys) -> list[str]:
    return [keys] if isinstance(keys, str) else list(keys)


def keys_of(sums: pd.DataFrame) -> list[str]:
    return [column for column in sums.columns if column not in PAIRED_SUMS]


def numbers(values: ArrayLike) -> NDArray[np.float64]:
    """Any column as floats, with NaN for null."""
    if isinstance(values, pd.Series):
        plain = isinstance(values.dtype, np.dtype) and values.dtype.kind in "biuf"
        values = values.to_numpy() if plain else values.to_numpy(dtype=float, na_value=np.nan)
    return np.asarray(values, dtype=float)


def tally(rows: pd.DataFrame, by: Keys, values: ArrayLike | Mapping[str, ArrayLike]) -> pd.DataFrame:
    """The sums of `values` for each group of `rows`, which has a `game` column.

    Several named values give the further key `measure`. Null keys and null values are left out.
    """
    cell, levels = number_cells(rows, as_list(by))
    size = math.prod(map(len, levels.values()))
    grouped = _grouped(cell)
    clusters = _Clusters(rows["game"].to_numpy(np.int64)[grouped], cell[grouped], size)
    columns = values.values() if isinstance(values, Mapping) else [values]
    blocks = [clusters.sums(numbers(column)[grouped]) for column in columns]
    if isinstance(values, Mapping):
        levels["measure"] = _measures(*values)
    return cell_table(levels, np.stack(blocks, axis=1).reshape(-1, len(SUMS)), SUMS)


@lru_cache
def _measures(*names: str) -> pd.Index:
    return pd.CategoricalIndex(names, categories=names)


def count(rows: pd.DataFrame, by: Keys) -> pd.DataFrame:
    """Only the sum `n`: how many rows each group has."""
    cell, levels = number_cells(rows, as_list(by))
    size = math.prod(map(len, levels.values()))
    return cell_table(levels, np.bincount(cell[_grouped(cell)], minlength=size)[:, None], ["n"])


def add_sums(parts: Iterable[pd.DataFrame], by: Keys | None = None) -> pd.DataFrame:
    """Add up the sums of different games. `by` keeps only some keys: no game may be in two merged groups."""
    sums, *others = parts
    sums = pd.concat([sums, *others], ignore_index=True) if others else sums
    keys = keys_of(sums) if by is None else as_list(by)
    cell, _ = number_cells(sums, keys)
    rows = np.flatnonzero(cell >= 0)
    _, firsts, places = np.unique(cell[rows], return_index=True, return_inverse=True)
    table: dict[str, Any] = {key: sums[key].array.take(rows[firsts]) for key in keys}
    # Strictly from the first row to the last, unlike pandas. So to add up some parts early, as a checkpoint
    # does, changes not even the last bit.
    for name in (name for name in PAIRED_SUMS if name in sums):
        values = sums[name].to_numpy()
        table[name] = np.bincount(places, values[rows], len(firsts)).astype(values.dtype)
    return pd.DataFrame(table, copy=False)


class Totals:
    """Estimates by name, fed a chunk of whole games at a time."""

    def __init__(self) -> None:
        self.parts: dict[Any, tuple[Estimate[...], list[pd.DataFrame]]] = {}

    def add(self, name: Hashable, estimate: Estimate[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self._keep(name, estimate, estimate.sums(*args, **kwargs))

    def __iadd__(self, later: "Totals") -> Self:
        for name, (estimate, parts) in later.parts.items():
            for sums in parts:
                self._keep(name, estimate, sums)
        return self

    def _keep(self, name: Hashable, estimate: Estimate[...], sums: pd.DataFrame) -> None:
        _, parts = self.parts.setdefault(name, (estimate, []))
        parts.append(sums)
        if len(parts) > 16:
            parts[:] = [add_sums(parts)]

    def tables(self) -> Tables:
        return {name: estimate.finish(add_sums(parts)) for name, (estimate, parts) in self.parts.items()}


class _Clusters:
    """A cluster is all the rows of one group in one game."""

    def __init__(self, game: NDArray[np.int64], cell: NDArray[np.int64], size: int) -> None:
        self._size = size
        self._of_row: NDArray[Any] | None = None  # None when each row is its own cluster, as is usual
        self._cell: NDArray[Any] | None = cell  # None when each cell has a cluster for every game, in turn
        if len(game) and _may_repeat(game := game - game.min(), cell, size):
            games = int(game.max()) + 1
            self._of_row, self._cell, self._clusters = cell * games + game, None, size * games
            if self._clusters > 2 * len(game):
                self._of_row, pairs = pd.factorize(self._of_row)
                self._cell, self._clusters = pairs // games, len(pairs)
        self._n = None if self._of_row is None else self._by_cluster(np.ones(len(game)))
        self._counts = self._count(self._n)

    def sums(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """For each cell, the `SUMS`."""
        n, (games, sum_n, sum_nn) = self._n, self._counts
        if (null := np.isnan(values)).any():
            values, n = np.where(null, 0, values), self._by_cluster(~null)
            games, sum_n, sum_nn = self._count(n)
        y = self._by_cluster(values)
        sum_y = self._by_cell(y)
        sum_ny = sum_y if self._of_row is None else self._by_cell(n * y)
        return np.column_stack([games, sum_n, sum_y, sum_nn, sum_ny, self._by_cell(y * y)])

    def _count(self, n: Any) -> list[NDArray[Any]]:
        return (
            [self._by_cell(n)] * 3 if self._of_row is None else [self._by_cell(x) for x in (n > 0, n, n * n)]
        )

    def _by_cluster(self, values: NDArray[Any]) -> NDArray[Any]:
        return values if self._of_row is None else np.bincount(self._of_row, values, self._clusters)

    def _by_cell(self, weights: Any) -> NDArray[Any]:
        if self._cell is None:
            return weights.reshape(self._size, -1).sum(axis=1)
        return np.bincount(self._cell, weights, self._size)


def _may_repeat(game: NDArray[np.int64], cell: NDArray[np.int64], size: int) -> bool:
    """Whether a game may have two rows in one cell. Ticking them off is far quicker than hashing them.

    Of very many cells, those with the same last bits share a box.
    """
    games = int(game.max()) + 1
    if len(game) > games * size or games > len(game) * _BOXES:
        return True
    bits = min((size - 1).bit_length(), (len(game) * _BOXES // games).bit_length() - 1)
    box = game << bits
    box |= cell if size <= 1 << bits else cell & (1 << bits) - 1
    seen = np.zeros(games << bits, bool)
    seen[box] = True
    return bool(np.count_nonzero(seen) < len(game))


def _grouped(cell: NDArray[np.int64]) -> NDArray[np.bool_] | slice:
    """The rows that have no null key."""
    return cell >= 0 if cell.min(initial=0) < 0 else slice(None)


def number_cells(rows: pd.DataFrame, by: Sequence[str]) -> tuple[NDArray[np.int64], dict[str, pd.Index]]:
    """Number the combinations of keys. A row with a null key gets -1."""
    numbered = {key: number_values(rows[key]) for key in by}
    (first, _), *others = numbered.values() or [(np.zeros(len(rows), np.int64), pd.RangeIndex(1))]
    cell = first.astype(np.int64)
    for codes, level in others:
        cell *= len(level)
        cell += codes
    for codes, _ in numbered.values():
        if codes.min(initial=0) < 0:
            cell[codes < 0] = -1
    return cell, {key: level for key, (_, level) in numbered.items()}


def cell_table(levels: Mapping[str, pd.Index], sums: NDArray[Any], names: Sequence[str]) -> pd.DataFrame:
    """The keys and sums of the cells that are not empty."""
    seen = np.flatnonzero(sums[:, 0])
    places = np.unravel_index(seen, [len(level) for level in levels.values()]) if levels else ()
    keys = {key: level[place] for (key, level), place in zip(levels.items(), places, strict=True)}
    return pd.DataFrame(keys | dict(zip(names, sums[seen].T, strict=True)), copy=False)
