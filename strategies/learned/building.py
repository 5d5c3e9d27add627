"""From a network and a set of rules to the tables that play, and from slopes of those tables back again.

A stored network's weights and all features are small multiples of powers of two. So every sum that makes a
table is exact in 64-bit reals, in whatever order a processor adds it up.
"""

import functools
from typing import Any

import numpy as np

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from strategies.learned import cards, trigger_text
from strategies.learned import tables as t
from strategies.learned.inputs import LIMITS, ORIGINS, policy_for
from strategies.learned.layout import Family, as_numbers, matrix
from strategies.learned.network import LAYOUTS, Weights, size_of, spans

_POLICIES = [
    [policy_for(kind, after) for after in (False, True)] for kind in range(tasks.FIRST_DECISION, tasks.KINDS)
]
_BITS = {"inputs": t.UNIT_BITS, "terms": t.TERM_ROW_BITS}


def _whole(reals: np.ndarray, bits: int) -> np.ndarray:
    return np.rint(reals * 2**bits).clip(-(2**15), 2**15 - 1)


@functools.cache
def _fixed_families() -> list[tuple[str, Family, slice, np.ndarray]]:
    return [
        (part, family, span, matrix(family.columns))
        for part, layout in LAYOUTS.items()
        for family, span in spans(layout)
        if family.columns
    ]


def _rows(fields: Any, part: str) -> np.ndarray:
    """A table by row, by bank or group, and by unit."""
    return fields[part]["rows"]["units"][: fields["banks" if part == "inputs" else "at_once"]].swapaxes(0, 1)


def _fill(rows: np.ndarray, reals: np.ndarray, part: str) -> None:
    rows[: len(reals)] = _whole(reals, _BITS[part]).reshape(-1, *rows.shape[1:])


def common_tables(weights: Weights, tables: t.Tables) -> t.Tables:
    """Fill in the tables, but for the rows that depend on the rules."""
    size, fields, slots = size_of(weights), as_numbers(tables), len(ORIGINS)
    tables.banks, tables.at_once, tables.brief = size.first // t.BANK, size.policy // t.GROUP, size.brief
    tables.critic = tables.at_once * size.policies
    fields["groups"][2 * tasks.FIRST_DECISION :] = np.ravel(_POLICIES) * (size.policies > 1)
    fields["origins"][:slots] = ORIGINS
    fields["lows"][:slots], fields["highs"][:slots] = np.transpose(LIMITS)
    links = _whole(weights["links"][:-1], t.LINK_BITS).clip(-t.LARGEST_BYTE, t.LARGEST_BYTE).astype("i1")
    by_pair = links.reshape(tables.banks, 2, t.PAIRS, -1, t.GROUP).transpose(3, 0, 2, 4, 1)
    pairs = np.ascontiguousarray(by_pair).view("<i2").reshape(-1, size.first // 2, t.GROUP)
    biases = _whole(weights["links"][-1], t.UNIT_BITS).reshape(-1, t.GROUP)
    groups = fields["links"][: tables.critic + 1]
    groups["pairs"]["units"][:, : size.first // 2], groups["biases"] = pairs, biases
    fields["verdict"] = _whole(weights["verdict"][:, 0], t.TERM_ROW_BITS)
    rows = {part: _rows(fields, part) for part in LAYOUTS}
    for part, family, span, features in _fixed_families():
        _fill(rows[part][family.rows], features @ weights[part][span], part)
    return tables


def common_slopes(of_rows: Weights, slopes: Weights) -> None:
    """Add to `slopes` of the weights what follows from those of the rows that `common_tables` makes."""
    for part, family, span, features in _fixed_families():
        slopes[part][span] += features.T @ of_rows[part][family.rows]


def _bills(costs: np.ndarray) -> np.ndarray:
    amounts = costs[..., [*range(n.VP), n.ANY]].clip(0, 2**t.BILL_BITS - 1)
    return (amounts << np.arange(n.VP + 1) * t.BILL_BITS).sum(axis=-1)


class Reading:
    """The features of one set of rules."""

    def __init__(self, rules: Rules) -> None:
        numbers = as_numbers(rules)
        self._items = matrix(cards.items(numbers))
        self._families = [
            (part, family, span, _trimmed(matrix(family.read(numbers))) if family.read else None)
            for part, layout in LAYOUTS.items()
            for family, span in spans(layout)
            if not family.columns
        ]
        projects = numbers["items"][n.FIRST_SUPERPROJECT : n.FIRST_LEADER]
        self._things = {
            "item_gives": cards.item_things(numbers, "gain"),
            "item_takes": cards.item_things(numbers, "cost"),
            "option_gives": cards.things(numbers["options"]["gain"]),
            "trigger_worths": trigger_text.worths(numbers),
            "trigger_margins": trigger_text.margins(numbers),
            "spot_bills": _bills(numbers["paths"]["board"]["spots"]["cost"]).ravel(),
            "project_bills": _bills(numbers["options"]["cost"]["goods"][projects["built"]]),
            "option_takes": cards.things(numbers["options"]["cost"]),
        }

    def _meanings(self, weights: Weights) -> np.ndarray:
        return np.maximum(self._items @ weights["items"], 0)

    def complete(self, tables: t.Tables, weights: Weights) -> t.Tables:
        """Fill in what `common_tables` left out."""
        fields, meanings = as_numbers(tables), self._meanings(weights)
        rows = {part: _rows(fields, part) for part in LAYOUTS}
        for name, things in self._things.items():
            fields[name] = things
        for part, family, span, read in self._families:
            features = meanings if read is None else read
            _fill(rows[part][family.rows], features @ weights[part][span], part)
        return tables

    def add_slopes(self, of_rows: Weights, weights: Weights, slopes: Weights) -> None:
        """As `common_slopes`, for the rows that `complete` makes."""
        meanings = self._meanings(weights)
        of_meanings = np.zeros_like(meanings)
        for part, family, span, read in self._families:
            features = meanings if read is None else read
            of_family = of_rows[part][family.rows][: len(features)]
            slopes[part][span] += features.T @ of_family
            if read is None:
                of_meanings += of_family @ weights[part][span].T
        slopes["items"] += self._items.T @ (of_meanings * (meanings > 0))


def _trimmed(features: np.ndarray) -> np.ndarray:
    """Without the last rows, if they are all zeros: most places for options are not in use."""
    return features[: np.flatnonzero(features.any(axis=1)).max(initial=0) + 1]
