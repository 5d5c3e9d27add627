"""The checkpoint of a long search: one JSON file in its folder, from which `--resume` goes on."""

import contextlib
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from analysis.engine.options import command_text, pick_seed
from analysis.runs.stored_run import describe_match
from simcore.anachrony.driving.match import Match
from simcore.config.userfiles import FilePath
from simcore.errors import BadInput
from simcore.runtime.folders import (
    check_writable,
    claim_folder,
    folder_named,
    lock_folder,
    write_files,
    write_whole,
)
from strategies import catalog
from strategies.recipes import networks

FORMAT = 1
NAME = "checkpoint.json"

# Format 1 hashes these with each match. They never change, so that any later release can resume.
_FIRST_RELEASE: dict[str, Any] = {"format": 1, "version": "0.1.0", "signature": "d180730ce7211531"}

Words = dict[str, list[str]]  # a command's options as text
FLAG = "(given)"
Loaded = TypeVar("Loaded")


def as_words(**options: Any) -> Words:
    """The options that are given, as the command line would spell them."""
    words = {}
    for name, value in options.items():
        several = isinstance(value, Iterable) and not isinstance(value, str)
        given = [each for each in (value if several else [value]) if each is not None and each is not False]
        if given:
            words[name] = [FLAG if each is True else str(each) for each in given]
    return words


def last_word(words: Words, name: str, default: Any) -> Any:
    return words[name][-1] if name in words else default


def _command_text(command: str, words: Words) -> str:
    spelt = {name.replace("_", "-"): texts for name, texts in words.items()}
    flags = [f"--{name}" for name, texts in spelt.items() if texts == [FLAG]]
    return command_text([command, *flags], {name: texts for name, texts in spelt.items() if texts != [FLAG]})


def match_settings(match: Match) -> dict[str, Any]:
    """A match as a part of the settings that `Checkpoint.open` takes."""
    return _FIRST_RELEASE | describe_match(match)


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()


class Checkpoint:
    """`words` are the options to go by, and `state` is what was last saved, or empty."""

    def __init__(self, command: str, words: Words, out: FilePath | None, resume: bool) -> None:
        self.command, self.words = command, words
        self.state: dict[str, Any] = {}
        self.folder: Path | None = None
        self._out, self._resume, self._settings = out, resume, ""
        self._networks: dict[str, bytes] = {}
        if resume:
            if out is None:
                raise BadInput("--resume needs --out, the folder to go on in")
            self.folder = folder_named(out)
            self._read(self.folder / NAME)
        self.words.setdefault("seed", [str(pick_seed(None))])

    def _read(self, path: Path) -> None:
        if not path.is_file():
            raise BadInput(f"there is nothing to resume in {path.parent}: it holds no {NAME}")
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] != FORMAT:
                raise BadInput(f"{path} is not of format {FORMAT}, the one that this anasim reads")
            if stored.pop("digest") != _digest(stored):
                raise KeyError
        except BadInput:
            raise
        except (ValueError, KeyError, TypeError, RecursionError):
            raise BadInput(f"{path} is damaged") from None
        if stored["command"] != self.command:
            raise BadInput(f"{path.parent} was made by anasim {stored['command']}, not {self.command}")
        shipped = set(catalog.strategy_names())
        for name in ("strategy", "against", "style"):
            # A strategy file can run code, so a folder that anyone may have written never picks one.
            if name not in self.words and not shipped.issuperset(stored["words"].get(name, ())):
                raise BadInput(f"to resume, give --{name} again: it was {', '.join(stored['words'][name])}")
        self.words = stored["words"] | self.words
        self.state, self._settings = stored["state"], stored["settings"]

    def load(self, read: Callable[[Words], Loaded]) -> Loaded:
        """What `read` makes of the words, with the shipped networks as they were when the work began."""
        with networks.keeping_shipped(self.folder) as self._networks:
            return read(self.words)

    @property
    def command_line(self) -> str:
        return _command_text(self.command, self.words)

    @contextlib.contextmanager
    def open(self, settings: Any) -> Iterator[None]:
        """Take the folder, if there is one. `settings` is all that decides the result, as plain data."""
        if self._resume and self._settings != _digest(settings):
            raise BadInput(
                f"{self.folder} was begun with other options, rules or strategies, so it cannot be resumed"
            )
        self._settings = _digest(settings)
        with contextlib.ExitStack() as stack:
            if self._out is not None and not self._resume:
                self.folder = stack.enter_context(claim_folder(self._out))
            if self.folder:
                stack.enter_context(lock_folder(self.folder))
                check_writable(self.folder)
                write_files(self.folder, self._networks)
                self.save(self.state)
            try:
                yield
            except KeyboardInterrupt as interrupt:
                if self.folder:
                    again = self.words | {"out": [str(self.folder)], "resume": [FLAG]}
                    interrupt.add_note(f"to go on: {_command_text(self.command, again)}")
                raise

    def save(self, state: dict[str, Any]) -> None:
        self.state = state
        if self.folder:
            stored = {"format": FORMAT, "command": self.command, "words": self.words}
            stored |= {"settings": self._settings, "state": state}
            write_whole(
                self.folder / NAME, json.dumps(stored | {"digest": _digest(stored)}) + "\n", durable=True
            )
