"""The part `effects` of `speed.py`: arms that branch, against arms played whole."""

import time
from functools import partial
from unittest import mock

from pandas.testing import assert_frame_equal

from analysis.commands.effects.command import KINDS, plan_trial
from analysis.commands.effects.worth import Trial, measure_worth
from analysis.engine.collecting import games_to_play
from analysis.engine.workspace import Workspace
from analysis.estimates.sums import Tables
from benchmarks.rounds import Plan, four_of, show

SHARE = 100  # an experiment has the plan's games, divided by this


def effects(plan: Plan) -> None:
    """`effects` of everything on one thread, in seconds of the processor: branches against whole arms"""
    match = four_of(plan.strategy)
    trial = plan_trial(match, max(1, plan.games // SHARE), KINDS)
    branched = trial.experiments()
    ways = {"whole arms": [each.whole() for each in branched], "branches": branched}
    tables: dict[str, Tables] = {}

    def seconds(way: str) -> float:
        began = time.process_time()
        with mock.patch.object(Trial, "experiments", return_value=ways[way]):
            tables[way] = measure_worth(Workspace(jobs=1), trial)
        return time.process_time() - began

    measure_worth(Workspace(jobs=1), plan_trial(match, 1, ["water"]))  # loads or compiles the kernel
    times = plan.longer().medians({way: partial(seconds, way) for way in ways})
    for name, table in tables["whole arms"].items():
        assert_frame_equal(tables["branches"][name], table, check_exact=True)
    remarks = (
        f"{trial.games:,} games an experiment, {games_to_play(branched):,} in all",
        f"{times['whole arms'] / times['branches']:.2f} times as fast, with the same tables",
    )
    for (way, figure), remark in zip(times.items(), remarks, strict=True):
        show(way, f"{figure:.1f} s", remark)
