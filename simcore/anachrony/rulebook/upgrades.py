"""Rule values that were stored before the card language had its keys."""

from collections.abc import Mapping
from typing import Any

from simcore.config.schema import Table

_SECTIONS = ("modules", "variable_anomalies", "anomaly_tiles")
_OF_CARDS = ("on", "start")
_OF_ENDGAME_CARDS = ("name", "counts")


def lack_card_keys(values: Mapping[str, Any]) -> bool:
    return "modules" not in values and isinstance(values.get("endgame_cards"), dict)


def with_card_keys(values: Mapping[str, Any], printed: Table) -> Table:
    """Older values, with the printed ones for the keys that they lack. They give the same games."""
    cards = {
        key: printed["endgame_cards"].get(key, {}) | card if isinstance(card, dict) else card
        for key, card in values["endgame_cards"].items()
    }
    return {**values, "endgame_cards": cards} | {section: printed[section] for section in _SECTIONS}


def without_card_keys(values: Table, printed: Table) -> Table:
    """The values as an older release stored them, but for those of the newer keys that are in use."""
    older = {name: table for name, table in values.items() if name not in _SECTIONS or table != printed[name]}
    for section in ("leaders", "boards", "buildings", "superprojects"):
        older[section] = {
            name: {key: value for key, value in card.items() if value or key not in _OF_CARDS}
            for name, card in values[section].items()
        }
    older["endgame_cards"] = {
        name: {
            key: value
            for key, value in card.items()
            if key not in _OF_ENDGAME_CARDS or value != printed["endgame_cards"].get(name, {}).get(key)
        }
        for name, card in values["endgame_cards"].items()
    }
    return older
