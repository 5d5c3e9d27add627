"""A budget of games, of time or of both, which a search spends in stages."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

PARTS = 100
_SLICE_SECONDS = 4.0  # between checkpoints
_FIRST_SLICE = 100  # games, while their speed is unknown
_LARGEST_SLICE = 100_000


@dataclass
class Budget:
    games: float  # either may be infinite
    seconds: float
    on_progress: Callable[[int], None]  # gets the PARTS just spent
    played: int = 0
    _began: float = 0.0
    _shown: int = 0

    def start(self, played: int, seconds: float) -> None:
        self.played, self._began = played, time.monotonic() - seconds

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._began

    @property
    def speed(self) -> float:
        return self.played / self.elapsed

    def count(self, games: int) -> None:
        self.played += games
        self.show(max(self.played / self.games, self.elapsed / self.seconds))

    def show(self, share: float) -> None:
        parts = max(min(int(PARTS * share), PARTS), self._shown)
        self.on_progress(parts - self._shown)
        self._shown = parts

    def seconds_until(self, mark: float) -> float:
        return mark * self.seconds - self.elapsed

    def slices(self, begin: float, end: float, done: int, unit: int) -> Iterator[int]:
        """How many units of so many games to play next, in the stage between two shares of the budget.

        A stage has its share of the games, and lasts until its end in time. It plays at least one unit. If
        an earlier stage ran late, it still gets half of its own time.
        """
        until = max(end * self.seconds, self.elapsed + (end - begin) * self.seconds / 2)
        allowed = (end - begin) * self.games / unit
        size = _FIRST_SLICE / unit
        while done == 0 or (done + 1 <= allowed and self.elapsed < until):
            units = max(1, math.floor(min(size, allowed - done)))
            began = self.elapsed
            yield units
            done += units
            span = min(_SLICE_SECONDS, until - self.elapsed)
            size = min(units * span / max(self.elapsed - began, 1e-6), 8 * units, _LARGEST_SLICE / unit)
