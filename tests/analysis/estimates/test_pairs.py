"""Paired estimates, and arms that change one player."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analysis.estimates.sums import add_sums
from anasim import estimates as e
from tests import invented


def test_identical_arms_differ_by_exactly_nothing():
    players = invented.seats(300, 1)
    table = e.paired(players, players.sample(frac=1, random_state=0), by="leader")
    assert len(table) == 16
    assert (table[["changed", "difference", "low", "high"]] == 0).all(axis=None)
    assert (table["p_value"] == 1).all()


def test_one_row_a_game_gives_students_paired_test():
    before, after = (invented.seats(50, seed).query("seat == 1") for seed in (1, 2))
    row, expected = e.paired(before, after, "score").iloc[0], stats.ttest_rel(after.score, before.score)
    assert (row.low, row.high, row.p_value) == pytest.approx(
        (*expected.confidence_interval(), expected.pvalue)
    )


def test_arms_that_share_no_game_are_compared_unpaired():
    before, after = (invented.seats(500, seed).query("seat == 1") for seed in (1, 2))
    parts = [e.paired.sums(before, after[:0], "score"), e.paired.sums(before[:0], after, "score")]
    expected = np.hypot(before.score.sem(), after.score.sem())
    assert e.paired.finish(add_sums(parts))["error"].item() == pytest.approx(expected, rel=0.001)
    assert e.paired(before, after, "score")["unpaired_error"].item() == pytest.approx(expected)


def test_intervals_hold_when_the_arms_have_different_rows():
    rng, before = np.random.default_rng(1), invented.seats(100_000, 1)
    before["run"], before["score"] = before["game"] // 100, before["score"] + 30 * (before["game"] % 3)
    after = before.assign(score=before["score"] + rng.normal(2, 3, len(before)))
    before = before.sample(frac=0.9, random_state=1)
    after.loc[rng.random(len(after)) < 0.2, "score"] = np.nan
    table = e.paired(before, after, "score", "run")
    assert 0.93 <= ((table["low"] <= 2) & (table["high"] >= 2)).mean() <= 0.97


def test_chunks_add_up_to_the_whole():
    before, after = invented.seats(400, 1), invented.seats(400, 2)
    totals = e.Totals()
    for first in range(0, 400, 20):
        arms = (arm[arm["game"].between(first, first + 19)] for arm in (before, after))
        totals.add("paths", e.paired, *arms, by="path")
    pd.testing.assert_frame_equal(totals.tables()["paths"], e.paired(before, after, by="path"))


def test_a_group_in_only_one_arm_has_no_difference():
    players = invented.seats(100, 1)
    table = e.paired(players, players[players["path"] != "Harmony"], "win", "path").set_index("path")
    assert table.loc["Harmony", ["variant", "difference", "low"]].isna().all()
    assert table.loc["Harmony", "p_value"] == 1
