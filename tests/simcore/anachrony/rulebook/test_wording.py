"""Each card tells itself in plain sentences."""

import pytest

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import load_rules, wording
from simcore.anachrony.rulebook.card_keys import TRIGGER
from simcore.anachrony.rulebook.trigger_packing import SHORT_FORMS

PRINTED = load_rules(sets=["modules.variable_anomalies=true"])


def leader(**keys):
    rules = PRINTED.changed({"leaders.ilse": {"name": "Ilse", "path": "progress", **keys}})
    return rules.describe(rules.find_item("ilse"))


def test_every_event_and_ability_has_a_wording():
    assert list(wording.EVENTS) == list(n.EVENTS)
    assert sorted([*wording.ABILITIES, *SHORT_FORMS]) == sorted(n.ABILITIES)


@pytest.mark.parametrize(
    ("item", "told"),
    [
        ("208", "Place any Worker: pay 1 Gold and 1 Water to gain 1 Neutronium and 1 VP."),
        ("114", "Place a Scientist: pay 1 Water to Time Travel up to 3 Eras twice."),
        ("301", "Free Action: gain 1 Water. When built, gain 3 Water."),
        ("310", "Place any Worker, who dies: gain 7 Water."),
        ("405", "It takes 1 more Paradox to give you an Anomaly."),
        ("408", "Place any Worker (an Administrator stays Motivated): make all your Tired Workers Active."),
        ("caratacus", "Free Action: gain 2 Water and 1 Paradox, or pay 2 Water to remove 1 Paradox."),
        ("x16", "Place a Scientist: gain 1 Paradox, then Research. Gaining it takes back no Warp tile."),
        (
            "x02",
            "At Clean up, you may pay 3 Water; if you do not, lose 1 Morale. "
            "When you gain it before the Impact, take back 1 Warp tile.",
        ),
    ],
)
def test_printed_cards(item, told):
    assert PRINTED.describe(PRINTED.find_item(item)) == told


def test_a_gain_is_told_in_the_order_in_which_it_is_played():
    told = leader(**{"on.clean_up.gain": "1 paradox, 1 paradox removed, 2 vp"})
    assert told == "At Clean up, gain 2 VP, then remove 1 Paradox, then gain 1 Paradox."


def test_triggers_and_a_start():
    on = {"end": {"gain": "1 vp", "per": "1 lab", "at_most": 3}, "research": {"gain": "1 water"}}
    assert leader(on=on, start={"water": 2, "gold": -1, "tired": "1 genius"}) == (
        "Start with 2 Water and 1 Tired Genius more, and 1 Gold less. "
        "Whenever you Research, gain 1 Water. At the end, gain 1 VP for each Lab, at most 3 times."
    )


def test_every_key_of_a_trigger_changes_the_sentence():
    plain = {"cost": "1 water", "gain": "1 vp"}
    counted = plain | {"per": "1 lab"}
    triggers = [
        *(plain, counted, {"gain": "1 vp"}, plain | {"gain": "2 vp"}, plain | {"limit": "era"}),
        *(plain | {key: "1 gold"} for key in ("if", "lose", "otherwise")),
        *(counted | {key: 2} for key in ("beyond", "at_most")),
    ]
    assert {key for trigger in triggers for key in trigger} == TRIGGER.keys.keys()
    assert len({leader(on={"mine": trigger}) for trigger in triggers}) == len(triggers)


@pytest.mark.parametrize(
    ("short", "event", "trigger"),
    [
        ({"passive": {"mine_extra": 2}}, "mine", {"gain": "2 any"}),
        ({"passive": {"clean_up_finds": 1}}, "clean_up", {"gain": "1 random ore"}),
        ({"use": "clean_up", "cost": "1 gold", "gain": "1 vp"}, "clean_up", {"cost": "gold", "gain": "vp"}),
    ],
)
def test_a_short_form_reads_as_its_long_form(short, event, trigger):
    assert leader(**short) == leader(on={event: trigger}) != "No effect."


def test_one_trigger_of_a_board_is_told_by_its_side():
    rules = PRINTED.changed(["boards.progress_b.on.warp.gain=1 vp", "boards.a.on.warp.lose=1 water"])
    board = n.FIRST_BOARD + n.PATHS.index("progress")
    assert rules.describe_trigger(board, n.ON_WARP, "b") == "Whenever you place a Warp tile, gain 1 VP."
    assert rules.describe(board) == "Whenever you place a Warp tile, lose 1 Water."


def test_an_endgame_card():
    card = PRINTED.endgame_keys.index("most_anomalies")
    assert PRINTED.describe_endgame_card(card) == "At the end, if you have the most Anomalies, gain 3 VP."
