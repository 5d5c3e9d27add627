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
from functools import partial
from pathlib import Path
from typing import Any

GAMES_PER_TASK = 50
DISAGREEMENTS_SHOWN = 10

# The harness lives with the tests, which are neither installed nor type-checked.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
refereeing = importlib.import_module("tests.simcore.anachrony.harness")
referee = importlib.import_module("tests.referee")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def compare(numbers: range, jobs: int, cards: bool) -> Iterator[Any]:
    """The tallies of these games, a few games at a time and in order."""
    compare_games = partial(refereeing.compare_games, cards=cards)
    # One game first, so that the kernel is compiled once and not by every process.
    yield compare_games(numbers[:1])
    gc.freeze()  # or the collector goes through all of numba again and again
    tasks = [numbers[start : start + GAMES_PER_TASK] for start in range(1, len(numbers), GAMES_PER_TASK)]
    if jobs == 1:
        yield from map(compare_games, tasks)
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(compare_games, tasks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=positive, default=20_000, help="how many games (default: 20000)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game (default: 0)")
    parser.add_argument("--jobs", type=positive, default=1, help="how many processes (default: 1)")
    parser.add_argument("--cards", action="store_true", help="play under random cards, and count their words")
    parser.add_argument("--tally", type=Path, help="keep the tally so far in this file, and go on from it")
    options = parser.parse_args()

    expected = referee.EXPECTED_OF_CARDS if options.cards else referee.EXPECTED
    tally = refereeing.Tally()
    if options.tally and options.tally.exists():
        tally.add(refereeing.Tally(**json.loads(options.tally.read_text(encoding="utf-8"))))
    numbers = range(options.first + tally.games, options.first + options.games)
    for part in compare(numbers, options.jobs, options.cards):
        tally.add(part)
        if options.tally:
            draft = options.tally.with_name(options.tally.name + ".new")
            draft.write_text(json.dumps(vars(tally)), encoding="utf-8")
            draft.replace(options.tally)
        print(
            f"{tally.games:,} games, {len(tally.disagreements)} disagreements, "
            f"{len(tally.never_exercised(expected))} effects not yet exercised",
            file=sys.stderr,
        )

    counts, missing = tally.counts(expected), tally.never_exercised(expected)
    for name, count in counts.items():
        print(f"{count:>9,}  {name}")
    for disagreement in tally.disagreements[:DISAGREEMENTS_SHOWN]:
        print(f"\n{disagreement}")
    rarest = min(counts.items(), key=lambda pair: pair[1])
    print(f"\ngames: {tally.games:,}")
    print(f"decisions compared: {tally.decisions:,}")
    print(f"disagreements: {len(tally.disagreements):,}")
    print(f"effects counted: {len(counts)}; the rarest: {rarest[0]} ({rarest[1]:,})")
    print(f"never exercised: {', '.join(missing) or 'none'}")
    return 1 if tally.disagreements or missing else 0


if __name__ == "__main__":
    sys.exit(main())
