"""A regression of win rates on edits, and the most even patch by it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import linalg, optimize, special

from analysis.commands.balance.annealing import Groups, Offer, best_edits
from analysis.commands.balance.ownership import EVERYONE, fit_by_owner
from analysis.commands.patching.levers import Lever, Patch
from analysis.commands.patching.scoreboard import Sums
from analysis.estimates.wilson import Floats

# Spreads in log-odds, where 0.05 is about a point of win rate.
LEVEL, SURVEY_LEVEL = 3.0, 0.3  # of a win rate without edits, and of what the survey adds to it
SLOPE = 0.3  # of what a key does when it moves as far as it may
BEND = 0.04  # of how far each step departs from a straight line
INTERPLAY = 0.004  # of what each edit of a patch adds by acting together with the others
WIDE_INTERPLAY = 0.01  # the same, as measured among the amounts on cards

# What the choice of edits gives up, in win rate, to have a patch that is otherwise better.
EDIT_COST, DISTANCE_COST = 0.0002, 0.0005
DOUBT_COST = 0.2  # for each standard error of an edit's effect, so that luck is not mistaken for a cure


class Trial(NamedTuple):
    patch: Patch
    sums: Sums
    surveyed: bool  # one of the random patches, which change many keys at once


class Owners(NamedTuple):
    of_levers: Sequence[str]  # as `owner_of` gives them
    groups: pd.DataFrame  # the rows of the scoreboard that are in some game


class Surrogate:
    """Each group's log-odds of winning, less a fair share's, is a sum of the effects of the edits."""

    def __init__(
        self,
        levers: Sequence[Lever],
        trials: Sequence[Trial],
        games: Floats,
        fair: Floats,
        centre: Patch,
        owners: Owners | None,
    ) -> None:
        """`games` has the games behind each trial's rates. Without `owners`, any edit may move any group.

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
        interplay = WIDE_INTERPLAY if owners else INTERPLAY
        self._misfit = interplay**2 * np.array([_distance(trial.patch, centre) ** 2 for trial in trials])
        self._design = np.array([self._row(trial.patch, trial.surveyed) for trial in trials])
        weighted = self._design.T / (self._noise + self._misfit)
        self._doubt = linalg.inv(weighted @ self._design + np.eye(len(weighted)))
        if owners:
            columns = np.repeat(owners.of_levers, [1 + len(lever.values) for lever in levers])
            weights, columns = 1 / (self._noise + self._misfit), np.r_[[EVERYONE] * 2, columns]
            self._fit = fit_by_owner(self._design, self._seen, weights, columns, owners.groups)
        else:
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

    def best_patch(self, most: int, even: Groups, watched: Groups) -> Patch:
        """At most so many edits that leave the smallest gap among the `even` groups."""
        # The centre's edits have been played, so the doubt lies in leaving them.
        kept = np.zeros_like(self._prior)
        for edit in self._centre.items():
            kept[self._keys == edit[0]] = self._prior[self._places[edit]]
        errors = self._errors(self._prior - kept) - self._errors(kept)
        distances = np.array([abs(value - lever.now) / lever.reach for lever, value in self.edits])
        costs = EDIT_COST + DISTANCE_COST * distances + DOUBT_COST * errors
        start = [self._places[edit] for edit in self._centre.items()]
        made = best_edits(Offer(self._level, self._effects, costs, self._keys), most, even, watched, start)
        return {lever.key: value for lever, value in (self.edits[place] for place in made)}

    def expected_gap(self, patch: Patch, even: Groups) -> float:
        return float(abs(self._less_fair(self._row(patch, False) @ self._fit))[even].max())

    def _errors(self, changes: Floats) -> Floats:
        """The standard error of what each change does to a win rate."""
        return np.sqrt((changes @ self._doubt[2:, 2:] * changes).sum(axis=1)) * self._scale.max()

    def least_gap(self, even: Groups) -> float:
        """The gap that remains with any number of edits, whole or not, less two standard errors."""
        made = self._best_shares(even)
        row = np.r_[LEVEL, 0, made @ self._prior]
        error = np.sqrt(row @ self._doubt @ row) * self._scale.max()
        return max(0.0, float(abs(self._less_fair(row @ self._fit))[even].max() - 2 * error))

    def _less_fair(self, odds: Floats) -> Floats:
        return special.expit(odds + special.logit(self.fair)) - self.fair

    def _best_shares(self, even: Groups) -> Floats:
        """How much of each edit to make. The last unknown of the linear programme is the largest gap."""
        level, effects = self._level[even], self._effects[:, even].T
        of_keys = np.unique(self._keys)[:, None] == self._keys
        found = optimize.linprog(
            np.r_[np.zeros(len(self.edits)), 1],
            np.c_[np.vstack([effects, -effects, of_keys]), np.r_[[-1] * 2 * len(level), [0] * len(of_keys)]],
            np.r_[-level, level, np.ones(len(of_keys))],
        )
        return found.x[:-1]


def _distance(patch: Patch, other: Patch) -> float:
    """In edits. Another value for the same key counts half."""
    shared = patch.keys() & other.keys()
    return len(patch.keys() ^ other.keys()) + sum(patch[key] != other[key] for key in shared) / 2


def _shapes(lever: Lever) -> Floats:
    """By value, a straight line, and a step at each value that is passed on the way there."""
    moves = np.array(lever.values) - lever.now
    passed = (moves[:, None] * moves > 0) & (abs(moves[:, None]) >= abs(moves))
    return np.column_stack([SLOPE * moves / lever.reach, BEND * passed])
