"""The rule keys of Anachronism, and users' files of cards."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from simcore.config.changes import Fault, Layer, Typed, file_layer
from simcore.config.lookup import either, find_name, fold, quote, same_name, slip_for, squash
from simcore.config.schema import (
    Choice,
    Collection,
    Field,
    Flag,
    Kind,
    ListOf,
    Name,
    Section,
    Table,
    Unfit,
    Whole,
)
from simcore.config.sheets import plain_number, read_sheet
from simcore.config.userfiles import FilePath, file_name
from simcore.config.values import FORMAT, Book
from simcore.errors import BadInput
from simcore.studies.anachronism.state import ABILITIES, LIMITED_TRAITS, MAX_CARDS, MAX_SPEED, SUPPORTS, TYPES

_CELL = re.compile(r"[.^]|[+-]?[0-9]")


class Grid(Kind):
    allowed = 'rows of "." and numbers from -9 to +9, with one "^" for the warrior, as in ". +0 . / -1 ^ -1"'

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise Unfit
        text = _from_cells(value) if value.startswith("{") else value
        rows = [row.split() for row in re.split(r"[/\n]", text) if row.strip()]
        cells = [cell for row in rows for cell in row]
        if len({len(row) for row in rows}) > 1:
            raise Unfit("its rows differ in length")
        if cells.count("^") != 1 or not all(map(_CELL.fullmatch, cells)):
            raise Unfit
        return " / ".join(" ".join(c if c in ".^" else f"{int(c):+}" for c in row) for row in rows)


def _from_cells(text: str) -> str:
    """A grid as fan lists keep it: JSON with the keys 1A to 4C, and "marker" for the warrior."""
    try:
        cells = json.loads(text)
    except (ValueError, RecursionError):
        raise Unfit from None
    rows = (" ".join(str(cells.get(row + column) or ".") for column in "ABC") for row in "1234")
    return "/".join(rows).replace("marker", "^")


def grid_cells(grid: str) -> Iterator[tuple[int, int, int]]:
    """Each numbered cell: how far ahead, how far to the right, and its number."""
    cells = {(y, x): cell for y, row in enumerate(grid.split("/")) for x, cell in enumerate(row.split())}
    own_y, own_x = next(place for place, cell in cells.items() if cell == "^")
    return ((own_y - y, x - own_x, int(cell)) for (y, x), cell in cells.items() if cell not in ".^")


class Ability(Choice):
    def read(self, value: Any) -> str:
        try:
            return super().read("none" if value in ("", []) else value)
        except Unfit as unfit:
            raise Unfit("; ".join(filter(None, ["this ability is not modelled", str(unfit)]))) from None


class Optional(Kind):
    """A value that only some types of card have."""

    def __init__(self, kind: Kind) -> None:
        self.kind, self.allowed = kind, kind.allowed

    def read(self, value: Any) -> Any:
        return None if value is None else self.kind.read(value)

    def parse(self, text: str) -> Any:
        return self.kind.parse(text)


def _optional(kind: Kind, meaning: str) -> Field:
    return Field(Optional(kind), meaning, None)


_CARD = {
    "name": Field(Name(), "as reports show it"),
    "type": Field(Choice(TYPES, {"armour": "armor"}), "the type of card"),
    "element": _optional(Name(), "only Metal, on a warrior, matters"),
    "traits": Field(ListOf(Name(), 0, 9), "torso, head, leg, arm and shield are limited to one card", []),
    "life": _optional(Whole(0, 99), "a warrior's life"),
    "speed": _optional(Whole(0, MAX_SPEED), "a warrior's actions a turn"),
    "experience": _optional(Whole(0, 99), "the higher wins ties"),
    "initiative": _optional(Whole(0, 99), "the higher goes first"),
    "hands": _optional(Whole(0, 9), "hands needed"),
    "damage": _optional(Whole(0, 20), "base damage"),
    "grid": _optional(Grid(), "facing up the page"),
    "ability": Field(Ability(list(ABILITIES)), "what it does", "none"),
    "amount": _optional(Whole(1, 9), "the size of the ability's bonus, if not 1"),
    "supports": Field(ListOf(Name(), 0, SUPPORTS), "a warrior's deck, or else it is dealt at random", []),
}
# The keys that a type of card must have, and then those that it may have.
_NEEDS = {
    "warrior": (("life", "speed", "experience", "damage", "grid"), ("supports",)),
    "weapon": (("initiative", "damage", "grid"), ("hands",)),
}
_SUPPORT_NEEDS = (("initiative",), ("hands",))
_BY_TYPE = ("life", "speed", "experience", "initiative", "hands", "damage", "grid", "supports")

_DUEL = {
    "hands": Field(Whole(0, 9), "hands that face-up cards may use"),
    "decks": Field(Choice(("listed", "random")), "each warrior's own supports, or any four of all"),
    "warriors": Field(ListOf(Name(), 0, 32), "who takes part; empty for all"),
}
_READINGS = {
    "start_facing": Field(Choice(("enemy", "free")), "towards the enemy's row, or by choice"),
    "blossius_ties": Field(Choice(("higher", "lower")), "whose experience wins a tie when low goes first"),
    "ars_needs_grid": Field(Flag(), "the extra weapon attack needs the target in the weapon's grid"),
}
_PLAYER = {
    "caution": Field(Whole(0, 300), "percent: how much the next turn's damage counts against this turn's"),
    "patience": Field(Whole(0, 300), "hundredths of a life that a re-roll must gain, for each round to come"),
}
_ABOUT_CARDS = "Cards. The abilities are: " + "; ".join(f'"{a}" ({text})' for a, text in ABILITIES.items())
SCHEMA = Section(
    "",
    {
        "duel": Section("", _DUEL),
        "readings": Section("What the sources leave open.", _READINGS),
        "player": Section("The careful player. These are no rules of the game.", _PLAYER),
        "cards": Collection(_ABOUT_CARDS, "card", Section("", _CARD), MAX_CARDS, open=True),
    },
)


def _named(values: Table, warriors: bool) -> list[str]:
    return [card["name"] for card in values["cards"].values() if (card["type"] == "warrior") == warriors]


def support_names(values: Table) -> list[str]:
    return _named(values, warriors=False)


def _found(names: list[str], among: list[str], what: str, key: str) -> list[str]:
    try:
        found = [find_name(name, among, what) for name in names]
    except BadInput as error:
        raise Fault(f"{key}: {error}", key) from None
    if len(set(found)) < len(found):
        raise Fault(f"{key} names a {what} twice", key)
    return found


def decks(values: Table) -> dict[str, list[str]]:
    """Each warrior that takes part, and its supports: none if they are dealt at random."""
    warriors, listed = _named(values, warriors=True), values["duel"]["decks"] == "listed"
    chosen = _found(values["duel"]["warriors"], warriors, "warrior", "duel.warriors") or warriors
    supports, found = support_names(values), {}
    for key, card in values["cards"].items():
        deck = _found(card["supports"], supports, "support card", f"cards.{key}.supports")
        if len(deck) not in (0, SUPPORTS):
            raise Fault(f"cards.{key}.supports must name {SUPPORTS} cards", f"cards.{key}.supports")
        if card["name"] in chosen:
            found[card["name"]] = deck if listed else []
    return found


def _check_card(key: str, card: Table) -> None:
    needed, allowed = _NEEDS.get(card["type"], _SUPPORT_NEEDS)
    keys = [f"cards.{key}.{name}" for name in _CARD]
    who = f"the {card['type']} {quote(card['name'])}"
    if missing := [name for name in needed if card[name] is None or (name == "life" and not card[name])]:
        raise Fault(f"{who} has no {either(missing)}", *keys)
    if idle := [name for name in _BY_TYPE if card[name] and name not in (*needed, *allowed)]:
        raise Fault(f"{who} cannot have {either(idle)}", *keys)
    if card["type"] == "warrior" and card["ability"] == "reroll defence":
        raise Fault(f'{who} cannot have "reroll defence", which discards its card', *keys)
    if card["amount"] not in (None, 1) and "+amount" not in ABILITIES[card["ability"]]:
        raise Fault(f'{who} cannot have an amount: "{card["ability"]}" has none', *keys)


def _check(values: Table) -> None:
    names: dict[str, str] = {}
    for key, card in values["cards"].items():
        _check_card(key, card)
        if (first := names.setdefault(squash(card["name"]), key)) != key:
            alike = same_name(values["cards"][first]["name"], card["name"])
            raise Fault(f"two cards are named {quote(card['name'])}{alike}", f"cards.{key}.name")
    if not decks(values) or len(support_names(values)) < SUPPORTS:
        raise Fault(f"a duel needs a warrior and {SUPPORTS} support cards")


def _check_spelling(values: Table) -> None:
    """Any element or trait is allowed, so a slip in one that the rules look for would pass unseen."""
    for key, card in values["cards"].items():
        traits = [trait for trait in card["traits"] if fold(trait).removesuffix("s") not in LIMITED_TRAITS]
        for field, typed, known in (
            ("element", [card["element"] or ""], ["Metal"]),
            ("traits", traits, LIMITED_TRAITS),
        ):
            for word in known:
                if slip := slip_for(word, typed):
                    place = f"cards.{key}.{field}"
                    raise Fault(f"{place} has {quote(slip)}: did you mean {word}?", place)


BOOK = Book("Anachronism", SCHEMA, Path(__file__).with_name("values.toml"), _check, _check_spelling)

_REQUIRED_COLUMNS = ("name", "type", "ability")
_ALIASES = {
    "card": "name",
    "card name": "name",
    "card type": "type",
    "abilities": "ability",
    "trait": "traits",
}


def read_files(paths: Sequence[FilePath]) -> tuple[list[Layer], Table]:
    return [layer for path in paths for layer in _card_layers(path)], {}


def _card_layers(path: FilePath) -> list[Layer]:
    """The cards of a TOML or CSV file. A row with the name of an earlier file's card changes that card."""
    if os.fspath(path).lower().endswith(".toml"):
        return [file_layer(path, FORMAT)]
    optional = [column for column in _CARD if column not in _REQUIRED_COLUMNS]
    layers: dict[str, Layer] = {}
    names: dict[str, str] = {}
    sheet = read_sheet(path, _REQUIRED_COLUMNS, optional, _ALIASES, names=("name",))
    sheet.text.check_legible(" ".join(" ".join(line.cells.values()) for line in sheet.lines), file_name(path))
    for place, cells in sheet.lines:
        if missing := [column for column in ("name", "type") if column not in cells]:
            raise BadInput(f"{place}: the card has no {either(missing)}")
        name = cells.pop("name")
        if (key := fold(name)) in layers:
            raise BadInput(f"{place}: {quote(name)} is in this file twice{same_name(names[key], name)}")
        names[key] = name
        for column in cells.keys() & {"traits", "supports"}:
            cells[column] = re.sub(r"[;\n]", ",", cells[column])
        card = {"name": name, "ability": "none"} | {c: Typed(plain_number(cell)) for c, cell in cells.items()}
        layers[key] = Layer(f"{place}, card {quote(name)}", [("cards", {key or name: card})])
    return list(layers.values())
