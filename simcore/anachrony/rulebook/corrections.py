"""Rulings that were corrected after runs were stored. Those runs lack their keys, and keep their games."""

from collections.abc import Mapping
from typing import Any

from simcore.anachrony.rulebook import components
from simcore.anachrony.rulebook.book import Rulebook, load_rules
from simcore.anachrony.rulebook.upgrades import without_card_keys
from simcore.config.schema import Table

# Each ruling with its value before the correction. Both are about giving up a building.
FORMER = {"give_up_returns_warp": True, "give_up_tires_at_once": True}
KEYS = [f"rulings.{ruling}" for ruling in FORMER]


def is_older(values: Mapping[str, Any]) -> bool:
    """Whether stored rule values are from before the corrections."""
    return isinstance(rulings := values.get("rulings"), dict) and rulings.keys().isdisjoint(FORMER)


def as_played(values: Mapping[str, Any], boards: str, source: str) -> Rulebook:
    """The rules that give the games of older values.

    Where nobody can give up a building, those are the corrected ones, so that they differ from no new run's.
    """
    former = Rulebook.from_values({**values, "rulings": values["rulings"] | FORMER}, source)
    in_play = [board for key, board in former.values["boards"].items() if (key == "a") == (boards == "a")]
    in_play += [item.values for item in components.items(former.values).values()]
    if any("give_up_building" in each["passive"] for each in in_play):
        return former
    return former.changed({f"rulings.{ruling}": not value for ruling, value in FORMER.items()})


def as_first_stored(values: Table) -> Table:
    """The values without the keys that came after the first release, unless they are in use."""
    values = without_card_keys(values, load_rules().values)
    rulings = values["rulings"].items()
    return values | {"rulings": {key: value for key, value in rulings if FORMER.get(key, value) == value}}
