"""The Paradox odds, in games simple enough for an exact calculation."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.estimates.intervals import rate_p_values, rate_table
from analysis.estimates.sums import estimate, tally
from simcore.anachrony import names as n
from simcore.anachrony.driving.handicaps import HandicapSpec, handicapped
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput
from strategies.catalog import load_strategy

_PLAIN_BORROWER = HandicapSpec(
    forbid=tuple(range(n.FIRST_LEADER)), no_leader=True, least_warps=1, most_warps=1
)


def odds_match(match: Match) -> Match:
    """Everyone borrows one tile an Era, and has no card or trigger to touch a tile or a Paradox."""
    rulebook = match.rulebook.changed(
        {
            f"boards.{key}.on.{event}.{part}": "nothing"
            for key, board in match.rulebook.values["boards"].items()
            for event in board["on"]
            for part in ("cost", "gain", "lose", "otherwise")
        }
    )
    with suppress(BadInput):  # Anomaly tiles can run out, but the game may need their Endgame card
        plain = rulebook.changed({"modules.variable_anomalies": False})
        plain.check_match(match.players, match.boards)
        rulebook = plain
    borrower = handicapped(load_strategy("random", rulebook), _PLAIN_BORROWER)
    return replace(match, rulebook=rulebook, entrants=(borrower,) * match.players)


def anomaly_chance(faces: list[int], limit: int, rolls: int) -> float:
    """The exact chance that so many rolls bring at least `limit` Paradoxes."""
    held, die = np.ones(1), np.bincount(faces) / len(faces)
    for _ in range(rolls):
        held = np.convolve(held, die)
    return min(float(held[limit:].sum()), 1.0)


def _odds_table(sums: pd.DataFrame) -> pd.DataFrame:
    seen, expected = (sums[sums["measure"] == name].drop(columns="measure") for name in ("seen", "exact"))
    exact = (expected["y"] / expected["n"]).to_numpy().clip(0, 1)
    return rate_table(seen).assign(exact=exact, p_value=rate_p_values(seen, exact))


@estimate(_odds_table)
def paradox_odds(players: pd.DataFrame, match: Match) -> pd.DataFrame:
    """From games of `odds_match`: the share with an Anomaly by each Era, beside the exact chance.

    All tie on every Timeline tile, so each Era has one more roll than the last. The table ends with the
    first Era after the Impact, whose Collapsing Capital tiles can remove Paradoxes.
    """
    rules = match.rulebook.pack(match.boards)
    faces = list(rules.paradox_die.faces)[: rules.paradox_die.sides]
    faces = [rules.fixed_paradoxes] if rules.fixed_paradox else faces
    limits = [rules.paradox_limit + path.board.abilities[n.PARADOX_LIMIT] for path in rules.paths]
    parts = []
    for era in range(2, min(rules.impact_era + 1, rules.eras) + 1):
        players = players[players[f"warps_era_{era - 1}"] == 1]
        rolls = era * (era - 1) // 2
        exact = np.array([anomaly_chance(faces, limit, rolls) for limit in limits])
        seen = players["first_anomaly_era"] <= era
        rows = players[["game"]].assign(era=era, rolls=rolls)
        parts.append(tally(rows, ["era", "rolls"], {"seen": seen, "exact": exact[players["path"].cat.codes]}))
    return pd.concat(parts, ignore_index=True)
