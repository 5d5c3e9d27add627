"""Playing the bouts, and their tables. The independent unit is the deal, with all its seatings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from analysis.commands.tournament.schedule import Bout, Entries
from analysis.engine.collecting import Experiment, Played
from analysis.engine.command import Result, table
from analysis.engine.terminal import table_text
from analysis.estimates.intervals import mean_table, rate_table
from analysis.estimates.sums import Estimate, Tables, Totals, tally
from simcore.anachrony.driving.match import Match

PAIR = ["strategy", "opponent"]
_COLUMNS = ["game", "strategy", "leader", "win", "score"]


def experiment(bout: Bout) -> Experiment:
    return Experiment(bout.seatings, bout.deals, partial(_measure, bout))


def _win_rate_table(sums: pd.DataFrame) -> pd.DataFrame:
    return rate_table(sums, "win_rate").assign(games=sums["n"].astype(np.int64))


_wins, _means = Estimate(tally, _win_rate_table), Estimate(tally, mean_table)


def _measure(bout: Bout, totals: Totals, *seatings: Played) -> None:
    """With two players, the same games also show the opponent as a challenger."""
    challenger, opponent = bout.challenger.name, bout.opponent.name
    rows = pd.concat(each.of_players(_COLUMNS) for each in seatings).astype({"strategy": str})
    lone = rows["strategy"] == challenger
    rows = rows.assign(opponent=np.where(lone, opponent, challenger))
    alone = rows if bout.seatings[0].players == 2 else rows[lone]
    sides = {"score": rows["score"].where(lone), "opponent_score": rows["score"].where(~lone)}
    totals.add("scores", _means, rows.assign(strategy=challenger, opponent=opponent), PAIR, sides)
    if alone is rows:
        swapped = dict(zip(sides, reversed(sides.values()), strict=True))
        totals.add("scores", _means, rows.assign(strategy=opponent, opponent=challenger), PAIR, swapped)
    totals.add("wins", _wins, alone, PAIR, alone["win"])
    totals.add("leaders", _wins, alone, [*PAIR, "leader"], alone["win"])


def head_to_head(tables: Tables) -> pd.DataFrame:
    table, means = tables["wins"], tables["scores"]
    for side in ("score", "opponent_score"):
        names = {"mean": side, "low": f"{side}_low", "high": f"{side}_high"}
        rows = means.loc[means["measure"] == side, [*PAIR, *names]]
        table = table.merge(rows.rename(columns=names), on=PAIR)
    return table


def ladder(bouts: pd.DataFrame, entries: Entries, fair: float) -> pd.DataFrame:
    """Each challenger's mean win rate over the field, best first, and how it does against the next rung.

    Against itself a strategy wins exactly its fair share. The bouts' intervals combine by Zou's method.
    """
    field, rungs = [entrant.name for entrant in entries.field], []
    for entrant in entries.challengers:
        own = bouts[(bouts["strategy"] == entrant.name) & bouts["opponent"].isin(field)]
        rate = (own["win_rate"].sum() + fair * (entrant.name in field)) / len(field)
        below, above = (np.linalg.norm(own[end] - own["win_rate"]) / len(field) for end in ("low", "high"))
        rungs.append((entrant.name, own["games"].sum(), rate, rate - below, rate + above))
    table = pd.DataFrame(rungs, columns=["strategy", "games", "win_rate", "low", "high"])
    table = table.sort_values("win_rate", ascending=False, kind="stable", ignore_index=True)
    table.insert(0, "rung", table.index + 1)
    names = {"opponent": "next", "win_rate": "against_next", "low": "next_low", "high": "next_high"}
    steps = bouts[["strategy", *names]].rename(columns=names)
    return table.assign(next=table["strategy"].shift(-1)).merge(steps, on=["strategy", "next"], how="left")


def in_order(table: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """A table of pairs with its strategies as categories in this order."""
    ordered = table.astype(dict.fromkeys(PAIR, pd.CategoricalDtype(list(names))))
    return ordered.sort_values(PAIR, kind="stable", ignore_index=True)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Tournament(Result):
    """The tables of docs/strategies.md. `page` is None without a folder."""

    players: int
    seed: int
    games: int
    ladder, head_to_head, by_leader = table("ladder"), table("head_to_head"), table("by_leader")

    @property
    def page(self) -> Path | None:
        return self.report


def summary(ladder: pd.DataFrame, setting: Match, games: int) -> str:
    def rate(value: float, low: float, high: float) -> str:
        return "" if pd.isna(value) else f"{value:.1%} ({low:.1%} to {high:.1%})"

    rows = (
        (
            row["strategy"],
            f"{row['games']:,}",
            rate(row["win_rate"], row["low"], row["high"]),
            rate(row["against_next"], row["next_low"], row["next_high"]),
        )
        for row in ladder.to_dict("records")
    )
    return (
        f"{games:,} games of {setting.players} players, seed {setting.seed}. "
        f"A fair share of the wins is {1 / setting.players:.1%}.\n"
        "A win rate is the mean over the opponents, with the fair share for a strategy against itself.\n\n"
    ) + table_text(("Strategy", "Games", "Win rate (95% interval)", "Against the next"), rows)
