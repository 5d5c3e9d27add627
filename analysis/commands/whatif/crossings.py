"""Where a curve of win rates crosses the fair share."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from analysis.estimates.wilson import Floats


class Crossing(NamedTuple):
    at: float
    low: float
    high: float
    rising: bool


def crossings(xs: ArrayLike, gaps: ArrayLike, lows: ArrayLike, highs: ArrayLike) -> Iterator[Crossing]:
    """Each passage from surely below zero to surely above it, or back. `xs` rises; lines join the points.

    The interval is where the curve's own 95% interval holds zero, as in Fieller's method. A curve that only
    wavers around zero has no crossing.
    """
    x, gap, low, high = (np.asarray(values, float) for values in (xs, gaps, lows, highs))
    sure = np.flatnonzero((low > 0) | (high < 0))
    for first, last in pairwise(sure):
        if (gap[first] > 0) != (gap[last] > 0):
            stretch = slice(first, last + 1)
            ends = np.r_[_zeros(x[stretch], low[stretch]), _zeros(x[stretch], high[stretch])]
            middle = np.median(_zeros(x[stretch], gap[stretch]))
            yield Crossing(float(middle), float(ends.min()), float(ends.max()), bool(gap[last] > 0))


def _zeros(x: Floats, y: Floats) -> Floats:
    before = np.flatnonzero((y[:-1] > 0) != (y[1:] > 0))
    return x[before] + np.diff(x)[before] * y[before] / (y[before] - y[before + 1])
