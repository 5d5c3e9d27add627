"""A regression of win rates on edits, and the integer programme that finds the most even patch by it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, optimize, special

from analysis.commands.patching.levers import Lever, Patch
from analysis.commands.patching.scoreboard import Sums
from analysis.estimates.wilson import Floats

Groups = NDArray[np.bool_]  # some rows of a scoreboard

# Spreads in log-odds, where 0.05 is about a point of win rate.
LEVEL, SURVEY_LEVEL = 3.0, 0.3  # of a win rate without edits, and of what the survey adds to it
SLOPE = 0.3  # of what a key does when it moves as far as it may
BEND = 0.04  # of how far each step departs from a straight line
INTERPLAY = 0.004  # of what each edit of a patch adds by acting together with the others

# What the programme gives up, in win rate, to have a patch that is otherwise better.
EDIT_COST, DISTANCE_COST = 0.0002, 0.0005
DOUBT_COST = 0.2  # for each standard error of an edit's effect, so that luck is not mistaken for a cure
BYSTANDER_COST = 0.03  # for the largest gap among the groups that are watched but need not be even
_NODES = 60


class Trial(NamedTuple):
    patch: Patch
    sums: Sums
    surveyed: bool  # one of the random patches, which change many keys at once


class Surrogate:
    """Each group's log-odds of winning, less a fair share's, is a sum of the effects of the edits."""

    def __init__(
        self, levers: Sequence[Lever], trials: Sequence[Trial], games: Floats, fair: Floats, centre: Patch
    ) -> None:
        """`games` has the games behind each trial's rates.

        Edits do not quite add up, so the fit trusts a trial the more, the nearer it is to the `centre`.
        """
        self._centre = centre
        self.fair, self._scale = fair, fair * (1 - fair)  # win rate for each unit of log-odds
        self.edits = [(lever, value) for lever in levers for value in lever.values]
        self._places = {(lever.key, value): place for place, (lever, value) in enumerate(self.edits)}
        self._keys = np.array([lever.key for lever, _ in self.edits])
        self._prior = linalg.block_diag(*map(_shapes, levers))

        seats, wins, _ = np.array([trial.sums for trial in trials]).transpose(2, 0, 1)
        rates = (wins + fair) / (seats + 1)
        self._seen = special.logit(rates) - special.logit(fair)
        self._noise = 1 / (games * self._scale.min())
        self._misfit = INTERPLAY**2 * np.array([_distance(trial.patch, centre) ** 2 for trial in trials])
        self._design = np.array([self._row(trial.patch, trial.surveyed) for trial in trials])
        weighted = self._design.T / (self._noise + self._misfit)
        self._doubt = linalg.inv(weighted @ self._design + np.eye(len(weighted)))
        self._fit = self._doubt @ weighted @ self._seen
        self._level = LEVEL * self._fit[0] * self._scale
        self._effects = self._prior @ self._fit[2:] * self._scale

    def _row(self, patch: Patch, surveyed: bool) -> Floats:
        """The survey has a level of its own, which takes up the mean interplay of its many edits."""
        edits = self._prior[[self._places[edit] for edit in patch.items()]].sum(axis=0)
        return np.concatenate([[LEVEL, SURVEY_LEVEL * surveyed], edits])

    def gaps(self, trial: int) -> tuple[Floats, float]:
        """A trial's win rates less the fair share, by the fit and its own games, and their standard error."""
        row, misfit = self._design[trial], self._misfit[trial]
        own = misfit / (misfit + self._noise[trial])
        odds = own * self._seen[trial] + (1 - own) * row @ self._fit
        variance = min(own * self._noise[trial] + row @ self._doubt @ row, self._noise[trial])
        return self._less_fair(odds), float(np.sqrt(variance) * self._scale.max())

    def best_patch(self, most: int, even: Groups, watched: Groups, seconds: float) -> Patch:
        """At most so many edits that leave the smallest gap among the `even` groups."""
        # The centre's edits have been played, so the doubt lies in leaving them.
        kept = np.zeros_like(self._prior)
        for edit in self._centre.items():
            kept[self._keys == edit[0]] = self._prior[self._places[edit]]
        errors = self._errors(self._prior - kept) - self._errors(kept)
        distances = np.array([abs(value - lever.now) / lever.reach for lever, value in self.edits])
        costs = EDIT_COST + DISTANCE_COST * distances + DOUBT_COST * errors
        options = {"node_limit": _NODES, "mip_rel_gap": 0.1, "time_limit": seconds}
        solved = self._solve(costs, most, even, watched, whole=True, options=options) > 0.5

        def cost(made: NDArray[np.bool_]) -> Floats:
            gaps = abs(self._level + made @ self._effects)
            return (
                made @ costs
                + gaps[..., even].max(-1)
                + BYSTANDER_COST * gaps[..., watched].max(-1, initial=0)
            )

        # The solver may run out of time, so the patch that takes the best edit each time stands by.
        greedy = np.zeros_like(solved)
        for _ in range(most):
            free = ~np.isin(self._keys, self._keys[greedy])
            tries = np.vstack([greedy, greedy | np.eye(len(costs), dtype=bool)[free]])
            greedy = tries[cost(tries).argmin()]
        made = solved if cost(solved) <= cost(greedy) else greedy
        return {lever.key: value for (lever, value), x in zip(self.edits, made, strict=True) if x}

    def _errors(self, changes: Floats) -> Floats:
        """The standard error of what each change does to a win rate."""
        return np.sqrt((changes @ self._doubt[2:, 2:] * changes).sum(axis=1)) * self._scale.max()

    def least_gap(self, even: Groups) -> float:
        """The gap that remains with any number of edits, whole or not, less two standard errors."""
        made = self._solve(np.zeros(len(self.edits)), len(self.edits), even, np.zeros_like(even), whole=False)
        row = np.r_[LEVEL, 0, made @ self._prior]
        error = np.sqrt(row @ self._doubt @ row) * self._scale.max()
        return max(0.0, float(abs(self._less_fair(row @ self._fit))[even].max() - 2 * error))

    def _less_fair(self, odds: Floats) -> Floats:
        return special.expit(odds + special.logit(self.fair)) - self.fair

    def _solve(
        self, costs: Floats, most: int, even: Groups, watched: Groups, whole: bool, options: Any = None
    ) -> Floats:
        """The unknowns are whether to make each edit, then the largest gap in each of the sets of groups."""
        level, effects, keys = self._level, self._effects, self._keys
        edit = np.r_[np.ones(len(costs)), 0, 0]
        limits = [(np.pad(np.unique(keys)[:, None] == keys, ((0, 0), (0, 2))), 1), (edit, most)]
        for which, groups in enumerate((even, watched)):
            gap = np.tile(np.eye(2)[which], (groups.sum(), 1))
            for sign in (1, -1) if groups.any() else ():
                limits.append((np.hstack([sign * effects[:, groups].T, -gap]), -sign * level[groups]))
        found = optimize.milp(
            100 * np.r_[costs, 1, BYSTANDER_COST],
            constraints=[optimize.LinearConstraint(rows, ub=most) for rows, most in limits],
            integrality=edit * whole,
            bounds=optimize.Bounds(0, np.where(edit, 1, np.inf)),
            options=options,
        )
        return np.zeros(len(costs)) if found.x is None else found.x[:-2]


def _distance(patch: Patch, other: Patch) -> float:
    """In edits. Another value for the same key counts half."""
    shared = patch.keys() & other.keys()
    return len(patch.keys() ^ other.keys()) + sum(patch[key] != other[key] for key in shared) / 2


def _shapes(lever: Lever) -> Floats:
    """By value, a straight line, and a step at each value that is passed on the way there."""
    moves = np.array(lever.values) - lever.now
    passed = (moves[:, None] * moves > 0) & (abs(moves[:, None]) >= abs(moves))
    return np.column_stack([SLOPE * moves / lever.reach, BEND * passed])
