"""Where candidates play, and what a game is worth to each."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from analysis.commands.improving.terms import in_place_of, is_insured
from analysis.engine.executor import Assignment, Jobs, OnProgress, play_many
from analysis.estimates.wilson import Floats
from simcore.anachrony.driving.match import Entrant, Match

# Each stage numbers its games from here, beyond any game of a run, so no stage meets another's deals.
SEARCH_GAMES, PLAYOFF_GAMES, CONFIRMATION_GAMES = 1 << 41, 2 << 41, 3 << 41
CURVE_GAMES = 5 << 41  # a learned player practises from 4 << 41 on

WIN_POINTS = 10.0  # what a win is worth on top of the lead
WIN_BLUR = 4.0  # in VP: a narrow loss counts for nearly as much as a narrow win, which lowers the noise

_FIELDS = ("entrant", "score", "win", "path", "leader", "condition", "evacuation_missed")


@dataclass(frozen=True)
class Arena:
    """With `against`, a candidate takes the place of each match's first entrant; else of them all."""

    matches: Sequence[Match]
    against: bool = False
    own_score: float = 0.0
    jobs: Jobs = None
    on_progress: OnProgress | None = None

    def seats(self, match: Match) -> int:
        return 1 if self.against else match.players

    def play(
        self, match: Match, tables: Sequence[Sequence[Entrant]], first: int, games: int
    ) -> dict[str, np.ndarray]:
        """Play the same deals at every table. Each result is by table, game and entrant."""
        assignments = [Assignment(_seated(match, table), first, games) for table in tables]
        with closing(play_many(assignments, self.jobs, self.on_progress)) as played:
            parts = [[results.players[name].copy() for name in _FIELDS] for results in played]
        shape = len(tables), games, match.players
        columns = [np.reshape(column, shape) for column in zip(*parts, strict=True)]
        order = columns[0].argsort(axis=2)
        found = {
            name: np.take_along_axis(column, order, 2) for name, column in zip(_FIELDS, columns, strict=True)
        }
        found["score"] += found.pop("evacuation_missed") * list(map(is_insured, match.entrants))
        return found

    def worth(self, scores: np.ndarray) -> Floats:
        """The objective: each player's lead over the rivals' mean, and a smooth bonus for winning."""
        ranked = np.sort(scores, axis=-1)
        best_rival = np.where(scores == ranked[..., -1:], ranked[..., -2:-1], ranked[..., -1:])
        winning = (1 + np.tanh((scores - best_rival) / (2 * WIN_BLUR))) / 2
        return self.own_score * scores + (1 - self.own_score) * lead(scores) + WIN_POINTS * winning


def _seated(match: Match, table: Sequence[Entrant]) -> Match:
    return replace(match, entrants=(*map(in_place_of, match.entrants, table), *match.entrants[len(table) :]))


def lead(scores: np.ndarray) -> Floats:
    """Each score less the mean of the others in its game."""
    return scores - (scores.sum(axis=-1, keepdims=True) - scores) / (scores.shape[-1] - 1)
