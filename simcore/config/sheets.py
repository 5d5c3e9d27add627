"""A table that a user keeps in a spreadsheet, however it was saved."""

import csv
import io
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from simcore.config.cells import DATE, FAILED, column_letters, guarded, unguarded
from simcore.config.lookup import closest, either, quote, slip_for, squash
from simcore.config.userfiles import FilePath, Text, file_name, read_bytes, read_text
from simcore.config.workbooks import is_workbook, read_workbook
from simcore.errors import BadInput

_SEPARATORS = ",;\t|"
_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")
_MOST_COLUMNS = 16_384  # as many as a spreadsheet has
_TOP_ROWS = 50  # the header is one of them
# For `read_rows`, which does more with each. Empty ones do not count.
_MOST_ROWS = 1_000
_MOST_HEADINGS = 400
_MOST_CELLS = 20_000
_NO_NAME = {"", "-", "--", "\u2014", "n/a"}
_BLANKS = _NO_NAME | {"na", "nan", "null"}
_END = "\uffff"  # put after the last row: a quote that is left open swallows it
_PADDING = " \t\n\u00a0\u200b\ufeff"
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


class Row(NamedTuple):
    """A row with a cell for each known column, empty or not."""

    file: str
    where: str  # "row 2"
    cells: dict[str, str]
    letters: Mapping[str, str]

    def place(self, column: str) -> str:
        return f"{self.file}, {self.where}, column {self.letters[column]} ({column})"


class Tab(NamedTuple):
    """A table whose reader works out what its columns mean."""

    title: str  # empty unless the file has several tabs
    headings: list[str]  # empty if no row names a known column
    rows: dict[int, list[str]]  # by their numbers in the spreadsheet, each as long as the headings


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
            yield row
    except csv.Error:
        raise BadInput(
            f"{name}, row {number + 1}: a cell is too long, or its quotes are not closed"
        ) from None


def _header(row: Sequence[str], known: Mapping[str, str]) -> dict[int, str]:
    return {place: column for place, cell in enumerate(row) if cell and (column := known.get(squash(cell)))}


def _csv_rows(text: str, known: Mapping[str, str], name: str) -> list[list[str]]:
    """The rows by the separator that brings out the most of the known columns, or none if none does."""
    counts = {
        separator: max(len(_header(row, known)) for row in islice(_rows(text, separator, name), _TOP_ROWS))
        for separator in _SEPARATORS
        if separator in text
    }
    if not any(counts.values()):
        return []
    rows = list(_rows(text, max(counts, key=counts.__getitem__), name))
    if rows.pop() != [_END]:
        raise BadInput(f"{name}, row {len(rows) + 1}: a cell's quotes are not closed")
    return rows


def _top(rows: Sequence[Sequence[str]], known: Mapping[str, str]) -> tuple[int, dict[int, str]]:
    """The header is the first of the rows that name the most columns."""
    headers = enumerate(_header(row, known) for row in rows[:_TOP_ROWS])
    return max(headers, key=lambda header: len(header[1]), default=(0, {}))


def _check_width(row: Sequence[str], header: Sequence[str], place: str) -> None:
    if not all(map(_is_blank, map(_clean, row[len(header) :]))):
        raise BadInput(
            f"{place}: more cells than the header has; a cell that holds the separator needs quotes around it"
        )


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
    if all(_is_blank(cell) or FAILED.fullmatch(cell) for cell in cells.values()):
        return {}  # as where formulas are filled down past the last row
    for column, cell in cells.items():
        if FAILED.fullmatch(cell):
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
    rows = [[cell and _clean(cell) for cell in row] for row in _csv_rows(text.content, known, name)]
    top, header = _top(rows, known)
    if not header:
        raise BadInput(f"{name}: no row names the columns, which must include {either(required, 'and')}")
    absent = [column for column in (*required, *optional) if column not in header.values()]
    _check_header(rows[top], header, absent, f"{name}, row {top + 1}")
    if missing := [column for column in required if column in absent]:
        raise BadInput(f"{name}, row {top + 1}: the header has no column {either(missing)}")
    lines = []
    for number, row in enumerate(rows[top + 1 :], top + 2):
        place = f"{name}, row {number}"
        if not any(row) or row[0].startswith(("# ", "```")) or _header(row, known) == header:
            continue
        _check_width(row, rows[top], place)
        if cells := _cells(row, header, names, place):
            lines.append(Line(place, cells))
    if not lines:
        raise BadInput(f"{name}: there are no rows under the header")
    return Sheet([c for c in header.values() if any(c in line.cells for line in lines)], lines, text)


def read_tabs(path: FilePath, known: Mapping[str, str], text: Text | None) -> list[Tab]:
    """The tabs of a workbook, or the one of a CSV file with this `text`. Blank cells are empty.

    The header is the row with the most `known` headings, which are squashed. Rows are skipped as by
    `read_sheet`.
    """
    name = file_name(path)
    tabs = {"": _csv_rows(text.content, known, name)} if text else read_workbook(read_bytes(path), name)
    found = []
    for title, raw in tabs.items():
        rows = [[cell and _clean(unguarded(cell.strip(_PADDING))) for cell in row] for row in raw]
        top, header = _top(rows, known)
        found.append(tab := Tab(title * (len(tabs) > 1), rows[top] if header else [], {}))
        for number, row in enumerate(rows[top + 1 :] if header else (), top + 2):
            if all(_is_blank(cell) or FAILED.fullmatch(cell) for cell in row):
                continue
            if row[0].startswith(("# ", "```")) or _header(row, known) == header:
                continue
            if text:
                _check_width(row, tab.headings, f"{name}, row {number}")
            cells = ["" if _is_blank(cell) else cell for cell in row] + [""] * len(tab.headings)
            tab.rows[number] = cells[: len(tab.headings)]
    return found


def is_sheet(path: FilePath, required: Sequence[str]) -> bool:
    """Whether a file is meant as a sheet with these columns, going by its name or its content."""
    if not os.path.isfile(os.path.expanduser(path)):
        return False
    if os.fspath(path).lower().endswith(_SUFFIXES) or is_workbook(read_bytes(path)):
        return True
    known = {squash(column): column for column in required}
    lines = read_text(path).content.split("\n", _TOP_ROWS)[:_TOP_ROWS]
    rows = [re.split(f"[{_SEPARATORS}]", line) for line in lines if not line.startswith("#")]
    return len(set(_top(rows, known)[1].values())) == len(required)


def _check_size(rows: Sequence[Sequence[str]], name: str) -> None:
    if len(rows) > _MOST_ROWS or sum(len(row) - row.count("") for row in rows) > _MOST_CELLS:
        raise BadInput(f"{name}: more than {_MOST_ROWS:,} rows or {_MOST_CELLS:,} cells are filled in")


def _columns(row: Sequence[str], column_of: Callable[[str, str], str | None], place: str) -> dict[str, int]:
    headings = {at: heading for at, cell in enumerate(row) if cell and squash(heading := _clean(cell))}
    if len(headings) > _MOST_HEADINGS:
        raise BadInput(f"{place}: more than {_MOST_HEADINGS} columns have a heading")
    columns: dict[str, int] = {}
    for at, heading in headings.items():
        where = f"{place}, column {column_letters(at)}"
        if (column := column_of(heading, where)) and columns.setdefault(column, at) != at:
            raise BadInput(f"{where}: column {column_letters(columns[column])} is {column} too")
    return columns


def _settle(row: Row, texts: Sequence[str], unread: Sequence[str]) -> None:
    """Undo the spreadsheet's spelling of each cell, and refuse those whose meaning it has lost."""
    for column, cell in row.cells.items():
        if not cell or column in unread:
            continue
        if FAILED.fullmatch(cell):
            raise BadInput(
                f"{row.place(column)}: {cell} is a formula that failed: mend it, or empty the cell"
            )
        if DATE.fullmatch(cell):
            raise BadInput(
                f"{row.place(column)}: the spreadsheet has made a date or time of this cell ({cell}): "
                "type it again, with an apostrophe in front"
            )
        if column in texts:
            row.cells[column] = unguarded(cell)
        else:
            cell = _clean(unguarded(cell))
            row.cells[column] = "" if _is_blank(cell) else cell


def read_rows(
    path: FilePath,
    required: Sequence[str],
    column_of: Callable[[str, str], str | None],
    texts: Sequence[str],
    unread: Sequence[str],
) -> list[Row]:
    """The rows of a CSV file, or of each tab of a workbook that has the `required` columns.

    Unlike `read_sheet` it keeps empty cells, and takes any column that `column_of` a heading and its place
    gives a name. The cells of `texts` stay as they were typed, and those of `unread` may hold anything.
    """
    name, known = file_name(path), {squash(column): column for column in required}
    text = None if is_workbook(data := read_bytes(path)) else read_text(path)
    tabs = {"": _csv_rows(text.content, known, name)} if text else read_workbook(data, name)
    tops = {title: _top(rows, known) for title, rows in tabs.items()}
    most = max((len(set(header.values())) for _, header in tops.values()), default=0)
    if not most:
        raise BadInput(f"{name}: no row names the columns, which must include {either(required, 'and')}")
    tops = {title: top for title, top in tops.items() if len(set(top[1].values())) == most}
    _check_size([row for title in tops for row in tabs[title] if any(row)], name)
    found = []
    for title, (top, header) in tops.items():
        rows, tab = tabs[title], f"sheet {quote(title)}, " * (len(tabs) > 1)
        columns = _columns(rows[top], column_of, f"{name}, {tab}row {top + 1}")
        if missing := [column for column in required if column not in columns]:
            raise BadInput(f"{name}, {tab}row {top + 1}: the header has no column {either(missing)}")
        letters = {column: column_letters(at) for column, at in columns.items()}
        for number, raw in enumerate(rows[top + 1 :], top + 2):
            if not any(raw) or _header(raw, known) == header:
                continue
            cells = {
                column: raw[at].strip(_PADDING) if at < len(raw) else "" for column, at in columns.items()
            }
            if _is_aside(raw[0], cells, required):
                continue
            _settle(row := Row(name, f"{tab}row {number}", cells, letters), texts, unread)
            if text:
                _check_width(raw, rows[top], f"{name}, {row.where}")
                for column in cells.keys() & texts:
                    text.check_legible(cells[column], row.place(column))
            found.append(row)
    if not found:
        raise BadInput(f"{name}: there are no rows under the header")
    return found


def _is_aside(first: str, cells: Mapping[str, str], required: Sequence[str]) -> bool:
    """Whether a row is a comment, a heading in the first required column, or formulas past the last row."""
    first, lead = unguarded(first), unguarded(cells[required[0]])
    if first.startswith(("# ", "```")) and lead in ("", first):
        return True
    others = (cell for column, cell in cells.items() if column != required[0])
    return all(_is_blank(cell) or FAILED.fullmatch(cell) for cell in others if cell)


def csv_bytes(rows: Sequence[Sequence[Any]]) -> bytes:
    """Text is guarded, and beyond ASCII the file starts with UTF-8's mark, which Excel needs."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return file.getvalue().encode("utf-8" if file.getvalue().isascii() else "utf-8-sig")
