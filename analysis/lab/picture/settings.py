"""Who plays the picture's games, and how many. The choice is kept in `picture.json`."""

import contextlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from analysis.engine.options import EXPERT
from analysis.engine.setup import command_text
from analysis.lab.folder import Folder
from simcore.config.lookup import either
from simcore.errors import BadInput

FORMAT = 1
SEED = 1  # of every variant, so that all meet the same cards and dice
_FILE = "picture.json"

# For each option of `run`: its label, and the words for each of its values.
CHOICES: dict[str, tuple[str, dict[str, str]]] = {
    "players": ("Players", {count: count for count in "234"}),
    "strategy": ("Played by", {name: name for name in (EXPERT, "expert-2", "standard")}),
    "boards": ("Boards", {"a": "side A", "b": "side B"}),
    "games": ("Games", {str(10**power): f"{10**power:,}" for power in range(3, 7)}),
}


class Settings(NamedTuple):
    players: str = "4"
    strategy: str = EXPERT
    boards: str = "a"
    games: str = "100000"

    @property
    def match_options(self) -> dict[str, Any]:
        return {"players": self.players, "strategy": self.strategy, "boards": self.boards, "seed": SEED}

    def command(self, rules: Sequence[Path]) -> str:
        """The run whose report has the picture's win rates."""
        words = {name: [str(value)] for name, value in self.match_options.items()}
        return command_text(
            ["run"], {"rules": [path.as_posix() for path in rules], "games": [self.games], **words}
        )


def checked(given: Mapping[str, str]) -> Settings:
    for name, (label, values) in CHOICES.items():
        if given.get(name) not in values:
            raise BadInput(f"{label} must be {either(values.values())}")
    return Settings(**{name: given[name] for name in CHOICES})


def load(folder: Folder) -> Settings:
    """The defaults, unless the file has a choice that this version can read."""
    with contextlib.suppress(OSError, ValueError, TypeError, KeyError, BadInput):
        stored = json.loads(folder.place(_FILE).read_bytes())
        if stored["format"] == FORMAT:
            return checked(stored)
    return Settings()


def save(folder: Folder, settings: Settings) -> None:
    folder.write({_FILE: json.dumps({"format": FORMAT, **settings._asdict()}) + "\n"})
