"""The report tells the truth about real games. Random players make them quick, and favour no Path."""

import pytest

import anasim
from analysis.commands.report.comparisons import compare
from analysis.commands.report.gathering import gather
from simcore.anachrony.rulebook import load_rules
from tests.analysis.estimates.test_truth import runs_that_flag_a_path

PLANTED_VP = 12


def identical_paths():
    """Rule changes that give every Path Harmony's start, a Leader who does nothing, and one condition."""
    printed = load_rules().values
    start = printed["paths"]["harmony"]["start"]
    changes = {f"paths.{path}.start.{key}": start[key] for path in printed["paths"] for key in start}
    for name, leader in printed["leaders"].items():
        idle = {"use": "passive", "cost": "nothing", "gain": "nothing"}
        idle |= {f"passive.{ability}": 0 for ability in leader["passive"]}
        changes |= {f"leaders.{name}.{key}": value for key, value in idle.items()}
    easy = {"requires": "1 worker", "vp": 2, "bonus_vp": 0, "bonus_per": "1 gold"}
    return changes | {f"conditions.{name}.{key}": easy[key] for name in printed["conditions"] for key in easy}


@pytest.fixture(scope="module")
def alike():
    return anasim.run(40_000, seed=1, strategy="random", set=identical_paths(), jobs=1).players


def test_at_most_7_percent_of_1000_small_runs_flag_one_of_four_identical_paths(alike):
    assert runs_that_flag_a_path(alike.assign(run=alike["game"] // 40)) <= 70


def test_a_planted_advantage_is_the_first_finding_at_its_size(alike):
    # Random players ignore points, so the truth comes from adding them by hand to other games.
    score = alike["score"] + PLANTED_VP * ((alike["path"] == "Harmony") & alike["evacuation_era"].notna())
    best = score == score.groupby(alike["game"]).transform("max")
    truth = (best / best.groupby(alike["game"]).transform("sum"))[alike["path"] == "Harmony"].mean() - 0.25

    richer = {
        f"conditions.{name}.vp": 2 + PLANTED_VP for name in ("welfare_and_prosperity", "natures_resurgence")
    }
    run = anasim.run(10_000, seed=2, strategy="random", set=identical_paths() | richer, jobs=1)
    found = compare(gather(run), 0.02).query("verdict == 'finding'")
    assert truth > 0.05
    assert found["subject"].iloc[0] == "Harmony"
    assert found["difference"].iloc[0] == pytest.approx(truth, abs=0.015)
