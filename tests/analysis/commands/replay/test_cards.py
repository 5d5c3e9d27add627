"""Triggers and Variable Anomalies, in replays and positions."""

import random
import re
from functools import cache

import pytest

import anasim
from analysis.commands.replay.narrator import tell
from analysis.engine.options import make_match
from simcore.anachrony import names as n
from tests.new_cards import MODULE, endgame_card, leader

PHASES = ["setup", "preparation", "paradox", "power_up", "warp", "actions", "clean_up", "impact", "scoring"]
STORMY = MODULE | {"anomaly.paradox_limit": 1, "variable_anomalies.remover_cost": "nothing"}


def told(changes, game=0, **options):
    return tell(make_match(players=2, seed=1, strategy="random", set=changes, **options), game)


def with_ilse(**values):
    replay = told(leader("ilse", **values), leaders="ilse")
    return [event for event in replay.events if "triggers Ilse" in event.text]


@cache
def stormy_events():
    return [event for game in range(4) for event in told(STORMY, game).events]


@pytest.mark.parametrize(
    ("event", "phase", "eras"),
    [
        ("paradox_phase", "paradox", range(2, 8)),
        ("power_up", "power_up", range(1, 8)),
        ("clean_up", "clean_up", range(1, 8)),
        ("impact", "impact", [4]),
        ("end", "scoring", [7]),
    ],
)
def test_a_trigger_of_a_phase_is_an_event_with_both_its_loss_and_its_gain(event, phase, eras):
    events = with_ilse(start__gold=50, **{f"on__{event}__lose": "2 gold", f"on__{event}__gain": "3 gold"})
    assert [(one.era, one.phase) for one in events] == [(era, phase) for era in eras]
    for one in events:
        assert (one.paid, one.gained) == ({"gold": 2}, {"gold": 3})
        assert re.fullmatch(r"Ilse: .*3 Gold.*", one.notes[0])


def test_a_trigger_that_is_paid_for_is_not_charged_the_cost_of_its_cards_use():
    values = {"on__clean_up__cost": "1 gold", "on__clean_up__gain": "2 gold", "start__gold": 50}
    events = with_ilse(use="free", cost="5 water", gain="1 vp", **values)
    assert {(str(event.paid), str(event.gained)) for event in events} == {
        ("{}", "{}"),
        ("{'gold': 1}", "{'gold': 2}"),
    }


def test_a_cost_that_cannot_be_paid_is_told_only_if_that_brings_a_loss():
    values = {"on__power_up__cost": "99 gold", "on__power_up__gain": "1 vp"}
    assert with_ilse(**values) == []
    first = with_ilse(on__power_up__otherwise="1 water", **values)[0]
    assert first.text == "triggers Ilse, cannot pay; pays 1 Water"


def test_triggers_on_everything_keep_the_phases_in_order_and_leave_no_event_empty():
    changes = STORMY | {f"boards.a.on.{event}.gain": "1 water, 1 exosuit" for event in n.EVENTS}
    events = told(changes).events
    places = [(event.era, PHASES.index(event.phase)) for event in events]
    assert places == sorted(places)
    assert all(re.match(r"\w", event.text) for event in events)
    assert sum(note.startswith("The Player board: ") for note in events[0].notes) == len(n.EVENTS)
    assert any(re.search(" on Mine .*triggers the Player board", event.text) for event in events)


def test_a_tile_is_taken_and_removed_but_never_built():
    texts = "\n".join(event.text for event in stormy_events())
    assert re.search(r"takes Anomaly X\d+, .*puts the Anomaly on", texts)
    assert re.search(r"on the Anomaly Remover, removes Anomaly X\d+ from", texts)
    assert "Secondary Anomaly stack: Anomaly X" in texts
    assert "over Anomaly" not in texts
    builds = [move for event in stormy_events() for move in event.moves if move["move"].startswith("build ")]
    assert texts.count("builds ") == len(builds)


def test_a_position_shows_the_stacks_a_tile_its_slot_and_a_new_endgame_card():
    changes = STORMY | {"anomaly_tiles.x06.deal": "always", "endgame_cards.labs.deal": "always"}
    changes = endgame_card("labs", "lab") | changes
    changes |= {f"anomaly_tiles.x{tile:02}.deal": "never" for tile in range(1, 17) if tile != 6}
    position, dice = anasim.Position(players=2, seed=1, set=changes), random.Random(1)
    assert "Secondary Anomaly stack: Anomaly X06 (-2 VP)" in str(position)
    assert "most labs" in str(position)
    while "cover 2" not in position.moves():
        position.play(dice.choice(position.moves()))
    position.play("cover 2")
    assert "Exosuit slot 2 is covered" in str(position)
    assert re.search(r"spot \d: Anomaly X06 \(-2 VP\)", str(position))
