"""An item's values judged against the printed ones of its kind, in words and as a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from analysis.commands.price.price_axis import PriceAxis
from analysis.commands.report.components import SELDOM
from analysis.commands.whatif.answer import findings_text
from analysis.commands.whatif.measures import Measure
from analysis.engine.terminal import table_text
from analysis.pages.charts import Panel, dot_chart, line_chart, number_text
from analysis.pages.charts.style import styled
from analysis.pages.model import Column, Exhibit, Finding, Findings, Note, Section
from analysis.pages.words import listed

FAIR, NEAR, WEAK, STRONG, MIXED = "fair", "may be fair", "too weak", "too strong", "mixed"
UNBUILT = "almost never built"
_SURELY_RARE = 0.05  # with so few games that an interval reaches this share, a card may yet be built
USUAL = (0.25, 0.75)  # the middle half of the printed ones

_MEASURES = {"built": Measure("Games in which it is built", "percent", 1), "worth": Measure("Worth in VP")}
_COLUMNS = {
    name: Column(name.title(), measure.unit, (f"{name}_low", f"{name}_high"), measure.digits)
    for name, measure in _MEASURES.items()
}
_WORTH = (
    "Its worth is the VP that a player loses, on average over all games, when it is forbidden to them alone."
)


@dataclass(frozen=True)
class Priced:
    name: str
    kind: str
    effect: str
    axis: PriceAxis
    own: pd.DataFrame  # by `value`: `built` and `worth`, each with its `_low` and `_high`
    printed: pd.DataFrame  # the same by `item`

    @property
    def peers(self) -> str:
        return "printed " + ("Factories" if self.kind == "Factory" else f"{self.kind}s")

    def usual(self, measure: str) -> tuple[float, float]:
        low, high = self.printed[measure].quantile(list(USUAL))
        return low, high

    @cached_property
    def judged(self) -> pd.DataFrame:
        """`own` with a `verdict`. A value is too weak or too strong only if a whole interval says so."""
        own, usual = self.own, {measure: self.usual(measure) for measure in _MEASURES}
        inside = np.all([own[measure].between(*ends) for measure, ends in usual.items()], axis=0)
        seldom = own["built"].to_numpy() < SELDOM  # never fair, though printed ones may be as seldom built
        unbuilt = seldom & (own["built_high"].to_numpy() < _SURELY_RARE)
        under = np.any([own[f"{measure}_high"] < low for measure, (low, _) in usual.items()], axis=0)
        over = np.any([own[f"{measure}_low"] > high for measure, (_, high) in usual.items()], axis=0)
        verdicts = np.select(
            [unbuilt, inside & ~seldom, under & over, under, over], [UNBUILT, FAIR, MIXED, WEAK, STRONG], NEAR
        )
        return own.assign(verdict=verdicts)

    def values(self, *verdicts: str) -> list[int]:
        return list(self.judged.loc[self.judged["verdict"].isin(verdicts), "value"])

    def closest(self) -> int:
        """The value nearest to the printed ones' medians, in units of their spread, of any that are built."""
        mine, theirs = (table[list(_MEASURES)] for table in (self.own, self.printed))
        distance = (((mine - theirs.median()) / theirs.std().clip(lower=1e-9)) ** 2).sum(axis=1)
        order = np.lexsort([distance, self.judged["verdict"] == UNBUILT])
        return int(self.own["value"].iloc[order[0]])


def span(values: list[int], axis: PriceAxis) -> str:
    """Neighbouring values as a range, and others as a list."""
    texts = [number_text(value, "whole") for value in values]
    unbroken = values == [value for value in axis.values if values[0] <= value <= values[-1]]
    return f"{texts[0]} to {texts[-1]}" if unbroken and len(values) > 1 else listed(texts, 30)


def _range_finding(priced: Priced) -> Finding:
    name, axis = priced.name, priced.axis
    fair, near = priced.values(FAIR), priced.values(NEAR)
    like = f"built about as often, and is worth about as much, as the {priced.peers}"
    if fair:
        detail = f"There it is {like}. The closest value is {priced.closest()}."
        detail += f" Within the intervals, {span(near, axis)} may be fair too." if near else ""
        ends = [value for value in (axis.values[0], axis.values[-1]) if value in fair and value]
        detail += " The range may go on beyond the values tried." * bool(ends)
        return Finding(f"{name} is fair at {axis.at(span(fair, axis))}.", detail, "built")
    if near:
        detail = f"The games are too few to show that it is {like}, but these intervals allow it."
        return Finding(f"{name} may be fair at {axis.at(span(near, axis))}.", detail, "built")
    verdicts = set(priced.judged["verdict"])
    if verdicts == {UNBUILT}:
        detail = (
            f"At every value tried it is built in under {SELDOM:.0%} of games, so these games do not show "
            "what it is worth to a builder. Try other values, or another thing, with --vary."
        )
        return Finding(f"{name} is {UNBUILT}.", detail, "built")
    for (one, before), (other, after) in pairwise(zip(axis.values, priced.judged["verdict"], strict=True)):
        if {before, after} == {WEAK, STRONG}:
            detail = (
                f"It is {before} at {one} and {after} at {other}. The closest value is {priced.closest()}."
            )
            return Finding(f"{name} is fair between {axis.at(f'{one} and {other}')}.", detail, "built")
    how = (
        f"It is {min(verdicts)} at all of them" if verdicts in ({WEAK}, {STRONG}) else f"At none is it {like}"
    )
    detail = f"{how}. The closest is {priced.closest()}: try other values, or another thing, with --vary."
    return Finding(f"No value tried makes {name} fair.", detail, "built")


def _findings(priced: Priced) -> list[Finding]:
    axis, judged = priced.axis, priced.judged
    found = [_range_finding(priced)]
    for row in judged[judged["value"] == axis.now].to_dict("records"):
        verdict = {NEAR: NEAR, MIXED: "is strong by one measure and weak by the other"}.get(row["verdict"])
        headline = f"As it stands, with {axis.at(axis.now)}, it {verdict or 'is ' + row['verdict']}."
        worth = f"and is worth {_figure(row, 'worth')} VP"
        worth = "so forbidding it changes hardly a game" if row["verdict"] == UNBUILT else worth
        found.append(Finding(headline, f"It is built in {_figure(row, 'built')} of games, {worth}."))
    built, worth = (" to ".join(map(each.text, priced.usual(name))) for name, each in _MEASURES.items())
    headline = f"The middle half of the {priced.peers} are built in {built} of games, and worth {worth} VP."
    return [*found, Finding(headline, "Each was forced into the game in the same way.", "printed")]


def _figure(row: dict[object, float], name: str) -> str:
    value, low, high = (_MEASURES[name].text(row[name + end]) for end in ("", "_low", "_high"))
    return f"{value} ({low} to {high})"


def summary(priced: Priced) -> str:
    rows = [
        [str(row["value"]), _figure(row, "built"), _figure(row, "worth"), row["verdict"]]
        for row in priced.judged.to_dict("records")
    ]
    table = table_text([priced.axis.name, "Built (95% interval)", "Worth in VP", "Verdict"], rows)
    return f"{table}\n\n{findings_text(_findings(priced))}"


def sections(priced: Priced, notes: Sequence[str] = ()) -> list[Section]:
    place = "on every Timeline" if priced.kind == "Superproject" else "on top of its stack"
    method = (
        f"{priced.name}: {priced.effect} It starts {place}. {_WORTH} "
        f"A value is fair when both figures are within the middle half of the {priced.peers}, and it is "
        f"built in at least {SELDOM:.0%} of games."
    )
    return [
        Section("Findings", [*map(Note, notes), Findings(_findings(priced)), method]),
        Section("At each value", [_curve(priced, name) for name in _MEASURES]),
        Section("The printed ones", [_printed(priced)]),
    ]


def _panel(priced: Priced, name: str) -> Panel:
    measure, median = _MEASURES[name], priced.printed[name].median()
    interval, reference = _COLUMNS[name].interval, f"Median of the {priced.peers}"
    return Panel(name, measure.words, measure.unit, interval, None, median, reference, priced.usual(name))


def _curve(priced: Priced, name: str) -> Exhibit:
    title = f"How often is {priced.name} built?" if name == "built" else f"What is {priced.name} worth?"
    figure = line_chart(priced.judged, "value", priced.axis.name, _panel(priced, name), title)
    with styled():
        figure.axes[0].axhspan(*priced.usual(name), color="#f6e7c1", lw=0, zorder=0)
    how = f"The grey band is the 95% interval, and the yellow one the middle half of the {priced.peers}."
    columns = {"value": Column(priced.axis.name, "whole"), name: _COLUMNS[name], "verdict": Column("Verdict")}
    return Exhibit(name, title, how, priced.judged, figure, columns)


def _printed(priced: Priced) -> Exhibit:
    table, title = priced.printed.sort_values("built", ascending=False), f"The {priced.peers}"
    figure = dot_chart(table, "item", [_panel(priced, name) for name in _MEASURES], title)
    how = "Each is forced into the game in turn. Bars are 95% intervals."
    return Exhibit("printed", title, how, table, figure, {"item": Column("Item"), **_COLUMNS})
