"""The cards of some rules, as the tables name them."""

import pandas as pd

from simcore.anachrony import names as n
from simcore.anachrony.driving.tables import OFFERED
from simcore.anachrony.rulebook import Rulebook

_RELEASED_TITLES = {"greatest total range": "Highest total range"}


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


def leader_texts(rulebook: Rulebook) -> dict[str, str]:
    return {rulebook.item_names[item]: rulebook.describe(item) for item in rulebook.leader_paths}


def endgame_catalogue(rulebook: Rulebook) -> pd.DataFrame:
    """Each Endgame `card` that may be dealt, with its `name` as a title and its `effect`."""
    rows, titles = [], [card.name[0].upper() + card.name[1:] for card in rulebook.endgame_cards]
    for number, (card, title) in enumerate(zip(rulebook.endgame_cards, titles, strict=True)):
        if card.deal != "never":
            released = _RELEASED_TITLES.get(card.name, title)
            name = title if released in titles else released
            rows.append([card.key, name, rulebook.describe_endgame_card(number)])
    return pd.DataFrame(rows, columns=["card", "name", "effect"])
