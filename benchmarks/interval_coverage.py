"""How often the 95% intervals hold a known effect, with and without --precision.

    python benchmarks/interval_coverage.py [--seeds 200]

The truth comes from far more games of another seed, as plain means. `random` players keep it quick.
"""

import argparse
from collections import Counter
from contextlib import closing
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import anasim
from analysis.commands.compare.pairing import games_in, play_pairs
from analysis.commands.whatif.measures import path_win_rates
from analysis.engine.executor import play
from analysis.engine.options import make_match
from analysis.engine.stopping import Stop
from analysis.engine.workspace import Workspace
from analysis.estimates.wilson import wilson
from analysis.estimates.wins import win_rates
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match

CHANGE = {"paths.harmony.start.water": 12, "paths.harmony.start.neutronium": 2}
MATCHES = make_match(strategy="random"), make_match(strategy="random", set=CHANGE)
TRUE_GAMES, TRUE_SEED = 200_000, 10**6
FIXED_GAMES = 500
# Each precision is set to be reached at about this check, so that luck decides whether it stops there.
STOP_NEAR = 1000


def arms(seed: int) -> list[Match]:
    return [replace(match, seed=seed) for match in MATCHES]


def wins_by_path(match: Match) -> NDArray[np.float64]:
    wins = np.zeros((TRUE_GAMES, len(n.PATHS)))
    with closing(play(match, 0, TRUE_GAMES, 1)) as pieces:
        for _, players, *_ in pieces:
            wins[players["game"], players["path"]] = players["win"]
    return wins


def held(table: pd.DataFrame, truth: NDArray[np.float64]) -> NDArray[np.bool_]:
    return (table["low"].to_numpy() <= truth) & (truth <= table["high"].to_numpy())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    seeds = parser.parse_args().seeds

    before, after = map(wins_by_path, arms(TRUE_SEED))
    effect, rate = (after - before).mean(axis=0), before.mean(axis=0)
    pair_precision = round(1.96 * (after - before).std(axis=0).max() / STOP_NEAR**0.5, 5)
    run_precision = round(float(np.subtract(*wilson(rate.max(), STOP_NEAR)[::-1])) / 2, 5)
    print("True change in points:", dict(zip(n.PATHS, (100 * effect).round(2).tolist(), strict=True)))

    fixed, paired = f"compare --games {FIXED_GAMES}", f"compare --precision {pair_precision:.3%}"
    alone = f"run --precision {run_precision:.3%}"
    hits: dict[str, list[NDArray[np.bool_]]] = {name: [] for name in (fixed, paired, alone)}
    stops: dict[str, Counter[int]] = {name: Counter() for name in hits}
    for seed in range(seeds):
        for place, (name, games, precision) in enumerate(
            [(fixed, FIXED_GAMES, None), (paired, None, pair_precision)]
        ):
            (effects,) = play_pairs(Workspace(jobs=1), arms(3 * seed + place), Stop(games, precision))
            hits[name].append(held(path_win_rates(effects), effect))
            stops[name][games_in(effects)] += 1
        run = anasim.run(precision=run_precision, strategy="random", seed=3 * seed + 2, jobs=1)
        hits[alone].append(held(win_rates(run.players), rate))
        stops[alone][run.games_played] += 1

    for name, rows in hits.items():
        harmony, every = np.mean(rows, axis=0)[0], np.mean(rows)
        print(f"{name}: Harmony {harmony:.1%}, all Paths {every:.1%}; games {sorted(stops[name].items())}")


if __name__ == "__main__":
    main()
