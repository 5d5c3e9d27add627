"""What a change does: two arms played on the same seeds, compared game by game."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from analysis.estimates.intervals import mean_table, normal_p_values
from analysis.estimates.sums import (
    PAIRED_SUMS,
    SUMS,
    Keys,
    as_list,
    cell_table,
    estimate,
    keys_of,
    number_cells,
    numbers,
)
from analysis.estimates.wilson import Floats

FEWEST_BUILDS = 20  # for an estimate: with fewer, a ratio is far from normal

_TERMS = ("n", "y", "dn", "dy")
_PRODUCTS = [(first, second) for place, first in enumerate(_TERMS) for second in _TERMS[place:]]


def _paired_table(sums: pd.DataFrame) -> pd.DataFrame:
    n, y, dn, dy = (numbers(sums[term]) for term in _TERMS)
    rows, variant_rows = (np.where(count > 0, count, np.nan) for count in (n, n + dn))
    baseline, variant = y / rows, (y + dy) / variant_rows
    freedom = np.where(sums["games"] > 1, sums["games"] - 1, np.nan)

    def error_of(pull: dict[str, Floats]) -> Floats:
        """By the delta method, from how far each term of one game moves the estimate."""
        products = [(a, b) for a, b in _PRODUCTS if a in pull and b in pull]
        variance = sum((1 + (a != b)) * pull[a] * pull[b] * numbers(sums[a + b]) for a, b in products)
        return np.sqrt(np.maximum(variance, 0) * (freedom + 1) / freedom)

    on_baseline = {"n": -baseline / rows, "y": 1 / rows}
    on_variant = dict(zip(_TERMS, [-variant / variant_rows, 1 / variant_rows] * 2, strict=True))
    error = error_of({term: on_variant[term] - on_baseline.get(term, 0) for term in _TERMS})
    difference, half = variant - baseline, special.stdtrit(freedom, 0.975) * error
    p_value = 2 * special.stdtr(freedom, -abs(difference) / np.maximum(error, 1e-12))
    counts = sums[["games", "changed"]].astype(np.int64)
    table = sums[keys_of(sums)].join(counts).reset_index(drop=True)
    return table.assign(
        baseline=baseline,
        variant=variant,
        difference=difference,
        low=difference - half,
        high=difference + half,
        p_value=np.nan_to_num(p_value, nan=1),
        error=error,
        unpaired_error=np.hypot(error_of(on_baseline), error_of(on_variant)),
    )


@estimate(_paired_table)
def paired(
    baseline: pd.DataFrame, variant: pd.DataFrame, columns: Keys = ("win", "score"), by: Keys = ()
) -> pd.DataFrame:
    """For each group and `measure` (a column): its mean in each arm, and the variant's less the baseline's.

    Both tables have rows of the same games, matched by `game`. A group need not have the same rows in both,
    and nulls are left out. `changed` counts the games that differ: with only a handful, the interval is too
    narrow. Identical arms give exactly zero. `error` is the standard error, and `unpaired_error` what it
    would be with other seeds in each arm.
    """
    keys, measures = as_list(by), as_list(columns)
    rows = pd.concat([arm[["game", *keys]] for arm in (baseline, variant)], ignore_index=True)
    cell, levels = number_cells(rows, keys)
    size, grouped = math.prod(map(len, levels.values())), cell >= 0
    cluster, pairs = pd.factorize((rows["game"].to_numpy(np.int64) * size + cell)[grouped])
    place = 2 * cluster + (np.arange(len(rows)) >= len(baseline))[grouped]
    cells, blocks = pairs % size, []
    for measure in measures:
        values = np.r_[numbers(baseline[measure]), numbers(variant[measure])][grouped]
        (n, variant_n), (y, variant_y) = (
            np.bincount(place, weights, 2 * len(pairs)).reshape(-1, 2).T
            for weights in (~np.isnan(values), np.nan_to_num(values))
        )
        terms: dict[str, NDArray[Any]] = {"n": n, "y": y, "dn": variant_n - n, "dy": variant_y - y}
        terms |= {first + second: terms[first] * terms[second] for first, second in _PRODUCTS}
        terms |= {"games": n + variant_n > 0, "changed": (variant_n != n) | (abs(terms["dy"]) > 1e-9)}
        blocks.append(np.column_stack([np.bincount(cells, terms[name], size) for name in PAIRED_SUMS]))
    return _by_measure(levels, measures, blocks, PAIRED_SUMS)


def _per_build_table(sums: pd.DataFrame) -> pd.DataFrame:
    table = mean_table(sums.assign(n=sums["n"].where(sums["n"] > 0)), "difference")
    builds = sums["n"].to_numpy(np.int64)
    table.loc[builds < FEWEST_BUILDS, ["difference", "low", "high"]] = np.nan
    return table.assign(builds=builds, p_value=normal_p_values(table))


@estimate(_per_build_table)
def worth_per_build(
    lacking: pd.DataFrame, having: pd.DataFrame, builds: pd.DataFrame, columns: Keys = ("win", "score")
) -> pd.DataFrame:
    """What each `item` gains a player for each time that they build it.

    `having` has one player's row in each game, with the `item` that they may build there. `lacking` has the
    same games with it forbidden, and `builds` goes with `having`. The gain over all these games is divided
    by the builds: to count only the games with a build would credit the item with its builder's luck.
    """
    keys = ["game", "seat", "item"]
    own = builds.loc[builds["item"].isin(having["item"].unique()), keys].astype({"item": str})
    built = pd.MultiIndex.from_frame(having[keys].astype({"item": str})).isin(pd.MultiIndex.from_frame(own))
    without = lacking.set_index("game").loc[having["game"]]
    cell, levels = number_cells(having, ["item"])
    measures, blocks = as_list(columns), []
    for measure in measures:
        gain = numbers(having[measure]) - numbers(without[measure])
        terms = (None, built, gain, built, built * gain, gain**2)
        blocks.append(np.column_stack([np.bincount(cell, term, len(levels["item"])) for term in terms]))
    return _by_measure(levels, measures, blocks, SUMS)


def _by_measure(
    levels: dict[str, pd.Index], measures: list[str], blocks: list[NDArray[Any]], names: tuple[str, ...]
) -> pd.DataFrame:
    levels = levels | {"measure": pd.CategoricalIndex(measures, categories=measures)}
    return cell_table(levels, np.stack(blocks, axis=1).reshape(-1, len(names)), names)
