"""The full report, at its smallest."""

import re
import shlex

import pandas as pd
import pytest

import anasim
import cli
from analysis.full import full_report, plan, playing
from analysis.page import writing
from simcore.errors import BadInput


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """With quick stand-ins for the styles and for search, a planted advantage, and no charts rendered."""
    folder, counted = tmp_path_factory.mktemp("full"), []
    seated = plan.Plan.seated
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writing, "render", lambda _: (b"", b""))
        patch.setattr(plan, "STYLES", ("novice", "random", "standard"))
        patch.setattr(plan, "KINDS", ("rescue pods", "101", "leaders", "water"))
        patch.setattr(
            plan.Plan,
            "seated",
            lambda self, names, number: seated(self, ["novice"] if names == ["search"] else names, number),
        )
        changes = ["paths.harmony.start.neutronium=12", "paths.harmony.start.water=30"]
        full_report(200, search=True, seed=1, set=changes, jobs=1, out=folder, progress=counted.append)
    return folder, sum(counted)


def test_the_page_has_every_part_and_counts_its_games(written):
    folder, games = written
    html = (folder / "report.html").read_text(encoding="utf-8")
    parts = {"win_rate_by_path_and_players", "win_rate_by_leader", "building_worth", "risk_compared"}
    assert parts <= set(re.findall('<article id="(.*?)"', html))
    assert f"{games:,} games in all" in html
    assert "also tried with the search player, in 4 games" in html
    assert re.search("anasim full-report --games 200 --seed 1 --set .* --search", html)
    assert not re.search(r"\b(nan|inf)\b", re.sub("<[^>]*>", " ", html))


def test_every_finding_is_tried_at_every_level_and_marked(written):
    folder, _ = written
    tried, judged = (
        pd.read_csv(folder / f"tables/{name}.csv") for name in ("findings_by_level", "comparisons")
    )
    levels = ["standard", "novice", "mixed styles", "tuned-1", "tuned-2", "tuned-3", "search"]
    findings = (judged["verdict"] == "finding").sum()
    assert "Harmony against the fair share" in set(tried["comparison"])
    assert list(tried["level"]) == levels * findings
    assert (folder / "report.html").read_text(encoding="utf-8").count('<span class="mark">') == findings


def test_its_runs_are_independent_and_can_be_played_again(written, tmp_path):
    folder, _ = written
    runs = {path.name: anasim.open_run(path) for path in (folder / "runs").iterdir()}
    assert len({run.info["seed"] for run in runs.values()}) == len(runs) == 10
    assert len({path.read_text(encoding="utf-8") for path in (folder / "strategies").iterdir()}) == 3
    words = shlex.split(runs["tuned-2"].info["command"])[1:]
    assert cli.main([*words, "--no-report", "--jobs", "1", "--out", str(tmp_path)]) == 0
    pd.testing.assert_frame_equal(anasim.open_run(tmp_path).players, runs["tuned-2"].players)


def test_each_style_sits_equally_often():
    usual = plan.Plan(1000, False, 0.02, 1, "a", None, None)
    usual.styles = list(plan.STYLES)
    assert sorted(style for table in usual.mixes for style in table) == sorted(2 * plan.STYLES)


def test_it_tells_the_time_from_the_speed_of_play(monkeypatch):
    monkeypatch.setattr(playing, "_seconds_for", lambda match, games, jobs: games / 14_000)
    minutes, unit = playing.time_needed(plan.Plan(10**6, False, 0.02, 1, "a", None, None), 1).split()
    assert unit == "minutes"
    assert 12 <= int(minutes) <= 18


@pytest.mark.parametrize("options", [{"games": 99}, {"threshold": "lots"}, {"set": "anomaly.pv=1"}])
def test_bad_input_leaves_no_folder(tmp_path, options):
    with pytest.raises(BadInput):
        full_report(out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()
