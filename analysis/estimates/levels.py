"""Whether a finding holds when other players play."""

from typing import Literal

import numpy as np
import pandas as pd

from analysis.estimates.intervals import normal_p_values, standard_errors
from analysis.estimates.sums import Keys, as_list
from analysis.estimates.verdicts import FINDING, judge
from analysis.estimates.wilson import Z

HOLDS, DEPENDS, OPEN = "holds at every level", "depends on skill", "undecided"
SIZE_DEPENDS = "same direction, size depends on skill"


def across_levels(
    found: pd.DataFrame, others: pd.DataFrame, on: Keys, threshold: float = 0.02
) -> pd.DataFrame:
    """Each finding at each `level` of `others`, with its `shift` from the first, and the finding's `mark`.

    Both tables have the keys `on`, `difference`, `low` and `high`, from different games. Direction and size
    are judged apart. The direction is confirmed if at every level the gap points surely the same way and is
    at least `threshold`. Then the finding holds, unless a level has shifted surely, after a correction, and
    by `threshold` or more: in that case its size depends on skill. If the direction is not confirmed, the
    finding depends on skill when a level where it fails has shifted surely. Otherwise it is undecided.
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
    shifted = judged["verdict"] == FINDING

    def in_finding(rows: pd.Series, how: Literal["all", "any"]) -> np.ndarray:
        return rows.groupby(table["finding"]).transform(how).to_numpy(bool)

    same_way = in_finding(confirmed, "all")
    marks = {
        SIZE_DEPENDS: same_way & in_finding(shifted & (shift.abs() >= threshold), "any"),
        HOLDS: same_way,
        DEPENDS: in_finding(shifted & ~confirmed, "any"),
    }
    return table.assign(
        shift=shift,
        shift_low=shifts["low"],
        shift_high=shifts["high"],
        confirmed=confirmed,
        mark=np.select(list(marks.values()), list(marks), OPEN),
    ).drop(columns="finding")
