"""Reading a table that a user keeps in a spreadsheet, however it was saved as CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from simcore.config.lookup import closest, either, quote, squash
from simcore.config.userfiles import FilePath, file_name, read_text
from simcore.errors import BadInput

_SEPARATORS = ",;\t|"
_BLANKS = {"-", "--", "\u2014", "n/a", "#n/a", "na", "nan", "null"}
_END = "\uffff"  # put after the last row: a quote that is left open swallows it
_SIGNS = str.maketrans("\u2212\u2013", "--", "\u200b\ufeff")
# What a spreadsheet makes of a whole number: 7.0, 7,00, +7, 007. Three zeros might be thousands.
_WHOLE = re.compile(r"\+?(-?[0-9]{1,12})(?:[.,]0{0,2})?")


class Line(NamedTuple):
    """A row: where it is, for messages, and its cells that are not blank."""

    place: str
    cells: dict[str, str]


class Sheet(NamedTuple):
    columns: list[str]  # the known columns that are not empty
    lines: list[Line]


def plain_number(cell: str) -> str:
    """A whole number in its one plain spelling, and any other text as it is."""
    match = _WHOLE.fullmatch(unicodedata.normalize("NFKC", cell))
    return str(int(match[1])) if match else cell


def _clean(cell: str) -> str:
    text = "\n".join(" ".join(line.split()) for line in cell.translate(_SIGNS).strip().splitlines())
    if formula := re.fullmatch(r'="(.*)"|\'([-+=0-9].*)', text, re.DOTALL):  # two ways to keep text as text
        text = formula[1] or formula[2] or ""
    return "" if text.casefold() in _BLANKS else text


def _rows(text: str, separator: str, name: str) -> Iterator[list[str]]:
    number = 0
    try:
        for row in csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True):
            number += 1
            yield [_clean(cell) for cell in row]
    except csv.Error:
        raise BadInput(
            f"{name}, row {number + 1}: a cell is too long, or its quotes are not closed"
        ) from None


def _header(row: Sequence[str], known: Mapping[str, str]) -> dict[int, str]:
    return {place: known[squash(cell)] for place, cell in enumerate(row) if squash(cell) in known}


def _check_header(row: Sequence[str], header: Mapping[int, str], others: Sequence[str], place: str) -> None:
    """A column that is not known is ignored, unless it looks like a slip for one that is not there."""
    for at, cell in enumerate(row):
        if at not in header and (meant := closest(cell, others)) and _is_slip(squash(cell), squash(meant)):
            raise BadInput(f"{place}: unknown column {quote(cell)}: did you mean {meant}?")
    names = list(header.values())
    for column in names:
        if names.count(column) > 1:
            raise BadInput(f"{place}: two columns are both {column}")


def _is_slip(typed: str, meant: str) -> bool:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, typed, meant).ratio() >= 0.8


def read_sheet(
    path: FilePath, required: Sequence[str], optional: Sequence[str], aliases: Mapping[str, str]
) -> Sheet:
    """The rows under the header, which is the row that names the most of these columns.

    Rows are numbered as a spreadsheet shows them. Empty rows, `#` comments and repeated headers are skipped.
    """
    name, text = file_name(path), read_text(path)
    known = {squash(column): column for column in (*required, *optional)}
    known |= {squash(alias): column for alias, column in aliases.items()}
    readings = [list(_rows(text, separator, name)) for separator in _SEPARATORS if separator in text]
    candidates = [(rows, top) for rows in readings for top in range(min(len(rows), 50))]
    rows, top = max(candidates, key=lambda at: len(_header(at[0][at[1]], known)), default=([[]], 0))
    header = _header(rows[top], known)
    if not header:
        raise BadInput(f"{name}: no row names the columns, which must include {either(required, 'and')}")
    if rows.pop() != [_END]:
        raise BadInput(f"{name}, row {len(rows) + 1}: a cell's quotes are not closed")
    absent = [column for column in (*required, *optional) if column not in header.values()]
    _check_header(rows[top], header, absent, f"{name}, row {top + 1}")
    if missing := [column for column in required if column in absent]:
        raise BadInput(f"{name}, row {top + 1}: the header has no column {either(missing)}")
    lines = []
    for number, row in enumerate(rows[top + 1 :], top + 2):
        if not any(row) or row[0].startswith(("# ", "```")) or _header(row, known) == header:
            continue
        if any(row[len(rows[top]) :]):
            raise BadInput(
                f"{name}, row {number}: more cells than the header has; "
                "a cell that holds the separator needs quotes around it"
            )
        cells = {column: row[at] for at, column in header.items() if at < len(row) and row[at]}
        if cells:
            lines.append(Line(f"{name}, row {number}", cells))
    if not lines:
        raise BadInput(f"{name}: there are no rows under the header")
    return Sheet([c for c in header.values() if any(c in line.cells for line in lines)], lines)
