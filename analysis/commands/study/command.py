"""Playing a study's trials, storing them, and opening them again."""

from __future__ import annotations

import json
import os
import textwrap
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import pyarrow as pa

from analysis.commands.study.games import GAMES, find_game
from analysis.engine import options
from analysis.engine.command import command
from analysis.engine.options import Files, Number
from analysis.engine.provenance import Info, version
from analysis.engine.setup import command_text
from analysis.engine.stopping import Stop
from analysis.engine.workspace import Workspace
from analysis.runs.recording import record
from analysis.runs.stored import Stored
from analysis.runs.stored_run import StoredInfo
from simcore.config.lookup import either
from simcore.errors import BadInput
from simcore.runtime import store

if TYPE_CHECKING:
    import pandas as pd

    from analysis.estimates.sums import Tables

FORMAT = 1  # of a study's tables and of its part of run.json

_RUN_FORMAT = 1  # the later ones changed only runs of Anachrony
_FILES = ("cards", "plays", "rules")


class _Kind(msgspec.Struct):
    study: str
    study_format: int


class _Log(msgspec.Struct):
    players: int
    parts: list[Any]
    campaigns: list[Any]


class _StudyInfo(StoredInfo):
    log: dict[str, Any]


class Study(Stored):
    """Trials that have been played. `anasim.study` makes one.

    `info` is the content of `run.json`. `folder` is None for a study that is only in memory.
    """

    def __init__(
        self, info: dict[str, Any], folder: Path | None, held: Sequence[Mapping[str, pa.Table]] = ()
    ) -> None:
        self._game = GAMES[info["study"]]
        self._tables = self._game.tables
        super().__init__(info, folder, held)
        self._values = _stored_values(info, folder)

    def table(self, name: str = "games") -> pd.DataFrame:
        """One of the study's tables, whole."""
        if name not in self._tables:
            raise BadInput(f"this study has no table {name!r}: it has {', '.join(self._tables)}")
        return self._whole(name)

    @cached_property
    def _estimates(self) -> Tables:
        self.require_games()
        return self._game.account.estimate(self._values, self.chunks())

    def summary(self) -> str:
        """The findings as text, after what they rest on."""
        from analysis.commands.study.account import subtitle

        account, title = self._game.account, self._game.book.title
        findings = account.findings(self._values, self._estimates)
        lines = [textwrap.fill(f"- {f.headline} {f.detail}", 110, subsequent_indent="  ") for f in findings]
        caution = textwrap.fill(account.scope(self._values).caution, 110)
        return "\n".join([f"{title}: {subtitle(self)}", caution, "", *lines])

    def report(self) -> Path:
        """Write `report.html` in the study's folder, and return its path."""
        if self.folder is None:
            raise BadInput("a report needs a folder: play the study with out=FOLDER")
        from analysis.commands.study.account import study_page
        from analysis.pages.writing import write_page

        return write_page(study_page(self, self._game, self._values, self._estimates), self.folder)


def _stored_values(info: Info, folder: Path | None) -> dict[str, Any]:
    source = str((folder or Path()) / store.INFO)
    return GAMES[info["study"]].book.reopen(info["rules"], source) | {"log": info["log"]}


@command(record=store.INFO, without=("players", "strategy", "paths", "leaders", "boards"))
def study(
    work: Workspace,
    game: str | None = None,
    games: Number = 100_000,
    *,
    cards: Files = None,
    plays: Files = None,
    report: bool = False,
) -> Study:
    """Play trials of anachronism, time-rings, warps-edge or perseverance.

    Without `out` nothing is written, and the tables stay in memory.
    """
    if report and work.out is None:
        raise BadInput("a report needs a folder: give out=FOLDER as well")
    info = _read_info(work.folder) if work.folder else {}
    if game is None and not info:
        raise BadInput(f"name the GAME to study: {either(GAMES)}")
    chosen, setup = find_game(info["study"] if game is None else game), work.setup
    count = info["settings"]["games"] if info and setup["games"] is None else options.game_count(games)
    seed = options.pick_seed(setup.options.get("seed", info.get("seed")))
    changes = {name: options.text_list(setup[name], f"--{name}") for name in (*_FILES, "set")}
    given = any(changes.values()) or not info
    values = chosen.load(**changes) if given else _stored_values(info, work.folder)
    rules = {name: value for name, value in values.items() if name != "log"}
    asked = {"study": chosen.name, "seed": seed, "rules": rules, "log": values["log"]}
    for key, value in json.loads(json.dumps(asked)).items():
        if info.get(key, value) != value:
            option = {"study": "GAME", "seed": "--seed"}.get(key, "a file or --set")
            raise BadInput(f"{option} differs from the study in {work.folder}: leave it out to resume")
    match = chosen.match(values, seed)
    words = {"games": [str(count)], "seed": [str(seed)], **changes}
    new = {"format": _RUN_FORMAT, "study_format": FORMAT, "settings": {"games": count}, **asked}
    new["command"] = command_text(["study", chosen.name], words)
    code = {"version": version(), "signature": match.trials.play.source_hash[:16]}
    work.open()
    info, held = record(work, match, chosen.tables, (info or new) | code, Stop(count), work.folder)
    played = Study(info, work.folder, held)
    if report:
        played.report()
    return played


def open_study(folder: str | os.PathLike[str]) -> Study:
    """Open a stored study, finished or not."""
    path = Path(os.path.expanduser(folder))
    return Study(_read_info(path), path)


def _read_info(path: Path) -> dict[str, Any]:
    info = store.read_info(path)
    if "study" not in info and "strategies" in info:
        raise BadInput(f"{path} is a run of Anachrony, not a study: open_run opens it")
    store.check_info(path, info, _Kind)
    if info["study"] not in GAMES or info["study_format"] > FORMAT:
        raise BadInput(f"{path} is a study that this anasim does not know: upgrade anasim")
    store.check_info(path, info, _StudyInfo)
    if info["log"]:
        store.check_info(path, info["log"], _Log)
    return info
