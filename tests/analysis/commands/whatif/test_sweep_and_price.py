"""Sweeping keys, and pricing an item."""

import pandas as pd
import pytest

from analysis.commands.price import page as price_page
from analysis.commands.price.command import price
from analysis.commands.price.price_axis import PriceAxis, read_axis
from analysis.commands.run.command import run
from analysis.commands.sweep.command import sweep
from analysis.commands.whatif.crossings import Crossing, crossings
from analysis.commands.whatif.ranges import read_values
from analysis.engine.options import make_rulebook

QUICK = {"strategy": "random", "seed": 1, "jobs": 1}
# The VP for never travelling in time, which random players seldom do.
HARMONY, DOMINANCE = (f"boards.{path}_b.time_travel_vp.1" for path in ("harmony", "dominance"))


@pytest.mark.parametrize(
    "given", ["-2..2:2", "-2:2:2", "-2 to 3 step 2", "\N{MINUS SIGN}2, 0, 2,", "[2,0,-2,0]", range(-2, 3, 2)]
)
def test_ways_to_write_values(given):
    assert read_values("key", given, 10) == [-2, 0, 2]


def test_crossings():
    def of(*gaps):
        return list(crossings(range(len(gaps)), gaps, [g - 1 for g in gaps], [g + 1 for g in gaps]))

    assert of(-6, -2, 2, 6) == [Crossing(1.5, 1.25, 1.75, True)]
    assert of(2, 0, -2, 2) == [Crossing(1, 0.5, 1.5, False), Crossing(2.5, 2.25, 2.75, True)]
    assert of(0.5, -0.5, 0.5, 3) == of(2, 3, 4) == []


def test_each_point_is_the_run_of_its_rules(tmp_path):
    key, options = HARMONY, QUICK | {"boards": "b"}
    answer = sweep(f"{key.upper()}=0,60", 300, set={DOMINANCE: 20}, out=tmp_path, **options)
    table = pd.read_csv(tmp_path / "sweep.csv").set_index([key, "measure", "group"])["value"]
    harmony = run(300, set={key: 60, DOMINANCE: 20}, **options).players.query("path == 'Harmony'")
    assert table[60, "win_rate", "Harmony"] == pytest.approx(harmony.win.mean())
    gain = table[60, "score", "Harmony"] - table[0, "score", "Harmony"]
    assert gain == pytest.approx(60 * (harmony.time_travels == 0).mean())
    assert f"Harmony rises through its fair share at {key} = " in answer.summary
    low, high = (table[value, "win_rate", "Harmony"] for value in (0, 60))
    found = pd.read_csv(tmp_path / "tables/crossings.csv").iloc[0]
    assert found["low"] < found["crosses_at"] == pytest.approx(60 * (0.25 - low) / (high - low))


def test_two_keys_give_heat_maps_and_crossings_along_each(tmp_path):
    keys = {HARMONY: [0, 40], DOMINANCE: "20,80"}
    answer = sweep(keys, 100, paths="harmony,dominance", boards="b", out=tmp_path, **QUICK)
    assert len(answer.table.query("measure == 'win_rate' and group == 'Harmony'")) == 4
    assert (tmp_path / "figures/win_rate_harmony.svg").exists()
    found = pd.read_csv(tmp_path / "tables/crossings.csv").query("path == 'Harmony'")
    assert found[["key", "when", "rising"]].to_numpy().tolist() == [
        [HARMONY, 20, True],
        [DOMINANCE, 40, False],
    ]


@pytest.mark.parametrize(
    ("item", "vary", "setting"),
    [
        ("rescue", "vp", {"superprojects.rescue_pods.vp": 4}),
        ("rescue", "cost", {"superprojects.rescue_pods.price": "2 titanium, 4 water, 1 energy core"}),
        ("rescue", "Tit=0..5", {"superprojects.rescue_pods.price": "4 titanium, 3 water, 1 energy core"}),
        ("202", "cost", {"buildings.202.cost": "4 water"}),
        ("101", "gold", {"buildings.101.cost": "4 gold"}),
    ],
)
def test_what_a_dial_changes(item, vary, setting):
    rulebook = make_rulebook()
    assert read_axis(vary, rulebook, rulebook.find_item(item)).setting(4) == setting


def test_a_new_building_is_forced_and_set_against_the_printed_ones(tmp_path):
    gone = {f"buildings.{number}.deal": "never" for number in range(205, 216)}
    options = QUICK | {"rules": "examples/new-components.toml"}
    table = price("salvage", 300, vary="vp=0,90", set=gone, out=tmp_path, **options).table
    assert sorted(pd.read_csv(tmp_path / "tables/printed.csv")["item"]) == [201, 202, 203, 204]
    forced = run(300, set=gone | {"buildings.216.deal": "always"}, **options)
    builds = forced.builds.query("item == 'Salvage Yard'").merge(forced.players, on=["game", "seat"])
    assert list(table["built"]) == pytest.approx([len(builds) / 300] * 2)
    # Random players build it whatever its VP, so the 90 VP add just this much to its worth.
    assert table["worth"].diff().iloc[1] == pytest.approx(90 * (builds["entrant"] == 0).sum() / 300)
    assert table["verdict"].iloc[1] in ("too strong", "mixed")


@pytest.mark.parametrize(
    ("figures", "verdicts", "headline"),
    [
        ((1, 2.5, 3.5, 4.05, 6), "too weak|fair|fair|may be fair|too strong", "X is fair at 1 to 2 VP."),
        ((6, 5, 1), "too strong|too strong|too weak", "X is fair between 1 and 2 VP."),
        ((0, 1), "too weak|too weak", "No value tried makes X fair. It is too weak at all of them."),
    ],
)
def test_verdicts_follow_the_middle_half_of_the_printed_ones(figures, verdicts, headline):
    def table(values):
        ends = {"": 0, "_low": -0.1, "_high": 0.1}
        rows = [{m + end: v + off for m in ("built", "worth") for end, off in ends.items()} for v in values]
        return pd.DataFrame(rows).assign(value=range(len(values)))

    axis = PriceAxis("key", "vp", "", 1, range(len(figures)))
    priced = price_page.Priced("X", "Lab", "", axis, table(figures), table([1, 2, 3, 4, 5]))
    assert "|".join(priced.judged["verdict"]) == verdicts
    assert headline in price_page.summary(priced)


def test_a_card_that_was_never_built_is_not_called_fair():
    columns = [f"{name}{end}" for name in ("built", "worth") for end in ("", "_low", "_high")]
    never = pd.DataFrame(0.0, range(4), columns).assign(built_high=0.2, value=range(4))
    priced = price_page.Priced("X", "Lab", "", PriceAxis("key", "vp", "", 1, range(4)), never, never)
    assert set(priced.judged["verdict"]) == {"may be fair"}


def test_a_card_that_is_almost_never_built_is_told_so_though_printed_ones_are_no_better():
    def table(built):
        rows = pd.DataFrame({"built": built, "worth": 0.0, "worth_low": -0.1, "worth_high": 0.1})
        return rows.assign(
            built_low=rows["built"] / 2, built_high=rows["built"] + 0.007, value=range(len(rows))
        )

    def priced(*built):
        axis = PriceAxis("key", "vp", "", 1, range(len(built)))
        return price_page.Priced("X", "Lab", "", axis, table(built), table([0, 0.001, 0.002, 0.2, 0.5]))

    some = priced(0, 0.002, 0.1)
    assert list(some.judged["verdict"]) == ["almost never built", "almost never built", "fair"]
    assert some.closest() == 2 and "with 1 VP, it is almost never built" in price_page.summary(some)
    assert "- X is almost never built." in price_page.summary(priced(0, 0.002))


def test_a_sweep_says_which_key_never_came_into_play():
    summary = sweep({"evacuation.cap": [80, 90], HARMONY: [0, 40]}, 100, boards="b", **QUICK).summary
    assert "evacuation.cap hardly came into play" in summary and summary.count("hardly") == 1
