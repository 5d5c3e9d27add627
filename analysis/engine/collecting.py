"""A baseline and many arms on the same seeds, where each arm changes one player."""

from collections.abc import Generator, Hashable, Mapping
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analysis.engine.executor import Assignment, Jobs, OnProgress, play_many
from simcore.anachrony.driving.match import Entrant, Match
from simcore.anachrony.driving.tables import to_tables
from simcore.runtime.chunker import CHUNK_GAMES

Name = TypeVar("Name", bound=Hashable)

SUBJECT = 0  # the entrant that arms replace, who takes every seat and Path in turn


class Played:
    """Some consecutive games of one arm, as a run's tables."""

    def __init__(self, tables: Mapping[str, pa.Table]) -> None:
        self._tables = tables

    @cached_property
    def games(self) -> pd.DataFrame:
        return self._tables["games"].to_pandas()

    @cached_property
    def players(self) -> pd.DataFrame:
        return self._tables["players"].to_pandas()

    @cached_property
    def builds(self) -> pd.DataFrame:
        return self._tables["builds"].to_pandas()

    @cached_property
    def own(self) -> pd.DataFrame:
        """The rows of the player whom the arms change. They line up with `games`, and with other arms'."""
        return self._tables["players"].filter(pc.field("entrant") == SUBJECT).to_pandas()

    def before(self, game: int) -> "Played":
        if self._tables["games"]["game"][-1].as_py() < game:
            return self
        return Played({name: table.filter(pc.field("game") < game) for name, table in self._tables.items()})


def with_subject(match: Match, entrant: Entrant) -> Match:
    return replace(match, entrants=(*match.entrants[:SUBJECT], entrant, *match.entrants[SUBJECT + 1 :]))


def games_to_play(arms: Mapping[Any, Entrant], games: int | Mapping[Any, int]) -> int:
    """How many games `play_arms` plays, with the baseline's."""
    counts = list(_counts(arms, games).values())
    return sum(counts) + max(counts, default=0)


def _counts(arms: Mapping[Name, Entrant], games: int | Mapping[Name, int]) -> dict[Name, int]:
    return {name: games[name] if isinstance(games, Mapping) else games for name in arms}


def play_arms(
    match: Match,
    arms: Mapping[Name, Entrant],
    games: int | Mapping[Name, int],
    jobs: Jobs = None,
    on_progress: OnProgress | None = None,
    chunk_games: int = CHUNK_GAMES,
) -> Generator[tuple[Name, Played, Played], None, None]:
    """For each chunk of games and each arm: the arm's name, the baseline, and the arm's own games.

    The baseline is `match`, and is played once. `games` is for every arm, or by arm.
    """
    counts = _counts(arms, games)
    most = max(counts.values(), default=0)
    matches = {name: with_subject(match, entrant) for name, entrant in arms.items()}
    for first in range(0, most, chunk_games):
        names = [name for name in arms if counts[name] > first]
        wanted = [(match, most), *((matches[name], counts[name]) for name in names)]
        assignments = [Assignment(each, first, min(chunk_games, end - first)) for each, end in wanted]
        with closing(play_many(assignments, jobs, on_progress)) as results:
            baseline = Played(to_tables(match, next(results)))
            for name, result in zip(names, results, strict=True):
                yield name, baseline.before(counts[name]), Played(to_tables(matches[name], result))
