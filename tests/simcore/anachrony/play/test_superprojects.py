"""All 18 Superprojects."""

import pytest

from tests.simcore.anachrony.play.scene import RICH, WORKERS, Scene, one_short

ANY = "Sc En Ad Ge"

# Price, Breakthrough (a shape alone stands for two of that shape), VP.
PRINTED = {
    "anti_gravity_field": ("4T En", "circle time_travel", 6),
    "archive_of_the_eras": ("N 2T 2G", "triangle technology", 5),
    "cloning_vat": ("2U 2T 4W", "triangle", 6),
    "continuum_stabilizer": ("2T 2G", "square technology", 6),
    "dark_matter_converter": ("2T 2G 2W", "triangle society", 6),
    "exocrawler": ("2U 3T", "triangle warfare", 6),
    "grand_reservoir": ("2U 2T 2W En", "square genetics", 6),
    "neutronium_research_center": ("2N 3T Sc", "triangle time_travel", 8),
    "outback_conditioner": ("2U 2T 2G", "square society", 4),
    "particle_collider": ("U 2T G 2W", "square time_travel", 7),
    "quantum_chameleon": ("N U T G", "square", 5),
    "rescue_pods": ("E 2T 3W", "circle genetics", 5),
    "synthetic_endorphins": ("3T 3W Sc", "circle society", 5),
    "tectonic_drill": ("3T G En", "square warfare", 6),
    "temporal_tourism": ("N 3T 3W", "circle technology", 6),
    "the_ultimate_plan": ("U 2T G Sc", "circle", 3 + 3),
    "uranium_cores": ("3U T Sc", "circle warfare", 5),
    "welfare_society": ("2T 2G 4W", "triangle genetics", 6),
}


def test_the_table_here_holds_all_18_superprojects():
    assert list(Scene().book.values["superprojects"]) == list(PRINTED)


@pytest.mark.parametrize("key", PRINTED)
def test_price_breakthrough_and_vp_of(key):
    price, breakthrough, vp = PRINTED[key]
    known = [breakthrough] if " " in breakthrough else [f"{breakthrough} warfare", f"{breakthrough} society"]
    scene = Scene().offer(key).know(*known)
    for short in one_short(price):
        assert scene.hold(f"{short} Sc").admitted("construct 1")["Sc"] == 0
    assert scene.hold(f"{price} Sc").know(*known[1:]).admitted("construct 1") == ""
    scene.know(*known).construct(key)
    assert (scene.held, scene.me.breakthroughs, list(scene.me.board.values())) == ("", {}, [key])
    score = scene.finish()
    assert (score["vp_superprojects"], score["vp_buildings"]) == (vp, 0)


def test_two_of_a_shape_cannot_be_paid_with_the_other_shapes():
    scene = (
        Scene(f"{RICH} Sc").offer("cloning_vat").know("triangle warfare", "circle warfare", "square warfare")
    )
    assert scene.admitted("construct 1") == ""


@pytest.mark.parametrize(("worker", "holding"), [("Sc", "2T"), ("Sc", "T G"), ("En", "T"), ("En", "G")])
def test_anti_gravity_field_takes_any_one_resource_off_a_construct(worker, holding):
    scene = Scene().own("anti_gravity_field").offer(201)
    for short in one_short(holding):
        assert scene.hold(f"{short} {worker}").admitted("construct 1") == ""
    assert scene.hold(f"{holding} {worker}").construct(201, WORKERS[worker]).held == ""


def test_anti_gravity_field_leaves_the_choice_but_spares_no_neutronium():
    scene = Scene("2T G Sc").own("anti_gravity_field").offer(201).play("place scientist on construct 1")
    assert scene.play("discount gold").held == "G"
    assert scene.hold("9T 9W Sc").offer(101).admitted("construct 2") == ""


def test_archive_of_the_eras_adds_a_vp_for_each_time_travel_step():
    assert Scene(era=7).own("archive_of_the_eras").set(time_travel=3).finish()["vp_time_travel"] == 6 + 3


@pytest.mark.parametrize("worker", WORKERS)
def test_cloning_vat_gives_a_tired_worker_of_the_same_type(worker):
    scene = Scene(worker).own("cloning_vat").play(f"place {WORKERS[worker]} on cloning_vat")
    assert (scene.held, scene.tired) == ("", worker)


@pytest.mark.parametrize(("moves", "left"), [(["return water", "return uranium"], 1), (["skip"], 3)])
def test_continuum_stabilizer_takes_back_up_to_three_warp_tiles(moves, left):
    scene = Scene("2T 2G Sc", era=2).offer("continuum_stabilizer").know("square technology")
    scene.owe(gold=1, water=1, uranium=2, exosuit=2)
    scene.play("place scientist on construct 1", "spot lab 1", "return gold", *moves)
    assert (len(scene.me.warps), scene.me.time_travel, "pass" in scene.moves) == (left, 0, True)


@pytest.mark.parametrize(("option", "gain"), [(1, "Ge"), (2, "N"), (3, "E")])
def test_dark_matter_converter_turns_an_active_or_tired_worker_into(option, gain):
    scene = Scene("Sc", tired="En").own("dark_matter_converter")
    scene.play("use dark_matter_converter", f"option {option}")
    assert set(scene.moves) == {"lose active scientist", "lose tired engineer"}
    assert (scene.play("lose tired engineer").held, scene.tired) == (f"Sc {gain}", "")


def test_dark_matter_converter_cannot_take_a_busy_worker():
    scene = Scene("Sc").own("dark_matter_converter").play("place scientist on purify")
    assert "use dark_matter_converter" not in scene.moves


def test_exocrawler_places_on_the_main_board_as_a_free_action():
    scene = Scene("9W 2Sc").own("exocrawler")
    assert "use exocrawler" not in scene.set(powered=0).moves
    scene.table.players[1].passed = False
    assert scene.set(powered=1).play("use exocrawler").admitted("supply") == ""
    scene.play("place scientist on purify")
    assert (scene.held, scene.me.powered, scene.deciding) == ("13W Sc", 0, 1)


@pytest.mark.parametrize(
    ("holding", "move", "left"),
    [
        ("4W En", "place engineer on supply", ""),
        ("W En", "place engineer on council left", ""),
        ("Sc", "place scientist on research 2", ""),
        ("En", "place engineer on 202", "3T"),
        ("U 2T Sc", "place scientist on construct 1", ""),
        ("U 2T W Sc", "place scientist on construct 2", ""),
        ("En", "place engineer on purify", "3W"),
    ],
)
def test_grand_reservoir_saves_one_water_a_turn(holding, move, left):
    scene = Scene().own("grand_reservoir", 202).offer(401)
    assert scene.hold(holding).play(move).held == left


def test_grand_reservoir_saves_once_in_a_turn_and_again_in_the_next():
    scene = Scene("2W 2En").own("grand_reservoir", 215, 202, 205).play("use 215", "gain gold")
    assert scene.play("place engineer on 202").held == "W G 3T En"
    assert scene.play("place engineer on 205").held == "W 3G 3T"


def test_grand_reservoir_does_not_help_trade_or_clean_up():
    scene = Scene("2W En", leader="zaida").own("grand_reservoir")
    assert scene.admitted("trade") == ""
    assert scene.hold("3W En").play("place engineer on trade", "option 1").held == "E"
    assert scene.hold("2W").play("pass", "use zaida").me.water == 0


@pytest.mark.parametrize(("moves", "found"), [(["set society", "set warfare"], 2), (["skip"], 0)])
def test_neutronium_research_center_gives_two_optional_research_actions(moves, found):
    scene = Scene("2N 3T 2Sc").offer("neutronium_research_center").know("triangle time_travel")
    scene.play("place scientist on construct 1", "spot lab 1", *moves)
    assert (sum(scene.me.breakthroughs.values()), "pass" in scene.moves) == (found, True)


@pytest.mark.parametrize(
    ("worker", "actions"),
    [
        ("Sc", {"construct", "research"}),
        ("En", {"construct", "recruit"}),
        ("Ge", {"construct", "recruit", "research"}),
    ],
)
def test_outback_conditioner_gives_a_capital_action_for_2_water_and_no_exosuit(worker, actions):
    scene = Scene(f"W 2T {worker}").own("outback_conditioner").offer(305)
    assert scene.admitted("outback_conditioner") == ""
    scene.hold(f"2W 2T {worker}").set(powered=0).play(f"place {WORKERS[worker]} on outback_conditioner")
    assert scene.offered("action") == actions
    assert scene.play("action construct").held == ("" if worker == "Sc" else "T")


def test_particle_collider_exchanges_two_resources_and_a_neutronium():
    assert Scene("2G").own("particle_collider").play("use particle_collider").held == "N"
    scene = Scene("N").own("particle_collider").play("use particle_collider", "gain gold", "gain uranium")
    assert scene.held == "G U" and "use particle_collider" not in scene.moves


def test_quantum_chameleon_lets_a_genius_copy_any_worker_action_but_supply_or_an_anomaly():
    scene = Scene().leave_to(2).own(201, 309, 303, 401, "cloning_vat")
    scene.hold("En", seat=2).play("place engineer on 201").leave_to(1)
    scene.own("quantum_chameleon", 212).suffer("lab 1").hold(f"9W 9G {ANY}")
    assert scene.admitted("quantum_chameleon") == "Ge"
    assert scene.play("place genius on quantum_chameleon").offered("copy") == {"201", "212", "cloning_vat"}


@pytest.mark.parametrize(("number", "held", "tired"), [(203, "T Ge", ""), (202, "3T", "Ge"), (310, "8W", "")])
def test_quantum_chameleon_takes_the_cost_and_the_retrieval_of(number, held, tired):
    scene = Scene().leave_to(2).own(number).leave_to(1).own("quantum_chameleon").hold("W Ge")
    scene.play("place genius on quantum_chameleon").next_era()
    assert (scene.held, scene.tired) == (held, tired)


def test_rescue_pods_meet_the_base_condition():
    scene = Scene("En", era=5, condition="welfare_and_prosperity").own("rescue_pods")
    assert scene.play("place engineer on evacuate").me.evacuation["vp"] == 2


@pytest.mark.parametrize(("morale", "vp"), [(1, 0), (3, 0), (6, 4)])
def test_synthetic_endorphins_cancel_negative_morale(morale, vp):
    assert Scene(era=7).own("synthetic_endorphins").set(morale=morale).finish()["vp_morale"] == vp


def test_synthetic_endorphins_make_force_workers_cost_no_worker():
    scene = Scene("", tired="Sc").own("synthetic_endorphins").set(morale=1)
    assert scene.play("use force_workers").held == "Sc"


@pytest.mark.parametrize(("move", "held"), [("gain gold", "U T G"), ("skip", "U T")])
def test_tectonic_drill_may_mine_one_more_resource_from_the_supply(move, held):
    scene = Scene("Sc").own("tectonic_drill").pools("2T").play("place scientist on mine 1", move)
    assert (scene.held, scene.state.mine_pool["titanium"]) == (held, 1)


def test_temporal_tourism_is_a_free_time_travel_of_range_3_which_labs_do_not_extend():
    assert "use temporal_tourism" not in Scene().own("temporal_tourism").moves
    scene = Scene("G", era=6).own("temporal_tourism", 402).owe(gold=3).play("use temporal_tourism")
    assert scene.offered("focus") == {"3", "4", "5"}
    assert scene.play("focus 3", "repay gold").me.time_travel == 1


def test_the_ultimate_plan_adds_3_vp_for_each_superproject():
    assert Scene(era=7).own("the_ultimate_plan", "rescue_pods").finish()["vp_superprojects"] == 3 + 5 + 2 * 3


def test_uranium_cores_power_an_exosuit_once_an_era():
    scene = Scene("").own("uranium_cores").play("use uranium_cores")
    assert scene.me.powered == 4 and "use uranium_cores" not in scene.moves


@pytest.mark.parametrize(("before", "after", "held"), [(4, 5, ""), (7, 7, "2VP")])
def test_welfare_society_raises_morale_for_an_administrator_and_a_water(before, after, held):
    scene = Scene(f"W {ANY}").own("welfare_society").set(morale=before)
    assert scene.admitted("welfare_society") == "Ad Ge"
    scene.hold("W Ad", tired="Sc").play("place administrator on welfare_society")
    assert (scene.me.morale, scene.held) == (after, held)
