"""The page of a comparison: the scoreboard, each variant's largest moves, and then all that was measured."""

from collections.abc import Sequence

import pandas as pd

from analysis.commands.compare.outcome import (
    Arm,
    Outcome,
    absent_text,
    changes_text,
    finding,
    largest_moves,
    nothing_moved_text,
    sameness_text,
    savings_text,
)
from analysis.commands.compare.standings import scoreboard_blocks
from analysis.commands.whatif.answer import value_text
from analysis.commands.whatif.measures import MEASURES, OF_GAMES, Measure, path_win_rates
from analysis.pages.charts import Panel, dot_chart
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Block, Column, Exhibit, Findings, Note, Section

_HEADINGS = {"path": "Paths", "leader": "Leaders", "condition": "Evacuation conditions"}
_HEADINGS |= {"seat": "Seats", "strategy": "Strategies", "all": "Everyone", "item": "Items"}
_HOW = "The variant less the baseline. Bars are 95% intervals."
_MOST_ITEMS = 15
# The measures that get a chart of their own, and its title.
_CHARTS = {
    "win_rate": "Who wins more, and who less?",
    "score": "Whose score moved?",
    "evacuation_rate": "Who evacuates more, and who less?",
    "built": f"Which {_MOST_ITEMS} buildings and Superprojects moved most?",
}


def sections(outcome: Outcome) -> list[Section]:
    several = len(outcome.arms) > 1
    lead: list[Block] = [*map(Note, outcome.notes)]
    details = []
    for number, arm in enumerate(outcome.arms, 1):
        suffix = f"_{number}" * several
        told = _told(outcome, arm, suffix)
        if several:
            details.append(Section(arm.name, [*told, *_exhibits(arm, suffix)]))
        else:
            lead += told
            details.append(Section("In detail", _exhibits(arm, suffix)))
    if several:
        lead += [_side_by_side(outcome.arms)]
    board = scoreboard_blocks(outcome.scoreboards[-1], outcome.when)
    return [Section("Scoreboard", board), Section("What moved", lead), *details]


def _told(outcome: Outcome, arm: Arm, suffix: str) -> list[Block]:
    moves = [
        finding(row, outcome.fair, row["measure"] + suffix if row["measure"] in _CHARTS else "")
        for row in largest_moves(arm)
    ]
    blocks: list[Block] = [
        f"The baseline is {outcome.baseline}. {changes_text(arm)}",
        Note(sameness) if (sameness := sameness_text(arm)) else "",
        "These moved beyond doubt. The largest, measured against how much a game varies, come first."
        * bool(moves),
        Findings(moves, 8) if moves else nothing_moved_text(arm),
        absent_text(arm.effects),
    ]
    if outcome.paired and arm.effects["changed"].any():
        blocks.append(savings_text(arm.unadapted))
    if arm.adapted is not None:
        stages = {"Before adapting": arm.unadapted, "After adapting": arm.effects}
        how = f"{_HOW} After adapting, they include the spread between independent tunings."
        blocks.append(
            _paths_by("stage", stages, f"adapting{suffix}", "Does it last once players adapt?", how)
        )
    return [block for block in blocks if block != ""]


def _columns(measure: Measure, **keys: str) -> dict[str, Column]:
    change = "Change, points" if measure.unit == "percent" else "Change"
    return {key: Column(heading) for key, heading in keys.items()} | {
        "baseline": Column("Baseline", measure.unit, digits=measure.digits),
        "variant": Column("Variant", measure.unit, digits=measure.digits),
        "difference": Column(change, measure.change_unit, INTERVAL, measure.digits),
    }


def _panel(measure: Measure) -> Panel:
    axis = f"{measure.words}: change" + " in points" * (measure.unit == "percent")
    return Panel("difference", axis, measure.change_unit, reference=0, reference_name="No change")


def _paths_by(series: str, tables: dict[str, pd.DataFrame], name: str, title: str, how: str) -> Exhibit:
    parts = [path_win_rates(table).assign(**{series: label}) for label, table in tables.items()]
    table, measure = pd.concat(parts, ignore_index=True), MEASURES["win_rate"]
    figure = dot_chart(table, "group", _panel(measure), title, series=series)
    return Exhibit(
        name, title, how, table, figure, _columns(measure, group="Path", **{series: series.title()})
    )


def _side_by_side(arms: Sequence[Arm]) -> Exhibit:
    title = "What does each variant do to the Paths?"
    return _paths_by("name", {arm.name: arm.effects for arm in arms}, "variants", title, _HOW)


def _exhibits(arm: Arm, suffix: str) -> list[Block]:
    effects = arm.effects
    blocks: list[Block] = []
    for name, title in _CHARTS.items():
        rows = effects[effects["measure"] == name]
        rows = rows.assign(heading=rows["kind"].map(_HEADINGS))
        if name == "built":
            rows = rows.sort_values("difference", key=abs, ascending=False, kind="stable").head(_MOST_ITEMS)
        heading = None if name == "built" else "heading"
        figure = dot_chart(rows, "group", _panel(MEASURES[name]), title, path="group", heading=heading)
        columns = _columns(MEASURES[name], group="Item" if name == "built" else "Who")
        blocks.append(Exhibit(name + suffix, title, _HOW, rows.drop(columns="heading"), figure, columns))

    rows = effects[effects["measure"].str.startswith("vp_") & (effects["kind"] == "path")]
    rows = rows.assign(source=[MEASURES[name].words.removeprefix("Score from ") for name in rows["measure"]])
    title, vp = "Where did the points move?", Measure("VP")
    figure = dot_chart(rows, "source", _panel(vp), title, series="group")
    blocks.append(
        Exhibit(f"sources{suffix}", title, _HOW, rows, figure, _columns(vp, source="Source", group="Path"))
    )
    return [*blocks, _play_exhibit(effects, suffix), _rules_exhibit(arm, suffix)]


def _play_exhibit(effects: pd.DataFrame, suffix: str) -> Exhibit:
    rows = effects[effects["measure"].isin(["anomalies_suffered", "warps_taken", "time_travels", *OF_GAMES])]
    rows = rows.assign(what=[MEASURES[name].words for name in rows["measure"]])
    columns = _columns(Measure(""), what="What", group="Who")
    how = "Means for a player in a game, or for a game. The change has its 95% interval."
    title = "Anomalies, Time Travel and the length of the game"
    return Exhibit(f"play{suffix}", title, how, rows, columns=columns)


def _rules_exhibit(arm: Arm, suffix: str) -> Exhibit:
    rows = [
        [key, *(value_text(value) if isinstance(value, bool | list) else value for value in values)]
        for key, *values in arm.changes
    ]
    return Exhibit(
        f"differences{suffix}",
        "What differs from the baseline",
        "The command “anasim rules” explains each key. A dash means that there is no such value.",
        pd.DataFrame(rows, columns=["key", "baseline", "variant"], dtype=object),
        if_empty="The rules are the same.",
    )
