"""Effects by experiment, in real games."""

import re

import numpy as np
import pandas as pd
import pytest

import anasim
import cli
from analysis.commands.effects import worth
from analysis.commands.effects.command import effects, plan_trial
from analysis.engine.options import make_match
from anasim import estimates as e
from simcore.errors import BadInput
from tests.helpers import run_match


def within(row, column, truth):
    return row[f"{column}_low"] <= truth <= row[f"{column}_high"]


def test_names_and_kinds_choose_the_experiments():
    match = make_match(seed=1)
    trial = plan_trial(match, 100, ["RESCUE-pods", "lab 414", "wolfe", "energy core", "414"])
    assert trial.items == ("Rescue Pods", "414")
    assert (trial.leaders, trial.starting) == (("Captain Wolfe",), ("energy core",))
    every = plan_trial(match, 100, ["superprojects", "buildings", "leaders", "goods"])
    assert (len(every.items), len(every.leaders), len(every.starting)) == (78, 8, 10)
    assert len(every.experiments()) == 2 * 7 + 2 * 60 + 1 + 10


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"of": "rescue pots"}, "did you mean Rescue Pods"),
        ({"games": 0}, "--games"),
        ({"strategy": "chronobot,standard"}, "chronobot second"),
    ],
)
def test_bad_input_leaves_no_folder(tmp_path, options, words):
    with pytest.raises(BadInput, match=words):
        effects(out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_the_games_left_out_are_those_that_an_arm_cannot_change():
    match = make_match(seed=2, players=2)
    baseline = run_match(match, 200)
    for experiment in plan_trial(match, 1, ["rescue pods", "101"]).experiments():
        counted = worth.on_offer(experiment.measure.args[1], baseline.games, match.rulebook).index
        runs = baseline, run_match(experiment.whole().arms[1], 200)
        before, after = (run.players.query("entrant == 0").score.reset_index(drop=True) for run in runs)
        differs = before != after
        assert 0 < len(counted) < 200
        assert differs[counted].any()
        assert not differs.drop(counted).any()


def test_arms_by_place_give_what_arms_by_superproject_give():
    one, every = (
        effects(of, 60, players=2, seed=3, jobs=1)["places"].query("item == 'Temporal Tourism'")
        for of in ("temporal tourism", "superprojects")
    )
    assert one["free_vp"].abs().sum() > 0
    pd.testing.assert_frame_equal(one.reset_index(drop=True), every.reset_index(drop=True), check_dtype=False)


def test_planted_points_are_found_at_their_size():
    # Random players play the same games whatever a thing scores.
    def measured(vp):
        changes = {"buildings.101.vp": vp}
        return effects("101", 8000, strategy="random", players=2, seed=4, set=changes, jobs=1)["items"].iloc[
            0
        ]

    plain, planted = measured(1), measured(21)
    assert planted["per_build_vp"] - plain["per_build_vp"] == pytest.approx(20, abs=0.5)
    assert within(planted, "per_build_vp", plain["per_build_vp"] + 20)
    assert planted["reading"] == "pays"
    assert planted["free_vp_low"] > plain["free_vp_high"] + 10


def test_a_marker_for_the_leader_at_the_impact_has_winning_holders_and_no_effect():
    def played(seed):
        players = anasim.run(4000, seed=seed, players=3, strategy="random", jobs=1).players
        return players.assign(item="marker")

    having, other_luck = played(5), played(6)
    holders = having.loc[having.groupby("game")["score_at_impact"].idxmax()]
    assert e.win_rates(holders, "item")["low"].item() > 0.4

    def effect(lacking):
        own = (rows[rows["entrant"] == 0] for rows in (lacking, having))
        return e.worth_per_build(*own, holders, "win").iloc[0]

    assert effect(played(5))[["difference", "low", "high"]].tolist() == [0, 0, 0]
    # Even if taking it away changed every roll, its holders' luck would not be taken for its effect.
    assert effect(other_luck)["low"] < 0 < effect(other_luck)["high"]


def test_about_95_percent_of_intervals_hold_the_worth_of_a_build():
    rng, games = np.random.default_rng(1), np.arange(200_000)
    luck = rng.normal(0, 4, len(games))
    lacking = pd.DataFrame(
        {"game": games, "seat": 1, "item": games // 200, "score": rng.normal(0, 4, len(games))}
    )
    having = lacking.assign(score=luck + 3 * (luck > 2))
    table = e.worth_per_build(lacking, having, having[luck > 2], "score")
    assert 0.93 <= ((table["low"] <= 3) & (table["high"] >= 3)).mean() <= 0.97


def test_one_game_still_gets_a_page_and_names_stay_text(tmp_path, capsys):
    words = ["effects", "b_x_b", "wolfe", "water", "--games", "1", "--seed", "1", "--out", str(tmp_path)]
    names = ["--set", "superprojects.rescue_pods.name=<b>x</b>", "--set", "leaders.wolfe.name==1+1"]
    assert cli.main([*words, *names, "--leaders", "wolfe", "--jobs", "1"]) == 0
    assert "<b>x</b>" in capsys.readouterr().out
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "too few games to tell" in html
    assert "<b>" not in html
    assert "anasim effects b_x_b wolfe water --games 1 --seed 1" in html
    assert not re.search(r"\b(nan|inf|None)\b", re.sub("<[^>]*>", " ", html))


def test_what_nobody_builds_or_uses_is_told_as_untested():
    changes = {"superprojects.rescue_pods.price": "20 neutronium", "leaders.zaida.cost": "99 water"}
    of = ["rescue pods", "zaida", "water"]
    result = effects.perform(of, 600, strategy="random", seed=1, set=changes, jobs=1)
    assert list(result.tables["untested"]["name"]) == ["Rescue Pods", "Matriarch Zaida"]
    assert "Too seldom built or used to be tested: Rescue Pods and Matriarch Zaida" in result.summary


def test_a_card_that_is_almost_never_built_is_not_fairly_priced(monkeypatch):
    def reading():
        return effects("101", 6000, strategy="random", players=2, seed=4, jobs=1)["items"]["reading"].item()

    monkeypatch.setattr(worth, "FAIR_VP", 50)
    assert reading() == "fairly priced"
    monkeypatch.setattr(worth, "SELDOM", 1)
    assert reading() == "seldom built"
