"""A run: the tables of its games, and all that is needed to play them again."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from simcore import store
from simcore.anachrony import names as n
from simcore.anachrony.match import Entrant, Match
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
        with _mendable(folder):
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
        return stored_rulebook(self.info, self.folder)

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
            with _mendable(self.folder):
                yield from (store.read_chunk(self.folder, table, games, names) for games in self._stored)
        yield from (chunk[table] if names is None else chunk[table].select(names) for chunk in self._held)

    def report(self) -> Path:
        """Write `report.html` in the run's folder, and return its path."""
        if self.folder is None:
            raise BadInput("a report needs a folder: play the run with out=FOLDER")
        self._require_games()
        from analysis.report import write_report

        return write_report(self)

    def match(self, trust: bool = False, game: int | None = None) -> Match:
        """What plays the same games again. Code stored with a strategy is run only with `trust`.

        If other code played the run, `game`, or else a sample of games, must come out as it is stored.
        """
        match = stored_match(self.info, self.folder, trust)
        if self.folder and not played_by_this_code(self.info):
            from analysis.repeating import check_repeats, sample

            games = sample(self._stored) if game is None else [range(game, game + 1)]
            with _mendable(self.folder):
                check_repeats(match, self.info, self.folder, self._stored, games)
        return match

    def _require_games(self) -> None:
        if not self.games_played:
            raise BadInput(f"{self.folder} holds no finished games")

    def _whole(self, table: str) -> pd.DataFrame:
        self._require_games()
        return pa.concat_tables(self.arrow_chunks(table, None)).to_pandas()


@contextmanager
def _mendable(folder: Path | None) -> Iterator[None]:
    try:
        yield
    except store.DamagedChunk as error:
        error.add_note(f"anasim run --resume --out {shlex.quote(str(folder))} plays those games again")
        raise


def open_run(folder: str | os.PathLike[str]) -> Run:
    """Open a stored run, finished or not. This never runs code from it."""
    path = Path(os.path.expanduser(folder))
    return Run(read_run_info(path), path)


def read_run_info(path: Path) -> dict[str, Any]:
    info = store.read_info(path)
    _check_types(path, info, _INFO_TYPES)
    _check_types(path, info["settings"], _SETTING_TYPES)
    for strategy in info["strategies"]:
        _check_types(path, strategy, _STRATEGY_TYPES)
    if not 2 <= len(info["strategies"]) == info["settings"]["players"] <= n.MAX_PLAYERS:
        raise BadInput(f"{path / store.INFO} is damaged: it needs one strategy for each of 2 to 4 players")
    settings = info["settings"]
    precisions = (settings.get("precision", 0.1), info.get("precision_reached", 0.1))
    if not (
        0 <= info["seed"] < 2**63
        and settings["games"] > 0
        and all(isinstance(name, str) for name in settings["paths"] + settings["leaders"])
        and all(isinstance(share, float) and 0 < share <= 1 for share in precisions)
    ):
        raise BadInput(f"{path / store.INFO} is damaged: its seed or settings are out of range")
    return info


def stored_rulebook(info: Mapping[str, Any], folder: Path | None) -> Rulebook:
    return Rulebook.from_values(info["rules"], str((folder or Path()) / store.INFO))


def stored_match(
    info: Mapping[str, Any], folder: Path | None, trust: bool, entrants: Sequence[Entrant] = ()
) -> Match:
    """The match that `run.json` describes. `entrants` stand in for its strategies."""
    from strategies import catalog

    rulebook, settings = stored_rulebook(info, folder), info["settings"]
    rulebook.check_match(settings["players"], settings["boards"])
    entrants = entrants or [
        catalog.restore_strategy(stored["spec"], rulebook, trust=trust) for stored in info["strategies"]
    ]
    return Match(
        rulebook,
        tuple(replace(e, name=s["name"]) for e, s in zip(entrants, info["strategies"], strict=True)),
        info["seed"],
        paths=tuple(map(rulebook.find_path, settings["paths"])),
        leaders=tuple(map(rulebook.find_leader, settings["leaders"])),
        boards=settings["boards"],
    )


def this_code() -> dict[str, str]:
    from strategies import catalog

    return {"version": metadata.version("anachrony-sim"), "signature": catalog.signature()}


def played_by_this_code(info: Mapping[str, Any]) -> bool:
    return all(info[key] == value for key, value in this_code().items())


def _check_types(folder: Path, values: Any, kinds: Mapping[str, type]) -> None:
    for key, kind in kinds.items():
        if not isinstance(values, dict) or not isinstance(values.get(key), kind):
            raise BadInput(f"{folder / store.INFO} is damaged: {key!r} is missing or of the wrong type")


def describe_run(match: Match, games: int, command: str) -> dict[str, Any]:
    """The content of `run.json`."""
    rulebook = match.rulebook
    return {
        "format": store.FORMAT,
        **this_code(),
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
