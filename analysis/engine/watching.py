"""Following a command from a program that shows its progress in its own way, as the lab does."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol


class Told(NamedTuple):
    """A finding of a page. One without a headline is a note."""

    headline: str
    detail: str


class Watcher(Protocol):
    def stage(self, words: str) -> None:
        """The command turns to something else."""

    def compiling(self) -> None: ...

    def counting(self, total: int, unit: str, done: int) -> AbstractContextManager[Callable[[int], None]]:
        """In place of a bar, as `terminal.progress` is. A command may count several totals in turn."""

    def skip(self, count: int) -> None:
        """So many of the total need no playing, and tell nothing of the speed."""

    def found(self, told: Sequence[Told]) -> None:
        """What the page that was just written opens with."""


watcher: Watcher | None = None  # of the whole process, set before its command starts


def stage(words: str) -> None:
    if watcher:
        watcher.stage(words)
