"""A course: a network, and the updates by which it learns from a syllabus."""

import contextlib
import io
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from analysis.commands.learn.classroom import Classroom, Manner
from analysis.commands.learn.optimiser import Optimiser
from analysis.commands.learn.syllabus import UPDATE_GAMES, Narrow, Syllabus
from analysis.engine import options, terminal
from analysis.engine.executor import Jobs, OnProgress
from simcore.anachrony.driving.match import Match
from simcore.runtime.process import SharedChange
from simcore.runtime.threads import interruptibly
from strategies.learned.network import PARTS, Network, Size, Weights, row_names
from strategies.recipes import networks
from strategies.recipes.recipe import Recipe

FADING, CRITIC_WEIGHT, LAST_DARING = 0.94, 0.06, 0.008
# The rate rises while the optimiser gets to know the slopes: for so many updates, or this share of a budget.
WARM_UP, WARM_UP_SHARE = 30, 0.2
_FIRST_SPREADS = {"items": 0.25, "inputs": 0.03, "links": 0.08, "terms": 0.02, "verdict": 0.1}
_ONE_BLAS_THREAD = SharedChange(lambda: threadpool_limits(1, "blas"))


class Pace(NamedTuple):
    """Where the learning rate and the daring start. Both fall as the budget is spent."""

    rate: float
    daring: float


AFRESH, GOING_ON, ADAPTING = Pace(2e-3, 0.04), Pace(3e-4, 0.012), Pace(1e-4, LAST_DARING)
SHRINKING = Pace(6e-3, LAST_DARING)


def first_weights(recipe: Recipe) -> Weights:
    """Those of a learned player."""
    return _singles(networks.known(recipe.network).weights())


def random_weights(size: Size, seed: int) -> Weights:
    dice, widths = np.random.default_rng(seed), size.widths
    shapes = {part: (len(names), widths[part]) for part, names in row_names(size).items()}
    return _singles({part: dice.normal(0, _FIRST_SPREADS[part], shape) for part, shape in shapes.items()})


def _singles(weights: Weights) -> Weights:
    return {part: values.astype(np.float32) for part, values in weights.items()}


@contextlib.contextmanager
def open_classroom(jobs: Jobs) -> Iterator[Classroom]:
    """Learning is done on this machine, also beside a cluster: each update needs the one before it."""
    terminal.announce_compiling()
    count = options.job_count(jobs if isinstance(jobs, int) else None)
    with ThreadPoolExecutor(count) as threads, _ONE_BLAS_THREAD:
        yield interruptibly(lambda: Classroom(threads))


class Course:
    def __init__(self, weights: Weights, syllabus: Syllabus, pace: Pace) -> None:
        self._weights, self._syllabus, self._pace = weights, syllabus, pace
        self._optimiser = Optimiser()
        self.updates = 0

    @property
    def games(self) -> int:
        return self.updates * UPDATE_GAMES

    def advance(self, classroom: Classroom, spent: float) -> None:
        """Make one update, when this share of the budget is spent."""
        warmth = min(1, max((self.updates + 1) / WARM_UP, spent / WARM_UP_SHARE))
        rate = self._pace.rate * warmth * (1 - spent)
        daring = self._pace.daring + (LAST_DARING - self._pace.daring) * spent
        exercises = self._syllabus.exercises(self.updates)
        slopes = classroom.play(self._weights, exercises, Manner(FADING, daring, CRITIC_WEIGHT))
        self._optimiser.step(self._weights, slopes, rate, self.updates)
        self.updates += 1

    def network(self) -> Network:
        return Network.of(self._weights)

    def saved(self) -> bytes:
        """All that `restore` needs to go on exactly."""
        file = io.BytesIO()
        np.savez(file, allow_pickle=False, updates=self.updates, **self._weights, **self._optimiser.state)
        return file.getvalue()

    def restore(self, saved: bytes, network: Callable[[], Network]) -> None:
        """If features were added since, it goes on from the `network` of that time, whose rows have names."""
        arrays = dict(np.load(io.BytesIO(saved), allow_pickle=False))
        self.updates = int(arrays.pop("updates"))
        if all(arrays[part].shape == self._weights[part].shape for part in PARTS):
            self._weights = {part: arrays.pop(part) for part in PARTS}
            self._optimiser = Optimiser(arrays)
        else:
            self._weights = _singles(network().weights())


def adapt_network(
    recipe: Recipe,
    matches: Sequence[Match],
    games: int,
    against: bool,
    jobs: Jobs,
    on_progress: OnProgress | None,
) -> Recipe:
    """A learned player after at most so many games of practice, in the first entrant's place."""
    seed, updates = matches[0].seed, games // UPDATE_GAMES
    course = Course(first_weights(recipe), Narrow(matches, seed, against), ADAPTING)
    with open_classroom(jobs) as classroom:
        for update in range(updates):
            course.advance(classroom, update / updates)
            if on_progress:
                on_progress(UPDATE_GAMES)
    return replace(recipe, network=networks.remember(course.network()))
