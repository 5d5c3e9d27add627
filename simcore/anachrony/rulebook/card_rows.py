"""The cards as the rows of a spreadsheet. `card_sheet` reads them back."""

import re
from functools import cache
from typing import Any

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import triggers, wording
from simcore.anachrony.rulebook.components import Component, listed
from simcore.anachrony.rulebook.keys import SCHEMA
from simcore.anachrony.rulebook.phrases import NOTHING
from simcore.config.schema import Collection, Field, Section, Table, differences, fields, possible_fields

# The section of the rules that holds each kind of card.
SECTIONS = {
    "leader": "leaders",
    "building": "buildings",
    "superproject": "superprojects",
    "condition": "conditions",
    "endgame card": "endgame_cards",
    "anomaly tile": "anomaly_tiles",
    **{f"{action} tile": f"tiles.{action}" for action in n.CAPITAL_ACTIONS},
    "board": "boards",
}
KIND, KEY, NAME, SENTENCE = "kind", "key", "name", "sentence"

_FIRST = (NAME, "path", "type", "vp", "use", "workers", "motivated", "dies", "cost", "gain")
_ALWAYS_FILLED = ("use", "vp", "bonus_per")


def holder(kind: str) -> Section | Collection:
    node: Any = SCHEMA
    for name in SECTIONS[kind].split("."):
        node = node.keys[name]
    return node


def _entry(kind: str) -> Any:
    node = holder(kind)
    return node.entry if isinstance(node, Collection) else node.keys["a"]


@cache
def keys_of(kind: str) -> dict[str, Field]:
    """Every key that a kind of card can have."""
    return dict(possible_fields(_entry(kind)))


@cache
def all_keys() -> dict[str, Field]:
    """Those of all kinds, in the order of the columns."""
    keys = {key: field for kind in SECTIONS for key, field in keys_of(kind).items()}
    order = sorted(keys, key=lambda key: ("." in key, key.startswith("on.")))
    return {key: keys[key] for key in (*_FIRST, *order)}


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return " or ".join(value) if isinstance(value[0], str) else str(value)
    return value


def _cells(kind: str, card: Component) -> Table:
    """Those that are not empty."""
    cells = {
        ".".join(key): _cell(value)
        for key, field, value in fields(_entry(kind), card.values)
        if value != field.default or key[0] in _ALWAYS_FILLED
        if kind != "board" or key[0] in ("passive", "on")
    }
    if cells.get(NAME) == card.key and keys_of(kind)[NAME].default == "":
        del cells[NAME]
    for event, trigger in card.values.get("on", {}).items():
        if triggers.does_nothing(trigger):
            cells[f"on.{event}.gain"] = NOTHING
    return cells


def _cards(values: Table) -> list[tuple[str, Component]]:
    return [(kind, card) for kind, section in SECTIONS.items() for card in listed(values, section)]


def card_rows(values: Table, printed: Table) -> list[list[Any]]:
    """The header, and a row for each card. A key that was taken from a printed card keeps its column."""
    used = {key for rules in (values, printed) for card in _cards(rules) for key in _cells(*card)}
    columns = [key for key in all_keys() if key in used or key == "deal"]
    rows: list[list[Any]] = [[KIND, KEY, *columns, SENTENCE]]
    for kind, card in _cards(values):
        key = int(card.key) if re.fullmatch("[1-9][0-9]{0,8}", card.key) else card.key
        cells = _cells(kind, card)
        rows.append([kind, key, *(cells.get(name, "") for name in columns), wording.describe(card, values)])
    return rows


def left_out(values: Table, printed: Table) -> list[str]:
    """The changed keys that the rows do not hold."""
    held = [f"{section}." for section in SECTIONS.values() if section != "boards"]
    held += [f"boards.{board}.{table}." for board in values["boards"] for table in ("passive", "on")]
    return [key for key, _, _ in differences(SCHEMA, printed, values) if not key.startswith(tuple(held))]
