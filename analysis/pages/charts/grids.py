"""A heat map with its numbers written in, so that it does not depend on colour."""

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from analysis.pages.charts.fitting import LABEL_WIDTH, cut, labels, text_width
from analysis.pages.charts.frame import EDGE, LINE, Frame, Unit, number_text
from analysis.pages.charts.style import FONT_SIZE, MUTED, WIDTH, styled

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
    numbers = [number_text(cell, unit, digits) for cell in cells[np.isfinite(cells)]]
    needed = len(columns) * max((text_width(number, FONT_SIZE - 1) for number in numbers), default=0)
    row_labels = labels(rows, np.clip(WIDTH - 3 * EDGE - needed, LABEL_WIDTH / 2, LABEL_WIDTH), letters=34)
    left = 2 * EDGE + max(map(text_width, row_labels))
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
    caption = cut(column_axis, WIDTH - left, size)
    frame.text((left + WIDTH) / 2, top + 1.5 * LINE, caption, ha="center", color=MUTED, size=size)
    xs = left + cell_width * (np.arange(len(columns)) + 0.5)
    for x, name in zip(xs, labels(columns, cell_width, size, max(int(cell_width * 14), 4)), strict=True):
        frame.text(x, top + LINE / 2, name, ha="center", size=size)
    for number, (label, values) in enumerate(zip(row_labels, cells, strict=True)):
        y = top - cell_height * (number + 0.5)
        frame.text(left - EDGE, y, label, ha="right")
        for x, cell in zip(xs, values, strict=True):
            if np.isfinite(cell):
                frame.text(x, y, number_text(cell, unit, digits), ha="center", size=size)
    return frame.figure
