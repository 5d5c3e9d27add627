"""What commands show in a terminal: progress on standard error, and results on standard output."""

from __future__ import annotations

import contextlib
import functools
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.table import Table

from simcore.jit import on_compile

if TYPE_CHECKING:
    from analysis.runs.stored_run import Run

_LOG_SECONDS = 15  # between lines of progress, where there is no terminal to draw a bar on


def _console(stderr: bool = False) -> Console:
    # Names come from users' files, so no text is ever read as markup.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


@functools.cache
def announce_compiling() -> None:
    """From now on, say so (once) if the kernel has to be compiled."""

    @functools.cache
    def announce() -> None:
        print("Compiling the game. Only the first run does this; it takes up to a minute.", file=sys.stderr)

    on_compile(announce)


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
    elif (console := _console(stderr=True)).is_interactive or console.is_jupyter:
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
            print(f"{label}: {done:,} of {total:,} {unit}", file=sys.stderr)

    return advance


def note(text: str) -> None:
    print(text, file=sys.stderr)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A table of text, with names in the first column and figures in the others."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, header in enumerate(headers):
        table.add_column(header, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    _console().print(table)


def print_caveats(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, end="\n\n")


def print_standings(run: Run) -> None:
    """Win rates by Path, and by strategy if there are several."""
    from analysis.engine.stopping import percent
    from analysis.runs.standings import standings

    players, games = run.info["settings"]["players"], run.games_played
    print(
        f"{games:,} game{'s' * (games != 1)} of {players} players, seed {run.info['seed']}. "
        f"A fair share of the wins is {1 / players:.1%}.\n"
    )
    asked, reached = run.info["settings"].get("precision"), run.info.get("precision_reached")
    if asked and reached:
        verdict = "within" if reached <= asked else "so --games ended the run short of"
        print(f"The widest interval is +/-{100 * reached:.3g}%, {verdict} the {percent(asked)} asked for.\n")
    mixed = len({strategy["name"] for strategy in run.info["strategies"]}) > 1
    for by in ("path", "strategy") if mixed else ("path",):
        rows = (
            (s.name, f"{s.games:,}", f"{s.win_rate:.1%}", f"{s.low:.1%} to {s.high:.1%}", f"{s.score:.1f}")
            for s in standings(run, by)
        )
        print_table((by.capitalize(), "Games", "Win rate", "95% interval", "Mean score"), rows)
        print()
