"""A planted cause is named first, at its size, and none is named where there is none."""

import pytest

import anasim
from analysis.commands.why import of_cards, of_players
from analysis.engine.options import make_match
from tests.new_cards import leader

# Two Leaders in place of the printed ones of Progress, with the same strong ability.
ABILITY = {"use": "clean_up", "cost": "2 water", "gain": "1 hire"}
TWINS = {f"leaders.{key}.deal": "never" for key in ("valerian", "cornella")}
TWINS |= leader("ada", **ABILITY) | leader("bea", **ABILITY)


@pytest.fixture(autouse=True)
def only_causes(monkeypatch):
    """Openings and edits are most of the games, and have their own tests."""
    find = of_players.find_remedies
    monkeypatch.setattr(
        of_players, "find_remedies", lambda work, match, _, games: find(work, match, [], games)
    )
    for module in (of_players, of_cards):
        monkeypatch.setattr(module, "try_openings", lambda *_: {})


def why(name, changes, games=200, strategy="random", **options):
    found = anasim.why(name, games, set=changes, seed=1, strategy=strategy, jobs=1, **options)
    return found.summary.splitlines(), found.tables


def holds(row, value, column="vp"):
    low, high = (row[end if end in row else f"{column}_{end}"] for end in ("low", "high"))
    return low - 1e-9 <= value <= high + 1e-9 and high - low < abs(value) / 2


def test_equal_twins_have_no_cause():
    lines, tables = why("ada", TWINS)
    assert "not one result differs" in lines[0] and lines[1].startswith("- No cause is named")
    assert tables["causes"].empty and (tables["sources"]["difference"] == 0).all()


def test_twins_who_differ_only_by_luck_have_no_cause():
    """A Free Action that does nothing makes a random player play other games, and no better ones."""
    idle = {"use": "free", "gain": "nothing"}
    twins = TWINS | leader("ada", **idle, cost=["nothing"] * 3) | leader("bea", **idle, cost="nothing")
    lines, tables = why("ada", twins)
    assert lines[1].startswith("- No cause is named") and "In the score" not in lines[2]
    assert tables["causes"]["verdict"].tolist() == ["not sure"]


@pytest.mark.parametrize(("name", "sign", "word"), [("ada", 1, "lead"), ("bea", -1, "deficit")])
def test_vp_at_the_end_are_named_on_their_leader_and_on_its_twin(name, sign, word):
    lines, tables = why(name, TWINS | {"leaders.ada.on.end.gain": "5 vp"})
    assert lines[1].startswith(f"- The cause of its {word}") and "At the end, gain 5 VP" in lines[1]
    assert "5.0 VP (5.0 to 5.0)" in lines[1]
    first, *others = tables["sources"].to_dict("records")
    assert (first["source"], first["difference"]) == (name.title(), 5 * sign)
    assert not any(row["difference"] for row in others)


def test_tokens_from_a_trigger_are_named_at_what_the_mines_give():
    changes = TWINS | {"leaders.ada.on.mine.gain": "2 vp"}
    lines, tables = why("ada", changes)
    assert "Whenever you Mine, gain 2 VP" in lines[1] and "most in Ada" in lines[2]
    run = anasim.run(400, seed=1, strategy="random", leaders="ada", set=changes, jobs=1)
    twin = anasim.run(400, seed=1, strategy="random", leaders="bea", set=changes, jobs=1)
    size = (run.players["vp_tokens"] - twin.players["vp_tokens"]).sum() / 400
    assert tables["sources"]["difference"][0] == pytest.approx(size) and holds(tables["causes"].iloc[0], size)


def test_starting_goods_are_named_though_the_shared_ability_is_worth_more():
    lines, tables = why("ada", TWINS | {"leaders.ada.start.neutronium": 1}, 800, "standard", players=2)
    assert lines[1].startswith("- The cause of its lead: “Start with 1 Neutronium more”")
    parts = tables["parts"].set_index("part")["vp"]
    assert (
        parts.filter(like="hire").item()
        > parts.filter(like="Neutronium").item()
        > 0
        > parts["The cost of 2 Water"]
    )


def test_a_change_to_a_printed_path_is_set_against_the_printed_one():
    lines, _ = why("dominance", {"paths.dominance.start.neutronium": 8}, 150, "standard", players=2)
    assert "lead: its start with 8 Neutronium, where the printed game has no Neutronium" in lines[1]


def test_more_vp_on_a_condition_are_named_at_the_share_who_evacuate():
    twin = {"requires": "nothing", "bonus_vp": 0}
    keys = {"the_power_of_unity": 9, "industrial_revolution": 5}
    changes = {
        f"conditions.{key}.{part}": value
        for key, vp in keys.items()
        for part, value in (twin | {"vp": vp}).items()
    }
    lines, tables = why("unity", changes)
    assert "When you Evacuate, gain 9 VP" in lines[1] and len(tables["causes"]) == 1
    first = tables["sources"].iloc[0]
    players = anasim.run(400, seed=1, strategy="random", set=changes, jobs=1).players.query(
        "path == 'Dominance'"
    )
    assert first["source"] == "Evacuation: The Power of Unity"
    assert holds(first, 4 * players["evacuation_era"].notna().mean())


def test_a_seats_water_is_told_apart_from_its_turn():
    lines, tables = why("seat 4", {"game.seat_water.4": 30}, 300, "standard")
    assert "lead: its 30 extra Water, where the printed game has 2" in lines[1]
    assert tables["causes"].set_index("part")["vp"].filter(like="turn order").item() < 0
    assert holds(tables["income"].query("good == 'Water' and era == 'Start'").iloc[0], 30 - 2 / 3)


def test_more_vp_on_a_building_are_named_and_taken_back():
    rulebook = make_match().rulebook
    few = {f"buildings.{key}.deal": "never" for key in range(309, 316)} | {"buildings.305.vp": 24}
    lines, tables = why("life support 305", few, 300, "standard")
    assert lines[0].startswith("- Life Support 305 is too strong") and "“24 printed VP”" in lines[1]
    assert holds(tables["causes"].iloc[0], 24 - rulebook.get("buildings.305.vp"))
    assert tables["sources"].iloc[0][["source", "vp"]].tolist() == ["Life Support 305: printed VP", 24]
    key, value = tables["edits"]["set"][0].split("=")
    assert key == "buildings.305.vp" and int(value) <= rulebook.get(key) + 3
