"""Rule files and values that are refused, each with one line that names the cause."""

import os

import pytest

from simcore.anachrony.rulebook import load_rules
from simcore.config.userfiles import MAX_BYTES
from simcore.errors import BadInput

PRINTED = load_rules()


def refusal(*files, sets=()):
    with pytest.raises(BadInput) as caught:
        load_rules(files, sets)
    message = str(caught.value)
    assert message.isprintable() and len(message) < 500
    return message


def deals(section, deal, count):
    return "\n".join(f'{section}.{key}.deal = "{deal}"' for key in list(PRINTED.get(section))[:count])


def added(section, count, **values):
    lines = "\n".join(f'{key} = "{value}"' for key, value in values.items())
    return "\n".join(f'[{section}.new_{i}]\nname = "New {i}"\n{lines}' for i in range(count))


UNKNOWN_KEYS = [
    ("anomoly.vp = 1", "did you mean anomaly.vp?"),
    ("anomaly.pv = 1", "did you mean anomaly.vp?"),
    ("anomaly_vp = 1", "did you mean anomaly.vp?"),
    ("paradox_limit = 1", "did you mean anomaly.paradox_limit?"),
    ("paths.harmony.water = 1", "did you mean paths.harmony.start.water?"),
    ("anomaly.colour = 1", "the choices are vp, paradox_limit, warp_returns and seal_cost"),
    ("buildings.1001.vp = 1", "did you mean buildings.101.vp? (a new building needs type)"),
    ("[superprojects.rescue_pod]", "did you mean superprojects.rescue_pods?"),
    ('superprojects.rescue_pod.price = "1 gold"', "did you mean superprojects.rescue_pods.price?"),
    ('superprojects.moon.name = "Moon"', "superprojects.moon has no price"),
    ('conditions.moon.name = "Moon"', "has no path or requires"),
    ('leaders.wolf.name = "Wolf"', "did you mean leaders.wolfe.name?"),
    ("buildings.401.passive.rnage = 1", "did you mean buildings.401.passive.range?"),
    ("tiles.recruit.again.second_die = true", 'unknown key "tiles.recruit.again.second_die"'),
    ("game.seat_water.5 = 1", "a list of 4, numbered from 1"),
    ('"a\\nb" = 1', 'unknown key "a\\nb"'),
    ("anomaly.vp = 1\nanomaly.VP = 2", "anomaly.vp is given twice"),
]
WRONG_VALUES = [
    ('anomaly.vp = "three"', 'anomaly.vp cannot be "three": it must be a whole number from -99 to 99'),
    ('anomaly.vp = "3"', "without quotes"),
    *(
        (f"anomaly.vp = {value}", "-99 to 99")
        for value in (100, 2.5, "true", "nan", "[1]", "{}", "2020-01-01")
    ),
    (f"anomaly.vp = 0x{'f' * 5000}", "so large a number"),
    ("anomaly = 3", "it is a table, with keys such as anomaly.vp"),
    ("variants.tight_council = 1", "true or false"),
    ("game.eras = 11", "from 2 to 10"),
    ("game.exosuits = 10", "from 0 to 9"),
    ("game.seat_water = [0, 1]", "this list has 2"),
    ("game.capital_hexes = [2, 0, 3]", "see entry 2"),
    ("warp.limit = 4", "from 0 to 3"),
    ("anomaly.paradox_limit = 0", "from 1 to 20"),
    ("power_up.water_per_core = 0", "from 1 to 99"),
    ("paradox.die = []", "a list of 1 to 20"),
    ('leaders.wolfe.deal = "nevr"', 'did you mean "never"?'),
    ('leaders.wolfe.name = "a\\u0007"', "printable text"),
    ("buildings.411.passive.second_die = 2", "0 or 1"),
    ('buildings.202.gain = "2 titanum"', 'did you mean "titanium"?'),
    ('buildings.202.gain = "2 titanium 1 gold"', "commas part the amounts"),
    ('buildings.202.gain = "1.5 gold"', "not one whole number"),
    ('buildings.202.gain = "1,000 gold"', '"1" of what?'),
    ('buildings.202.gain = "-1 vp"', "cannot be negative"),
    ('buildings.202.gain = "60 water, 40 water"', "the limit is 99 water"),
    ('buildings.202.gain = "10 any"', "the limit is 9 any"),
    (f'buildings.202.gain = "{"9" * 5000} gold"', "too many"),
    ('buildings.202.gain = ""', 'write "nothing"'),
    ('buildings.202.gain = "1 worker"', '"worker" has no place here'),
    ('buildings.202.gain = ["gold", "gold", "gold", "gold", "gold"]', "up to 4"),
    ('buildings.202.cost = "1 morale"', '"morale" has no place here'),
    ('buildings.202.when_built = "1 clone"', '"clone" has no place here'),
    ('buildings.202.workers = "2 engineers"', "types of Worker"),
    ('buildings.202.use = "clean_up"', '"passive", "worker" or "free"'),
    ('leaders.wolfe.use = "worker"', '"passive", "free" or "clean_up"'),
    ('tiles.recruit.again.gain = "1 capital action"', '"capital action" has no place here'),
    ('recruit.bonus.engineer = "1 morale"', '"morale" has no place here'),
    ('construct.discount = "1 vp"', '"vp" has no place here'),
    ('trade.exchanges = ["1 gold"]', "goods for goods"),
    ('mine.cards.1 = "nothing"', "some Resources"),
    ('boards.a.slots.1 = "1 gold"', '"gold" has no place here'),
    ('boards.a.slots.1 = "1 any or 1 water or 1 energy"', "two such"),
    ('superprojects.exocrawler.breakthrough = "circle war"', "the icons are"),
    ('superprojects.exocrawler.breakthrough = "10 circles"', "the limit is 9 circles"),
    ('conditions.masters_of_time.bonus_per = "nothing"', "1 to 3 things"),
    ('conditions.masters_of_time.requires = "lab, gold, water, genius"', "0 to 3 things"),
    ("format = 2", "format 2 needs a newer anasim"),
    ('format = "one"', "format must be a whole number"),
]
IDLE_KEYS = [
    ('buildings.401.cost = "1 water"', 'buildings.401.cost would do nothing: it needs use = "worker"'),
    ('buildings.215.workers = "any"', 'buildings.215.workers would do nothing: it needs use = "worker"'),
    ('buildings.310.motivated = "any"', "it needs dies = false"),
    ("buildings.202.trips = 2", "it needs a range"),
    ('buildings.202.workers = "none"', 'set use = "passive"'),
    ('superprojects.rescue_pods.cost = "1 gold"', "is its price"),
    (added("conditions", 1, path="harmony", requires="1 lab") + "\nbonus_vp = 2", "needs bonus_per"),
]
EFFECTS = [
    ('buildings.210.cost = ["gold", "water", "any"]', "cost has 3 options and gain has 2"),
    ('buildings.202.gain = "2 research"', "an option has only one action"),
    ('buildings.202.gain = "1 recruit, 1 research"', "an option has only one action"),
    ('buildings.201.gain = "1 copy, 1 vp"', 'must gain "1 copy" and nothing else'),
    ('buildings.208.gain = "1 construct"', "may cost only Water"),
    ('buildings.202.gain = "1 copy"', 'must cost "nothing"'),
    ('buildings.101.gain = "1 research"', "range must be 0"),
    ('buildings.303.gain = "1 clone"', 'clone needs use = "worker"'),
    ('buildings.201.gain = "1 board placement"', 'board placement needs use = "free"'),
    ('leaders.zaida.gain = "1 construct"', 'construct is not possible with use = "clean_up"'),
    ('buildings.101.scaling = "cost"', "needs a cost"),
    ('buildings.112.gain = "1 morale"', "goods only"),
    ('buildings.112.gain = ["1 vp", "1 gold"]', "a single option"),
]
LIMITS = [
    ("game.eras = 3", "game.impact_era cannot be 4: it must be from 1 to game.eras, which is 3"),
    (deals("superprojects", "never", 12), "leaves 6 Superprojects in play"),
    (deals("superprojects", "always", 8), "game.eras = 7 allows at most 7"),
    (deals("buildings", "never", 15), 'none with type = "power_plant" is in play'),
    (deals("tiles.recruit", "never", 3), "leaves 2 tiles in play"),
    (deals("tiles.recruit", "always", 4), "allows at most 3"),
    (deals("endgame_cards", "never", 4), "endgame.cards = 5 needs at least 5"),
    (deals("endgame_cards", "always", 6), "endgame.cards = 5 allows at most 5"),
    (deals("endgame_cards", "always", 1) + "\nvariants.endgame_draft = true", "allows at most 0"),
    (deals("leaders", "never", 2), 'none with path = "harmony" is in play'),
    (deals("conditions", "always", 2), "a Path allows at most 1"),
    ("variants.endgame_draft = true\nendgame.draft_keep.2 = 3", "from 1 to the hand of 2"),
    ('mine.cards = ["gold", "gold"]', "mine.cards has 2 cards, and game.eras = 7 needs at least 7"),
    ('recruit.cards = ["genius", "genius"]', "recruit.cards has 2 cards"),
    (added("buildings", 18, type="lab"), '33 have type = "lab", and there is room for 32'),
    (added("superprojects", 15, price="gold"), "there is room for 32"),
    (added("conditions", 17, path="harmony", requires="lab"), "there is room for 24"),
    ("breakthroughs.copies = 0", "add up to 1"),
    ('research.shape_die.1 = "square"', "research.shape_die has no circle"),
    ('research.icon_die.2 = "?"', "research.icon_die has no warfare"),
    ("boards.a.morale_vp = [1, 2, 3, 4]", "supply_water has 7 steps and morale_vp has 4"),
    ("boards.a.morale_start = 8", "from 1 to 7"),
    ('boards.a.slots = ["nothing"]', "covered_slots cannot hold 3"),
    (f"boards.a.slots = {[f'{i} water or {i} any' for i in (1, 2, 4, 6, 8, 9)]}", "the limit is 128"),
    ('buildings.supply.type = "lab"', "is a word of the game's moves"),
    ('buildings.wolfe.type = "lab"', "is taken by"),
    ('superprojects.exocrawler.name = "cloning-vat"', "is taken by superprojects.cloning_vat"),
    ('conditions.masters_of_time.name = "Overwhelming Power"', "is taken by"),
]
NOT_TOML = [
    ("[buildings.202]\ngain = 2 titanium", 'line 2, column 10) in "gain = 2 titanium"; text needs quotes'),
    ("[anomaly", "not valid TOML"),
    ("anomaly.vp = " + "[" * 5000, "nested too deeply"),
    ("\x89PNG\0\0\0", "not a text file"),
]
CASES = [*UNKNOWN_KEYS, *WRONG_VALUES, *IDLE_KEYS, *EFFECTS, *LIMITS, *NOT_TOML]


@pytest.mark.parametrize(("content", "cause"), CASES, ids=[cause[:40] for _, cause in CASES])
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "variant.toml"
    path.write_text(content, encoding="utf-8")
    message = refusal(path)
    assert message.startswith(f"{path}: ")
    assert cause in message


def test_a_broken_limit_names_the_last_source_that_bears_on_it(tmp_path):
    late, other = tmp_path / "late.toml", tmp_path / "other.toml"
    late.write_text("game.impact_era = 8")
    other.write_text("anomaly.vp = 0")
    assert refusal(late, other).startswith(f"{late}: ")
    assert refusal(late, other, sets=["game.eras=6"]).startswith("--set: ")


@pytest.mark.parametrize("text", ["anomaly.vp", "anomaly.vp=", "=3"])
def test_a_set_needs_a_key_and_a_value(text):
    assert refusal(sets=[text]) == f'--set takes KEY=VALUE, not "{text}"'


def test_a_set_cannot_smuggle_in_a_second_key():
    assert "whole number" in refusal(sets=["anomaly.vp=1\nwarp.limit=1"])


def test_a_file_over_a_megabyte_is_refused(tmp_path):
    path = tmp_path / "large.toml"
    path.write_text("#" * MAX_BYTES)
    assert load_rules([path]) == PRINTED
    path.write_text("#" * (MAX_BYTES + 1))
    assert refusal(path) == f"{path}: the file is over the limit of 1 MB"


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert refusal(tmp_path / "gone.toml").endswith("gone.toml: no such file")
    assert refusal(tmp_path) == f"{tmp_path}: this is a folder, not a file"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_refused_without_waiting_for_it(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "a device or a pipe" in refusal(tmp_path / "pipe")


@pytest.mark.parametrize(
    ("sets", "good", "bad", "cause"),
    [
        (["variants.endgame_draft=true", "endgame.cards=3"], 3, 4, "4 players keep 1 each"),
        (["variants.endgame_draft=true", "endgame_cards.water.deal=never"], 3, 2, "only 7 are in play"),
        ([f"tiles.recruit.{tile}.deal=always" for tile in ("again", "wake", "morale")], 4, 3, "at most 2"),
        ([], 2, 5, "2, 3 or 4 players"),
    ],
)
def test_some_rules_suit_only_some_numbers_of_players(sets, good, bad, cause):
    rules = load_rules(sets=sets)
    rules.check_match(good, "a")
    with pytest.raises(BadInput, match=cause):
        rules.check_match(bad, "a")


def test_the_boards_have_two_sides():
    with pytest.raises(BadInput, match='must be a or b, not "c"'):
        PRINTED.pack("c")
