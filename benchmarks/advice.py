"""How quick `Position.advice` is, how often its intervals hold, and what its first move is worth.

    python -m benchmarks.advice [--positions 60] [--only-time]

The positions are from games of four `expert`, one from each game, at any point of it.
"""

import argparse
import random
import statistics
from collections.abc import Iterator
from functools import partial

import numpy as np

from analysis.commands.replay import advice
from analysis.commands.replay.prospects import Prospects
from analysis.estimates.wilson import Z, wilson
from benchmarks.rounds import SEED, four_of, show, timed
from simcore.anachrony.driving.stepping import LiveGame

CHECKING = 9  # a stream of chance that the advice has not seen


def positions(count: int) -> Iterator[LiveGame]:
    match, chance = four_of("expert"), random.Random(SEED)
    for number in range(count):
        live, stops = LiveGame(match, number), []
        live.advance()
        while not live.table.over:
            stops.append(live.copy())
            live.advance(live.choice())
        yield chance.choice(stops)


def time_it(count: int) -> None:
    seconds = [timed(partial(advice.advise, live)) for live in positions(count)]
    show("seconds", f"{statistics.median(seconds):.2f}", f"at most {max(seconds):.2f}")


def check(count: int) -> None:
    advice.MOST_SECONDS = np.inf  # so that these figures do not depend on the machine
    held: dict[str, list[bool]] = {"the first move": [], "any move": []}
    gains, shifts, widths, chance = [], [], [], random.Random(SEED)
    for live in positions(count):
        table = advice.advise(live)
        moves = {live.name(move): move for move in live.legal()}
        rows = [table.iloc[0], table.iloc[chance.randrange(len(table))]]
        again, other = Prospects(live, CHECKING), Prospects(live, CHECKING, "expert-2")
        again.spend(advice.DECISIONS, [moves[row["move"]] for row in rows])
        for results, row in zip(held.values(), rows, strict=True):
            wins = again.wins[moves[row["move"]]]
            rate, (low, high) = wins.mean(), wilson(wins.mean(), len(wins))
            # The check has an interval too, so the two are combined as Newcombe does.
            ours, its = (row["high"], low) if row["win"] < rate else (row["low"], high)
            results.append(abs(row["win"] - rate) <= np.hypot(ours - row["win"], its - rate) + 1e-12)
        first = moves[rows[0]["move"]]
        other.spend(advice.DECISIONS // 2, [first, again.first_thought])
        gains.append(other.wins[first].mean() - other.wins[again.first_thought].mean())
        shifts.append(abs(other.wins[first].mean() - again.wins[first].mean()))
        widths.append((rows[0]["high"] - rows[0]["low"]) / 2)
    show("the first move's interval", f"+/-{np.mean(widths):.1%}", f"at most {max(widths):.1%}")
    for name, results in held.items():
        show(f"holds for {name}", f"{sum(results)} of {count}")
    half = Z * statistics.stdev(gains) / count**0.5
    show("gain over expert's move", f"{np.mean(gains):+.1%}", f"+/-{half:.1%}, with expert-2 playing on")
    show("expert-2 shifts a chance by", f"{np.mean(shifts):.1%}", f"at most {max(shifts):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--positions", type=int, default=60)
    parser.add_argument("--only-time", action="store_true")
    options = parser.parse_args()
    time_it(options.positions)
    if not options.only_time:
        check(options.positions)


if __name__ == "__main__":
    main()
