"""Findings tried again at other levels of skill."""

import pandas as pd
import pytest

from analysis.commands.full_report import robustness
from analysis.commands.report.comparisons import compare
from analysis.commands.report.gathering import gather
from analysis.estimates.levels import DEPENDS, HOLDS, OPEN, SIZE_DEPENDS
from analysis.estimates.verdicts import FINDING
from anasim import estimates as e
from tests import invented


def gaps(*rows):
    """From (level, gap, reach of its interval), in points."""
    return pd.DataFrame(
        {
            "name": "x",
            "level": level,
            "difference": gap / 100,
            "low": (gap - reach) / 100,
            "high": (gap + reach) / 100,
        }
        for level, gap, reach in rows
    )


@pytest.mark.parametrize(
    ("first", "gap", "reach", "mark"),
    [
        (10, 9, 0.2, HOLDS),  # a sure shift, but too small to matter
        (-10, -7, 4, HOLDS),
        (28, 3.6, 1, SIZE_DEPENDS),
        (3.6, 28, 1, SIZE_DEPENDS),
        (-28, -3.6, 1, SIZE_DEPENDS),
        (10, -4, 1, DEPENDS),
        (10, 1.5, 0.5, DEPENDS),  # sure, but too small to matter
        (10, 8, 9, OPEN),
        (2.1, 1.9, 0.5, OPEN),
    ],
)
def test_direction_and_size_are_judged_apart(first, gap, reach, mark):
    others = gaps(("alike", first, 1), ("weakest", gap, reach))
    assert set(e.across_levels(gaps(("", first, 0.5)), others, "name")["mark"]) == {mark}


def test_the_shift_has_the_interval_of_a_difference():
    row = e.across_levels(gaps(("", 10, 3)), gaps(("other", 4, 4)), "name").iloc[0]
    assert list(row[["shift", "shift_low", "shift_high"]]) == pytest.approx([-0.06, -0.11, -0.01])


def test_a_level_that_never_saw_it_leaves_a_finding_undecided():
    others = pd.concat([gaps(("one", 10, 1)), gaps(("two", 10, 1)).assign(name="y")])
    assert list(e.across_levels(gaps(("", 10, 1)), others, "name")["mark"]) == [OPEN] * 2


def test_an_advantage_that_only_some_players_have_depends_on_skill(tmp_path):
    def judged(seed, wolfe):
        def strength(table):
            return 1 + (table["seat"] == 1) + wolfe * (table["leader"] == "Captain Wolfe")

        return compare(
            gather(invented.stored_run(tmp_path / str(seed), 6000, seed=seed, strength=strength)), 0.04
        )

    first = judged(1, wolfe=1)
    marked = robustness.with_marks(
        first, robustness.try_findings(first, {"novice": judged(2, wolfe=0)}, 0.04)
    )
    marks = marked.dropna(subset="mark").set_index("subject")
    assert (marks.loc["Seat 1", "mark"], marks.loc["Captain Wolfe", "mark"]) == (HOLDS, DEPENDS)
    assert "(novice)" in marks.loc["Seat 1", "remark"]


def test_the_stronger_of_two_leaders_is_named_first_at_every_level():
    names = {"kind": "Leader", "path": "Dominance", "subject": "Wolfe", "against": "Samira"}
    first, other = (gaps(("", gap, 1)).assign(**names, verdict=FINDING) for gap in (-10, 4))
    tried = robustness.try_findings(first, {"novice": other}, 0.02)
    strength = e.win_rates(invented.seats(10, 1).assign(strategy="novice"), "strategy")
    table = robustness.levels_section(first, tried, strength, 0.02, [], "standard").blocks[0].table
    assert set(table["comparison"]) == {"Samira against Wolfe"}
    assert list(table[["difference", "low", "high"]].iloc[1]) == pytest.approx([-0.04, -0.05, -0.03])
    assert table["shift_low"].iloc[1] < table["shift"].iloc[1] == pytest.approx(-0.14)
