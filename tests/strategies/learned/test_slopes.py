"""The kernel's whole-number network and its slopes, against a plain one in real numbers."""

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
from strategies.learned.network import LAYOUTS, WIDTHS, spans
from strategies.learned.practice import GUEST, PUPIL, TEACHER
from strategies.learned.tables import POLICY_UNITS, SCORE_BITS
from strategies.learned.terms import TERM_BITS, TERMS


class Practice:
    """One game with a seat in each role, and what the kernel made of it."""

    def __init__(self, fading=0.9):
        match = make_match(strategy="standard", players=3, seed=3)
        self.text = Text(match.rulebook, "a")
        self.weights = first_weights(find_recipe("expert", match.rulebook), 0)
        exercise = Exercise(self.text, match, [PUPIL, TEACHER, GUEST], 0, 1)
        with open_classroom(1) as classroom:
            self.slopes = classroom.play(self.weights, [exercise], Manner(fading, 0.5, 0.1))
        self.lesson = classroom._buffers[0].lesson
        self.steps = self.lesson.diary.steps[: self.lesson.diary.length]
        self.seen = np.zeros((len(self.steps), LAYOUTS["inputs"].rows))
        views = np.zeros((3, LAYOUTS["inputs"].rows))
        for place, step in enumerate(self.steps):
            for swap in step.thought.swaps[: step.thought.changes]:
                views[step.seat, swap & 0xFFFF] += 1
                views[step.seat, swap >> 16] -= 1
            self.seen[place] = views[step.seat]

    def table(self, weights, part):
        rules, rows = as_numbers(self.text.rules), np.zeros((LAYOUTS[part].rows, WIDTHS[part]))
        meanings = np.maximum(matrix(cards.items(rules)) @ weights["items"], 0)
        for family, span in spans(LAYOUTS[part]):
            columns = family.columns or (family.read and family.read(rules))
            rows[family.rows] = (matrix(columns) if columns else meanings) @ weights[part][span]
        return rows

    def forward(self, weights):
        """By step, the moves' scores and the critic's output."""
        first = np.maximum(self.seen @ self.table(weights, "inputs"), 0)
        second = np.maximum(first @ weights["links"][:-1] + weights["links"][-1], 0)
        terms, shifts = self.table(weights, "terms"), np.arange(5) * TERM_BITS
        for step, units in zip(self.steps, second, strict=True):
            rows = np.array(step.thought.terms[: step.moves], int)[:, None] >> shifts & 2**TERM_BITS - 1
            assert rows.max(initial=0) < TERMS.rows
            yield (
                terms[rows].sum(axis=1) @ units[:POLICY_UNITS],
                units[POLICY_UNITS:] @ weights["verdict"][:, 0],
            )

    def objective(self, weights):
        total = 0.0
        for step, (scores, estimate) in zip(self.steps, self.forward(weights), strict=True):
            total += step.estimate_push * estimate
            if step.moves:
                logs = special.log_softmax(scores)
                total += step.move_push * logs[step.chosen] - step.daring * np.exp(logs) @ logs
        return total


@pytest.fixture(scope="module")
def practice():
    return Practice()


def test_whole_numbers_give_nearly_the_scores_of_real_ones(practice):
    pairs = [
        (np.array(step.thought.scores[: step.moves]) / 2**SCORE_BITS, scores)
        for step, (scores, _) in zip(practice.steps, practice.forward(practice.weights), strict=True)
    ]
    whole, real = map(np.concatenate, zip(*pairs, strict=True))
    assert len(real) > 1000
    assert np.std(whole - real) < 0.02 * np.std(real)


@pytest.mark.parametrize("part", WIDTHS)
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
        # Rounding puts a few units on the other side of zero.
        assert (up - down) / 2e-7 == pytest.approx(np.sum(slope * direction), abs=0.2 * typical)


def test_without_fading_an_advantage_is_the_lead_at_the_end_less_the_lead_expected():
    practice = Practice(fading=1.0)
    steps, latest, checked = practice.steps, {}, 0
    last = {step.seat: step for step in steps}
    own = {seat: practice.lesson.own_rises[seat] for seat in last}
    finals = {seat: next(s.estimate for s in steps if s.seat == seat) + own[seat] for seat in last}
    assert all(final == pytest.approx(round(final)) and 20 < final < 120 for final in finals.values())
    for step in steps:
        latest[step.seat] = step.estimate
        if step.role == PUPIL and len(latest) == 3:
            rises = {seat: finals[seat] - latest[seat] for seat in latest}
            lead = rises.pop(step.seat) - np.mean(list(rises.values()))
            assert 2 * step.move_push == pytest.approx(lead)
            checked += 1
    assert checked > 50


def test_the_optimiser_climbs_a_narrow_ridge():
    dice = np.random.default_rng(2)
    inputs = dice.normal(size=(200, 12)) + 5  # nearly the same in every column
    best, weights, optimiser = dice.normal(size=(12, 3)), {"part": np.zeros((12, 3), np.float32)}, Optimiser()
    for update in range(600):
        slope = inputs.T @ inputs @ (best - weights["part"])
        optimiser.step(weights, {"part": slope.astype(np.float32)}, 0.03 * (1 - update / 600), update)
    assert np.abs(weights["part"] - best).max() < 0.1
