"""Playing numbered games on several threads, and handing the results back in order."""

import ctypes
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")
W = TypeVar("W", bound="Worker")

PIECE_SECONDS = 0.1  # short enough for a smooth bar and an even finish, long enough to hide the overhead
_GROWTH = 32  # how much larger than the last a piece may be
_AHEAD = 4  # largest pieces waiting or in play for each thread, which bounds the memory
_STOP_SECONDS = 0.4
_WAKE_SECONDS = 0.2  # a wait without a time limit cannot be interrupted on every system


class Worker(Protocol):
    def stop(self) -> None:
        """Cut the games in hand short. This is called from another thread."""


def available_cores() -> int:
    """On Linux, a process may be held to some of the cores, or to a container's quota."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    import loky

    return int(loky.cpu_count())


def interruptibly(job: Callable[[], T]) -> T:
    """Do `job` on another thread, so that Ctrl-C is answered even in a long call into native code."""
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    while not wait([outcome], timeout=_WAKE_SECONDS).done:
        pass
    return outcome.result()


def play_series(
    workers: Sequence[W],
    series: Sequence[range],
    play: Callable[[W, int, range], T],
    largest_piece: int,
    on_progress: Callable[[int], None] | None = None,
) -> Generator[tuple[range, T], None, None]:
    """Play series of games, on one thread for each worker. Yield each piece and `play(worker, index, piece)`.

    Pieces come in order, and are sized by how fast games turn out to be. `on_progress` gets the number of
    games in each. A thread keeps to one series, then opens the next; with none to open, it helps with the
    earliest. An error, an interrupt or closing the generator stops the workers.
    """
    dealer: _Dealer[T] = _Dealer(series, len(workers), largest_piece)

    def work(worker: W) -> None:
        own = None
        with suppress(KeyboardInterrupt):  # from `_end`
            while dealt := dealer.deal(own):
                own, piece = dealt
                began = time.perf_counter()
                try:
                    piece.results = play(worker, own.index, piece.games)
                except BaseException as error:
                    piece.error = error
                dealer.hand_in(own, piece, time.perf_counter() - began)

    threads = [threading.Thread(target=work, args=[worker], name="play", daemon=True) for worker in workers]
    try:
        for thread in threads:
            thread.start()
        while piece := dealer.collect():
            if piece.error:
                raise piece.error
            if on_progress:
                on_progress(len(piece.games))
            yield piece.games, piece.results
    finally:
        if dealer.close():
            for worker in workers:
                worker.stop()
        _end(threads)


def _end(threads: Sequence[threading.Thread]) -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    for thread in filter(threading.Thread.is_alive, threads):
        thread.join(max(0.0, deadline - time.monotonic()))
        if thread.is_alive() and thread.ident:  # a user's Python that loops never looks at `stop`
            interrupt = ctypes.py_object(KeyboardInterrupt)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), interrupt)


class _Piece(Generic[T]):
    results: T
    error: BaseException | None = None
    done = False

    def __init__(self, games: range) -> None:
        self.games = games


@dataclass
class _Series(Generic[T]):
    index: int
    undealt: range
    size: int = 1  # of its next piece
    unread: int = 0  # games in `pieces`
    pieces: deque[_Piece[T]] = field(default_factory=deque)


class _Dealer(Generic[T]):
    """Deals pieces to threads, and gives them to the reader in order."""

    def __init__(self, series: Sequence[range], threads: int, largest_piece: int) -> None:
        self._unopened = deque((index, games) for index, games in enumerate(series) if games)
        self._open: deque[_Series[T]] = deque()
        self._undealt = sum(map(len, series))
        self._unread = 0
        self._threads, self._largest, self._limit = threads, largest_piece, _AHEAD * threads * largest_piece
        self._closed = False
        self._change = threading.Condition()

    def deal(self, own: _Series[T] | None) -> tuple[_Series[T], _Piece[T]] | None:
        with self._change:
            while self._undealt and not self._closed:
                if series := self._choose(own):
                    games = series.undealt[: min(series.size, -(-self._undealt // self._threads))]
                    series.undealt = series.undealt[len(games) :]
                    series.pieces.append(_Piece(games))
                    series.unread += len(games)
                    self._unread += len(games)
                    self._undealt -= len(games)
                    return series, series.pieces[-1]
                self._change.wait()
            return None

    def _choose(self, own: _Series[T] | None) -> _Series[T] | None:
        if self._unread + self._largest > self._limit:
            # Later series may have used up the room, but the reader needs the earliest.
            head = self._open[0]
            return head if head.undealt and head.unread + self._largest <= self._limit else None
        if own and own.undealt:
            return own
        if self._unopened:
            self._open.append(_Series(*self._unopened.popleft()))
            return self._open[-1]
        return next(series for series in self._open if series.undealt)

    def hand_in(self, series: _Series[T], piece: _Piece[T], seconds: float) -> None:
        count = len(piece.games)
        fitting = int(count * PIECE_SECONDS / max(seconds, 1e-9))
        with self._change:
            series.size = max(1, min(fitting, _GROWTH * count, self._largest))
            piece.done = True
            if piece.error:  # the reader will get no further than this
                self._undealt -= len(series.undealt)
                series.undealt = range(0)
            self._change.notify_all()

    def collect(self) -> _Piece[T] | None:
        with self._change:
            while self._open or self._unopened:
                if self._open and (head := self._open[0]).pieces and head.pieces[0].done:
                    piece = head.pieces.popleft()
                    head.unread -= len(piece.games)
                    self._unread -= len(piece.games)
                    if not head.pieces and not head.undealt:
                        self._open.popleft()
                    self._change.notify_all()
                    return piece
                self._change.wait(_WAKE_SECONDS)
            return None

    def close(self) -> bool:
        """Deal no more, and tell whether any games were left unread."""
        with self._change:
            self._closed = True
            self._change.notify_all()
            return bool(self._open)
