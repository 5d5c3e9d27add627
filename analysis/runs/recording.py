"""Playing the games that a run's folder lacks, up to the number or the precision that `run.json` asks for."""

import re
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from analysis.engine.executor import Assignment, Jobs, OnProgress, play
from analysis.engine.options import MAX_GAMES
from analysis.engine.stopping import WinRateWatch, checks, percent
from analysis.runs.stored_run import TABLES, Run
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.tables import to_tables
from simcore.errors import BadInput, GameError
from simcore.runtime import store
from simcore.runtime.chunker import CHUNK_GAMES, Piece, save_in_chunks
from simcore.runtime.folders import check_room

# On disk, a little over what `standard` takes. benchmarks/memory.py measures it.
_BYTES_A_GAME, _BYTES_A_PLAYER = 20, 40


def check_fits(match: Match, folder: Path, games: int) -> None:
    check_room(folder, games, _BYTES_A_GAME + _BYTES_A_PLAYER * match.players)


def games_to_plan(match: Match, games: int | None, precision: float | None) -> int | None:
    """`games`, or fewer if those are enough for `precision` whatever the win rates."""
    if precision is None:
        return games
    fixed = len({*match.paths, *(match.rulebook.leader_paths[leader] for leader in match.leaders)})
    dealt = sum(not entrant.chronobot for entrant in match.entrants) - fixed
    share = dealt / (len(n.PATHS) - fixed) if dealt else 1.0  # of the games that the rarest Path is in
    # A rate of a half needs 0.96 / precision**2 games. The rest allows for the luck of the deal.
    enough = next(count for count in checks(precision) if count * share * precision**2 >= 1.05)
    return min(enough, games or MAX_GAMES)


def label(match: Match, precision: float | None) -> str:
    return f"Seed {match.seed}" + (f", until +/-{percent(precision)}" if precision else "")


def aimed(info: Mapping[str, Any], games: int, precision: float | None) -> dict[str, Any]:
    """The content of `run.json`, asking for so many games, or for a precision within so many."""
    settings = {**info["settings"], "games": games, "precision": precision}
    if precision is None:
        del settings["precision"]
    command = re.sub(r"--games [0-9]+", f"--games {games}", info["command"], count=1)
    kept = {key: value for key, value in info.items() if key != "precision_reached"}
    return kept | {"settings": settings, "command": command}


def watch_of(info: Mapping[str, Any]) -> WinRateWatch | None:
    precision = info["settings"].get("precision")
    return WinRateWatch(precision, [each["name"] for each in info["strategies"]]) if precision else None


def concluded(info: dict[str, Any], watch: WinRateWatch | None, held: int = 0) -> dict[str, Any]:
    """The content of `run.json` once play is over. The run held `held` games before."""
    if watch is None:
        return info
    games = max(held, watch.stop or info["settings"]["games"])
    return aimed(info, games, watch.precision) | {"precision_reached": watch.reached}


def record(
    match: Match,
    info: dict[str, Any],
    folder: Path,
    sound: Sequence[range],
    jobs: Jobs,
    on_progress: OnProgress | None,
    chunk_games: int = CHUNK_GAMES,
) -> Run:
    """Fill the gaps between the `sound` chunks, and play on after them. The caller holds the lock."""

    def save(games: range, records: Piece) -> None:
        store.write_chunk(folder, games, to_tables(match, records))

    def add(games: range, watch: WinRateWatch | None = None) -> None:
        if isinstance(jobs, int | None) or watch:
            with closing(play(match, games.start, len(games), jobs, on_progress)) as pieces:
                save_in_chunks(watch.follow(pieces) if watch else pieces, save, chunk_games)
        else:  # a cluster's workers make the files too: one client could not keep up with many of them
            assignments = [Assignment(match, games.start, len(games))]
            with closing(jobs.play(assignments, on_progress, _encoded, chunk_games)) as chunks:
                for numbers, files in chunks:
                    store.write_encoded(folder, numbers, files)

    held, watch = 0, watch_of(info)
    try:
        for table in TABLES:
            (folder / table).mkdir(exist_ok=True)
        for chunk in sound:
            if held < chunk.start:
                add(range(held, chunk.start))
            held = chunk.stop
        if watch:
            watch.read(Run(info, folder).arrow_chunks("players", ["game", "path", "entrant", "win"]))
        if rest := range(held, info["settings"]["games"]):
            add(rest, watch)
        if watch:
            store.write_info(folder, info := concluded(info, watch, held))
    except (KeyboardInterrupt, GameError, OSError) as error:
        with suppress(BadInput, OSError):
            kept = sum(map(len, store.finished_chunks(folder, TABLES)))
            error.add_note(f"{kept:,} finished games are in {folder}")
        if not isinstance(error, GameError):
            error.add_note("--resume plays the rest")
        raise
    return Run(info, folder)


def _encoded(match: Match, records: Piece) -> dict[str, bytes]:
    return store.encode(to_tables(match, records))
