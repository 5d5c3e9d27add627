"""Each estimate on tables small enough to work out by hand, and chunks against the whole."""

import re
import runpy

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analysis.commands.report import gathering
from analysis.estimates.sums import add_sums
from analysis.estimates.verdicts import EVEN, FINDING, UNDECIDED
from analysis.runs.items import building_stacks
from anasim import estimates
from anasim import estimates as e
from simcore.anachrony.rulebook import load_rules
from tests import ROOT, invented

GAMES = pd.DataFrame(
    {
        "game": [0, 1, 2],
        "eras": [1, 2, 2],
        "timeline_1": ["Pods", "Vat", "Vat"],
        "timeline_2": ["Vat", "Pods", "Drill"],
        "endgame_1": ["water", "water", "morale"],
        "offered_labs": [0b01, 0b11, 0b01],
    }
)
PLAYERS = pd.DataFrame(
    [
        (0, 1, "Harmony", 50, 1, 1.0, 10, 5),
        (0, 2, "Progress", 44, 2, 0.0, 12, None),
        (1, 1, "Progress", 40, 1, 0.5, 9, 7),
        (1, 2, "Harmony", 40, 1, 0.5, 9, None),
        (2, 1, "Harmony", 30, 2, 0.0, 5, None),
        (2, 2, "Progress", 36, 1, 1.0, 3, None),
    ],
    columns=["game", "seat", "path", "score", "rank", "win", "score_at_impact", "evacuation_era"],
)
BUILDS = pd.DataFrame(
    [(0, 1, 1, "401"), (1, 1, 2, "401"), (2, 2, 2, "Vat")], columns=["game", "seat", "era", "item"]
)


def column(table, key, value):
    return table.set_index(key)[value].to_dict()


def test_a_shared_victory_counts_as_its_fraction():
    table = e.win_rates(PLAYERS[PLAYERS["game"] < 2])
    assert column(table, "path", "win_rate") == {"Harmony": 0.75, "Progress": 0.25}
    assert list(table["fair"]) == [0.5, 0.5]


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (0, 20), (7, 20), (20, 20), (260, 1000)])
def test_one_seat_a_game_gives_the_textbook_interval(wins, games):
    players = pd.DataFrame({"game": range(games), "path": "Harmony", "win": np.arange(games) < wins})
    row = e.win_rates(players).iloc[0]
    assert (row.low, row.high) == pytest.approx(stats.binomtest(wins, games).proportion_ci(method="wilson"))


def test_copies_of_a_row_within_its_game_add_no_certainty():
    players = invented.seats(200, seed=1)
    for estimate in (e.win_rates, lambda rows: e.means(rows, "score", "path")):
        pd.testing.assert_frame_equal(estimate(pd.concat([players] * 3)), estimate(players))


def test_a_mean_has_students_interval_and_none_from_one_game():
    row = e.means(PLAYERS, "score", "path").iloc[0]
    assert (row.low, row.high) == pytest.approx(stats.ttest_1samp([50, 40, 30], 0).confidence_interval())
    assert e.means(PLAYERS[:2], "score")[["low", "high"]].isna().all(axis=None)


def test_null_is_never_in_a_rate_and_left_out_of_a_mean():
    assert e.rates(PLAYERS, "evacuation_era")["rate"].item() == pytest.approx(2 / 6)
    assert column(e.means(PLAYERS, ["evacuation_era", "score"]), "measure", "mean") == {
        "evacuation_era": 6,
        "score": 40,
    }


def test_head_to_head_counts_a_tie_as_half():
    table = e.head_to_head(PLAYERS[:4].sample(frac=1, random_state=0))
    assert column(table, "path", "ahead") == {"Harmony": 0.75, "Progress": 0.25}


def test_endgame_effect_is_with_the_card_less_without():
    table = e.endgame_effects(GAMES, PLAYERS).set_index(["card", "path"])
    assert list(table.loc[("water", "Harmony"), ["win_rate", "other_win_rate", "difference"]]) == [
        0.75,
        0,
        0.75,
    ]


def test_players_tied_at_the_impact_share_the_better_place():
    assert column(e.impact_win_rates(PLAYERS), "place", "win_rate") == {1: 0.25, 2: 1}


def test_margins_lengths_and_spread():
    assert column(e.winning_margins(PLAYERS), "margin", "games") == {0: 1, 6: 2}
    assert column(e.shares(GAMES, "eras"), "eras", "share") == pytest.approx({1: 1 / 3, 2: 2 / 3})
    assert list(e.score_spread(PLAYERS).loc[0, ["p5", "median", "p95", "mean"]]) == [30, 40, 50, 40]


def test_a_superproject_is_on_offer_only_if_the_game_reaches_it():
    table = e.item_stats(GAMES, PLAYERS, BUILDS, {"offered_labs": ["401", "402", "403"]}).set_index("item")
    assert table["games_offered"].to_dict() == {"401": 3, "402": 1, "403": 0, "Pods": 2, "Vat": 2, "Drill": 1}
    assert list(table.loc["401", ["built", "era", "win_rate"]]) == pytest.approx([2 / 3, 1.5, 0.75])
    assert table.loc["402", "built"] == 0
    assert np.isnan(table.loc["402", "win_rate"]) and np.isnan(table.loc["403", "built"])


def test_builds_are_shared_out_by_the_builders_path():
    table = e.build_shares(PLAYERS, BUILDS)
    assert column(table, ["item", "path"], "share") == {
        ("401", "Harmony"): 0.5,
        ("401", "Progress"): 0.5,
        ("Vat", "Progress"): 1,
    }


def test_sources_add_up_to_the_score():
    players = invented.tables(50)["players"]
    totals = e.score_sources(players).groupby("path", observed=True)["vp"].sum()
    assert list(totals) == pytest.approx(list(e.score_spread(players)["mean"]))


def test_a_finding_needs_both_the_test_and_the_size():
    rows = pd.DataFrame(
        [
            ("small but sure", 0.01, 0.009, 0.011, 1e-9),
            ("large but unsure", 0.2, -0.1, 0.5, 0.2),
            ("sure only before the correction", 0.1, 0.001, 0.2, 0.045),
            ("large and sure", -0.05, -0.06, -0.04, 1e-9),
        ],
        columns=["name", "difference", "low", "high", "p_value"],
    )
    assert list(column(e.judge(rows), "name", "verdict").items()) == [
        ("large but unsure", UNDECIDED),
        ("sure only before the correction", UNDECIDED),
        ("large and sure", FINDING),
        ("small but sure", EVEN),
    ]


def test_the_correction_is_scipys():
    p_values = np.random.default_rng(1).random(40).round(2) ** 3
    rows = pd.DataFrame({"difference": 0.0, "low": -1, "high": 1, "p_value": p_values})
    assert list(e.judge(rows)["corrected_p"]) == pytest.approx(stats.false_discovery_control(p_values))


@pytest.mark.parametrize("spacing", [1, 3, 10**9 + 1])
def test_neither_the_order_of_rows_nor_gaps_between_games_matter(spacing):
    whole, stacks = invented.tables(100, strategies=("a", "b", "a")), building_stacks(load_rules())
    # An odd spacing keeps odd games odd.
    moved = {
        name: rows.assign(game=rows["game"] * spacing + 50).sample(frac=1, random_state=0)
        for name, rows in whole.items()
    }
    plan = gathering._plan(**moved, stacks=stacks)
    for name, (estimate, *arguments) in gathering._plan(**whole, stacks=stacks).items():
        pd.testing.assert_frame_equal(estimate(*plan[name][1:]), estimate(*arguments), obj=name)


def test_games_may_have_different_numbers_of_players():
    players = pd.concat([PLAYERS, PLAYERS[:1].assign(seat=3, path="Salvation", score=48, rank=2, win=0.0)])
    assert column(e.winning_margins(players), "margin", "games") == {0: 1, 2: 1, 6: 1}
    assert column(e.head_to_head(players), ["path", "opponent"], "games")["Harmony", "Salvation"] == 1
    assert column(e.impact_win_rates(players), "place", "games") == {1: 3, 2: 2}


def test_every_estimate_of_the_report_is_the_same_from_chunks():
    whole, stacks = invented.tables(300), building_stacks(load_rules())
    chunks = [invented.part(whole, games) for games in (range(1), range(1, 120), range(120, 300))]
    plans = [gathering._plan(**chunk, stacks=stacks) for chunk in chunks]
    for name, (estimate, *arguments) in gathering._plan(**whole, stacks=stacks).items():
        added = estimate.finish(add_sums(estimate.sums(*plan[name][1:]) for plan in plans))
        pd.testing.assert_frame_equal(added, estimate(*arguments), obj=name)


def test_the_example_shows_every_public_estimate(capsys):
    example = ROOT / "examples/estimates.py"
    runpy.run_path(str(example))
    assert "Games needed" in capsys.readouterr().out
    assert set(re.findall(r"\be\.(\w+)", example.read_text(encoding="utf-8"))) == set(estimates.__all__)
