"""`balance` turns the amounts on cards, and a pattern of a stored command keeps its keys."""

import pytest

import anasim
from analysis.commands.patching.edits import edit_in_words, patch_in_words
from analysis.commands.patching.levers import read_levers
from simcore.anachrony.rulebook import load_rules
from tests.new_cards import MODULE, leader

ILSE = leader("ilse", on__end__gain="1 vp", on__end__per="1 lab", start__water=2)


def keys(pattern, changes=ILSE):
    return [lever.key for lever in read_levers([pattern], load_rules(sets=changes), [4])]


@pytest.mark.parametrize(
    ("pattern", "count"),
    [("start", 28), ("*.water", 6), ("trade.*", 1), ("conditions.*", 16), ("endgame_cards.*", 8)],
)
def test_a_pattern_has_as_many_keys_as_in_the_first_release(pattern, count):
    assert len(keys(pattern, {})) == len(keys(pattern, ILSE)) == count


def test_a_pattern_that_has_no_plain_key_reaches_the_amounts():
    assert keys("leaders.zaida.cost.*") == ["leaders.zaida.cost.water"]
    assert "leaders.zaida.cost.water" not in keys("leaders.zaida.*")
    assert keys("leaders.*.on.*") == ["leaders.ilse.on.end.gain.vp", "leaders.ilse.on.end.per.lab"]
    assert keys("leaders.zaida.cost.gold") == ["leaders.zaida.cost.gold"]


def test_a_pattern_adds_no_ability_to_a_new_leader_unless_it_asks_for_that():
    own = keys("leaders.ilse.*")
    assert {"leaders.ilse.start.water", "leaders.ilse.on.end.gain.vp"} < set(own)
    assert not [key for key in own if ".passive." in key]
    assert keys("leaders.ilse.passive.ran*") == ["leaders.ilse.passive.range"]


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("leaders.zaida.cost.water", "Matriarch Zaida costs 4 Water, not 2"),
        ("leaders.caratacus.cost.2.water", "Shepherd Caratacus's option 2 costs 4 Water, not 2"),
        ("leaders.ilse.on.end.gain.vp", "Ilse's trigger on End gives 4 VP, not 1"),
        ("leaders.ilse.start.water", "Ilse adds 4 Water to the Path's start, not 2"),
        ("endgame_cards.water.vp", "The Endgame card most Water is worth 4 VP, not 3"),
    ],
)
def test_an_edit_of_a_card_in_words(key, words):
    assert edit_in_words(load_rules(sets=ILSE | MODULE), key, 4) == words


def test_a_new_leader_s_planted_advantage_is_taken_back(tmp_path, no_figures):
    key, rules = "leaders.ilse.on.end.gain.vp", leader("ilse", on__end__gain="40 vp")
    options = {"strategy": "random", "style": "random", "seed": 1, "jobs": 1, "out": tmp_path}
    found = anasim.balance(even="leaders", allow={key: [0, 20]}, games=6000, set=rules, **options)
    assert found.patch == {key: 0} and found.summary.startswith("Without a patch, Ilse wins")
    assert load_rules([tmp_path / "patch.toml"]) == load_rules(sets=rules | found.patch)


def test_cards_allows_what_can_be_printed_and_the_seats_water():
    levers = {lever.key: lever.values for lever in read_levers(["Cards"], load_rules(sets=ILSE), [3], True)}
    assert {key.partition(".")[0] for key in levers} == {"leaders", "conditions", "game"}
    assert [key for key in levers if key.startswith("game")] == [f"game.seat_water.{k}" for k in (1, 2, 3)]
    assert min(levers["leaders.wolfe.start.water"]) == -3  # all that Dominance starts with
    assert min(levers["conditions.the_power_of_unity.vp"]) == min(levers["leaders.zaida.cost.water"]) == 0
    assert (
        levers["leaders.zaida.gain.hire"]
        == levers["conditions.overwhelming_power.bonus_per.neutronium"]
        == (2,)
    )
    assert "leaders.ilse.on.end.gain.vp" in levers and "leaders.wolfe.passive.range" not in levers


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("leaders.wolfe.start.water", -2, "Captain Wolfe also reads “Start with 2 Water less”"),
        (
            "conditions.masters_of_time.requires.anomaly",
            1,
            "Masters of Time now reads “To Evacuate, you need 1 Anomaly”",
        ),
        (
            "leaders.wolfe.passive.range",
            1,
            "Captain Wolfe also reads “Your Power Plants reach 1 Era further”",
        ),
        ("evacuation.cap", 25, "evacuation.cap (the most VP that it gives) is 25, not 30"),
    ],
)
def test_an_edit_with_no_short_form_is_still_told_in_words(key, value, words):
    assert edit_in_words(load_rules(), key, value) == words


def test_the_edits_of_one_card_are_told_together():
    card = "conditions.the_power_of_unity"
    patch = {f"{card}.vp": 6, "game.seat_water.2": 3, f"{card}.bonus_per.worker": 2}
    assert patch_in_words(load_rules(), patch) == [
        "The Power of Unity now reads “When you Evacuate, gain 6 VP, and gain 1 VP for each 2 Workers”",
        "Seat 2 starts with 3 extra Water, not 1",
    ]
