"""A chart's frame: its title, its key, and axes placed in inches."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from analysis.pages.charts.fitting import cut, labels, text_width, wrapped
from analysis.pages.charts.style import FONT_SIZE, MUTED, WIDTH, Mark, point_style

EDGE = 0.08
LINE = 0.19
KEY_WIDTH = WIDTH - 0.36  # of the longest entry's name
REFERENCE: dict[str, Any] = {"color": MUTED, "linestyle": (0, (4, 2)), "linewidth": 1}

# A unit is "percent" for shares from 0 to 1, "points" for their differences, "number" or "whole".
Unit = str


def number_text(value: float, unit: Unit, digits: int = 1) -> str:
    scaled = round(value * (100 if unit in ("percent", "points") else 1), digits) + 0.0
    sign = "+" if unit == "points" and scaled else ""
    text = f"{scaled:{sign},.{0 if unit == 'whole' else digits}f}{'%' if unit == 'percent' else ''}"
    return text.replace("-", "\N{MINUS SIGN}")


def _tick_text(unit: Unit, value: float, _: int) -> str:
    text = number_text(value, "number" if unit == "whole" else unit, 4)
    return text.rstrip("%").rstrip("0").rstrip(".") + "%" * (unit == "percent")


def set_unit(axis: Axis, unit: Unit, ticks: int) -> None:
    axis.set_major_locator(
        MaxNLocator(
            ticks, steps=[1, 2, 5, 10], integer=unit == "whole", min_n_ticks=1 if unit == "whole" else 2
        )
    )
    axis.set_major_formatter(FuncFormatter(partial(_tick_text, unit)))


class Frame:
    """A figure with a title and a key on top, and `height` inches for the chart below."""

    def __init__(
        self, title: str, height: float, key: Mapping[object, Mark] | None = None, reference: str = ""
    ) -> None:
        lines = wrapped(title, WIDTH - 2 * EDGE, FONT_SIZE + 1, "bold")
        marks = key or {}
        names = labels(marks, KEY_WIDTH, FONT_SIZE - 1, 40)
        entries = list(zip(names, map(point_style, marks.values()), strict=True))
        entries += [(cut(reference, KEY_WIDTH, FONT_SIZE - 1), REFERENCE)] * bool(reference)
        places, x, row = [], EDGE, 0
        for name, _ in entries:
            width = 0.36 + text_width(name, FONT_SIZE - 1)
            if x + width > WIDTH + 0.1:
                x, row = EDGE, row + 1
            places.append((x, row))
            x += width
        key_top = height + 0.06 + LINE * (row + 1) * bool(entries)
        self.height = key_top + LINE * len(lines) + 0.1
        self.figure = Figure(figsize=(WIDTH, self.height))
        for number, line in enumerate(lines):
            self.text(EDGE, self.height - 0.16 - LINE * number, line, weight="bold", size=FONT_SIZE + 1)
        for (name, style), (x, row) in zip(entries, places, strict=True):
            y = key_top - LINE * (row + 0.5)
            xs = [x, x + 0.18] if style is REFERENCE else [x + 0.12]
            self.figure.add_artist(Line2D(*self._place(xs, [y] * len(xs)), **style))
            self.text(x + 0.22, y, name, size=FONT_SIZE - 1)

    def _place(self, xs: list[float], ys: list[float]) -> tuple[list[float], list[float]]:
        return [x / WIDTH for x in xs], [y / self.height for y in ys]

    def text(self, x: float, y: float, text: str, **style: Any) -> None:
        self.figure.text(x / WIDTH, y / self.height, text, **{"va": "center_baseline", **style})

    def axes(self, left: float, bottom: float, width: float, height: float) -> Axes:
        return self.figure.add_axes((left / WIDTH, bottom / self.height, width / WIDTH, height / self.height))
