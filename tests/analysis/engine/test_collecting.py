"""`collect`, the one loop that plays arms."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from analysis.engine import collecting
from analysis.engine.collecting import Experiment, collect, games_to_play
from analysis.engine.options import make_match
from analysis.engine.workspace import Workspace
from analysis.estimates.saving import from_plain, to_plain
from anasim import estimates as e
from simcore.anachrony.driving.family import with_subject
from strategies.catalog import load_strategy
from tests import invented
from tests.helpers import run_match


def test_arms_play_the_same_deals_and_a_shared_one_plays_once(monkeypatch):
    monkeypatch.setattr(collecting, "CHUNK_GAMES", 80)
    match, sizes, counted = make_match(seed=1, players=3, strategy="novice"), [], []

    def measure(totals, baseline, arm):
        deal = ["game", "seat", "path", "leader", "condition"]
        pd.testing.assert_frame_equal(baseline.own[deal], arm.own[deal])
        sizes.append(len(arm.own))
        totals.add("score", e.paired, baseline.own, arm.own, "score")

    weaker = with_subject(match, load_strategy("random", match.rulebook))
    experiments = [Experiment([match, replace(match)], 50, measure, "same")]
    experiments.append(Experiment([match, weaker], 120, measure, "weaker"))
    found = collect(Workspace(progress=counted.append), experiments)
    assert sizes == [50, 80, 40]
    assert sum(counted) == games_to_play(experiments) == 120 + 50 + 120
    assert found["same"]["score"]["changed"].item() == 0
    assert found["weaker"]["score"]["high"].item() < 0


def test_an_experiment_can_begin_at_any_game():
    match = make_match(seed=1, strategy="random")

    def measure(totals, played):
        totals.add("score", e.means, played.players, "score")

    found = collect(Workspace(), [Experiment([match], 20, measure, first=30)])[""]["score"]
    assert found["mean"].item() == pytest.approx(
        run_match(match, 50).players.query("game >= 30").score.mean()
    )


def test_totals_that_were_saved_on_the_way_end_the_same_to_the_last_bit():
    players = invented.seats(400, 1).assign(third=lambda rows: rows["score"] / 3)
    whole, saved = e.Totals(), e.Totals()
    for number, (_, chunk) in enumerate(players.groupby(players["game"] // 10)):
        for totals in (whole, saved):
            totals.add(("means", 1), e.means, chunk, "third", ["path", "seat"])
            totals.add("late", e.win_rates, chunk[chunk["game"] > 200], "leader")
        if number % 7 == 0:
            saved = from_plain(json.loads(json.dumps(to_plain(saved))))
    for name, table in whole.tables().items():
        pd.testing.assert_frame_equal(saved.tables()[name], table, check_exact=True)
