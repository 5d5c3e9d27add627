"""Reading a spreadsheet of cards as changes to the rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from simcore.anachrony.rulebook import card_rows, wording
from simcore.anachrony.rulebook.card_keys import TRIGGER
from simcore.anachrony.rulebook.card_rows import KEY, KIND, NAME, SECTIONS, SENTENCE, all_keys, keys_of
from simcore.anachrony.rulebook.components import Component, listed
from simcore.anachrony.rulebook.keys import FORMAT
from simcore.anachrony.rulebook.kinds import Switch
from simcore.config.cells import FLAGS
from simcore.config.changes import Layer, Typed, copied
from simcore.config.lookup import closest, either, fold, quote, squash, suggest
from simcore.config.schema import REQUIRED, Collection, Field, Flag, ListOf, Name, Table, Unfit, Whole
from simcore.config.sheets import Row, plain_number, read_rows
from simcore.config.toml_files import without_format
from simcore.config.toml_text import brief
from simcore.config.userfiles import FilePath, file_name, warn_once
from simcore.errors import BadInput

REQUIRED_COLUMNS = (KIND, KEY)

_KINDS = {squash(word): kind for kind, section in SECTIONS.items() for word in (kind, f"{kind}s", section)}
_FORMAT = "format"
_LONGEST_HEADING = 80
_TABLES = ("on", "passive", "start")
_ANY_TRIGGER = re.compile(rf"on_(\w+?)_({'|'.join(TRIGGER.keys)})")
_NOTES = ("note", "notes", "comment", "comments")
_FLAGS = FLAGS | {"yes": True, "x": True, "1": True, "no": False, "0": False}


@cache
def _spellings() -> dict[str, str]:
    return {squash(column): column for column in (*REQUIRED_COLUMNS, SENTENCE, _FORMAT, *all_keys())}


def _meant(heading: str) -> str | None:
    """The column that an unknown heading is a slip for."""
    word, known = squash(heading)[:_LONGEST_HEADING], _spellings()
    near = get_close_matches(word, known, n=1, cutoff=0.8) or [
        column
        for column in known
        if len(column) == len(word) and (sorted(column) == sorted(word) or _one_letter_off(column, word))
    ]
    return known[near[0]] if near else None


def _one_letter_off(first: str, second: str) -> bool:
    return len(first) > 3 and sum(map(str.__ne__, first, second)) == 1


def _column(heading: str, place: str) -> str | None:
    """The key that a heading names, or None for a column of the user's own.

    An unknown trigger or ability is a key too, so that it is refused on the card that has it.
    """
    names = heading.split(".")
    if key := _spellings().get(squash(heading)):
        return key
    for depth in range(1, min(len(names), 4)):
        key = _spellings().get(squash("".join(names[:depth])))
        if key in all_keys() and all_keys()[key].kind.has_parts and len(heading) <= _LONGEST_HEADING:
            return ".".join((key, *map(fold, names[depth:])))
    if len(heading) <= _LONGEST_HEADING:
        if fold(names[0]) in _TABLES and any(map(fold, names[1:])):
            return ".".join(map(fold, names))
        if trigger := _ANY_TRIGGER.fullmatch(fold(heading)):
            return ".".join(("on", *trigger.groups()))
    if squash(heading) in _NOTES:
        return None
    if meant := _meant(heading):
        raise BadInput(f"{place}: unknown column {quote(heading)}: did you mean {meant}? If not, rename it")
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


def _cards(values: Table, kind: str) -> dict[str, Table]:
    return {card.key: card.values for card in listed(values, SECTIONS[kind])}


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
        if column in (*REQUIRED_COLUMNS, SENTENCE, _FORMAT) or not (cell or column in keys):
            continue
        key = column if column in keys else next((k for k in keys if column.startswith(f"{k}.")), None)
        if key is None:
            if _FLAGS.get(plain_number(cell).lower(), True):  # a 0 or an unticked box says nothing
                yield _Cell(column, column, Typed(cell), True)  # for `merge` to refuse
            continue
        *tables, last = key.split(".")
        field, table = keys[key], card
        for name in tables:
            table = table.get(name, {})
        if cell:
            value = _value(field, cell, column != key)
            yield _Cell(column, key, value, column != key or not _is_same(field, value, table.get(last)))
        elif field.default is not REQUIRED:
            if (old := table.pop(last, field.default)) != field.default:
                if key != NAME and SENTENCE not in row.cells:  # a sheet of ours had the cell filled in
                    warn_once(f"{row.place(column)}: the empty cell takes away the value {brief(old)}.")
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
            cards = _cards(values, kind)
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

    def warn_of_sentences(self, before: Table, after: Table) -> None:
        """A card that was edited only in its sentence has not changed, though its author may think so."""
        old_cards, new_cards = (
            {kind: _cards(values, kind) for kind in SECTIONS} for values in (before, after)
        )
        for row in self.rows:
            if not (sentence := row.cells.get(SENTENCE)):
                continue
            kind = _kind(row)
            key = _key(row, kind, new_cards[kind])
            old = _sentence(before, kind, key, old_cards[kind].get(key))
            new = _sentence(after, kind, key, new_cards[kind].get(key))
            if old == new and squash(sentence) != squash(new):
                problem = f"the sentence is not read, and by its other cells {kind} {quote(key)} says"
                return warn_once(f"{row.place(SENTENCE)}: {problem}: {new}")


def _sentence(values: Table, kind: str, key: str, card: Table | None) -> str:
    return wording.describe(Component(SECTIONS[kind], key, card), values) if card else wording.NO_EFFECT


def read_cards(path: FilePath) -> CardSheet:
    rows = read_rows(path, REQUIRED_COLUMNS, _column, texts=(KEY, NAME), unread=(SENTENCE,))
    for row in rows:
        if cell := row.cells.get(_FORMAT):
            without_format({_FORMAT: Whole(1, FORMAT).parse(plain_number(cell))}, FORMAT, row.place(_FORMAT))
    return CardSheet(file_name(path), rows)
