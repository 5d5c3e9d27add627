"""From sums to estimates with 95% intervals. The independent unit is the game."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from analysis.estimates.sums import Keys, as_list, keys_of, numbers
from analysis.estimates.wilson import Floats, Z, wilson


def _ratio(sums: pd.DataFrame) -> tuple[Floats, Floats]:
    """The mean over rows, and its variance with each game as one cluster."""
    n, y, nn, ny, yy = (numbers(sums[name]) for name in ("n", "y", "nn", "ny", "yy"))
    mean = y / n
    return mean, np.maximum(yy - 2 * mean * ny + mean**2 * nn, 0) / n**2


def _trials(sums: pd.DataFrame) -> tuple[Floats, Floats]:
    """The rate, and the number of independent trials that would measure it as well.

    The small added terms make that the number of games when every value is 0, or every value is 1,
    and keep it finite when all games happen to agree.
    """
    rate, variance = _ratio(sums)
    games = numbers(sums["games"])
    return rate, (rate * (1 - rate) + 0.5 / games) / (variance + 0.5 / games**2)


def _start(sums: pd.DataFrame) -> pd.DataFrame:
    return sums[keys_of(sums)].assign(games=sums["games"].astype(np.int64)).reset_index(drop=True)


def rate_table(sums: pd.DataFrame, name: str = "rate") -> pd.DataFrame:
    """For values from 0 to 1: the keys, `games`, the rate, `low` and `high`."""
    rate, trials = _trials(sums)
    low, high = wilson(rate, trials)
    return _start(sums).assign(**{name: rate, "low": low, "high": high})


def mean_table(sums: pd.DataFrame, name: str = "mean") -> pd.DataFrame:
    """The keys, `games`, the mean, and Student's `low` and `high`, which one game leaves null."""
    mean, variance = _ratio(sums)
    freedom = np.where(sums["games"] > 1, sums["games"] - 1, np.nan)
    half = special.stdtrit(freedom, 0.975) * np.sqrt(variance * (freedom + 1) / freedom)
    return _start(sums).assign(**{name: mean, "low": mean - half, "high": mean + half})


def share_table(counts: pd.DataFrame, within: Keys = ()) -> pd.DataFrame:
    """Counts of things that happen once in a game, as shares of their total or of each group `within`."""
    keys, n = as_list(within), counts["n"].astype(np.int64)
    total = counts.groupby(keys, observed=True)["n"].transform("sum") if keys else n.sum()
    low, high = wilson(n / total, total)
    return counts[keys_of(counts)].assign(games=n, share=n / total, low=low, high=high)


def rate_p_values(sums: pd.DataFrame, expected: ArrayLike) -> Floats:
    """Two-sided binomial tests of each rate, exact even in the far tails that a correction looks at."""
    rate, trials = _trials(sums)
    hits, misses, null = rate * trials, (1 - rate) * trials, numbers(expected)
    above = np.where(hits > 0, special.betainc(hits, misses + 1, null), 1)
    below = np.where(misses > 0, special.betainc(misses, hits + 1, 1 - null), 1)
    return np.minimum(2 * np.minimum(above, below), 1)


def rate_differences(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """Row by row, one rate less another that comes from other games, with Newcombe's interval."""
    (a, a_trials), (b, b_trials) = _trials(first), _trials(second)
    (a_low, a_high), (b_low, b_high) = wilson(a, a_trials), wilson(b, b_trials)
    pooled = (a * a_trials + b * b_trials) / (a_trials + b_trials)
    spread = 1 / a_trials + 1 / b_trials
    error = np.sqrt(np.maximum(pooled * (1 - pooled) * spread, 1e-300))
    beyond_steps = np.maximum(abs(a - b) - spread / 2, 0)  # the continuity correction
    return pd.DataFrame(
        {
            "games": (numbers(first["games"]) + numbers(second["games"])).astype(np.int64),
            "win_rate": a,
            "other_win_rate": b,
            "difference": a - b,
            "low": a - b - np.hypot(a - a_low, b_high - b),
            "high": a - b + np.hypot(a_high - a, b - b_low),
            "p_value": 2 * special.ndtr(-beyond_steps / error),
        }
    )


def standard_errors(table: pd.DataFrame) -> Floats:
    """Read back from `low` and `high`."""
    return numbers(table["high"] - table["low"]) / (2 * Z)


def normal_p_values(table: pd.DataFrame) -> Floats:
    """Tests of each `difference` against zero, from its interval. Without one, nothing is shown."""
    distance = abs(numbers(table["difference"])) / np.maximum(standard_errors(table), 1e-12)
    return np.nan_to_num(2 * special.ndtr(-distance), nan=1)
