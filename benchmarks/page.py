"""The part `page` of speed.py: how long `anasim report` takes, here and at an earlier commit."""

import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.other_commit import ROOT, checkout, running_in
from benchmarks.rounds import SEED, Plan, show, timed

EARLIER = "fe41c4b"


def anasim_seconds(root: Path, *arguments: str) -> float:
    command = [sys.executable, "-m", "anasim", *arguments]
    return timed(lambda: subprocess.run(command, check=True, capture_output=True, **running_in(root)))


def page(plan: Plan) -> None:
    """The page of a stored run of standard players, on all cores, against an earlier commit"""
    with checkout(EARLIER) as earlier, tempfile.TemporaryDirectory() as run:
        # The earlier commit plays, since it cannot read a later format.
        options = [f"--games={plan.games}", "--strategy=standard", f"--seed={SEED}", f"--out={run}"]
        anasim_seconds(earlier, "run", "--no-report", *options)
        roots = {"anasim report": ROOT, f"the same at {EARLIER}": earlier}
        contenders = {name: partial(anasim_seconds, root, "report", run) for name, root in roots.items()}
        replace(plan, rounds=1).medians(contenders)  # so that no figure includes Python's compiling
        (ours, seconds), (theirs, before) = plan.medians(contenders).items()
    show(ours, f"{seconds:.2f} s", f"{plan.games:,} games")
    show(theirs, f"{before:.2f} s", f"{before / seconds:.2f} times as long")
