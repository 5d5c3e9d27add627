"""The risk study for a player who adapts: practice is on each arm's terms, and a change is found."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from analysis.commands import adapting
from analysis.commands.improving.arena import Arena
from analysis.commands.learn.classroom import Manner
from analysis.commands.learn.course import first_weights, open_classroom
from analysis.commands.learn.syllabus import Narrow
from analysis.commands.risk.command import risk
from analysis.commands.risk.design import INSURED, PLAYED
from analysis.commands.risk.retuning import practice_arms
from analysis.engine.options import make_match
from analysis.engine.workspace import Workspace
from simcore.errors import BadInput
from strategies.recipes.recipe import Recipe
from tests.helpers import run_match

# Nobody can evacuate, which costs exactly 7 VP.
OUT_OF_REACH = {
    f"conditions.{key}.{name}": value
    for key in make_match().rulebook.condition_keys
    for name, value in {"requires": "99 neutronium", "vp": 7, "bonus_vp": 0}.items()
} | {"superprojects.rescue_pods.deal": "never"}


def test_a_network_practises_with_its_handicap_and_its_rivals_without():
    match = make_match(strategy="expert", seed=1)
    for arm, column in {"none": "warps_taken", "immune": "anomalies_suffered"}.items():
        exercise = Narrow([practice_arms(match)[arm]], 1, against=True).exercises(0)[0]
        totals = run_match(exercise.match, 12).players.groupby("entrant")[column].sum()
        assert totals[0] == 0 < totals[1:].min()


def test_a_network_is_paid_for_a_missed_evacuation_only_when_insured():
    def slopes(arm, changes):
        match = make_match(strategy="expert", seed=1, players=2, set=changes)
        exercise = Narrow([practice_arms(match)[arm]], 1, against=True).exercises(0)[0]
        weights = first_weights(Recipe.from_spec(dict(match.entrants[0].spec)))
        with open_classroom(1) as classroom:
            return classroom.play(weights, [exercise._replace(games=2)], Manner(0.9, 0, 1))["verdict"]

    worthless = {key: 0 if key.endswith(".vp") else value for key, value in OUT_OF_REACH.items()}
    assert np.array_equal(slopes(PLAYED, worthless), slopes(INSURED, worthless))
    assert not np.array_equal(slopes(PLAYED, OUT_OF_REACH), slopes(INSURED, OUT_OF_REACH))


def test_weights_are_tried_on_the_arms_terms():
    match = make_match(strategy="novice", seed=1, set=OUT_OF_REACH)
    arms = practice_arms(match)
    scores = {
        name: Arena([arms[name]], against=True, jobs=1).play(arms[name], [match.entrants[:1]], 0, 10)[
            "score"
        ][0]
        for name in (PLAYED, INSURED, "none")
    }
    assert (scores[INSURED] - scores[PLAYED] == [7, 0, 0, 0]).all()
    assert list(scores["none"][:, 0]) == list(run_match(arms["none"], 10).players.query("entrant == 0").score)


def test_an_adapted_network_keeps_its_handicap_and_its_rivals_stay():
    arm = practice_arms(make_match(strategy="expert", seed=1, players=2))["none"]
    adapted = adapting.adapted_once(Workspace(jobs=1), arm, 2100, 1, alone=True)
    assert adapted.entrants[0].spec["network"] != arm.entrants[0].spec["network"]
    assert adapted.entrants[1] is arm.entrants[1]
    assert run_match(adapted, 6).players.query("entrant == 0").warps_taken.sum() == 0


@pytest.fixture
def practised(monkeypatch):
    """Each practice's games. In place of learning, an immune player is ruined, and the others stay."""
    spent = []

    def adapt(recipe, match, games, **_):
        spent.append(games)
        immune = any(each["immune"] for each in match.entrants[0].spec.get("handicaps", ()))
        return replace(recipe, weights={}) if immune else recipe

    monkeypatch.setattr(adapting, "adapt", adapt)
    return spent


def test_a_planted_change_is_named_and_the_rest_stays(practised, tmp_path, no_figures):
    options = {"games": 150, "players": 2, "seed": 1, "jobs": 1}
    study = risk(retune=True, tunings=3, tuning_games=200, out=tmp_path, **options)
    assert practised == [200] * 3 * 7
    table = study.tables["risk_adapted"].query("who == 'Do not want Anomalies'")
    anomalies = table["what"].astype(str).str.startswith("Anomalies")
    assert (table.loc[~anomalies, "score_change"] == 0).all() and len(table) == 6
    assert table.loc[anomalies, "score_change_high"].item() < -10
    assert "It moves the cost of Anomalies by \N{MINUS SIGN}" in study.answer
    assert "After adapting to each arm, Evacuation is the greater risk" in study.answer
    resumed = risk(out=tmp_path, resume=True)
    assert resumed.answer == study.answer and len(practised) == 21
    pd.testing.assert_frame_equal(resumed.tables["risk_adapted"], study.tables["risk_adapted"])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"tunings": 3}, "--tunings needs --retune"),
        ({"retune": True, "tunings": 2}, "--tunings"),
        ({"retune": True, "strategy": "random,standard"}, "random is neither"),
    ],
)
def test_bad_input_leaves_no_folder(tmp_path, options, words):
    with pytest.raises(BadInput, match=words):
        risk(out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()
