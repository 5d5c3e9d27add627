"""Charts over a number: bars for a distribution, and lines for a trend."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from analysis.pages.charts.dots import Panel
from analysis.pages.charts.fitting import cut
from analysis.pages.charts.frame import REFERENCE, Frame, Unit, set_unit
from analysis.pages.charts.style import PLAIN, WIDTH, marks_for, point_style, styled

HEIGHT = 2.5


def _axes(frame: Frame, x_axis: str, x_unit: Unit, y: Panel) -> Axes:
    axes = frame.axes(0.72, 0.48, WIDTH - 0.9, HEIGHT - 0.52)
    axes.set(xlabel=cut(x_axis, WIDTH - 0.9), ylabel=cut(y.axis, HEIGHT - 0.3))
    axes.grid(axis="y")
    set_unit(axes.xaxis, x_unit, 8)
    set_unit(axes.yaxis, y.unit, 5)
    if y.reference is not None:
        axes.axhline(y.reference, **REFERENCE)
    if y.span:
        axes.update_datalim([(0, value) for value in y.span], updatex=False)
    return axes


@styled()
def bar_chart(table: pd.DataFrame, x: str, x_axis: str, y: Panel, title: str) -> Figure:
    """A bar at each whole number in column `x`."""
    frame = Frame(title, HEIGHT, reference=y.reference_name)
    axes = _axes(frame, x_axis, "whole", y)
    xs, heights = table[x].to_numpy(float), table[y.value].to_numpy(float)
    bars = [
        [(at - 0.4, 0), (at - 0.4, height), (at + 0.4, height), (at + 0.4, 0)]
        for at, height in zip(xs, heights, strict=True)
    ]
    axes.add_collection(PolyCollection(bars, facecolors="#9aa7b4"))
    if y.interval:
        ends = np.column_stack([table[list(y.interval)].to_numpy(float), np.full(len(xs), np.nan)])
        axes.plot(xs.repeat(3), ends.ravel(), color=PLAIN.colour, lw=1, solid_capstyle="butt")
    axes.autoscale_view()
    axes.set(xlim=(xs.min() - 1, xs.max() + 1), ylim=(min(0, heights.min()), None))
    return frame.figure


@styled()
def line_chart(
    table: pd.DataFrame,
    x: str,
    x_axis: str,
    y: Panel,
    title: str,
    *,
    series: str | None = None,
    x_unit: Unit = "whole",
) -> Figure:
    """A line for each value of `series`, with its interval as a band."""
    lines = dict(iter(table.groupby(series, observed=True, sort=False))) if series else {"": table}
    marks = marks_for(lines)
    frame = Frame(title, HEIGHT, marks if series else None, y.reference_name)
    axes = _axes(frame, x_axis, x_unit, y)
    for name, rows in lines.items():
        mark, rows = marks[name], rows.sort_values(x)
        xs = rows[x].to_numpy(float)
        if y.interval:
            low, high = rows[list(y.interval)].to_numpy(float).T
            axes.fill_between(xs, low, high, color=mark.colour, alpha=0.18, lw=0)
        ys, step = rows[y.value].to_numpy(float), max(len(xs) // 15, 1)
        axes.plot(xs, ys, lw=1.4, linestyle=mark.line, markevery=step, **point_style(mark, 4.5))
    return frame.figure
