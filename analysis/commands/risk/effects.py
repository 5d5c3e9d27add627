"""Picking experiments out of the study's `effects` table, and showing them in VP and in win rate."""

from collections.abc import Mapping, Sequence

import pandas as pd

from analysis.commands.risk.design import AS_GIVEN
from analysis.estimates.sums import Tables
from analysis.pages.charts import Panel
from analysis.pages.columns import ends_of
from analysis.pages.model import Column

FEWEST_GAMES = 30  # with fewer, an interval is not to be trusted with such lopsided losses
PLAYERS = {"players": Column("Players", "whole")}
_KEYS = ["players", "comparison", "opponents", "gift", "kind", "group", "seeks"]


def figures(*columns: str) -> list[str]:
    """The names of some columns with those of their intervals, and the count of games."""
    return ["games", *(name for column in columns for name in (column, *ends_of(column)))]


def widened(table: pd.DataFrame, keys: Sequence[str], value: str, measures: Sequence[str]) -> pd.DataFrame:
    """A row for each combination of `keys`, with a column and an interval for each `measure`."""
    wide = table.drop_duplicates(list(keys))[[*keys, "games"]]
    for measure in measures:
        names = dict(zip((value, "low", "high"), (measure, *ends_of(measure)), strict=True))
        wide = wide.merge(
            table.loc[table["measure"] == measure, [*keys, *names]].rename(columns=names), how="left"
        )
    return wide


def pick(
    tables: Tables,
    comparisons: Mapping[str, str],
    kinds: Sequence[str] = ("all",),
    measures: Sequence[str] = ("score", "win"),
    main: bool = True,
) -> pd.DataFrame:
    """Some comparisons, in order, each with its label as `what`. `main` leaves out side games."""
    rows = tables["effects"]
    rows = rows[rows["comparison"].isin(comparisons) & rows["kind"].isin(kinds)]
    if main:
        rows = rows[(rows["opponents"] == AS_GIVEN) & (rows["gift"] == "")]
    rows = rows.assign(path=rows["path"].astype(object).fillna(""))
    wide = widened(rows, [*_KEYS, "path"], "difference", measures)
    wide["what"] = pd.Categorical(
        wide["comparison"].map(comparisons), list(dict.fromkeys(comparisons.values()))
    )
    return wide.sort_values(["players", "what"], ascending=[False, True], kind="stable", ignore_index=True)


def charted(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of the largest player count, which is the one that most charts show."""
    return table[table["players"] == table["players"].max()]


def titled(title: str, table: pd.DataFrame) -> str:
    return f"{title} ({table['players'].max()} players)"


def effect_panels() -> list[Panel]:
    return [
        Panel("score", "VP", "number", ends_of("score"), reference=0),
        Panel("win", "Points of win rate", "points", ends_of("win"), reference=0),
    ]


def effect_columns() -> dict[str, Column]:
    return {
        "score": Column("VP", "number", ends_of("score"), digits=2),
        "win": Column("Win rate, points", "points", ends_of("win")),
    }


def trusted(table: pd.DataFrame) -> pd.DataFrame:
    """The rows with enough games to draw, or the best that there are."""
    return table[table["games"] >= min(FEWEST_GAMES, table["games"].max())]
