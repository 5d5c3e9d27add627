"""The smallest single edits that give one Path, Leader, condition or seat its fair share."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from analysis.commands.patching.edits import edit_in_words
from analysis.commands.patching.ladders import Ladder, ladders
from analysis.commands.patching.levers import patched
from analysis.commands.patching.scoreboard import NAMED_BY
from analysis.commands.whatif.answer import value_text
from analysis.engine.collecting import Experiment, Played, collect
from analysis.engine.workspace import Workspace
from analysis.estimates.sums import Totals
from analysis.estimates.verdicts import UNDECIDED
from analysis.estimates.wins import win_rates
from simcore.anachrony.driving.match import Match

NEAR = 0.02  # of win rate: so near to the fair share is fair
FAIR, STRONG, WEAK = "about fair", "too strong", "too weak"
COLUMNS = ["kind", "group", "edit", "set", "games", "win_rate", "low", "high", "fair", "verdict"]

# Shares of a group's games: as it is, at the top of each ladder, on the likely rungs, and to confirm.
_AS_IT_IS, _TOPS, _RUNGS, _CONFIRMING = 0.05, 0.3, 0.3, 0.35
_CLIMBED, _SHOWN = 4, 3  # ladders
_FIRST_GAME, _STAGE_GAMES = 6 << 41, 1 << 38  # each stage has its own deals, which nothing else plays


class Rate(NamedTuple):
    games: int
    win_rate: float
    low: float
    high: float


def find_remedies(
    work: Workspace, match: Match, groups: Sequence[tuple[str, str]], games: int
) -> pd.DataFrame:
    """For each (kind, name), up to three edits, best first, from about so many games of each.

    The rates are from games that had no part in choosing the edits. A group that is not surely out of
    balance gets no rows.
    """
    rows = [row for group in groups for row in _Remedies(work, match, *group, games).find()]
    return pd.DataFrame(rows, columns=COLUMNS)


def verdict(rate: Rate, fair: float) -> str:
    if abs(rate.win_rate - fair) <= NEAR:
        return FAIR if rate.high - rate.low <= 2 * NEAR else UNDECIDED
    return STRONG if rate.low > fair else WEAK if rate.high < fair else UNDECIDED


def _measure(kind: str, name: str, totals: Totals, arm: Played) -> None:
    column = NAMED_BY[kind]
    rows = arm.of_players(["game", column, "win"])
    totals.add("rate", win_rates, rows[rows[column] == (int(name[-1]) if kind == "seats" else name)], column)


class _Remedies:
    def __init__(self, work: Workspace, match: Match, kind: str, name: str, games: int) -> None:
        self.work, self.match, self.kind, self.name, self.games = work, match, kind, name, games
        self.fair, self._stage = 1 / match.players, 0

    def find(self) -> list[dict[str, Any]]:
        [now] = self._play([{}], _AS_IT_IS)
        if (state := verdict(now, self.fair)) not in (STRONG, WEAK):
            self.work.skip(round((1 - _AS_IT_IS) * self.games))
            return []
        offered = map(self._playable, ladders(self.match.rulebook, self.kind, self.name, state == STRONG))
        every = [ladder for ladder in offered if ladder.rungs]
        tops = self._play([{ladder.key: ladder.rungs[-1]} for ladder in every], _TOPS)
        # How far up each ladder the fair share lies, if the log-odds rise evenly. Its top is at 1.
        heights = [
            self._odds(now) / gain if (gain := self._odds(now) - self._odds(top)) * self._odds(now) > 0 else 0
            for top in tops
        ]
        helping = [(ladder, height) for ladder, height in zip(every, heights, strict=True) if height]
        helping.sort(key=lambda pair: (max(pair[1], 1.1), pair[0].novelty, pair[1] * len(pair[0].rungs)))
        return self._confirm(self._climb(helping[:_CLIMBED]), now)

    def _climb(self, likely: Sequence[tuple[Ladder, float]]) -> list[tuple[Ladder, Any]]:
        """The best rung of each ladder. Returns diminish, so two of the three tried are on the low side."""
        tries = [
            (ladder, ladder.rungs[rung - 1])
            for ladder, height in likely
            for rung in _around(min(height, 1) * len(ladder.rungs), len(ladder.rungs))
        ]
        rates = self._play([{ladder.key: value} for ladder, value in tries], _RUNGS)
        best: dict[int, tuple[float, Ladder, Any]] = {}
        for (ladder, value), rate in zip(tries, rates, strict=True):
            gap = abs(rate.win_rate - self.fair)
            if id(ladder) not in best or gap < best[id(ladder)][0]:
                best[id(ladder)] = gap, ladder, value
        ranked = sorted(best.values(), key=lambda found: max(found[0], NEAR))
        return [(ladder, value) for _, ladder, value in ranked[:_SHOWN]]

    def _confirm(self, edits: Sequence[tuple[Ladder, Any]], now: Rate) -> list[dict[str, Any]]:
        """Only those that surely help."""
        rates = self._play([{ladder.key: value} for ladder, value in edits], _CONFIRMING)
        rows = [
            {
                "kind": self.kind,
                "group": self.name,
                "edit": edit_in_words(self.match.rulebook, ladder.key, value),
                "set": f"{ladder.key}={value_text(value)}",
                **rate._asdict(),
                "fair": self.fair,
                "verdict": verdict(rate, self.fair),
            }
            for (ladder, value), rate in zip(edits, rates, strict=True)
            if abs(rate.win_rate - self.fair) < abs(now.win_rate - self.fair)
            and not rate.low <= now.win_rate <= rate.high
        ]
        return sorted(rows, key=lambda row: max(abs(row["win_rate"] - self.fair), NEAR))

    def _playable(self, ladder: Ladder) -> Ladder:
        rulebook, players = self.match.rulebook, [self.match.players]
        return ladder._replace(rungs=[v for v in ladder.rungs if patched(rulebook, {ladder.key: v}, players)])

    def _odds(self, rate: Rate) -> float:
        """The log-odds of winning, less those of a fair share."""
        return float(special.logit(np.clip(rate.win_rate, 0.005, 0.995)) - special.logit(self.fair))

    def _play(self, patches: Sequence[dict[str, Any]], share: float) -> list[Rate]:
        games = max(round(share * self.games / max(len(patches), 1)), 1)
        first, self._stage = _FIRST_GAME + self._stage * _STAGE_GAMES, self._stage + 1
        measure, rulebook = partial(_measure, self.kind, self.name), self.match.rulebook
        arms = [replace(self.match, rulebook=rulebook.changed(patch)) for patch in patches]
        found = collect(
            self.work, [Experiment([arm], games, measure, at, first) for at, arm in enumerate(arms)]
        )
        tables = (found[at]["rate"][list(Rate._fields)] for at in range(len(arms)))
        unseen = Rate(0, self.fair, 0, 1)
        return [next(map(Rate._make, table.itertuples(index=False)), unseen) for table in tables]


def _around(rung: float, top: int) -> list[int]:
    return sorted({min(max(each, 1), top) for each in (round(0.6 * rung), math.floor(rung), math.ceil(rung))})
