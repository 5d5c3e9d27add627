"""Buildings and Superprojects: how often on offer, how often built, when and by whom."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from analysis.estimates.intervals import mean_table, rate_table, share_table
from analysis.estimates.rows import find_rows
from analysis.estimates.sums import SUMS, count, estimate, tally
from analysis.estimates.wilson import wilson


def with_builders(builds: pd.DataFrame, players: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """`builds` with some columns of each builder's row of `players`, unless it has them already."""
    missing = [column for column in columns if column not in builds]
    if not missing:
        return builds
    seats = int(players["seat"].max()) + 1
    ours, theirs = (
        table["game"].to_numpy(np.int64) * seats + table["seat"].to_numpy() for table in (players, builds)
    )
    row = find_rows(ours, theirs)
    builds, row = (builds, row) if row.min(initial=0) >= 0 else (builds[row >= 0], row[row >= 0])
    found = {column: players[column].array.take(row) for column in missing}
    return pd.DataFrame(dict(builds.items()) | found, copy=False)


def offers(games: pd.DataFrame, stacks: Mapping[str, Sequence[str]]) -> pd.Series:
    """In how many games each item was on offer.

    `stacks` gives, for each `offered_*` column, its buildings in the order of its bits. A Superproject
    is on offer in a game that lasts until its place on the Timeline.
    """
    offered: dict[str, int] = {}
    for column, names in stacks.items():
        bits = games[column].to_numpy(np.int64)
        offered |= {name: int(np.count_nonzero(bits & 1 << bit)) for bit, name in enumerate(names)}
    for column in games.filter(regex=r"^timeline_\d+$").columns:
        reached = games["eras"].to_numpy(np.int64) >= int(column.removeprefix("timeline_"))
        for name, times in games[column][reached].value_counts(sort=False).items():
            offered[str(name)] = offered.get(str(name), 0) + times
    return pd.Series(offered, dtype=np.int64)


def _item_table(sums: pd.DataFrame) -> pd.DataFrame:
    def measure(name: str) -> pd.DataFrame:
        return sums[sums["measure"] == name].drop(columns="measure").astype({"item": str})

    offered = rate_table(measure("offered")).set_index("item")
    era = mean_table(measure("era")).set_index("item").reindex(offered.index)
    wins = rate_table(measure("win")).set_index("item").reindex(offered.index)
    on_offer = (offered["rate"] * offered["games"]).round().astype(np.int64)
    built = wins["games"].fillna(0).astype(np.int64)
    chances = on_offer.where(on_offer > 0)
    built_low, built_high = wilson(built / chances, chances)
    columns = {
        "games_offered": on_offer,
        "games_built": built,
        "offered": offered["rate"],
        "offered_low": offered["low"],
        "offered_high": offered["high"],
        "built": built / chances,
        "built_low": built_low,
        "built_high": built_high,
        "era": era["mean"],
        "era_low": era["low"],
        "era_high": era["high"],
        "win_rate": wins["rate"],
        "low": wins["low"],
        "high": wins["high"],
    }
    return pd.DataFrame(columns).reset_index()


@estimate(_item_table)
def item_stats(
    games: pd.DataFrame, players: pd.DataFrame, builds: pd.DataFrame, stacks: Mapping[str, Sequence[str]]
) -> pd.DataFrame:
    """For each item: how often `offered`, how often `built` when on offer, in which `era` on average,
    and the `win_rate` of its builders, which is not its effect. `stacks` is as in `offers`.
    """
    builds = with_builders(builds, players, ["win"])
    built = tally(builds, "item", {"era": builds["era"], "win": builds["win"]})
    times = offers(games, stacks)
    sums = {name: times.to_numpy() if "y" in name else len(games) for name in SUMS}
    offered = pd.DataFrame({"item": times.index, "measure": "offered", **sums})
    return pd.concat([offered, built], ignore_index=True)


@estimate(lambda counts: share_table(counts, "item"))
def build_shares(players: pd.DataFrame, builds: pd.DataFrame, by: str = "path") -> pd.DataFrame:
    """Each item's builds, shared out by a column of `players` (by whom) or by `era` (when)."""
    return count(with_builders(builds, players, [by]), ["item", by])
