"""What the public functions give can be copied, and sent to a process that shares no memory with this one."""

import copy
import multiprocessing
import operator
import pickle
from concurrent.futures import ProcessPoolExecutor
from operator import attrgetter, methodcaller

import pytest
from pandas.testing import assert_frame_equal

import anasim
from anasim import estimates, strategy
from tests import ROOT

QUICK = {"seed": 3, "strategy": "random"}


@pytest.fixture(scope="module")
def elsewhere():
    """Calls a function in a spawned process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield lambda function, *args: pool.submit(function, *args).result(300)


@pytest.fixture
def position():
    position = anasim.Position(players=3, seed=3, game=2, boards="b", set={"anomaly.vp": -5})
    for _ in range(40):
        position.play(position.suggest("standard").upper())
    return position


@pytest.mark.parametrize(
    "strategy",
    ["random", "standard", "search", "expert", "master", ROOT / "examples/strategies/scholar.py"],
    ids=lambda strategy: getattr(strategy, "name", strategy),
)
def test_a_position_suggests_the_same_move_elsewhere(position, strategy, elsewhere):
    move = position.suggest(strategy)
    assert elsewhere(methodcaller("suggest", strategy), position) == move


def test_a_position_that_comes_back_has_the_same_game_to_come(position, elsewhere):
    twin = elsewhere(methodcaller("copy"), position)
    while not position.over:
        move = position.suggest("standard")
        assert twin.suggest("standard") == move
        position.play(move)
        twin.play(move)
    twin = elsewhere(copy.deepcopy, twin)
    assert (twin.over, twin.state(), twin.chance) == (True, position.state(), position.chance)


def test_a_position_takes_along_the_files_that_it_has_read(write, tmp_path, elsewhere):
    rules = write("rules.toml", "[anomaly]\nvp = -6")
    strategy = write("last.py", "def choose(game):\n    return list(game.moves)[-1]")
    position = anasim.Position(seed=3, rules=rules)
    assert position.suggest(strategy) == position.moves()[-1]
    for name in (rules, strategy):
        (tmp_path / name).unlink()
    assert elsewhere(methodcaller("suggest", strategy), position) == position.moves()[-1]


@pytest.mark.parametrize("stored", [False, True])
def test_runs_replays_and_studies(stored, tmp_path, elsewhere):
    run = anasim.run(6, seed=3, strategy=["expert", "standard"], out=tmp_path / "run" if stored else None)
    study = anasim.study("warps-edge", 30, seed=3, out=tmp_path / "study" if stored else None)
    told, summary = anasim.replay(run, 4), study.summary()
    assert_frame_equal(elsewhere(attrgetter("players"), copy.deepcopy(run)), run.players)
    assert elsewhere(anasim.replay, run, 4) == told == copy.deepcopy(told)
    assert elsewhere(methodcaller("summary"), copy.deepcopy(study)) == summary


@pytest.mark.parametrize(
    "ask",
    [
        lambda: anasim.compare(set="anomaly.vp=-6", games=20, **QUICK),
        lambda: anasim.tournament(["random", "novice"], games=12, players=2, seed=3),
    ],
    ids=["answer", "tournament"],
)
def test_results(ask, elsewhere):
    result = ask()
    twin = elsewhere(copy.deepcopy, result)
    assert (type(twin), repr(twin)) == (type(result), repr(result))
    assert all(twin.tables[name].equals(table) for name, table in result.tables.items())


def test_totals(elsewhere):
    totals = estimates.Totals()
    totals.add("paths", estimates.win_rates, anasim.run(20, **QUICK).players, "path")
    assert_frame_equal(elsewhere(copy.deepcopy, totals).tables()["paths"], totals.tables()["paths"])


def test_errors_keep_their_kind_and_notes(elsewhere):
    with pytest.raises(anasim.BadInput, match="nobody"):
        elsewhere(anasim.open_run, "nobody")
    for kind in (anasim.BadInput, anasim.GameError):
        error = kind("the cause")
        error.add_note("a note")
        twin = elsewhere(copy.deepcopy, error)
        assert (type(twin), twin.args, twin.__notes__) == (kind, error.args, ["a note"])


@pytest.mark.parametrize("module", [anasim, estimates, strategy], ids=attrgetter("__name__"))
def test_every_public_name_can_be_sent(module):
    named = [getattr(module, name) for name in module.__all__]
    assert all(map(operator.is_, pickle.loads(pickle.dumps(named)), named))
