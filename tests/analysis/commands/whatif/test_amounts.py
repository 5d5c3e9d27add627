"""Sweeping the amounts on cards, and pricing a Leader.

Random players ignore VP, so an amount of VP at the end changes the scores and nothing else.
"""

import pandas as pd
import pytest

import anasim
from analysis.commands.price.leader import verdicts
from analysis.commands.price.price_axis import read_axis
from simcore.anachrony.rulebook import load_rules
from tests.new_cards import leader

pytestmark = pytest.mark.usefixtures("no_figures")

QUICK = {"strategy": "random", "seed": 1, "jobs": 1}
ILSE, VP = leader("ilse", on__end__gain="1 vp"), "leaders.ilse.on.end.gain.vp"
PRINTED_GONE = {"leaders.valerian.deal": "never", "leaders.cornella.deal": "never"}


def test_a_swept_amount_plays_the_phrase_with_that_amount():
    key = "leaders.zaida.cost.water"
    table = anasim.sweep(f"{key}=1,5", 100, **QUICK).table.set_index([key, "measure", "group"])["value"]
    scores = [
        anasim.run(100, set={"leaders.zaida.cost": f"{water} water"}, **QUICK)
        .players.query("path == 'Harmony'")["score"]
        .mean()
        for water in (1, 5)
    ]
    assert [table[water, "score", "Harmony"] for water in (1, 5)] == pytest.approx(scores)
    assert scores[0] != scores[1]


@pytest.mark.parametrize("more", [{}, {"leaders.ilse.start.gold": [0, 1]}], ids=["one key", "two keys"])
def test_a_sweep_follows_the_paths_and_the_leader_whose_key_it_turns(more, tmp_path):
    rules = ILSE | {"leaders.ilse.name": "Progress", "paths.progress.start.water": 0}
    rules |= {"boards.progress_b.time_travel_vp.1": -30}
    answer = anasim.sweep({VP: [0, 99], **more}, 150, set=rules, boards="b", out=tmp_path, **QUICK)
    told = [line.split()[1:3] for line in answer.summary.splitlines() if line.startswith("- ")]
    assert told[0] == ["Progress", "(leader)"] and len(told) == 1 + 4 + 1
    assert set(pd.read_csv(tmp_path / "tables/leader_crossings.csv")["leader"]) == {"Progress (leader)"}
    assert "Progress (leader)" not in set(pd.read_csv(tmp_path / "tables/crossings.csv")["path"])
    assert pd.read_csv(tmp_path / "tables/leader_win_rate.csv")["value"].max() == 1


@pytest.mark.parametrize(
    ("item", "vary", "setting"),
    [
        ("ilse", "on.end.gain.vp", {VP: 4}),
        ("ilse", f"{VP.upper()}=0..9", {VP: 4}),
        ("ilse", "on.mine.gain.gold", {"leaders.ilse.on.mine.gain.gold": 4}),
        ("zaida", "cost", {"leaders.zaida.cost": "4 water"}),
        ("caratacus", "cost.2.water", {"leaders.caratacus.cost.2.water": 4}),
        ("202", "gain.energy_core", {"buildings.202.gain.energy_core": 4}),
    ],
)
def test_price_turns_any_amount_of_a_card(item, vary, setting):
    rulebook = load_rules(sets=ILSE)
    assert read_axis(vary, rulebook, rulebook.find_item(item)).setting(4) == setting


def test_a_leader_is_level_with_its_twin_at_the_twin_s_amount(tmp_path):
    rules = ILSE | leader("twin", on__end__gain="10 vp") | PRINTED_GONE
    answer = anasim.price("ilse", 300, vary="on.end.gain.vp=0,10,20", set=rules, out=tmp_path, **QUICK)
    table = answer.table.set_index("value")
    assert list(table["verdict"]) == ["too weak", "fair", "too strong"]
    assert list(table.loc[10, ["gap", "gap_low", "gap_high"]]) == [0, 0, 0]
    assert "Ilse draws level with Twin at on.end.gain.vp = 10.0. The 95% interval is" in answer.summary
    led = anasim.run(300, leaders="ilse", set=rules | {VP: 20}, **QUICK).players.query("leader == 'Ilse'")
    assert table.loc[20, "win_rate_low"] < table.loc[20, "win_rate"] == pytest.approx(led["win"].mean())
    assert list(pd.read_csv(tmp_path / "price.csv")["value"]) == [0, 10, 20]


def test_a_path_s_only_leader_is_set_against_the_fair_share():
    table = anasim.price("ilse", 50, vary=f"{VP}=90,99", set=ILSE | PRINTED_GONE, **QUICK).table
    assert "gap" not in table and list(table["verdict"]) == ["too strong"] * 2


def test_a_leader_s_gap_counts_if_it_is_sure_and_large():
    gaps = pd.Series([-0.05, -0.018, 0.01, 0.018, 0.03])
    table = pd.DataFrame({"gap": gaps, "gap_low": gaps - 0.005, "gap_high": gaps + 0.005})
    assert verdicts(table, "gap", 0) == ["too weak", "may be fair", "fair", "may be fair", "too strong"]
