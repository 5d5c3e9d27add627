"""Undo, other tabs, edits by hand, and what outlasts a restart."""

import json

import pytest

from analysis.lab.bench import history
from analysis.lab.opened import Lab

ZAIDA = "leaders.zaida"


def cost(lab):
    return lab.variants.rulebook("v").get(f"{ZAIDA}.cost")


def restarted(tab):
    tab.client.application.extensions["lab"].close()
    tab.client.application.extensions["lab"] = Lab("anasim-lab")
    return tab


def test_undo_and_redo_outlast_a_restart(tab, lab, rule_file):
    tab.card(ZAIDA, "v").save({"cost": "3 water"}).save({"cost": "4 water"}).press("Undo")
    assert (cost(lab), tab.by_id("f-cost").value) == ("3 water", "3 water")
    assert restarted(tab).open("/").variant == "v"
    assert "Cost is 4 water, not 3 water" in tab.press("Redo").said
    assert cost(lab) == "4 water"
    tab.press("Undo").press("Undo")
    assert (rule_file.read_text(), "disabled" in tab.by_id("undo").attributes) == ("format = 1\n", True)
    tab.card(ZAIDA, "v").save({"cost": "9 water"})
    assert "disabled" in tab.by_id("redo").attributes


def test_only_the_latest_steps_are_kept(tab, lab, rule_file, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 2)
    tab.card(ZAIDA, "v").save({"cost": "3 water"}).save({"cost": "4 water"}).save({"cost": "5 water"})
    tab.press("Undo").press("Undo")
    assert (cost(lab), "disabled" in tab.by_id("undo").attributes) == ("3 water", True)


def test_undoing_a_new_card_leaves_its_page(tab):
    tab.card("leaders").save({"name": "A", "path": "harmony"}).press("Undo")
    assert (tab.status, tab.said) == (200, "Undone: “A (Leader) is added”.")


def test_two_tabs_keep_each_others_edits(tab, other_tab, lab, rule_file):
    tab.card(ZAIDA, "v")
    other_tab.card(ZAIDA, "v").press("Add this trigger", {"event": "end"})
    other_tab.save({"cost": "3 water", "on.end.gain": "1 vp"}).card("anomaly", "v").save({"vp": "-5"})
    tab.save({"gain": "2 hires"})
    assert {key: new for key, _, new in lab.variants.rulebook("v").changes()} == {
        "anomaly.vp": -5,
        f"{ZAIDA}.cost": "3 water",
        f"{ZAIDA}.gain": "2 hires",
        f"{ZAIDA}.on.end.gain": "1 vp",
    }


def test_a_stale_tab_is_told_before_it_replaces_a_value(tab, other_tab, lab, rule_file):
    tab.card(ZAIDA, "v")
    other_tab.card(ZAIDA, "v").save({"cost": "3 water"})
    assert '"3 water" meanwhile' in tab.save({"cost": "4 water"}).mistakes["cost"]
    assert cost(lab) == "3 water"
    tab.save({})
    assert cost(lab) == "4 water"


@pytest.mark.parametrize("button", ["Undo", "Put back"])
def test_a_stale_tab_undoes_nothing(tab, other_tab, lab, rule_file, button):
    tab.card(ZAIDA, "v").save({"cost": "3 water"})
    other_tab.card(ZAIDA, "v").save({"cost": "4 water"})
    assert "another tab" in tab.press(button).said
    assert cost(lab) == "4 water"


def test_a_file_that_is_edited_by_hand_keeps_its_comments_and_comes_back_exactly(tab, rule_file):
    tab.card(ZAIDA, "v").save({"cost": "3 water"})
    by_hand = '# Café notes\r\n[leaders.zaida]\r\ncost = "7 water"  # why not\r\n'.encode("cp1252")
    rule_file.write_bytes(by_hand)
    assert tab.card(ZAIDA, "v").by_id("f-cost").value == "7 water"
    tab.save({"cost": "8 water"})
    assert (
        rule_file.read_text("utf-8")
        == 'format = 1\n# Café notes\n[leaders.zaida]\ncost = "8 water"  # why not\n'
    )
    tab.press("Undo")
    assert rule_file.read_bytes() == by_hand
    assert tab.press("Undo").by_id("f-cost").value == "3 water"


def test_a_broken_file_is_shown_with_its_cause_and_can_be_undone(tab, other_tab, lab, rule_file):
    content, cause = b"anomaly.vp = 500", "anomaly.vp cannot be 500"
    tab.card(ZAIDA, "v").save({"cost": "3 water"})
    rule_file.write_bytes(content)
    assert (tab.save({"cost": "4 water"}).status, cause in tab.by_id("failure").text) == (400, True)
    for view in ("card?card=game&", "changes?", "side-by-side?", "variants?", "?"):
        assert (tab.open(f"/bench/{view}variant=v").status, cause in tab.page.text) == (200, True)
    assert cause in other_tab.open("/bench/variants").by_id("variants").text
    tab.press("Undo")
    assert cost(lab) == "3 water"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[leaders", "not valid TOML"),
        (b"format = 2", "a newer anasim"),
        (b"#" * 1_000_001, "over the limit"),
    ],
    ids=["syntax", "newer", "large"],
)
def test_other_broken_files(tab, rule_file, content, cause):
    rule_file.write_bytes(content)
    assert (tab.open(variant="v").status, cause in tab.page.text) == (200, True)


@pytest.mark.parametrize("place", ["history/v.json", "bench.json"])
@pytest.mark.parametrize(
    ("content", "word"),
    [
        ("{", "is damaged"),
        ('{"format": 1, "at": 3, "steps": []}', "is damaged"),
        ('{"format": 2}', "needs a newer"),
    ],
)
def test_a_stored_file_that_cannot_be_read_is_named_and_kept(tab, lab, rule_file, place, content, word):
    lab.folder.write({place: content})
    assert f"{place} {word}" in tab.card(ZAIDA, "v").page.text
    assert place not in tab.save({"cost": "3 water"}).page.text
    assert lab.folder.place(f"{place}.unread").read_text() == content


def test_files_of_the_first_format_open(tab, lab, rule_file):
    steps = [{"note": "", "text": "format = 1\n"}, {"note": "Harsher", "text": "anomaly.vp = -5\n"}]
    draft = {"variant": "v", "card": ZAIDA, "typed": {"cost": "6 wat"}, "was": {"cost": "2 water"}}
    lab.folder.write(
        {
            "history/v.json": json.dumps({"format": 1, "at": 0, "steps": steps}),
            "bench.json": json.dumps({"format": 1, "last": "v", "drafts": [draft]}),
        }
    )
    assert tab.open("/").press("Redo").card(ZAIDA, "v").by_id("f-cost").value == "6 wat"
    assert rule_file.read_text() == "anomaly.vp = -5\n"


def test_unsaved_text_outlasts_a_restart_until_it_is_discarded(tab, rule_file):
    tab.card(ZAIDA, "v").type({"cost": "6 wat"})
    assert "not in the picture yet: Matriarch Zaida" in restarted(tab).open("/").page.text
    assert (tab.card(ZAIDA, "v").by_id("f-cost").value, list(tab.mistakes)) == ("6 wat", ["cost"])
    assert tab.press("Discard").by_id("f-cost").value == "2 water"
    assert "not saved yet" not in tab.open("/").page.text
