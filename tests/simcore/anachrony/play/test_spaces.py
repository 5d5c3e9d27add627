"""Each action space, Supply, Force Workers, sealing an Anomaly, and the rulebook's worked turn."""

import pytest

from tests.simcore.anachrony.play.scene import RICH, WORKERS, Scene, one_short

EVERYONE = "Sc En Ad Ge"
ICONS = ("time_travel", "warfare", "genetics", "technology", "society")
SHAPES = ("circle", "triangle", "square")


@pytest.mark.parametrize(
    ("space", "workers"),
    [
        *[("construct 1", "Sc En Ge"), ("recruit 1", "En Ad Ge"), ("research 1", "Sc Ge")],
        *[(space, EVERYONE) for space in ("mine 1", "council left", "purify", "trade", "supply")],
    ],
)
def test_who_may_go_on(space, workers):
    assert Scene(f"{RICH} {EVERYONE}").admitted(space) == workers


@pytest.mark.parametrize(
    "space", ["construct 1", "recruit 1", "research 1", "mine 2", "council left", "supply"]
)
def test_one_worker_an_era_goes_on(space):
    assert Scene(f"{RICH} 2Ge").play(f"place genius on {space}").wait().admitted(space) == ""


@pytest.mark.parametrize("space", ["purify", "trade"])
def test_any_number_of_workers_go_on(space):
    assert Scene(f"{RICH} 2En").play(f"place engineer on {space}").wait().admitted(space) == "En"


@pytest.mark.parametrize("action", ["construct", "recruit", "research"])
@pytest.mark.parametrize(("number", "water"), [(1, 0), (2, 1), (3, 2)])
def test_a_capital_hex_costs_water(action, number, water):
    scene = Scene(f"2T {water}W Ge", players=4).offer(305).pools("Ad")
    assert scene.play(f"place genius on {action} {number}").me.water == 0
    if water:
        scene = Scene(f"2T {water - 1}W Ge", players=4).offer(305).pools("Ad")
        assert scene.admitted(f"{action} {number}") == ""


# Construct


def test_construct_offers_the_top_of_all_eight_stacks():
    scene = Scene(f"{RICH} Sc").play("place scientist on construct 1")
    assert scene.offered("build") == {*scene.state.primary.values(), *scene.state.secondary.values()}
    assert len(scene.moves) == 8


def test_taking_a_building_uncovers_the_one_beneath():
    scene = Scene(f"{RICH} 2Sc", era=2)
    first, second, third = (building for _, building in scene.outcomes("factory"))
    assert scene.construct(second).state.secondary["factory"] == first
    assert scene.construct(third, space="construct 2").state.primary["factory"] not in (first, second, third)
    assert scene.me.board == {"factory 1": second, "factory 2": third}


@pytest.mark.parametrize(("worker", "left"), [("Sc", ""), ("En", "T"), ("Ge", "T")])
def test_an_engineer_or_a_genius_constructs_for_a_titanium_less(worker, left):
    assert Scene(f"2T {worker}").offer(305).construct(305, WORKERS[worker]).held == left


def test_construct_is_illegal_where_nothing_can_be_paid():
    assert Scene(f"T {EVERYONE}").offer(305).admitted("construct 1") == "En Ge"


def test_the_hex_and_the_building_cannot_share_one_water():
    scene = Scene("U 2T W Sc").offer(401)
    assert (scene.admitted("construct 1"), scene.admitted("construct 2")) == ("Sc", "")


def test_a_full_row_takes_no_more_buildings():
    assert Scene(f"{RICH} Sc").own(201, 202, 203).offer(204).admitted("construct 1") == ""


def pods(*known, **options):
    return Scene(f"{RICH} Sc", **options).offer("rescue_pods").know(*known)


@pytest.mark.parametrize(
    ("known", "enough"),
    [
        (["circle genetics"], True),
        (["triangle society", "square warfare"], True),
        (["circle warfare", "circle society"], False),
        (["circle warfare", "square genetics"], False),
        (["triangle genetics", "triangle genetics"], False),
    ],
)
def test_a_superproject_takes_its_own_breakthrough_or_one_of_each_other_shape(known, enough):
    assert pods(*known).admitted("construct 1") == ("Sc" if enough else "")


def test_spent_breakthroughs_return_to_the_supply():
    scene = pods("triangle society", "square warfare", "circle genetics").stock()
    scene.play("place scientist on construct 1", "spend triangle society", "spot lab 1")
    assert scene.me.breakthroughs == {"circle genetics": 1}
    assert scene.state.breakthroughs == {"triangle society": 1, "square warfare": 1}
    scene.hold("Sc").play("place scientist on research 1", "set square")
    assert sum(scene.wait().me.breakthroughs.values()) == 2


def test_a_superproject_takes_a_leftmost_pair_of_free_spots_and_leaves_the_timeline():
    scene = pods("circle genetics").own(101, 201).play("place scientist on construct 1")
    assert scene.offered("spot") == {"life_support 1", "lab 1"}
    assert scene.play("spot lab 1").state.superprojects[0] is None
    assert scene.own(401).me.board["lab 3"] == "401"


def test_a_superproject_needs_two_free_spots_side_by_side_in_one_row():
    scene = pods("circle genetics").suffer("power_plant 2", "factory 2", "life_support 2", "lab 2")
    assert scene.admitted("construct 1") == ""


@pytest.mark.parametrize(
    ("active", "tired", "admitted"),
    [("2Sc", "", "Sc"), ("Sc", "Sc", "Sc"), ("Sc", "", ""), ("Sc", "Ge", ""), ("Sc Ge", "", "Ge")],
)
def test_a_worker_cost_is_paid_from_active_or_tired_but_not_by_the_builder_or_a_genius(
    active, tired, admitted
):
    scene = Scene(f"{RICH} {active}", tired=tired).offer("uranium_cores").know("circle warfare")
    assert scene.admitted("construct 1") == admitted


def test_a_busy_worker_pays_no_cost():
    scene = Scene(f"{RICH} Sc En").offer("uranium_cores").know("circle warfare")
    assert scene.play("place scientist on purify").admitted("construct 1") == ""


def test_only_the_superproject_in_focus_can_be_built():
    known = [f"{shape} warfare" for shape in SHAPES] * 2
    scene = Scene(f"{RICH} 4Sc 2En", era=2).own(101).know(*known)
    past, present, future = scene.state.superprojects[:3]
    scene.play("place scientist on construct 1")
    assert scene.offered("build") & {past, present, future} == {present}
    scene.wait().play("place scientist on 101", "place scientist on construct 2")
    assert scene.offered("build") & {past, present, future} == {past}


# Recruit


@pytest.mark.parametrize(("worker", "bonus"), [("Sc", "2W"), ("En", "E"), ("Ad", "VP")])
def test_a_recruit_comes_active_with_its_bonus_and_a_genius_with_any(worker, bonus):
    scene = Scene("Ad").pools(EVERYONE).play("place administrator on recruit 1", f"recruit {WORKERS[worker]}")
    assert (scene.held, scene.state.recruit_pool[WORKERS[worker]]) == (f"{worker} {bonus}", 0)
    scene = Scene("Ad").pools("Ge").play("place administrator on recruit 1")
    assert len(scene.moves) == 3
    assert scene.play(f"bonus {WORKERS[worker]}").held == f"Ge {bonus}"


def test_an_engineer_cannot_recruit_a_genius():
    scene = Scene("En").pools(EVERYONE).play("place engineer on recruit 1")
    assert scene.offered("recruit") == {"scientist", "engineer", "administrator"}


@pytest.mark.parametrize(("pool", "admitted"), [("Ge", "Ad Ge"), ("", "")])
def test_recruit_is_illegal_with_nobody_to_take(pool, admitted):
    assert Scene(EVERYONE).pools(pool).admitted("recruit 1") == admitted


# Research


def researching(games):
    return (Scene("Sc", game=game).play("place scientist on research 1") for game in range(games))


def test_research_sets_one_die_but_never_to_the_question_mark():
    assert next(researching(1)).offered("set") == {*SHAPES, *ICONS}


def test_research_with_the_icon_set_rolls_the_shape():
    rolled = set()
    for scene in researching(12):
        [(_, shape)] = scene.play("set society").outcomes("shape_die")
        assert scene.me.breakthroughs == {f"{shape} society": 1}
        assert scene.state.breakthroughs[f"{shape} society"] == 2
        rolled.add(shape)
    assert rolled == set(SHAPES)


def test_research_with_the_shape_set_rolls_the_icon_and_a_question_mark_is_any():
    rolled = set()
    for scene in researching(40):
        [(_, icon)] = scene.play("set square").outcomes("icon_die")
        rolled.add(icon)
        if icon == "?":
            assert scene.offered("take") == {f"square {each}" for each in ICONS}
            scene.play(f"take square {(icon := 'warfare')}")
        assert scene.me.breakthroughs == {f"square {icon}": 1}
    assert rolled == {*ICONS, "?"}


def test_research_rerolls_a_die_of_choice_until_the_breakthrough_is_there():
    scene = Scene("Sc").stock("circle warfare").play("place scientist on research 1", "set society")
    assert scene.wait().me.breakthroughs == {"circle warfare": 1}
    assert scene.state.breakthroughs == {}
    left = [f"{shape} {icon}" for shape in SHAPES for icon in ICONS if (shape, icon) != ("circle", "society")]
    scenes = (scene.stock(*left).play("set society") for scene in researching(12))
    missed = next(scene for scene in scenes if not scene.me.breakthroughs)
    assert missed.offered("reroll") == {"shape", "icon"}


def test_research_with_no_breakthrough_left_gains_nothing():
    scene = Scene("Sc").stock().play("place scientist on research 1")
    assert "pass" in scene.moves and scene.me.breakthroughs == {}


# World Council


def recruit_full(holding):
    scene = Scene("W 2Ad").pools("2Ad").play("place administrator on recruit 1")
    return scene.play("place administrator on recruit 2").hold(holding).pools("En")


def test_the_left_council_space_costs_2_water_and_makes_the_first_player_with_no_action():
    assert Scene("W En").admitted("council left") == ""
    scene = (
        Scene(alone=False, players=3).hold("2W Sc", seat=2).play("pass", "place scientist on council left")
    )
    assert (scene.holdings(2), scene.deciding) == ("", 3)
    assert (scene.next_era().state.first_player, scene.deciding) == (2, 2)
    assert (scene.wait(era=3).state.first_player, scene.deciding) == (2, 2)


def test_whoever_takes_the_left_council_space_is_first_player():
    scene = Scene(players=3).leave_to(3).hold(f"{RICH} En", seat=3).play("place engineer on council left")
    assert scene.state.first_player == 3


def test_the_left_council_space_may_copy_a_full_action_or_not():
    scene = recruit_full("2W Ad").play("place administrator on council left")
    assert set(scene.moves) == {"action recruit", "skip"}
    assert scene.play("action recruit").held == "En E"


def test_the_right_council_space_costs_1_water_and_copies_without_the_hexs_water():
    assert recruit_full("Ad").admitted("council right") == ""
    assert recruit_full("W Ad").play("place administrator on council right").held == "En E"


def test_the_right_council_space_does_not_change_the_first_player():
    scene = recruit_full("").leave_to(2).hold("W Ad", seat=2).play("place administrator on council right")
    assert scene.state.first_player == 1


def test_the_right_council_space_needs_a_full_action_that_the_worker_may_take():
    assert Scene(f"{RICH} {EVERYONE}").admitted("council right") == ""
    assert recruit_full(f"{RICH} {EVERYONE}").admitted("council right") == "En Ad Ge"


def test_the_council_keeps_an_engineers_discount():
    scene = Scene(f"{RICH} 2Sc").construct(None).construct(None, space="construct 2")
    scene.hold("U T 2W En").offer(401).construct(401, "engineer", "council right")
    assert (scene.held, scene.me.board["lab 1"]) == ("", "401")


def test_the_council_copies_a_collapsed_action_without_its_tiles():
    scene = Scene("2Sc", era=5).stock().lay("research", "vp")
    scene.play("place scientist on research 1", "place scientist on research 2").wait(era=6)
    scene.leave_to(1).hold("W Sc").stock("circle warfare").play("place scientist on council right").wait()
    assert (scene.held, scene.me.breakthroughs) == ("", {"circle warfare": 1})


# Mine, Purify and Trade


@pytest.mark.parametrize(("number", "bonus"), [(1, "U"), (2, "G"), (3, "T")])
def test_a_mine_hex_gives_its_resource_and_one_from_the_pool(number, bonus):
    scene = Scene("Sc").pools("N 2T").play(f"place scientist on mine {number}")
    assert scene.offered("mine") == {"neutronium", "titanium"}
    assert scene.play("mine neutronium").held == f"N {bonus}"
    assert scene.state.mine_pool == {"titanium": 2, "uranium": 0, "gold": 0, "neutronium": 0}


@pytest.mark.parametrize(("worker", "tired"), [("Sc", "Sc"), ("Ad", "Ad"), ("En", ""), ("Ge", "")])
def test_an_engineer_or_a_genius_who_mines_stays_motivated(worker, tired):
    scene = Scene(worker).pools("T").play(f"place {WORKERS[worker]} on mine 3").next_era()
    assert (scene.held, scene.tired) == ("2T" if tired else f"2T {worker}", tired)


@pytest.mark.parametrize(("worker", "water"), [("Sc", "4W"), ("En", "3W"), ("Ad", "3W"), ("Ge", "4W")])
def test_purify_water(worker, water):
    assert Scene(worker).play(f"place {WORKERS[worker]} on purify").held == water


@pytest.mark.parametrize(
    ("paid", "moves", "got"),
    [
        ("3W", ["option 1"], "E"),
        ("E", ["option 2"], "3W"),
        ("E", ["option 3"], "N"),
        ("N", ["option 4"], "E"),
        ("N", ["option 5", "gain gold", "gain uranium"], "G U"),
        ("T G", ["option 6", "pay gold"], "N"),
        ("2U", ["option 7"], "3W"),
        ("3W", ["option 8", "gain titanium", "gain titanium"], "2T"),
    ],
)
def test_trade_with_nomads(paid, moves, got):
    scene = Scene(f"{paid} En").play("place engineer on trade")
    assert len(scene.moves) == 2
    assert scene.play(*moves).held == got
    assert "pass" in scene.moves


def test_trade_needs_something_to_exchange():
    assert Scene("2W T En").admitted("trade") == ""


@pytest.mark.parametrize("worker", ["Ad", "Ge"])
def test_an_administrator_or_a_genius_may_trade_twice(worker):
    scene = Scene(f"3W {worker}").play(f"place {WORKERS[worker]} on trade", "option 1")
    assert "skip" in scene.moves
    assert scene.play("option 3").held == "N"
    assert "pass" in scene.moves


# The Player board


@pytest.mark.parametrize(("worker", "tired"), [("Sc", "Sc"), ("En", "En"), ("Ad", ""), ("Ge", "")])
def test_supply_wakes_workers_raises_morale_and_keeps_an_administrator_motivated(worker, tired):
    scene = Scene(f"5W {worker}", tired="2Sc En").play(f"place {WORKERS[worker]} on supply")
    assert (scene.held, scene.tired, scene.me.morale, scene.me.powered) == ("2Sc En", "", 5, 3)
    assert scene.next_era().tired == tired


def test_force_workers_wakes_them_for_a_step_of_morale():
    scene = Scene("Ad", tired="2Sc").set(morale=2).play("use force_workers")
    assert (scene.held, scene.tired, scene.me.morale) == ("Ad 2Sc", "", 1)


def test_force_workers_at_the_bottom_costs_a_worker_of_choice_who_is_not_busy():
    scene = Scene("Ad En", tired="2Sc").set(morale=1).play("place engineer on purify", "use force_workers")
    assert scene.offered("lose active") == {"administrator", "scientist"}
    assert (scene.play("lose active scientist").held, scene.me.morale) == ("3W Ad Sc", 1)


@pytest.mark.parametrize("cost", ["2T 2W", "2U 2W", "2G 2W", "T G 2W", "N 2W"])
def test_sealing_an_anomaly_costs_goods_and_the_worker_at_once(cost):
    for short in one_short(cost):
        assert Scene(f"{short} En").suffer("lab 1").admitted("anomaly lab 1") == ""
    scene = Scene(f"{cost} En").suffer("lab 1").play("place engineer on anomaly lab 1").wait()
    me = scene.me
    assert (scene.held, me.anomalies, me.anomaly_spots, sum(me.busy.values()), me.powered) == (
        "",
        0,
        [],
        0,
        3,
    )


def test_a_sealed_gap_is_built_on_at_its_own_cost():
    scene = Scene("N 2T 2W En Sc").suffer("life_support 1").own(305).offer(306)
    scene.play("place engineer on anomaly life_support 1", "option 2").construct(306)
    assert (scene.held, scene.me.board) == ("", {"life_support 1": "306", "life_support 2": "305"})


def test_the_worked_turn():
    """The rulebook's example, with the Worker and the turn that its Power Plant really takes."""
    scene = Scene(era=2, players=3).leave_to(2).own(101).owe(2, exosuit=2).owe(1, gold=2, water=2).next_era()
    assert [seat for seat, _ in scene.outcomes("paradox_die")] == [1]

    scene.hold("3E 2Sc En Ad", tired="2Sc", seat=2).play("power 0", "power 3 for 3 energy core", "power 1")
    assert scene.holdings(2) == "3W 2Sc En Ad"
    scene.wait().hold("Sc").play("place scientist on purify", "place scientist on purify")
    assert (scene.holdings(2), scene.seat(2).powered) == ("7W Sc En Ad", 2)
    scene.pools("2T U G").play("place scientist on mine 1", "mine gold", "pass")

    scene.play("place scientist on 101", "repay exosuit")
    me = scene.seat(2)
    assert (me.focus, me.powered, me.warps, me.time_travel) == (2, 1, {}, 1)
    scene.play("pass")
    assert scene.admitted("mine 1") == scene.admitted("101") == ""
    scene.play("place engineer on mine 2", "mine titanium")
    assert (scene.holdings(2), scene.seat(2).powered) == ("7W G T Ad", 0)
    scene.play("place administrator on supply")
    assert (scene.holdings(2), scene.seat(2).morale) == ("2W G T 2Sc", 5)

    scene.next_era()
    assert (scene.holdings(2), scene.seat(2).focus, scene.state.impact) == ("2W G T 2Sc En Ad", 4, False)
