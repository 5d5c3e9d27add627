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
from simcore.jit.primitives import assign
from strategies.learned import practice
from strategies.learned.building import Reading, common_slopes, common_tables
from strategies.learned.layout import as_numbers
from strategies.learned.network import LAYOUTS, Weights
from strategies.learned.slopes import SECOND_UNITS, Slopes, Transposed
from strategies.learned.tables import BANK, FIRST_BITS, MOST_BANKS, UNIT_BITS, Tables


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
    insured: bool = False  # as in `practice.Lesson`


class Manner(NamedTuple):
    """As in `practice.Lesson`."""

    fading: float
    daring: float
    critic_weight: float


def _reals(record: Any) -> np.ndarray:
    return np.frombuffer(record, np.float32)


def _by_bank(links: np.ndarray) -> np.ndarray:
    """From the order of a network's links to that of `Transposed`."""
    return links.reshape(-1, BANK, links.shape[1]).transpose(0, 2, 1)


def _transposed(record: Transposed, weights: Weights) -> np.ndarray:
    """As much of it as a network of this size uses."""
    first, second = weights["links"][:-1].shape
    return _reals(record).reshape(MOST_BANKS, SECOND_UNITS, BANK)[: first // BANK, :second]


@dataclass
class _Buffers:
    """The memory for one exercise."""

    tables: Tables = field(default_factory=Tables.aligned)
    lesson: practice.Lesson = field(default_factory=practice.Lesson.aligned)
    slopes: Slopes = field(default_factory=Slopes.aligned)

    def __post_init__(self) -> None:
        self.lesson.begin_game, self.lesson.advance = begin_game.address, advance.address
        _reals(self.lesson.odds)[:] = np.exp(-np.arange(practice.ODDS_STEPS) / 2**practice.ODDS_BITS)

    def take_slopes(self, weights: Weights) -> Weights:
        """Those of the tables' rows, and of the other weights. Zeros are left in their place."""
        slopes, second = as_numbers(self.slopes), weights["links"].shape[1]
        used = {
            "inputs": slopes["inputs"]["rows"]["units"][: self.tables.banks].swapaxes(0, 1),
            "terms": slopes["terms"]["rows"]["units"][: self.tables.at_once].swapaxes(0, 1),
            "links": _transposed(self.slopes.links, weights).swapaxes(1, 2),
            "biases": _reals(self.slopes.biases)[:second],
            "verdict": slopes["verdict"],
        }
        taken = {part: values.copy() for part, values in used.items()}
        for values in used.values():
            values[:] = 0
        return taken | {part: taken[part].reshape(-1, weights[part].shape[1]) for part in (*LAYOUTS, "links")}


class Classroom:
    """Plays exercises on threads. The slopes are the same with any number of them."""

    def __init__(self, threads: ThreadPoolExecutor) -> None:
        self._threads = threads
        self._buffers: list[_Buffers] = []
        self._common, self._links, self._prepared = Tables.aligned(), Transposed.aligned(), Recent()
        _ = practice.practise.address

    def play(self, weights: Weights, exercises: Sequence[Exercise], manner: Manner) -> Weights:
        self._buffers += [_Buffers() for _ in range(len(exercises) - len(self._buffers))]
        common = common_tables(weights, self._common)
        _transposed(self._links, weights)[:] = _by_bank(weights["links"][:-1])
        loops = [new_loop(exercise.match, self._prepared) for exercise in exercises]

        def work(place: int) -> Weights:
            ready, exercise = self._buffers[place], exercises[place]
            lesson = ready.lesson
            assign(ready.tables, common)
            exercise.text.reading.complete(ready.tables, weights)
            lesson.first, lesson.games, lesson.insured = exercise.first, exercise.games, exercise.insured
            for entrant, role in enumerate(exercise.roles):
                lesson.roles[entrant] = role
            for name, value in manner._asdict().items():
                setattr(lesson, name, value)
            practice.practise(
                loops[place], exercise.text.rules, ready.tables, self._links, lesson, ready.slopes
            )
            return ready.take_slopes(weights)

        return _gathered(weights, exercises, list(self._threads.map(work, range(len(exercises)))))

    def units(self) -> tuple[np.ndarray, np.ndarray]:
        """The first layer and the policy in each exercise's last game, by decision and unit."""
        diaries = [as_numbers(ready.lesson.diary) for ready in self._buffers]
        steps = np.concatenate([diary["steps"][: diary["length"]] for diary in diaries])
        thoughts = steps[steps["moves"] > 0]["thought"]
        first, second = (thoughts[layer]["units"].reshape(len(thoughts), -1) for layer in ("first", "policy"))
        return first / 2**FIRST_BITS, second / 2**UNIT_BITS


def _gathered(weights: Weights, exercises: Sequence[Exercise], taken: Sequence[Weights]) -> Weights:
    slopes, total = {part: np.zeros_like(values) for part, values in weights.items()}, taken[0]
    for of_rows, exercise in zip(taken, exercises, strict=True):
        exercise.text.reading.add_slopes(of_rows, weights, slopes)
        if of_rows is not total:
            for part, values in of_rows.items():
                total[part] += values
    common_slopes(total, slopes)
    slopes["links"][:-1], slopes["links"][-1] = total["links"], total["biases"]
    slopes["verdict"][:, 0] = total["verdict"]
    return slopes
