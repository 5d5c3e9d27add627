"""Rates and means of any column, for any groups."""

import pandas as pd

from analysis.estimates.intervals import mean_table, rate_table, share_table
from analysis.estimates.sums import Keys, count, estimate, tally


@estimate(rate_table)
def rates(rows: pd.DataFrame, columns: Keys, by: Keys = ()) -> pd.DataFrame:
    """How often a column is above zero; null counts as never. Several columns give the key `measure`."""
    if isinstance(columns, str):
        return tally(rows, by, rows[columns].fillna(0) > 0)
    return tally(rows, by, {column: rows[column].fillna(0) > 0 for column in columns})


@estimate(mean_table)
def means(rows: pd.DataFrame, columns: Keys, by: Keys = ()) -> pd.DataFrame:
    """The mean of a column, without its nulls. Several columns give the key `measure`."""
    if isinstance(columns, str):
        return tally(rows, by, rows[columns])
    return tally(rows, by, {column: rows[column] for column in columns})


@estimate(share_table)
def shares(games: pd.DataFrame, column: str) -> pd.DataFrame:
    """The share of games with each value of a column, such as `eras`."""
    return count(games, column)
