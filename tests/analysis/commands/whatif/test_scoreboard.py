"""The scoreboard that a comparison opens with, and variants that hardly differ from their baseline."""

import numpy as np
import pandas as pd
import pytest

from analysis.commands.compare import pairing
from analysis.commands.compare.command import compare
from analysis.commands.compare.standings import scoreboard
from analysis.estimates.pairs import paired
from tests.analysis.commands.whatif.test_compare import QUICK, RICH, played

KINDS = ["path", "leader", "condition", "seat"]


def test_it_comes_first_and_has_each_versions_worst_groups(tmp_path, no_figures):
    variants = {"rich": RICH, "baseline": "leaders.wolfe.deal=never"}
    answer = compare(variant=variants, out=tmp_path, **QUICK)
    board = answer.tables["scoreboard"].set_index(["name", "kind"])
    for name, changes in {"baseline": None, "rich": RICH, "baseline (variant)": variants["baseline"]}.items():
        players = played(400, set=changes).players
        for kind in KINDS:
            wins = players.groupby(kind, observed=True)["win"]
            gaps, found = (wins.mean() - 0.25).abs(), board.loc[name, kind]
            assert found["group"] == f"{'Seat ' * (kind == 'seat')}{gaps.idxmax()}"
            assert (found["gap"], found["games"]) == (pytest.approx(gaps.max()), wins.size()[gaps.idxmax()])
    assert board.loc["rich", "path"]["group"] == "Harmony" and board.loc["rich", "path"]["low"] > 0.1
    assert answer.summary.startswith("Worst gap")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.index("<h2>Scoreboard") == page.index("<h2>")
    assert len(pd.read_csv(tmp_path / "scoreboard.csv")) == 12


def test_stored_runs_have_their_own_fair_shares():
    two = played(200, players=2, strategy=["novice", "random"])
    board = compare(played(200), two).tables["scoreboard"]
    assert list(board["fair"]) == [0.25] * 4 + [0.5] * 4


def test_against_the_chronobot_seats_are_left_out():
    board = compare(set="anomaly.vp=-4", strategy="standard,chronobot", games=60, seed=1, jobs=1)
    assert "seat" not in set(board.tables["scoreboard"]["kind"]) and "Paths, variant" in board.summary


def test_retuning_gives_one_before_and_one_after():
    options = {"strategy": "novice", "set": "anomaly.vp=-9", "games": 90, "seed": 1, "jobs": 1}
    answer = compare(retune=True, tunings=3, tuning_games=100, **options)
    assert answer.tables["scoreboard_before_adapting"].equals(compare(**options).tables["scoreboard"])
    assert len(answer.tables["scoreboard"]) == 8 and "after adapting" in answer.summary.splitlines()[0]


def test_a_checkpoint_without_each_arms_counts_still_gets_one(tmp_path, monkeypatch, no_figures):
    options = QUICK | {"set": "leaders.wolfe.deal=never"}
    with monkeypatch.context() as former:
        former.setattr(pairing, "_paired_and_counted", paired)
        compare(out=tmp_path, **options)
    old, new = (
        each.tables["scoreboard"] for each in (compare(out=tmp_path, resume=True), compare(**options))
    )
    assert list(old["gap"]) == pytest.approx(list(new["gap"]))
    assert (old["high"] >= new["high"] - 0.005).all()


def seats(rates, games):
    rows = {"measure": "win_rate", "kind": "seat", "group": list("1234"), "unpaired_error": 1.0}
    counts = dict.fromkeys(["games", *pairing.COUNTS], games)
    return pd.DataFrame(rows | counts | {"baseline": rates, "variant": rates})


@pytest.mark.parametrize(("gap", "tunings"), [(0, 1), (0.06, 1), (0, 5)])
def test_the_interval_holds_the_true_worst_gap(gap, tunings):
    """With several tunings, each has habits of its own that move the rates more than its games do."""
    dice, truth, held = np.random.default_rng(1), 0.25 + gap * np.array([1, -1 / 3, -1 / 3, -1 / 3]), []
    for _ in range(40):
        habits = dice.normal(0, 0.03 * (tunings > 1), (tunings, 4))
        rounds = [seats(dice.binomial(2000, truth + each) / 2000, 2000) for each in habits]
        row = scoreboard({"v": rounds}, (False, False)).iloc[0]
        held.append(row["low"] <= gap <= row["high"] < gap + (0.06 if tunings == 1 else 0.3))
    assert np.mean(held) >= 0.9


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("evacuation.cap=90", "The change never came into play"),
        ("buildings.415.vp=9", "The change hardly came into play"),
    ],
)
def test_a_change_that_does_not_come_into_play_is_not_told_as_no_effect(change, words):
    summary = compare(set=change, **QUICK).summary
    assert words in summary and "Nothing moved" not in summary
    assert "came into play" not in compare(set=RICH, **QUICK).summary
