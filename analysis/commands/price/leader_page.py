"""A Leader's values judged, in words and as a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from analysis.commands.price.page import NEAR, span
from analysis.commands.price.price_axis import PriceAxis
from analysis.commands.report.threshold import DEFAULT_POINTS
from analysis.commands.whatif.answer import findings_text
from analysis.commands.whatif.crossings import crossings
from analysis.engine.terminal import table_text
from analysis.pages.charts import Panel, line_chart, number_text
from analysis.pages.columns import ends_of
from analysis.pages.model import Column, Exhibit, Finding, Findings, Note, Section
from analysis.pages.words import listed, round_percent


@dataclass(frozen=True)
class Aim:
    """One meaning of fair: the panel's column is at its reference."""

    panel: Panel
    level: float
    deed: str  # as in "wins a fair share"


@dataclass(frozen=True)
class PricedLeader:
    name: str
    effect: str
    rivals: list[str]  # the Path's other Leaders
    fair: float
    axis: PriceAxis
    table: pd.DataFrame  # by `value`: `win_rate` and, with rivals, `gap`; their intervals; and a `verdict`

    @property
    def aims(self) -> list[Aim]:
        """The first decides the verdicts."""
        share = Panel("win_rate", "Win rate", "percent", ends_of("win_rate"), None, self.fair, "Fair share")
        level = Panel("gap", "Lead, points of win rate", "points", ends_of("gap"), None, 0, "Level")
        rivals = "the mean of " * (len(self.rivals) > 1) + listed(self.rivals, 4)
        return [
            *[Aim(level, 0, f"draws level with {rivals}")] * bool(self.rivals),
            Aim(share, self.fair, f"wins a fair share ({round_percent(self.fair)})"),
        ]


def _figure(row: Any, panel: Panel) -> str:
    value, low, high = (number_text(row[end], panel.unit) for end in (panel.value, *ends_of(panel.value)))
    return f"{value} ({low} to {high})"


def _where_fair(priced: PricedLeader, aim: Aim) -> Finding:
    table, axis, column = priced.table, priced.axis, aim.panel.value
    gap, low, high = (table[end] - aim.level for end in (column, *ends_of(column)))
    nearest = table.iloc[gap.abs().argmin()]
    closest = f"The closest value is {nearest['value']}, with {_figure(nearest, aim.panel)}"
    closest += " points." if aim.panel.unit == "points" else "."
    if found := list(crossings(table["value"], gap, low, high)):
        first = min(found, key=lambda crossing: abs(crossing.at - axis.now))
        at, least, most = (number_text(end, "number") for end in (first.at, first.low, first.high))
        detail = f"The 95% interval is {least} to {most}. {closest}"
        detail += " It does so elsewhere too." * (len(found) > 1)
        return Finding(f"{priced.name} {aim.deed} at {axis.at(at)}.", detail, column)
    if unsure := list(table.loc[(low <= 0) & (high >= 0), "value"]):
        headline = f"Within the intervals, {priced.name} {aim.deed} at {axis.at(span(unsure, axis))}."
        return Finding(headline, f"{closest} More --games or other values would narrow that.", column)
    detail = f"It wins {'more' if gap.iloc[0] > 0 else 'less'} at all of them. {closest}"
    return Finding(
        f"There is no value tried at which {priced.name} {aim.deed}.",
        f"{detail} Try other values, or another amount, with --vary.",
        column,
    )


def _findings(priced: PricedLeader) -> list[Finding]:
    found, axis = [_where_fair(priced, aim) for aim in priced.aims], priced.axis
    for row in priced.table[priced.table["value"] == axis.now].to_dict("records"):
        verdict = "is " * (row["verdict"] != NEAR) + row["verdict"]
        headline = f"As it stands, with {axis.at(axis.now)}, {priced.name} {verdict}."
        found.append(Finding(headline, f"Its win rate is {_figure(row, priced.aims[-1].panel)}."))
    return found


def summary(priced: PricedLeader) -> str:
    panels = [aim.panel for aim in reversed(priced.aims)]
    rows = [
        [str(row["value"]), *(_figure(row, panel) for panel in panels), row["verdict"]]
        for row in priced.table.to_dict("records")
    ]
    table = table_text([priced.axis.name, *(panel.axis for panel in panels), "Verdict"], rows)
    return f"{table}\n\n{findings_text(_findings(priced))}"


def sections(priced: PricedLeader, notes: Sequence[str] = ()) -> list[Section]:
    method = f"{priced.name}: {priced.effect} This Leader is in every game."
    if priced.rivals:
        method += (
            " Its lead is over the Path's other Leaders, each in its place on the same deals. That decides "
            "the verdicts, since a win rate includes the Path's own strength."
        )
    method += f" A value is fair when its whole interval is within {DEFAULT_POINTS} points."
    return [
        Section("Findings", [*map(Note, notes), Findings(_findings(priced)), method]),
        Section("At each value", [_curve(priced, aim) for aim in priced.aims]),
    ]


def _curve(priced: PricedLeader, aim: Aim) -> Exhibit:
    panel, axis = aim.panel, priced.axis
    title = f"Where {priced.name} {aim.deed}"
    columns = {
        "value": Column(axis.name, "whole"),
        panel.value: Column(panel.axis, panel.unit, panel.interval),
    } | ({"verdict": Column("Verdict")} if aim == priced.aims[0] else {})
    figure = line_chart(priced.table, "value", axis.name, panel, title)
    how = "The band is the 95% interval. Every value is played on the same seeds."
    return Exhibit(panel.value, title, how, priced.table, figure, columns)
