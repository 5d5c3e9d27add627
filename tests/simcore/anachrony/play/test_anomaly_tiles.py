"""Variable Anomalies, with the values of its rulebook."""

import pytest

from simcore.anachrony.rulebook import load_rules
from tests.simcore.anachrony.play.scene import SPOT_NAMES, Scene

MODULE = "modules.variable_anomalies=true"
TILES = [f"x{number:02}" for number in range(1, 17)]
VP = dict(zip(TILES, [-2] * 6 + [-3] * 2 + [-4] * 4 + [-5] * 3 + [-6], strict=True))


def with_only(*tiles, rules=(), leader="caratacus", path="salvation", **options):
    """Only these tiles are in the game, and Force Workers brings an Anomaly."""
    sets = [f"anomaly_tiles.{tile}.deal=never" for tile in TILES if tile not in tiles]
    sets.append("boards.a.on.force_workers.gain=3 paradoxes")
    return Scene(leader=leader, path=path, rules=(MODULE, *sets, *rules), **options)


def suffering(tile, holding="", *owned, **options):
    scene = with_only(tile, **options).own(*owned).play("use force_workers")
    scene.play(scene.moves[0])
    assert list(scene.me.anomaly_tiles.values()) == [tile]
    return scene if "pass" not in scene.moves else scene.set(morale=4).hold(holding)


def spot_of(scene):
    return next(iter(scene.me.anomaly_tiles))


@pytest.mark.parametrize("tile", TILES)
def test_each_tile_scores_its_own_points(tile):
    assert suffering(tile).finish()["vp_anomalies"] == VP[tile]


@pytest.mark.parametrize(
    "tile, before, after",
    [("x01", True, False), ("x09", True, True), ("x13", False, True), ("x16", False, False)],
)
def test_when_a_tile_returns_a_warp_tile(tile, before, after):
    for era, returns in ((4, before), (5, after)):
        scene = with_only(tile, era=era).owe(gold=1).play("use force_workers", "spot lab 1")
        assert ("return gold" in scene.moves) == returns


def test_the_warp_column():
    printed = load_rules().values["anomaly_tiles"]
    expected = ["before_impact"] * 8 + ["always"] * 4 + ["after_impact"] * 3 + ["never"]
    assert [printed[tile]["warp"] for tile in TILES] == expected


def test_the_stacks_shift_and_either_top_may_be_taken():
    scene = with_only(*TILES, era=2)
    first, second, third = (tile for _, tile in scene.outcomes("anomaly_tile"))
    assert scene.state.anomaly_stacks == {"primary": third, "secondary": second}
    assert scene.play("use force_workers").offered("suffer") == {second, third}
    assert scene.play(f"suffer {second}").state.anomaly_stacks == {"primary": third, "secondary": first}


@pytest.mark.parametrize("water, left", [(9, 3), (2, 2)])
def test_x01_drains_water_above_three(water, left):
    assert suffering("x01", f"{water}W").next_era().held == f"{left}W"


@pytest.mark.parametrize(
    "water, moves, left, morale", [(4, ["use x02"], 1, 4), (4, ["skip"], 4, 3), (2, [], 2, 3)]
)
def test_x02_takes_water_or_morale(water, moves, left, morale):
    scene = suffering("x02", f"{water}W").play("pass", *moves)
    assert (scene.held, scene.me.morale) == (f"{left}W", morale)


def test_x03_tires_everyone():
    scene = suffering("x03").hold("5W Ad", tired="Sc En").play("place administrator on supply")
    assert scene.offered("leave") == {"scientist", "engineer"}
    assert scene.play("leave engineer").next_era().tired == "En Ad"


def test_x04_charges_for_a_genius_in_an_exosuit():
    scene = suffering("x04", "9W Ge Sc")
    assert (scene.admitted("purify"), scene.admitted("supply")) == ("Sc", "Sc Ge")
    assert scene.hold("VP Ge").play("place genius on purify").held == "4W"


@pytest.mark.parametrize("owned, eras", [((110,), {"2", "3"}), ((110, 401), {"1", "2", "3"})])
def test_x05_shortens_each_plant_after_the_labs(owned, eras):
    scene = suffering("x05", "W Sc", *owned, era=4).play("place scientist on 110")
    assert scene.offered("focus") == eras


def test_x05_leaves_a_range_of_one_and_counts_against_the_endgame_card():
    scene = suffering("x05", "Sc", 101, era=4).show("range").play("place scientist on 101")
    assert scene.me.focus == 3 and scene.finish()["vp_endgame"] == 0  # 1 - 2 is less than the rival's 0


def test_x06_covers_a_slot():
    scene = suffering("x06")
    assert scene.offered("cover") == set("123456")
    scene.play("cover 1").hold("").next_era()
    assert scene.offered("power") == {"0", "1", "2"} and scene.play("power 0").held == "5W"
    assert suffering("x06", era=5).offered("cover") == set("1456")


def test_x07_asks_water_with_each_core():
    scene = suffering("x07", "E Sc", 403)
    assert scene.admitted("403") == scene.admitted("trade") == ""
    assert scene.hold("E W Sc").play("place scientist on 403").held == ""
    scene.hold("3E W").next_era()
    assert max(scene.offered("power")) == "4 for 1 energy core"
    assert scene.play("power 4 for 1 energy core").held == "2E 2W Sc"


def test_x07_charges_wolfe_for_each_core_that_he_sells():
    assert suffering("x07", "2E Sc", leader="wolfe", path="dominance").next_era().offered("sell") == set()
    assert (
        suffering("x07", "2E W Sc", leader="wolfe", path="dominance").next_era().play("sell 2").held
        == "3W Sc"
    )


@pytest.mark.parametrize("tiles, paradoxes", [(3, 0), (4, 1)])
def test_x08_gives_a_paradox_with_four_warp_tiles_out(tiles, paradoxes):
    scene = suffering("x08", rules=["paradox.die=0"])
    scene.owe(**dict.fromkeys(["gold", "uranium", "titanium", "water"][:tiles], 1))
    assert scene.next_era().me.paradoxes == paradoxes


@pytest.mark.parametrize("tile, gain", [("x13", "2W"), ("x14", "T")])
def test_x13_and_x14_are_spaces_that_motivate(tile, gain):
    scene = suffering(tile, "2En").play(f"place engineer on {tile}")
    assert scene.admitted(tile) == "" and scene.next_era().held == f"{gain} 2En"


def test_x15_lets_a_genius_take_back_a_warp_tile():
    scene = suffering("x15", "Sc Ge").owe(gold=1)
    assert scene.admitted("x15") == "Ge"
    assert (scene.play("place genius on x15").me.warps, scene.me.time_travel) == ({}, 0)


def test_x16_gives_research_and_a_paradox():
    scene = suffering("x16", "Sc En")
    assert scene.admitted("x16") == "Sc"
    scene.play("place scientist on x16", "set warfare")
    assert (scene.me.paradoxes, sum(scene.me.breakthroughs.values())) == (1, 1)


def test_no_tile_can_be_copied():
    assert suffering("x13", "Ge", "quantum_chameleon").admitted("quantum_chameleon") == ""


def test_the_remover_frees_a_worker_and_its_own_dies_at_clean_up():
    scene = suffering("x13", "N Sc En").play("place engineer on x13")
    scene.play(f"place scientist on anomaly {spot_of(scene)}")
    assert (scene.held, scene.me.busy["scientist"], scene.me.anomalies) == ("W En", 1, 0)
    assert (scene.next_era().held, scene.tired) == ("W En", "")


def test_a_building_that_is_uncovered_keeps_the_freed_worker_from_being_motivated():
    scene = with_only("x13", rules=["buildings.214.passive.never_motivated=1"]).own(214)
    scene.suffer(*set(SPOT_NAMES) - {"factory 1"}).play("use force_workers")
    scene.hold("N Sc En").play("place engineer on x13", "place scientist on anomaly factory 1")
    assert (scene.held, scene.tired) == ("W", "En")


def test_the_remover_works_once_an_era_and_removed_tiles_come_back_when_the_stacks_are_empty():
    scene = suffering("x09", "2N 2W 2Sc", rules=["leaders.caratacus.gain=3 paradoxes"])
    scene.play("use caratacus", "option 1")
    assert scene.me.anomalies == 1  # there is no tile left to gain
    scene.wait("pass", era=2).leave_to(1).hold("2N 2W 2Sc").play(
        f"place scientist on anomaly {spot_of(scene)}"
    )
    scene.play("use force_workers", "spot lab 1")
    assert scene.me.anomaly_tiles == {"lab 1": "x09"} and scene.admitted("anomaly lab 1") == ""


def test_the_module_adds_an_endgame_card():
    assert suffering("x09").show("most_anomalies").finish()["vp_endgame"] == 3
    assert "most_anomalies" not in load_rules().endgame_keys


def test_a_building_may_still_be_given_up():
    scene = with_only("x09", rules=["boards.a.passive.give_up_building=1"]).own(201).owe(gold=1)
    scene.play("use force_workers", "give up 201")
    assert (scene.me.anomalies, scene.me.warps) == (0, {"gold": 1})
    assert "x09" in scene.state.anomaly_stacks.values()
