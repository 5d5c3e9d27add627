"""Finished games as sheets for `playtests`: one for each set of rules and side of the boards."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from analysis.commands.playtests.checking import COMPUTER
from analysis.commands.replay.saved import SavedGame
from analysis.engine.setup import command_text
from analysis.lab.folder import Folder
from simcore.config.lookup import fold
from simcore.config.sheets import csv_bytes

_HEADER = ("Game", "Player", "Seat", "Path", "Leader", "Condition", "Score", "Winner", "Source")


class Sheet(NamedTuple):
    path: Path
    command: str


def sheet_of(folder: Folder, saved: SavedGame) -> Sheet:
    log, rules = _places(folder, saved)
    options = {
        "rules": [folder.place(rules).as_posix()] * bool(saved.rulebook().changes()),
        "boards": ["b"] * (saved.boards == "b"),
    }
    return Sheet(folder.place(log), command_text(["playtests", folder.place(log).as_posix()], options))


def write(folder: Folder, changed: SavedGame, games: Mapping[int, SavedGame]) -> None:
    """Write the sheet of a game's rules afresh from all the games, so that each counts once."""
    log, rules = _places(folder, changed)
    rows = [
        row
        for number, saved in sorted(games.items())
        if saved.endings and saved.person and _mark(saved) == _mark(changed)
        for row in _rows(number, saved)
    ]
    if not rows:
        folder.place(log).unlink(missing_ok=True)
        return
    rulebook = changed.rulebook()
    files: dict[str, str | bytes] = {rules: rulebook.to_toml()} if rulebook.changes() else {}
    folder.write(files | {log: csv_bytes([_HEADER, *rows])})


def _mark(saved: SavedGame) -> str:
    return f"side-{saved.boards}-{hashlib.sha256(json.dumps(saved.rules).encode()).hexdigest()[:8]}"


def _places(folder: Folder, saved: SavedGame) -> tuple[str, str]:
    """Those of the sheet and of its rules. Both are named after the variant of the sheet's first game."""
    title = re.sub("[^a-z0-9]+", "-", fold(saved.title))[:40].strip("-") or "variant"
    earlier = folder.find(f"playtests/*-{_mark(saved)}.csv")
    stem = earlier[0].stem if earlier else f"{title}-{_mark(saved)}"
    return f"playtests/{stem}.csv", f"games/{stem}.toml"


def _rows(number: int, saved: SavedGame) -> Iterator[tuple[object, ...]]:
    source = f"game {number} of the lab; undos: {saved.undos}; advice: {saved.advised}"
    for at, (seat, ending) in enumerate(zip(saved.seats, saved.endings, strict=True), 1):
        # `playtests` needs the players of one game to have different names.
        twins = sum(other.name == seat.name for other in saved.seats[: at - 1])
        name = seat.name if at == saved.person else f"{seat.name} ({COMPUTER}{f' {twins + 1}' * bool(twins)})"
        cards = (seat.path.title(), seat.leader, seat.condition) if seat.path else ("", "", "")
        yield (
            number,
            name if seat.path else "Chronobot",
            at,
            *cards,
            ending.score,
            "x" * (ending.rank == 1),
            source,
        )
