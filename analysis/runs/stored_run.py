"""A run: the tables of its games, and all that is needed to play them again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from analysis.engine.options import MAX_SEED
from analysis.engine.provenance import Info, same_code, this_code
from analysis.runs.stored import Stored
from analysis.runs.verify import check_repeats, sample
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Entrant, Match
from simcore.anachrony.rulebook import Rulebook, corrections
from simcore.config.toml_text import toml_value
from simcore.errors import BadInput
from simcore.runtime import store
from strategies import catalog

if TYPE_CHECKING:
    import pandas as pd

TABLES = ("games", "players", "builds")

MOVES = "moves"  # the table that format 2 added
_Share = Annotated[float, msgspec.Meta(gt=0, le=1)]


class Settings(msgspec.Struct):
    games: Annotated[int, msgspec.Meta(gt=0)]


class StoredInfo(msgspec.Struct):
    """What the `run.json` of a run and of a study must have."""

    version: str
    signature: str
    seed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEED)]
    settings: Settings
    command: str
    rules: dict[str, Any]


class _Strategy(msgspec.Struct):
    name: str
    spec: dict[str, Any]


class _RunSettings(Settings):
    players: Annotated[int, msgspec.Meta(ge=2, le=n.MAX_PLAYERS)]
    boards: str
    paths: list[str]
    leaders: list[str]
    precision: _Share = 1.0


class _RunInfo(StoredInfo):
    settings: _RunSettings
    rule_changes: list[tuple[str, Any, Any]]
    strategies: list[_Strategy]
    precision_reached: _Share = 1.0


class StoredRun(Stored):
    """Games of Anachrony that have been played."""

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

    def match(self, trust: bool = False, game: int | None = None) -> Match:
        """What plays the same games again. Code stored with a strategy is run only with `trust`.

        If other code played the run, `game`, or else a sample of games, must come out as it is stored.
        """
        match = stored_match(self.info, self.folder, trust)
        if self.folder and not same_code(self.info, this_code()):
            games = sample(self._stored) if game is None else [range(game, game + 1)]
            with self._naming_damage():
                check_repeats(match, self.info, this_code(), self.folder, self._stored, games)
        return match


def tables_in(info: Info) -> Sequence[str]:
    return (*TABLES, MOVES) if info["format"] > 1 else TABLES


def read_run_info(path: Path) -> dict[str, Any]:
    info = store.read_info(path)
    if "study" in info:
        raise BadInput(f"{path} is a study of {info['study']}, not a run of Anachrony: open_study opens it")
    store.check_info(path, info, _RunInfo)
    if len(info["strategies"]) != info["settings"]["players"]:
        raise BadInput(f"{path / store.INFO} is damaged: it needs one strategy for each player")
    return with_its_rulings(info, path)


def with_its_rulings(info: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A run from before some rulings were corrected gets their keys, in its rules and in its command."""
    if not corrections.is_older(info["rules"]):
        return info
    rulebook = corrections.as_played(info["rules"], info["settings"]["boards"], str(folder / store.INFO))
    changes = [list(change) for change in rulebook.changes() if change[0] in corrections.KEYS]
    sets = "".join(f" --set {key}={toml_value(value)}" for key, _, value in changes)
    return info | {
        "command": info["command"] + sets,
        "rule_changes": changes + info["rule_changes"],
        "rules": rulebook.values,
    }


def stored_rulebook(info: Info, folder: Path | None) -> Rulebook:
    return Rulebook.from_values(info["rules"], str((folder or Path()) / store.INFO))


def stored_match(info: Info, folder: Path | None, trust: bool, entrants: Sequence[Entrant] = ()) -> Match:
    """The match that `run.json` describes. `entrants` stand in for its strategies."""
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
        keeps_moves=MOVES in tables_in(info),
    )


def recited_match(info: Info, folder: Path | None) -> Match:
    """The match for a run's stored moves. It has the strategies' handicaps, and none of their code."""
    return stored_match(info, folder, False, [catalog.stand_in(each["spec"]) for each in info["strategies"]])
