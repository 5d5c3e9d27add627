"""Why a group wins too often or too seldom, as far as a run's tables or the experiments tell."""

import pandas as pd

from analysis.commands.patching.scoreboard import NAMED_BY
from analysis.commands.report.subjects import Subject
from analysis.estimates.sums import Tables
from analysis.pages.charts import number_text
from analysis.pages.model import Line
from analysis.pages.words import SOURCES, listed

# A smaller difference in a source of points, or in how often players evacuate, explains nothing.
NOTABLE_VP, NOTABLE_SHARE = 0.5, 0.02
TESTED, LIKELY = "Cause", "Likely cause"


def cause(subject: Subject, tables: Tables, worth: Tables) -> Line:
    """`tables` are those of `gather`, and `worth` those of `measure_worth`, if there are any."""
    if subject.kind == "seats":
        return Line(TESTED, _of_seat(worth))
    sheet = _score_sheet(subject, tables[f"sources_by_{NAMED_BY[subject.kind]}"])
    if tested := _abilities(subject, worth):
        return Line(TESTED, f"{tested} {sheet}".strip())
    seen = _evacuation(subject, tables) if subject.kind == "conditions" else _uses(subject, tables)
    return Line(LIKELY, f"{sheet} {seen}".strip() or "No source of points stands out on the score sheet.")


def _half(rows: pd.DataFrame, prefix: str = "") -> pd.Series:
    return (rows[f"{prefix}high"] - rows[f"{prefix}low"]) / 2


def _about(value: float, half: float, scale: int = 1, unit: str = "") -> str:
    return f"{number_text(scale * value, 'number')} ± {max(scale * half, 0.1):.1f}{unit}"


def _sides(subject: Subject, table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The subject's rows, and those of its rival or else of all the others."""
    names = table[NAMED_BY[subject.kind]]
    return table[names == subject.name], table[
        names == subject.rival if subject.rival else names != subject.name
    ]


def _score_sheet(subject: Subject, sources: pd.DataFrame) -> str:
    """The two sources in which it surely leads, or trails, the most.

    Paths share their games, so the margins of the two sides are added: that holds however they are related.
    """

    def means(rows: pd.DataFrame) -> pd.DataFrame:
        weighted = pd.DataFrame({"vp": rows["vp"], "half": _half(rows), "games": 1}).mul(
            rows["games"], axis=0
        )
        sums = weighted.groupby(rows["source"].astype(str)).sum(min_count=1)
        return sums.div(sums["games"], axis=0)

    ours, theirs = map(means, _sides(subject, sources))
    lead, half = (
        (ours["vp"] - theirs["vp"]) * (1 if subject.too_strong else -1),
        ours["half"] + theirs["half"],
    )
    largest = lead[(lead >= NOTABLE_VP) & (lead > half)].nlargest(2)
    if largest.empty:
        return ""
    parts = [f"{SOURCES[str(name)]} ({_about(vp, half[str(name)])} VP)" for name, vp in largest.items()]
    verb = "leads" if subject.too_strong else "trails"
    return f"On the score sheet it {verb}{' the other Paths' * (not subject.rival)} most in {listed(parts)}."


def _evacuation(subject: Subject, tables: Tables) -> str:
    """How often the two sides evacuate, if that surely differs the way of the finding."""
    ours, theirs = (
        (rows["rate"].iloc[0], _half(rows).iloc[0]) for rows in _sides(subject, tables["evacuated"])
    )
    if not _surely_apart(subject, ours, theirs, NOTABLE_SHARE):
        return ""
    own, other = (_about(rate, half, 100, "%") for rate, half in (ours, theirs))
    return f"Its players evacuate in {own} of games, against {other}."


def _surely_apart(
    subject: Subject, ours: tuple[float, float], theirs: tuple[float, float], least: float = 0
) -> bool:
    """Each side is a value and its margin."""
    lead = (ours[0] - theirs[0]) * (1 if subject.too_strong else -1)
    return lead > ours[1] + theirs[1] and lead >= least


def _uses(subject: Subject, tables: Tables) -> str:
    """An ability that is always on has no uses."""
    if subject.kind != "leaders":
        return ""
    own, _ = _sides(subject, tables["leader_uses"])
    uses, half = own["mean"].iloc[0], _half(own).iloc[0]
    return f"The ability is used {_about(uses, half)} times a game." if uses > 0 and half >= 0 else ""


def _abilities(subject: Subject, worth: Tables) -> str:
    """What the Leaders' abilities are worth on each side, if that surely points the way of the finding."""
    if "leaders" not in worth or subject.kind == "conditions":
        return ""
    # Two Paths turn VP into wins at different rates, and two Leaders of one Path at the same.
    measure, scale = ("win", 100) if subject.rival else ("vp", 1)
    ours, theirs = (
        (rows[measure].mean(), _half(rows, f"{measure}_").mean(skipna=False))
        for rows in _sides(subject, worth["leaders"])
    )
    if not _surely_apart(subject, ours, theirs):
        return ""
    own, other = (_about(value, half, scale) for value, half in (ours, theirs))
    if subject.rival:
        return f"By experiment, the ability is worth {own} points of win rate, and {subject.rival}'s {other}."
    return f"By experiment, its Leaders' abilities are worth {own} VP on average, and other Paths' {other}."


def _of_seat(worth: Tables) -> str:
    text = "Seats differ only in their turn order and their extra Water, and the two do not cancel out."
    if "starting" not in worth or (water := worth["starting"].query("extra == 'water'").dropna()).empty:
        return text
    one = _about(water["win"].iloc[0], _half(water, "win_").iloc[0], 100)
    return f"{text} By experiment, one Water at the start is worth {one} points of win rate."
