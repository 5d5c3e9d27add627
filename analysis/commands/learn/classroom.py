"""Where lessons are played: from a network's weights and some games to the slopes of those weights."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from simcore.anachrony.driving.batch import Recent, new_loop
from simcore.anachrony.driving.game_loop import begin_game
from simcore.anachrony.driving.match import Match
from simcore.anachrony.play.engine import advance
from simcore.anachrony.rulebook import Rulebook
from simcore.jit.primitives import assign, clear
from strategies.learned import practice
from strategies.learned.building import Reading, common_slopes, common_tables
from strategies.learned.network import LAYOUTS, Weights
from strategies.learned.slopes import SECOND_UNITS, Slopes, Transposed
from strategies.learned.tables import BANK, BANKS, Tables


class Text:
    """One set of rules on one side of the boards, packed and read."""

    def __init__(self, rulebook: Rulebook, boards: str) -> None:
        self.rulebook, self.boards = rulebook, boards
        self.rules = rulebook.pack(boards)
        self.reading = Reading(self.rules)


class Exercise(NamedTuple):
    """Some games. An entrant whose role is PUPIL gives only its handicaps: the network plays for it."""

    text: Text
    match: Match
    roles: Sequence[int]
    first: int
    games: int


class Manner(NamedTuple):
    """As in `practice.Lesson`."""

    fading: float
    daring: float
    critic_weight: float


def _reals(record: Any) -> np.ndarray:
    return np.frombuffer(record, np.float32)


def _by_bank(links: np.ndarray) -> np.ndarray:
    """From the order of a network's links to that of `Transposed`."""
    return links.reshape(BANKS, BANK, SECOND_UNITS).transpose(0, 2, 1)


@dataclass
class _Buffers:
    """The memory for one exercise."""

    tables: Tables = field(default_factory=Tables.aligned)
    lesson: practice.Lesson = field(default_factory=practice.Lesson.aligned)
    slopes: Slopes = field(default_factory=Slopes.aligned)

    def __post_init__(self) -> None:
        self.lesson.begin_game, self.lesson.advance = begin_game.address, advance.address
        _reals(self.lesson.odds)[:] = np.exp(-np.arange(practice.ODDS_STEPS) / 2**practice.ODDS_BITS)
        self.of_rows = {
            part: _reals(getattr(self.slopes, part)).reshape(layout.rows, -1)
            for part, layout in LAYOUTS.items()
        }


class Classroom:
    """Plays exercises on threads. The slopes are the same with any number of them."""

    def __init__(self, threads: ThreadPoolExecutor) -> None:
        self._threads = threads
        self._buffers: list[_Buffers] = []
        self._links, self._prepared = Transposed.aligned(), Recent()
        _ = practice.practise.address

    def play(self, weights: Weights, exercises: Sequence[Exercise], manner: Manner) -> Weights:
        self._buffers += [_Buffers() for _ in range(len(exercises) - len(self._buffers))]
        common = common_tables(weights)
        _reals(self._links)[:] = _by_bank(weights["links"][:-1]).ravel()
        loops = [new_loop(exercise.match, self._prepared) for exercise in exercises]

        def work(place: int) -> None:
            ready, exercise = self._buffers[place], exercises[place]
            lesson = ready.lesson
            assign(ready.tables, common)
            exercise.text.reading.complete(ready.tables, weights)
            clear(ready.slopes)
            lesson.first, lesson.games = exercise.first, exercise.games
            for entrant, role in enumerate(exercise.roles):
                lesson.roles[entrant] = role
            for name, value in manner._asdict().items():
                setattr(lesson, name, value)
            practice.practise(
                loops[place], exercise.text.rules, ready.tables, self._links, lesson, ready.slopes
            )

        list(self._threads.map(work, range(len(exercises))))
        return self._gathered(weights, exercises)

    def _gathered(self, weights: Weights, exercises: Sequence[Exercise]) -> Weights:
        slopes = {part: np.zeros_like(values) for part, values in weights.items()}
        first = self._buffers[0]
        total = _reals(first.slopes)
        for ready, exercise in zip(self._buffers, exercises, strict=False):
            exercise.text.reading.add_slopes(ready.of_rows, weights, slopes)
            if ready is not first:
                total += _reals(ready.slopes)
        common_slopes(first.of_rows, slopes)
        _by_bank(slopes["links"][:-1])[:] = _reals(first.slopes.links).reshape(BANKS, SECOND_UNITS, BANK)
        slopes["links"][-1] = [*first.slopes.policy_biases, *first.slopes.critic_biases]
        slopes["verdict"][:, 0] = _reals(first.slopes.verdict)
        return slopes
