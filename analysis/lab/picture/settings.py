"""Who plays the picture's games, and how many. The choice is kept in `picture.json`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from analysis.engine.options import EXPERT
from analysis.engine.setup import command_text
from analysis.lab.folder import Folder
from analysis.lab.stored import read_stored, write_stored
from simcore.config.lookup import either
from simcore.errors import BadInput

SEED = 1  # of every variant, so that all meet the same cards and dice
BOARDS = {"a": "Side A", "b": "Side B"}
_FILE = "picture.json"

# For each option of `run`: its label, and the words for each of its values.
CHOICES: dict[str, tuple[str, dict[str, str]]] = {
    "players": ("Players", {count: count for count in "234"}),
    "strategy": ("Played by", {name: name for name in (EXPERT, "expert-2", "standard")}),
    "boards": ("Player boards", BOARDS),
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


def load(folder: Folder) -> tuple[Settings, str]:
    """The choice, or else the defaults and what is wrong with the file."""
    try:
        return read_stored(folder, _FILE, checked) or Settings(), ""
    except BadInput as error:
        return Settings(), f"{error}, so the picture has its usual settings"


def save(folder: Folder, settings: Settings) -> None:
    write_stored(folder, _FILE, settings._asdict(), over_unread=bool(load(folder)[1]))
