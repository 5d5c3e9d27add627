"""Whom an edit can touch. A regression that knows this has far fewer effects to estimate."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg

from analysis.estimates.wilson import Floats
from simcore.anachrony.rulebook import Rulebook

SEATS, EVERYONE = "seats", ""


def owner_of(rulebook: Rulebook, key: str) -> str:
    """A Path, as a scoreboard names it, or SEATS or EVERYONE."""
    match key.split("."):
        case ["paths", path, *_]:
            return path.capitalize()
        case ["leaders" | "conditions" as section, card, *_]:
            return rulebook.values[section][card]["path"].capitalize()
        case ["game", "seat_water", _]:
            return SEATS
    return EVERYONE


def fit_by_owner(
    design: Floats, seen: Floats, weights: Floats, owners: NDArray[np.str_], groups: pd.DataFrame
) -> Floats:
    """Ridge regressions of the columns of `seen`, which are the rows of `groups`, on those of `design`.

    What one Path gains, the others lose alike. How its Leaders and conditions differ from it depends on its
    own cards alone, and so do the seats on their Water. A column that EVERYONE owns may do anything.
    """
    fit, shared = np.zeros((design.shape[1], seen.shape[1])), owners == EVERYONE

    def own_fit(values: Floats, owner: str) -> Floats:
        found, used = np.zeros((len(owners), values.shape[1])), shared | (owners == owner)
        found[used] = _ridge(design[:, used], values, weights)
        return found

    for _, table in groups.groupby("players"):
        seats, paths = (table.index[table["kind"] == kind] for kind in ("seats", "paths"))
        fit[:, seats] = own_fit(seen[:, seats], SEATS)
        names = table["path"][paths]
        fit[:, paths] = _fit_paths(design, seen[:, paths], weights, owners, names.to_numpy(str))
        for row, path in zip(paths.tolist(), names, strict=True):
            cards = table.index[(table["path"] == path) & (table["kind"] != "paths")]
            fit[:, cards] = fit[:, [row]] + own_fit(seen[:, cards] - seen[:, [row]], path)
    return fit


def _ridge(design: Floats, seen: Floats, weights: Floats) -> Floats:
    weighted = design.T * weights
    return linalg.solve(weighted @ design + np.eye(len(weighted)), weighted @ seen, assume_a="pos")


def _fit_paths(
    design: Floats, seen: Floats, weights: Floats, owners: NDArray[np.str_], paths: NDArray[np.str_]
) -> Floats:
    """One regression for all Paths, in which an owned column has one slope and a shared one has one each."""
    shared, owned, count = owners == EVERYONE, np.isin(owners, paths), len(paths)
    shares = np.where(owners[owned] == paths[:, None], 1, -1 / max(count - 1, 1))
    rows = np.hstack(
        [np.vstack([design[:, owned] * share for share in shares]), np.kron(np.eye(count), design[:, shared])]
    )
    slopes = _ridge(rows, seen.T.ravel(), np.tile(weights, count))
    fit = np.zeros((len(owners), count))
    fit[owned] = (shares * slopes[: owned.sum()]).T
    fit[shared] = slopes[owned.sum() :].reshape(count, -1).T
    return fit
