"""What was stored in format 1 must keep opening. Once released, never make its files again.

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


def test_a_tuning_resumes(tmp_path):
    folder = stored("format-1-tune", tmp_path)
    assert "where novice wins 25.0%" in anasim.tune(out=folder, resume=True).summary


def test_a_balancing_resumes(tmp_path):
    folder = stored("format-1-balance", tmp_path)
    assert "Without a patch, Dominance wins 35.3%" in anasim.balance(out=folder, resume=True).summary
