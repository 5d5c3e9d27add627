"""The 95% interval of a rate. It needs neither pandas nor scipy, which keeps a small run quick."""

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Z = NormalDist().inv_cdf(0.975)


def wilson(rate: ArrayLike, trials: ArrayLike) -> tuple[Floats, Floats]:
    """Wilson's interval, which stays sensible for few trials and for rates of 0 and 1."""
    p, n = np.asarray(rate, float).clip(0, 1), np.asarray(trials, float)
    centre = p + Z**2 / (2 * n)
    half = Z * np.sqrt(p * (1 - p) / n + Z**2 / (4 * n**2))
    scale = 1 + Z**2 / n
    return ((centre - half) / scale).clip(0, p), ((centre + half) / scale).clip(p, 1)
