"""The sheet of errata has every change, old text beside new."""

import re

import pytest

import anasim
from analysis.commands.patching.errata import errata, errata_html
from simcore.anachrony.rulebook import load_rules
from tests import ROOT
from tests.new_cards import leader


def rows(changes):
    return {erratum.name: erratum for erratum in errata(load_rules(sets=changes))}


@pytest.mark.parametrize(
    ("key", "value", "name", "old", "new"),
    [
        ("leaders.zaida.cost.water", 4, "Matriarch Zaida", "pay 2 Water", "pay 4 Water"),
        (
            "leaders.wolfe.start.water",
            -2,
            "Captain Wolfe",
            "At Power up",
            "Start with 2 Water less. At Power up",
        ),
        ("conditions.the_power_of_unity.vp", 1, "The Power of Unity", "Evacuate, gain 3", "Evacuate, gain 1"),
        ("paths.harmony.start.water", 5, "Harmony", "6 Water", "5 Water"),
        ("game.seat_water.1", 2, "Seat 1", "no extra Water", "2 extra Water"),
        ("evacuation.cap", 25, "evacuation.cap", "30", "25"),
        ("leaders.zaida.deal", "never", "leaders.zaida.deal", "random", "never"),
    ],
)
def test_a_change_is_one_row(key, value, name, old, new):
    [(told, row)] = rows({key: value}).items()
    assert told == name and old in row.old and new in row.new and new not in row.old


def test_a_new_card_is_one_row_and_the_printed_game_has_none():
    assert [(row.name, row.old) for row in rows(leader("ilse", start__water=2)).values()] == [
        ("Ilse", "None.")
    ]
    assert rows({}) == {}


def test_the_sheet_marks_what_changed_and_keeps_a_name_as_text(tmp_path):
    changes = {"leaders.zaida.cost.water": 4, "leaders.zaida.name": "<b>Z</b>"}
    anasim.cards(set=changes, out=tmp_path / "errata.html")
    page = (tmp_path / "errata.html").read_text("utf-8")
    assert "pay <del>2</del> Water" in page and "pay <ins>4</ins> Water" in page
    assert "&lt;b&gt;Z" in page and not re.search("<b>", page)
    assert page.encode() == errata_html(load_rules(sets=changes))


def test_the_shipped_sheet_is_that_of_the_shipped_patch():
    sheet = (ROOT / "examples" / "balanced-errata.html").read_text("utf-8")
    assert sheet == errata_html(load_rules(ROOT / "examples" / "balanced.toml")).decode()


def test_the_shipped_patch_is_even():
    """Within its 3 points, and three standard errors of so few games. The printed game is 20 points off."""
    run = anasim.run(8000, seed=1, strategy="expert", rules=ROOT / "examples" / "balanced.toml", jobs=1)
    for group in ("path", "leader", "condition", "seat"):
        assert run.players.groupby(group, observed=True)["win"].mean().between(0.2, 0.3).all()
