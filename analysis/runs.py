"""A run: the tables of its games, and all that is needed to play them again."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from simcore import store
from simcore.anachrony import names as n
from simcore.anachrony.match import Match
from simcore.anachrony.rulebook import Rulebook
from simcore.errors import BadInput

if TYPE_CHECKING:
    import pandas as pd

TABLES = ("games", "players", "builds")

_INFO_TYPES = {
    "version": str,
    "signature": str,
    "seed": int,
    "settings": dict,
    "command": str,
    "rules": dict,
    "rule_changes": list,
    "strategies": list,
}
_SETTING_TYPES = {"games": int, "players": int, "boards": str, "paths": list, "leaders": list}
_STRATEGY_TYPES = {"name": str, "spec": dict}


class Run:
    """Games that have been played. `anasim.run` and `anasim.open_run` make one.

    `games`, `players` and `builds` are pandas tables, loaded on first use. `info` is the content of
    `run.json`. `folder` is None for a run that is only in memory.
    """

    def __init__(
        self, info: dict[str, Any], folder: Path | None, held: Sequence[Mapping[str, pa.Table]] = ()
    ) -> None:
        self.info = info
        self.folder = folder
        self._held = held
        self._stored = store.finished_chunks(folder, TABLES) if folder else []

    def __repr__(self) -> str:
        place = self.folder or "memory"
        return f"<Run of {self.games_played:,} games with seed {self.info['seed']}, in {place}>"

    @property
    def games_played(self) -> int:
        return sum(map(len, self._stored)) + sum(len(chunk["games"]) for chunk in self._held)

    @property
    def partial(self) -> bool:
        """Whether the run stopped before it had played all the games that were asked for."""
        return self.games_played < self.info["settings"]["games"]

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook.from_values(self.info["rules"], str((self.folder or Path()) / store.INFO))

    @cached_property
    def games(self) -> pd.DataFrame:
        """One row for each game."""
        return self._whole("games")

    @cached_property
    def players(self) -> pd.DataFrame:
        """One row for each player in each game."""
        return self._whole("players")

    @cached_property
    def builds(self) -> pd.DataFrame:
        """One row for each building or Superproject constructed."""
        return self._whole("builds")

    def chunks(
        self, columns: Mapping[str, Sequence[str] | None] | None = None
    ) -> Iterator[dict[str, pd.DataFrame]]:
        """The tables, a few thousand whole games at a time, for runs too large to load at once.

        `columns` picks tables and their columns, as in `{"players": ["path", "win"], "games": None}`.
        """
        wanted = dict.fromkeys(TABLES) if columns is None else columns
        for table in wanted.keys() - set(TABLES):
            raise BadInput(f"a run has no table {table!r}: it has {', '.join(TABLES)}")
        for parts in zip(*(self.arrow_chunks(table, names) for table, names in wanted.items()), strict=True):
            yield {table: part.to_pandas() for table, part in zip(wanted, parts, strict=True)}

    def arrow_chunks(self, table: str, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
        """One table as Arrow, a chunk at a time. This needs no pandas."""
        names = None if columns is None else list(dict.fromkeys(columns))
        if self.folder:
            return (store.read_chunk(self.folder, table, games, names) for games in self._stored)
        return (chunk[table] if names is None else chunk[table].select(names) for chunk in self._held)

    def report(self) -> Path:
        """Write `report.html` in the run's folder, and return its path."""
        if self.folder is None:
            raise BadInput("a report needs a folder: play the run with out=FOLDER")
        self._require_games()
        from analysis.report import write_report

        return write_report(self)

    def match(self, trust: bool = False) -> Match:
        """What plays the same games again. Code stored with a strategy is run only with `trust`."""
        from strategies import catalog

        if self.info["signature"] != catalog.signature():
            raise BadInput(
                f"{self.folder or 'this run'} was played by other code (anasim {self.info['version']}, "
                f"signature {self.info['signature']}), so this anasim might not play the same games"
            )
        rulebook, settings = self.rulebook, self.info["settings"]
        entrants = tuple(
            replace(catalog.restore_strategy(stored["spec"], rulebook, trust=trust), name=stored["name"])
            for stored in self.info["strategies"]
        )
        rulebook.check_match(len(entrants), settings["boards"])
        return Match(
            rulebook,
            entrants,
            self.info["seed"],
            paths=tuple(map(rulebook.find_path, settings["paths"])),
            leaders=tuple(map(rulebook.find_leader, settings["leaders"])),
            boards=settings["boards"],
        )

    def _require_games(self) -> None:
        if not self.games_played:
            raise BadInput(f"{self.folder} holds no finished games")

    def _whole(self, table: str) -> pd.DataFrame:
        self._require_games()
        return pa.concat_tables(self.arrow_chunks(table, None)).to_pandas()


def open_run(folder: str | os.PathLike[str]) -> Run:
    """Open a stored run, finished or not. This never runs code from it."""
    path = Path(os.path.expanduser(folder))
    info = store.read_info(path)
    _check_types(path, info, _INFO_TYPES)
    _check_types(path, info["settings"], _SETTING_TYPES)
    for strategy in info["strategies"]:
        _check_types(path, strategy, _STRATEGY_TYPES)
    if not 2 <= len(info["strategies"]) == info["settings"]["players"] <= n.MAX_PLAYERS:
        raise BadInput(f"{path / store.INFO} is damaged: it needs one strategy for each of 2 to 4 players")
    return Run(info, path)


def _check_types(folder: Path, values: Any, kinds: Mapping[str, type]) -> None:
    for key, kind in kinds.items():
        if not isinstance(values, dict) or not isinstance(values.get(key), kind):
            raise BadInput(f"{folder / store.INFO} is damaged: {key!r} is missing or of the wrong type")


def describe_run(match: Match, games: int, command: str) -> dict[str, Any]:
    """The content of `run.json`."""
    from strategies import catalog

    rulebook = match.rulebook
    return {
        "format": store.FORMAT,
        "version": metadata.version("anachrony-sim"),
        "signature": catalog.signature(),
        "seed": match.seed,
        "settings": {
            "games": games,
            "players": match.players,
            "boards": match.boards,
            "paths": [n.PATHS[path].capitalize() for path in match.paths],
            "leaders": [rulebook.item_names[leader] for leader in match.leaders],
        },
        "command": command,
        "rule_changes": [list(change) for change in rulebook.changes()],
        "strategies": [{"name": entrant.name, "spec": dict(entrant.spec)} for entrant in match.entrants],
        "rules": rulebook.values,
    }
