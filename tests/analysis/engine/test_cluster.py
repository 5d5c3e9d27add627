"""`--scheduler`, with a real scheduler and worker processes on the loopback address."""

import re
import shutil
import socket
import sys
from collections import deque
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import dask.config
import psutil
import pytest
from distributed import KilledWorker

import anasim
from analysis.engine import cluster
from analysis.engine.executor import Assignment, play_many
from analysis.engine.options import make_match
from benchmarks.cluster import loopback
from simcore.anachrony.driving.family import Branch, Family
from simcore.anachrony.driving.handicaps import HandicapSpec
from tests import ROOT
from tests.helpers import run_match

RUN = "run --strategy random --seed 3 --no-report --out a"


@pytest.fixture(scope="module")
def match():
    match = make_match(strategy="random", seed=3)
    run_match(match, 1)  # so that no worker has to compile
    return match


@pytest.fixture(scope="module")
def machines(match):
    with loopback() as started:
        started.add_worker()
        yield started


def listening(process):
    return {each.laddr.ip for each in process.net_connections() if each.status == psutil.CONN_LISTEN}


def listening_in(started):
    """On Windows, the `python` of a virtual environment starts the real one as its child."""
    process = psutil.Process(started.pid)
    return set().union(*map(listening, [process, *process.children()]))


def test_a_worker_killed_in_mid_run_changes_no_table(machines, match, tmp_path, assert_holds):
    doomed, counts = machines.add_worker(), []
    machines.wait_for(2)
    assert listening_in(doomed) == listening_in(machines.scheduler) == {"127.0.0.1"}

    def kill_half_way(count):
        counts.append(count)
        if sum(counts) > 4000:
            doomed.kill()

    with cluster.connect(machines.address) as jobs:
        run_match(match, 9000, jobs=jobs, out=tmp_path, on_progress=kill_half_way, chunk_games=500)
    assert (sum(counts), doomed.poll() is None) == (9000, False)
    assert_holds(tmp_path, run_match(match, 9000))


def test_assignments_come_back_as_they_do_here(machines, match):
    other = replace(match, rulebook=match.rulebook.changed(["anomaly.vp=-9"]), entrants=match.entrants[:2])
    assignments = [Assignment((match, other)[index % 2], index, 1 + 37 * index % 90) for index in range(40)]
    with cluster.connect(machines.address.removeprefix("tcp://")) as jobs:
        for there, here in zip(play_many(assignments, jobs), play_many(assignments), strict=True):
            assert all((theirs == ours).all() for theirs, ours in zip(there, here, strict=True))


def test_a_family_is_shared_out_by_the_games_of_all_its_arms(machines, match):
    branches = (Branch(HandicapSpec(gift_place=2), 300), Branch(HandicapSpec(forbid=(0,)), 40))
    assignments, counts = [Assignment(Family(**vars(match), branches=branches), 7, 293)], []
    [here] = play_many(assignments)
    with cluster.connect(machines.address) as jobs:
        [there] = play_many(assignments, jobs, counts.append)
    assert all((theirs == ours).all() for theirs, ours in zip(there, here, strict=True))
    assert sum(counts) == 2 * 293 + 33
    share = deque(assignments)
    assert [part[1:] for part in (*cluster._take(share, 100), *share)] == [(7, 34), (41, 259)]


def test_a_users_strategy_travels_and_a_run_resumes_anywhere(machines, command, tmp_path, assert_holds):
    (tmp_path / "middle.py").write_text("def choose(game):\n    return game.moves[len(game.moves) // 2]\n")
    assert command(f"{RUN} --strategy middle.py --games 2")[0] == 0
    here = anasim.run(6, strategy=["random", "middle.py"], seed=3)
    (tmp_path / "middle.py").unlink()
    assert (
        command(f"run --resume --trust --no-report --out a --games 6 --scheduler {machines.address}")[0] == 0
    )
    assert_holds("a", here)


def test_a_network_travels(machines):
    options = {"games": 60, "seed": 3, "strategy": ["expert", "expert-2"]}
    assert anasim.run(**options, scheduler=machines.address).players.equals(anasim.run(**options).players)


def test_a_strategy_that_fails_on_a_worker_is_told_by_its_line(machines, command, tmp_path):
    (tmp_path / "bad.py").write_text("def choose(game):\n    return 1 / 0\n")
    status, _, err = command(f"{RUN} --strategy bad.py --scheduler {machines.address}")
    assert (status, err.count("\n")) == (1, 1)
    assert "bad.py, line 2: ZeroDivisionError" in err


def test_a_precision_ends_at_the_same_game(machines, command, assert_holds):
    assert command(f"{RUN} --precision 2% --scheduler {machines.address}")[0] == 0
    assert_holds("a", anasim.run(precision="2%", strategy="random", seed=3))


def test_the_other_commands_give_what_they_give_here(machines):
    small = {"seed": 3, "strategy": "novice", "games": 200}
    for command, options, result in (
        (anasim.compare, {"set": "anomaly.vp=-9"}, "summary"),
        (partial(anasim.sweep, "anomaly.vp=-9,-3"), {}, "summary"),
        (anasim.tune, {"confirm": 100}, "text"),
        (anasim.balance, {"games": 2000, "style": "random"}, "summary"),
    ):
        there, here = (command(**small | options, scheduler=where) for where in (machines.address, None))
        assert getattr(there, result) == getattr(here, result) != ""


def test_a_study_and_a_course_use_the_cluster_too(machines, tmp_path, no_figures):
    there, here = (anasim.study("anachronism", 50, seed=1, scheduler=at) for at in (machines.address, None))
    assert there.table("players").equals(here.table("players"))
    there, here = (
        anasim.learn(games=1000, confirm=100, seed=1, scheduler=at, out=tmp_path / str(bool(at)))
        for at in (machines.address, None)
    )
    assert there.gains.equals(here.gains)


def test_only_the_first_connection_is_impatient(machines):
    with cluster.connect(machines.address) as jobs:
        assert jobs._client._timeout > cluster.CONNECT_SECONDS


def test_a_worker_with_other_code_is_refused(machines, match, command, tmp_path):
    for package in ("anasim", "analysis", "simcore", "strategies"):
        shutil.copytree(ROOT / package, tmp_path / "other" / package)
    with (tmp_path / "other" / "simcore" / "runtime" / "chance.py").open("a") as file:
        file.write("EDITED = True\n")
    with cluster.connect(machines.address) as jobs:
        stranger = machines.add_worker({"PYTHONPATH": str(tmp_path / "other")})
        machines.wait_for(2)
        with pytest.raises(anasim.BadInput, match="joined late"):
            run_match(match, 10**6, jobs=jobs, chunk_games=200)
    status, _, err = command(f"{RUN} --scheduler {machines.address}")
    stranger.kill()
    assert status == 2
    assert re.fullmatch(r"anasim: worker tcp://127.0.0.1:\d+ has anasim .*, and this is anasim .*\n", err)
    assert not Path("a").exists()


def test_a_lost_scheduler_leaves_a_run_to_resume(machines, match, tmp_path, monkeypatch):
    """The last test with the scheduler, since it ends it."""
    monkeypatch.setitem(dask.config.config["distributed"]["comm"]["timeouts"], "connect", "2s")
    machines.wait_for(1)
    with cluster.connect(machines.address) as jobs, pytest.raises(ConnectionError, match="was lost"):
        run_match(match, 10**6, jobs=jobs, out=tmp_path, on_progress=lambda _: machines.scheduler.kill())
    assert anasim.run(50, resume=True, out=tmp_path).games_played == 50


class AtOnce:
    """Stands in for Dask's client. It gives the first tasks up, as if their workers had died."""

    def __init__(self, lost=0):
        self.lost = lost

    def nthreads(self):
        return {"one": 2}

    def submit(self, errand, *arguments, pure):
        def result():
            self.lost -= 1
            if self.lost >= 0:
                raise KilledWorker("task", None, 3)
            return errand(*arguments)

        return SimpleNamespace(result=result)


def test_a_task_that_dask_gives_up_is_sent_again_unless_it_kills_every_worker(match):
    assignments = [Assignment(match, 5, 9)]
    pieces = cluster.Cluster(AtOnce(lost=2), "").play(assignments)
    assert [game for games, _ in pieces for game in games] == list(range(5, 14))
    with pytest.raises(anasim.GameError, match=r"games 5 to 5 of seed 3 ended one worker .* --resume"):
        list(cluster.Cluster(AtOnce(lost=99), "").play(assignments))


def test_a_task_that_proves_slow_gives_games_back(match, monkeypatch):
    monkeypatch.setattr(cluster, "_LONGEST_SECONDS", 0)
    assignments = [Assignment(match, 0, 9), Assignment(match, 50, 3)]
    pieces = list(cluster.Cluster(AtOnce(), "").play(assignments))
    assert [results.games["game"].tolist() for _, results in pieces] == [[k] for k in (*range(9), 50, 51, 52)]


def test_an_address_that_does_not_answer(command, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        status, _, err = command(f"{RUN} --scheduler 127.0.0.1:{silent.getsockname()[1]}")
    assert (status, err.count("\n"), "does not answer" in err) == (2, 1, True)
    assert not Path("a").exists()


def test_without_dask_the_extra_is_named(command, monkeypatch, machines):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = command(f"{RUN} --scheduler {machines.address}")
    assert (status, "'.[cluster]'" in err) == (2, True)


def test_without_the_option_nothing_listens():
    seen = []
    anasim.run(100, strategy="random", progress=lambda _: seen.append(listening(psutil.Process())))
    assert seen
    assert not any(seen)
