"""Charts: a table in, a matplotlib `Figure` out. None touches pyplot or leaves a setting changed."""

from analysis.pages.charts.curves import bar_chart, line_chart
from analysis.pages.charts.dots import Panel, dot_chart
from analysis.pages.charts.frame import number_text
from analysis.pages.charts.grids import heat_map
from analysis.pages.charts.rendering import font_warning, render
from analysis.pages.charts.shares import RANGE, fairness_chart
from analysis.pages.charts.style import PATH_MARKS, styled

__all__ = [
    "PATH_MARKS",
    "RANGE",
    "Panel",
    "bar_chart",
    "dot_chart",
    "fairness_chart",
    "font_warning",
    "heat_map",
    "line_chart",
    "number_text",
    "render",
    "styled",
]
