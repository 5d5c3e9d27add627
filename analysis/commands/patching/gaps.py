"""How uneven a game is, with an interval that allows for having picked the worst of several groups."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from analysis.commands.patching.scoreboard import Scoreboard, Sums


class Gap(NamedTuple):
    """The largest distance between two sets of win rates, and the row of the group that has it."""

    size: float
    low: float
    high: float
    row: int


def _rates(sums: Sums) -> tuple[np.ndarray, np.ndarray]:
    """Rates and their variances. Two wins and two losses are added to those, for the sake of few games."""
    games, wins, _ = sums.T
    steadied = (wins + 2) / (games + 4)
    return wins / np.maximum(games, 1), steadied * (1 - steadied) / (games + 4)


def largest_gap(board: Scoreboard, sums: Sums, kinds: Sequence[str], other: Sums | None = None) -> Gap:
    """From the fair share, or from the win rates in `other` games."""
    counted = board.groups["kind"].isin(kinds).to_numpy() & (sums[:, 0] > 0)
    if other is None:
        return gap_among(sums, counted, board.fair)
    return gap_among(sums, counted & (other[:, 0] > 0), *_rates(other))


def gap_among(
    sums: Sums, counted: np.ndarray, against: np.ndarray | float, more: np.ndarray | float = 0.0
) -> Gap:
    """The largest among the `counted` rows. `more` is the variance of the rates in `against`."""
    rates, variances = _rates(sums)
    rows = np.flatnonzero(counted)
    if not len(rows):
        return Gap(0.0, 0.0, 1.0, 0)
    gaps = abs(rates - against)[rows]
    halves = special.ndtri(1 - 0.025 / len(rows)) * np.sqrt(variances + more)[rows]
    low, high = max(float((gaps - halves).max()), 0.0), min(float((gaps + halves).max()), 1.0)
    return Gap(float(gaps.max()), low, high, int(rows[gaps.argmax()]))
