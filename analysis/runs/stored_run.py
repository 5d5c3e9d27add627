"""A run: the tables of its games, and all that is needed to play them again."""

from __future__ import annotations

import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.runs.stored import Stored, check_types
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Entrant, Match
from simcore.anachrony.rulebook import Rulebook
from simcore.errors import BadInput
from simcore.runtime import store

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


class Run(Stored):
    """Games that have been played. `anasim.run` and `anasim.open_run` make one.

    `games`, `players` and `builds` are pandas tables, loaded on first use. `info` is the content of
    `run.json`. `folder` is None for a run that is only in memory.
    """

    _tables = TABLES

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

    def report(self, threshold: float | str = 2) -> Path:
        """Write `report.html` in the run's folder, and return its path.

        `threshold` is the smallest gap in win rate, in points, that makes a finding.
        """
        if self.folder is None:
            raise BadInput("a report needs a folder: play the run with out=FOLDER")
        self._require_games()
        from analysis.commands.report.assembly import write_report

        return write_report(self, threshold)

    def match(self, trust: bool = False, game: int | None = None) -> Match:
        """What plays the same games again. Code stored with a strategy is run only with `trust`.

        If other code played the run, `game`, or else a sample of games, must come out as it is stored.
        """
        match = stored_match(self.info, self.folder, trust)
        if self.folder and not played_by_this_code(self.info):
            from analysis.runs.verify import check_repeats, sample

            games = sample(self._stored) if game is None else [range(game, game + 1)]
            with self._naming_damage():
                check_repeats(match, self.info, self.folder, self._stored, games)
        return match

    def _remedy(self) -> str:
        return f"anasim run --resume --out {shlex.quote(str(self.folder))} plays those games again"


def open_run(folder: str | os.PathLike[str]) -> Run:
    """Open a stored run, finished or not. This never runs code from it."""
    path = Path(os.path.expanduser(folder))
    return Run(read_run_info(path), path)


def read_run_info(path: Path) -> dict[str, Any]:
    info = store.read_info(path)
    if "study" in info:
        raise BadInput(f"{path} is a study of {info['study']}, not a run of Anachrony")
    check_types(path, info, _INFO_TYPES)
    check_types(path, info["settings"], _SETTING_TYPES)
    for strategy in info["strategies"]:
        check_types(path, strategy, _STRATEGY_TYPES)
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
        catalog.restore_strategy(stored["spec"], rulebook, trust, folder) for stored in info["strategies"]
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


def describe_run(match: Match, games: int, command: str) -> dict[str, Any]:
    """The content of `run.json`."""
    return {"format": store.FORMAT, **this_code(), **describe_match(match, games, command)}


def describe_match(match: Match, games: int = 0, command: str = "") -> dict[str, Any]:
    """The same without the code's signature, which takes time to work out."""
    rulebook = match.rulebook
    return {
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
