"""The short win-rate table that closes a run. It loads neither pandas nor scipy, to keep small runs quick."""

import math
from collections import Counter
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from analysis.runs.stored_run import Run
from simcore.runtime.columns import to_numpy

_Z = NormalDist().inv_cdf(0.975)


class Standing(NamedTuple):
    name: str
    games: int
    win_rate: float  # of one seat, with its 95% interval
    low: float
    high: float
    score: float


def standings(run: Run, by: str) -> list[Standing]:
    """Win rates by `path` or by `strategy`, best first."""
    seats: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    scores: Counter[str] = Counter()
    for chunk in run.arrow_chunks("players", [by, "win", "score"]):
        for batch in chunk.to_batches():
            names = batch[by].dictionary.to_pylist()
            codes = to_numpy(batch[by].indices, np.int64, null=len(names))
            for totals, column in ((seats, None), (wins, "win"), (scores, "score")):
                weights = to_numpy(batch[column], np.float64) if column else None
                sums = np.bincount(codes, weights, minlength=len(names))[: len(names)]
                totals.update(dict(zip(names, sums.tolist(), strict=True)))

    # Seats in one game are not independent. The unit is the game, which a strategy's seats win together.
    seats_a_game = Counter(strategy["name"] for strategy in run.info["strategies"] if by == "strategy")
    rows = []
    for name, count in (+seats).items():
        together = seats_a_game.get(name, 1)
        low, high = _wilson(wins[name], count // together)
        rate, score = wins[name] / count, scores[name] / count
        rows.append(Standing(name, count // together, rate, low / together, high / together, score))
    return sorted(rows, key=lambda row: -row.win_rate)


def _wilson(wins: float, games: int) -> tuple[float, float]:
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(max(0.0, wins * (games - wins)) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, centre - margin), min(1.0, centre + margin)
