"""The risk study tells what each tile of Variable Anomalies costs, by giving it to a player."""

import pandas as pd
import pytest

import anasim
from analysis.commands.risk.design import seekers
from analysis.commands.risk.tiles import tile_experiments
from analysis.engine.options import make_match
from simcore.anachrony.rulebook import load_rules
from tests.new_cards import MODULE, leader


def test_a_planted_tile_costs_its_vp_more_than_its_twin(tmp_path, no_figures):
    """Nobody draws a tile or can remove one, so only an experiment can tell, and exactly."""
    rules = MODULE | {"paradox.die": [0], "anomaly.paradox_limit": 20, "anomaly_tiles.x10.vp": -44}
    rules |= {"variable_anomalies.remover_cost": "99 neutronium"}
    study = anasim.risk(240, players=2, strategy="random", seed=1, jobs=1, set=rules, out=tmp_path)
    table = pd.read_csv(tmp_path / "tables/anomaly_tiles.csv").set_index(["tile", "era"])
    assert list(table.index) == [(f"X{tile:02}", era) for tile in range(1, 17) for era in (3, 5)]
    assert list(table["score"]["X10"] - table["score"]["X09"]) == pytest.approx([-40, -40])
    assert ((table["score_low"] < table["score"]) & (table["score"] < table["score_high"])).all()
    assert (table["win_high"]["X10"] < 0).all()
    assert study.answer.count("(X10)") == 2
    assert "What does each Anomaly tile cost its owner?" in study.report.read_text(encoding="utf-8")


def test_without_the_module_no_tile_is_tried():
    assert tile_experiments(make_match(), 100) == []


def test_a_leader_whose_trigger_pays_for_anomalies_wants_them():
    rules = leader("keen", on__anomaly__gain="3 vp") | leader("shy", on__anomaly__lose="1 water")
    assert seekers(load_rules(sets=rules))["leader"] == ["Shepherd Caratacus", "Keen"]
