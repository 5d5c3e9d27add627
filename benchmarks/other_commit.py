"""How fast this checkout plays the printed game on one core, as a share of another commit's speed.

python benchmarks/other_commit.py COMMIT
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
GAMES = {"random": 1000, "standard": 250, "expert": 80}  # in a round, which is short since machines drift
ROUNDS = 10
WORKER = """
import sys, time
from analysis.engine.options import make_match
from simcore.anachrony.driving.batch import BatchPlayer
player = BatchPlayer(make_match(players=4, seed=1, strategy=sys.argv[1]))
player.play(0, 1)
for first in sys.stdin:
    began = time.thread_time()
    player.play(int(first), int(sys.argv[2]))
    print(time.thread_time() - began, flush=True)
"""


@contextmanager
def checkout(commit: str) -> Iterator[Path]:
    """A commit's files, in a temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        archive, root = Path(folder, "other.zip"), Path(folder, "other")
        subprocess.run(["git", "archive", "--output", archive, commit], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, root)
        yield root


def running_in(root: Path) -> dict[str, Any]:
    """The arguments for a subprocess to import anasim from this folder, with bytecode as in an install."""
    return {"cwd": root, "env": os.environ | {"PYTHONPATH": str(root), "PYTHONDONTWRITEBYTECODE": ""}}


def seconds(worker: subprocess.Popen[str], first: int) -> float:
    assert worker.stdin and worker.stdout
    print(first, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def ratio(other: Path, strategy: str) -> float:
    """From two new processes, which take turns at playing the same games, and at going first."""

    def start(root: Path) -> subprocess.Popen[str]:
        command, pipe = [sys.executable, "-c", WORKER, strategy, str(GAMES[strategy])], subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, **running_in(root))

    with start(ROOT) as ours, start(other) as theirs:
        orders = [(ours, theirs), (theirs, ours)]
        times = [{one: seconds(one, at * GAMES[strategy]) for one in orders[at % 2]} for at in range(ROUNDS)]
    return statistics.median(each[theirs] / each[ours] for each in times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--starts", type=int, default=20, help="each start of a process shifts its speed")
    options = parser.parse_args()
    with checkout(options.commit) as other:
        for strategy in GAMES:
            low, median, high = statistics.quantiles([ratio(other, strategy) for _ in range(options.starts)])
            print(f"{strategy}: {median:.1%} (the middle half of the starts: {low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
