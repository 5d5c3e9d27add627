"""Playing the games that a run or a study lacks, up to a number or a precision, and storing them."""

import re
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa

from analysis.engine import terminal
from analysis.engine.executor import Assignment, Playable, play, tables_of
from analysis.engine.options import MAX_GAMES
from analysis.engine.provenance import Info, same_code
from analysis.engine.stopping import Stop, WinRateWatch, checks, percent
from analysis.engine.workspace import Workspace
from analysis.runs.verify import check_repeats, sample
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput, GameError
from simcore.runtime import store
from simcore.runtime.chunker import CHUNK_GAMES, Piece, save_in_chunks
from simcore.runtime.folders import check_room
from strategies import catalog

_BYTES_A_PLAYER = 110  # on disk, a little over what `standard` takes; benchmarks/moves.py measures it
_FAULTS_NAMED = 10


def record(
    work: Workspace, match: Playable, tables: Sequence[str], info: Info, stop: Stop, folder: Path | None
) -> tuple[dict[str, Any], list[dict[str, pa.Table]]]:
    """Play into a folder, or else into memory. Returns the content of `run.json`, and the chunks in memory.

    `info` is that content as this code would write it. A folder that has its own is finished, mended or
    extended, but nothing in it changes until every check has passed.
    """
    stored, found = None, store.Survey([], [], [])
    if folder and (folder / store.INFO).exists():
        stored = store.read_info(folder)
        found = _survey(work, match, tables, folder, stored, info)
    held, done = (found.sound[-1].stop if found.sound else 0), sum(map(len, found.sound))
    if stop.games and stop.games < held:
        raise BadInput(f"--games is {stop.games:,}, but {folder} already holds {held:,}: a run never shrinks")
    games = max(held, _games_to_plan(match, stop))
    info = _aimed(stored if stored and found.sound else info, games, stop.precision)
    if folder:
        if isinstance(match, Match):
            check_room(folder, games - done, _BYTES_A_PLAYER * match.players)
        play(match, 0, 0, work.jobs).close()  # a strategy that cannot be compiled leaves nothing behind
        _tell(found.faults)
        if info != stored:
            store.write_info(folder, info)
        if isinstance(match, Match):  # which also mends a lost or damaged copy of a network
            catalog.store_files(match.entrants, folder)
    label = f"Seed {match.seed}" + (f", until +/-{percent(stop.precision)}" if stop.precision else "")
    recorder = _Recorder(work, match, tables, folder, found)
    try:
        with work.progress(games, label, "games" if isinstance(match, Match) else "trials", done):
            return recorder.play(info), recorder.in_memory
    except (KeyboardInterrupt, GameError, OSError) as error:
        if folder and folder == work.folder:
            with suppress(BadInput, OSError):
                kept = sum(map(len, store.finished_chunks(folder, tables)))
                error.add_note(f"{kept:,} finished games are in {folder}")
            if not isinstance(error, GameError):
                error.add_note("--resume plays the rest")
        raise


def _survey(
    work: Workspace, match: Playable, tables: Sequence[str], folder: Path, stored: Info, code: Info
) -> store.Survey:
    """Read the folder, and make sure that this code plays the games that it holds."""
    schemas, same = dict.fromkeys(tables), same_code(stored, code)
    if same:  # or else other columns are no sign of damage
        [first] = play(match, 0, 1, work.jobs)
        schemas = {name: rows.schema for name, rows in tables_of(match, first).items()}
    found = store.survey(folder, schemas)
    # Even the same code is tried on one game, in case `run.json` was edited.
    tried = [games[:1] for games in found.sound[:1]] if same else sample(found.sound)
    check_repeats(match, stored, code, folder, found.sound, tried, work.jobs)
    return found


def _tell(faults: list[str]) -> None:
    for fault in faults[:_FAULTS_NAMED]:
        terminal.note(f"{fault}; those games are played again.")
    if more := faults[_FAULTS_NAMED:]:
        terminal.note(f"So are those of {len(more):,} more damaged chunks.")


def _games_to_plan(match: Playable, stop: Stop) -> int:
    """The limit, or fewer games if those are enough for the precision whatever the win rates."""
    if stop.precision is None:
        return stop.goal()
    fixed = len({*match.paths, *(match.rulebook.leader_paths[leader] for leader in match.leaders)})
    dealt = sum(not entrant.chronobot for entrant in match.entrants) - fixed
    share = dealt / (len(n.PATHS) - fixed) if dealt else 1.0  # of the games that the rarest Path is in
    # A rate of a half needs 0.96 / precision**2 games. The rest allows for the luck of the deal.
    enough = next(count for count in checks(stop.precision) if count * share * stop.precision**2 >= 1.05)
    return min(enough, stop.games or MAX_GAMES)


def _aimed(info: Info, games: int, precision: float | None) -> dict[str, Any]:
    """The content of `run.json`, asking for so many games, or for a precision within so many."""
    settings = {**info["settings"], "games": games, "precision": precision}
    if precision is None:
        del settings["precision"]
    command = re.sub(r"--games [0-9]+", f"--games {games}", info["command"], count=1)
    kept = {key: value for key, value in info.items() if key != "precision_reached"}
    return kept | {"settings": settings, "command": command}


class _Recorder:
    def __init__(
        self,
        work: Workspace,
        match: Playable,
        tables: Sequence[str],
        folder: Path | None,
        found: store.Survey,
    ) -> None:
        self._work, self._match, self._tables, self._folder = work, match, tables, folder
        self._sound, self._unsound = found.sound, found.unsound
        self._written: list[range] = []
        self.in_memory: list[dict[str, pa.Table]] = []

    def play(self, info: dict[str, Any]) -> dict[str, Any]:
        """Fill the gaps between the sound chunks, and play on after them. Returns `info` as it then is."""
        held, folder, games = 0, self._folder, info["settings"]["games"]
        if folder:
            self._tidy(folder)
        for chunk in self._sound:
            self._add(range(held, chunk.start))
            held = chunk.stop
        watch = None
        if precision := info["settings"].get("precision"):
            watch = WinRateWatch(precision, [each["name"] for each in info["strategies"]])
            if folder:
                chunks = sorted(set(self._sound + self._written), key=lambda chunk: chunk.start)
                watch.read(store.read_chunk(folder, "players", chunk, watch.COLUMNS) for chunk in chunks)
        self._add(range(held, games), watch)
        self._remove_unsound(MAX_GAMES)
        if watch:
            info = _aimed(info, max(held, watch.stop or games), precision) | {
                "precision_reached": watch.reached
            }
            if folder:
                store.write_info(folder, info)
        return info

    def _tidy(self, folder: Path) -> None:
        """Remove what a kill left: a last chunk that lacks its first table, and format 1's drafts."""
        for table in self._tables:
            (folder / table).mkdir(exist_ok=True)
            for draft in (folder / table).glob(".*.parquet.draft"):
                draft.unlink()
        for games in self._unsound[-1:]:
            last = not self._sound or self._sound[-1].stop <= games.start
            if last and not store.chunk_path(folder, self._tables[0], games).exists():
                store.remove_chunk(folder, self._tables, games)

    def _add(self, games: range, watch: WinRateWatch | None = None) -> None:
        match, jobs, advance = self._match, self._work.jobs, self._work.advance
        if not games:
            return
        if isinstance(jobs, int | None) or watch or not self._folder:
            with closing(play(match, games.start, len(games), jobs, advance)) as pieces:
                save_in_chunks(watch.follow(pieces) if watch else pieces, self._keep, CHUNK_GAMES)
        else:  # a cluster's workers make the files too: one client could not keep up with many of them
            assignments = [Assignment(match, games.start, len(games))]
            with closing(jobs.play(assignments, advance, _encoded, CHUNK_GAMES)) as chunks:
                for numbers, files in chunks:
                    self._write(self._folder, numbers, files)

    def _keep(self, games: range, records: Piece) -> None:
        if self._folder:
            self._write(self._folder, games, _encoded(self._match, records))
        else:
            self.in_memory.append(tables_of(self._match, records))

    def _write(self, folder: Path, games: range, files: dict[str, bytes]) -> None:
        store.write_chunk(folder, games, files)
        self._written.append(games)
        self._remove_unsound(games.stop)

    def _remove_unsound(self, reached: int) -> None:
        """A damaged chunk goes only once all its games have been written anew."""
        for games in [games for games in self._unsound if games.stop <= reached]:
            self._unsound.remove(games)
            if self._folder and games not in self._written:
                store.remove_chunk(self._folder, self._tables, games)


def _encoded(match: Playable, records: Piece) -> dict[str, bytes]:
    return store.encode(tables_of(match, records))
