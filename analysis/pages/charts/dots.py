"""Dots with intervals, one row for each thing compared: the chart for most estimates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from analysis.pages.charts.fitting import LABEL_WIDTH, labels, text_width, wrapped
from analysis.pages.charts.frame import EDGE, REFERENCE, Frame, Unit, number_text, set_unit
from analysis.pages.charts.style import (
    BAND,
    FONT_SIZE,
    MUTED,
    PATH_MARKS,
    PLAIN,
    WIDTH,
    Mark,
    marks_for,
    point_style,
    styled,
)

GAP = 0.16
VALUE_WIDTH = 0.52
PANEL_TAKES = 0.55  # from the room for names, for each panel after the second


@dataclass(frozen=True)
class Panel:
    """One column of a table on one axis. `interval` and `box` name the columns of a thin and a thick bar."""

    value: str
    axis: str
    unit: Unit = "percent"
    interval: tuple[str, str] | None = ("low", "high")
    box: tuple[str, str] | None = None
    reference: float | None = None  # drawn as a dashed line
    reference_name: str = ""
    span: tuple[float, ...] = ()  # values that the axis must reach


@styled()
def dot_chart(
    table: pd.DataFrame,
    label: str,
    panels: Panel | Sequence[Panel],
    title: str,
    *,
    path: str | None = None,
    series: str | None = None,
    heading: str | None = None,
    dodge: bool = True,
) -> Figure:
    """One row for each `label`, in the table's order, in one panel or several side by side.

    `path` names a column whose Path colours each row. `series` names a column whose values each get a dot
    in every row, one under another unless `dodge` is off. `heading` names a column that groups the rows.
    """
    panels = [panels] if isinstance(panels, Panel) else list(panels)
    table = table.reset_index(drop=True)
    names = table[series or path] if series or path else pd.Series("", table.index)
    order = list(names.drop_duplicates().sort_values() if names.dtype == "category" else names.unique())
    marks = marks_for(order) if series else {name: PATH_MARKS.get(name, PLAIN) for name in order}
    lanes = len(marks) if series and dodge else 1
    rows, row_of = _rows(table, label, heading, LABEL_WIDTH - PANEL_TAKES * max(len(panels) - 2, 0))
    lane = np.array([order.index(name) for name in names]) if lanes > 1 else 0
    y = row_of + (lane - (lanes - 1) / 2) * 0.8 / lanes

    numbered = len(panels) == 1 and (not series or lanes == 2)
    row_height = max(0.19 if len(rows) > 12 else 0.26, lanes * (0.17 if numbered else 0.1))
    left = 2 * EDGE + max((text_width(text) for text, is_heading in rows if not is_heading), default=0)
    right = VALUE_WIDTH + EDGE if numbered else 0.2
    width = (WIDTH - left - right - GAP * (len(panels) - 1)) / len(panels)
    captions = [wrapped(panel.axis, width + GAP, FONT_SIZE - 1) for panel in panels]
    bottom, height = 0.32 + 0.14 * max(map(len, captions)), row_height * max(len(rows), 1)
    key = (
        marks
        if series
        else {
            name: mark for name, mark in marks.items() if path not in (label, heading) and name in PATH_MARKS
        }
    )
    reference = next((panel.reference_name for panel in panels if panel.reference_name), "")
    frame = Frame(title, bottom + height, key, reference)

    def level(row: float) -> float:
        return bottom + height - (row + 0.5) * row_height

    for row, (text, is_heading) in enumerate(rows):
        if is_heading:
            backing = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}
            frame.text(EDGE, level(row), text, weight="bold", size=FONT_SIZE - 1, bbox=backing)
        else:
            frame.text(left - EDGE, level(row), text, ha="right")
    for place, (panel, caption) in enumerate(zip(panels, captions, strict=True)):
        start = left + place * (width + GAP)
        axes = frame.axes(start, bottom, width, height)
        tick_room = 0.24 if panel.unit == "whole" else 0.42
        _prepare(axes, panel, table, rows, ticks=min(max(int(width / tick_room), 2), 8))
        if place < len(panels) - 1:
            _keep_ticks_from_the_end(axes, width)
        for name, mark in marks.items():
            chosen = (names.isna() if pd.isna(name) else names == name).to_numpy()
            _plot(axes, panel, table[chosen], y[chosen], mark)
        for number, line in enumerate(caption):
            frame.text(
                start + width / 2,
                bottom - 0.32 - 0.14 * number,
                line,
                ha="center",
                color=MUTED,
                size=FONT_SIZE - 1,
            )
    if numbered:
        for value, row in zip(table[panels[0].value], y, strict=True):
            text = "none" if pd.isna(value) else number_text(value, panels[0].unit)
            frame.text(WIDTH - EDGE, level(row), text, ha="right", size=FONT_SIZE - (lanes > 1))
    return frame.figure


def _rows(
    table: pd.DataFrame, label: str, heading: str | None, room: float
) -> tuple[list[tuple[str, bool]], np.ndarray]:
    """The chart's rows as (text, whether it is a heading), and where each row of the table goes."""
    keys = list(zip(table[heading] if heading else [None] * len(table), table[label], strict=True))
    rows: list[tuple[str, bool]] = []
    places = {}
    groups = list(dict.fromkeys(group for group, _ in keys))
    headings = labels(groups, WIDTH - 2 * EDGE, FONT_SIZE - 1, 70, "bold")
    for group, text in zip(groups, headings, strict=True):
        rows += [(text, True)] * bool(heading)
        members = list(dict.fromkeys(key for key in keys if key[0] == group))
        names = labels((name for _, name in members), room, letters=34)
        for key, name in zip(members, names, strict=True):
            places[key] = len(rows)
            rows.append((name, False))
    return rows, np.array([places[key] for key in keys], float)


def _prepare(axes: Axes, panel: Panel, table: pd.DataFrame, rows: list[tuple[str, bool]], ticks: int) -> None:
    drawn = (
        table[[panel.value, *(panel.interval or ()), *(panel.box or ())]]
        .to_numpy(float, na_value=np.nan)
        .ravel()
    )
    reach = np.r_[drawn[np.isfinite(drawn)], panel.span, [] if panel.reference is None else panel.reference]
    low, high = (reach.min(), reach.max()) if len(reach) else (0, 1)
    margin = (high - low) * 0.06 or (0.01 if panel.unit in ("percent", "points") else 1)
    axes.set(xlim=(low - margin, high + margin), ylim=(max(len(rows), 1) - 0.5, -0.5), yticks=[])
    axes.spines["left"].set_visible(False)
    set_unit(axes.xaxis, panel.unit, ticks)
    axes.grid(axis="x")
    shaded = [row for row, (_, is_heading) in enumerate(rows) if row % 2 and not is_heading]
    bands = [[(0, row - 0.5), (1, row - 0.5), (1, row + 0.5), (0, row + 0.5)] for row in shaded]
    stripes = PolyCollection(bands, facecolors=BAND, transform=axes.get_yaxis_transform(), zorder=0)
    axes.add_collection(stripes, autolim=False)
    if panel.reference is not None:
        axes.axvline(panel.reference, **REFERENCE)


def _keep_ticks_from_the_end(axes: Axes, width: float) -> None:
    """The number under the last tick would run into the first of the next panel."""
    low, high = axes.get_xlim()
    ticks = [tick for tick in axes.get_xticks() if low <= tick <= high]
    if ticks:
        axes.set(xticks=ticks, xlim=(low, max(high, low + (ticks[-1] - low) * width / (width - GAP))))


def _plot(axes: Axes, panel: Panel, table: pd.DataFrame, y: np.ndarray, mark: Mark) -> None:
    def column(name: str) -> np.ndarray:
        return table[name].to_numpy(float, na_value=np.nan)

    for ends, width, alpha in ((panel.interval, 1.4, 1.0), (panel.box, 7.0, 0.4)):
        if ends:
            # One broken line draws much faster than a line for each row.
            xs = np.column_stack([*map(column, ends), np.full(len(y), np.nan)]).ravel()
            axes.plot(xs, y.repeat(3), color=mark.colour, lw=width, alpha=alpha, solid_capstyle="butt")
    axes.plot(column(panel.value), y, linestyle="none", zorder=3, **point_style(mark))
