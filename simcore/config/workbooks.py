"""Reading and writing xlsx files."""

import io
import warnings
import zipfile
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from simcore.config.cells import column_letters, guarded, unguarded
from simcore.errors import BadInput

MAX_UNPACKED = 10_000_000
_MOST_TAGS = 200_000  # of XML, which is slow to read. The printed cards take about 10,000.
_MOST_CELLS = 2_000_000  # the gaps between cells and rows count too
_TOO_LARGE = "the workbook has too many cells; copy the table to a new one, or save it as CSV"
_WIDEST = 40
# The first bytes of xlsx, ods and numbers, and of xls and a workbook with a password.
_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def is_workbook(data: bytes) -> bool:
    return data.startswith(_MARKS)


def _text(cell: Any, formula: Any) -> str:
    """A cell as a CSV file would hold it."""
    if cell.value is None:
        return "#UNCALCULATED!" if formula.data_type == "f" and cell.data_type != "str" else ""
    if cell.data_type == "s":
        return guarded(unguarded(cell.value.strip()))
    if cell.data_type == "d":
        return str(cell.value).rpartition(", ")[2].partition(".")[0]  # no days of a duration, no fraction
    return f"{cell.value:.12g}" if isinstance(cell.value, float) else str(cell.value)


def _check_size(data: bytes, name: str) -> None:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise BadInput(f"{name}: the workbook unpacks to over the limit of {MAX_UNPACKED // 1_000_000} MB")
    if sum(archive.read(part).count(b"<") for part in archive.infolist()) > _MOST_TAGS:
        raise BadInput(f"{name}: {_TOO_LARGE}")


def _tabs(data: bytes, name: str) -> Iterator[tuple[str, list[list[str]]]]:
    import openpyxl

    _check_size(data, name)
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False).worksheets
        for only in (True, False)
    )
    cells = 0
    for tab, its_formulas in zip(values, formulas, strict=True):
        tab.reset_dimensions()  # some programs state a wrong size
        its_formulas.reset_dimensions()
        rows = []
        for row, formula_row in zip(tab.rows, its_formulas.rows, strict=True):
            if (cells := cells + len(row) + 1) > _MOST_CELLS:
                raise BadInput(f"{name}: {_TOO_LARGE}")
            rows.append(list(map(_text, row, formula_row)))
        yield tab.title, rows


def read_workbook(data: bytes, name: str) -> dict[str, list[list[str]]]:
    """The rows of each tab, by its title."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that openpyxl drops
            return dict(_tabs(data, name))
    except (BadInput, ImportError):
        raise
    except Exception:  # a damaged file fails in any of zipfile, zlib, the XML parser and openpyxl
        raise BadInput(
            f"{name}: this is no xlsx workbook, or a damaged one; save it as xlsx or CSV"
        ) from None


def workbook_bytes(title: str, rows: Sequence[Sequence[Any]], text_columns: Collection[int]) -> bytes:
    """One tab, whose header and `text_columns` stay in view. What is typed into those stays text."""
    import openpyxl
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = title, f"{column_letters(max(text_columns) + 1)}2"
    for place, column in enumerate(zip(*rows, strict=True)):
        look = tab.column_dimensions[column_letters(place)]
        look.width = min(_WIDEST, max(len(str(value)) for value in column)) + 2
        look.number_format = "@" if place in text_columns else "General"
        for number, value in enumerate(column, 1):
            if value == "":
                continue
            cell = tab.cell(number, place + 1, value)
            cell.number_format, cell.font = look.number_format, Font(name="Calibri", size=11, b=number == 1)
            if isinstance(value, str):
                cell.value = value if unguarded(value) == value else guarded(value)
                cell.data_type = "s"  # openpyxl would make a formula of "=1+1"
    book.save(file := io.BytesIO())
    return file.getvalue()
