"""Compare the kernel with the referee over many games, and count how often each effect was exercised.

Exits with 1 if there is a disagreement or if a count is zero.
"""

import argparse
import gc
import importlib
import json
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

GAMES_PER_TASK = 50
DISAGREEMENTS_SHOWN = 10

# The harness lives with the tests, which are neither installed nor type-checked.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
refereeing = importlib.import_module("tests.refereeing.harness")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def compare(numbers: range, jobs: int) -> Iterator[Any]:
    """The tallies of these games, a few games at a time and in order."""
    # One game first, so that the kernel is compiled once and not by every process.
    yield refereeing.compare_games(numbers[:1])
    gc.freeze()  # or the collector goes through all of numba again and again
    tasks = [numbers[start : start + GAMES_PER_TASK] for start in range(1, len(numbers), GAMES_PER_TASK)]
    if jobs == 1:
        yield from map(refereeing.compare_games, tasks)
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(refereeing.compare_games, tasks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=positive, default=20_000, help="how many games (default: 20000)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game (default: 0)")
    parser.add_argument("--jobs", type=positive, default=1, help="how many processes (default: 1)")
    parser.add_argument("--tally", type=Path, help="keep the tally so far in this file, and go on from it")
    options = parser.parse_args()

    tally = refereeing.Tally()
    if options.tally and options.tally.exists():
        tally.add(refereeing.Tally(**json.loads(options.tally.read_text(encoding="utf-8"))))
    for part in compare(range(options.first + tally.games, options.first + options.games), options.jobs):
        tally.add(part)
        if options.tally:
            draft = options.tally.with_name(options.tally.name + ".new")
            draft.write_text(json.dumps(vars(tally)), encoding="utf-8")
            draft.replace(options.tally)
        print(
            f"{tally.games:,} games, {len(tally.disagreements)} disagreements, "
            f"{len(tally.never_exercised())} effects not yet exercised",
            file=sys.stderr,
        )

    for name, count in tally.counts().items():
        print(f"{count:>9,}  {name}")
    for disagreement in tally.disagreements[:DISAGREEMENTS_SHOWN]:
        print(f"\n{disagreement}")
    rarest = min(tally.counts().items(), key=lambda pair: pair[1])
    print(f"\ngames: {tally.games:,}")
    print(f"decisions compared: {tally.decisions:,}")
    print(f"disagreements: {len(tally.disagreements):,}")
    print(f"effects counted: {len(tally.counts())}; the rarest: {rarest[0]} ({rarest[1]:,})")
    print(f"never exercised: {', '.join(tally.never_exercised()) or 'none'}")
    return 1 if tally.disagreements or tally.never_exercised() else 0


if __name__ == "__main__":
    sys.exit(main())
