"""Playing rule variants on the same seeds as their baseline, and adding up what differs."""

from collections.abc import Sequence

import pandas as pd

from analysis.commands.whatif.measures import (
    BY_KIND,
    OF_GAMES,
    in_order,
    items_built,
    labelled,
    player_measures,
)
from analysis.engine.collecting import Experiment, Played, collect
from analysis.engine.options import MAX_GAMES
from analysis.engine.stopping import Stop
from analysis.engine.workspace import Workspace
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Estimate, Tables, Totals
from simcore.anachrony.driving.match import Match

COUNTS = ["baseline_games", "variant_games"]  # of a group, which need not play as often in both arms


def _counted(sums: pd.DataFrame) -> pd.DataFrame:
    counts = sums["n"].to_numpy(), (sums["n"] + sums["dn"]).to_numpy()
    return paired.finish(sums).assign(**dict(zip(COUNTS, counts, strict=True)))


_paired_and_counted = Estimate(paired.sums, _counted)


def add_effects(totals: Totals, baseline: Played, variant: Played) -> None:
    """What differs in some whole games. Those with the same number are pairs; any others are independent."""
    arms = baseline, variant
    before, after = (player_measures(arm.players) for arm in arms)
    for kind, measures in BY_KIND.items():
        if kind != "strategy" or any(len(rows[kind].cat.categories) > 1 for rows in (before, after)):
            totals.add(kind, _paired_and_counted, before, after, measures, () if kind == "all" else kind)
    totals.add("game", paired, baseline.games, variant.games, OF_GAMES)
    items = list(dict.fromkeys(item for arm in arms for item in arm.builds["item"].cat.categories))
    before, after = (items_built(arm.games, arm.builds, items) for arm in arms)
    totals.add("item", paired, before, after, list(before.columns[1:]))


def effects_table(tables: Tables) -> pd.DataFrame:
    """`measure`, `group` and its `kind`, and then the columns of `estimates.paired`, and `COUNTS`."""
    return in_order([labelled(kind, table) for kind, table in tables.items()])


def widest(effects: pd.DataFrame) -> float:
    """Half the widest interval of those that `--precision` governs: Paths' and strategies' win rates."""
    rows = effects[(effects["measure"] == "win_rate") & effects["kind"].isin(["path", "strategy"])]
    return float((rows["high"] - rows["low"]).max() / 2)


def play_pairs(work: Workspace, matches: Sequence[Match], stop: Stop, first: int = 0) -> list[pd.DataFrame]:
    """`effects_table` of each match but the first, which is their baseline."""
    experiments = [
        Experiment((matches[0], variant), stop.games or MAX_GAMES, add_effects, place, first)
        for place, variant in enumerate(matches[1:])
    ]
    found = collect(work, experiments, stop.precision, lambda tables: widest(effects_table(tables)))
    return list(map(effects_table, found.values()))


def games_in(effects: pd.DataFrame) -> int:
    """The number of pairs behind a table of effects."""
    return int(effects["games"].max())
