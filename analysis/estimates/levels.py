"""Whether a finding holds when other players play."""

import numpy as np
import pandas as pd

from analysis.estimates.intervals import normal_p_values, standard_errors
from analysis.estimates.sums import Keys, as_list
from analysis.estimates.verdicts import FINDING, judge
from analysis.estimates.wilson import Z

HOLDS, DEPENDS, OPEN = "holds at every level", "depends on skill", "undecided"


def across_levels(
    found: pd.DataFrame, others: pd.DataFrame, on: Keys, threshold: float = 0.02
) -> pd.DataFrame:
    """Each finding at each `level` of `others`, with its `shift` from the first, and the finding's `mark`.

    Both tables have the keys `on`, `difference`, `low` and `high`, from different games. A finding holds if
    at every level its gap points surely the same way and is at least `threshold`. If not, it depends on
    skill when a level where it fails has shifted surely, after a correction. Otherwise it is undecided.
    """
    keys, test = as_list(on), ["difference", "low", "high"]
    first = found[keys + test].assign(finding=np.arange(len(found)))
    pairs = first.merge(others[["level"]].drop_duplicates(), how="cross")
    table = pairs[["finding", *keys, "level"]].merge(others[[*keys, "level", *test]], how="left")
    shift = table["difference"] - pairs["difference"]
    half = Z * np.hypot(standard_errors(table), standard_errors(pairs))
    shifts = pd.DataFrame(
        {"row": table.index, "difference": shift, "low": shift - half, "high": shift + half}
    )
    judged = judge(shifts.assign(p_value=normal_p_values(shifts)), 0).sort_values("row", ignore_index=True)
    way = np.sign(pairs["difference"])
    confirmed = (
        (way * table["low"] > 0) & (way * table["high"] > 0) & (way * table["difference"] >= threshold)
    )
    moved = ~confirmed & (judged["verdict"] == FINDING)
    marks = [
        confirmed.groupby(table["finding"]).transform("all"),
        moved.groupby(table["finding"]).transform("any"),
    ]
    return table.assign(
        shift=shift,
        shift_low=shifts["low"],
        shift_high=shifts["high"],
        confirmed=confirmed,
        mark=np.select([mark.to_numpy(bool) for mark in marks], [HOLDS, DEPENDS], OPEN),
    ).drop(columns="finding")
