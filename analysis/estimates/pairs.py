"""What a change does: two arms played on the same seeds, compared game by game."""

import math

import numpy as np
import pandas as pd
from scipy import special

from analysis.estimates.sums import (
    PAIRED_SUMS,
    Keys,
    as_list,
    cell_table,
    estimate,
    keys_of,
    number_cells,
    numbers,
)

_TERMS = ("n", "y", "dn", "dy")
_PRODUCTS = [(first, second) for place, first in enumerate(_TERMS) for second in _TERMS[place:]]


def _paired_table(sums: pd.DataFrame) -> pd.DataFrame:
    n, y, dn, dy = (numbers(sums[term]) for term in _TERMS)
    rows, variant_rows = (np.where(count > 0, count, np.nan) for count in (n, n + dn))
    baseline, variant = y / rows, (y + dy) / variant_rows
    # How far each term of one game moves the difference of the two means (the delta method).
    pull = {
        "n": baseline / rows - variant / variant_rows,
        "y": 1 / variant_rows - 1 / rows,
        "dn": -variant / variant_rows,
        "dy": 1 / variant_rows,
    }
    variance = sum((1 + (a != b)) * pull[a] * pull[b] * numbers(sums[a + b]) for a, b in _PRODUCTS)
    freedom = np.where(sums["games"] > 1, sums["games"] - 1, np.nan)
    error = np.sqrt(np.maximum(variance, 0) * (freedom + 1) / freedom)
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
    )


@estimate(_paired_table)
def paired(
    baseline: pd.DataFrame, variant: pd.DataFrame, columns: Keys = ("win", "score"), by: Keys = ()
) -> pd.DataFrame:
    """For each group and `measure` (a column): its mean in each arm, and the variant's less the baseline's.

    Both tables have rows of the same games, matched by `game`. A group need not have the same rows in both,
    and nulls are left out. `changed` counts the games that differ: with only a handful, the interval is too
    narrow. Identical arms give exactly zero.
    """
    keys, measures = as_list(by), as_list(columns)
    rows = pd.concat([arm[["game", *keys]] for arm in (baseline, variant)], ignore_index=True)
    cell, levels = number_cells(rows, keys)
    size, grouped = math.prod(map(len, levels.values())), cell >= 0
    cluster, pairs = pd.factorize((rows["game"].to_numpy(np.int64) * size + cell)[grouped])
    place = 2 * cluster + (np.arange(len(rows)) >= len(baseline))[grouped]
    blocks = []
    for measure in measures:
        values = np.r_[numbers(baseline[measure]), numbers(variant[measure])][grouped]
        (n, variant_n), (y, variant_y) = (
            np.bincount(place, weights, 2 * len(pairs)).reshape(-1, 2).T
            for weights in (~np.isnan(values), np.nan_to_num(values))
        )
        terms = {"n": n, "y": y, "dn": variant_n - n, "dy": variant_y - y}
        terms |= {first + second: terms[first] * terms[second] for first, second in _PRODUCTS}
        terms |= {"games": n + variant_n > 0, "changed": (variant_n != n) | (abs(terms["dy"]) > 1e-9)}
        blocks.append(np.column_stack([np.bincount(pairs % size, terms[name], size) for name in PAIRED_SUMS]))
    levels["measure"] = pd.CategoricalIndex(measures, categories=measures)
    return cell_table(levels, np.stack(blocks, axis=1).reshape(-1, len(PAIRED_SUMS)), PAIRED_SUMS)
