"""Reading a spreadsheet of cards as changes to the rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from simcore.anachrony.rulebook import card_rows
from simcore.anachrony.rulebook.card_rows import KEY, KIND, NAME, SECTIONS, SENTENCE, all_keys, keys_of
from simcore.anachrony.rulebook.components import listed
from simcore.anachrony.rulebook.kinds import Switch
from simcore.config.cells import FLAGS
from simcore.config.changes import Layer, Typed, copied
from simcore.config.lookup import closest, either, fold, quote, slip_for, squash, suggest
from simcore.config.schema import REQUIRED, Collection, Field, Flag, ListOf, Name, Table, Unfit
from simcore.config.sheets import Row, plain_number, read_rows
from simcore.config.userfiles import FilePath, file_name, warn_once
from simcore.errors import BadInput

REQUIRED_COLUMNS = (KIND, KEY)

_KINDS = {squash(word): kind for kind, section in SECTIONS.items() for word in (kind, f"{kind}s", section)}
_NOTES = (SENTENCE, "note", "notes", "comment", "comments")
_FLAGS = FLAGS | {"yes": True, "x": True, "1": True, "no": False, "0": False}


@cache
def _spellings() -> dict[str, str]:
    return {squash(column): column for column in (*REQUIRED_COLUMNS, *all_keys())}


def _meant(heading: str) -> str | None:
    """The column that an unknown heading is a slip for."""
    word, known = squash(heading), _spellings()
    near = get_close_matches(word, known, n=1, cutoff=0.8)
    near = near or [column for column in known if slip_for(column, [word]) or _one_letter_off(column, word)]
    if near:
        return known[near[0]]
    tables = [key for key in all_keys() if key.startswith(f"{fold(heading.partition('.')[0])}.")]
    return (closest(heading, tables) or tables[0]) if tables else None


def _one_letter_off(first: str, second: str) -> bool:
    return len(first) == len(second) > 3 and sum(map(str.__ne__, first, second)) == 1


def _column(heading: str, place: str) -> str | None:
    """The key that a heading names, or None for a column of the user's own."""
    names = heading.split(".")
    if key := _spellings().get(squash(heading)):
        return key
    for depth in range(1, min(len(names), 4)):
        key = _spellings().get(squash("".join(names[:depth])))
        if key in all_keys() and all_keys()[key].kind.has_parts:
            return ".".join((key, *map(fold, names[depth:])))
    if squash(heading) in _NOTES:
        return None
    if meant := _meant(heading):
        raise BadInput(f"{place}: unknown column {quote(heading)}: did you mean {meant}?")
    warn_once(f"{place}: {quote(heading)} is no key of a card, so the column is ignored.")
    return None


def _value(field: Field, cell: str, is_amount: bool) -> Any:
    if isinstance(field.kind, Name):
        return cell
    text = plain_number(cell)
    if isinstance(field.kind, Flag | Switch) and text.lower() in _FLAGS:
        return _FLAGS[text.lower()]
    if isinstance(field.kind, ListOf) and field.kind.separator == "," and not is_amount:
        text = re.sub("[;\n]", ",", text)
    return Typed(text)


def _is_same(field: Field, new: Any, old: Any) -> bool:
    try:
        return field.kind.read(field.kind.parse(str(new)) if isinstance(new, Typed) else new) == old
    except Unfit:
        return False


def _kind(row: Row) -> str:
    if kind := _KINDS.get(squash(row.cells[KIND])):
        return kind
    problem = f"unknown kind {quote(row.cells[KIND])}" if row.cells[KIND] else "the card has no kind"
    raise BadInput(f"{row.place(KIND)}: {problem}: {suggest(row.cells[KIND], SECTIONS)}")


def _key(row: Row, kind: str, cards: Mapping[str, Table]) -> str:
    """That of an old card, or of a new one that has all that it needs. The name can stand in for it."""
    text = re.sub(r"^(\d+)[.,]00?$", r"\1", row.cells[KEY]) or row.cells.get(NAME, "")
    if not fold(text):
        raise BadInput(f"{row.place(KEY)}: the card needs a key of letters or digits")
    if key := next((key for key in cards if squash(key) == squash(text)), None):
        return key
    holder, unknown = card_rows.holder(kind), f"there is no {kind} {quote(text)}"
    if not (isinstance(holder, Collection) and holder.open):
        raise BadInput(f"{row.place(KEY)}: {unknown}, and none can be added: {suggest(text, cards)}")
    if missing := [name for name in holder.entry.required() if not row.cells.get(name)]:
        hint = f"; did you mean {match}?" if (match := closest(text, cards)) else ""
        place = row.place(missing[0] if missing[0] in row.cells else KEY)
        raise BadInput(f"{place}: {unknown}, and a new one needs {either(missing, 'and')}{hint}")
    return fold(text)


class _Cell(NamedTuple):
    column: str
    key: str  # the column, or the phrase or list that it is an amount in
    value: Any  # None if the cell was emptied
    changed: bool


def _cells(row: Row, kind: str, card: Table) -> Iterator[_Cell]:
    """The cells that say something, amounts last. An emptied one's key is taken out of the card."""
    keys = keys_of(kind)
    for column in sorted(row.cells, key=lambda column: column not in keys):
        cell = row.cells[column]
        if column in REQUIRED_COLUMNS or not (cell or column in keys):
            continue
        key = column if column in keys else next((k for k in keys if column.startswith(f"{k}.")), None)
        if key is None:
            raise BadInput(f"{row.place(column)}: no {kind} has {column}: empty the cell")
        *tables, last = key.split(".")
        field, table = keys[key], card
        for name in tables:
            table = table.get(name, {})
        if cell:
            value = _value(field, cell, column != key)
            yield _Cell(column, key, value, column != key or not _is_same(field, value, table.get(last)))
        elif field.default is not REQUIRED:
            if table.pop(last, field.default) != field.default:
                yield _Cell(column, key, None, True)
        elif kind != "board":  # whose tracks and costs are in the sheet only where a user adds them
            raise BadInput(f"{row.place(column)}: the cell is empty, but every {kind} needs its {column}")


class CardSheet(NamedTuple):
    source: str
    rows: Sequence[Row]

    def over(self, values: Table) -> tuple[Table, Layer]:
        """Some values without the keys whose cells are empty, and the changes that the other cells make."""
        values = copied(values)
        changes: list[tuple[str, Any]] = []
        seen: dict[str, Row] = {}
        same: dict[str, str] = {}
        changed: dict[str, str] = {}
        for row in self.rows:
            kind = _kind(row)
            cards = {card.key: card.values for card in listed(values, SECTIONS[kind])}
            key = _key(row, kind, cards)
            card = f"{SECTIONS[kind]}.{key}"
            if (first := seen.setdefault(squash(card), row)) is not row:
                raise BadInput(f"{row.place(KEY)}: the {kind} {quote(key)} is in {first.where} too")
            same[card] = row.place(KEY)
            for cell in _cells(row, kind, cards.get(key, {})):
                for name in (cell.key, cell.column):
                    places = changed if cell.changed else same
                    places.setdefault(f"{card}.{name}", row.place(cell.column))
                if cell.value is not None:
                    changes.append((f"{card}.{cell.column}", cell.value))
        # The latest key is blamed for what goes wrong, so the cells that were edited come last.
        places = {key: place for key, place in same.items() if key not in changed} | changed
        return values, Layer(self.source, changes, places=places)


def read_cards(path: FilePath) -> CardSheet:
    return CardSheet(file_name(path), read_rows(path, REQUIRED_COLUMNS, _column, texts=(KEY, NAME)))
