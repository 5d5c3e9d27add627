"""The notes about the players, in summaries and on pages."""

from dataclasses import replace

import pytest

from analysis.engine.options import make_match
from analysis.pages import writing
from analysis.pages.caveats import STRONGER, match_caveats
from tests.new_cards import MODULE, crowd, endgame_card, leader

WOLFE = "leaders.wolfe.passive.core_exchange=0"
UNITY = "conditions.the_power_of_unity.vp"
BOARD = "boards.harmony_b.morale_vp.1=-9"


def with_learned(match, seats):
    learned = replace(match.entrants[0], name="net", spec={**match.entrants[0].spec, "player": "learned"})
    return replace(match, entrants=(learned,) * seats + match.entrants[seats:])


@pytest.mark.parametrize("strategy", ["standard", "builder", "search"])
def test_players_made_of_weights_are_told_of_expert_and_warned_of_changed_cards(strategy):
    assert match_caveats(make_match(strategy=strategy)) == [STRONGER]
    warning, stronger = match_caveats(make_match(strategy=strategy, set=[WOLFE, f"{UNITY}=9"]))
    assert f"change Captain Wolfe, The Power of Unity, for which {strategy} has factors" in warning
    assert stronger == STRONGER


@pytest.mark.parametrize(
    "options",
    [
        {"set": "leaders.wolfe.name=Wolf"},
        {"set": "conditions.the_power_of_unity.name=Unity"},
        {"set": "leaders.wolfe.deal=always"},
        {"set": [WOLFE, "leaders.wolfe.deal=never"]},
        {"set": f"{UNITY}=3"},  # as printed
        {"set": ["anomaly.vp=-5", "buildings.101.vp=4"]},
        {"set": BOARD},
        {"set": WOLFE, "strategy": "novice"},
    ],
)
def test_what_leaves_the_factors_true_brings_no_warning(options):
    assert match_caveats(make_match(**options)) == [STRONGER]


def test_plain_triggers_and_endgame_cards_bring_no_warning():
    rules = crowd() | {"leaders.new0.on.end": {"gain": "1 vp", "per": "1 lab"}}
    assert match_caveats(make_match(set=rules)) == [STRONGER]


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        (leader("ilse", on__mine={"gain": "1 vp", "if": "2 labs"}), "Ilse (a condition that is not"),
        (leader("ilse", on__end={"gain": "1 vp", "per": "1 gold"}), "Ilse (a count that is not"),
        (leader("ilse", passive__less_range=1), "Ilse (an ability whose worth is guessed)"),
        (endgame_card("gold", "gold"), "the Endgame card most gold (a count that is not"),
        (MODULE, "X01 (a count that is not"),
    ],
)
def test_weights_are_warned_of_a_card_that_they_cannot_value(rules, told):
    assert f"standard may misjudge {told}" in match_caveats(make_match(set=rules))[0]
    assert match_caveats(with_learned(make_match(set=rules), 4)) == []


def test_a_tournament_and_a_tuning_warn_of_such_a_card(command, tmp_path, no_figures):
    rules = "--set leaders.wolfe.passive.less_range=1 --jobs 1"
    _, ladder, _ = command(f"tournament novice random --games 4 {rules} --out a")
    _, tuned, _ = command(f"tune --strategy novice --games 100 {rules} --out b")
    for text in (ladder, tuned, (tmp_path / "a" / "report.html").read_text(encoding="utf-8")):
        assert text.count("novice may misjudge Captain Wolfe") == 1


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ({"anomaly_tiles.x01.vp": -9}, "anomaly_tiles.x01 does nothing without"),
        (MODULE | {"anomaly.vp": -9}, "anomaly.vp does nothing with"),
    ],
)
def test_a_key_that_the_module_leaves_idle_is_noted(rules, told):
    (note,) = match_caveats(make_match(strategy="random", set=rules))
    assert f"{told} modules.variable_anomalies=true" in note


def test_a_changed_board_counts_on_its_side():
    assert "side B of Harmony's board" in match_caveats(make_match(set=BOARD, boards="b"))[0]


def test_strategies_share_a_warning():
    warning, _ = match_caveats(make_match(strategy="standard,random,builder", set=WOLFE))
    assert "standard and builder have factors" in warning


def test_learned_and_random_players_need_no_note():
    match = make_match(set=WOLFE)
    assert match_caveats(make_match(strategy="random", set=WOLFE)) == []
    assert match_caveats(with_learned(match, 4)) == []
    (warning,) = match_caveats(with_learned(match, 1))
    assert "for which standard has" in warning


@pytest.mark.parametrize(
    "lines",
    [
        [f"run --games 20 --set {UNITY}=9 --out a"],
        [f"run --games 20 --set {UNITY}=9 --no-report --out a", "report a"],
        [f"compare --games 20 --variant {UNITY}=9 --variant {UNITY}=8 --out a"],
        [
            "run --games 20 --no-report --out b",
            f"run --games 20 --set {UNITY}=9 --no-report --out c",
            "compare b c --out a",
        ],
        [f"sweep {UNITY}=3,9 --games 20 --out a"],
        [f"price 101 --vary vp=1,2 --games 10 --set {UNITY}=9 --out a"],
        [f"effects water --games 10 --set {UNITY}=9 --out a"],
        [f"risk --games 10 --players 2 --set {UNITY}=9 --out a"],
        [f"balance --games 1000 --allow paths.harmony.start.water --set {UNITY}=9 --out a"],
    ],
    ids=lambda lines: lines[-1].split()[0],
)
def test_the_summary_and_the_page_have_each_note_once(command, tmp_path, monkeypatch, lines):
    monkeypatch.setattr(writing, "render", lambda _: (b"", b""))
    for line in lines:
        status, out, _ = command(line + " --jobs 1" * ("--games" in line))
        assert status == 0
    for text in (out, (tmp_path / "a" / "report.html").read_text(encoding="utf-8")):
        assert text.count(STRONGER) == text.count("the rules change The Power of Unity,") == 1
