"""What each part of a subject is worth: the same seeds are played with it and without."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from analysis.commands.why.parts import TAKEN, Part
from analysis.commands.why.subject import Subject, own_results
from analysis.engine.collecting import Experiment, Played
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.verdicts import FINDING, judge
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import Rulebook
from simcore.errors import BadInput

SMALLEST_VP = 0.25  # a smaller difference is never called a cause
MEASURES = {"lead": "vp", "win": "win"}
SURE, UNSURE, SAME_GAMES = "sure", "not sure", "changed no game"
_ENDS = {"difference": "", "low": "_low", "high": "_high"}
FIGURES = [name + end for name in MEASURES.values() for end in _ENDS.values()]


def arms_for(
    parts: Sequence[Part], arm: Callable[[Mapping[str, Any]], Match], base: Match
) -> list[tuple[Part, Match]]:
    """The parts that make another game, and one that the rules allow. Equal arms are one, so played once."""
    arms: dict[Rulebook, Match] = {}
    found = []
    for part in parts:
        with suppress(BadInput):
            match = arm(part.changes)
            if match.rulebook != base.rulebook:
                found.append((part, arms.setdefault(match.rulebook, match)))
    return found


def _measure(subject: Subject, totals: Totals, before: Played, after: Played) -> None:
    totals.add("change", paired, own_results(subject, before), own_results(subject, after), list(MEASURES))


def part_experiments(
    subject: Subject, base: Match, arms: Sequence[tuple[Part, Match]], games: int
) -> list[Experiment]:
    measure = partial(_measure, subject)
    return [Experiment([arm, base], games, measure, f"part {place}") for place, (_, arm) in enumerate(arms)]


def change_row(change: pd.DataFrame, scale: float = 1.0) -> dict[str, Any]:
    """From a table of `paired`: the `FIGURES`, the share of games `changed`, and the VP's `p_value`."""
    rows = change.astype({"measure": str}).set_index("measure").to_dict("index")
    figures = {
        name + end: rows[measure][column] * scale
        for measure, name in MEASURES.items()
        for column, end in _ENDS.items()
    }
    lead = rows["lead"]
    return figures | {
        "games": lead["games"],
        "changed": lead["changed"] / lead["games"],
        "p_value": lead["p_value"],
    }


def with_verdicts(table: pd.DataFrame, smallest: float = SMALLEST_VP) -> pd.DataFrame:
    """Rows of `change_row`, in their order. Whether a change is sure allows for how many were tried."""
    tests = table.assign(
        difference=table["vp"], low=table["vp_low"], high=table["vp_high"], row=range(len(table))
    )
    sure = judge(tests, smallest).sort_values("row")["verdict"].to_numpy() == FINDING
    verdicts = np.select([table["changed"] == 0, sure], [SAME_GAMES, SURE], UNSURE)
    judged = table.drop(columns="p_value").assign(verdict=verdicts)
    judged.loc[judged["changed"] == 0, FIGURES] = np.nan
    return judged


def part_tables(parts: Sequence[Part], rows: Sequence[Mapping[str, Any]]) -> Tables:
    """`parts` has what is taken away, and `causes` what is set against rivals or the printed game."""
    if not parts:
        empty = pd.DataFrame(columns=["part", "against", *FIGURES, "games", "changed", "verdict"])
        return {"parts": empty.drop(columns="against"), "causes": empty}
    table = pd.DataFrame(
        [{"part": part.text, "against": part.against, **row} for part, row in zip(parts, rows, strict=True)]
    )
    table = with_verdicts(table).sort_values("vp", key=abs, ascending=False, kind="stable")
    taken = table["against"] == TAKEN
    return {
        "parts": table[taken].drop(columns="against").reset_index(drop=True),
        "causes": table[~taken].reset_index(drop=True),
    }
