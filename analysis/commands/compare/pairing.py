"""Playing rule variants on the same seeds as their baseline, and adding up what differs."""

from collections.abc import Generator, Sequence
from contextlib import closing

import pandas as pd

from analysis.commands.whatif.measures import (
    BY_KIND,
    OF_GAMES,
    in_order,
    items_built,
    labelled,
    player_measures,
)
from analysis.engine import terminal
from analysis.engine.collecting import Played
from analysis.engine.executor import Assignment, Jobs, OnProgress, play_many
from analysis.engine.options import MAX_GAMES
from analysis.engine.stopping import checks, percent
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Totals
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.tables import to_tables
from simcore.runtime.chunker import CHUNK_GAMES

_CHUNKS_AHEAD = 16  # asked for at once, so that games go on while a chunk is measured
_LONGEST_LEAP = 8  # times the games so far, before the widths are looked at again


class Effects:
    """What differs between a baseline and one variant, fed some whole games of each at a time."""

    def __init__(self) -> None:
        self._totals = Totals()

    def add(self, baseline: Played, variant: Played) -> None:
        """Games with the same number are pairs. A game in only one arm counts as independent."""
        arms = baseline, variant
        before, after = (player_measures(arm.players) for arm in arms)
        for kind, measures in BY_KIND.items():
            if kind != "strategy" or any(len(rows[kind].cat.categories) > 1 for rows in (before, after)):
                self._totals.add(kind, paired, before, after, measures, () if kind == "all" else kind)
        self._totals.add("game", paired, baseline.games, variant.games, OF_GAMES)
        items = list(dict.fromkeys(item for arm in arms for item in arm.builds["item"].cat.categories))
        before, after = (items_built(arm.games, arm.builds, items) for arm in arms)
        self._totals.add("item", paired, before, after, list(before.columns[1:]))

    def table(self) -> pd.DataFrame:
        """`measure`, `group` and its `kind`, and then the columns of `estimates.paired`."""
        return in_order([labelled(kind, table) for kind, table in self._totals.tables().items()])


def play_together(
    matches: Sequence[Match], games: range, jobs: Jobs, on_progress: OnProgress | None
) -> Generator[tuple[int, Played], None, None]:
    """A chunk of games of each match in turn, with the match's place, and then the next chunk of each."""
    firsts = games[::CHUNK_GAMES]
    for start in range(0, len(firsts), _CHUNKS_AHEAD):
        assignments = [
            Assignment(match, first, min(CHUNK_GAMES, games.stop - first))
            for first in firsts[start : start + _CHUNKS_AHEAD]
            for match in matches
        ]
        with closing(play_many(assignments, jobs, on_progress)) as results:
            for number, result in enumerate(results):
                place = number % len(matches)
                yield place, Played(to_tables(matches[place], result))


def widest(effects: pd.DataFrame) -> float:
    """Half the widest interval of those that `--precision` governs: Paths' and strategies' win rates."""
    rows = effects[(effects["measure"] == "win_rate") & effects["kind"].isin(["path", "strategy"])]
    return float((rows["high"] - rows["low"]).max() / 2)


def play_pairs(
    baseline: Match,
    variants: Sequence[Match],
    games: int | None,
    jobs: Jobs,
    progress: bool | OnProgress = False,
    precision: float | None = None,
    first: int = 0,
) -> list[pd.DataFrame]:
    """`Effects.table` for each variant, from the same games of each match. The baseline is played once.

    With a `precision`, `games` is the most to play, or None for no limit.
    """
    matches, effects = [baseline, *variants], [Effects() for _ in variants]
    most, played, label = games or MAX_GAMES, 0, f"Seed {baseline.seed}"
    goal = most if precision is None else min(most, next(checks(precision)))
    while True:
        with (
            terminal.progress(label, (goal - played) * len(matches), progress) as on_progress,
            closing(play_together(matches, range(first + played, first + goal), jobs, on_progress)) as chunks,
        ):
            for place, chunk in chunks:
                if place == 0:
                    baseline_chunk = chunk
                else:
                    effects[place - 1].add(baseline_chunk, chunk)
        tables, played = [each.table() for each in effects], goal
        reached = max(map(widest, tables))
        if precision is None or reached <= precision or played == most:
            return tables
        # Checks that could not pass are skipped. Which those are depends on the games alone.
        hopeful = played * min(0.97 * (reached / precision) ** 2, _LONGEST_LEAP)
        goal = min(most, next(check for check in checks(precision) if check > max(played, hopeful)))
        label = f"From ±{reached:.2%} toward ±{percent(precision)}"


def games_in(effects: pd.DataFrame) -> int:
    """The number of pairs behind a table of effects."""
    return int(effects["games"].max())
