"""The kernel agrees with the referee under random cards, which use the whole card language."""

import pytest

from tests.referee import EXPECTED_OF_CARDS
from tests.referee.rules import PRINTED_RULES
from tests.simcore.anachrony.harness import Disagreement, Setup, card_setup_of, compare_game, compare_games

GAMES = 100


@pytest.fixture(scope="module")
def tally():
    return compare_games(range(GAMES), cards=True)


def test_kernel_and_referee_agree(tally):
    assert not tally.disagreements, tally.disagreements[0]
    assert tally.decisions > 100 * GAMES


def test_the_games_compared_exercise_every_trigger_key_ability_and_tile(tally):
    assert tally.never_exercised(EXPECTED_OF_CARDS) == []


def test_the_games_compared_cover_every_table_size_and_side_with_and_without_the_module():
    setups = map(card_setup_of, range(GAMES))
    tables = {(len(s.strategies), s.boards, "modules.variable_anomalies" in s.changes) for s in setups}
    assert len(tables) == 3 * 2 * 2


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ({"boards.a.on.warp.limit": "era"}, r"seat \d\.vp_tokens: kernel"),
        ({"anomaly_tiles.x09.deal": "never"}, r"anomaly_tile \(seat None\) gave 'x09'"),
        ({"anomaly_tiles.x09.vp": -5}, r"score\.vp_anomalies"),
    ],
)
def test_a_wrong_card_is_noticed(wrong, complaint):
    changes = {"boards.a.on.warp.gain": "1 vp", "anomaly.paradox_limit": 1}
    changes |= {"modules.variable_anomalies": True, "anomaly_tiles.x09.deal": "always"}
    changes["variable_anomalies.remover_cost"] = ["99 water"]
    with pytest.raises(Disagreement, match=complaint):
        compare_game(Setup(1, ("eager",) * 4, changes=changes), referee_changes=wrong)


def test_a_range_below_zero_takes_nothing_from_an_evacuation():
    changes = {"boards.a.passive.less_range": 9, "evacuation.late_penalty": 0}
    values = {"requires": "nothing", "vp": 7, "bonus_per": "1 range", "bonus_vp": 1}
    for condition in PRINTED_RULES.conditions:
        changes |= {f"conditions.{condition}.{key}": value for key, value in values.items()}
    players = compare_game(Setup(1, ("standard",) * 4, changes=changes)).players
    assert {p.evacuation["vp"] for p in players if p.evacuation and p.count("range") < 0} == {7}


def test_a_tile_that_comes_between_two_trips_does_not_shorten_the_second():
    changes = {"modules.variable_anomalies": True, "anomaly.paradox_limit": 9, "paradox.die": [0]}
    changes |= {f"anomaly_tiles.x{n:02}.passive.less_range": 9 for n in range(1, 17)}
    changes["boards.a.on.time_travel.gain"] = "9 paradox"
    changes["boards.a.on.time_travel.if"] = "3 time travel step"
    changes |= {f"buildings.{n}.trips": 2 for n in range(101, 112)}
    games = [compare_game(Setup(seed, ("standard",) * 4, changes=changes)) for seed in range(3)]
    assert any(player.count("anomaly") for game in games for player in game.players)


def test_a_position_keeps_hundreds_of_outcomes_between_two_decisions():
    changes = {"boards.a.on.paradox_phase.gain": "9 random ore", "boards.a.on.paradox_phase.per": "1 water"}
    changes |= {f"paths.{path}.start.water": 90 for path in ("harmony", "dominance", "progress", "salvation")}
    players = compare_game(Setup(1, ("standard",) * 4, changes=changes)).players
    assert all(player.count("gold") > 50 for player in players)
