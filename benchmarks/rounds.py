"""What the parts of `speed.py` share: contenders take turns, and each figure is the median of the rounds."""

import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from analysis.engine.options import make_match
from simcore.anachrony.driving.batch import BATCH_GAMES, BatchPlayer
from simcore.anachrony.driving.match import Match

SEED = 1


@dataclass(frozen=True)
class Plan:
    strategy: str
    rounds: int
    seconds: float
    games: int
    whole_rounds: int

    def longer(self) -> "Plan":
        """For a part whose rounds are long."""
        return replace(self, rounds=self.whole_rounds)

    def medians(self, contenders: Mapping[str, Callable[[], float]]) -> dict[str, float]:
        return self.medians_of(lambda: {name: measure() for name, measure in contenders.items()})

    def medians_of(self, one_round: Callable[[], Mapping[str, float]]) -> dict[str, float]:
        rounds = [one_round() for _ in range(self.rounds)]
        return {name: statistics.median(figures[name] for figures in rounds) for name in rounds[0]}


def timed(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def four_of(strategy: str) -> Match:
    return make_match(players=4, seed=SEED, strategy=strategy)


def kernel_rate(player: BatchPlayer, seconds: float) -> float:
    """Games a second on this thread, with nothing done to the results."""
    played, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        count = min(BATCH_GAMES, played // 8 + 1)
        player.play(played, count)
        played += count
    return played / elapsed


def show(label: str, figure: str, remark: str = "") -> None:
    print(f"  {label:<28}{figure:>24}   {remark}".rstrip(), flush=True)
