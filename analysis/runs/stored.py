"""The tables of games that have been played, on disk or in memory, whichever game they are of."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from analysis.engine.setup import shell_word
from analysis.runs.verify import rows_of
from simcore.errors import BadInput
from simcore.runtime import store

if TYPE_CHECKING:
    import pandas as pd


class Stored:
    """`info` is the content of `run.json`, with at least `seed` and the `games` of its `settings`."""

    _tables: Sequence[str]  # the first has one row for each game

    def __init__(
        self, info: dict[str, Any], folder: Path | None, held: Sequence[Mapping[str, pa.Table]] = ()
    ) -> None:
        self.info = info
        self.folder = folder
        self._held = held
        with self._naming_damage():
            self._stored = store.finished_chunks(folder, self._tables) if folder else []

    def __repr__(self) -> str:
        place = self.folder or "memory"
        kind = type(self).__name__
        return f"<{kind} of {self.games_played:,} games with seed {self.info['seed']}, in {place}>"

    @property
    def games_played(self) -> int:
        return sum(map(len, self._stored)) + sum(len(chunk[self._tables[0]]) for chunk in self._held)

    @property
    def partial(self) -> bool:
        """Whether the run stopped before it had played all the games that were asked for."""
        return self.games_played < self.info["settings"]["games"]

    def chunks(
        self, columns: Mapping[str, Sequence[str] | None] | None = None
    ) -> Iterator[dict[str, pd.DataFrame]]:
        """The tables, a few thousand whole games at a time, for runs too large to load at once.

        `columns` picks tables and their columns, as in `{"players": ["path", "win"], "games": None}`.
        """
        wanted = dict.fromkeys(self._tables) if columns is None else columns
        for table in wanted.keys() - set(self._tables):
            raise BadInput(f"a run has no table {table!r}: it has {', '.join(self._tables)}")
        for parts in zip(*(self.arrow_chunks(table, names) for table, names in wanted.items()), strict=True):
            yield {table: part.to_pandas() for table, part in zip(wanted, parts, strict=True)}

    def arrow_chunks(self, table: str, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
        """One table as Arrow, a chunk at a time. This needs no pandas."""
        names = None if columns is None else list(dict.fromkeys(columns))
        if self.folder:
            with self._naming_damage():
                yield from (store.read_chunk(self.folder, table, games, names) for games in self._stored)
        yield from (chunk[table] if names is None else chunk[table].select(names) for chunk in self._held)

    def batches(self, games: int) -> Iterator[Stored]:
        """The run in parts of whole chunks. All but the last have at least so many games."""
        batch = _Batch(self)
        chunks: list[range | Mapping[str, pa.Table]] = [*self._stored, *self._held]
        for chunk in chunks:
            batch.add(chunk)
            if batch.games_played >= games:
                yield batch
                batch = _Batch(self)
        if batch.games_played:
            yield batch

    def rows_of(self, table: str, game: int) -> list[dict[str, Any]]:
        """One game's rows. On disk, only the chunk that holds them is read."""
        chunks = [chunk[table] for chunk in self._held]
        if self.folder:
            with self._naming_damage():
                chunks = [store.read_chunk(self.folder, table, each) for each in self._stored if game in each]
        return [row for chunk in chunks for row in rows_of(chunk, range(game, game + 1)).to_pylist()]

    def require_games(self) -> None:
        if not self.games_played:
            raise BadInput(f"{self.folder or 'this run'} holds no finished games")

    def _whole(self, table: str) -> pd.DataFrame:
        self.require_games()
        return pa.concat_tables(self.arrow_chunks(table, None)).to_pandas()

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except store.DamagedChunk as error:
            command = "study" if "study" in self.info else "run"
            error.add_note(
                f"anasim {command} --resume --out {shell_word(str(self.folder))} plays those games again"
            )
            raise


class _Batch(Stored):
    """Some of a run's chunks. Those on disk are read only when asked for, in whichever process."""

    _held: list[Mapping[str, pa.Table]]

    def __init__(self, whole: Stored) -> None:
        super().__init__(whole.info, None, [])
        self.folder, self._tables = whole.folder, whole._tables

    def add(self, chunk: range | Mapping[str, pa.Table]) -> None:
        if isinstance(chunk, range):
            self._stored.append(chunk)
        else:
            self._held.append(chunk)
