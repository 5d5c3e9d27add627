"""What a command was asked, in a form that can be stored and spelt as a command line."""

import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from analysis.engine.options import make_match, name_list, real_number, whole_number
from simcore.anachrony.driving.match import Match

# The options that say who plays which game, with their types (in `options.py`) and defaults.
MATCH_OPTIONS: dict[str, tuple[str, Any]] = {
    "players": ("Number | None", None),
    "seed": ("Number | None", None),
    "strategy": ("Files", None),
    "paths": ("Names", None),
    "leaders": ("Names", None),
    "boards": ("str", "a"),
    "rules": ("Files", None),
    "set": ("Changes", None),
}
Words = dict[str, list[str]]  # options as text
_FLAG = "(given)"


@dataclass
class Setup:
    """`options` has no entry for one that is left at its default. `arguments` are typed without a name."""

    command: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    arguments: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.given = list(self.options)  # by the caller, before any were filled in
        self.earlier: dict[str, Any] = {}  # those of the work that is resumed

    def __getitem__(self, name: str) -> Any:
        return self.options.get(name)

    def match(self, **changes: Any) -> Match:
        """The match that the options describe, with some of them changed. Raises `BadInput`."""
        return make_match(
            **{name: self.options[name] for name in self.options.keys() & MATCH_OPTIONS} | changes
        )

    def names(self, name: str) -> list[str]:
        """An option that lists names or numbers. It is kept with commas, as the command line takes it."""
        names = name_list(self.words().get(name), f"--{name}")
        self.options |= {name: ",".join(names)} if names else {}
        return names

    def number(self, name: str, default: float, least: float, most: float) -> Any:
        """An option that is a number: a whole one if `least` is an `int`."""
        read: Any = whole_number if isinstance(least, int) else real_number
        return read(self.options.get(name, default), f"--{name.replace('_', '-')}", least, most)

    @property
    def is_complete(self) -> bool:
        """Whether it says which games to play and how many, so that it means the same each time."""
        return "seed" in self.options and not self.options.keys().isdisjoint(
            {"games", "precision", "minutes"}
        )

    def words(self) -> Words:
        words = {}
        for name, value in self.options.items():
            if isinstance(value, bool):
                words[name if value else f"no_{name}"] = [_FLAG]
            elif texts := [str(each) for each in (value if isinstance(value, list) else [value])]:
                words[name] = texts
        return words

    def fill_in(self, words: Words) -> None:
        """Take each option that was not given from earlier `words`."""
        for name, texts in words.items():
            if texts == [_FLAG]:
                self.earlier[name.removeprefix("no_")] = not name.startswith("no_")
            else:
                self.earlier[name] = texts if len(texts) > 1 else texts[0]
        self.options = self.earlier | self.options

    def command_line(self, *more: str) -> str:
        """The command that gives the same results."""
        words = self.words()
        arguments = [text for name in self.arguments for text in words.pop(name, ())]
        return command_text([self.command, *arguments], words, *more)


def command_text(command: Sequence[str], options: Mapping[str, Sequence[str]], *more: str) -> str:
    """A command as a shell takes it, with each option once for each of its values."""
    words = ["anasim", *command]
    for name, texts in options.items():
        for text in filter(None, texts):
            words += [f"--{name.replace('_', '-')}", *[text] * (text != _FLAG)]
    return " ".join(map(shell_word, [*words, *more]))


def shell_word(text: str) -> str:
    """A word as cmd.exe, PowerShell and a Unix shell all take it, or else as this system's shell does."""
    if re.fullmatch(r"[\w+=:,./-]+", text, re.ASCII):
        return text
    if not re.search(r'["$`!\n]|\\\\|\\$', text):
        return f'"{text}"'
    if sys.platform != "win32":
        return shlex.quote(text)
    return '"{}"'.format(re.sub(r'(\\+)(?="|$)', r"\1\1", text).replace('"', '""'))
