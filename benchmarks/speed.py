"""Speed, side by side in one run: `python benchmarks/speed.py [PART]...`. Run it on an idle machine.

Within a part the contenders take turns, round after round, and each figure is the median of the rounds.
"""

import importlib.util
import itertools
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import click

from analysis.options import game_count, make_match
from analysis.workforce import play
from simcore.anachrony.batch import BATCH_GAMES, BatchPlayer
from simcore.anachrony.match import Match
from simcore.threads import available_cores

SEED = 1


@dataclass(frozen=True)
class Plan:
    strategies: tuple[str, ...]
    rounds: int
    seconds: float
    games: int

    def medians(self, contenders: Mapping[str, Callable[[], float]]) -> dict[str, float]:
        rounds = [{name: measure() for name, measure in contenders.items()} for _ in range(self.rounds)]
        return {name: statistics.median(figures[name] for figures in rounds) for name in contenders}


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


def catanatron_rate(seconds: float) -> float:
    from catanatron import Color, Game, RandomPlayer

    seeds, played, began = itertools.count(SEED), 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        Game([RandomPlayer(color) for color in Color], seed=next(seeds)).play()
        played += 1
    return played / elapsed


def threaded_rate(match: Match, games: int, jobs: int) -> float:
    pieces = play(match, 0, games, jobs)
    return games / timed(lambda: sum(1 for _ in pieces))


def command_seconds(strategy: str, games: int, cache: str | None = None) -> float:
    """The whole of `anasim run --no-report`, from the start of the process to its end."""
    environment = {**os.environ, **({"ANASIM_CACHE_DIR": cache} if cache else {})}
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "anasim", "run", "--no-report", f"--seed={SEED}", f"--out={out}"]
        command += [f"--games={games}", f"--strategy={strategy}"]
        return timed(lambda: subprocess.run(command, env=environment, check=True, capture_output=True))


def show(label: str, figure: str, remark: str = "") -> None:
    print(f"  {label:<28}{figure:>22}   {remark}".rstrip(), flush=True)


def one_core(plan: Plan) -> None:
    """One core, four players"""
    contenders = {s: partial(kernel_rate, BatchPlayer(four_of(s)), plan.seconds) for s in plan.strategies}
    peer = "Catanatron, random players"
    if importlib.util.find_spec("catanatron"):
        contenders[peer] = partial(catanatron_rate, plan.seconds)
    rates = plan.medians(contenders)
    for name in plan.strategies:
        remark = f"{rates[name] / rates[peer]:,.0f} times Catanatron" if peer in rates else ""
        show(name, f"{rates[name]:,.1f} games/s", remark)
    if peer in rates:
        show(peer, f"{rates[peer]:,.1f} games/s", "another game than ours")
    else:
        show(peer, "not installed", "pip install '.[peers]'")


def threads(plan: Plan) -> None:
    """Two threads against one"""
    match = four_of(plan.strategies[0])
    games = max(2, round(2 * plan.seconds * kernel_rate(BatchPlayer(match), plan.seconds / 4)))
    rates = plan.medians({str(jobs): partial(threaded_rate, match, games, jobs) for jobs in (1, 2)})
    show("one thread", f"{rates['1']:,.1f} games/s")
    show("two threads", f"{rates['2']:,.1f} games/s", f"{rates['2'] / rates['1']:.2f} times one")


def end_to_end(plan: Plan) -> None:
    """The whole command against the bare kernel, on all cores"""
    strategy = plan.strategies[0]
    rates = plan.medians(
        {
            "kernel": partial(threaded_rate, four_of(strategy), plan.games, available_cores()),
            "command": lambda: plan.games / command_seconds(strategy, plan.games),
        }
    )
    share = rates["command"] / rates["kernel"]
    show("bare kernel", f"{rates['kernel']:,.1f} games/s", f"{plan.games:,} games")
    show("anasim run --no-report", f"{rates['command']:,.1f} games/s", f"{share:.0%} of the kernel")


def warm_start(plan: Plan) -> None:
    """A warm start"""
    command_seconds(plan.strategies[0], 1)
    sizes = {"1 game": 1, "1,000 games": 1000}
    times = plan.medians({name: partial(command_seconds, plan.strategies[0], n) for name, n in sizes.items()})
    for name, seconds in times.items():
        show(name, f"{seconds:.2f} s")


def cold_start(plan: Plan) -> None:
    """A cold start, measured once"""
    with tempfile.TemporaryDirectory() as cache:
        show("compile and play 1 game", f"{command_seconds(plan.strategies[0], 1, cache=cache):.1f} s")


PARTS = {"core": one_core, "threads": threads, "whole": end_to_end, "warm": warm_start, "cold": cold_start}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--strategy",
    multiple=True,
    default=("standard", "random"),
    show_default=True,
    help="Repeatable. `core` measures each, and the other parts the first.",
)
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
@click.option("--seconds", type=click.FloatRange(0.01), default=2.0, show_default=True, help="Of one round.")
@click.option("--games", default="1M", show_default=True, help="For `whole`.")
def main(parts: tuple[str, ...], strategy: tuple[str, ...], rounds: int, seconds: float, games: str) -> None:
    plan = Plan(strategy, rounds, seconds, game_count(games))
    print(f"{platform.platform()}, {available_cores()} cores, Python {platform.python_version()}")
    print(f"Strategy: {strategy[0]}, unless named. Medians of {rounds} rounds.")
    for part in parts or PARTS:
        print(f"\n{PARTS[part].__doc__}", flush=True)
        PARTS[part](plan)


if __name__ == "__main__":
    main()
