"""The questions in the lab's folder. Each has a copy of all that it needs, so nothing else changes it."""

import os
import re
import shutil
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from analysis.engine import checkpoints
from analysis.engine.setup import shell_word
from analysis.lab.folder import Folder
from analysis.lab.questions.asks import ASKS
from analysis.lab.questions.state import State, read_state
from analysis.lab.stored import FORMAT, read_stored
from analysis.lab.variants import Variants
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.config.lookup import quote
from simcore.errors import BadInput
from strategies.catalog import strategy_names

RECORD, RULES, ANSWER = "question.json", "rules.toml", "answer"
_FOLDER, _REMOVED = "questions", "removed"
_NAME = re.compile(r"([0-9]{1,9})-[a-z-]+")

# Anyone may have written the folder, so a record can name no file, and no option that the form lacks.
_Word = Annotated[str, msgspec.Meta(pattern=r"\A\w[\w.,-]*\Z")]
_Option = Literal[
    "vary", "even", "allow", "edits", "tolerance", "games", "players", "strategy", "boards", "seed"
]


class Record(msgspec.Struct, kw_only=True):
    """`question.json`, which never changes."""

    format: int = FORMAT
    command: str
    subject: _Word | None = None  # the command's argument
    log: _Word | None = None  # or else this file beside the record is
    options: dict[_Option, _Word]
    about: str  # the subject or the log, as the user knows it
    variant: str
    asked: datetime


def _record(data: object) -> Record:
    record = msgspec.convert(data, Record)
    if record.command not in ASKS:
        raise ValueError(record.command)
    return record


class Question:
    def __init__(self, folder: Folder, name: str) -> None:
        self._folder, self.name, self.path = folder, name, folder.place(_FOLDER, name)

    def place(self, *parts: str) -> Path:
        """Of a file inside this question's own folder."""
        return Folder(self.path).place(*parts)

    def write(self, files: dict[str, bytes]) -> None:
        Folder(self.path).write(files)

    @cached_property
    def record(self) -> Record:
        place = f"{_FOLDER}/{self.name}/{RECORD}"
        if not (record := read_stored(self._folder, place, _record)):
            raise BadInput(f"{place} is gone")
        return record

    @cached_property
    def fault(self) -> str:
        """Why there is no `record`."""
        try:
            _ = self.record
        except BadInput as error:
            return str(error)
        return ""

    @cached_property
    def state(self) -> State:
        return read_state(self.path)

    @property
    def title(self) -> str:
        return self.name if self.fault else ASKS[self.record.command].title.format(self.record.about)

    @property
    def rule_files(self) -> list[Path]:
        return [self.place(RULES)] if self.record.variant else []

    @cached_property
    def rulebook(self) -> Rulebook:
        return load_rules(self.rule_files)

    def words(self) -> list[str]:
        """Those after `anasim`, without where the answer goes."""
        record = self.record
        files = [_as_word(self.place(record.log))] if record.log else []
        words = [record.command, *filter(None, [record.subject]), *files]
        words += [word for name, value in record.options.items() for word in (f"--{name}", value)]
        return words + [word for path in self.rule_files for word in ("--rules", _as_word(path))]

    @property
    def command_line(self) -> str:
        return " ".join(map(shell_word, ["anasim", *self.words()]))

    def words_to_run(self) -> list[str]:
        """The strategy is always named, so that ANASIM_STRATEGY has no say."""
        if (strategy := self.record.options.get("strategy", "")) not in strategy_names():
            raise BadInput(f"anasim has no player called {quote(strategy)}")
        begun = os.path.lexists(self.place(ANSWER, checkpoints.NAME))
        return [*self.words(), "--out", _as_word(self.place(ANSWER)), *["--resume"] * begun]

    def since_asked(self, variants: Variants) -> str:
        """What has become of its variant: "changed", "gone", or nothing."""
        if not (name := self.record.variant):
            return ""
        if name not in variants.names():
            return "gone"
        try:
            same_text = variants.files(name)[0].read_bytes() == self.place(RULES).read_bytes()
            return "" if same_text or variants.rulebook(name) == self.rulebook else "changed"
        except (BadInput, OSError):
            return "changed"

    @property
    def is_removed(self) -> bool:
        return os.path.lexists(self.path / _REMOVED)

    def remove(self) -> None:
        self.write({_REMOVED: b""})

    def bring_back(self) -> None:
        (self.path / _REMOVED).unlink(missing_ok=True)

    def delete(self) -> None:
        shutil.rmtree(self.path)


class Questions:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def newest_first(self) -> list[Question]:
        names = (path.parent.name for path in self._folder.find(f"{_FOLDER}/*/{RECORD}"))
        ordered = sorted(filter(_NAME.fullmatch, names), key=_number, reverse=True)
        return [Question(self._folder, name) for name in ordered]

    def named(self, name: str) -> Question:
        if not (_NAME.fullmatch(name) and self._folder.place(_FOLDER, name, RECORD).exists()):
            raise BadInput(f"there is no question {quote(name)}")
        return Question(self._folder, name)

    def fresh(self, command: str) -> Question:
        """The next in number. It is listed once its record is written."""
        taken = (_number(path.name) for path in self._folder.find(f"{_FOLDER}/*"))
        return Question(self._folder, f"{max(taken, default=0) + 1}-{command}")


def _number(name: str) -> int:
    return int(parts[1]) if (parts := _NAME.fullmatch(name)) else 0


def _as_word(path: Path) -> str:
    """A path that cannot be taken for an option, whatever the lab's folder is called."""
    return f".{os.sep}" * str(path).startswith("-") + str(path)
