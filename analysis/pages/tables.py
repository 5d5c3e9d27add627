"""A table as cells for the page, and as CSV."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
from pandas.api import types

from analysis.pages.charts import number_text
from analysis.pages.model import Column, Exhibit

MISSING = "\N{EN DASH}"


@dataclass(frozen=True)
class Cell:
    text: str
    order: str | None = None  # what a number sorts by, empty if it is missing; None for text
    small: str = ""


def columns_of(exhibit: Exhibit) -> dict[str, Column]:
    def guess(name: str) -> Column:
        values = exhibit.table[name]
        unit = (
            "whole"
            if types.is_integer_dtype(values)
            else "number"
            if types.is_float_dtype(values)
            else "text"
        )
        return Column(str(name).replace("_", " ").capitalize(), unit, digits=3)

    return dict(exhibit.columns) or {name: guess(name) for name in exhibit.table.columns}


def cells_of(exhibit: Exhibit) -> list[list[Cell]]:
    columns = columns_of(exhibit)
    return [
        [_cell(row, name, column) for name, column in columns.items()]
        for row in exhibit.table.to_dict("records")
    ]


def _cell(row: dict[Any, Any], name: str, column: Column) -> Cell:
    value = row[name]
    if column.unit == "text":
        return Cell(MISSING if pd.isna(value) else str(value), small=row[column.note] if column.note else "")
    if pd.isna(value):
        return Cell(MISSING, "")
    order = f"{value:.8g}"
    if column.unit == "p_value":
        return Cell("<0.001" if value < 0.001 else f"{value:.3f}", order)
    ends = [row[end] for end in column.interval or () if not pd.isna(row[end])]
    interval = " to ".join(number_text(end, column.unit, column.digits).rstrip("%") for end in ends)
    return Cell(number_text(value, column.unit, column.digits), order, interval and f"({interval})")


def csv_of(table: pd.DataFrame) -> bytes:
    """The table as CSV, where an apostrophe guards any text that a spreadsheet would take for a formula."""
    texts = [name for name in table.columns if not types.is_numeric_dtype(table[name])]
    safe = table.copy()
    for name in texts:
        safe[name] = pd.Series([_guarded(value) for value in table[name]], table.index, object)
    text = safe.rename(columns=_guarded).to_csv(index=False, float_format="%.10g", lineterminator="\r\n")
    # Excel takes a file for UTF-8 only by its mark, which some other readers stumble on.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")


def _guarded(value: Any) -> Any:
    risky = isinstance(value, str) and (
        value.startswith(("\t", "\r")) or value.lstrip().startswith(tuple("=+-@"))
    )
    return f"'{value}" if risky else value
