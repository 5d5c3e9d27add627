"""When to stop: after so many games, or once the 95% intervals are narrow enough. Loads no pandas.

The rule looks only at how wide the intervals are, never at where they lie, so stopping leaves them valid
(Chow and Robbins' fixed-width rule). It looks only at the game counts of `checks`, so it stops at the same
game however the games were shared out or interrupted.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from analysis.engine.options import MAX_GAMES
from analysis.estimates.wilson import wilson
from simcore.anachrony import names as n
from simcore.errors import BadInput
from simcore.runtime.chunker import Piece
from simcore.runtime.columns import to_numpy

FINEST, COARSEST = 0.000_01, 0.2

_LONGEST_LEAP = 8  # times the games so far
_STEP = 1000
_LARGEST_SHARE = 0.05  # above this, a number without % was more likely meant as a percentage
_PRECISION = re.compile(r"(?:±|\+/?-)?\s*((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e-?[0-9]{1,2})?)\s*(%?)")


def read_precision(value: str | float) -> float:
    """`0.2%` or `0.002`, as a share: the most that an interval may reach to either side."""
    if parts := _PRECISION.fullmatch(str(value).strip().lower().replace(",", ".")):
        share = round(float(parts[1]) / (100 if parts[2] else 1), 12)
        if not parts[2] and share > _LARGEST_SHARE:
            raise BadInput(f"--precision {parts[1]} needs its unit: did you mean {parts[1]}%?")
        if FINEST <= share <= COARSEST:
            return share
    limits = f"{percent(FINEST)} to {percent(COARSEST)}"
    raise BadInput(f"--precision must be from {limits}, as in 0.2%, not {str(value)[:40]!r}")


def percent(precision: float) -> str:
    """As `read_precision` reads it."""
    return f"{100 * precision:.10g}%"


def checks(precision: float) -> Iterator[int]:
    """The game counts at which the rule may stop: whole thousands, about 5% apart.

    The first is late enough that whatever has not happened yet is rarer than the precision.
    """
    games = _STEP * math.ceil(4 / precision / _STEP)
    while True:
        yield games
        games += _STEP * max(1, games // (20 * _STEP))


class Stop(NamedTuple):
    """With a `precision`, `games` is only a limit, and may be None."""

    games: int | None = None
    precision: float | None = None

    def goal(self, played: int = 0, reached: float = 1.0, leap: bool = False) -> int:
        """The number of games at which to look again, or `played` to stop. `reached` is the precision so far.

        Where a look is costly, `leap` skips the checks that could not pass.
        """
        most = self.games or MAX_GAMES
        if self.precision is None:
            return most
        if reached <= self.precision:
            return played
        hopeful = played * min(0.97 * (reached / self.precision) ** 2, _LONGEST_LEAP) * leap
        return min(most, next(check for check in checks(self.precision) if check > max(played, hopeful)))


class WinRateWatch:
    """Follows a run from game 0 and finds where the win rates of Paths and strategies are precise enough.

    `strategies` has each entrant's name. `stop` is None until then, and after that the number of games.
    """

    COLUMNS = ("game", "path", "entrant", "win")

    def __init__(self, precision: float, strategies: Sequence[str]) -> None:
        self.precision = precision
        self.stop: int | None = None
        self._goal = Stop(precision=precision).goal
        self._due = self._goal()
        # The groups are the Paths, one for a seat without a Path, and then the strategies.
        self._group_of_entrant = len(n.PATHS) + 1 + np.unique(strategies, return_inverse=True)[1]
        self._seats_a_game = np.maximum(np.bincount(self._group_of_entrant), 1)
        self._seats, self._twelfths = np.zeros((2, len(self._seats_a_game)))

    def read(self, stored: Iterable[pa.Table]) -> None:
        """Catch up with a stored run: chunks of its `players`, with the `COLUMNS`."""
        for chunk in stored:
            for batch in chunk.to_batches():
                names = batch["path"].dictionary.to_pylist()
                paths = np.array([*(n.PATHS.index(name.lower()) for name in names), n.NONE])
                game, entrant = (to_numpy(batch[column], np.int64) for column in ("game", "entrant"))
                path = paths[to_numpy(batch["path"].indices, np.int64)]
                self._add(game, path, entrant, to_numpy(batch["win"], np.float64))

    def follow(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """Hand on the results of the next games, and end with the last game that is needed."""
        if self.stop is None:
            for piece in pieces:
                self._add(*(piece[1][field] for field in self.COLUMNS))
                if self.stop is not None:
                    yield [records[: np.searchsorted(records["game"], self.stop)] for records in piece]
                    return
                yield piece

    @property
    def reached(self) -> float:
        """Half the width of the widest Wilson interval so far."""
        played = self._seats > 0
        together = self._seats_a_game[played]
        games, wins = self._seats[played] / together, self._twelfths[played] / 12
        low, high = wilson(wins / games, games)
        return float(((high - low) / 2 / together).max()) if played.any() else 1.0

    def _add(self, game: NDArray[Any], path: NDArray[Any], entrant: NDArray[Any], win: NDArray[Any]) -> None:
        twelfths = np.rint(12 * win)  # whole numbers add up the same in any order
        groups = np.where(path == n.NONE, len(n.PATHS), path), self._group_of_entrant[entrant]
        start, size = 0, len(self._seats)
        while self.stop is None and start < len(game):
            end = int(np.searchsorted(game, self._due))
            rows, start = slice(start, end), end
            for group in groups:
                self._seats += np.bincount(group[rows], minlength=size)
                self._twelfths += np.bincount(group[rows], twelfths[rows], size)
            if self._seats[len(n.PATHS) + 1 :].sum() == self._due * len(self._group_of_entrant):
                played, self._due = self._due, self._goal(self._due, self.reached)
                self.stop = played if played == self._due else None
            elif start < len(game):
                raise ValueError("the watch must see every game, in order from game 0")
