"""Playing a small game's trials in batches, and turning their records into tables."""

import ctypes
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore.jit import Entry
from simcore.jit.record import Record
from simcore.runtime.chunker import Piece
from simcore.runtime.columns import categories, numbers

BATCH_TRIALS = 2048
NULL = -(2**31)  # in a field of whole numbers


@dataclass(frozen=True)
class Trials:
    """A game that is ready to play.

    `play(rules, batch, seed, first, count)` fills the row `trials` of a `batch`, which starts as zeros.
    Each field of a trial is a table, the first being `games`: one record, or a row of which the first
    `rows[table]` count. Each such record starts with the field `game`, which is filled in here.
    `labels` gives the names that some fields' numbers stand for.
    """

    play: Entry
    rules: Record
    batch: type[Record]
    labels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    rows: Mapping[str, int] = field(default_factory=dict)

    @property
    def trial(self) -> np.dtype[Any]:
        return np.dtype(getattr(self.batch(), "trials")._type_)  # noqa: B009

    def to_tables(self, piece: Piece) -> dict[str, pa.Table]:
        tables = zip(self.trial.names or (), piece, strict=True)
        return {name: pa.table(self._columns(records)) for name, records in tables}

    def _columns(self, records: NDArray[Any]) -> dict[str, pa.Array]:
        columns: dict[str, pa.Array] = {}
        for name in records.dtype.names or ():
            values = records[name]
            if values.dtype.names:
                columns |= {f"{name}_{inner}": column for inner, column in self._columns(values).items()}
            elif values.ndim == 1:
                columns[name] = self._column(name, values)
            else:
                columns |= {f"{name}_{at}": self._column(name, each) for at, each in enumerate(values.T, 1)}
        return columns

    def _column(self, name: str, values: NDArray[Any]) -> pa.Array:
        if name in self.labels:
            return categories(values, dict(enumerate(self.labels[name])))
        return numbers(values, values.dtype, null=NULL if values.dtype == np.int32 else None)


@dataclass(frozen=True)
class TrialMatch:
    """All that, with a trial's number, decides that trial. It can be sent to another process."""

    prepare: Callable[[dict[str, Any]], Trials]
    values: dict[str, Any]
    seed: int

    def __reduce__(self) -> tuple[Any, ...]:
        return TrialMatch, (self.prepare, self.values, self.seed)

    @cached_property
    def trials(self) -> Trials:
        return self.prepare(self.values)

    def player(self) -> "TrialPlayer":
        return TrialPlayer(self)


class TrialPlayer:
    """Plays the trials of one match at a time. Each thread needs its own."""

    most_games = BATCH_TRIALS

    def __init__(self, match: TrialMatch) -> None:
        self.seat(match)

    def seat(self, match: TrialMatch) -> None:
        self.match, self._trials = match, match.trials
        self._batch, self._trial = match.trials.batch(), match.trials.trial
        _ = match.trials.play.address

    def stop(self) -> None:
        """A batch is too short to be worth stopping."""

    def play(self, first: int, count: int) -> Piece:
        memory = getattr(self._batch, "trials")  # noqa: B009
        ctypes.memset(memory, 0, count * self._trial.itemsize)
        self._trials.play(self._trials.rules, self._batch, self.match.seed, first, count)
        played = np.frombuffer(memory, self._trial, count)
        piece = []
        for name in self._trial.names or ():
            records = played[name].reshape(count, -1)[:, : self._trials.rows.get(name)]
            records["game"] = np.arange(first, first + count)[:, None]
            # As plain bytes: numpy would copy records field by field.
            piece.append(records.view(f"V{records.itemsize}").flatten().view(records.dtype))
        return piece
