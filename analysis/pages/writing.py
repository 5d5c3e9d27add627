"""Write a page: `report.html`, which needs no other file, and its tables and figures beside it."""

import os
import re
from pathlib import Path

from analysis.engine import terminal
from analysis.engine.sharing import Spare, shared_map
from analysis.pages.charts import font_warning, render
from analysis.pages.model import NAME, Page
from analysis.pages.tables import csv_of
from analysis.pages.templating import TEMPLATES
from simcore.errors import BadInput
from simcore.files import write_files

PAGE = "report.html"
LONGEST_OPEN = 21  # rows of a table with no chart: a longer one is folded away
_OWN_FILE = re.compile(rf"tables/{NAME}\.csv|figures/{NAME}\.(svg|png)")


def write_page(page: Page, folder: str | os.PathLike[str], spare: Spare = None) -> Path:
    """Write the page's files, and return the path of `report.html`.

    Files that an earlier page in the folder listed as its own are replaced or removed. No others are touched.
    """
    folder = Path(folder)
    files = _files(page, spare)
    try:
        stale = _listed_files(folder / PAGE) - files.keys()
        write_files(folder, files)
        for name in stale:
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"cannot write the report in {folder}: {error.strerror}") from error
    if warning := font_warning(exhibit.figure for exhibit in page.exhibits if exhibit.figure is not None):
        terminal.note(warning)
    return folder / PAGE


def _files(page: Page, spare: Spare) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    figures = {exhibit.name: exhibit.figure for exhibit in page.exhibits if exhibit.figure is not None}
    drawn = dict(zip(figures, shared_map(render, figures.values(), spare), strict=True))
    for exhibit in page.exhibits:
        if f"tables/{exhibit.name}.csv" in files:
            raise ValueError(f"two exhibits are named {exhibit.name!r}")
        files[f"tables/{exhibit.name}.csv"] = csv_of(exhibit.table.drop(columns=list(exhibit.page_only)))
        if exhibit.name in drawn:
            files[f"figures/{exhibit.name}.svg"], files[f"figures/{exhibit.name}.png"] = drawn[exhibit.name]
    html = TEMPLATES.get_template("page.html.j2").render(page=page, files=files, longest_open=LONGEST_OPEN)
    return files | {PAGE: html.encode(errors="replace")}


def _listed_files(page: Path) -> set[str]:
    if not page.is_file():
        return set()
    listed = re.search(rb'<meta name="files" content="([^"]*)">', page.read_bytes())
    return set(filter(_OWN_FILE.fullmatch, listed[1].decode(errors="replace").split())) if listed else set()
