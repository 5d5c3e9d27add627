"""Scores: their spread, their sources, and by how much games are won."""

import numpy as np
import pandas as pd

from analysis.estimates.intervals import mean_table, share_table
from analysis.estimates.rows import side_by_side
from analysis.estimates.sums import Keys, as_list, count, estimate, keys_of, numbers, tally

QUANTILES = {"p5": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}


def _spread(counts: pd.DataFrame) -> pd.DataFrame:
    *by, column = keys_of(counts)
    rows = []
    for key, group in counts.groupby(by, observed=True) if by else [((), counts)]:
        values, weights = group[column].to_numpy(float), group["n"].to_numpy()
        mean = np.average(values, weights=weights)
        deviation = np.sqrt(np.average((values - mean) ** 2, weights=weights))
        quantiles = np.quantile(values, list(QUANTILES.values()), weights=weights, method="inverted_cdf")
        rows.append([*key, int(weights.sum()), mean, deviation, *quantiles])
    return pd.DataFrame(rows, columns=[*by, "players", "mean", "deviation", *QUANTILES])


@estimate(_spread)
def score_spread(players: pd.DataFrame, by: Keys = "path", column: str = "score") -> pd.DataFrame:
    """The mean, standard deviation and percentiles of the score, or of another column of whole numbers."""
    return count(players, [*as_list(by), column])


@estimate(lambda sums: mean_table(sums, "vp").rename(columns={"measure": "source"}))
def score_sources(players: pd.DataFrame, by: Keys = "path") -> pd.DataFrame:
    """The mean VP from each `source`: the `vp_*` columns, which add up to the score."""
    parts = [column for column in players.columns if column.startswith("vp_")]
    return tally(players, by, {part.removeprefix("vp_"): players[part] for part in parts})


@estimate(share_table)
def winning_margins(players: pd.DataFrame) -> pd.DataFrame:
    """The share of games won by each `margin` over the second score. 0 went to the tie-breaks."""
    _, scores = side_by_side(players["game"], numbers(players["score"]))
    best = second = np.full(scores.shape[1], -np.inf)
    for score in np.nan_to_num(scores, nan=-np.inf):
        best, second = np.maximum(best, score), np.maximum(second, np.minimum(best, score))
    margin = (best - second)[np.isfinite(second)]
    return count(pd.DataFrame({"margin": margin.astype(np.int64)}), "margin")
