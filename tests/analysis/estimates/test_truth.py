"""The estimates tell the truth: they find what is planted, at its size, and little where nothing is."""

import numpy as np
import pandas as pd
import pytest

from analysis.commands.report.comparisons import compare
from analysis.commands.report.gathering import gather
from analysis.estimates.intervals import rate_differences
from analysis.estimates.verdicts import FINDING
from analysis.estimates.wins import win_rate_table
from anasim import estimates as e
from tests import invented

RUNS = 1000


def many_runs(games, seed, **planted):
    """`RUNS` small runs in one table."""
    players = invented.seats(RUNS * games, seed, **planted)
    return players.assign(run=players["game"] // games)


def covered(table, truth):
    return ((table["low"] <= truth) & (truth <= table["high"])).mean()


def doubled(column, name):
    return lambda table: 1 + (table[column] == name)


def test_planted_advantages_are_the_findings_at_their_sizes(tmp_path):
    # Wolfe weighs 2 against three of 1, so he wins 40% and Samira 25%; each other Path wins 22.5%.
    run = invented.stored_run(tmp_path, 20_000, strength=doubled("leader", "Captain Wolfe"))
    found = compare(gather(run), 0.04).query("verdict == 'finding'")
    assert list(found["subject"]) == ["Captain Wolfe", "Dominance"]
    assert list(found["difference"]) == pytest.approx([0.15, 0.075], abs=0.015)


@pytest.mark.parametrize("games", [20, 200])
def test_about_95_percent_of_win_rate_intervals_hold_the_truth(games):
    table = e.win_rates(many_runs(games, 1, strength=doubled("path", "Harmony")), ["run", "path"])
    assert 0.93 <= covered(table, np.where(table["path"] == "Harmony", 0.4, 0.2)) <= 0.97


def test_intervals_hold_for_a_group_with_two_seats_in_each_game():
    players = many_runs(100, 2, strength=lambda table: 1 + (table["seat"] <= 2))
    assert 0.93 <= covered(e.win_rates(players[players["seat"] <= 2], "run"), 1 / 3) <= 0.97


def test_intervals_hold_when_all_players_of_a_game_share_its_luck():
    rng, players = np.random.default_rng(3), many_runs(100, 3)
    luck = rng.normal(size=RUNS * 100).repeat(4) + 0.3 * rng.normal(size=len(players))
    assert 0.93 <= covered(e.means(players.assign(luck=luck), "luck", "run"), 0) <= 0.97
    assert 0.93 <= covered(e.rates(players.assign(luck=luck), "luck", "run"), 0.5) <= 0.97


def test_about_95_percent_of_leader_gap_intervals_hold_the_truth():
    table = e.win_rate_gaps(
        many_runs(200, 4, strength=doubled("leader", "Captain Wolfe")), within=["run", "path"]
    )
    assert 0.93 <= covered(table, np.where(table["path"] == "Dominance", 0.15, 0)) <= 0.97


def runs_that_flag_a_path(players):
    table = e.against_fair(win_rate_table(e.win_rates.sums(players, ["run", "path"])))
    assert table["run"].nunique() == RUNS
    suspects = table[table.groupby("run")["p_value"].transform("min") < 0.1]  # judging all is slow
    return sum((e.judge(run, threshold=0)["verdict"] == FINDING).any() for _, run in suspects.groupby("run"))


@pytest.mark.parametrize("games", [10, 200])
def test_at_most_7_percent_of_small_runs_flag_one_of_four_identical_paths(games):
    assert runs_that_flag_a_path(many_runs(games, 5)) <= 0.07 * RUNS


def test_the_test_of_a_gap_keeps_its_error_rate():
    players = many_runs(60, 6)
    wolfe, samira = (
        e.win_rates.sums(players[players["leader"] == name], "run")
        for name in ("Captain Wolfe", "Treasure Hunter Samira")
    )
    assert (rate_differences(wolfe, samira)["p_value"] <= 0.05).mean() <= 0.06


def test_the_games_said_to_be_needed_find_the_difference_four_times_in_five():
    games = e.games_needed(0.25, 0.15, tests=4)
    players = many_runs(games, 7, strength=doubled("path", "Harmony"))
    harmony = e.win_rates(players, ["run", "path"]).query("path == 'Harmony'")
    assert 0.72 <= (harmony["p_value"] <= 0.05 / 4).mean() <= 0.88


def test_the_better_leader_is_chosen_for_each_condition():
    def strength(table):
        suited = (table["leader"] == "Captain Wolfe") == (table["condition"] == "Industrial Revolution")
        return 1 + 2 * (suited & (table["path"] == "Dominance"))

    table = e.chosen_leader_win_rates(invented.seats(60_000, 8, strength=strength)).set_index("path")
    assert table.loc["Dominance", "win_rate"] == pytest.approx(0.5, abs=0.025)
    assert table.loc["Dominance", "games"] == pytest.approx(60_000 / 16, rel=0.1)


def test_choosing_between_equal_leaders_gains_nothing():
    # Harmony alone has a choice: picking and measuring in the same games would give it a few points.
    players = invented.seats(40 * 200, 9, players=2, paths=[0, 1])
    players.loc[players["path"] == "Dominance", "leader"] = "Captain Wolfe"
    tables = pd.concat(e.chosen_leader_win_rates(run) for _, run in players.groupby(players["game"] // 200))
    assert tables.query("path == 'Harmony'")["win_rate"].mean() == pytest.approx(0.5, abs=0.02)


def test_a_card_that_favours_a_path_is_found_at_its_size():
    games = invented.tables(20_000)["games"]
    dealt = (games.filter(like="endgame_") == "water").any(axis=1).to_numpy().repeat(4)
    players = invented.seats(20_000, 10, strength=lambda table: 1 + (dealt & (table["path"] == "Progress")))
    top = e.judge(e.endgame_effects(games, players)).iloc[0]
    assert (top.card, top.path, top.verdict) == ("water", "Progress", FINDING)
    assert top.difference == pytest.approx(0.15, abs=0.02)
