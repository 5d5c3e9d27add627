"""Every Path, Leader, Evacuation condition and seat against the fair share of the wins, in one picture."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from analysis.pages.charts.fitting import labels, text_width
from analysis.pages.charts.frame import EDGE, REFERENCE, Frame, number_text, set_unit
from analysis.pages.charts.style import FONT_SIZE, INK, MUTED, PATH_MARKS, WIDTH, styled

HEADINGS = {"paths": "Paths", "leaders": "Leaders", "conditions": "Evacuation conditions", "seats": "Seats"}
RANGE = ("range_low", "range_high")

_SIZE = FONT_SIZE + 1.5  # larger than in other charts, since a phone shows this one first
_ROW, _BOTTOM, _TOP = 0.195, 0.3, 0.24  # inches, as are the next
_NAMES, _RATES, _RANGES = 2.0, 0.66, 0.6
_LEAST_REACH = 0.05  # of the axis either side of the fair share, so that a tiny gap looks tiny
_NO_PATH, _RANGE_COLOUR = "#6b7580", "#e9dcb8"


@styled()
def fairness_chart(table: pd.DataFrame, title: str = "How fair is the game?") -> Figure:
    """A bar from the fair share to each group's win rate. It is hollow if the interval holds the fair share.

    `table` is for one number of players. It has `kind` (a key of `HEADINGS`), `group`, `path` (empty for a
    seat), `win_rate`, `low`, `high` and `fair`. It may have `RANGE`, the extremes over some players.
    """
    ranged = RANGE[0] in table
    kinds = [kind for kind in HEADINGS if (table["kind"] == kind).any()]
    table = pd.concat([_ranked(table[table["kind"] == kind]) for kind in kinds], ignore_index=True)
    y = np.arange(len(table)) + 1 + np.array([kinds.index(kind) for kind in table["kind"]])
    rows, fair = len(table) + len(kinds), float(table["fair"].iloc[0])
    names = labels(table["group"], _NAMES, _SIZE, letters=34)
    left = 2 * EDGE + max(1.2, *(text_width(name, _SIZE) for name in names))
    rates_end = WIDTH - EDGE - _RANGES * ranged
    width, height = rates_end - _RATES - left, rows * _ROW
    frame = Frame(title, _BOTTOM + height + _TOP - _ROW)

    def level(row: float) -> float:
        return _BOTTOM + height - (row + 0.5) * _ROW

    for kind in kinds:
        row = y[table["kind"] == kind][0] - 1
        frame.text(EDGE, level(row), HEADINGS[kind], weight="bold", size=_SIZE - 1)
    for name, row, group in zip(names, y, table.to_dict("records"), strict=True):
        frame.text(left - EDGE, level(row), name, ha="right", size=_SIZE)
        frame.text(rates_end, level(row), number_text(group["win_rate"], "percent"), ha="right", size=_SIZE)
        if ranged and not pd.isna(group[RANGE[0]]):
            text = "\N{EN DASH}".join(f"{100 * group[end]:.0f}" for end in RANGE)
            frame.text(WIDTH - EDGE, level(row), text, ha="right", size=_SIZE, color=MUTED)
    for x, heading in [(rates_end, "Wins"), *[(WIDTH - EDGE, "Range")] * ranged]:
        frame.text(x, level(0), heading, ha="right", size=_SIZE - 1, color=MUTED)

    axes = frame.axes(left, _BOTTOM, width, height - _ROW)
    reach = table[["low", "high", *RANGE * ranged]].to_numpy(float)
    low = max(min(np.nanmin(reach), fair - _LEAST_REACH) - 0.01, 0)
    high = min(max(np.nanmax(reach), fair + _LEAST_REACH) + 0.01, 1)
    axes.set(xlim=(low, high), ylim=(rows - 0.5, 0.5), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.tick_params(labelsize=_SIZE - 1)
    set_unit(axes.xaxis, "percent", max(int(width / 0.4), 3))
    axes.axvline(fair, **REFERENCE, zorder=3)
    said = f"Fair: {number_text(fair, 'percent').replace('.0%', '%')}"
    place = np.clip(width * (fair - low) / (high - low), 0, width - 0.3)
    frame.text(left + place, level(0), said, ha="center", size=_SIZE - 1)

    if ranged:
        _bars(axes, table[RANGE[0]], table[RANGE[1]], y, 0.86, [_RANGE_COLOUR], [_RANGE_COLOUR])
    colours = [PATH_MARKS[path].colour if path in PATH_MARKS else _NO_PATH for path in table["path"]]
    fills = np.where(table["fair"].between(table["low"], table["high"]), "white", colours).tolist()
    _bars(axes, table["fair"], table["win_rate"], y, 0.46 if ranged else 0.62, fills, colours)
    ends = np.column_stack([table["low"], table["high"], np.full(len(y), np.nan)])
    axes.plot(ends.ravel(), y.repeat(3), color=INK, lw=1.2, solid_capstyle="butt", zorder=4)
    return frame.figure


def _ranked(rows: pd.DataFrame) -> pd.DataFrame:
    """Seats keep their order."""
    by_rate = rows.sort_values("win_rate", ascending=False, kind="stable")
    return rows if (rows["kind"] == "seats").all() else by_rate


def _bars(
    axes: Axes,
    starts: pd.Series,
    ends: pd.Series,
    y: np.ndarray,
    thickness: float,
    fills: Sequence[str],
    edges: Sequence[str],
) -> None:
    half = thickness / 2
    boxes = [
        [(start, row - half), (end, row - half), (end, row + half), (start, row + half)]
        for start, end, row in zip(starts, ends, y, strict=True)
    ]
    axes.add_collection(
        PolyCollection(boxes, facecolors=list(fills), edgecolors=list(edges), linewidths=0.7), autolim=False
    )
