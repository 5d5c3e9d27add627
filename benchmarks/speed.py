"""Speed, side by side in one run: `python -m benchmarks.speed [PART]...`. Run it on an idle machine.

Within a part the contenders take turns, round after round, and each figure is the median of the rounds.
"""

import hashlib
import importlib.util
import itertools
import multiprocessing
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import click

from analysis.engine.executor import play
from analysis.engine.options import game_count
from benchmarks.arms import effects
from benchmarks.networks import learn, vectors
from benchmarks.page import page
from benchmarks.recital import Recital
from benchmarks.rounds import SEED, Plan, four_of, kernel_rate, show, timed
from simcore.anachrony.driving.batch import BatchPlayer
from simcore.anachrony.driving.match import Match
from simcore.runtime.threads import available_cores

SIGNATURE_GAMES = 1000
HEARTS_CHANCE = 53  # the direction of the pass, and 52 cards dealt


def peer_rate(play_one: Callable[[int], int], seeds: Iterator[int], seconds: float) -> float:
    """What `play_one(seed)` counts in a second. Each round has new seeds: games of Catan differ in length."""
    counted, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < seconds:
        counted += play_one(next(seeds))
    return counted / elapsed


def catanatron() -> Callable[[int], int]:
    from catanatron import Color, Game, RandomPlayer

    def play_one(seed: int) -> int:
        Game([RandomPlayer(color) for color in Color], seed=seed).play()
        return 1

    return play_one


def hearts() -> Callable[[int], int]:
    """All in C++. It counts the players' moves, and not the deal."""
    import pyspiel

    game, bots = (
        pyspiel.load_game("hearts"),
        [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)],
    )

    def play_one(seed: int) -> int:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return int(state.move_number()) - HEARTS_CHANCE

    return play_one


def referee() -> Callable[[int], int]:
    from tests.referee import play_random_game

    return lambda seed: int(play_random_game(seed).over)


def bench_signature(strategies: Sequence[str] = ("standard", "random"), games: int = SIGNATURE_GAMES) -> str:
    """A hash of a fixed run's results, which a pure speed change keeps."""
    digest = hashlib.sha256()
    for strategy in strategies:
        results = BatchPlayer(four_of(strategy)).play(0, games)
        for column in (results.games["decisions"], results.players["score_parts"], results.builds["item"]):
            digest.update(repr(column.tolist()).encode())
    return digest.hexdigest()[:12]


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


def one_core(plan: Plan) -> None:
    """One core, four players. Catan and Hearts are other games than ours"""
    players = {name: BatchPlayer(four_of(name)) for name in (plan.strategy, "standard", "random")}
    contenders = {name: partial(kernel_rate, player, plan.seconds) for name, player in players.items()}
    peers = {"referee": referee, "catanatron": catanatron, "pyspiel": hearts}
    for name, peer in peers.items():
        if peer is referee or importlib.util.find_spec(name):
            contenders[name] = partial(peer_rate, peer(), itertools.count(SEED), plan.seconds)
    recital = Recital(four_of("standard"))
    contenders["recital"] = partial(peer_rate, recital.play, itertools.count(SEED), plan.seconds)
    rates = plan.medians(contenders)
    decisions = {name: rates[name] * p.play(0, 200).games["decisions"].mean() for name, p in players.items()}
    for name in players:
        show(name, f"{rates[name]:,.0f} games/s", f"{decisions[name]:,.0f} decisions/s")
    for peer_name, label, unit, name, ours in (
        ("catanatron", "Catanatron, random players", "games/s", plan.strategy, rates),
        ("catanatron", "", "games/s", "standard", rates),
        ("pyspiel", "OpenSpiel's Hearts, random", "moves/s", "random", decisions),
        ("referee", "our referee, random", "games/s", "random", rates),
    ):
        if rate := rates.get(peer_name):
            show(label, f"{rate:,.1f} {unit}", f"{name} is {ours[name] / rate:,.1f} times that")
        else:
            show(label, "not installed", "pip install '.[peers]'")
    show("standard's moves, recited", f"{rates['recital']:,.0f} games/s", "the rules alone")


def own_rate(strategy: str, games: int) -> float:
    return threaded_rate(four_of(strategy), games, 1)


def threads(plan: Plan) -> None:
    """Two threads against one. Two processes, which share nothing, show what the machine allows"""
    match = four_of(plan.strategy)
    games = max(2, round(2 * plan.seconds * kernel_rate(BatchPlayer(match), plan.seconds / 4)))
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:

        def processes() -> float:
            return sum(pool.map(own_rate, [plan.strategy] * 2, [games // 2] * 2))

        processes()
        rates = plan.medians(
            {
                "one thread": partial(threaded_rate, match, games, 1),
                "two threads": partial(threaded_rate, match, games, 2),
                "two processes": processes,
            }
        )
    one = rates.pop("one thread")
    show("one thread", f"{one:,.1f} games/s")
    for name, rate in rates.items():
        show(name, f"{rate:,.1f} games/s", f"{rate / one:.2f} times one")


def end_to_end(plan: Plan) -> None:
    """The whole command against the bare kernel, on all cores"""
    strategy = plan.strategy
    rates = plan.longer().medians(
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
    command_seconds(plan.strategy, 1)
    sizes = {"1 game": 1, "1,000 games": 1000}
    times = plan.medians({name: partial(command_seconds, plan.strategy, n) for name, n in sizes.items()})
    for name, seconds in times.items():
        show(name, f"{seconds:.2f} s")


def cold_start(plan: Plan) -> None:
    """A cold start, measured once"""
    with tempfile.TemporaryDirectory() as cache:
        show("compile and play 1 game", f"{command_seconds(plan.strategy, 1, cache=cache):.1f} s")


PARTS = {
    "core": one_core,
    "vectors": vectors,
    "threads": threads,
    "learn": learn,
    "effects": effects,
    "whole": end_to_end,
    "page": page,
    "warm": warm_start,
    "cold": cold_start,
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--strategy", default="expert", show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
@click.option("--seconds", type=click.FloatRange(0.01), default=2.0, show_default=True, help="Of one round.")
@click.option("--games", default="1M", show_default=True, help="Of a run. `effects` takes a hundredth.")
@click.option(
    "--whole-rounds",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="Of long parts.",
)
def main(parts: tuple[str, ...], games: str, **options: Any) -> None:
    plan = Plan(games=game_count(games), **options)
    print(f"{platform.platform()}, {available_cores()} cores, Python {platform.python_version()}")
    print(f"Strategy: {plan.strategy}, unless named. Medians of {plan.rounds} rounds.")
    print(f"Bench signature: {bench_signature()}")
    for part in parts or PARTS:
        print(f"\n{PARTS[part].__doc__}", flush=True)
        PARTS[part](plan)


if __name__ == "__main__":
    main()
