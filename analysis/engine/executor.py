"""Who plays the games that a command asks for, and how their results come back."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from analysis.engine import options, terminal
from simcore.anachrony.driving.match import Match
from simcore.runtime.chunker import join_pieces
from simcore.runtime.threads import interruptibly, play_series

if TYPE_CHECKING:
    from analysis.engine.cluster import Cluster
    from simcore.anachrony.driving.batch import Results

OnProgress = Callable[[int], None]
Jobs: TypeAlias = "int | Cluster | None"  # what `workforce` gives; callers only hand it on


class Assignment(NamedTuple):
    """Some consecutive games of a match."""

    match: Match
    first: int
    games: int


@contextlib.contextmanager
def workforce(jobs: options.Number | None = None, scheduler: str | None = None) -> Iterator[Jobs]:
    """Check `--jobs` and `--scheduler`, and give what `play` and `play_many` take as `jobs`."""
    threads = options.job_count(jobs)
    if scheduler is None:
        yield threads
    else:
        from analysis.engine.cluster import connect

        with connect(scheduler) as cluster:
            yield cluster


def in_python(matches: Iterable[Match]) -> bool:
    return any(entrant.python for match in matches for entrant in match.entrants)


def play_pieces(
    assignments: Sequence[Assignment], jobs: Jobs, on_progress: OnProgress | None = None
) -> Generator[tuple[range, Results], None, None]:
    """The games and results of each piece of each assignment, in order."""
    if not isinstance(jobs, int | None):
        return jobs.play(assignments, on_progress)
    terminal.announce_compiling()
    from simcore.anachrony.driving.batch import BATCH_GAMES, BatchPlayer

    matches = [assignment.match for assignment in assignments]
    series = [range(first, first + games) for _, first, games in assignments]

    def play_piece(player: BatchPlayer, index: int, piece: range) -> Results:
        if player.match is not matches[index]:
            player.seat(matches[index])
        return player.play(piece.start, len(piece))

    # Plain Python holds the GIL, so more threads would only make it slower and harder to debug.
    threads = 1 if in_python(matches) else max(1, min(options.job_count(jobs), sum(map(len, series))))
    players = interruptibly(lambda: [BatchPlayer(match) for match in matches[:1] * threads])
    return play_series(players, series, play_piece, BATCH_GAMES, on_progress)


def play(
    match: Match, first: int, games: int, jobs: Jobs = None, on_progress: OnProgress | None = None
) -> Generator[Results, None, None]:
    """The results of games `first` to `first + games - 1`, in order, in pieces of no fixed size.

    This call loads or compiles the kernel; the games are played as the results are read. To leave early,
    close the generator. `on_progress` gets the number of games in each piece.
    """
    pieces = play_pieces([Assignment(match, first, games)], jobs, on_progress)

    def results() -> Generator[Results, None, None]:
        with contextlib.closing(pieces):
            yield from (played for _, played in pieces)

    return results()


def play_many(
    assignments: Sequence[Assignment], jobs: Jobs = None, on_progress: OnProgress | None = None
) -> Generator[Results, None, None]:
    """The whole results of each assignment, in order. Each has at least one game, and fits in memory.

    All threads stay busy until the last game, so one call with many assignments beats many calls.
    """
    from simcore.anachrony.driving.batch import Results

    if any(assignment.games < 1 for assignment in assignments):
        raise ValueError("an assignment needs at least one game")
    with contextlib.closing(play_pieces(assignments, jobs, on_progress)) as pieces:
        for _, first, games in assignments:
            gathered, reached = [], first
            while reached < first + games:
                piece, results = next(pieces)
                gathered.append(results)
                reached = piece.stop
            yield Results(*join_pieces(gathered))
