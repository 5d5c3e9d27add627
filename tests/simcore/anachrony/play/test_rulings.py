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


def test_harmony_takes_a_warp_tile_back_before_giving_up_a_building_and_its_spot_is_fresh():
    scene = Scene("W 2En", boards="b").own(201, 414).owe(gold=1).set(paradoxes=2)
    scene.play("place engineer on 201", "use 414", "return gold", "give up 201")
    assert (scene.me.warps, scene.own(202).admitted(202)) == ({}, "En")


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
