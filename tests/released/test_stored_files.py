"""What a release stored must keep opening. Once released, never make its files again.

Each holds the command that made it. The checkpoints are of commands that were interrupted half way.
"""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import anasim


def stored(name, tmp_path):
    return shutil.copytree(Path(__file__).with_name("stored") / name, tmp_path / "old")


@pytest.fixture
def folder(tmp_path):
    return stored("format-1", tmp_path)


def test_it_opens_and_reports(folder):
    run = anasim.open_run(folder)
    assert (run.info["format"], run.games_played, run.partial, len(run.players)) == (1, 40, False, 160)
    assert run.rulebook.get("anomaly.vp") == -4
    assert "anomaly.vp" in run.report().read_text(encoding="utf-8")
    reported = pd.read_csv(folder / "tables" / "win_rate_by_path.csv", index_col="path").win_rate
    played = pd.read_parquet(folder / "players").groupby("path", observed=True).win.mean()
    assert reported.to_dict() == pytest.approx(played.to_dict(), abs=1e-4)


def test_the_players_of_the_first_release_keep_their_games(tmp_path):
    folder = stored("format-1-players", tmp_path)
    before = anasim.open_run(folder).players
    assert set(before.strategy) == {"standard", "search", "builder"}
    now = anasim.run(5, seed=1, strategy=["standard", "search", "builder"]).players
    pd.testing.assert_frame_equal(now[: len(before)], before)
    pd.testing.assert_frame_equal(anasim.run(5, out=folder, resume=True).players, now)


@pytest.mark.parametrize("name", ["format-1-players", "format-1-python", "format-2"])
def test_it_is_replayed_and_extended_in_its_own_format(name, tmp_path):
    run = anasim.open_run(folder := stored(name, tmp_path))
    before, trust = run.players, name == "format-1-python"
    assert [each["score"] for each in anasim.replay(run, 1, trust).scores] == list(
        before.query("game == 1").score
    )
    longer = anasim.run(run.games_played + 1, out=folder, resume=True, trust=trust)
    assert (longer.info["format"], (folder / "moves").exists()) == (run.info["format"], name == "format-2")
    pd.testing.assert_frame_equal(longer.players[: len(before)], before)


FORMER = ["rulings.give_up_returns_warp=true", "rulings.give_up_tires_at_once=true"]
SIDE_B = {"seed": 1, "boards": "b", "strategy": ["standard", "random"] * 2}


def test_a_run_on_side_b_keeps_the_rulings_that_it_was_played_with(tmp_path, no_figures):
    run = anasim.open_run(folder := stored("format-1-side-b", tmp_path))
    before, sets = run.players, ["anomaly.paradox_limit=1"]
    assert [f"{key}=true" for key, _, new in run.rulebook.changes() if new is True] == FORMER
    assert run.info["command"].endswith(f"--set {FORMER[0]} --set {FORMER[1]}")
    assert "give_up_returns_warp" in run.report().read_text(encoding="utf-8")
    assert not anasim.run(30, **SIDE_B, set=sets).players.equals(before)
    for game, rows in before.groupby("game"):
        assert [each["score"] for each in anasim.replay(run, game).scores] == list(rows.score)
    with pytest.raises(anasim.BadInput, match="--set differs"):
        anasim.run(40, out=folder, resume=True, set=[*sets, "rulings.give_up_returns_warp=false"])
    longer = anasim.run(40, out=folder, resume=True, set=sets)
    pd.testing.assert_frame_equal(longer.players, anasim.run(40, **SIDE_B, set=sets + FORMER).players)
    assert longer.rulebook == run.rulebook


def test_a_run_in_which_no_building_can_be_given_up_has_the_rules_of_a_new_one(tmp_path):
    assert anasim.open_run(stored("format-1-players", tmp_path)).rulebook.changes() == []


def test_a_run_of_players_from_before_the_first_release_is_refused_with_what_to_do(folder):
    with pytest.raises(
        anasim.BadInput, match=r"anasim 0\.1\.0, .* this is (?!0\.1\.0).* anew with anasim run --games 40"
    ):
        anasim.replay(folder, 1)


def test_python_in_a_run_of_format_1_still_needs_trust(tmp_path):
    with pytest.raises(anasim.BadInput, match="--trust"):
        anasim.replay(stored("format-1-python", tmp_path), 0)


def test_a_study_opens_reports_and_is_extended(tmp_path, no_figures):
    study = anasim.open_study(folder := stored("format-1-study", tmp_path))
    assert "30 trials, seed 1" in study.report().read_text(encoding="utf-8")
    longer = anasim.study(games=40, out=folder, resume=True)
    pd.testing.assert_frame_equal(longer.table(), anasim.study("warps-edge", 40, seed=1).table())


def test_a_tuning_resumes(tmp_path):
    folder = stored("format-1-tune", tmp_path)
    assert "where novice wins 25.0%" in anasim.tune(out=folder, resume=True).summary


def test_a_balancing_resumes(tmp_path):
    folder = stored("format-1-balance", tmp_path)
    assert "Without a patch, Dominance wins 35.3%" in anasim.balance(out=folder, resume=True).summary
