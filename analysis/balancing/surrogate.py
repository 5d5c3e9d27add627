"""A regression of win rates on edits, and the integer programme that finds the most even patch by it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, optimize, special

from analysis.balancing.levers import Lever, Patch
from analysis.balancing.scoreboard import Sums

Floats = NDArray[np.float64]

# Spreads in log-odds, where 0.05 is about a point of win rate.
SLOPE = 0.3  # of what a key does when it moves as far as it may
BEND = 0.04  # of how far each step departs from a straight line
INTERPLAY = 0.004  # of what each edit of a patch adds by acting together with the others

# What the programme gives up, in win rate, to have a patch that is otherwise better.
EDIT_COST, DISTANCE_COST = 0.0002, 0.0005
DOUBT_COST = 0.2  # for each standard error of an edit's effect, so that luck is not mistaken for a cure
BYSTANDER_COST = 0.03  # for the largest gap among the groups that are watched but need not be even
_NODES = 150


class Trial(NamedTuple):
    patch: Patch
    sums: Sums
    surveyed: bool  # one of the random patches, which change many keys at once


class Surrogate:
    """Each group's log-odds of winning, less a fair share's, is a sum of the effects of the edits."""

    def __init__(self, levers: Sequence[Lever], trials: Sequence[Trial], games: Floats, fair: Floats) -> None:
        """`games` has the games behind each trial's rates."""
        self.fair = fair
        self.edits = [(lever, value) for lever in levers for value in lever.values]
        self._places = {(lever.key, value): place for place, (lever, value) in enumerate(self.edits)}
        self._prior = linalg.block_diag(*map(_shapes, levers))

        seats, wins, _ = np.array([trial.sums for trial in trials]).transpose(2, 0, 1)
        rates = (wins + fair) / (seats + 1)
        self._seen = special.logit(rates) - special.logit(fair)
        self._noise = 1 / (games * (fair * (1 - fair)).min())
        self._misfit = INTERPLAY**2 * np.array([len(trial.patch) ** 2 for trial in trials])
        self._design = np.array([self._row(trial.patch, trial.surveyed) for trial in trials])
        weighted = self._design.T / (self._noise + self._misfit)
        self._doubt = linalg.inv(weighted @ self._design + np.eye(len(weighted)))
        self._fit = self._doubt @ weighted @ self._seen

    def _row(self, patch: Patch, surveyed: bool) -> Floats:
        """The survey has a level of its own, which takes up the mean interplay of its many edits."""
        edits = self._prior[[self._places[edit] for edit in patch.items()]].sum(axis=0)
        return np.concatenate([[3.0, 0.3 * surveyed], edits])

    def gaps(self, trial: int) -> tuple[Floats, float]:
        """A trial's win rates less the fair share, by the fit and its own games, and their standard error."""
        row, misfit = self._design[trial], self._misfit[trial]
        own = misfit / (misfit + self._noise[trial])
        odds = own * self._seen[trial] + (1 - own) * row @ self._fit
        variance = min(own * self._noise[trial] + row @ self._doubt @ row, self._noise[trial])
        gaps = special.expit(odds + special.logit(self.fair)) - self.fair
        return gaps, float(np.sqrt(variance) * (self.fair * (1 - self.fair)).max())

    def best_patch(
        self, most: int, even: NDArray[np.bool_], watched: NDArray[np.bool_], seconds: float = np.inf
    ) -> tuple[Patch, float]:
        """At most so many edits that leave the smallest gap among the `even` groups, and that gap."""
        scale, count = self.fair * (1 - self.fair), len(self.edits)
        level, effects = 3.0 * self._fit[0] * scale, self._prior @ self._fit[2:] * scale
        errors = np.sqrt((self._prior @ self._doubt[2:, 2:] * self._prior).sum(axis=1)) * scale.max()
        distances = np.array([abs(value - lever.now) / lever.reach for lever, value in self.edits])

        # The unknowns: whether to make each edit, then the largest gap among each of the two sets of groups.
        costs = np.r_[EDIT_COST + DISTANCE_COST * distances + DOUBT_COST * errors, 1, BYSTANDER_COST]
        keys = np.array([lever.key for lever, _ in self.edits])
        one_value = np.pad(np.unique(keys)[:, None] == keys, ((0, 0), (0, 2)))
        limits = [(one_value, -np.inf, 1), (np.r_[np.ones(count), 0, 0], -np.inf, most)]
        for which, groups in enumerate((even, watched)):
            gap = np.tile(np.eye(2)[which], (groups.sum(), 1))
            for sign in (1, -1) if groups.any() else ():
                limits.append(
                    (np.hstack([sign * effects[:, groups].T, -gap]), -np.inf, -sign * level[groups])
                )
        found = optimize.milp(
            100 * costs,
            constraints=[optimize.LinearConstraint(*limit) for limit in limits],
            integrality=np.r_[np.ones(count), 0, 0],
            bounds=optimize.Bounds(0, np.r_[np.ones(count), np.inf, np.inf]),
            options={"node_limit": _NODES, "mip_rel_gap": 0.05, "time_limit": seconds},
        )
        chosen = np.zeros(count, bool) if found.x is None else found.x[:count] > 0.5
        patch = {lever.key: value for (lever, value), made in zip(self.edits, chosen, strict=True) if made}
        odds = self._row(patch, False) @ self._fit + special.logit(self.fair)
        return patch, float(abs(special.expit(odds) - self.fair)[even].max())


def _shapes(lever: Lever) -> Floats:
    """By value, a straight line, and a step at each value that is passed on the way there."""
    moves = np.array(lever.values) - lever.now
    passed = (moves[:, None] * moves > 0) & (abs(moves[:, None]) >= abs(moves))
    return np.column_stack([SLOPE * moves / lever.reach, BEND * passed])
