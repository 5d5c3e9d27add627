"""A heat map with its numbers written in, so that it does not depend on colour."""

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from analysis.pages.charts.frame import EDGE, LINE, Frame, Unit, number_text
from analysis.pages.charts.style import FONT_SIZE, MUTED, WIDTH, plain, styled, text_width

# All light enough for dark type.
RISING = LinearSegmentedColormap.from_list("rising", ["#f7f7f7", "#9f94cc"]).with_extremes(bad="white")
DIVERGING = LinearSegmentedColormap.from_list("diverging", ["#e8a94e", "#f7f7f7", "#9f94cc"]).with_extremes(
    bad="white"
)


@styled()
def heat_map(
    table: pd.DataFrame,
    row: str,
    column: str,
    value: str,
    title: str,
    *,
    column_axis: str = "",
    unit: Unit = "percent",
    digits: int = 1,
    centre: float | None = None,
    reach: float = 0.0,
) -> Figure:
    """A cell for each row of the table.

    With a `centre`, lower values are orange and higher ones purple. Full colour takes at least `reach`,
    so that small differences look small.
    """
    rows = list(table[row].unique())
    columns = list(table[column].drop_duplicates().sort_values())
    cells = table.pivot(index=row, columns=column, values=value).loc[rows, columns].to_numpy(float)
    labels = [plain(name, 34) for name in rows]
    left = 2 * EDGE + max(map(text_width, labels))
    cell_width = (WIDTH - left - EDGE) / len(columns)
    cell_height = 0.2 if len(rows) > 10 else 0.36
    height = cell_height * len(rows)
    frame = Frame(title, EDGE + height + LINE * (1 + bool(column_axis)))
    axes = frame.axes(left, EDGE, WIDTH - left - EDGE, height)
    axes.set_axis_off()
    extent = max(np.nanmax(abs(cells - (centre or 0))), reach, 1e-9)
    low, high = (0, extent) if centre is None else (centre - extent, centre + extent)
    colours = RISING if centre is None else DIVERGING
    axes.pcolor(
        np.ma.masked_invalid(cells[::-1]), cmap=colours, vmin=low, vmax=high, edgecolors="white", lw=1
    )
    axes.set(xlim=(0, len(columns)), ylim=(0, len(rows)))

    size = FONT_SIZE - (cell_width < 0.7)
    top = EDGE + height
    frame.text((left + WIDTH) / 2, top + 1.5 * LINE, plain(column_axis), ha="center", color=MUTED, size=size)
    xs = left + cell_width * (np.arange(len(columns)) + 0.5)
    for x, name in zip(xs, columns, strict=True):
        frame.text(x, top + LINE / 2, plain(name, max(int(cell_width * 14), 4)), ha="center", size=size)
    for number, (label, values) in enumerate(zip(labels, cells, strict=True)):
        y = top - cell_height * (number + 0.5)
        frame.text(left - EDGE, y, label, ha="right")
        for x, cell in zip(xs, values, strict=True):
            if np.isfinite(cell):
                frame.text(x, y, number_text(cell, unit, digits), ha="center", size=size)
    return frame.figure
