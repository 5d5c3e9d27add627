"""The parts `vectors` and `learn` of `speed.py`."""

import contextlib
import multiprocessing
import os
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from unittest import mock

from analysis.commands.learn.course import GOING_ON, Course, first_weights, open_classroom
from analysis.commands.learn.optimiser import TURN_EVERY
from analysis.commands.learn.syllabus import UPDATE_GAMES, Narrow
from benchmarks.rounds import SEED, Plan, four_of, kernel_rate, show, timed
from simcore.anachrony.driving.batch import BATCH_GAMES, BatchPlayer
from simcore.jit.settings import has_feature, processor
from strategies.recipes.recipe import Recipe


def _own_rate(strategy: str, seconds: float) -> float:
    return kernel_rate(BatchPlayer(four_of(strategy)), seconds)


def vectors(plan: Plan) -> None:
    """One core with AVX2 alone, against the same with AVX-512"""
    if not has_feature("avx512bw"):
        show("AVX-512", "not in this processor")
        return
    wide = processor()[1]
    narrow = re.sub(r"\+(avx512|avx10|evex512)", r"-\1", wide)

    def rate_in(pool: ProcessPoolExecutor) -> float:
        return pool.submit(_own_rate, plan.strategy, plan.seconds).result()

    with contextlib.ExitStack() as stack:
        contenders = {}
        for name, features in {"AVX-512": wide, "AVX2 alone": narrow}.items():
            pool = stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
            with mock.patch.dict(os.environ, NUMBA_CPU_FEATURES=features):  # its process starts now
                rate_in(pool)
            contenders[name] = partial(rate_in, pool)
        rates = plan.medians(contenders)
    for name, rate in rates.items():
        show(name, f"{rate:,.0f} games/s", f"{rate / rates['AVX-512']:.0%}")


def learn(plan: Plan) -> None:
    """Learning by self-play on one core, against playing. A round is one whole cycle of the optimiser"""
    match = four_of(plan.strategy)
    recipe = Recipe.from_spec(dict(match.entrants[0].spec))
    if not recipe.network:
        show(plan.strategy, "is no learned player")
        return
    course = Course(first_weights(recipe), Narrow([match], SEED, against=False), GOING_ON)
    player = BatchPlayer(match)
    with open_classroom(1) as classroom:

        def cycle() -> dict[str, float]:
            """They take turns at every update, since a machine's speed drifts within a cycle."""
            playing = learning = 0.0
            for _ in range(TURN_EVERY):  # a shorter batch would be slowed by the caches that learning emptied
                playing += timed(lambda: player.play(course.games, BATCH_GAMES))
                learning += timed(lambda: course.advance(classroom, 0.5))
            return {
                "playing": TURN_EVERY * BATCH_GAMES / playing,
                "learning": TURN_EVERY * UPDATE_GAMES / learning,
            }

        rates = plan.longer().medians_of(cycle)
    for name, rate in rates.items():
        show(name, f"{rate:,.0f} games/s", f"{rate / rates['playing']:.1%}")
