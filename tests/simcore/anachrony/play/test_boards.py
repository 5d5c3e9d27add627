"""Side A of the Player boards, and each Path's side B."""

import pytest

from tests.simcore.anachrony.play.scene import RICH, Scene, one_short

BUILDINGS = {
    "power_plant": (101, 102, 103),
    "factory": (201, 202, 203),
    "life_support": (305, 306, 307),
    "lab": (403, 404, 407),
}
COSTS = {
    "power_plant": ("N 2T W", "N 2T G 2W", "2N 2T 2W"),
    "factory": ("2T G", "2T G 2W", "2T 2G 2W"),
    "life_support": ("2T", "U 2T W", "U 2T G 2W"),
    "lab": ("U 2T W", "U 2T 2W", "2U 2T G 2W"),
}
OTHER_COSTS = {
    "a": {},
    "harmony": {"factory 1": "2T G W", "life_support 1": "2T W"},
    "dominance": {"power_plant 2": "N 2T 2W", "factory 3": "2T G 2W", "life_support 2": "2T W"},
    "progress": {"power_plant 1": "N 2T G W", "life_support 1": "U 2T"},
    "salvation": {"power_plant 2": "N 2T 2W", "lab 3": "N 2T 2W"},
}
# The VP of each step, the starting step, the Water for Supply, and the VP for a gain at the maximum.
MORALE = {
    "a": ([-6, -4, -2, 0, 2, 4, 6], 4, [4, 4, 5, 5, 6, 7, 7], 2),
    "harmony": ([-4, -2, 0, 2, 4, 6, 8], 3, [4, 4, 5, 5, 6, 7, 8], 3),
    "dominance": ([-3, -2, -1, 0, 2, 4, 6], 4, [4, 4, 4, 4, 5, 5, 5], 2),
    "progress": ([-6, -4, -2, 0, 3, 5, 7], 4, [4, 4, 5, 5, 7, 8, 8], 2),
    "salvation": ([-8, -6, -4, -2, 0, 2, 4], 5, [4, 4, 4, 5, 5, 6, 7], 2),
}
TIME_TRAVEL = {
    "a": [0, 2, 4, 6, 8, 10, 12, 14, 16],
    "harmony": [0, 2, 4, 6, 8, 10, 12, 14, 16],
    "dominance": [0, 2, 4, 6, 8, 10, 12, 12, 12],
    "progress": [0, 1, 2, 4, 8, 10, 12, 14, 16],
    "salvation": [0, 2, 4, 6, 8, 12, 14, 16, 20],
}


def board(side, holding=None, **options):
    """Side A, or the side B of the Path named."""
    return Scene(holding, **options) if side == "a" else Scene(holding, boards="b", path=side, **options)


@pytest.mark.parametrize("side", OTHER_COSTS)
@pytest.mark.parametrize("row", COSTS)
def test_the_cost_of_each_spot(side, row):
    for column, number in enumerate(BUILDINGS[row]):
        spot = f"{row} {column + 1}"
        cost = OTHER_COSTS[side].get(spot, COSTS[row][column])
        scene = board(side).own(*BUILDINGS[row][:column]).offer(number)
        for short in one_short(cost):
            assert scene.hold(f"{short} Sc").admitted("construct 1") == "", spot
        scene.hold(f"{cost} Sc").construct(number)
        assert (scene.held, scene.me.board[spot]) == ("", str(number))


@pytest.mark.parametrize("side", MORALE)
def test_the_morale_track(side):
    points, start, water, at_maximum = MORALE[side]
    supply = "use supply" if side == "dominance" else "place engineer on supply"
    assert board(side).me.morale == start
    for step, cost in enumerate(water, 1):
        scene = board(side, f"{cost - 1}W En").set(morale=step)
        assert supply not in scene.moves
        me = scene.hold(f"{cost}W En").play(supply).me
        assert (me.water, me.morale, me.vp_tokens) == ((0, step + 1, 0) if step < 7 else (0, 7, at_maximum))
    assert [board(side).set(morale=step).finish()["vp_morale"] for step in range(1, 8)] == points


@pytest.mark.parametrize("side", TIME_TRAVEL)
def test_the_time_travel_track(side):
    scores = [board(side).set(time_travel=step).finish()["vp_time_travel"] for step in range(9)]
    assert scores == TIME_TRAVEL[side]


CORES_OR_ANY = ["3 energy core", "2 energy core, 1 any", "1 energy core, 2 any", "3 any"]


@pytest.mark.parametrize(
    ("side", "era", "free", "water", "slots", "costs"),
    [
        ("harmony", 1, 3, 12, 6, ["3 energy core", "3 water, 2 energy core", "6 water, 1 energy core"]),
        ("harmony", 5, 1, 6, 3, ["2 energy core", "3 water, 1 energy core", "6 water"]),
        ("dominance", 1, 3, 0, 6, ["3 energy core"]),
        ("dominance", 5, 1, 0, 4, ["3 energy core"]),
        ("progress", 1, 3, 6, 6, CORES_OR_ANY),
        ("progress", 5, 1, 4, 4, CORES_OR_ANY),
        ("salvation", 1, 2, 6, 6, ["2 energy core, 2 any"]),
        ("salvation", 5, 2, 4, 4, ["1 energy core, 1 any"]),
    ],
)
def test_the_exosuit_slots_of_side_b(side, era, free, water, slots, costs):
    scene = board(side, RICH, era=era, at="power 0")
    plans = scene.offered("power")
    assert max(int(plan) for plan in plans if plan.isdigit()) == free
    assert {plan for plan in plans if int(plan[0]) >= slots} == {f"{slots} for {cost}" for cost in costs}
    assert scene.play("power 0").me.water == 20 + water


def test_a_slot_that_costs_any_resource_leaves_the_choice():
    scene = board("progress", "T G", at="power 0").play("power 4 for 1 any", "pay gold")
    assert (scene.held, scene.me.powered) == ("T 2W", 4)


def test_harmony_may_give_up_a_building_for_an_anomaly():
    scene = board("harmony", "En").own(201, 414, "exocrawler").set(paradoxes=2)
    scene.play("place engineer on 201", "use 414")
    assert scene.offered("give up") == {"201", "414"} and scene.offered("spot")
    me = scene.play("give up 201").me
    assert (me.anomalies, me.paradoxes) == (0, 0)
    assert "201" not in me.board.values()
    assert scene.own(202).me.board["factory 1"] == "202"


def test_a_building_given_up_goes_under_its_primary_stack():
    rules = [f"buildings.{number}.deal=never" for number in range(204, 216)]
    scene = board("harmony", f"{RICH} Sc", rules=rules).own(414).set(paradoxes=2)
    given = scene.state.secondary["factory"]
    scene.construct(given).play("use 414", f"give up {given}")
    assert given not in (scene.state.primary["factory"], scene.next_era().state.primary["factory"])
    assert scene.next_era().state.primary["factory"] == given


def test_side_a_gives_up_no_building():
    assert not board("a").own(201, 414).set(paradoxes=2).play("use 414").offered("give up")


def test_dominance_supplies_as_a_free_action_with_no_worker():
    scene = board("dominance", "9W En", tired="Sc", alone=False)
    assert scene.admitted("supply") == ""
    assert (scene.play("use supply").held, scene.deciding) == ("5W En Sc", 1)
    assert "use supply" not in scene.moves


def test_dominance_puts_a_superproject_on_any_two_adjacent_empty_spots():
    scene = board("dominance", f"{RICH} Sc").own(101).suffer("factory 2", "life_support 3")
    scene.offer("exocrawler").know("triangle warfare").play("place scientist on construct 1")
    assert scene.offered("spot") == {"power_plant 2", "life_support 1", "lab 1", "lab 2"}


@pytest.mark.parametrize(
    ("item", "active", "tired"),
    [(101, 1, ""), (202, 1, ""), (413, 1, ""), (309, 0, "Sc"), (415, 0, ""), ("cloning_vat", 0, "2Sc")],
)
def test_progress_keeps_scientists_motivated_on_power_plants_factories_and_labs(item, active, tired):
    scene = board("progress", "N W Sc", era=2).own(item).play(f"place scientist on {item}").next_era()
    assert (scene.held["Sc"], scene.tired) == (active, tired)


def test_progress_tires_other_workers_and_an_administrator_on_supply():
    scene = (
        board("progress", "6W En Ad").own(202).play("place engineer on 202", "place administrator on supply")
    )
    assert scene.next_era().tired == "En Ad"


@pytest.mark.parametrize(("before", "anomalies"), [(2, 0), (3, 1)])
def test_progress_suffers_an_anomaly_at_four_paradoxes(before, anomalies):
    assert board("progress").own(414).set(paradoxes=before).play("use 414").wait().me.anomalies == anomalies


def test_salvation_puts_an_anomaly_on_any_empty_spot():
    assert len(board("salvation").own(414).set(paradoxes=2).play("use 414").offered("spot")) == 11
