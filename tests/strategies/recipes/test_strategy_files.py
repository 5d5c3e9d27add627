"""Strategies in TOML, and `anasim strategies`."""

from dataclasses import replace

import pytest

import anasim
from analysis.engine.options import make_rulebook
from strategies import catalog


def pair(file, games=300, **options):
    """The file's rows and builds, and those of the `novice` who plays against it."""
    run = anasim.run(games, seed=3, strategy=[file, "novice"], jobs=1, **options)
    builds = run.builds.merge(run.players[["game", "seat", "strategy"]])
    return [
        (run.players.query(f"strategy {op} 'novice'"), builds.query(f"strategy {op} 'novice'"))
        for op in ("!=", "==")
    ]


def test_what_is_forbidden_never_happens_and_others_still_do_it(write):
    file = write(
        "handicaps.toml",
        'base = "novice"\n[forbid]\nwarp = true\nevacuation = true\nbuild = ["Lab 414", "rescue"]',
    )
    (mine, my_builds), (theirs, their_builds) = pair(file, set="buildings.414.vp=9")
    assert mine.warps_taken.sum() == 0 < theirs.warps_taken.sum()
    assert mine.evacuation_era.count() == 0 < theirs.evacuation_era.count()
    for item in ("414", "Rescue Pods"):
        assert item not in set(my_builds["item"]) and item in set(their_builds["item"])


def test_handicaps_bind_the_random_player_too(write):
    file = write("safe.toml", 'base = "random"\nforbid.anomaly_risk = true')
    assert pair(file)[0][0].anomalies_suffered.sum() == 0 < pair("random")[0][0].anomalies_suffered.sum()


def test_always_evacuating_means_at_the_first_chance(write):
    file = write("rush.toml", 'base = "random"\n[always]\nevacuation = true')
    rushed, plain = (pair(name)[0][0].dropna(subset="could_evacuate_era") for name in (file, "random"))
    assert len(rushed) > 10
    assert (rushed.evacuation_era == rushed.could_evacuate_era).all()
    assert not (plain.evacuation_era == plain.could_evacuate_era).all()


def test_always_warping_takes_both_tiles_in_the_first_era(write):
    (mine, _), (theirs, _) = pair(write("debtor.toml", 'base = "novice"\nalways.warp = true'), 50)
    assert set(mine.warps_era_1) == {2}
    assert mine.warps_taken.mean() > theirs.warps_taken.mean()


def test_a_weight_changes_play_and_leaves_the_others_as_in_the_base(write):
    file = write("thirsty.toml", 'base = "novice"\n[weights]\nwater = 3')
    recipe, base = (catalog.find_recipe(name, make_rulebook()) for name in (file, "novice"))
    assert recipe.weights == base.weights | {"water": 3.0}
    (mine, _), (theirs, _) = pair(file, 50)
    assert mine.water.mean() > 2 * theirs.water.mean()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[weights]\nwatr = 1", "did you mean water"),
        ("[weights]\nwater = [1, 2]", "one number, or three"),
        ("[weights]\nwater = nan", "must be a number"),
        ('base = "standrad"', "did you mean standard"),
        ('base = "bad.toml"', "circle"),
        ('base = "chronobot"', "cannot be a base"),
        ('base = "random"\nplayouts = 5', "would do nothing"),
        ('[forbid]\nbuild = "Lab 499"', "unknown building"),
        ('[forbid]\nwarp = "yes"', "true or false"),
        ("forbid.warp = true\nalways.warp = true", "both true"),
        ("# to do", "says nothing"),
        ("format = 2", "newer anasim"),
    ],
)
def test_a_bad_file_is_told_in_one_line(write, command, text, message):
    status, _, err = command(f"run --strategy {write('bad.toml', text)}")
    assert status == 2
    assert err.startswith("anasim: bad.toml: ") and message in err and err.count("\n") == 1


@pytest.mark.parametrize(
    "text",
    ["[condition.keepers_of_the_spring]\nwater = 2", "[leader.newcomer]\nwater = 2", "forbid.build = 216"],
)
def test_a_file_that_names_an_added_card_asks_for_its_rules(write, command, text):
    status, _, err = command(f"strategies {write('mine.toml', text)}")
    assert status == 2 and "give that with --rules" in err


def test_the_list_describes_every_shipped_strategy(command):
    status, out, _ = command("strategies")
    assert status == 0
    for name in ("random", "novice", "standard", "chronobot", *catalog.strategy_names()):
        description = catalog.find_recipe(name, make_rulebook()).description
        assert description and f"{name} {description}" in " ".join(out.split())


@pytest.mark.parametrize("base", ["random", "standard"])
def test_a_printed_strategy_keeps_the_name_that_its_file_gives(write, command, base):
    file = write("mine.toml", f'name = "Żółw"\nbase = "{base}"')
    copy = write("copy.toml", command(f"strategies {file}")[1])
    assert catalog.find_recipe(copy, make_rulebook()).name == "Żółw"


def test_a_strategy_printed_in_full_reads_back_the_same(write, command, examples):
    over_python = write("over.toml", f"base = '{examples / 'patient.py'}'\nalways.evacuation = true")
    for name in ("random", "standard", examples / "never_warp.toml", over_python):
        copy = write("copy.toml", command(f"strategies '{name}'")[1])
        original = catalog.find_recipe(name, make_rulebook())
        assert catalog.find_recipe(copy, make_rulebook()) == replace(original, name="copy")


@pytest.mark.parametrize(
    "change",
    [{"weights": {"gone": 1.0}}, {"factors": {"players.2": {"gone": 1.0}}}, {"source": 3}, {"more": 1}],
)
def test_a_stored_strategy_that_no_longer_fits_is_refused(change):
    rulebook = make_rulebook()
    with pytest.raises(anasim.BadInput, match="stored strategy"):
        catalog.restore_strategy({**catalog.load_strategy("novice", rulebook).spec, **change}, rulebook)
