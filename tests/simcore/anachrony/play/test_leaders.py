"""All 8 Leaders."""

import pytest

from analysis.engine.options import make_match
from simcore.anachrony.driving.stepping import LiveGame
from tests.simcore.anachrony.play.scene import RICH, Scene

OF_PATH = {
    "harmony": ("haulani", "zaida", "welfare_and_prosperity", "natures_resurgence"),
    "dominance": ("wolfe", "samira", "industrial_revolution", "the_power_of_unity"),
    "progress": ("valerian", "cornella", "technological_superiority", "the_apex_of_humanity"),
    "salvation": ("caratacus", "amena", "overwhelming_power", "masters_of_time"),
}


def test_each_path_is_dealt_its_own_two_leaders_and_two_conditions():
    match, dealt = make_match(players=4, seed=1, strategy="random"), set()
    for number in range(12):
        game = LiveGame(match, number)
        game.advance()
        dealt |= {
            (seat["path"], seat[key]) for seat in game.state()["players"] for key in ("leader", "condition")
        }
    assert dealt == {(path, key) for path, keys in OF_PATH.items() for key in keys}


def test_haulani_places_on_the_player_board_as_a_free_action():
    scene = Scene("10W 2En", leader="haulani", alone=False).suffer("lab 1").hold("N 10W En Sc")
    scene.play("use haulani")
    assert scene.offered("place engineer on") == {"supply", "anomaly lab 1"}
    scene.play("place engineer on supply")
    assert (scene.held, scene.me.morale, scene.deciding) == ("N 5W Sc", 5, 1)
    assert "use haulani" not in scene.moves


def test_haulani_needs_a_space_and_an_active_worker():
    assert "use haulani" not in Scene("En", leader="haulani").moves
    assert "use haulani" not in Scene("9W", tired="En", leader="haulani").moves


def test_zaida_hires_a_type_on_the_recruit_card_for_2_water_without_its_bonus():
    cards = ["recruit.cards=" + ";".join(["2 engineers, 2 genius"] * 7)]
    scene = Scene("2W", leader="zaida", rules=cards).pools("")
    assert "use zaida" not in scene.moves
    assert scene.play("pass", "use zaida").offered("hire") == {"engineer", "genius"}
    assert scene.play("hire engineer").held == "En"
    assert Scene("W", leader="zaida").play("pass").state.era == 2


@pytest.mark.parametrize(("move", "held"), [("buy 2", "W 4E"), ("sell 2", "9W"), ("skip", "5W 2E")])
def test_wolfe_exchanges_cores_and_water_once_before_powering_up(move, held):
    scene = Scene("5W 2E", path="dominance", leader="wolfe", at="skip")
    assert set(scene.moves) == {"buy 1", "buy 2", "sell 1", "sell 2", "skip"}
    assert scene.play(move).held == held
    assert not scene.play("power 0").offered("buy") and scene.deciding == 2


def test_samira_finds_a_random_resource_at_clean_up():
    finds = {repr(Scene("", leader="samira", game=game).next_era().held) for game in range(12)}
    assert finds == {"1T", "1U", "1G"}


def test_samira_may_then_buy_a_resource_for_2_water():
    scene = Scene("2W", leader="samira").play("pass")
    found = scene.held - scene.held.of("2W")
    assert found.total() == 1
    assert scene.play("use samira", "gain gold").held - found == {"G": 1}


def valerian(holding, **options):
    return Scene(holding, path="progress", leader="valerian", **options)


def test_valerians_scientists_go_where_a_genius_may():
    scene = valerian(f"{RICH} Sc").own(212, 307, "quantum_chameleon").pools("Ge")
    assert {"212", "307", "quantum_chameleon", "recruit 1"} <= scene.offered("place scientist on")


@pytest.mark.parametrize("space", ["mine 1", "supply"])
def test_valerians_scientists_stay_motivated_where_a_genius_does(space):
    scene = valerian("5W Sc").play(f"place scientist on {space}").next_era()
    assert (scene.held["Sc"], scene.tired) == (1, "")


@pytest.mark.parametrize(("ruling", "left"), [("true", "T"), ("false", "")])
def test_valerians_scientists_get_a_geniuss_bonus_by_our_ruling(ruling, left):
    scene = valerian("2T Sc", rules=[f"rulings.stand_in_bonuses={ruling}"])
    assert scene.offer(305).construct(305).held == left


def test_valerians_scientist_is_cloned_as_a_scientist_and_counts_as_one():
    assert valerian("Sc").own("cloning_vat").play("place scientist on cloning_vat").tired == "Sc"
    scene = valerian(f"{RICH} 2Sc").offer("tectonic_drill").know("square warfare")
    assert scene.admitted("construct 1") == ""


def test_cornella_researches_at_clean_up_for_3_water():
    scene = Scene("3W", leader="cornella").play("pass", "use cornella", "set society")
    assert (scene.held, sum(scene.me.breakthroughs.values()), scene.state.era) == ("", 1, 2)
    assert Scene("2W", leader="cornella").play("pass").state.era == 2


def test_clean_up_abilities_come_before_workers_return():
    scene = Scene("En", leader="cornella").play("place engineer on purify", "pass")
    assert "use cornella" in scene.moves and scene.me.busy["engineer"] == 1


@pytest.mark.parametrize(("option", "held", "paradoxes"), [(1, "4W", 2), (2, "", 0)])
def test_caratacus_trades_paradoxes_and_water_once_an_era(option, held, paradoxes):
    scene = Scene("2W", leader="caratacus").set(paradoxes=1).play("use caratacus", f"option {option}")
    assert (scene.held, scene.me.paradoxes) == (held, paradoxes)
    assert "use caratacus" not in scene.moves
    assert "use caratacus" in scene.wait(era=2).moves


def test_amenas_slots_are_not_covered():
    scene = Scene("3E", leader="amena", era=5, at="power 0")
    assert "power 6 for 3 energy core" in scene.moves
    assert scene.play("power 3").held == "3E 3W"
    assert "power 3" not in scene.moves
