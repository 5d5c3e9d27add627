"""Our own rulings in docs/rules.md that no other file here tests."""

from tests.simcore.anachrony.play.scene import Scene, crowded


def test_only_a_die_that_can_help_is_rerolled():
    scene = Scene("Sc").stock("circle warfare", "triangle warfare", "square warfare")
    scene.play("place scientist on research 1", "set society")
    assert not scene.offered("reroll") and len(scene.outcomes("shape_die")) == 1


def test_a_mine_hex_gives_its_resource_when_the_pool_is_empty():
    assert Scene("Sc").pools("").play("place scientist on mine 2").held == "G"


def test_a_roll_of_zero_brings_no_anomaly_even_at_the_limit():
    me = Scene(rules=["paradox.die=[0]"]).set(paradoxes=3).owe(gold=1).next_era().wait().me
    assert (me.paradoxes, me.anomalies) == (3, 0)


def test_a_covered_power_plant_adds_no_range_for_the_endgame_card():
    scene = crowded(110, era=7).play("use caratacus").leave_to(2).own(101).show("range")
    assert scene.finish()["vp_endgame"] == 0


def test_a_worker_on_a_building_that_is_covered_returns_as_usual():
    scene = crowded(201, holding="En").play("place engineer on 201", "use caratacus")
    assert scene.next_era().held["En"] == 1


def test_a_genius_counts_as_a_scientist_on_progresss_side_b():
    scene = Scene("W Ge", boards="b", path="progress").own(202).play("place genius on 202")
    assert scene.next_era().held == "3T Ge"


def struck_harmony(*rules, holding="W 2En", worker="engineer", building=201):
    scene = Scene(holding, boards="b", rules=rules).own(building, 414).owe(gold=1).set(paradoxes=2)
    return scene.play(f"place {worker} on {building}", "use 414")


def test_a_building_given_up_returns_no_warp_tile_and_its_spot_is_fresh():
    scene = struck_harmony()
    owed = scene.me.warps
    assert owed and not scene.offered("return")
    assert not scene.play("give up 201").offered("return")
    assert (scene.me.warps, scene.own(202).admitted(202)) == (owed, "En")


def test_harmony_gets_its_warp_tile_back_for_a_real_anomaly():
    scene = struck_harmony().play("spot power_plant 1", "return gold")
    assert (scene.me.warps, scene.me.anomalies) == ({}, 1)


def test_the_worker_on_a_building_given_up_is_set_aside_until_clean_up():
    scene = struck_harmony().play("give up 201")
    assert (scene.tired, scene.me.busy["engineer"]) == ("", 1)
    assert scene.next_era().tired == "En"


def test_a_worker_set_aside_is_not_woken_by_supply():
    scene = struck_harmony(holding="9W 2En").play("give up 201").wait()
    scene.play("place engineer on supply")
    assert (scene.me.active["engineer"], scene.me.busy["engineer"]) == (0, 2)


def test_a_motivated_worker_on_a_building_given_up_tires_too():
    scene = struck_harmony("buildings.201.motivated=any").play("give up 201")
    assert scene.next_era().tired == "En"


def test_the_former_rulings_return_the_warp_tile_first_and_tire_the_worker_at_once():
    scene = struck_harmony("rulings.give_up_returns_warp=true").play("return gold", "give up 201")
    assert (scene.me.warps, scene.tired) == ({}, "")
    scene = struck_harmony("rulings.give_up_tires_at_once=true").play("give up 201")
    assert scene.me.warps and (scene.tired, scene.me.busy["engineer"]) == ("En", 0)


def test_quantum_chameleon_travels_with_its_owners_labs_and_warp_tiles():
    scene = Scene(era=4).leave_to(2).own(101).leave_to(1).own("quantum_chameleon", 401)
    scene.hold("G Ge").owe(gold=2).play("place genius on quantum_chameleon", "focus 2", "repay gold")
    assert (scene.me.time_travel, scene.seat(2).focus) == (1, 4)


def test_grand_reservoir_begins_to_save_in_the_turn_after_it_is_built():
    scene = Scene("3U 4T 3W Sc En", era=5).lay("construct", "again")
    scene.offer("grand_reservoir", 401).know("square genetics")
    scene.play("place scientist on construct 1", "build grand_reservoir", "spot factory 1", "build 401")
    assert scene.held == ""


def test_a_card_that_nobody_keeps_may_fill_up_the_draft():
    scene = Scene(at=None, rules=["variants.endgame_draft=true"]).wait()
    assert len(scene.outcomes("draft_card")) == 8 and len(scene.state.endgame) == 5
