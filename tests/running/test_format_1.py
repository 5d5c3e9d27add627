"""A run stored in format 1 must keep opening and reporting. Once released, never make its files again.

It came from `anasim run --games 40 --seed 1 --set anomaly.vp=-4 --no-report`.
"""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import anasim


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("stored") / "format-1", tmp_path / "old")


def test_it_opens_and_reports(folder):
    run = anasim.open_run(folder)
    assert (run.info["format"], run.games_played, run.partial, len(run.players)) == (1, 40, False, 160)
    assert run.rulebook.get("anomaly.vp") == -4
    assert "anomaly.vp" in run.report().read_text(encoding="utf-8")
    reported = pd.read_csv(folder / "tables" / "win_rate_by_path.csv", index_col="path").win_rate
    played = pd.read_parquet(folder / "players").groupby("path", observed=True).win.mean()
    assert reported.to_dict() == pytest.approx(played.to_dict(), abs=1e-4)
