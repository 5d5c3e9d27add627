"""A small version of benchmarks/playtests.py, with `random` players, who are quick."""

from dataclasses import replace

import numpy as np
import pytest

from analysis.commands.playtests import judging as j
from analysis.commands.playtests.design import Design
from analysis.commands.playtests.simulating import Outcomes, logged
from analysis.engine.options import make_match
from benchmarks import playtests as bench


@pytest.fixture(scope="module")
def world():
    match = make_match(strategy="random", seed=1)
    games = bench.ordinary_games(replace(match, seed=100), 6000, np.random.default_rng(1))
    pool = bench.Pool(match, 50)
    pool.copies_of(games, np.random.default_rng(0))  # all tables at once, which is quicker
    return pool, games


def judged(pool, games):
    copies = pool.copies_of(games, np.random.default_rng(2))
    return j.judge(Design(games, pool.names), logged(games), copies).set_index(["measure", "name"])


def test_at_most_7_percent_of_500_simulated_logs_contradict_and_none_of_12_games_agrees(world):
    found = bench.trials(*world, 12, 500, bench.NOTHING_PLANTED["as simulated"])
    assert 0.01 <= found["any"].mean() <= 0.07
    assert not found["Progress agrees"].any()


def test_unequal_people_with_favourite_paths_are_not_taken_for_a_change_of_balance(world, monkeypatch):
    monkeypatch.setattr(bench, "SKILL", 10)
    assert bench.trials(*world, 100, 40, bench.unequal_people)["balance"].mean() <= 0.1

    def nameless(games, rng):
        games = bench.unequal_people(games, rng)
        return [game._replace(players=tuple(one._replace(name="") for one in game.players)) for game in games]

    assert bench.trials(*world, 100, 10, nameless)["balance"].mean() >= 0.7


def test_lower_scores_are_skill_and_not_balance(world):
    pool, games = world
    before, after = (judged(pool, bench.with_points(games[:100], lambda _, vp=vp: vp)) for vp in (0, -8))
    assert after.loc[(j.POINTS, j.MEAN_SCORE), "verdict"] == "differs"
    assert list((after["gap"] - before["gap"]).round(6)) == [-8] + [0] * (len(after) - 1)


def test_a_planted_gain_is_found_at_its_size(world):
    pool, games = world
    games = [game for game in games if len(game.players) == 4][:300]
    found = judged(pool, bench.progress_gains(8)(games, None))
    lead = found.loc[j.LEAD, "Progress"]
    assert lead["gap_low"] < 8 * 3 / 4 < lead["gap_high"]  # a quarter goes into the table's mean
    assert (lead["verdict"], found.loc[(j.WINS, "Progress"), "verdict"]) == ("differs", "differs")


def test_a_long_simulated_log_agrees(world):
    pool, games = world
    wins = judged(pool, games[:1000]).loc[j.WINS]
    assert list(wins.loc[wins["kind"] == "path", "verdict"]) == ["agrees"] * 4


def test_a_path_that_one_person_always_plays_cannot_be_told(world):
    pool, games = world
    games = [
        game._replace(players=tuple(one._replace(name="ABCD"[one.place.path]) for one in game.players))
        for game in bench.progress_gains(30)(games[:100], None)
    ]
    row = judged(pool, games).loc[j.WINS, "Progress"]
    assert (row["people"] > 0.8, row["verdict"], row["doubt"]) == (True, "cannot tell", j.SAME_PEOPLE)


def test_the_games_needed_are_those_of_a_test_of_one_rate(world):
    """Four nameless players who win by lot: the textbook's number, for so many tests."""
    pool, games = world
    games = bench.paths_and_winners([game for game in games if len(game.players) == 4][:20], None)
    wins = np.eye(4)[np.random.default_rng(3).integers(4, size=(4000, 20))]
    found = j.judge(Design(games, pool.names), logged(games), Outcomes(0 * wins, wins))
    textbook = (2.576 + 0.842) ** 2 * 0.25 * 0.75 / 0.1**2  # four tests at 1% each, and a power of 80%
    assert list(found["games_needed"]) == pytest.approx([textbook] * 4, rel=0.08)
