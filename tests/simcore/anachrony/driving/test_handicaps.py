"""Experiments that change one player."""

import pickle
from dataclasses import replace

import pytest

from analysis.engine.options import make_match
from simcore.anachrony import names as n
from simcore.anachrony.driving.batch import BatchPlayer
from simcore.anachrony.driving.handicaps import HandicapSpec, handicapped
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.driving.tables import to_tables

GAMES = 300
WARPS = [f"warps_era_{era}" for era in range(1, 8)]


def match_with(*handicaps, strategy="random", **options):
    match = make_match(players=3, seed=5, strategy=strategy, **options)
    first = match.entrants[0]
    for handicap in handicaps:
        first = handicapped(first, handicap)
    return pickle.loads(pickle.dumps(replace(match, entrants=(first, *match.entrants[1:]))))


def played(*handicaps, **options):
    match = match_with(*handicaps, **options)
    tables = {name: t.to_pandas() for name, t in to_tables(match, BatchPlayer(match).play(0, GAMES)).items()}
    players = tables["players"]
    builds = tables["builds"].merge(players[["game", "seat", "entrant"]])
    return players[players.entrant == 0], players[players.entrant > 0], builds, tables["games"]


def item(name):
    return make_match().rulebook.find_item(name)


def test_an_empty_handicap_changes_nothing():
    assert all(ours.equals(plain) for ours, plain in zip(played(HandicapSpec()), played(), strict=True))


def test_extra_goods_and_workers_go_to_one_player():
    plain, rich = (
        LiveGame(match_with(handicap), 0)
        for handicap in (
            HandicapSpec(),
            HandicapSpec(goods={"water": 2, "energy core": 1}, workers={"genius": 1}),
        )
    )
    for live in (plain, rich):
        live.advance(single_step=True)
    expected = plain.state()
    expected["players"][0]["water"] += 2
    expected["players"][0]["energy_cores"] += 1
    expected["players"][0]["active"]["genius"] += 1
    assert rich.state() == expected


def test_a_forbidden_building_is_left_to_the_others():
    builds = played(HandicapSpec(forbid=(item("101"),)))[2]
    assert set(builds[builds.item == "101"].entrant) == {1, 2}


def test_a_superproject_is_given_in_its_own_era():
    every = tuple(range(n.FIRST_LEADER))
    _, _, builds, games = played(
        HandicapSpec(gift=item("rescue pods"), forbid=every, most_warps=0, no_leader=True)
    )
    due = {
        (game, era)
        for era in range(1, 8)
        for game in games.game[(games[f"timeline_{era}"] == "Rescue Pods") & (games.eras >= era)]
    }
    given = builds[builds.item == "Rescue Pods"]
    assert len(due) > 50 and set(zip(given.game, given.era, strict=True)) == due
    assert set(given.entrant) == {0} and len(given) == len(due)


def test_a_superproject_can_be_named_by_its_place():
    cheap = {
        f"superprojects.{key}.{cost}": "nothing"
        for key in make_match().rulebook.values["superprojects"]
        for cost in ("price", "breakthrough")
    }
    _, _, builds, games = played(HandicapSpec(forbid_place=1, gift_place=2), set=cheap)
    builds = builds.merge(games, on="game")
    first, second = (
        builds[builds.item.astype(str) == builds[f"timeline_{era}"].astype(str)] for era in (1, 2)
    )
    assert set(first.entrant) == {1, 2}
    assert len(second) == GAMES and set(second.entrant) == {0} and set(second.era) == {2}


def test_a_gift_costs_nothing_and_brings_its_gain():
    changes = {"buildings.101.deal": "always", "buildings.101.when_built": "7 vp"}
    states = []
    for handicap in (HandicapSpec(), HandicapSpec(gift=item("101"))):
        live = LiveGame(match_with(handicap, set=changes), 0)
        live.advance()
        while not any(live.name(move) == "pass" for move in live.legal()):
            live.advance(live.legal()[0])
        states.append(live.state())
    plain, gifted = states
    assert plain["secondary"]["power_plant"] == "101" and gifted["secondary"]["power_plant"] is None
    assert gifted["players"][0] == plain["players"][0] | {"vp_tokens": 7, "board": {"power_plant 1": "101"}}


def test_an_immune_player_rolls_but_gets_no_anomaly():
    own, others, *_ = played(HandicapSpec(immune=True))
    assert own.paradox_rolls.mean() > others.paradox_rolls.mean() > 3
    assert own.anomalies_suffered.max() == 0 and own.first_anomaly_era.isna().all()
    assert (others.first_anomaly_era.notna() == (others.anomalies_suffered > 0)).all()
    assert others.first_anomaly_era.notna().any()


def test_evacuating_at_once_leaves_no_choice():
    easy = {f"conditions.{key}.requires": "1 worker" for key in make_match().rulebook.condition_keys}
    own, others, *_ = played(HandicapSpec(evacuate_at_once=True), set=easy)
    assert own.evacuation_era.count() > GAMES / 2
    assert own.evacuation_era.equals(own.could_evacuate_era)
    assert not others.evacuation_era.equals(others.could_evacuate_era)


@pytest.mark.parametrize(
    ("least", "most", "seen"), [(0, 0, {0}), (1, 1, {1}), (1, None, {1, 2}), (9, None, {2})]
)
def test_warp_tiles_keep_within_their_bounds(least, most, seen):
    own = played(HandicapSpec(least_warps=least, most_warps=most))[0]
    assert set(own[WARPS[:2]].to_numpy().ravel()) == seen


def test_borrowing_all_stops_when_the_tiles_run_out():
    own = played(HandicapSpec(least_warps=2, immune=True, forbid=tuple(range(n.FIRST_LEADER))))[0]
    assert own[WARPS[:5]].sum(axis=1).max() == n.WARP_TILE_COUNT


def test_a_later_handicap_prevails():
    own = played(HandicapSpec(most_warps=0), HandicapSpec(least_warps=1))[0]
    assert set(own.warps_era_1) == {1}
