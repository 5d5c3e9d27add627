"""Playing numbered games on several threads, and handing the results back in order."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from queue import SimpleQueue
from typing import Protocol, TypeVar

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")

PIECE_SECONDS = 0.1  # short enough for a smooth bar and an even finish, long enough to hide the overhead
_GROWTH = 8  # how much larger than the last a piece may be
_AHEAD = 4  # pieces waiting or in play for each thread, which bounds the memory
_STOP_SECONDS = 1.0


class Worker(Protocol[T_co]):
    """Plays games with the GIL released. Only `stop` may be called while `play` runs."""

    def play(self, first_game: int, count: int, /) -> T_co: ...
    def stop(self) -> None: ...


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def interruptibly(job: Callable[[], T]) -> T:
    """Do `job` on another thread, so that Ctrl-C is answered even in a long call into native code."""
    pool = ThreadPoolExecutor(1)
    try:
        return _result(pool.submit(job))
    finally:
        pool.shutdown(wait=False)


def _result(future: Future[T]) -> T:
    # A wait without a time limit cannot be interrupted on every system.
    while not wait([future], timeout=0.2).done:
        pass
    return future.result()


def play_in_order(
    workers: Sequence[Worker[T]],
    games: range,
    largest_piece: int,
    on_progress: Callable[[int], None] | None = None,
) -> Generator[T, None, None]:
    """Yield the results of consecutive pieces of `games`, played on one thread for each worker.

    Pieces are sized by how fast games turn out to be. `on_progress` gets the number of games in each.
    An error, an interrupt or closing the generator stops the workers.
    """
    idle: SimpleQueue[Worker[T]] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def play_piece(first: int, count: int) -> tuple[T, int, float]:
        worker = idle.get()
        try:
            began = time.perf_counter()
            return worker.play(first, count), count, time.perf_counter() - began
        finally:
            idle.put(worker)

    pending: deque[Future[tuple[T, int, float]]] = deque()
    pool = ThreadPoolExecutor(len(workers), thread_name_prefix="play")
    first, size = games.start, 1
    try:
        while first < games.stop or pending:
            while first < games.stop and len(pending) < _AHEAD * len(workers):
                count = min(size, -(-(games.stop - first) // len(workers)))
                pending.append(pool.submit(play_piece, first, count))
                first += count
            results, count, seconds = _result(pending[0])
            pending.popleft()
            fitting = int(count * PIECE_SECONDS / max(seconds, 1e-9))
            size = max(1, min(fitting, _GROWTH * count, largest_piece))
            if on_progress:
                on_progress(count)
            yield results
    finally:
        pool.shutdown(wait=not pending, cancel_futures=True)
        if pending:
            for worker in workers:
                worker.stop()
            wait([piece for piece in pending if not piece.cancelled()], timeout=_STOP_SECONDS)
