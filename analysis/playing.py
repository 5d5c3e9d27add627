"""Playing a match as a whole run."""

from __future__ import annotations

import os
from contextlib import closing, suppress
from pathlib import Path

import pyarrow as pa

from analysis import options, terminal
from analysis.options import Changes, Files, Names, Number
from analysis.runs import TABLES, Run, describe_run
from analysis.workforce import OnProgress, play
from simcore import store
from simcore.anachrony.match import Match
from simcore.anachrony.tables import to_tables
from simcore.chunker import CHUNK_GAMES, Piece, save_in_chunks
from simcore.errors import BadInput, GameError
from simcore.folders import claim_folder


def run(
    games: Number = 10_000,
    *,
    players: Number | None = None,
    seed: Number | None = None,
    strategy: Files = None,
    paths: Names = None,
    leaders: Names = None,
    boards: str = "a",
    rules: Files = None,
    set: Changes = None,
    jobs: Number | None = None,
    out: str | os.PathLike[str] | None = None,
    report: bool = False,
    progress: bool | OnProgress = False,
) -> Run:
    """Play games of Anachrony and return their tables. The options are those of `anasim run`.

    `strategy`, `paths`, `leaders`, `rules` and `set` take one value or a list; `set` also takes a
    dict. Without `out` nothing is written, and the tables stay in memory. `progress` is True for a bar,
    or a function that is called with the number of games just finished.
    """
    count, threads = options.game_count(games), options.job_count(jobs)
    match = options.make_match(
        players=players,
        seed=seed,
        strategy=strategy,
        paths=paths,
        leaders=leaders,
        boards=boards,
        rules=rules,
        set=set,
    )
    if report and out is None:
        raise BadInput("a report needs a folder: give out=FOLDER as well")
    command = options.command_line(match, count, strategy=strategy, rules=rules, set=set)
    with terminal.progress(f"Seed {match.seed}", count, progress) as on_progress:
        played = run_match(match, count, jobs=threads, out=out, command=command, on_progress=on_progress)
    if report:
        played.report()
    return played


def run_match(
    match: Match,
    games: int,
    *,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    command: str = "",
    on_progress: OnProgress | None = None,
    chunk_games: int = CHUNK_GAMES,
) -> Run:
    """Play the first `games` games of a match into the new or empty folder `out`, or into memory."""
    info = describe_run(match, games, command)
    if out is None:
        held: list[dict[str, pa.Table]] = []
        with closing(play(match, 0, games, jobs, on_progress)) as pieces:
            save_in_chunks(pieces, lambda _, records: held.append(to_tables(match, records)), chunk_games)
        return Run(info, None, held)

    with claim_folder(out) as folder, closing(play(match, 0, games, jobs, on_progress)) as pieces:

        def save(numbers: range, records: Piece) -> None:
            store.write_chunk(folder, numbers, to_tables(match, records))

        store.start_run(folder, info)
        try:
            save_in_chunks(pieces, save, chunk_games)
        except (KeyboardInterrupt, GameError, OSError) as error:
            _note_what_is_kept(error, folder)
            raise
    return Run(info, folder)


def _note_what_is_kept(error: BaseException, folder: Path) -> None:
    with suppress(BadInput, OSError):
        kept = sum(map(len, store.finished_chunks(folder, TABLES)))
        error.add_note(f"{kept:,} finished games are in {folder}")
