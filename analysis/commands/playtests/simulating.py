"""Playing each logged table again and again."""

import base64
import functools
import zlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.commands.playtests.log import Game
from analysis.engine.executor import Assignment, play_many
from analysis.engine.workspace import Workspace
from analysis.estimates.wilson import Floats
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from simcore.runtime.chunker import CHUNK_GAMES
from strategies import catalog


class Outcomes(NamedTuple):
    """By copy of the log, game and player, in the log's order. Where there is no player, they are 0."""

    score: Floats
    win: Floats

    def first(self, copies: int) -> "Outcomes":
        return Outcomes(self.score[:copies], self.win[:copies])


def logged(games: Sequence[Game]) -> Outcomes:
    """The log itself, as one copy. Scores that it lacks are 0."""
    score, win = np.zeros((2, 1, len(games), n.MAX_PLAYERS))
    for number, game in enumerate(games):
        for at, player in enumerate(game.players):
            score[0, number, at], win[0, number, at] = player.score or 0, player.win
    return Outcomes(score, win)


def simulate(work: Workspace, match: Match, games: Sequence[Game], copies: int) -> Outcomes:
    """So many games of the match's first entrant at each table. No two tables share their luck."""
    player = match.entrants[0]
    solo = (player, catalog.load_strategy("chronobot", match.rulebook))
    assignments = [
        Assignment(
            replace(
                match,
                entrants=solo if game.solo else (player,) * len(game.players),
                places=tuple(each.place for each in game.players),
            ),
            number * copies,
            copies,
        )
        for number, game in enumerate(games)
    ]
    step = max(CHUNK_GAMES // copies, 1)
    blocks = (assignments[start : start + step] for start in range(0, len(games), step))
    texts = [work.once(functools.partial(_play, work, block), copies * len(block)) for block in blocks]
    data = b"".join(zlib.decompress(base64.b64decode(text)) for text in texts)
    played: NDArray[np.int32] = np.frombuffer(data, "<i4").reshape(len(games), copies, n.MAX_PLAYERS, 2)
    # Seats that are not logged go round in order, so unshuffled, a copy would have the same at every table.
    rng = np.random.default_rng(match.seed)
    score, won = np.array([rng.permutation(table) for table in played], float).transpose(3, 1, 0, 2)
    return Outcomes(score, won / won.sum(axis=2, keepdims=True))


def _play(work: Workspace, assignments: Sequence[Assignment]) -> str:
    """Each player's score and whether they won, as text for the checkpoint."""
    played = np.zeros((len(assignments), assignments[0].games, n.MAX_PLAYERS, 2), "<i4")
    with closing(play_many(assignments, work.jobs, work.advance)) as results:
        for table, assignment, result in zip(played, assignments, results, strict=True):
            rows = result.players
            table[rows["game"] - assignment.first, rows["entrant"]] = np.c_[rows["score"], rows["win"] > 0]
    return base64.b64encode(zlib.compress(played.tobytes())).decode()
