"""Reading a table that a user keeps in a spreadsheet, however it was saved as CSV."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from simcore.config.lookup import closest, either, quote, slip_for, squash
from simcore.config.userfiles import FilePath, Text, file_name, read_text
from simcore.errors import BadInput

_SEPARATORS = ",;\t|"
_MOST_COLUMNS = 16_384  # as many as a spreadsheet has
_TOP_ROWS = 50  # the header is one of them
_NO_NAME = {"", "-", "--", "\u2014", "n/a"}
_BLANKS = _NO_NAME | {"na", "nan", "null"}
# What a spreadsheet shows for a formula that failed, in its many languages: #N/A, #NV, #REF!, #DIV/0!, ####.
_FAILED = re.compile(r"(?i)#(?:[\u00a1\u00bf]?[^\W\d]+(?:/0)?[!?]|[^\W\d]/[^\W\d]|NV|##+)|Err:\d{3}")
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
    text: Text


def plain_number(cell: str) -> str:
    """A whole number in its one plain spelling, and any other text as it is."""
    match = _WHOLE.fullmatch(unicodedata.normalize("NFKC", cell))
    return str(int(match[1])) if match else cell


def _clean(cell: str) -> str:
    text = "\n".join(" ".join(line.split()) for line in cell.translate(_SIGNS).strip().splitlines())
    if formula := re.fullmatch(r'="(.*)"|\'([-+=0-9].*)', text, re.DOTALL):  # two ways to keep text as text
        text = formula[1] or formula[2] or ""
    return text


def _is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def _rows(text: str, separator: str, name: str) -> Iterator[list[str]]:
    number = 0
    try:
        for row in csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True):
            number += 1
            if len(row) > _MOST_COLUMNS:
                raise BadInput(f"{name}, row {number}: more than {_MOST_COLUMNS:,} columns")
            yield [cell and _clean(cell) for cell in row]
    except csv.Error:
        raise BadInput(
            f"{name}, row {number + 1}: a cell is too long, or its quotes are not closed"
        ) from None


def _header(row: Sequence[str], known: Mapping[str, str]) -> dict[int, str]:
    return {place: column for place, cell in enumerate(row) if cell and (column := known.get(squash(cell)))}


def _check_header(row: Sequence[str], header: Mapping[int, str], others: Sequence[str], place: str) -> None:
    """A column that is not known is ignored, unless it looks like a slip for one that is not there."""
    unknown = [cell for at, cell in enumerate(row) if cell and at not in header]
    for column in others:
        if cell := slip_for(column, unknown):
            raise BadInput(f"{place}: unknown column {quote(cell)}: did you mean {closest(cell, others)}?")
    for column, count in Counter(header.values()).items():
        if count > 1:
            raise BadInput(f"{place}: two columns are both {column}")


def _cells(row: Sequence[str], header: Mapping[int, str], names: Sequence[str], place: str) -> dict[str, str]:
    cells = {column: row[at] for at, column in header.items() if at < len(row)}
    if all(_is_blank(cell) or _FAILED.fullmatch(cell) for cell in cells.values()):
        return {}  # as where formulas are filled down past the last row
    for column, cell in cells.items():
        if _FAILED.fullmatch(cell):
            raise BadInput(f"{place}: {column} is {cell}, a formula that failed: mend it, or empty the cell")
    return {
        column: cell
        for column, cell in cells.items()
        if cell.casefold() not in (_NO_NAME if column in names else _BLANKS)
    }


def read_sheet(
    path: FilePath,
    required: Sequence[str],
    optional: Sequence[str],
    aliases: Mapping[str, str],
    names: Sequence[str],
) -> Sheet:
    """The rows under the header, which is the row that names the most of these columns.

    Rows are numbered as a spreadsheet shows them. Empty rows, `#` comments and repeated headers are skipped.
    In the columns of `names`, "Nan" and "Null" are names and not blanks.
    """
    name, text = file_name(path), read_text(path)
    known = {squash(column): column for column in (*required, *optional)}
    known |= {squash(alias): column for alias, column in aliases.items()}
    candidates = [
        (_header(row, known), separator, top)
        for separator in _SEPARATORS
        if separator in text.content
        for top, row in enumerate(islice(_rows(text.content, separator, name), _TOP_ROWS))
    ]
    header, separator, top = max(candidates, key=lambda candidate: len(candidate[0]), default=({}, "", 0))
    if not header:
        raise BadInput(f"{name}: no row names the columns, which must include {either(required, 'and')}")
    rows = list(_rows(text.content, separator, name))
    if rows.pop() != [_END]:
        raise BadInput(f"{name}, row {len(rows) + 1}: a cell's quotes are not closed")
    absent = [column for column in (*required, *optional) if column not in header.values()]
    _check_header(rows[top], header, absent, f"{name}, row {top + 1}")
    if missing := [column for column in required if column in absent]:
        raise BadInput(f"{name}, row {top + 1}: the header has no column {either(missing)}")
    lines = []
    for number, row in enumerate(rows[top + 1 :], top + 2):
        place = f"{name}, row {number}"
        if not any(row) or row[0].startswith(("# ", "```")) or _header(row, known) == header:
            continue
        if not all(map(_is_blank, row[len(rows[top]) :])):
            raise BadInput(
                f"{place}: more cells than the header has; "
                "a cell that holds the separator needs quotes around it"
            )
        if cells := _cells(row, header, names, place):
            lines.append(Line(place, cells))
    if not lines:
        raise BadInput(f"{name}: there are no rows under the header")
    return Sheet([c for c in header.values() if any(c in line.cells for line in lines)], lines, text)
