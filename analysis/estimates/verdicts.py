"""Which differences deserve a designer's attention, and how many games it takes to tell."""

import math
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

FINDING, EVEN, UNDECIDED = "finding", "even", "cannot tell"
ERROR_RATE = 0.05
POWER = 0.8
HARDLY = 0.05  # an arm that changes a smaller share of the games is nearly its baseline


def judge(comparisons: pd.DataFrame, threshold: float = 0.02) -> pd.DataFrame:
    """Add `corrected_p` and a `verdict` to rows with `difference`, `low`, `high` and `p_value`.

    A finding passes the corrected test and is at least `threshold` in size. A row is even when its whole
    interval is smaller than that. Benjamini and Hochberg's correction applies within each `kind`, if
    there is such a column, and the kinds split the error rate: a real difference of one kind then never
    makes a false one of another kind more likely. The largest differences come first.
    """
    kind = comparisons["kind"] if "kind" in comparisons else pd.Series("", comparisons.index)
    within_kind = comparisons["p_value"].groupby(kind).transform(_benjamini_hochberg)
    corrected = (within_kind * kind.nunique()).clip(upper=1)
    found = (corrected <= ERROR_RATE) & (comparisons["difference"].abs() >= threshold)
    even = (comparisons["low"] > -threshold) & (comparisons["high"] < threshold)
    judged = comparisons.assign(
        corrected_p=corrected, verdict=np.select([found, even], [FINDING, EVEN], UNDECIDED)
    )
    return judged.sort_values("difference", key=abs, ascending=False, kind="stable", ignore_index=True)


def _benjamini_hochberg(p_values: pd.Series) -> np.ndarray:
    """The same as `scipy.stats.false_discovery_control`, which takes over half a second to load."""
    values = p_values.to_numpy(float)
    if not ((values >= 0) & (values <= 1)).all():
        raise ValueError("each p_value must be a number from 0 to 1")
    order, corrected = np.argsort(values), np.empty(len(values))
    scaled = values[order] * (len(values) / np.arange(1, len(values) + 1))
    corrected[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return corrected


def hardly_differs(pairs: Any) -> Any:
    """For a row or a table of `paired`. Such an arm found nothing, which is not to find no effect."""
    return pairs["changed"] < HARDLY * pairs["games"]


def against_fair(win_rates: pd.DataFrame) -> pd.DataFrame:
    """A table of `win_rates` as comparisons for `judge`: `difference` and interval from the fair share."""
    fair = win_rates["fair"]
    return win_rates.assign(
        difference=win_rates["win_rate"] - fair, low=win_rates["low"] - fair, high=win_rates["high"] - fair
    )


def games_needed(fair: float, difference: float, tests: int = 1, presence: float = 1.0) -> int:
    """The games that show, four times in five, a win rate that is `difference` from `fair`.

    `tests` is how many tests share the error rate, and `presence` the share of games that the group is in.
    """
    true = min(fair + difference, 1)
    to_pass = special.ndtri(1 - ERROR_RATE / tests / 2) * math.sqrt(fair * (1 - fair))
    to_spare = special.ndtri(POWER) * math.sqrt(true * (1 - true))
    return math.ceil(((to_pass + to_spare) / difference) ** 2 / presence)
