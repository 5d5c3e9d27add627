"""Choosing a few edits whose effects add up to an even game.

An integer programme for this needs minutes once there are two dozen groups. Annealing needs a second.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.estimates.wilson import Floats

Groups = NDArray[np.bool_]  # some rows of a scoreboard

BYSTANDER_COST = 0.03  # for the largest gap among the groups that are watched but need not be even
_STEPS = 300  # for each edit of a patch
_HEAT = 0.003  # of win rate, at the first step


class Offer(NamedTuple):
    """The win rates less a fair share; and for each edit, what it adds to them, its cost and its key."""

    level: Floats
    effects: Floats
    costs: Floats
    keys: NDArray[np.str_]


def best_edits(offer: Offer, most: int, even: Groups, watched: Groups, start: list[int]) -> list[int]:
    """At most so many edits, of different keys, with the least sum of their costs and the largest gap.

    Each step takes one edit out and puts the best one back, but for a noise that dies away. The largest gap
    alone would hide progress in the other groups, so the steps go by a norm that is close to it.
    """
    nothing = len(offer.costs)
    effects = np.vstack([offer.effects, np.zeros_like(offer.level)])
    costs, keys = np.r_[offer.costs, 0], np.r_[np.unique(offer.keys, return_inverse=True)[1], -1]
    chance, steps = np.random.default_rng(most), _STEPS * most
    made = np.array([*start, *[nothing] * (most - len(start))])
    least, best = np.inf, made
    for step in range(steps):
        made[step % most] = nothing
        gaps = abs(offer.level + effects[made].sum(axis=0) + effects)
        taken = (keys[:, None] == keys[made[made < nothing]]).any(axis=1)
        rest = np.where(taken, np.inf, costs + costs[made].sum())
        rest += BYSTANDER_COST * gaps[:, watched].max(axis=1, initial=0)
        totals = rest + gaps[:, even].max(axis=1)
        if totals.min() < least:
            least, best = totals.min(), np.where(np.arange(most) == step % most, totals.argmin(), made)
        norms = np.sqrt(np.sqrt(np.square(np.square(gaps[:, even])).sum(axis=1)))
        noise = _HEAT * (1 - step / steps) * chance.gumbel(size=len(costs))
        made[step % most] = np.argmin(rest + norms - noise)
    return sorted(best[best < nothing].tolist())
