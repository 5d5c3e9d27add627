"""Reading rule files and `--set`: what is accepted, and what it means."""

import json
import os
import re
import subprocess
import sys
import tomllib
from itertools import pairwise

import pytest

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.config.lookup import find_name
from simcore.errors import BadInput
from tests import ROOT
from tests.random_rules import random_changes

EXAMPLE = ROOT / "examples" / "new-components.toml"
PRINTED = load_rules()


@pytest.fixture
def write(tmp_path):
    def write(content, name="variant.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_the_printed_rules_differ_in_nothing():
    assert PRINTED.changes() == []
    assert PRINTED.get("anomaly.vp") == -3
    assert PRINTED.get("Superprojects.Rescue-Pods.VP") == 5
    assert PRINTED.get("buildings.101.passive.range") == 0
    assert PRINTED.get("boards.a.morale_vp.7") == 6


def test_loading_needs_no_heavy_library():
    code = (
        "import sys; from simcore.anachrony.rulebook import load_rules; load_rules().pack();"
        "print(sorted({'numba', 'numpy', 'pandas', 'pyarrow'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "[]"


def test_files_apply_in_order_and_then_the_sets(write):
    first = write("[anomaly]\nvp = -1\nparadox_limit = 4\nwarp_returns = 2", "first.toml")
    second = write("anomaly.vp = -2\nanomaly.paradox_limit = 5", "second.toml")
    assert load_rules([first, second], ["anomaly.vp=-6", "anomaly.vp=-7"]).changes() == [
        ("anomaly.vp", -3, -7),
        ("anomaly.paradox_limit", 3, 5),
        ("anomaly.warp_returns", 1, 2),
    ]


def test_a_later_change_can_bring_an_earlier_one_within_the_limits(write):
    assert load_rules([write("game.eras = 3")], ["game.impact_era=2"]).get("game.eras") == 3


def test_rulebooks_share_no_values():
    load_rules().values["game"]["seat_water"][0] = 9
    PRINTED.get("game.seat_water")[0] = 9
    PRINTED.changed({"game.seat_water.1": 9})
    assert PRINTED.get("game.seat_water") == load_rules().get("game.seat_water") == [0, 1, 1, 2]


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("buildings.101.vp", " 5 ", 5),
        ("variants.tight_council", "True", True),
        ("buildings.202.gain", "2 titanium", "2 titanium"),
        ("buildings.202.gain", '"2 titanium"', "2 titanium"),
        ("buildings.202.gain", "\u201c2 titanium\u201d", "2 titanium"),
        ("buildings.202.gain", "2 Water and 1 Gold", "1 gold, 2 water"),
        ("buildings.202.gain", "1 energy", "1 energy core"),
        ("buildings.202.gain", "2 Energy Cores + a Genius", "2 energy cores, 1 genius"),
        ("buildings.202.gain", "gold, two gold, 0 water", "3 gold"),
        ("buildings.202.gain", "2 paradoxes removed & 3 victory points", "3 vp, 2 paradox removed"),
        ("buildings.202.gain", "1 gold or 2 water", ["1 gold", "2 water"]),
        ("buildings.202.gain", "1 gold; 1 gold, 2 water", ["1 gold", "1 gold, 2 water"]),
        ("buildings.202.gain", '["1 gold"]', "1 gold"),
        ("buildings.202.cost", "0", "nothing"),
        ("buildings.202.workers", "Engineers, Scientists or a Genius", "scientist, engineer"),
        ("buildings.202.passive", "{ range = 1, safe_force = true }", {"range": 1, "safe_force": 1}),
        ("buildings.202.type", "Life Support", "life_support"),
        ("superprojects.exocrawler.breakthrough", "Circle Time Travel", "circle time_travel"),
        ("superprojects.exocrawler.breakthrough", "3 Squares", "3 squares"),
        ("superprojects.exocrawler.name", "1984", "1984"),
        ("superprojects.exocrawler.name", "EXOCRAWLER", "Exocrawler"),
        ("superprojects.exocrawler.name", "Cafe\u0301 #2", "Caf\u00e9 #2"),
        ("conditions.Nature's Resurgence.requires", "5 Morale, 2 factories", "5 morale steps, 2 factories"),
        ("game.seat_water", "0,1,2,3", [0, 1, 2, 3]),
        ("game.seat_water", "[0, 1, 2, 3]", [0, 1, 2, 3]),
        ("research.shape_die", "[square, Circle, triangle]", ["square", "circle", "triangle"]),
        ("trade.exchanges", "3 Water \u2192 gold", ["3 water -> 1 gold"]),
        ("anomaly.seal_cost", "1 gold", ["1 gold"]),
        ("mine.cards.1", "1 gold, 1 neutronium, 2 titanium", "1 gold, 2 titanium, 1 neutronium"),
        ("boards.a.slots.1", "Energy OR 2 water", "1 energy core or 2 water"),
        ("boards.a.covered_slots", "3,1,3", [1, 3]),
    ],
)
def test_a_set_is_read_as_people_type_it(key, typed, value):
    assert load_rules(sets=[f"{key}={typed}"]).get(key) == value


def test_another_spelling_of_a_printed_value_is_no_change():
    assert load_rules(sets=["superprojects.rescue-pods.price=3 Water, 2 titanium and an energy"]) == PRINTED


def test_a_file_changes_one_entry_of_a_list(write):
    rules = load_rules([write("[game]\nseat_water.1 = 5\nseat_water.4 = 7")])
    assert rules.get("game.seat_water") == [5, 1, 1, 7]


def curly(text):
    return re.sub(r'"([^"]*)"', "\u201c\\1\u201d", text)


SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "big-endian UTF-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "curly quotes": curly,
    "Windows-1252": lambda text: curly(text).encode("cp1252"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "hyphens": lambda text: text.replace("_", "-"),
    "Markdown": lambda text: f"```toml\n{text}```\n",
    "a format": lambda text: f"Format = 1\n{text}",
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_means_the_same_however_it_was_saved(write, form):
    assert load_rules([write(SAVED_AS[form](EXAMPLE.read_text("utf-8")))]) == load_rules([EXAMPLE])


def test_a_typeset_minus_sign_is_read_and_a_dash_in_a_name_is_kept(write):
    rules = load_rules([write('anomaly.vp = \u22125\nleaders.wolfe.name = "Wolfe \u2013 True Captain"')])
    assert (rules.get("anomaly.vp"), rules.get("leaders.wolfe.name")) == (-5, "Wolfe \u2013 True Captain")


def test_the_whole_game_in_capitals_is_the_printed_game(write):
    assert load_rules([write(PRINTED.to_toml().upper())]) == PRINTED


def test_the_first_edition_example():
    assert load_rules([ROOT / "examples" / "first-edition.toml"]).changes() == [
        ("conditions.technological_superiority.vp", 6, 5),
        ("conditions.technological_superiority.bonus_vp", 4, 2),
        (
            "conditions.technological_superiority.bonus_per",
            "1 breakthrough, 2 scientists",
            "1 breakthrough, 1 scientist",
        ),
        ("conditions.the_apex_of_humanity.bonus_vp", 5, 4),
    ]


def test_added_components_come_after_the_printed_ones():
    rules = load_rules([EXAMPLE])
    assert rules.find_item("salvage") == rules.find_item("216") == n.FACTORY * n.DECK_SIZE + 15
    assert rules.item_names[n.FIRST_SUPERPROJECT + 18] == "Orbital Mirror"
    assert rules.condition_keys[8] == "keepers_of_the_spring"
    assert rules.condition_paths[8] == n.PATHS.index("harmony")
    assert PRINTED.item_keys.items() <= rules.item_keys.items()
    assert ("buildings.216.vp", None, 2) in rules.changes()


def test_a_building_is_named_by_its_key_and_takes_any_worker_unless_told_otherwise():
    rules = load_rules(sets=["buildings.Deep Well.type=lab", "buildings.deep_well.use=worker"])
    assert rules.item_names[rules.find_item("deep")] == "deep_well"
    assert rules.changes() == [
        ("buildings.deep_well.type", None, "lab"),
        ("buildings.deep_well.use", None, "worker"),
        ("buildings.deep_well.workers", None, "any"),
    ]


def test_a_new_use_clears_the_values_that_no_longer_apply():
    assert load_rules(sets=["buildings.114.use=passive"]).changes() == [
        ("buildings.114.use", "worker", "passive"),
        ("buildings.114.workers", "scientist", "none"),
        ("buildings.114.cost", "1 water", "nothing"),
        ("buildings.114.range", 3, 0),
        ("buildings.114.trips", 2, 1),
    ]


def test_every_printed_value_has_a_comment():
    lines = PRINTED.to_toml().splitlines()
    assert "vp = -3  # VP for each Anomaly at the end; a whole number from -99 to 99" in lines
    for above, line in pairwise(lines):
        if re.match(r"[\w.]+ = ", line):
            assert "  # " in line or above.startswith("#"), line


def test_the_printed_toml_holds_every_value_by_itself():
    assert Rulebook.from_values(tomllib.loads(PRINTED.to_toml())) == PRINTED


def test_odd_keys_and_names_and_lost_abilities_survive_printing(write):
    rules = PRINTED.changed(
        {
            "superprojects.\u6642\u9593.name": 'The "\u00c6ther" \\ \U0001f468\u200d\U0001f52c # <b>',
            "superprojects.\u6642\u9593.price": "nothing",
            "buildings.401.passive.range": 0,
            "boards.progress_b.passive.paradox_limit": 0,
        }
    )
    assert load_rules([write(rules.to_toml())]) == rules


@pytest.mark.parametrize("wild", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_random_rules_are_accepted_and_survive_every_way_of_storing_them(write, seed, wild):
    rules = load_rules(sets=random_changes(seed, wild))
    for players in (2, 3, 4):
        rules.check_match(players, "b")
    stored = Rulebook.from_values(json.loads(json.dumps(rules.values)))
    assert stored == rules != PRINTED
    assert bytes(stored.pack("b")) == bytes(rules.pack("b"))
    assert load_rules([write(rules.to_toml())]) == rules
    assert PRINTED.changed({key: value for key, _, value in rules.changes()}) == rules


def test_random_rules_depend_only_on_the_seed():
    code = "from tests.random_rules import random_changes; print(ascii(random_changes(3, wild=True)))"
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment, text=True)
    assert printed.strip() == ascii(random_changes(3, wild=True)) != ascii(random_changes(4, wild=True))


def test_stored_values_take_nothing_from_the_printed_game():
    values = load_rules().values
    del values["buildings"]["101"]
    values["buildings"]["401"]["passive"] = {}
    stored = Rulebook.from_values(values)
    assert stored.item_keys[0] == "102"
    assert stored.get("buildings.401.passive") == {}
    del values["anomaly"]["vp"]
    with pytest.raises(BadInput, match=r"^run\.json: anomaly\.vp is missing$"):
        Rulebook.from_values(values, "run.json")


@pytest.mark.parametrize(
    ("text", "key"),
    [("wolfe", "wolfe"), ("CAPTAIN", "wolfe"), ("rescue-pods", "rescue_pods"), ("Rescue", "rescue_pods")],
)
def test_items_are_found_by_short_forms(text, key):
    assert PRINTED.item_keys[PRINTED.find_item(text)] == key


def test_leaders_and_paths_are_found_by_short_forms():
    assert PRINTED.leader_paths[PRINTED.find_leader("sam")] == PRINTED.find_path("DOM") == 1
    with pytest.raises(BadInput, match=r'unknown Leader "wolve": did you mean Captain Wolfe\?'):
        PRINTED.find_leader("wolve")
    with pytest.raises(BadInput, match="could be Patriarch Haulani or Patron Valerian"):
        PRINTED.find_leader("patr")


def test_a_whole_name_is_not_ambiguous_with_a_longer_one():
    assert find_name("Search", ["search-deep", "search"], "strategy") == "search"
    with pytest.raises(BadInput, match='unknown strategy "": the choices are random and search'):
        find_name("", ["random", "search"], "strategy")


def test_the_replacement_buildings():
    rules = load_rules([ROOT / "examples" / "replacement-buildings.toml"])
    assert {key.removeprefix("buildings."): new for key, _, new in rules.changes()} == {
        **{"215.use": "passive", "215.cost": "nothing", "215.gain": "nothing"},
        "215.passive.construct_water": 1,
        **{"301.gain": "2 water", "301.when_built": "4 water"},
        **{"302.gain": "2 water", "302.when_built": "4 water"},
        "304.gain": "3 water",
        **{"313.motivated": "none", "313.gain": "5 water, 1 vp"},
        **{"314.motivated": "none", "314.gain": "5 water, 1 vp"},
        **{
            "403.motivated": "none",
            "403.dies": True,
            "403.cost": "nothing",
            "403.gain": "2 water, 1 exosuit",
        },
    }
