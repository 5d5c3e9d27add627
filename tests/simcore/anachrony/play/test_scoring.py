"""Final scoring, all 8 Endgame cards, and the tie-breaks."""

import pytest

from tests.simcore.anachrony.play.scene import Scene


def last_era(holding="", **options):
    """Two or more players with nothing, and no Endgame card."""
    scene = Scene(holding, era=7, **options).show()
    for seat in range(2, scene.table.player_count + 1):
        scene.hold("", seat=seat).know(seat=seat)
    return scene


def column(scene, part):
    scene.finish()
    return [seat["score"][part] for seat in scene.state.players]


def test_a_score_is_the_sum_of_its_parts():
    scene = (
        last_era("5VP 8W En", condition="the_apex_of_humanity").own(101, 204, "exocrawler").suffer("lab 3")
    )
    scene.set(morale=6, time_travel=2).know("circle warfare").owe(gold=1).show("water")
    assert scene.play("place engineer on evacuate").finish() == {
        "vp_buildings": 7,
        "vp_superprojects": 6,
        "vp_anomalies": -3,
        "vp_time_travel": 4,
        "vp_morale": 4,
        "vp_breakthroughs": 1,
        "vp_tokens": 5,
        "vp_evacuation": 8,
        "vp_warps": -2,
        "vp_endgame": 3,
        "score": 33,
        "rank": 1,
        "win": 1,
    }


@pytest.mark.parametrize(
    ("circles", "triangles", "squares", "vp"),
    [(2, 1, 0, 3), (0, 1, 2, 3), (1, 0, 1, 2), (1, 1, 1, 5), (3, 2, 2, 11)],
)
def test_a_breakthrough_is_1_vp_and_a_set_of_shapes_2_more(circles, triangles, squares, vp):
    known = ["circle warfare"] * circles + ["triangle society"] * triangles + ["square society"] * squares
    assert last_era().know(*known).finish()["vp_breakthroughs"] == vp


def test_warp_tiles_must_be_paid_off_without_time_travel_and_each_unpaid_one_costs_2_vp():
    scene = last_era("2G W Ge Ad", tired="Sc").owe(gold=1, water=2, scientist=3, engineer=4, administrator=7)
    score = scene.finish()
    assert (score["vp_warps"], score["vp_time_travel"], scene.held) == (-6, 0, "G W Ge")


@pytest.mark.parametrize(("space", "vp"), [("mine 1", 0), ("purify", -2)])
def test_a_motivated_worker_returns_in_time_to_pay_off_a_tile(space, vp):
    assert last_era("En").owe(engineer=1).play(f"place engineer on {space}").finish()["vp_warps"] == vp


@pytest.mark.parametrize(("powered", "vp"), [(2, 0), (1, -2)])
def test_only_an_unused_exosuit_pays_off_its_tile(powered, vp):
    scene = last_era("En").owe(exosuit=1).set(powered=powered).play("place engineer on purify")
    assert scene.finish()["vp_warps"] == vp


# Each gives seat 1 a narrow lead over seat 2, who would lead if the card counted something near it.
LEADS = {
    "workers": lambda scene: scene.hold("Sc", tired="En Ad").hold("2Ge", seat=2),
    "water": lambda scene: scene.hold("3W").hold("2W 9E", seat=2),
    "breakthroughs": lambda scene: scene.know(*["circle warfare"] * 3).know(
        "circle society", "square society", seat=2
    ),
    "spots": lambda scene: scene.own("exocrawler").suffer("lab 3").leave_to(2).own(101, 201),
    "morale": lambda scene: scene.set(morale=5),
    "superprojects": lambda scene: scene.own("exocrawler").leave_to(2).own(101, 201, 401),
    "time_travels": lambda scene: scene.set(time_travel=2).set(2, time_travel=1),
    "range": lambda scene: scene.own(110).leave_to(2).own(101, 102),
}


@pytest.mark.parametrize("card", LEADS)
def test_3_vp_go_to_the_leader_in(card):
    assert column(LEADS[card](last_era()).show(card), "vp_endgame") == [3, 0]


@pytest.mark.parametrize("card", LEADS)
def test_a_tie_even_at_zero_scores_in_full_for(card):
    assert column(last_era(players=3).show(card), "vp_endgame") == [3, 3, 3]


@pytest.mark.parametrize(
    ("item", "equal"), [(112, 101), (113, 101), (401, 101), (402, 102), (114, 105), ("temporal_tourism", 105)]
)
def test_the_range_card_counts(item, equal):
    assert column(last_era().own(item).leave_to(2).own(equal).show("range"), "vp_endgame") == [3, 3]


def test_a_lab_counts_once_for_the_range_card():
    scene = last_era().own(101, 102, 401).leave_to(2).own(110).show("range")
    assert column(scene, "vp_endgame") == [3, 3]


def test_endgame_cards_are_judged_after_warp_tiles_are_paid_off():
    scene = last_era("3W 2Sc").owe(water=1, scientist=1).hold("2W 2En", seat=2).show("water", "workers")
    assert column(scene, "vp_endgame") == [0, 6]


@pytest.mark.parametrize(
    ("holdings", "ranks", "wins"),
    [
        pytest.param(["9W 9T", "VP", ""], [2, 1, 3], [0, 1, 0], id="points"),
        pytest.param(["W 9T", "2W", "W"], [2, 1, 3], [0, 1, 0], id="then water"),
        pytest.param(["W T U G N", "W 3T 9E", "W 5N"], [2, 3, 1], [0, 0, 1], id="then all resources"),
        pytest.param(["W T 9E", "", "W N"], [1, 3, 1], [0.5, 0, 0.5], id="then a shared win"),
    ],
)
def test_the_winner_is_decided_by(holdings, ranks, wins):
    scene = last_era(players=3)
    for seat, holding in enumerate(holdings, 1):
        scene.hold(holding, seat=seat)
    assert (column(scene, "rank"), column(scene, "win")) == (ranks, wins)
