"""`anasim run`, and the `Run` that it gives."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.commands.report.spare import spare_for
from analysis.commands.run.resuming import agreed_match
from analysis.engine import options
from analysis.engine.command import command
from analysis.engine.provenance import describe_match, this_code
from analysis.engine.setup import Setup, command_text
from analysis.engine.stopping import Stop, read_precision
from analysis.engine.workspace import Workspace
from analysis.runs.recording import record
from analysis.runs.stored_run import StoredRun, read_run_info, tables_in
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from simcore.config.userfiles import FilePath
from simcore.errors import BadInput
from simcore.runtime import store

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_GAMES = 10_000


class Run(StoredRun):
    """Games that have been played. `anasim.run` and `anasim.open_run` make one.

    `games`, `players` and `builds` are pandas tables, loaded on first use. `info` is the content of
    `run.json`. `folder` is None for a run that is only in memory.
    """

    def report(
        self, threshold: float | str = 2, beside: "Run | FilePath | Iterable[Run | FilePath]" = ()
    ) -> Path:
        """Write `report.html` in the run's folder, and return its path.

        `threshold` is the smallest gap in win rate, in points, that makes a finding. `beside` names
        runs of the same game by other players, and each rate then gets its range over them all.
        """
        named = [beside] if isinstance(beside, Run | str | os.PathLike) else beside
        others = [each if isinstance(each, Run) else open_run(each) for each in named]
        with spare_for(self.games_played) as spare:
            from analysis.commands.report.assembly import (
                write_report,  # while the spare process does the same
            )

            return write_report(self, threshold, spare, others)

    def ledger(
        self, games: int | Iterable[int] | None = None, *, jobs: options.Number | None = None
    ) -> "pd.DataFrame":
        """Every good and VP that a player gained or paid: `game`, `seat`, `era`, `source`, `good`, `amount`.

        `games` is how many of the first games to recite, or their numbers. By default it is all of them,
        which takes about 14 kB for each.
        """
        from analysis.runs.ledger import ledger_of

        return ledger_of(self, games, jobs)


def open_run(folder: str | os.PathLike[str]) -> Run:
    """Open a stored run, finished or not. This never runs code from it."""
    path = Path(os.path.expanduser(folder))
    return Run(read_run_info(path), path)


@command(record=store.INFO)
def run(
    work: Workspace,
    games: options.Number | None = None,
    *,
    precision: str | float | None = None,
    boards: str | None = None,
    trust: bool = False,
    report: bool = False,
) -> Run:
    """Play games of Anachrony and return their tables. Without `out`, they stay in memory.

    `games` is 10,000 unless it, or `precision`, is given.
    """
    stop = Stop(
        None if games is None else options.game_count(games),
        None if precision is None else read_precision(precision),
    )
    if report and work.out is None:
        raise BadInput("a report needs a folder: give out=FOLDER as well")
    if folder := work.folder:
        info = read_run_info(folder)
        match = agreed_match(info, folder, work.setup, trust)
        stop = stop if any(stop) else Stop(info["settings"]["games"], info["settings"].get("precision"))
        work.open()
        record(work, match, tables_in(info), info | this_code(), stop, folder)
        played = open_run(folder)
    else:
        match = work.setup.match()
        work.open()
        played = run_match(work, match, stop if any(stop) else Stop(DEFAULT_GAMES), work.folder, work.setup)
    if report:
        played.report()
    return played


def run_match(work: Workspace, match: Match, stop: Stop, folder: Path | None, setup: Setup) -> Run:
    """Play a match as a run, or finish that. `setup` names its strategies and rules."""
    line = command_line(match, stop.goal(), setup)
    info = {"format": store.FORMAT, **this_code(), **describe_match(match, stop.goal(), line)}
    info, held = record(work, replace(match, keeps_moves=True), tables_in(info), info, stop, folder)
    return Run(info, folder, held)


def command_line(match: Match, games: int, setup: Setup) -> str:
    """The `anasim run` command that plays these games again."""
    words = {
        "games": [str(games)],
        "players": [str(match.players)],
        "seed": [str(match.seed)],
        # Even the default is named, because the command line's can be changed.
        "strategy": options.strategy_list(setup["strategy"]) or [options.DEFAULT_STRATEGY],
        "paths": [",".join(n.PATHS[path] for path in match.paths)],
        "leaders": [",".join(match.rulebook.item_names[leader] for leader in match.leaders)],
        "boards": [] if match.boards == "a" else [match.boards],
        "rules": options.text_list(setup["rules"], "--rules"),
        "set": options.assignments(setup["set"]),
    }
    return command_text(["run"], words)
