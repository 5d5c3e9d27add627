"""The kernel's whole-number network and its slopes, against a plain one in real numbers."""

import functools

import numpy as np
import pytest
from scipy import special

from analysis.commands.learn.classroom import Exercise, Manner, Text
from analysis.commands.learn.course import first_weights, open_classroom
from analysis.commands.learn.optimiser import Optimiser
from analysis.engine.options import make_match
from strategies.catalog import find_recipe
from strategies.learned import cards
from strategies.learned.layout import as_numbers, matrix
from strategies.learned.network import LAYOUTS, PARTS, size_of, spans
from strategies.learned.practice import GUEST, MENTOR, PUPIL, TEACHER
from strategies.learned.tables import GROUP, SCORE_BITS
from strategies.learned.terms import TERM_BITS, TERMS


class Practice:
    """One game with a seat in each role, and what the kernel made of it."""

    def __init__(self, name="expert", fading=0.9):
        match = make_match(strategy=["standard"] * 3 + ["expert-2"], seed=3)
        self.text = Text(match.rulebook, "a")
        self.weights = first_weights(find_recipe(name, match.rulebook))
        exercise = Exercise(self.text, match, [PUPIL, TEACHER, GUEST, MENTOR], 0, 1)
        with open_classroom(1) as classroom:
            self.slopes = classroom.play(self.weights, [exercise], Manner(fading, 0.5, 0.1))
        self.lesson = classroom._buffers[0].lesson
        self.steps = self.lesson.diary.steps[: self.lesson.diary.length]
        self.seen = np.zeros((len(self.steps), LAYOUTS["inputs"].rows))
        views = np.zeros((4, LAYOUTS["inputs"].rows))
        for place, step in enumerate(self.steps):
            changed = np.unpackbits(np.frombuffer(step.thought.changed, np.uint8), bitorder="little") > 0
            np.add.at(views[step.seat], np.array(step.rows)[changed], 1)
            np.add.at(views[step.seat], np.array(step.thought.stale)[changed], -1)
            self.seen[place] = views[step.seat]

    def table(self, weights, part):
        rules, rows = as_numbers(self.text.rules), np.zeros((LAYOUTS[part].rows, weights[part].shape[1]))
        meanings = np.maximum(matrix(cards.items(rules)) @ weights["items"], 0)
        for family, span in spans(LAYOUTS[part]):
            columns = family.columns or (family.read and family.read(rules))
            rows[family.rows] = (matrix(columns) if columns else meanings) @ weights[part][span]
        return rows

    def forward(self, weights):
        """By step, the moves' scores and the critic's output."""
        # A unit counts as on where the kernel had it on: rounding puts a few on the other side of zero.
        thoughts = np.array([as_numbers(step.thought) for step in self.steps])
        first = self.seen @ self.table(weights, "inputs")
        first *= thoughts["first"]["units"].reshape(len(first), -1)[:, : first.shape[1]] > 0
        second = first @ weights["links"][:-1] + weights["links"][-1]
        terms, shifts = self.table(weights, "terms"), np.arange(5) * TERM_BITS
        for step, units in zip(self.steps, second, strict=True):
            rows = np.array(step.thought.terms[: step.moves], int)[:, None] >> shifts & 2**TERM_BITS - 1
            assert rows.max(initial=0) < TERMS.rows
            width, thought = size_of(weights).policy, as_numbers(step.thought)
            policy = units[step.thought.group * GROUP :][:width] * (
                thought["policy"]["units"].ravel()[:width] > 0
            )
            critic = units[-GROUP:] * (thought["critic"]["units"] > 0)
            yield terms[rows].sum(axis=1) @ policy, critic @ weights["verdict"][:, 0]

    @functools.cached_property
    def roundings(self):
        """By step, how much more the kernel scored each move. Its slopes are taken there."""
        return [
            np.array(step.thought.scores[: step.moves]) / 2**SCORE_BITS - scores
            for step, (scores, _) in zip(self.steps, self.forward(self.weights), strict=True)
        ]

    def objective(self, weights):
        total = 0.0
        for step, rounding, (scores, estimate) in zip(
            self.steps, self.roundings, self.forward(weights), strict=True
        ):
            total += step.estimate_push * estimate
            if step.moves:
                logs = special.log_softmax(scores + rounding)
                total += step.move_push * logs @ step.dues[: step.moves] - step.daring * np.exp(logs) @ logs
        return total


@pytest.fixture(scope="module", params=["expert", "expert-large"])
def practice(request):
    return Practice(request.param)


def test_whole_numbers_give_nearly_the_scores_of_real_ones(practice):
    real = np.concatenate([scores for scores, _ in practice.forward(practice.weights)])
    assert len(real) > 1000
    assert np.std(np.concatenate(practice.roundings)) < 0.02 * np.std(real)


@pytest.mark.parametrize("part", PARTS)
def test_slopes_are_the_numerical_ones(practice, part):
    slope = practice.slopes[part].astype(float)
    length, dice = np.linalg.norm(slope), np.random.default_rng(1)
    for direction, typical in (
        (slope / length, length),
        (dice.normal(size=slope.shape), length),
        (dice.normal(size=slope.shape) * slope, np.linalg.norm(slope**2)),
    ):
        weights = {name: values.astype(float) for name, values in practice.weights.items()}
        up, down = (
            practice.objective(weights | {part: weights[part] + direction * by}) for by in (1e-7, -1e-7)
        )
        assert (up - down) / 2e-7 == pytest.approx(np.sum(slope * direction), abs=0.1 * typical)


def test_without_fading_an_advantage_is_the_lead_at_the_end_less_the_lead_expected():
    practice = Practice(fading=1.0)
    steps, latest, checked = practice.steps, {}, 0
    last = {step.seat: step for step in steps}
    own = {seat: practice.lesson.own_rises[seat] for seat in last}
    finals = {seat: next(s.estimate for s in steps if s.seat == seat) + own[seat] for seat in last}
    assert all(final == pytest.approx(round(final)) and 20 < final < 120 for final in finals.values())
    for step in steps:
        latest[step.seat] = step.estimate
        if step.role == PUPIL and len(latest) == 4:
            rises = {seat: finals[seat] - latest[seat] for seat in latest}
            lead = rises.pop(step.seat) - np.mean(list(rises.values()))
            assert 2 * step.move_push == pytest.approx(lead)
            checked += 1
    assert checked > 50


def test_a_mentors_dues_share_out_one_whole_and_vanish_for_its_twin():
    for name, alike in (("expert", False), ("expert-2", True)):
        steps = [step for step in Practice(name).steps if step.role == MENTOR]
        dues, chances = (
            [np.array(getattr(s, part)[: s.moves]) for s in steps] for part in ("dues", "chances")
        )
        assert [due.sum() for due in dues] == pytest.approx([1] * len(steps), abs=1e-3)
        assert np.allclose(np.concatenate(dues), np.concatenate(chances), atol=1e-4) == alike


def test_the_optimiser_climbs_a_narrow_ridge():
    dice = np.random.default_rng(2)
    inputs = dice.normal(size=(200, 12)) + 5  # nearly the same in every column
    best, weights, optimiser = dice.normal(size=(12, 3)), {"part": np.zeros((12, 3), np.float32)}, Optimiser()
    for update in range(600):
        slope = inputs.T @ inputs @ (best - weights["part"])
        optimiser.step(weights, {"part": slope.astype(np.float32)}, 0.03 * (1 - update / 600), update)
    assert np.abs(weights["part"] - best).max() < 0.1
