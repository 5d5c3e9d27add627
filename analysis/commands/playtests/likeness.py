"""Which of our players the people are most like, and how each of them did."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import special

from analysis.commands.playtests.design import Design
from analysis.commands.playtests.simulating import Outcomes
from analysis.estimates.wilson import Floats

NEAREST, POSSIBLE, RULED_OUT = "nearest", "possible", "ruled out"
_ODDS = 20  # by which the nearest must be likelier than a player that is ruled out
_ROUNDING = 1 / 12  # the variance of a score that is rounded to whole points


def likeness(design: Design, log: Outcomes, players: Mapping[str, Outcomes]) -> pd.DataFrame:
    """A row for each player, the nearest first. One is ruled out if it fits far worse, game after game."""
    fits = {name: _fits(design, log, copies) for name, copies in players.items()}
    order = sorted(fits, key=lambda name: -fits[name].sum())
    scored, rows = design.scored & ~design.solo, []
    for name in order:
        worse, score = fits[order[0]] - fits[name], players[name].score
        steady = len(worse) == 1 or _interval(worse, 0.95)[1] > 0
        out = steady and worse.sum() > math.log(_ODDS)
        means, margins = design.table_mean(score).mean(axis=0), design.margin(score).mean(axis=0)
        gap, low, high = _interval((design.table_mean(log.score)[0] - means)[scored])
        rows.append(
            {
                "strategy": name,
                "verdict": NEAREST if name == order[0] else RULED_OUT if out else POSSIBLE,
                "mean_score": _interval(means[scored])[0],
                "margin": _interval(margins[scored])[0],
                "gap": gap,
                "low": low,
                "high": high,
                "log_likelihood": fits[name].sum(),
            }
        )
    return pd.DataFrame(rows)


def _interval(values: Floats, level: float = 0.975) -> tuple[float, float, float]:
    """The mean over games, and Student's ends."""
    if (count := len(values)) < 2:
        return values[0] if count else math.nan, math.nan, math.nan
    mean, half = values.mean(), special.stdtrit(count - 1, level) * values.std(ddof=1) / math.sqrt(count)
    return mean, mean - half, mean + half


def _fits(design: Design, log: Outcomes, copies: Outcomes) -> Floats:
    """Each game's log-likelihood: of its mean score and its players' leads, or else of its winner.

    Scores count as normal, with a variance for each size of table. Leads may vary more than a player's do
    at no cost, since a table of equals is closer than one of unequal people.
    """
    count, sizes, scored = len(copies.score), design.sizes, design.scored
    chances = (copies.win.sum(axis=0) + 1 / sizes[:, None]) / (count + 1)
    fits = (log.win[0] * np.log(chances)).sum(axis=1)
    if not scored.any():
        return fits
    kinds = np.where(design.solo, 1, sizes)

    def fit(theirs: Floats, ours: Floats, freedom: Floats, may_widen: bool) -> Floats:
        own = ours.var(axis=0, ddof=1).sum(axis=1) / freedom
        variance = np.bincount(kinds, own)[kinds] / np.bincount(kinds)[kinds] * (1 + 1 / count) + _ROUNDING
        squares = ((theirs[0] - ours.mean(axis=0)) ** 2).sum(axis=1)
        if may_widen:
            variance *= max((squares / variance)[scored].sum() / freedom[scored].sum(), 1)
        return -(squares / variance + freedom * np.log(variance)) / 2

    means = design.table_mean(log.score)[..., None], design.table_mean(copies.score)[..., None]
    leads = design.lead(log.score), design.lead(copies.score)
    return np.where(scored, fit(*means, np.ones(len(sizes)), False) + fit(*leads, sizes - 1.0, True), fits)


def by_person(design: Design, log: Outcomes, copies: Outcomes) -> pd.DataFrame:
    """Each regular's wins and lead over their table, less what their Paths, Leaders and seats would give."""
    ahead = design.lead(log.score[0] - copies.score.mean(axis=0))
    chances, rows = copies.win.mean(axis=0), []
    for name in design.regulars(~design.solo):
        own = design.people == name
        lead = _interval(ahead[own & design.scored[:, None]])
        rows.append((name, int(own.sum()), log.win[0][own].sum(), chances[own].sum(), *lead))
    return pd.DataFrame(rows, columns=["person", "games", "wins", "simulated_wins", "lead", "low", "high"])
