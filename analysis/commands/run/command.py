"""Playing a match as a whole run."""

from __future__ import annotations

import os
from contextlib import closing
from typing import Any

import pyarrow as pa

from analysis.commands.run import resuming
from analysis.engine import options, terminal
from analysis.engine.executor import Jobs, OnProgress, play, workforce
from analysis.engine.options import Changes, Files, Names, Number
from analysis.engine.stopping import read_precision
from analysis.runs import recording
from analysis.runs.stored_run import Run, describe_run
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.tables import to_tables
from simcore.errors import BadInput
from simcore.runtime import store
from simcore.runtime.chunker import CHUNK_GAMES, save_in_chunks
from simcore.runtime.folders import claim_folder, folder_named, lock_folder
from strategies import catalog

DEFAULT_GAMES = 10_000


def run(
    games: Number | None = None,
    *,
    precision: str | float | None = None,
    players: Number | None = None,
    seed: Number | None = None,
    strategy: Files = None,
    paths: Names = None,
    leaders: Names = None,
    boards: str | None = None,
    rules: Files = None,
    set: Changes = None,
    jobs: Number | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    trust: bool = False,
    report: bool = False,
    progress: bool | OnProgress = False,
) -> Run:
    """Play games of Anachrony and return their tables. The options are those of `anasim run`.

    `strategy`, `paths`, `leaders`, `rules` and `set` take one value or a list; `set` also takes a
    dict. Without `out` nothing is written, and the tables stay in memory. `progress` is True for a bar,
    or a function that is called with the number of games just finished. `games` is 10,000 unless it, or
    `precision`, is given. With `resume`, what is not given is as the run in `out` has it.
    """
    count = None if games is None else options.game_count(games)
    width = None if precision is None else read_precision(precision)
    threads = options.job_count(jobs)
    settings: dict[str, Any] = dict(players=players, seed=seed, strategy=strategy, boards=boards)
    settings |= dict(paths=paths, leaders=leaders, rules=rules, set=set)
    given = {option: value for option, value in settings.items() if value is not None}
    if out is None and resume:
        raise BadInput("--resume needs --out: name the folder of the run")
    if out is None and report:
        raise BadInput("a report needs a folder: give out=FOLDER as well")

    told_in_full = seed is not None and bool(count or width)
    if resume and out is not None and not (told_in_full and resuming.never_began(folder_named(out))):
        played = resuming.resume(folder_named(out), count, width, given, trust, threads, scheduler, progress)
    else:
        match = options.make_match(**given)
        count = recording.games_to_plan(match, count, width) or DEFAULT_GAMES
        command = options.command_line(match, count, strategy=strategy, rules=rules, set=set)
        with (
            workforce(threads, scheduler) as crew,
            terminal.progress(recording.label(match, width), count, progress) as on_progress,
        ):
            played = run_match(
                match,
                count,
                precision=width,
                jobs=crew,
                out=out,
                command=command,
                on_progress=on_progress,
            )
    if report:
        played.report()
    return played


def run_match(
    match: Match,
    games: int,
    *,
    precision: float | None = None,
    jobs: Jobs = None,
    out: str | os.PathLike[str] | None = None,
    command: str = "",
    on_progress: OnProgress | None = None,
    chunk_games: int = CHUNK_GAMES,
) -> Run:
    """Play the first `games` games of a match into the new or empty folder `out`, or into memory.

    With `precision`, stop as soon as the win rates are known that well.
    """
    info = recording.aimed(describe_run(match, games, command), games, precision)
    if out is None:
        held: list[dict[str, pa.Table]] = []
        watch = recording.watch_of(info)
        with closing(play(match, 0, games, jobs, on_progress)) as pieces:
            needed = watch.follow(pieces) if watch else pieces
            save_in_chunks(needed, lambda _, records: held.append(to_tables(match, records)), chunk_games)
        return Run(recording.concluded(info, watch), None, held)

    with claim_folder(out) as folder, lock_folder(folder):
        recording.check_fits(match, folder, games)
        play(match, 0, 0, jobs).close()  # a strategy that cannot be compiled leaves nothing behind
        store.start_run(folder, info)
        catalog.store_files(match.entrants, folder)
        return recording.record(match, info, folder, [], jobs, on_progress, chunk_games)
