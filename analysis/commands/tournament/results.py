"""Playing the bouts, and their tables. The independent unit is the deal, with all its seatings."""

import itertools
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.commands.tournament.schedule import Bout, Entries, pace
from analysis.engine.executor import Assignment, Jobs, OnProgress, play_many
from analysis.estimates.intervals import mean_table, rate_table
from analysis.estimates.sums import add_sums, tally
from simcore.anachrony.driving.tables import to_tables

PIECE_DEALS = 4096
PAIR = ["strategy", "opponent"]
_COLUMNS = ["game", "strategy", "leader", "win", "score"]


class Sums(NamedTuple):
    wins: pd.DataFrame
    scores: pd.DataFrame
    leaders: pd.DataFrame


def _pieces(bout: Bout) -> list[tuple[int, int]]:
    return [(first, min(PIECE_DEALS, bout.deals - first)) for first in range(0, bout.deals, PIECE_DEALS)]


def play_bouts(bouts: Sequence[Bout], jobs: Jobs, on_progress: OnProgress) -> Generator[Sums, None, None]:
    """The sums of each piece of each bout, as they are finished."""
    for _, alike in itertools.groupby(bouts, pace):
        pieces = [(bout, piece) for bout in alike for piece in _pieces(bout)]
        assignments = [Assignment(match, *piece) for bout, piece in pieces for match in bout.seatings]
        with closing(play_many(assignments, jobs, on_progress)) as played:
            for bout, _ in pieces:
                tables = [to_tables(match, next(played))["players"] for match in bout.seatings]
                yield _sums(bout, pd.concat(table.select(_COLUMNS).to_pandas() for table in tables))


def _sums(bout: Bout, players: pd.DataFrame) -> Sums:
    """With two players, the same games also show the opponent as a challenger."""
    challenger, opponent = bout.challenger.name, bout.opponent.name
    rows = players.astype({"strategy": str})
    lone = rows["strategy"] == challenger
    rows = rows.assign(opponent=np.where(lone, opponent, challenger))
    alone = rows if bout.seatings[0].players == 2 else rows[lone]
    sides = {"score": rows["score"].where(lone), "opponent_score": rows["score"].where(~lone)}
    scores = [tally(rows.assign(strategy=challenger, opponent=opponent), PAIR, sides)]
    if alone is rows:
        swapped = dict(zip(sides, reversed(sides.values()), strict=True))
        scores.append(tally(rows.assign(strategy=opponent, opponent=challenger), PAIR, swapped))
    return Sums(
        tally(alone, PAIR, alone["win"]), pd.concat(scores), tally(alone, [*PAIR, "leader"], alone["win"])
    )


def _win_rates(parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
    sums = add_sums(parts)
    return rate_table(sums, "win_rate").assign(games=sums["n"].astype(np.int64))


def head_to_head(parts: Sequence[Sums]) -> pd.DataFrame:
    table, means = _win_rates([part.wins for part in parts]), mean_table(add_sums(p.scores for p in parts))
    for side in ("score", "opponent_score"):
        names = {"mean": side, "low": f"{side}_low", "high": f"{side}_high"}
        rows = means.loc[means["measure"] == side, [*PAIR, *names]]
        table = table.merge(rows.rename(columns=names), on=PAIR)
    return table


def by_leader(parts: Sequence[Sums]) -> pd.DataFrame:
    return _win_rates([part.leaders for part in parts])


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
