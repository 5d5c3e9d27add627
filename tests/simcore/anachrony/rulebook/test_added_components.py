"""`standard` has never met an added component, and values it by what it does."""

import pytest

import anasim

GAMES = 300
WELL = {"type": "life_support", "use": "free", "deal": "always"}
MIRROR = {"name": "Mirror", "price": "2 titanium, 2 gold", "deal": "always", "use": "free"}


def played(table, **values):
    return anasim.run(GAMES, seed=1, jobs=1, set={f"{table}.{key}": value for key, value in values.items()})


@pytest.mark.parametrize(
    ("table", "item", "fixed", "good", "poor"),
    [
        ("buildings.316", "316", WELL, {"gain": "9 water, 2 gold"}, {"gain": "1 paradox"}),
        ("buildings.316", "316", WELL, {"gain": "1 genius, 1 morale"}, {"gain": "1 paradox"}),
        ("buildings.316", "316", WELL, {"gain": "4 vp"}, {"gain": "4 vp", "cost": "9 neutronium"}),
        ("superprojects.mirror", "Mirror", MIRROR, {"gain": "5 vp"}, {"gain": "1 paradox"}),
    ],
)
def test_a_useful_item_is_built_far_more_often_than_a_useless_one(table, item, fixed, good, poor):
    useful, useless = (
        (played(table, **fixed, **effect).builds["item"] == item).sum() for effect in (good, poor)
    )
    assert useful > GAMES / 2 and useless < useful / 2


def test_an_added_condition_is_played_for():
    def labs_of_harmony(requires):
        run = played("conditions.new", name="New", path="harmony", requires=requires, vp=20, deal="always")
        builds = run.builds.merge(run.players[run.players.path == "Harmony"], on=["game", "seat"])
        return builds["item"].astype(str).str.startswith("4").sum() / GAMES

    assert labs_of_harmony("3 labs") > labs_of_harmony("3 factories") + 1
