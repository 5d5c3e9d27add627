"""Whether a log could be one more of its simulated copies.

Every figure is worked out alike for the log and for each copy. A figure `differs` if it is further from the
usual than all but a few copies are in any figure at all (the largest-statistic test of Westfall and Young).
That needs no approximation for few games, for the players of one game, or for the simulation's own noise.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from analysis.commands.playtests.design import Design, Mask
from analysis.commands.playtests.simulating import Outcomes
from analysis.estimates.verdicts import POWER, UNDECIDED
from analysis.estimates.wilson import Floats, Z, wilson

AGREES, DIFFERS = "agrees", "differs"
FALSE_ALARMS = 0.04  # the share of logs that differ anywhere, if the simulation is right
WINS, LEAD, POINTS = "win rate", "lead", "points"
# `agrees` means that the gap is surely smaller than this: a share of wins, or VP.
TOLERANCE = {WINS: 0.10, LEAD: 2.0, POINTS: 2.0}
SKILL = "skill"  # the kind of the figures that are not about the balance
MEAN_SCORE, MARGIN, SPREAD = "Mean score", "Winning margin", "First to last"
FEW_GAMES, SAME_PEOPLE = "too few games", "the same people"
LEAST_GAMES = 5  # for a group to be tested
_LEAST_WORTH = 3  # in games, of what is left of them once the regulars' skill is taken out
_TINY = 1e-9


class Figure(NamedTuple):
    """The arrays have the log's value first, and then each copy's."""

    kind: str
    name: str
    measure: str
    games: int
    plain: Floats
    tested: Floats  # the same, but for the regulars' skill, and from any origin
    scatter: Floats  # how much more than usual single games vary, or 1
    doubt: str = ""  # why it cannot be tested


def judge(design: Design, log: Outcomes, copies: Outcomes) -> pd.DataFrame:
    """A row for each figure, with its `verdict`."""
    score, win = np.concatenate([log.score, copies.score]), np.concatenate([log.win, copies.win])
    figures = [*_skill(design, score, win), *_balance(design, score, win)]
    tested = [figure for figure in figures if not figure.doubt]
    furthest = np.max([_distances(figure) for figure in tested] or [np.zeros(len(score))], axis=0)
    # For planning only: the distance that it takes to differ, and some more to reach it four times in five.
    reach = special.ndtri(1 - FALSE_ALARMS / 2 / len(figures)) + special.ndtri(POWER)
    return pd.DataFrame([_row(figure, furthest, reach, len(design.sizes)) for figure in figures])


def _distances(figure: Figure) -> Floats:
    values = figure.tested
    return abs(values - values.mean()) / (values.std() + _TINY) / figure.scatter


def _scatter(residuals: Floats) -> Floats:
    squares = (residuals**2).reshape(len(residuals), -1).sum(axis=1)
    return np.sqrt(np.maximum(squares / (squares.mean() + _TINY), 1))


def _skill(design: Design, score: Floats, win: Floats) -> Iterator[Figure]:
    usual = design.scored & ~design.solo
    for name, measure, values, games in (
        (MEAN_SCORE, POINTS, design.table_mean(score), usual),
        (MARGIN, POINTS, design.margin(score), usual),
        (SPREAD, POINTS, design.spread(score), usual),
        ("Score against the Chronobot", POINTS, score[..., 0], design.scored & design.solo),
        ("Wins against the Chronobot", WINS, win[..., 0], design.solo),
    ):
        if count := int(games.sum()):
            means, residuals = values[:, games].mean(axis=1), values[:, games] - values[:, games].mean(axis=0)
            scatter = _scatter(residuals - residuals.mean(axis=1, keepdims=True))
            doubt = FEW_GAMES * (measure == WINS and count < LEAST_GAMES)
            yield Figure(SKILL, name, measure, count, means, means, scatter, doubt)


def _balance(design: Design, score: Floats, win: Floats) -> Iterator[Figure]:
    scored, lead = design.scored & ~design.solo, design.lead(score)
    residuals = (lead - lead.mean(axis=0))[:, scored]
    groups = list(design.groups())
    uneven = _with_uneven_skill(design, score, win, residuals)
    yield from _of_groups(design, groups, WINS, ~design.solo, win, uneven, np.ones(len(win)))
    yield from _of_groups(design, groups, LEAD, scored, lead, lead, _scatter(residuals))


def _with_uneven_skill(design: Design, score: Floats, win: Floats, residuals: Floats) -> Floats:
    """Among unequal people the better one wins, whatever the Path, which draws all win rates together.

    So if the log's leads clearly vary more than the copies', those get as much more luck, and new winners.
    """
    squares = (residuals**2).sum(axis=(1, 2))
    if squares[0] <= np.quantile(squares[1:], 0.95):
        return win
    freedom = (design.sizes - 1)[design.scored & ~design.solo].sum()
    deviation = math.sqrt(max(squares[0] - squares[1:].mean(), 0) / freedom)
    lucky = score[1:] + np.random.default_rng(0).normal(0, deviation, score[1:].shape)
    winners = np.where(design.present, lucky, -np.inf).argmax(axis=2)
    return np.concatenate([win[:1], np.eye(win.shape[2])[winners]])


def _of_groups(
    design: Design,
    groups: Sequence[tuple[str, str, Mask]],
    measure: str,
    games: Mask,
    plain: Floats,
    tested: Floats,
    scatter: Floats,
) -> Iterator[Figure]:
    if not groups:
        return
    members = np.array([each for _, _, each in groups]) & games[:, None]
    plain, tested = plain.reshape(len(plain), -1), tested.reshape(len(tested), -1)
    for (kind, name, _), own, weights in zip(groups, members, design.contrasts(members, games), strict=True):
        if count := int(own.sum()):
            means = plain[:, own.ravel()].mean(axis=1)
            worth = count * weights[own].sum() / design.lead(own.astype(float))[own].sum()
            doubt = FEW_GAMES if count < LEAST_GAMES else SAME_PEOPLE if worth < _LEAST_WORTH else ""
            values = means if doubt else tested @ weights.ravel() / worth
            yield Figure(kind, name, measure, count, means, values, scatter, doubt)


def _row(figure: Figure, furthest: Floats, reach: float, logged: int) -> dict[str, object]:
    people, simulated, copies = figure.plain[0], figure.plain[1:].mean(), figure.tested[1:]
    gap = figure.tested[0] - copies.mean()
    error = copies.std(ddof=1) * math.sqrt(1 + 1 / len(copies)) * figure.scatter[0]
    half = Z * figure.plain[1:].std(ddof=1) * figure.scatter[0]
    low, high = (
        map(float, wilson(people, figure.games)) if figure.measure == WINS else (people - half, people + half)
    )
    corrected_p = math.nan if figure.doubt else (furthest >= _distances(figure)[0] - _TINY).mean()
    tolerance = TOLERANCE[figure.measure]
    # Where a result is all but certain the copies hardly vary, so the people's interval must be narrow too.
    close = not figure.doubt and abs(gap) + Z * error <= tolerance and high - low <= 2 * tolerance
    needed = math.nan if figure.doubt == SAME_PEOPLE else logged * (reach * error / tolerance) ** 2
    gap = math.nan if figure.doubt else gap
    return {
        "kind": figure.kind,
        "name": figure.name,
        "measure": figure.measure,
        "games": figure.games,
        "people": people,
        "low": low,
        "high": high,
        "simulated": simulated,
        "verdict": DIFFERS if corrected_p <= FALSE_ALARMS else AGREES if close else UNDECIDED,
        "gap": gap,
        "gap_low": gap - Z * error,
        "gap_high": gap + Z * error,
        "corrected_p": corrected_p,
        "games_needed": np.ceil(needed),
        "doubt": figure.doubt,
    }
