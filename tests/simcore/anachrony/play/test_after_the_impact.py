"""All 15 Collapsing Capital tiles, Evacuation, and its 8 conditions."""

import pytest

from tests.simcore.anachrony.play.scene import RICH, WORKERS, Scene


def on(action, tile, holding, **options):
    return Scene(holding, era=5, **options).lay(action, tile)


def test_a_hex_with_a_tile_costs_no_water_and_keeps_its_restrictions():
    scene = Scene("2T Sc En Ad Ge", era=5, players=4).offer(305)
    admitted = [scene.admitted(f"{action} 3") for action in ("construct", "recruit", "research")]
    assert admitted == ["Sc En Ge", "En Ad Ge", "Sc Ge"]
    assert scene.play("place scientist on research 3").me.water == 0


@pytest.mark.parametrize(("move", "held"), [("build 201", ""), ("skip", "T G")])
def test_construct_tile_a_second_optional_construct(move, held):
    scene = on("construct", "again", "2T G En").offer(305, 201)
    assert scene.play("place engineer on construct 1", "build 305", move).held == held


def test_construct_tile_a_neutronium_less():
    assert on("construct", "neutronium_less", "2T W Sc").offer(101).construct(101).held == ""
    assert on("construct", "neutronium_less", "2T Sc").offer(305).construct(305).held == ""


@pytest.mark.parametrize("holding", ["2T", "T G"])
def test_construct_tile_any_resource_less(holding):
    assert on("construct", "any_less", f"{holding} Sc").offer(201).construct(201).held == ""


@pytest.mark.parametrize(
    ("tile", "key", "vp"),
    [("superproject_vp", "exocrawler", 2), ("superproject_vp", 201, 0), ("spot_vp", "exocrawler", 0)],
)
def test_construct_tile_2_vp_for_a_superproject(tile, key, vp):
    scene = on("construct", tile, f"{RICH} Sc").offer(key).know("triangle warfare")
    assert scene.construct(key).me.vp_tokens == vp


@pytest.mark.parametrize("spot", [1, 2, 3])
def test_construct_tile_vp_by_the_buildings_spot(spot):
    scene = on("construct", "spot_vp", f"{RICH} Sc").own(*[202, 203][: spot - 1])
    assert scene.offer(201).construct(201).me.vp_tokens == spot


@pytest.mark.parametrize(("move", "held"), [("recruit administrator", "Sc 2W Ad VP"), ("skip", "Sc 2W")])
def test_recruit_tile_a_second_optional_recruit(move, held):
    scene = (
        on("recruit", "again", "En")
        .pools("Sc Ad Ge")
        .play("place engineer on recruit 1", "recruit scientist")
    )
    assert "recruit genius" not in scene.moves
    assert scene.play(move).held == held


def recruited(tile, pool="En", **tracks):
    scene = on("recruit", tile, "Ad", tired="2Sc").pools(pool).set(**tracks)
    return scene.play("place administrator on recruit 1")


def test_recruit_tile_a_powered_exosuit():
    assert recruited("exosuit").me.powered == 3 - 1 + 1


def test_recruit_tile_morale_which_gives_vp_at_the_maximum():
    assert (recruited("morale").me.morale, recruited("morale").held) == (5, "En E")
    assert recruited("morale", morale=7).held == "En E 2VP"


def test_recruit_tile_the_bonus_twice_and_a_geniuss_may_differ():
    assert recruited("double_bonus").held == "En 2E"
    assert recruited("double_bonus", "Ge").play("bonus scientist", "bonus administrator").held == "Ge 2W VP"


def test_recruit_tile_all_tired_workers_wake():
    assert recruited("wake").held == "En E 2Sc"


@pytest.mark.parametrize(("move", "found"), [("set warfare", 2), ("skip", 1)])
def test_research_tile_a_second_optional_research(move, found):
    scene = on("research", "again", "Sc").play("place scientist on research 1", "set society", move)
    assert (sum(scene.me.breakthroughs.values()), "pass" in scene.moves) == (found, True)


def test_research_tile_2_vp():
    assert on("research", "vp", "Sc").play("place scientist on research 1", "set society").held == "2VP"


@pytest.mark.parametrize("labs", [[], [411]])
def test_research_tile_the_second_die_for_nothing(labs):
    scene = on("research", "second_die", "W Sc").own(*labs)
    scene.play("place scientist on research 1", "set square society")
    assert (scene.held, scene.me.breakthroughs) == ("W", {"square society": 1})


@pytest.mark.parametrize(("move", "left"), [("remove paradox", 1), ("skip", 2)])
def test_research_tile_up_to_2_paradoxes_less(move, left):
    scene = on("research", "paradoxes", "Sc").own(405).set(paradoxes=3)
    scene.play("place scientist on research 1", "set society", "remove paradox", move)
    assert (scene.me.paradoxes, "pass" in scene.moves) == (left, True)


@pytest.mark.parametrize(("worker", "left"), [("Sc", ""), ("Ge", "T")])
def test_research_tile_a_superproject_which_a_genius_builds_as_an_engineer(worker, left):
    scene = (
        on("research", "superproject", f"2U 3T {worker}").offer("exocrawler", 305).stock("triangle warfare")
    )
    scene.play(f"place {WORKERS[worker]} on research 1", "set triangle")
    assert set(scene.moves) == {"build exocrawler", "skip"}
    assert scene.play("build exocrawler", "spot lab 1").held == left


# Evacuation


def evacuated(scene, worker="engineer"):
    seat = scene.deciding
    return scene.play(f"place {worker} on evacuate").seat(seat).evacuation["vp"]


def test_evacuation_opens_after_the_impact_for_any_worker_once_a_game_and_keeps_the_assets():
    scene = Scene("8W Sc En Ad Ge", era=4, condition="the_apex_of_humanity")
    assert scene.admitted("evacuate") == ""
    assert scene.wait(era=5).leave_to(1).hold("8W Sc En Ad Ge").admitted("evacuate") == "Sc En Ad Ge"
    assert scene.play("place engineer on evacuate").held == "8W Sc Ad Ge"
    assert scene.admitted("evacuate") == scene.wait(era=6).hold("8W Ge").admitted("evacuate") == ""
    assert scene.finish()["vp_evacuation"] == 3


@pytest.mark.parametrize(
    ("condition", "buildings", "holding", "vp"),
    [
        ("welfare_and_prosperity", [303, 304, 305], "3G En Ge", 2 + 3 * 2),
        ("welfare_and_prosperity", [303, 304, 305], "G En Ge", 2 + 3 * 1),
        ("industrial_revolution", [201, 202, 203], "5T 2En Ge", 5 + 2 * 3),
        ("industrial_revolution", [201, 202, 203], "2T 2En", 5 + 2 * 2),
        ("technological_superiority", [401, 402, 403], "En 2Sc Ge", 6 + 4 * 1),
        ("technological_superiority", [401, 402, 403], "En 7Sc", 6 + 4 * 2),
        ("overwhelming_power", [101, 102, 103], "4N En", 3 + 3 * 4),
    ],
)
def test_a_condition_of_three_buildings(condition, buildings, holding, vp):
    scene = Scene(holding, tired="Sc En Ge", era=5, condition=condition).know(
        "circle warfare", "square society"
    )
    assert scene.own(*buildings[:2]).admitted("evacuate") == ""
    assert evacuated(scene.own(buildings[2])) == vp


@pytest.mark.parametrize(("administrators", "vp"), [(4, 2 + 3 * 3), (2, 2 + 3 * 2)])
def test_natures_resurgence_counts_superprojects_and_anomalies_as_spots_but_not_as_buildings(
    administrators, vp
):
    scene = Scene(f"En {administrators}Ad", era=5, condition="natures_resurgence").own(
        "exocrawler", 201, 303, 401
    )
    assert scene.admitted("evacuate") == ""
    assert evacuated(scene.suffer("lab 2")) == vp


def test_the_power_of_unity_counts_active_tired_and_busy_workers():
    scene = Scene("En Sc Ge", tired="2Ad", era=5, condition="the_power_of_unity").play(
        "place genius on purify"
    )
    assert scene.set(morale=6).admitted("evacuate") == ""
    assert evacuated(scene.set(morale=7)) == 3 + 5


def test_the_apex_of_humanity():
    scene = Scene("7W En", era=5, condition="the_apex_of_humanity").own("exocrawler", "cloning_vat")
    assert scene.admitted("evacuate") == ""
    assert evacuated(scene.hold("8W En")) == 3 + 5 * 2


@pytest.mark.parametrize(("steps", "uranium", "vp"), [(5, 9, 4 + 5 * 2), (8, 3, 4 + 5 * 1), (1, 9, 4)])
def test_masters_of_time(steps, uranium, vp):
    scene = Scene(f"{uranium}U En", era=5, condition="masters_of_time").set(time_travel=steps)
    assert scene.suffer("lab 1").admitted("evacuate") == ""
    assert evacuated(scene.suffer("lab 2")) == vp


def everyone_evacuates(players, base):
    rules = [
        f"conditions.{key}.{value}"
        for key in Scene().book.condition_keys
        for value in ("requires=nothing", f"vp={base}", "bonus_vp=0")
    ]
    scene = Scene(era=5, players=players, rules=rules)
    return [evacuated(scene.leave_to(seat).hold("En", seat=seat)) for seat in range(players, 0, -1)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_last_slot_scores_3_less(players):
    assert everyone_evacuates(players, 10) == [10] * (players - 1) + [7]


@pytest.mark.parametrize(("base", "scores"), [(2, [2, 0]), (32, [30, 29]), (40, [30, 30])])
def test_the_late_penalty_stops_at_zero_and_comes_before_the_cap_of_30(base, scores):
    assert everyone_evacuates(2, base) == scores
