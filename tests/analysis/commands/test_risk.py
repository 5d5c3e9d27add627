"""The risk study finds what is planted, at its size, and copes with games where nothing happens."""

import itertools
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from analysis.commands.risk.answer import answer, findings
from analysis.commands.risk.command import risk
from analysis.commands.risk.design import BORROWING, designs, seekers
from analysis.commands.risk.evacuation import evacuation_section
from analysis.commands.risk.odds import anomaly_chance, odds_match, paradox_odds
from analysis.commands.risk.outcomes import insured, score_outcomes
from analysis.commands.risk.study import risk_experiments, study_risk
from analysis.engine.collecting import games_to_play
from analysis.engine.options import make_match
from analysis.engine.workspace import Workspace
from anasim._commands.risk import risk as risk_command
from simcore.anachrony.driving.batch import BatchPlayer
from simcore.anachrony.driving.handicaps import handicapped
from simcore.anachrony.driving.tables import to_tables
from simcore.anachrony.names import SCORE_PARTS
from simcore.errors import BadInput

GAMES = 400
DIE = [0, 1, 1, 1, 1, 2]


def every_condition(**values):
    keys = make_match().rulebook.condition_keys
    return {f"conditions.{key}.{name}": value for key in keys for name, value in values.items()}


def match_of(changes=None, strategy="random"):
    return make_match(players=4, seed=7, strategy=strategy, set=changes)


def effect(tables, comparison, measure):
    rows = tables["effects"].query("kind == 'all' and opponents == 'as given' and gift == ''")
    return rows[(rows.comparison == comparison) & (rows.measure == measure)].iloc[0]


@cache
def out_of_reach():
    """Nobody can evacuate, which costs exactly 7 VP, and there are no Anomalies."""
    changes = every_condition(requires="99 neutronium", vp=7, bonus_vp=0)
    changes |= {"superprojects.rescue_pods.deal": "never", "paradox.die": [0], "anomaly.paradox_limit": 20}
    match, played = match_of(changes), []
    return match, study_risk(Workspace(jobs=1, progress=played.append), [(match, GAMES)]), sum(played)


@cache
def dire_anomalies():
    """Anyone may evacuate, for 32 VP before the cap, and an Anomaly costs 99."""
    changes = every_condition(requires="1 worker", vp=32, bonus_vp=0) | {"anomaly.vp": -99}
    return study_risk(Workspace(jobs=1), [(match_of(changes), GAMES)])


def test_a_planted_evacuation_risk_is_found_at_its_size():
    tables = out_of_reach()[1]
    assert effect(tables, "evacuation risk", "score").difference == pytest.approx(7)
    assert effect(tables, "anomaly risk", "score").difference == 0
    change = tables["outcomes"].query("path == 'All' and arm == 'played, insured'").change
    assert list(change) == pytest.approx([7, 0, 7], abs=1e-6)
    assert list(tables["fates_of_all"].rate) == [1, 1, 0, 0, 0]
    assert "Evacuation is the greater risk for Harmony, Dominance, Progress" in answer(tables)


def test_an_arm_that_equals_its_baseline_is_not_told_as_no_effect():
    told = answer(out_of_reach()[1])
    assert "hardly ever evacuate" in told and "hardly ever suffer an Anomaly" in told
    assert "Giving up on Evacuation" not in told
    assert "tests nothing" not in answer(dire_anomalies())


@cache
def split():
    """Players who must borrow all they can. An Anomaly costs 12 VP, and one Leader gets 90 back for each."""
    changes = {"anomaly.vp": -12, "leaders.zaida.on.end": {"gain": "90 vp", "per": "1 anomaly"}}
    changes |= {"conditions.masters_of_time.requires": "1 worker", "conditions.masters_of_time.name": "All"}
    changes |= {"leaders.caratacus.deal": "never"}
    match = match_of(changes)
    greedy = handicapped(match.entrants[0], BORROWING["all"])
    return study_risk(Workspace(jobs=1), [(replace(match, entrants=(greedy,) * 4), GAMES)])


def test_the_answer_leads_with_those_who_do_not_want_anomalies():
    first, second, by_path, *_ = findings(split())
    assert re.search(r"Anomalies are the greater risk for the \d\d% who do not want", first.headline)
    assert "Anomalies cost such a player" in first.detail
    assert "Matriarch Zaida" in second.headline and "Anomalies gain such a player" in second.detail
    assert "Anomalies are the greater risk for Harmony" in by_path.headline  # Zaida's Path, without her


def test_players_who_borrow_all_they_can_are_asked_about_never_borrowing():
    told = answer(split())
    assert "already borrow nearly all they can" in told and "Never borrowing" in told
    assert "Borrowing all one can" not in told


def test_a_condition_named_all_is_not_the_total():
    tables = {each.name: each.table for each in evacuation_section(split()).blocks}
    for names in (tables["risk_never_evacuating"]["condition"], tables["risk_timing"]["group"][:9]):
        assert names.is_unique and {"All", "All (condition)"} <= set(names)


def test_the_progress_bar_knows_how_many_games_there_are():
    match, _, played = out_of_reach()
    assert played == games_to_play(risk_experiments(match, GAMES))


def test_a_planted_anomaly_risk_is_found_at_its_size():
    tables = dire_anomalies()
    cost, held = effect(tables, "anomaly risk", "score"), effect(tables, "anomaly risk", "anomalies").baseline
    parts = {part: effect(tables, "anomaly risk", f"vp_{part}").difference for part in SCORE_PARTS}
    assert held > 0 and parts["anomalies"] == pytest.approx(99 * held, abs=2 * held)  # Lab 406 gives 2 back
    assert sum(parts.values()) == pytest.approx(cost.difference)
    assert "Anomalies are the greater risk overall" in answer(tables)


def test_the_reasons_add_up_and_the_cap_spares_the_late_slot():
    tables = dire_anomalies()
    fates = tables["fates"].pivot(index="condition", columns="measure", values="rate")
    assert np.allclose(fates.pop("never"), fates.sum(axis=1)) and fates["chose_not"].min() > 0
    bites = tables["bites"].pivot(index="condition", columns="measure", values="rate")
    assert bites["late"].max() > 0 and np.allclose(bites["late"] + bites["capped"], 1)  # 32 - 3 is under 30


def test_the_curve_runs_from_no_tiles_to_many():
    rows = dire_anomalies()["effects"].query(
        "kind == 'all' and opponents == 'cautious' and measure == 'warps_taken'"
    )
    tiles = rows.set_index("comparison").variant
    assert 0 == tiles["curve: none"] < tiles["curve: at most one"] <= 7 < tiles["curve: all"]


def test_those_who_want_anomalies_are_read_from_the_rules():
    match = match_of()
    assert seekers(match.rulebook) == {"condition": ["Masters of Time"], "leader": ["Shepherd Caratacus"]}
    assert [each.gift for each in designs(match, 2) if each.gift] == ["Lab 406", "Lab 414"]


def test_an_insured_player_wins_if_the_missed_points_would_have_won():
    own = pd.DataFrame(
        {"game": range(4), "entrant": 0, "score": 40, "win": [0, 0, 0, 1.0], "vp_evacuation": 0}
    )
    own["evacuation_missed"] = [9, 10, 11, 0]
    paid = insured(own, pd.concat([own, own.assign(entrant=1, score=[50, 50, 50, 40])]))
    assert list(paid.score) == [49, 50, 51, 40] and list(paid.win) == [0, 0.5, 1, 1]


def scores(values):
    return pd.DataFrame({"game": range(len(values)), "path": "Harmony", "score": values})


def test_the_mean_the_spread_and_the_worst_tenth():
    table = score_outcomes({"a": scores(np.arange(1, 101))}).query("path == 'All'")
    assert list(table.value) == pytest.approx([50.5, np.sqrt((100**2 - 1) / 12), 5.5])


def test_intervals_of_outcomes_hold_the_truth():
    chance = np.random.default_rng(1)
    table = score_outcomes({arm: scores(chance.integers(1, 101, 2000)) for arm in range(200)}).query(
        "path == 'All'"
    )
    truth = table.measure.map({"mean": 50.5, "spread": np.sqrt((100**2 - 1) / 12), "worst_tenth": 5.5})
    held = ((table.value_low < truth) & (truth < table.value_high)).groupby(table.measure).mean()
    assert held.between(0.9, 0.99).all()


@pytest.mark.parametrize("rolls", [1, 2, 3, 4])
def test_the_exact_chance_is_that_of_every_way_to_roll(rolls):
    ways = [sum(faces) >= 3 for faces in itertools.product(DIE, repeat=rolls)]
    assert anomaly_chance(DIE, 3, rolls) == pytest.approx(np.mean(ways))


def test_the_paradox_odds_match_and_another_die_is_noticed():
    plain = odds_match(match_of())
    players = to_tables(plain, BatchPlayer(plain).play(0, 1000))["players"].to_pandas()
    odds = paradox_odds(players, plain)
    assert list(odds.rolls) == [1, 3, 6, 10] and odds.p_value.min() > 0.01
    assert paradox_odds(players, match_of({"paradox.die": [0, 1, 1, 1, 2, 2]})).p_value.min() < 1e-6


def test_a_strategy_that_forbids_evacuating_chose_not_to(tmp_path):
    (tmp_path / "stay.toml").write_text('base = "novice"\n[forbid]\nevacuation = true\n')
    tables = study_risk(Workspace(jobs=1), [(match_of(strategy=str(tmp_path / "stay.toml")), 30)])
    assert list(tables["fates_of_all"].rate) == [1, 0, 0, 0, 1]
    assert effect(tables, "at once against waiting", "evacuated").variant > 0.5


def test_one_game_with_no_evacuation_and_no_borrowing_gets_a_page(tmp_path):
    changes = ["game.impact_era=7", "warp.limit=0", "conditions.masters_of_time.name=<b>x</b>"]
    options = ["--games", "1", "--seed", "1", "--strategy", "random", "--leaders", "wolfe,amena,zaida"]
    options += ["--out", str(tmp_path), *(word for change in changes for word in ("--set", change))]
    result = CliRunner().invoke(risk_command, options, catch_exceptions=False)
    assert "cannot tell" in result.stdout
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "Nobody evacuated" in page and "games of 3 and 4 players" in page
    assert "&lt;b&gt;x" in page and "<b>x" not in page and ">nan" not in page.lower()


def test_the_chronobot_is_refused_before_a_folder_is_made(tmp_path):
    with pytest.raises(BadInput, match="Chronobot"):
        risk(strategy=["standard", "chronobot"], out=tmp_path / "new")
    assert not (tmp_path / "new").exists()
