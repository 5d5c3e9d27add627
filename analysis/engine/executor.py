"""Playing assignments of games, on this machine's threads or on a cluster, with the results in order."""

import contextlib
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import pyarrow as pa

from analysis.engine import options, terminal
from simcore.anachrony.driving.family import Family
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.results import Results
from simcore.anachrony.driving.tables import to_tables
from simcore.runtime.chunker import Piece, join_pieces
from simcore.runtime.threads import interruptibly, play_series

OnProgress = Callable[[int], None]
Playable = Any  # a `Match`, or the `TrialMatch` of a study


class Remote(Protocol):
    """Workers elsewhere. `cluster.Cluster` describes this method."""

    def play(
        self, assignments: Sequence["Assignment"], /, *more: Any
    ) -> Generator[tuple[range, Any], None, None]: ...


Jobs = int | Remote | None  # a number of threads, by default one for each core, or a cluster


class Assignment(NamedTuple):
    """Some consecutive games of a match."""

    match: Playable
    first: int
    games: int

    @property
    def size(self) -> int:
        """Its games, counting those of every branch."""
        branches = self.match.branches if isinstance(self.match, Family) else ()
        return self.games + sum(min(max(end - self.first, 0), self.games) for _, end in branches)


def in_python(matches: Iterable[Playable]) -> bool:
    return any(entrant.python for match in matches if isinstance(match, Match) for entrant in match.entrants)


def tables_of(match: Playable, records: Piece) -> dict[str, pa.Table]:
    return to_tables(match, records) if isinstance(match, Match) else match.trials.to_tables(records)


def as_results(match: Playable, records: Piece) -> Any:
    return Results(*records) if isinstance(match, Match) else records


def _player(match: Playable) -> Any:
    if not isinstance(match, Match):
        return match.player()
    from simcore.anachrony.driving.batch import BatchPlayer

    return BatchPlayer(match)


def play_pieces(
    assignments: Sequence[Assignment], jobs: Jobs, on_progress: OnProgress | None = None
) -> Generator[tuple[range, Results], None, None]:
    """The games and results of each piece of each assignment, in order."""
    if not isinstance(jobs, int | None):
        return jobs.play(assignments, on_progress)
    terminal.announce_compiling()
    matches = [assignment.match for assignment in assignments]
    series = [range(first, first + games) for _, first, games in assignments]

    def play_piece(player: Any, index: int, piece: range) -> Results:
        if player.match is not matches[index]:
            player.seat(matches[index])
        return player.play(piece.start, len(piece))

    # Plain Python holds the GIL, so more threads would only make it slower and harder to debug.
    threads = 1 if in_python(matches) else max(1, min(options.job_count(jobs), sum(map(len, series))))
    players = interruptibly(lambda: [_player(match) for match in matches[:1] * threads])
    return play_series(players, series, play_piece, players[0].most_games if players else 1, on_progress)


def play(
    match: Playable, first: int, games: int, jobs: Jobs = None, on_progress: OnProgress | None = None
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
    `on_progress` gets the `size` of each piece.
    """
    if any(assignment.games < 1 for assignment in assignments):
        raise ValueError("an assignment needs at least one game")
    with contextlib.closing(play_pieces(assignments, jobs)) as pieces:
        for match, first, games in assignments:
            gathered, reached = [], first
            while reached < first + games:
                piece, results = next(pieces)
                if on_progress:
                    on_progress(Assignment(match, piece.start, len(piece)).size)
                gathered.append(results)
                reached = piece.stop
            yield Results(*join_pieces(gathered))
