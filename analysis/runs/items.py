"""The buildings and Superprojects of some rules, as the tables name them."""

import pandas as pd

from simcore.anachrony import names as n
from simcore.anachrony.driving.tables import OFFERED
from simcore.anachrony.rulebook import Rulebook


def deck_names(rulebook: Rulebook, deck: int) -> list[str]:
    return [name for item, name in sorted(rulebook.item_names.items()) if item // n.DECK_SIZE == deck]


def building_stacks(rulebook: Rulebook) -> dict[str, list[str]]:
    """The `stacks` that `estimates.item_stats` needs."""
    return {column: deck_names(rulebook, row) for row, column in enumerate(OFFERED)}


def catalogue(rulebook: Rulebook) -> pd.DataFrame:
    """Each building's and Superproject's `name` for a sentence ("Lab 414"), and its `effect`."""
    rows = []
    for item, name in rulebook.item_names.items():
        if item < n.FIRST_LEADER:
            kind = n.DECKS[item // n.DECK_SIZE].replace("_", " ").title()
            rows.append([name, f"{kind} {name}" if name.isdigit() else name, rulebook.describe(item)])
    return pd.DataFrame(rows, columns=["item", "name", "effect"])
