"""Time-Rings: the turns and costs that follow from its text."""

from itertools import count

import pytest

from analysis.commands.study.command import study
from analysis.commands.study.games import GAMES
from analysis.commands.study.time_rings import ACCOUNT
from simcore.studies.time_rings import combat, exact
from simcore.studies.time_rings import economy as e
from simcore.studies.time_rings.economy import (
    BARRACKS,
    CENTRUM,
    FACTORY,
    HOUSE,
    INSTRUMENT_MAKER,
    NEVER,
    TOWER,
)
from simcore.studies.time_rings.keys import READINGS
from strategies.studies import time_rings as plans

GAME = GAMES["time-rings"]
BUILT = (HOUSE, FACTORY, BARRACKS, TOWER, INSTRUMENT_MAKER)  # Space/HP 1, 2, 3, 5 and 8


def start(**readings):
    rules = e.pack(GAME.load(set={f"readings.{key}": value for key, value in readings.items()}))
    player = e.Player()
    e.set_up(rules, player)
    return rules, player


def first_build_turn(building, takes):
    rules, player = start()
    for turn in count(1):
        trying = player.copy()
        e.collect(rules, trying)
        if e.build(rules, trying, building, trying.hourglass):
            return turn
        e.take(rules, player, takes)


def test_first_build_turns():
    assert list(start()[0].needs) == [1, 4, 7, 12, 20, 33]
    assert [first_build_turn(building, 1) for building in BUILT] == [1, 1, 3, 8, 16]
    assert [first_build_turn(building, 2) for building in BUILT] == [1, 1, 2, 5, 9]


def turns_to_finish(rules, player):
    for turn in count(1):
        e.collect(rules, player)
        assert player.store + player.hourglass + sum(site.rings for site in player.sites) == 33
        if not player.on_sites:
            return turn


@pytest.mark.parametrize(("readings", "turns"), [({}, 2), ({"price": "time cost"}, 3)])
def test_a_site_takes_as_many_turns_as_its_price(readings, turns):
    rules, player = start(**readings)
    assert e.build(rules, player, FACTORY, 4)
    assert turns_to_finish(rules, player) == turns and player.finished[FACTORY] == 2


@pytest.mark.parametrize(("collected", "turns"), [("each", 3), ("one", 1 + 2 + 3)])
def test_starting_buildings_as_sites(collected, turns):
    rules, player = start(start_buildings="sites", sites_collected=collected)
    assert not e.train(rules, player)
    assert turns_to_finish(rules, player) == turns
    assert e.train(rules, player)


def test_building_needs_rings_and_a_piece_in_the_box():
    rules, player = start()
    assert [e.build(rules, player, FACTORY, 4) for _ in range(3)] == [True, True, False]
    player.hourglass = 20
    assert [e.build(rules, player, FACTORY, 20) for _ in range(2)] == [True, False]
    assert not e.build(rules, player, CENTRUM, 33)


@pytest.mark.parametrize("place", ["anywhere", "spawning point"])
def test_a_unit_takes_one_ring_a_turn(place):
    rules, player = start(upgrade_at=place)
    player.finished[FACTORY], unit = 2, player.units[0]
    assert e.train(rules, player) and not e.train(rules, player)  # one House
    assert e.upgrade(rules, player, unit, True) and not e.upgrade(rules, player, unit, True)
    e.end_turn(unit, marches=True)
    assert e.upgrade(rules, player, unit, True) == (place == "anywhere")


def test_the_144_duels_end_evenly():
    duels = list(exact.duels(start()[0]))
    assert [sum(column) for column in zip(*duels, strict=True)][3:] == [36] * 4
    assert duels[-1] == (3, 3, 7, 9, 3, 0, 0)


def test_what_a_centrum_takes():
    centrum = list(exact.sieges(start()[0], 13))[CENTRUM]
    assert (centrum.units, centrum.unit_rings, centrum.factories, centrum.turns) == (5, 23, 4, 13)
    assert centrum.safe_taking_one == 5
    few = start(factory_rings=[3, 5, 8, 13])[0]
    assert (combat.factories_for(few, 7), combat.factories_for(few, 8)) == (4, NEVER)


@pytest.mark.parametrize(
    ("store", "takes", "turns"), [(25, 1, 13), (24, 1, NEVER), (13, 0, 13), (12, 0, NEVER), (0, 0, NEVER)]
)
def test_a_siege_needs_the_victims_rings(store, takes, turns):
    def siege(**readings):
        return combat.besiege(
            start(**readings)[0], e.Player(), combat.Force(13), e.Player(store), CENTRUM, takes
        )

    assert siege() == turns
    assert siege(hit_source="supply") == 13


@pytest.mark.parametrize(("store", "turns"), [(29, [29, 15]), (33, [NEVER, NEVER])])
def test_nothing_can_be_hit_once_the_store_is_empty(store, turns):
    rules, _ = start(start_store=store)  # the Hourglass cannot take all of 33 and 4
    assert [exact.safe_from(rules, HOUSE, takes) for takes in (1, 2)] == turns


@pytest.mark.parametrize(
    ("readings", "attack", "result"),
    [
        ({}, 4, (NEVER, 0, 0, 20)),
        ({}, 10, (5, 3, 0, 17)),
        ({"stolen_to": "hourglass"}, 10, (5, 0, 3, 17)),
        ({"steal_on": "hit"}, 10, (5, 5, 0, 15)),
        ({"hits_per_turn": "attack over hp"}, 10, (3, 3, 0, 17)),
    ],
)
def test_a_chrono_unit_at_a_tower(readings, attack, result):
    thief, victim = e.Player(), e.Player(store=20)
    turns = combat.besiege(start(**readings)[0], thief, combat.Force(attack, 3), victim, TOWER, 0)
    assert (turns, thief.store, thief.hourglass, victim.store) == result


def test_the_build_orders_are_all_different():
    setting, board, orders = plans.setting_of(GAME.load()), plans.Board(), set()
    for number in range(setting.orders):
        plans.spell_order(setting, board, number)
        orders.add(tuple(board.race.order[: setting.length]))
    assert len(orders) == 2520  # 9! / (4! 3!)
    assert {tuple(sorted(order)) for order in orders} == {
        (*[HOUSE] * 4, *[FACTORY] * 3, BARRACKS, INSTRUMENT_MAKER)
    }


def test_the_fastest_chrono_unit_comes_with_the_earliest_instrument_maker():
    found = {
        p.policy: p for p in plans.fastest_plans(plans.setting_of(GAME.load())) if p.goal == "Chrono unit"
    }
    assert min(plan.turn for plan in found.values()) == found["Two until turn 8"].turn == 17
    assert found["Always one"][2:] == (16 + 8, ("Instrument Maker",))


@pytest.fixture(scope="module")
def played():
    return study("time-rings", 3000, seed=1, jobs=1)


def test_random_plans_never_beat_the_search_or_a_centrum(played):
    games = played.table()
    assert games.chrono_turn.min() == 17 and not games.centrum_falls.any()
    assert study("time-rings", 50, seed=1, set="readings.hit_source=supply").table().centrum_falls.all()


def test_each_reading_is_tried_and_changes_a_conclusion(played):
    readings = ACCOUNT.estimate(GAME.load(), played.chunks())["readings"]
    changing = readings.query("as_given != with_reading")
    assert {reading.split("=")[0] for reading in changing.reading} == set(READINGS)
    outcomes = changing.set_index(["conclusion", "reading"]).with_reading
    assert outcomes["Fastest Army", "readings.factory_rings=[3, 5, 8, 13]"] == "never"


def test_a_flaw_is_told_only_while_the_rules_have_it(played):
    assert "A Centrum soon" in " ".join(played.summary().split())
    mended = study("time-rings", 5, seed=1, set="readings.hit_source=supply")
    assert "A Centrum soon" not in " ".join(mended.summary().split())
