"""From tallies to the rows of the picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from analysis.estimates.intervals import rate_differences, rate_table
from analysis.estimates.verdicts import FINDING, judge
from analysis.lab.picture.tallies import Tally
from analysis.pages.charts.shares import HEADINGS
from simcore.anachrony import names as n

LEAST_GAMES = 100  # with fewer, the bars only jump about
_AXIS_STEP = 0.05
_PATH_ORDER = [*(path.capitalize() for path in n.PATHS), ""]


@dataclass
class Row:
    """A group in each variant: its row of `rate_table`, or None if it has no games there."""

    kind: str
    name: str
    path: str
    rates: list[Any]
    change: Any = None  # a row of `rate_differences`
    changed_surely: bool = False
    key: str = ""  # of a Leader or condition in the rules

    @property
    def card(self) -> str:
        """Where the bench has its values."""
        if self.kind == "seats":
            return "game"
        return f"{self.kind}.{self.path.lower() if self.kind == 'paths' else self.key}"


@dataclass
class Picture:
    fair: float
    games: list[int]
    rows: list[Row] = field(default_factory=list)
    alike: bool = False  # whether two variants have had the very same wins

    @property
    def sections(self) -> list[tuple[str, list[Row]]]:
        """The rows keep their order as games come in."""
        by_path = sorted(self.rows, key=lambda row: _PATH_ORDER.index(row.path))
        return [(heading, [row for row in by_path if row.kind == kind]) for kind, heading in HEADINGS.items()]

    @property
    def axis(self) -> tuple[float, float]:
        rates = [self.fair, *(rate.win_rate for row in self.rows for rate in row.rates if rate)]
        low, high = math.floor(min(rates) / _AXIS_STEP - 0.25), math.ceil(max(rates) / _AXIS_STEP + 0.25)
        return max(low * _AXIS_STEP, 0), min(high * _AXIS_STEP, 1)

    @property
    def largest_change(self) -> Row | None:
        sure = (row for row in self.rows if row.changed_surely)
        return max(sure, key=lambda row: abs(row.change.difference), default=None)

    def furthest(self, column: int) -> Row | None:
        """The group that is furthest from fair in one variant, unless another's interval reaches as far."""
        shown = [(row, rate) for row in self.rows if (rate := row.rates[column])]
        for row, rate in shown:
            least = max(rate.low - self.fair, self.fair - rate.high)
            others = (other for _, other in shown if other is not rate)
            if all(self.fair - least < other.low and other.high < self.fair + least for other in others):
                return row
        return None

    def direction(self, row: Row) -> str:
        """Whether a sure change has led "nearer" to fair or "further" from it, if the intervals tell.

        A fall leads nearer just when the mean of the two rates is above fair, and a rise when it is below.
        """
        if not row.changed_surely:
            return ""
        above = sum(rate.low for rate in row.rates) > 2 * self.fair
        below = sum(rate.high for rate in row.rates) < 2 * self.fair
        if not (above or below):
            return ""
        return "nearer" if above == (row.change.difference < 0) else "further"


def picture_of(tallies: Sequence[Tally]) -> Picture:
    """Groups are matched by their keys, so one that is renamed keeps its row, under the later name."""
    counted = [tally.counted for tally in tallies]
    picture = Picture(1 / tallies[0].match.players, [games for games, _ in counted])
    rows: dict[str, Row] = {}
    tables = []
    for column, (tally, (games, sums)) in enumerate(zip(tallies, counted, strict=True)):
        table = tally.scoreboard.table(sums * (games >= LEAST_GAMES))
        table.index = pd.Index(tally.scoreboard.keys)[table.index]
        tables.append(table)
        for key, rate in zip(table.index, rate_table(table, "win_rate").itertuples(), strict=True):
            row = rows.setdefault(key, Row("", "", "", [None] * len(tallies)))
            row.kind, row.name, row.path = str(rate.kind), str(rate.group), str(rate.path)
            row.key, row.rates[column] = key.split(" ", 2)[2], rate
    picture.rows = list(rows.values())
    picture.alike = len(tables) == 2 and bool(rows) and np.array_equal(counted[0][1], counted[1][1])
    if len(tables) == 2 and len(both := tables[0].index.intersection(tables[1].index)):
        changes = rate_differences(tables[1].loc[both], tables[0].loc[both]).assign(key=both)
        for change in judge(changes, threshold=0).itertuples():
            row = rows[str(change.key)]
            row.change, row.changed_surely = change, str(change.verdict) == FINDING
    return picture
