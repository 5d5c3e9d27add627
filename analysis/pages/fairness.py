"""How fair every Path, Leader, Evacuation condition and seat is: the exhibit that opens a report."""

from collections.abc import Mapping, Sequence

import pandas as pd

from analysis.pages.charts import RANGE, fairness_chart
from analysis.pages.columns import GAMES, WIN_RATE
from analysis.pages.model import Column, Exhibit
from analysis.pages.words import listed, percent

GROUP = ["kind", "group"]
RANGE_COLUMN = Column("Range over players")


def with_range(table: pd.DataFrame, by_player: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Add each group's least and greatest win rate over some players, and whose they are.

    All the tables have `kind`, `group` and `win_rate`. A group that fewer than two players met has no range.
    """
    every = pd.concat([rates.assign(by=name) for name, rates in by_player.items()], ignore_index=True)
    every = every[every.duplicated(GROUP, keep=False)].sort_values("win_rate", kind="stable")
    for end, rows in zip(RANGE, (every.groupby(GROUP).head(1), every.groupby(GROUP).tail(1)), strict=True):
        ends = rows[[*GROUP, "win_rate", "by"]].rename(columns={"win_rate": end, "by": f"{end}_by"})
        table = table.merge(ends, on=GROUP, how="left")
    return table


def range_texts(table: pd.DataFrame) -> pd.Series:
    """For each row of `with_range` that has a range, as in "31.0% (standard) to 45.1% (expert)"."""
    rows = table.dropna(subset=RANGE[0]).to_dict("index")
    texts = {
        place: " to ".join(f"{percent(row[end])} ({row[f'{end}_by']})" for end in RANGE)
        for place, row in rows.items()
    }
    return pd.Series(texts, dtype=object)


def fairness_exhibit(table: pd.DataFrame, players: Sequence[str] = (), if_no_range: str = "") -> Exhibit:
    """Of a table that `fairness_chart` takes. `players` are those whom its range is over, if it has one."""
    how = "Colours are Paths, and black lines 95% intervals. A hollow bar may be luck."
    columns = {"group": Column("Group"), "games": GAMES, "win_rate": WIN_RATE}
    if players:
        how += f" The pale band is the range over {listed(list(players))}: the real doubt."
        table, columns = table.assign(range=range_texts(table)), columns | {"range": RANGE_COLUMN}
    else:
        how = f"{how} {if_no_range}".strip()
    return Exhibit(
        "fairness",
        "How fair is the game?",
        how,
        table,
        fairness_chart(table),
        columns,
        page_only=["range"] if players else [],
        leads=True,
    )
