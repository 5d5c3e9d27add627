"""The card language, with the values that docs/cards.md gives."""

import pytest

from simcore.anachrony import tasks
from tests.simcore.anachrony.play.scene import RICH, Scene

ILSE = ("leaders.ilse.name=Ilse", "leaders.ilse.path=harmony")


def ilse(holding=None, *, rules=(), on=None, **options):
    """Seat 1 has a new Leader, whose triggers are given as {"research.gain": "1 water"}."""
    sets = [f"leaders.ilse.on.{key}={value}" for key, value in (on or {}).items()]
    return Scene(holding, leader="ilse", rules=(*ILSE, *sets, *rules), **options)


def finish_action(scene):
    while "pass" not in scene.moves:
        scene.play(scene.moves[0])
    return scene


ACTIONS = {
    "construct": ["place scientist on construct 1"],
    "recruit": ["place engineer on recruit 1", "recruit engineer"],
    "research": ["place scientist on research 1"],
    "mine": ["place scientist on mine 1"],
    "council": ["place scientist on council left"],
    "purify": ["place scientist on purify"],
    "trade": ["place administrator on trade"],
    "supply": ["place scientist on supply"],
    "force_workers": ["use force_workers"],
    "seal": ["place scientist on anomaly lab 1"],
}


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_sets_off_its_own_trigger_once(action):
    gains = {f"{each}.gain": f"{place + 1} vp" for place, each in enumerate(ACTIONS)}
    scene = ilse(f"{RICH} Sc En Ad", on=gains).suffer("lab 1").pools("T U En Sc").offer(201, 305)
    assert finish_action(scene.play(*ACTIONS[action])).held["VP"] == list(ACTIONS).index(action) + 1


def test_an_action_counts_by_any_route():
    scene = ilse(on={"research.gain": "1 vp"}).own("neutronium_research_center", "outback_conditioner")
    scene.hold("2W Sc").play("place scientist on outback_conditioner")
    assert finish_action(scene).held == "VP"


def test_a_rival_s_action_sets_off_nothing():
    scene = (
        ilse("", on={"purify.gain": "1 vp"}).leave_to(2).hold("Sc", seat=2).play("place scientist on purify")
    )
    assert (scene.held, scene.holdings(2)) == ("", "4W")


def test_each_warp_tile_counts():
    scene = ilse("", at="warp nothing", on={"warp.gain": "1 vp"}).play("warp titanium, gold", "warp uranium")
    assert scene.held == "T G 2VP"


@pytest.mark.parametrize("step, held", [(0, "VP"), (8, "")])
def test_only_a_step_of_the_marker_is_a_time_travel(step, held):
    scene = (
        ilse(era=2, on={"time_travel.gain": "1 vp"}).own(101).hold("G Sc").owe(gold=1).set(time_travel=step)
    )
    assert scene.play("place scientist on 101", "repay gold").held == held


def test_evacuating():
    rules = ["conditions.natures_resurgence.requires=nothing"]
    scene = ilse("Sc", era=5, condition="natures_resurgence", on={"evacuate.gain": "3 water"}, rules=rules)
    assert scene.play("place scientist on evacuate").held == "3W"


@pytest.mark.parametrize(
    "phase, times", [("paradox_phase", 6), ("power_up", 7), ("clean_up", 7), ("impact", 1), ("end", 1)]
)
def test_how_often_each_phase_comes_in_seven_eras(phase, times):
    assert ilse(at=None, on={f"{phase}.gain": "1 vp"}).finish()["vp_tokens"] == times


@pytest.mark.parametrize("labs, vp", [((), 0), ((401, 402), 4), ((401, 402, 405), 4)])
def test_per_and_at_most(labs, vp):
    on = {"end.gain": "2 vp", "end.per": "1 lab", "end.at_most": 2}
    assert ilse(on=on).own(*labs).finish()["vp_tokens"] == vp


@pytest.mark.parametrize("holding, vp", [("5T 9G", 1), ("9T 3G", 2), ("2T G", 0)])
def test_complete_sets_beyond_the_first(holding, vp):
    on = {"purify.gain": "1 vp", "purify.per": "2 titanium, 1 gold", "purify.beyond": 1}
    assert ilse(f"{holding} En", on=on).play("place engineer on purify").held["VP"] == vp


def test_the_end_comes_after_warp_tiles_are_paid_off_and_before_the_endgame_cards():
    scene = (
        ilse("3G", era=7, on={"end.gain": "20 water, 1 vp", "end.per": "1 gold"}).owe(gold=1).show("water")
    )
    score = scene.finish()
    assert (score["vp_tokens"], score["vp_endgame"]) == (2, 3)


@pytest.mark.parametrize("water, vp", [(1, 0), (2, 1)])
def test_if_looks_at_the_holdings_after_the_action(water, vp):
    scene = ilse(f"{water}W En", on={"purify.gain": "1 vp", "purify.if": "5 water"})
    assert scene.play("place engineer on purify").held["VP"] == vp


def test_a_cost_is_the_owner_s_choice():
    on = {
        "force_workers.cost": "1 gold, 1 engineer",
        "force_workers.gain": "4 vp",
        "force_workers.lose": "1 water",
    }
    assert ilse("G W En", on=on).play("use force_workers", "use ilse").held == "4VP"
    assert ilse("G W En", on=on).play("use force_workers", "skip").held == "G W En"
    assert "use ilse" not in ilse("W En", on=on).play("use force_workers").moves


def test_a_cost_with_per_is_offered_for_each_set():
    on = {"force_workers.cost": "1 water", "force_workers.gain": "1 vp", "force_workers.per": "1 gold"}
    scene = ilse("2G 9W Sc", on=on).play("use force_workers", "use ilse", "use ilse")
    assert scene.held == "2G 7W 2VP Sc" and "pass" in scene.moves


def test_a_loss_takes_what_there_is():
    on = {"force_workers.lose": "3 water, 2 any, 1 vp, 2 workers, 9 exosuits, 9 morale"}
    scene = ilse("W G N En", on=on).play("use force_workers")
    assert (scene.held, scene.me.powered, scene.me.morale) == ("N", 0, 1)


@pytest.mark.parametrize("limit, vp", [("none", 4), ("era", 2), ("game", 1)])
def test_limits(limit, vp):
    scene = ilse("2En", on={"purify.gain": "1 vp", "purify.limit": limit})
    scene.play("place engineer on purify", "place engineer on purify")
    first = scene.held["VP"]
    scene.wait("pass", era=2).leave_to(1).hold("2En").play(
        "place engineer on purify", "place engineer on purify"
    )
    assert first + scene.held["VP"] == vp


def test_a_declined_cost_does_not_use_up_the_limit():
    scene = ilse("2En", on={"purify.cost": "3 water", "purify.gain": "1 vp", "purify.limit": "game"})
    assert (
        scene.play("place engineer on purify", "skip", "place engineer on purify", "use ilse").held == "3W VP"
    )


def test_the_board_comes_first_then_the_leader_then_the_spots():
    rules = ["boards.a.on.force_workers.gain=1 water"]
    for key, has, gets in (("buildings.401", "gold", "vp"), ("buildings.201", "titanium", "gold")):
        rules += [f"{key}.on.force_workers.if=1 {has}", f"{key}.on.force_workers.gain=1 {gets}"]
    scene = ilse(on={"force_workers.if": "1 water", "force_workers.gain": "1 titanium"}, rules=rules)
    assert scene.own(401, 201).hold("").play("use force_workers").held == "W T G VP"


def test_a_new_building_answers_its_own_construct():
    scene = Scene("2T Sc", rules=["buildings.305.on.construct.gain=2 vp"]).offer(305)
    assert scene.construct(305).held == "2VP"


def test_a_gain_mixes_goods_and_an_action_which_sets_off_its_own_trigger():
    scene = ilse("", on={"force_workers.gain": "1 research, 1 water", "research.gain": "1 vp"})
    scene.play("use force_workers")
    assert scene.held == "W" and "skip" in scene.moves
    assert scene.play("set warfare").held == "W VP" and sum(scene.me.breakthroughs.values()) == 1


def test_an_item_s_gain_may_mix_them_too():
    scene = Scene(rules=["buildings.303.gain=1 research, 1 water"]).own(303).hold("").play("use 303")
    assert scene.held == "W" and "set warfare" in scene.moves


def test_the_ninth_trigger_within_others_does_nothing():
    items = (201, 202, 203, 305, 306, 307, 401, 402, 403)
    rules = [f"buildings.{item}.on.research={{gain='1 research, 1 vp', limit='era'}}" for item in items]
    scene = Scene(rules=rules).own(*items).hold("Sc").play("place scientist on research 1")
    for _ in range(8):
        while "set warfare" not in scene.moves:
            scene.play(scene.moves[0])
        scene.play("set circle")
    while "set warfare" not in scene.moves:
        scene.play(scene.moves[0])
    assert scene.held == "8VP"
    scene.play("set triangle")
    while "set warfare" not in scene.moves:
        scene.play(scene.moves[0])
    # The ninth building answers the eighth's cause instead, once the eighth is done.
    lying = [scene.table.stack[depth].kind for depth in range(scene.table.depth)]
    assert scene.held == "9VP" and lying.count(tasks.MORE_TRIGGERS) == 8


def test_a_leader_s_start_adds_to_the_path_s():
    start = ["leaders.ilse.start={water=2, titanium=-9, active='1 genius', breakthroughs=1}"]
    scene = ilse(at="power 0", rules=start)
    assert scene.held == "U 8W 3E 2Sc 2En Ge" and sum(scene.me.breakthroughs.values()) == 1


def test_a_new_endgame_card():
    scene = Scene(rules=["endgame_cards.labs={name='Most Labs', counts='labs', vp=5}"]).own(401).show("labs")
    assert (scene.finish()["vp_endgame"], scene.seat(2).score["vp_endgame"]) == (5, 0)


def test_finds_from_a_board_are_no_use_of_the_leader():
    scene = Scene(leader="haulani", rules=["boards.a.passive.clean_up_finds=1"])
    scene.finish()
    assert len(scene.outcomes("find")) == 14 and scene.table.players[0].leader_uses == 0


@pytest.mark.parametrize(
    "holding, moves, left",
    [("T W", [], ""), ("2T W", ["swap titanium"], "T"), ("2T W", ["skip"], "W"), ("2T", [], "")],
)
def test_water_in_place_of_one_ore(holding, moves, left):
    scene = Scene(rules=["buildings.401.passive.construct_water=1"]).own(401).offer(305)
    assert scene.hold("2W Sc").admitted("construct 1") == ""
    assert scene.hold(f"{holding} Sc").play("place scientist on construct 1", *moves).held == left


def test_an_exchange_that_a_trigger_builds_holds_in_that_power_up():
    rules = ["buildings.305.passive.core_exchange=1", "buildings.305.deal=always"]
    scene = ilse(at="build 305", on={"power_up.gain": "1 construct"}, rules=rules)
    assert "sell 1" in scene.play("build 305").moves
