"""Progress and notes on standard error, and tables as text."""

import contextlib
import errno
import functools
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TextIO, cast

from rich.console import Console

from analysis.engine import watching
from simcore.jit import on_compile

_LOG_SECONDS = 15  # between lines of progress, where there is no terminal to draw a bar on


@contextlib.contextmanager
def unless_closed(stream: TextIO) -> Iterator[None]:
    """If nobody reads the stream any more, as after `| head` or a closed terminal, let the work go on."""
    try:
        yield
        stream.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EIO, errno.EINVAL):  # the last is Windows' broken pipe
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Stderr:
    """Standard error, `unless_closed`."""

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr, name)

    def write(self, text: str) -> None:
        with unless_closed(sys.stderr):
            sys.stderr.write(text)


_STDERR = cast(TextIO, _Stderr())


@functools.cache
def announce_compiling() -> None:
    """From now on, say so (once) if the kernel has to be compiled."""

    @functools.cache
    def announce() -> None:
        note("Compiling the game. Only the first run does this; it takes up to a minute.")

    on_compile(watching.watcher.compiling if watching.watcher else announce)


@contextlib.contextmanager
def progress(
    label: str, total: int, show: bool | Callable[[int], None] = True, unit: str = "games", done: int = 0
) -> Iterator[Callable[[int], None]]:
    """Give a function to call with each number of games just finished. If `show` is one, give that.

    Nothing is shown before its first call, so bad input found until then is the only line. `done` games
    were finished earlier.
    """
    if callable(show):
        yield show
    elif not show:
        yield lambda _: None
    elif watching.watcher:
        with watching.watcher.counting(total, unit, done) as advance:
            yield advance
    elif (console := Console(file=_STDERR)).is_interactive or console.is_jupyter:
        yield from _bar(console, label, total, unit, done)
    else:
        yield _log(label, total, unit, done)


def _bar(console: Console, label: str, total: int, unit: str, done: int) -> Iterator[Callable[[int], None]]:
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.completed:,} of {task.total:,} " + unit, markup=False),
        TimeRemainingColumn(elapsed_when_finished=True),
        console=console,
        refresh_per_second=5,
        redirect_stdout=False,
    )
    task = bar.add_task(label, total=total, completed=done, start=False)
    if console.is_jupyter:
        from analysis.engine.notebook import in_cell

        yield from in_cell(bar, task)
        return

    def advance(count: int) -> None:
        if not bar.live.is_started:
            bar.start_task(task)
            bar.start()
        bar.advance(task, count)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()


def _log(label: str, total: int, unit: str, done: int) -> Callable[[int], None]:
    due = 0.0

    def advance(count: int) -> None:
        nonlocal done, due
        done += count
        if (now := time.monotonic()) >= due:
            due = now + _LOG_SECONDS
            note(f"{label}: {done:,} of {total:,} {unit}")

    return advance


def note(text: str) -> None:
    print(text, file=_STDERR)


def table_text(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A small table, with names in the first column and figures in the others."""
    lines = [headings, *rows]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    cells = ([name.ljust(first), *map(str.rjust, figures, widths)] for name, *figures in lines)
    return "\n".join("  ".join(line).rstrip() for line in cells)
