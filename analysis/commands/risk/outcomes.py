"""Final scores with a risk and without it: their mean, their spread and their worst tenth."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import special

from analysis.commands.risk.design import INSURED, PLAYED
from analysis.estimates.sums import count, estimate
from analysis.estimates.wilson import Floats

EVERYONE = "All"
MEASURES = ("mean", "spread", "worst_tenth")
ARM_NAMES = {
    PLAYED: "As played",
    INSURED: "No Evacuation risk",
    "immune": "No Anomalies",
    "immune, insured": "Neither risk",
    "at once": "Evacuates at once",
    "never": "Never evacuates",
    "none": "Never borrows",
    "all": "Borrows all it can",
}
BATCHES = 40  # games are dealt into so many, and the jackknife leaves out one at a time


def insured(own: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """One player's rows, had they been paid at the end for an Evacuation that they missed.

    `players` has every seat of the same games. A tie that the payment makes counts as half a win.
    """
    rivals = players[players["entrant"] != own["entrant"].iloc[0]].groupby("game")["score"].max()
    missed = own["evacuation_missed"]
    score = own["score"] + missed
    win = (np.sign(score - own["game"].map(rivals)) + 1) / 2
    paid = own["vp_evacuation"] + missed
    return own.assign(
        score=score, win=win.where(missed > 0, own["win"]), vp_evacuation=paid, evacuation_missed=0
    )


def _measures(counts: Floats, scores: Floats) -> Floats:
    """The MEASURES of each row of counts by score."""
    with np.errstate(invalid="ignore"):
        shares = counts / counts.sum(axis=1, keepdims=True)
    mean = shares @ scores
    spread = np.sqrt(np.maximum(shares @ scores**2 - mean**2, 0))
    in_tenth = np.diff(np.minimum(shares.cumsum(axis=1), 0.1), prepend=0)
    return np.column_stack([mean, spread, in_tenth @ scores * 10])


def _with_interval(name: str, values: Floats) -> dict[str, Floats]:
    """From the estimates of all games, in the first row, and of all but each batch in the others."""
    whole, rest = values[0], values[1:]
    half = np.full(len(whole), np.nan)
    if len(rest) == BATCHES:
        half = special.stdtrit(BATCHES - 1, 0.975) * np.sqrt((BATCHES - 1) * rest.var(axis=0))
    return {name: whole, f"{name}_low": whole - half, f"{name}_high": whole + half}


def _outcome_table(counts: pd.DataFrame) -> pd.DataFrame:
    tables = []
    for path, rows in [(EVERYONE, counts), *counts.groupby("path", observed=True)]:
        first = None
        for arm, cells in rows.groupby("arm", observed=True):
            grid = cells.pivot_table("n", "batch", "score", "sum", fill_value=0)
            total = grid.sum().to_numpy(float)
            values = _measures(np.vstack([total, total - grid.to_numpy()]), grid.columns.to_numpy(float))
            first = values if first is None else first
            keys = {"path": path, "arm": arm, "measure": MEASURES, "games": int(total.sum())}
            tables.append(
                pd.DataFrame(
                    keys | _with_interval("value", values) | _with_interval("change", values - first)
                )
            )
    return pd.concat(tables, ignore_index=True)


@estimate(_outcome_table)
def score_outcomes(arms: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """For each Path and arm, the `value` of each of the MEASURES, and its `change` from the first arm.

    Each arm has one row for each of the same games. Intervals are by jackknife, and null for few games.
    """
    rows = pd.concat([own[["game", "path", "score"]].assign(arm=name) for name, own in arms.items()])
    rows = rows.assign(arm=pd.Categorical(rows["arm"], list(arms)), batch=_batches(rows["game"]))
    return count(rows, ["path", "arm", "batch", "score"])


def _batches(game: pd.Series) -> pd.Series:
    """Seats go round in a cycle of games, so a hash of the number keeps any batch from having one seat."""
    return pd.util.hash_pandas_object(game, index=False) % BATCHES
