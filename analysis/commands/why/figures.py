"""Estimates with their intervals, as a sentence has them."""

from collections.abc import Mapping
from typing import Any

from analysis.pages.charts import number_text
from analysis.pages.columns import INTERVAL, ends_of

Row = Mapping[Any, Any]


def _ends(row: Row, column: str) -> tuple[float, float]:
    low, high = ends_of(column) if ends_of(column)[0] in row else INTERVAL
    return row[low], row[high]


def rate(row: Row, column: str = "win_rate") -> str:
    """As in "36.1% (35.6 to 36.6)"."""
    low, high = (number_text(end, "percent").rstrip("%") for end in _ends(row, column))
    return f"{number_text(row[column], 'percent')} ({low} to {high})"


def amount(row: Row, column: str, unit: str = "VP", sign: int = 1) -> str:
    """As in "4.2 VP (4.0 to 4.4)". With a `sign` of -1, a loss is told as its size."""
    scale = sign * (100 if unit == "points" else 1)
    value, low, high = (
        number_text(each, "number")
        for each in (row[column] * scale, *sorted(end * scale for end in _ends(row, column)))
    )
    return f"{value} {unit} ({low} to {high})"
