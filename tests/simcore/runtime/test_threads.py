"""Pieces on threads, and chunks from pieces, with a stand-in for a game."""

import os
import sys
import threading
from contextlib import closing
from unittest.mock import mock_open

import numpy as np
import pytest

from simcore.errors import GameError
from simcore.runtime.chunker import save_in_chunks
from simcore.runtime.threads import available_cores, play_series


def records(numbers):
    return np.array([(number,) for number in numbers], dtype=[("game", np.int64)])


def piece(first, count):
    """One record for each game, and game % 3 more in a second table."""
    games = range(first, first + count)
    return records(games), records(game for game in games for _ in range(game % 3))


def play_in_order(workers, games, largest, on_progress=None):
    def play(worker, _, games):
        return worker.play(games.start, len(games))

    with closing(play_series(workers, [games], play, largest, on_progress)) as pieces:
        yield from (results for _, results in pieces)


class Counting:
    def __init__(self, failing_game=None):
        self.failing_game = failing_game
        self.furthest = 0

    def play(self, first, count):
        if self.failing_game in range(first, first + count):
            raise GameError(f"game {self.failing_game}")
        self.furthest = first + count
        return list(range(first, first + count))

    def stop(self):
        pass


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("games", [range(0), range(1), range(7, 3000)])
def test_every_game_comes_once_and_in_order(threads, games):
    counts = []
    pieces = list(play_in_order([Counting() for _ in range(threads)], games, 64, counts.append))
    assert [game for played in pieces for game in played] == list(games)
    assert counts == [len(played) for played in pieces]
    assert all(1 <= count <= 64 for count in counts)


def test_threads_do_not_run_far_ahead_of_the_reader():
    worker = Counting()
    pieces = play_in_order([worker], range(10**12), 10)
    read = sum(len(next(pieces)) for _ in range(50))
    pieces.close()
    assert read <= worker.furthest <= read + 40


def test_a_failure_stops_a_worker_in_the_middle_of_a_piece():
    started, stopped, ended = threading.Event(), threading.Event(), []

    class Stuck:
        def play(self, first, count):
            if first == 0:
                started.wait(30)
                raise GameError("game 0")
            started.set()
            ended.append(stopped.wait(30))
            raise KeyboardInterrupt

        def stop(self):
            stopped.set()

    with pytest.raises(GameError, match="game 0"):
        list(play_in_order([Stuck(), Stuck()], range(100), 10))
    assert stopped.is_set()
    assert all(ended)


@pytest.mark.parametrize("chunk_games", [1, 4, 10, 23, 100])
def test_chunks_hold_whole_games_whatever_the_pieces(chunk_games):
    saved = []
    save_in_chunks([piece(0, 1), piece(1, 9), piece(10, 13)], lambda *chunk: saved.append(chunk), chunk_games)
    starts = range(0, 23, chunk_games)
    assert [games for games, _ in saved] == [range(s, min(s + chunk_games, 23)) for s in starts]
    for games, tables in saved:
        assert [table.tolist() for table in tables] == [t.tolist() for t in piece(games.start, len(games))]


def test_games_finished_before_an_interrupt_are_saved():
    def interrupted():
        yield piece(0, 13)
        raise KeyboardInterrupt

    saved = []
    with pytest.raises(KeyboardInterrupt):
        save_in_chunks(interrupted(), lambda games, _: saved.append(games), 10)
    assert saved == [range(10), range(10, 13)]


def test_nothing_is_saved_after_a_chunk_that_failed():
    saved = []

    def save(games, _):
        if games.start == 10:
            raise OSError("full")
        saved.append(games)

    with pytest.raises(OSError, match="full"):
        save_in_chunks((piece(first, 5) for first in range(0, 100, 5)), save, 10)
    assert saved == [range(10)]


def play_piece(worker, index, piece):
    return [(index, game) for game in worker.play(piece.start, len(piece))]


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_series_come_whole_and_in_order(threads):
    series = [range(index, index + index**3 % 211) for index in range(200)]
    pieces = play_series([Counting() for _ in range(threads)], series, play_piece, 8)
    assert [game for _, played in pieces for game in played] == [
        (index, game) for index, games in enumerate(series) for game in games
    ]


def test_a_thread_with_no_room_for_later_series_helps_with_the_earliest():
    helped, furthest = threading.Event(), []

    def play(worker, index, piece):
        if (index, piece.start) == (0, 0):
            return helped.wait(30)
        if index == 0:
            helped.set()
        elif not helped.is_set():
            furthest.append(index)
        return True

    assert all(done for _, done in play_series([Counting(), Counting()], [range(5)] * 1000, play, 5))
    assert 2 < max(furthest) <= 8


def test_python_that_loops_is_ended_with_the_reader():
    looping, ended = threading.Event(), threading.Event()

    def play(worker, index, piece):
        try:
            while index:
                looping.set()
        finally:
            if index:
                ended.set()

    pieces = play_series([Counting()], [range(1), range(1)], play, 5)
    next(pieces)
    assert looping.wait(30)
    pieces.close()
    assert ended.wait(30)


@pytest.mark.skipif(sys.platform != "linux", reason="quotas are Linux's")
@pytest.mark.parametrize(("quota", "cores"), [("300000", 3), ("50000", 1), ("max", 64)])
def test_the_cores_of_a_container_are_its_quota(monkeypatch, quota, cores):
    available_cores()  # so that nothing is left to import
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)))
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "exists", lambda path: path == "/sys/fs/cgroup/cpu.max")
        patch.setattr("builtins.open", mock_open(read_data=f"{quota} 100000\n"))
        found = available_cores()
    assert found == cores
