"""The smallest edits for one group: a planted advantage is taken back, at its size."""

import pytest

from analysis.commands.patching.ladders import first_step, ladders
from analysis.commands.patching.remedies import find_remedies
from analysis.engine import options
from analysis.engine.setup import Setup
from analysis.engine.workspace import Workspace
from simcore.anachrony.rulebook import load_rules

# Two players, with nothing to tell them apart but their seats, which are dealt at random.
START = load_rules().values["paths"]["harmony"]["start"]
TWINS = {f"paths.dominance.start.{key}": value for key, value in START.items()}
TWINS |= {f"leaders.{key}.deal": "never" for key in ("haulani", "zaida", "wolfe", "samira")}
TWINS |= {
    f"leaders.{key}.{part}": text
    for key, path in (("a", "harmony"), ("b", "dominance"))
    for part, text in (("name", f"Twin {key}"), ("path", path))
}
TWINS |= {f"conditions.{key}.requires": "9 labs" for key in load_rules().condition_keys}


def remedies(changes, games):
    match = options.make_match(strategy="random", paths="harmony,dominance", set=TWINS | changes, seed=1)
    with Workspace(Setup("why"), jobs=1) as work:
        return find_remedies(work, match, [("leaders", "Twin a")], games)


def test_a_planted_advantage_is_taken_back():
    found = remedies({"leaders.a.on.end.gain": "4 vp"}, 60_000)
    best = found.iloc[0]
    assert (best["set"], best["edit"]) == (
        "leaders.a.on.end.gain.vp=1",
        "Twin a's trigger on End gives 1 VP, not 4",
    )
    assert 0.48 < best["win_rate"] < 0.56 and best["low"] < best["win_rate"] < best["high"]


def test_a_leader_that_no_number_can_help_gets_a_new_sentence():
    best = remedies({"leaders.b.on.end.gain": "10 vp"}, 60_000).iloc[0]
    assert best["set"] in [f"leaders.a.on.end.gain.vp={vp}" for vp in (9, 10, 11)]


def test_a_fair_leader_gets_no_edit():
    assert remedies({}, 60_000).empty


@pytest.mark.parametrize(
    ("kind", "name", "too_strong", "edit"),
    [
        ("leaders", "Matriarch Zaida", True, ("leaders.zaida.cost.water", 4)),
        ("leaders", "Librarian Cornella", False, ("leaders.cornella.cost.water", 1)),
        ("conditions", "The Power of Unity", True, ("conditions.the_power_of_unity.vp", 1)),
        ("paths", "Progress", False, ("paths.progress.start.water", 7)),
        ("seats", "Seat 4", True, ("game.seat_water.4", 1)),
    ],
)
def test_a_first_step_goes_the_right_way(kind, name, too_strong, edit):
    assert first_step(load_rules(), kind, name, too_strong) == edit


def test_the_first_seat_has_no_water_to_give_up_so_the_others_get_more():
    firsts = [ladder.rungs[0] for ladder in ladders(load_rules(), "seats", "Seat 1", too_strong=True)]
    assert firsts == [[0, 2, 3, 5], [0, 2, 2, 3]]
