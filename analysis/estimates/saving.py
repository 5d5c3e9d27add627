"""`Totals` as JSON values and back, exactly, for a checkpoint."""

import ast
from typing import Any

import pandas as pd

from analysis.estimates.sums import Estimate, Totals, add_sums


def copied(totals: Totals) -> Totals:
    twin = Totals()
    twin.parts = {name: (estimate, list(parts)) for name, (estimate, parts) in totals.parts.items()}
    return twin


def to_plain(totals: Totals) -> list[Any]:
    """Each estimate's name is a text, a number or a tuple of them."""
    return [
        [repr(name), estimate.key, {key: _plain(column) for key, column in add_sums(parts).items()}]
        for name, (estimate, parts) in totals.parts.items()
    ]


def from_plain(plain: list[Any]) -> Totals:
    totals = Totals()
    for name, key, columns in plain:
        sums = pd.DataFrame({heading: _column(column) for heading, column in columns.items()})
        totals.parts[ast.literal_eval(name)] = Estimate.known[key], [sums]
    return totals


def _plain(column: Any) -> dict[str, Any]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return {"codes": column.cat.codes.tolist(), "categories": _plain(column.cat.categories)}
    return {"values": column.tolist(), "type": str(column.dtype)}


def _column(plain: dict[str, Any]) -> pd.Series:
    if "codes" in plain:
        return pd.Series(pd.Categorical.from_codes(plain["codes"], pd.Index(_column(plain["categories"]))))
    return pd.Series(plain["values"], dtype=plain["type"])
