"""Compare the kernel with the referee over many games, and count how often each effect was exercised.

Exits with 1 if there is a disagreement or if a count is zero.
"""

import argparse
import importlib
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

GAMES_PER_TASK = 50
DISAGREEMENTS_SHOWN = 10

# The harness lives with the tests, which are neither installed nor type-checked.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
refereeing = importlib.import_module("tests.refereeing")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=positive, default=20_000, help="how many games (default: 20000)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game (default: 0)")
    parser.add_argument("--jobs", type=positive, default=1, help="how many processes (default: 1)")
    options = parser.parse_args()

    numbers = range(options.first, options.first + options.games)
    started = time.perf_counter()
    # One game first, so that the kernel is compiled once and not by every process.
    tally = refereeing.compare_games(numbers[:1])
    tasks = [numbers[start : start + GAMES_PER_TASK] for start in range(1, len(numbers), GAMES_PER_TASK)]
    with ProcessPoolExecutor(options.jobs) as pool:
        for part in pool.map(refereeing.compare_games, tasks):
            tally.add(part)

    for name, count in tally.counts().items():
        print(f"{count:>9,}  {name}")
    for disagreement in tally.disagreements[:DISAGREEMENTS_SHOWN]:
        print(f"\n{disagreement}")
    rarest = min(tally.counts().items(), key=lambda pair: pair[1])
    print(f"\ngames: {tally.games:,} in {time.perf_counter() - started:.0f} s")
    print(f"decisions compared: {tally.decisions:,}")
    print(f"disagreements: {len(tally.disagreements):,}")
    print(f"effects counted: {len(tally.counts())}; the rarest: {rarest[0]} ({rarest[1]:,})")
    print(f"never exercised: {', '.join(tally.never_exercised()) or 'none'}")
    return 1 if tally.disagreements or tally.never_exercised() else 0


if __name__ == "__main__":
    sys.exit(main())
