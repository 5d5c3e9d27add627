"""The games that can be studied. Each is loaded only when it is asked for."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from analysis.engine import options
from analysis.engine.options import Changes, Files
from simcore.config.changes import file_layer, set_layer
from simcore.config.lookup import find_name, squash
from simcore.config.schema import Table
from simcore.config.values import FORMAT, Book
from simcore.errors import BadInput
from simcore.studies.trials import TrialMatch


@dataclass(frozen=True)
class Game:
    """A game's name leads to its three modules. `takes` is the option for its users' own files, if any."""

    name: str
    tables: tuple[str, ...]
    takes: str = ""

    def _module(self, pattern: str) -> ModuleType:
        return import_module(pattern.format(self.name.replace("-", "_")))

    @property
    def book(self) -> Book:
        return self._module("simcore.studies.{}.keys").BOOK

    @property
    def account(self) -> Any:
        """Its `account.Account`."""
        return self._module("analysis.commands.study.{}").ACCOUNT

    def match(self, values: Table, seed: int) -> TrialMatch:
        return TrialMatch(self._module("strategies.studies.{}").trials, values, seed)

    def load(self, rules: Files = None, set: Changes = None, **files: Files) -> Table:
        """The shipped values, changed by users' files, `rules` and `set`. Logged plays are under `log`."""
        given = {option: options.text_list(paths, f"--{option}") for option, paths in files.items()}
        for option, paths in given.items():
            if paths and option != self.takes:
                taker = next(game.name for game in GAMES.values() if game.takes == option)
                raise BadInput(f"--{option} is for {taker}, not {self.name}")
        paths = given.get(self.takes, [])
        layers, log = self._module("simcore.studies.{}.keys").read_files(paths) if paths else ([], {})
        layers += [file_layer(path, FORMAT) for path in options.text_list(rules, "--rules")]
        return self.book.load([*layers, set_layer(options.assignments(set))]) | {"log": log}


GAMES = {
    game.name: game
    for game in (
        Game("anachronism", ("games", "players"), takes="cards"),
        Game("time-rings", ("games",)),
        Game("warps-edge", ("games", "warps")),
        Game("perseverance", ("games", "episodes", "players"), takes="plays"),
    )
}


def find_game(name: str) -> Game:
    if squash(str(name)) == "anachrony":
        raise BadInput("study is for other games: Anachrony itself is played by anasim run")
    return GAMES[find_name(str(name), GAMES, "game")]
