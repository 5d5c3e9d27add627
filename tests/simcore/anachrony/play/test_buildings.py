"""All 60 buildings, Time Travel, and buildings under Anomalies."""

import pytest

from tests.simcore.anachrony.play.scene import RICH, WORKERS, Scene, crowded, one_short

ANY = "Sc En Ad Ge"
VP = {
    "power_plant": dict(zip(range(101, 116), [4, 3, 3, 4, 2, 2, 3, 2, 2, 2, 1, 1, 1, 1, 3], strict=True)),
    "factory": dict(zip(range(201, 216), [1, 1, 2, 3, 2, 3, 2, 2, 2, 1, 3, 2, 2, 1, 1], strict=True)),
    "life_support": dict(zip(range(301, 316), [1, 1, 1, 1, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 2], strict=True)),
    "lab": dict(zip(range(401, 416), [4, 3, 2, 3, 3, 2, 2, 2, 2, 1, 2, 2, 2, 1, 2], strict=True)),
}

# Building: who may go there, what becomes of the Worker, cost, choices, gain, and a Power Plant's range.
WITH_A_WORKER = {
    101: (ANY, "tires", "", [], "", 1),
    102: (ANY, "tires", "", [], "", 2),
    103: (ANY, "tires", "", [], "", 2),
    104: ("Sc Ge", "tires", "", [], "", 2),
    105: (ANY, "tires", "", [], "", 3),
    106: (ANY, "tires", "", [], "", 3),
    107: (ANY, "tires", "U", [], "VP", 3),
    108: ("Sc Ge", "motivated", "", [], "", 2),
    109: ("Sc Ge", "tires", "N", [], "2VP", 3),
    110: (ANY, "tires", "W", [], "", 4),
    111: (ANY, "tires", "", [], "", 3),
    112: (ANY, "tires", "W", [], "VP", 1),
    113: (ANY, "tires", "G", [], "VP", 1),
    114: ("Sc Ge", "tires", "W", [], "", 3),
    115: (ANY, "tires", "G", [], "VP", 3),
    201: (ANY, "motivated", "", [], "2T", 0),
    202: (ANY, "tires", "W", [], "3T", 0),
    203: (ANY, "motivated", "W", ["gain uranium"], "U", 0),
    204: (ANY, "motivated", "", [], "G", 0),
    205: (ANY, "tires", "W", [], "2G", 0),
    206: (ANY, "motivated", "", [], "U", 0),
    207: (ANY, "tires", "W", [], "2U", 0),
    208: (ANY, "tires", "G W", [], "N VP", 0),
    209: (ANY, "tires", "U W", [], "N VP", 0),
    210: ("En Ge", "tires", "3W", ["option 1", "gain gold", "gain uranium", "gain titanium"], "G U T", 0),
    211: ("En Ge", "motivated", "T", [], "E", 0),
    212: ("En Ge", "tires", "", [], "E", 0),
    213: ("En Ge", "tires", "U G", ["pay gold"], "2E", 0),
    214: ("En Ge", "tires", "3W", [], "2E", 0),
    305: (ANY, "motivated", "", [], "3W", 0),
    306: (ANY, "motivated", "", [], "3W", 0),
    307: ("Ad Ge", "tires", "", [], "5W", 0),
    308: ("Ad Ge", "tires", "", [], "5W", 0),
    309: (ANY, "tires", "N", [], "8W", 0),
    310: (ANY, "dies", "", [], "7W", 0),
    313: (ANY, "motivated", "U", [], "6W VP", 0),
    314: (ANY, "motivated", "G", [], "6W VP", 0),
    403: (ANY, "motivated", "E", [], "", 0),
    404: ("Sc Ge", "tires", "", [], "", 0),
    407: ("Sc Ge", "tires", "", [], "", 0),
    408: (ANY, "tires", "", [], "", 0),
    409: ("Ad Ge", "motivated", "2W", ["option 1"], "Sc", 0),
    410: ("Ad Ge", "motivated", "2W", [], "Ge", 0),
    412: (ANY, "tires", "U", [], "2VP", 0),
    413: (ANY, "tires", "", [], "W VP", 0),
    415: ("Sc Ge", "dies", "", [], "2W 2VP", 0),
}
FREE = {
    215: ("W", ["gain gold"], "G"),
    301: ("", [], "W"),
    302: ("", [], "W"),
    303: ("", [], "2W"),
    304: ("", [], "2W"),
    414: ("", [], "2VP"),
}
PASSIVE = (311, 312, 315, 401, 402, 405, 406, 411)


def reach(scene):
    """The Eras to which Focus can go, just after a Power Plant was used."""
    return {int(era) for era in scene.offered("focus")} or {scene.me.focus}


def test_the_tables_here_hold_all_60_buildings():
    numbers = sorted(number for row in VP.values() for number in row)
    assert sorted([*WITH_A_WORKER, *FREE, *PASSIVE]) == numbers
    assert sorted(map(int, Scene().book.values["buildings"])) == numbers


@pytest.mark.parametrize(("row", "number"), [(row, number) for row in VP for number in VP[row]])
def test_row_vp_and_water_when_built_of(row, number):
    scene = Scene(f"{RICH} Sc", era=7).offer(number).lay("construct", "superproject_vp").construct(number)
    paid = row in ("power_plant", "lab")
    assert scene.me.water == 20 - paid + {301: 3, 302: 3, 315: 8}.get(number, 0)
    assert scene.me.board == {f"{row} 1": str(number)}
    assert scene.finish()["vp_buildings"] == VP[row][number]


@pytest.mark.parametrize("number", WITH_A_WORKER)
def test_a_worker_on(number):
    workers, fate, cost, choices, gain, farthest = WITH_A_WORKER[number]
    scene = Scene(era=6).own(number)
    for short in one_short(cost):
        assert scene.hold(f"{short} {ANY}").admitted(number) == ""
    assert scene.hold(f"{cost} {ANY}").admitted(number) == workers
    assert f"use {number}" not in scene.moves

    worker = workers.split()[0]
    scene.hold(f"{cost} {worker}").set(powered=0).play(f"place {WORKERS[worker]} on {number}", *choices)
    assert reach(scene) == (set(range(6 - farthest, 6)) or {6})
    assert scene.wait().held == gain

    assert scene.hold(f"{RICH} {ANY}").admitted(number) == ""
    scene.hold("").next_era()
    assert (scene.held, scene.tired) == (worker * (fate == "motivated"), worker * (fate == "tires"))
    assert scene.wait().hold(f"{RICH} {ANY}").admitted(number) == workers


@pytest.mark.parametrize("number", FREE)
def test_the_free_action_of(number):
    cost, choices, gain = FREE[number]
    scene = Scene().own(number)
    for short in one_short(cost):
        assert f"use {number}" not in scene.hold(short).moves
    assert scene.hold(f"{cost} Ge").admitted(number) == ""
    assert scene.play(f"use {number}", *choices).held == f"{gain} Ge"
    assert f"use {number}" not in scene.hold(RICH).moves
    assert f"use {number}" in scene.wait(era=2).moves


@pytest.mark.parametrize("number", PASSIVE)
def test_no_move_uses(number):
    assert not [move for move in Scene(f"{RICH} {ANY}", era=2).own(number).moves if str(number) in move]


# Time Travel


def test_no_power_plant_works_in_era_1():
    assert Scene(f"{RICH} Ge").own(105).admitted(105) == ""


def test_focus_cannot_go_before_era_1():
    assert reach(Scene("W Sc", era=3).own(110).play("place scientist on 110")) == {1, 2}


@pytest.mark.parametrize(
    ("tile", "asset"),
    [
        *[("titanium", "T"), ("uranium", "U"), ("gold", "G"), ("neutronium", "N"), ("water", "2W")],
        *[("scientist", "Sc"), ("engineer", "En"), ("administrator", "Ad"), ("exosuit", "")],
    ],
)
def test_repaying_a_tile_in_focus_spends_its_asset_and_advances_the_marker(tile, asset):
    scene = Scene(f"{asset} Ge", era=2).own(101).owe(**{tile: 1}).play("place genius on 101", f"repay {tile}")
    me = scene.me
    assert (scene.held, me.powered, me.warps, me.time_travel) == ("", 3 - (tile == "exosuit"), {}, 1)


@pytest.mark.parametrize(
    ("tile", "active", "tired"),
    [("water", "W", ""), ("engineer", "Ge", "En"), ("scientist", "", ""), ("exosuit", "9E", "")],
)
def test_a_tile_is_not_repaid_in_part_or_by_a_genius_a_tired_or_a_busy_worker(tile, active, tired):
    scene = Scene(f"{active} Sc", tired=tired, era=2).own(101).owe(**{tile: 1}).set(powered=0)
    assert not scene.play("place scientist on 101").offered("repay")


def test_only_one_tile_on_the_era_in_focus_is_repaid_and_that_is_optional():
    scene = Scene(f"{RICH} 2Sc", era=3).own(102, 103).owe(gold=1, water=1, uranium=2, titanium=3)
    assert set(scene.play("place scientist on 102", "focus 1").moves) == {"repay gold", "repay water", "skip"}
    assert (scene.play("skip").me.focus, scene.me.time_travel) == (1, 0)
    assert "pass" in scene.play("place scientist on 103", "focus 1", "repay gold").moves


def test_two_power_plants_can_advance_the_marker_on_the_same_era_but_do_not_add_their_ranges():
    scene = Scene("G 2W 2Sc", era=6).own(101, 102).owe(gold=5, water=5)
    scene.play("place scientist on 101", "repay gold", "place scientist on 102")
    assert reach(scene) == {4, 5}
    assert scene.play("focus 5", "repay water").me.time_travel == 2


def test_the_time_travel_marker_stops_at_its_eighth_step():
    scene = Scene("G Sc", era=2).own(101).owe(gold=1).set(time_travel=8)
    me = scene.play("place scientist on 101", "repay gold").me
    assert (me.time_travel, me.warps) == (8, {})


def test_111_may_take_back_a_warp_tile_when_built():
    scene = Scene("N 2T W Sc").offer(111).owe(gold=1, water=1).play("place scientist on construct 1")
    assert set(scene.moves) == {"return gold", "return water", "skip"}
    assert (scene.play("return gold").me.warps, scene.me.time_travel) == ({"water": 1}, 0)
    assert "pass" in scene.moves


@pytest.mark.parametrize(("labs", "eras"), [([], {3, 4, 5}), ([401], {2, 3, 4, 5}), ([402], {1, 2, 3, 4, 5})])
def test_112_reaches_as_far_as_the_water_paid_and_labs_for_1_vp(labs, eras):
    scene = Scene("4W Sc", era=6).own(112, *labs).play("place scientist on 112")
    assert scene.offered("times") == {"1", "2", "3", "4"}
    assert (reach(scene.play("times 3")), scene.held) == (eras, "W VP")


@pytest.mark.parametrize(("labs", "eras"), [([], {3}), ([401], {2, 3}), ([402], {1, 2, 3})])
def test_113_goes_exactly_as_far_as_was_paid_or_further_with_labs_for_as_many_vp(labs, eras):
    scene = Scene("9T Sc", era=5).own(113, *labs).play("place scientist on 113")
    assert scene.offered("times") == {"1", "2", "3", "4"}
    assert (reach(scene.play("times 2")), scene.held) == (eras, "7T 2VP")


def test_114_travels_twice_for_one_water():
    scene = Scene("W G U Sc", era=4).own(114).owe(gold=1, uranium=3)
    scene.play("place scientist on 114", "focus 1", "repay gold", "focus 3", "repay uranium")
    assert (scene.held, scene.me.time_travel, scene.me.focus) == ("", 2, 3)


@pytest.mark.parametrize(("labs", "farthest"), [([401], 2), ([402], 3), ([401, 402], 4)])
def test_401_and_402_add_to_a_power_plants_range(labs, farthest):
    assert min(reach(Scene("Sc", era=6).own(101, *labs).play("place scientist on 101"))) == 6 - farthest


# What the tables above leave out


@pytest.mark.parametrize(("number", "cost", "gain"), [(210, "3W", "N"), (409, "2W", "En")])
def test_the_second_option_of(number, cost, gain):
    assert Scene(f"{cost} Ge").own(number).play(f"place genius on {number}", "option 2").held == gain


def test_any_resource_is_never_neutronium():
    assert Scene("W").own(215).play("use 215").offered("gain") == {"titanium", "uranium", "gold"}
    assert Scene("9N Ge").own(412).admitted(412) == ""


def test_a_worker_on_310_lives_until_clean_up():
    assert Scene("En").own(310).play("place engineer on 310").me.busy["engineer"] == 1


@pytest.mark.parametrize(("owned", "morale", "water"), [([311], 4, 3), ([312], 1, 2), ([311, 312], 6, 0)])
def test_311_and_312_halve_supply_rounded_up_and_together_make_it_free(owned, morale, water):
    assert Scene(f"{water}W En").own(*owned).set(morale=morale).play("place engineer on supply").held == ""


def test_403_powers_an_exosuit_which_is_lost_if_all_six_are_out():
    assert Scene("E En").own(403).play("place engineer on 403").me.powered == 4
    scene = Scene("E 2En").own(403).set(powered=6).play("place engineer on purify", "place engineer on 403")
    assert (scene.me.powered, scene.me.deployed) == (5, 1)


@pytest.mark.parametrize(("before", "after"), [(2, 1), (0, 0)])
def test_404_removes_a_paradox(before, after):
    assert Scene("Sc").own(404).set(paradoxes=before).play("place scientist on 404").me.paradoxes == after


def test_405_makes_an_anomaly_take_four_paradoxes():
    scene = Scene().own(405, 414).set(paradoxes=2).play("use 414")
    assert (scene.me.paradoxes, scene.me.anomalies) == (3, 0)
    me = scene.wait(era=2).play("use 414", "spot factory 1").me
    assert (me.paradoxes, me.anomalies) == (0, 1)


def test_406_makes_each_anomaly_worth_2_vp_more():
    assert Scene(era=7).own(406).suffer("factory 1", "factory 2").finish()["vp_anomalies"] == -2


def test_407_takes_back_any_warp_tile_free_and_without_time_travel():
    scene = Scene("G Sc", era=3).own(407).owe(gold=3, water=1).play("place scientist on 407", "return gold")
    assert (scene.held, scene.me.warps, scene.me.time_travel) == ("G", {"water": 1}, 0)


@pytest.mark.parametrize(("worker", "tired"), [("En", "En"), ("Ad", ""), ("Ge", "")])
def test_408_wakes_all_workers_and_keeps_an_administrator_motivated(worker, tired):
    scene = Scene(worker, tired="2Sc").own(408).play(f"place {WORKERS[worker]} on 408")
    assert (scene.held, scene.me.morale) == ("2Sc", 4)
    assert scene.next_era().tired == tired


def test_411_sets_the_second_die_for_a_water():
    assert "set square society" not in Scene("Sc").own(411).play("place scientist on research 1").moves
    assert Scene("W Sc").own(411).play("place scientist on research 1", "set square").held == "W"
    scene = Scene("W Sc").own(411).play("place scientist on research 1", "set square society")
    assert (scene.held, scene.me.breakthroughs) == ("", {"square society": 1})


def test_the_third_paradox_from_414_brings_its_anomaly_at_once_with_a_warp_tile():
    scene = Scene().own(414).owe(gold=1).set(paradoxes=2).play("use 414", "return gold", "spot factory 1")
    me = scene.me
    assert (me.paradoxes, me.anomaly_spots, me.warps, scene.state.era) == (0, ["factory 1"], {}, 1)


# Anomalies on a full board


def test_on_a_full_board_an_anomaly_covers_a_building_until_it_is_sealed():
    scene = crowded("rescue_pods", 201, 303).play("use caratacus")
    assert scene.offered("spot") == {"factory 1", "life_support 1"}
    assert scene.play("spot factory 1").hold("N 2W 2En").admitted(201) == ""
    scene.play("place engineer on anomaly factory 1", "place engineer on 201")
    assert (scene.held, scene.me.board["factory 1"]) == ("2T", "201")


def test_a_covered_building_has_no_free_action():
    assert "use 303" not in crowded(303).play("use caratacus").hold("En").moves


def test_a_covered_building_keeps_its_vp_and_loses_its_ability():
    score = crowded(406, era=7).play("use caratacus").finish()
    assert (score["vp_buildings"], score["vp_anomalies"]) == (2, 12 * -3)


def test_a_covered_building_counts_for_an_evacuation_condition():
    scene = crowded(101, 102, 103, era=5, condition="overwhelming_power")
    scene.play("use caratacus", "spot power_plant 2").hold("En")
    assert scene.admitted("evacuate") == "En"


def test_an_anomaly_with_nowhere_to_go_only_scores():
    scene = crowded(era=7).play("use caratacus")
    assert (len(scene.me.anomaly_spots), scene.finish()["vp_anomalies"]) == (12, 13 * -3)
