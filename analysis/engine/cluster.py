"""Playing on the workers of a Dask scheduler. They need no shared disk: each task brings its matches."""

from __future__ import annotations

import bisect
import contextlib
import functools
import pickle
import re
import threading
import time
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from analysis.engine import terminal
from analysis.engine.executor import Assignment, OnProgress, Playable, as_results, in_python, play_pieces
from analysis.engine.provenance import this_code
from simcore.errors import BadInput, GameError
from simcore.jit.cache import ROOT, source_hash
from simcore.runtime.chunker import CHUNK_GAMES, Piece, join_pieces
from simcore.runtime.process import NO_WARNINGS, no_logging
from simcore.runtime.threads import interruptibly

if TYPE_CHECKING:
    from distributed import Client, Future

Finish = Callable[[Playable, Piece], Any]

CONNECT_SECONDS = 5  # for the first connection; later ones wait as long as Dask's settings say
TASK_SECONDS = 3.0  # what a task is sized for
_SHORTEST_SECONDS = 0.25  # the last games are not split finer than this, to share them out
_LONGEST_SECONDS = 15.0  # a task that proves slower gives back the games that it has not played
_TIMED_SECONDS = 0.05  # a task that took this long tells the speed well enough
_TRIES = 3  # Dask gives a task up when four workers have died under it, for whatever reason
_GROWTH = 32
_AHEAD = 2  # tasks for each of the workers' threads
_RECOUNT_SECONDS = 5.0

# Dask logs a traceback for each failure that we then tell in one line.
_QUIET_DASK = no_logging("distributed", "distributed.client")
_ADDRESS = re.compile(r"((?:tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})/?")
_python_lock = threading.Lock()


@contextlib.contextmanager
def connect(scheduler: str) -> Iterator[Cluster]:
    """Reach a scheduler, wait for its first worker, and refuse workers that have another anasim."""
    parts = _ADDRESS.fullmatch(str(scheduler).strip())
    if not parts or not 0 < int(parts[3]) < 2**16:
        raise BadInput(f"--scheduler must be an address such as tcp://HOST:8786, not {str(scheduler)[:60]!r}")
    address = f"{parts[1] or 'tcp://'}{parts[2]}:{parts[3]}"
    try:
        from distributed import Client
    except ImportError:
        raise BadInput("--scheduler needs Dask: pip install '.[cluster]' in a clone of anasim") from None

    with _QUIET_DASK:
        try:
            with NO_WARNINGS:  # Dask's table of package versions
                Client(address, timeout=CONNECT_SECONDS, set_as_default=False).close()
                client = Client(address, set_as_default=False, name="anasim")
        except Exception as error:
            cause = "does not answer" if isinstance(error, OSError) else f"cannot be used ({error!r})"
            raise BadInput(f"--scheduler {address} {cause}: is `dask scheduler` running there?") from None
        try:
            cluster = Cluster(client, address)
            cluster.admit_workers()
            yield cluster
        finally:
            with contextlib.suppress(Exception):
                client.close(timeout=0.5)


@functools.cache
def version() -> str:
    """What a worker must share with the client: the release, and the code that plays and stores games."""
    code, folder = this_code(), ROOT / "strategies" / "studies"
    studies = [f"strategies.studies.{path.stem}" for path in folder.glob("[!_]*.py")]
    storing = source_hash(__name__, "simcore.anachrony.driving.tables", "simcore.runtime.store", *studies)
    return f"anasim {code['version']} ({code['signature'][:8]}-{storing[:4]})"


def _errand() -> Callable[..., Any]:
    """What a worker runs. It is sent by value, so a worker with any anasim, or none, can answer."""

    def play_games(expected: str, job: bytes = b"") -> tuple[str, Any]:
        from importlib import import_module

        try:
            import_module("anasim")
            cluster = import_module("analysis.engine.cluster")
        except ImportError as error:
            return f"no anasim that works ({error})", None
        return cluster.version(), cluster.play_share(job) if job and cluster.version() == expected else None

    return play_games


def play_share(job: bytes) -> tuple[list[tuple[range, Any]], float]:
    """On a worker: what was played of each assignment, and the seconds that it took."""
    share, finish = pickle.loads(zlib.decompress(job))
    played: list[tuple[Playable, range, Piece]] = []
    alone = _python_lock if in_python(each.match for each in share) else contextlib.nullcontext()
    with alone, contextlib.closing(play_pieces(share, 1)) as pieces:
        began = time.monotonic()
        for match, first, games in share:
            gathered, reached, seconds = [], first, 0.0
            while reached < first + games and seconds <= _LONGEST_SECONDS:
                piece, results = next(pieces)
                gathered.append(results)
                reached, seconds = piece.stop, time.monotonic() - began
            played.append((match, range(first, reached), join_pieces(gathered)))
            if seconds > _LONGEST_SECONDS:
                break
    return [(games, finish(match, records)) for match, games, records in played], seconds


@dataclass
class _Task:
    share: deque[Assignment]
    future: Future | None = None  # None while these games wait to be sent
    failures: int = 0


def _games_within(assignment: Assignment, size: int) -> int:
    """How many of its games it takes to reach a `size`, or else all."""
    return bisect.bisect_left(range(assignment.games), size, key=lambda k: assignment._replace(games=k).size)


def _take(share: deque[Assignment], count: int) -> deque[Assignment]:
    """Remove the first games, as few as have a `size` of `count`."""
    taken: deque[Assignment] = deque()
    while share and count > 0:
        match, first, games = share.popleft()
        part = _games_within(Assignment(match, first, games), count)
        if part < games:
            share.appendleft(Assignment(match, first + part, games - part))
        taken.append(Assignment(match, first, part))
        count -= taken[-1].size
    return taken


def _size(share: Iterable[Assignment]) -> int:
    return sum(assignment.size for assignment in share)


def _answer(task: _Task) -> Any:
    """What a task's worker returned, or None if it should be sent again."""
    from distributed import KilledWorker

    assert task.future
    try:
        return task.future.result()
    except KilledWorker:
        if task.failures + 1 < _TRIES:
            return None
    match, first, games = task.share[0]
    raise GameError(
        f"games {first} to {first + games - 1} of seed {match.seed} ended one worker after another: "
        "see the workers' logs, and then go on with --resume"
    )


class Cluster:
    """The workers of one scheduler. They may come and go: Dask plays a lost task again elsewhere."""

    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address
        self._errand = _errand()
        self._threads, self._recount = 0, 0.0
        self._games_a_second, self._most, self._timed = 0.0, 1, False

    def admit_workers(self) -> None:
        if not self._ask(self._client.nthreads):
            terminal.note(f"Waiting for a worker to join {self._address}.")
            self._ask(lambda: self._client.wait_for_workers(1))
        answers = self._ask(lambda: self._client.run(self._errand, version(), on_error="ignore"))
        for worker, (theirs, _) in answers.items():
            self._check_version(f"worker {worker}", theirs)

    def _check_version(self, worker: str, theirs: str) -> None:
        if theirs != version():
            raise BadInput(
                f"{worker} has {theirs}, and this is {version()}: install the same on every worker"
            )

    def _ask(self, question: Callable[[], Any]) -> Any:
        try:
            return interruptibly(question)
        except (BadInput, GameError, KeyboardInterrupt):
            raise
        except BaseException as error:  # a lost task is "cancelled", which is no Exception
            if isinstance(error, OSError) or self._client.status != "running":
                raise ConnectionError(f"the scheduler at {self._address} was lost") from None
            raise GameError(f"the cluster could not play: {error!r}") from error

    def play(
        self,
        assignments: Sequence[Assignment],
        on_progress: OnProgress | None = None,
        finish: Finish = as_results,
        largest: int = CHUNK_GAMES,
    ) -> Generator[tuple[range, Any], None, None]:
        """The games of each piece of each assignment, in order, and what a worker's `finish` made of them."""
        waiting = deque(assignment for assignment in assignments if assignment.games)
        tasks = deque([_Task(waiting)] if waiting else [])
        unsent = _size(waiting)
        try:
            while tasks:
                unsent -= self._ask(functools.partial(self._send, tasks, unsent, finish, largest))
                task = tasks.popleft()
                if not (answer := self._ask(functools.partial(_answer, task))):
                    tasks.appendleft(_Task(task.share, failures=task.failures + 1))
                    unsent += _size(task.share)
                    continue
                theirs, outcome = answer
                self._check_version("a worker that joined late", theirs)
                played, seconds = outcome
                parts = zip(task.share, played, strict=False)
                count = _size(asked._replace(games=len(games)) for asked, (games, _) in parts)
                self._games_a_second, self._most = count / max(seconds, 1e-6), _GROWTH * count
                self._timed = self._timed or seconds >= _TIMED_SECONDS or count >= largest
                _take(task.share, count)
                if task.share:
                    tasks.appendleft(_Task(task.share))
                    unsent += _size(task.share)
                for games, finished in played:
                    if on_progress:
                        on_progress(len(games))
                    yield games, finished
        finally:
            tasks.clear()  # Dask drops a task when its future goes

    def _send(self, tasks: deque[_Task], unsent: int, finish: Finish, largest: int) -> int:
        """See that the earliest tasks are with the scheduler, and tell how many games that added."""
        if time.monotonic() >= self._recount:
            self._threads = max(1, sum(self._client.nthreads().values()))
            self._recount = time.monotonic() + _RECOUNT_SECONDS
        speed, sent = self._games_a_second, 0
        even = max(-(-unsent // self._threads), int(speed * _SHORTEST_SECONDS))
        size = max(
            1, min(int(speed * TASK_SECONDS), even, largest if self._timed else min(largest, self._most))
        )
        # Until the speed is known tasks are tiny, so they go one at a time.
        for place in range(_AHEAD * self._threads if self._timed else 1):
            if place < len(tasks) and (task := tasks[place]).future is None:
                rest, task.share = task.share, _take(task.share, size)
                if rest:
                    tasks.insert(place + 1, _Task(rest))
                job = zlib.compress(pickle.dumps((list(task.share), finish)), 1)
                task.future = self._client.submit(self._errand, version(), job, pure=False)
                sent += _size(task.share)
        return sent
