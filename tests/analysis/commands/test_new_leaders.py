"""New Leaders and Endgame cards reach every command's tables, and their names stay text."""

import pandas as pd
import pytest

import anasim
from analysis.runs.items import endgame_catalogue
from simcore.anachrony.rulebook import load_rules
from tests.new_cards import crowd, endgame_card, leader

pytestmark = pytest.mark.usefixtures("no_figures")

MARKUP, FORMULA, CARD = "<script>alert(1)</script>", "=SUM(A1)", "<i>labs</i>"
NAMES = {"leaders.new0.name": MARKUP, "leaders.new1.name": FORMULA, "endgame_cards.card0.name": CARD}
# No other player scores 99 by chance, so the Leader called MARKUP wins every game.
RULES = crowd() | NAMES | {"leaders.new0.on.end.gain": "99 vp"}
LEADERS = {each["name"] for each in load_rules(sets=RULES).values["leaders"].values()}
QUICK = {"strategy": "random", "seed": 1, "jobs": 1, "set": RULES}


def assert_names_are_text(page):
    text = page.read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in text and MARKUP not in text and CARD not in text


def test_a_report_has_all_24_leaders_and_16_endgame_cards(tmp_path):
    assert_names_are_text(page := anasim.run(400, out=tmp_path, **QUICK).report())
    leaders, pairs, cards = (
        pd.read_csv(tmp_path / "tables" / f"{name}.csv")
        for name in ("win_rate_by_leader", "leader_against_leader", "endgame_cards")
    )
    leaders = leaders.set_index("leader")
    assert len(LEADERS) == 24 and set(leaders.index) == LEADERS - {FORMULA} | {f"'{FORMULA}"}
    assert leaders.loc[MARKUP, "win_rate"] == 1 and "gain 99 VP." in page.read_text(encoding="utf-8")
    assert (pairs["condition"] == "Any condition").sum() == 4 * 15
    assert cards["name"].nunique() == 16 and CARD in set(cards["name"])


def test_the_best_of_many_leaders_is_the_one_chosen():
    rules = crowd() | {"leaders.new12.on.end.gain": "99 vp"}  # Harmony's last
    players = anasim.run(2000, **QUICK | {"set": rules, "paths": "harmony,salvation"}).players
    chosen = anasim.estimates.chosen_leader_win_rates(players).set_index("path")
    assert chosen.loc["Harmony", "games"] > 20 and list(chosen["win_rate"]) == [1, 0]


def test_new_leaders_can_be_fixed():
    players = anasim.run(20, leaders=["new0", "NEW15"], **QUICK).players.set_index("path")["leader"]
    assert (set(players["Harmony"]), set(players["Salvation"])) == ({MARKUP}, {"New15"})


def test_compare_tells_the_win_rate_of_a_leader_that_only_the_variant_has(tmp_path):
    found = anasim.compare(games=200, out=tmp_path, **QUICK)
    assert f"{MARKUP} 100.0% (" in found.summary
    assert set(found.table["group"]) >= LEADERS
    assert_names_are_text(found.report)


def test_effects_takes_a_new_leader_s_triggers_away():
    rules = leader("ilse", on__end__gain="7 vp")
    (row,) = anasim.effects("ilse", 100, **QUICK | {"set": rules})["leaders"].to_dict("records")
    assert (row["leader"], row["vp"], row["vp_low"]) == ("Ilse", pytest.approx(7), pytest.approx(7))


def test_a_tournament_has_every_leader(tmp_path):
    found = anasim.tournament(["random", "novice"], games=200, seed=1, jobs=1, set=RULES, out=tmp_path)
    assert set(found.by_leader["leader"]) == LEADERS
    assert_names_are_text(found.report)


def test_a_new_endgame_card_does_not_share_a_printed_one_s_title():
    def titles(changes):
        return list(endgame_catalogue(load_rules(sets=changes))["name"])

    assert titles({})[-1] == "Highest total range"
    taken = titles(endgame_card("x", "lab") | {"endgame_cards.x.name": "Highest total range"})
    assert taken[-2:] == ["Greatest total range", "Highest total range"]
