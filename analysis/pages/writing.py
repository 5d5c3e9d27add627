"""Write a page: `report.html`, which needs no other file, and its tables and figures beside it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from analysis.engine import terminal, watching
from analysis.engine.sharing import Spare, shared_map
from analysis.pages.about import NOT_PRINTED
from analysis.pages.charts import font_warning, render
from analysis.pages.model import NAME, Findings, Note, Page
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
    watching.stage("Drawing the page")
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
    if watching.watcher:
        watching.watcher.found(list(_opening(page)))
    return folder / PAGE


def _opening(page: Page) -> Iterator[watching.Told]:
    for block in page.sections[0].blocks:
        if isinstance(block, Note) and block.answers:
            first, stop, rest = block.text.partition(". ")
            yield watching.Told(first + stop.strip(), rest)
        elif isinstance(block, Note) and not block.text.startswith(NOT_PRINTED):  # a watcher knows that
            yield watching.Told("", block.text)
        elif isinstance(block, Findings):
            for each in block.items[: block.shown]:
                yield watching.Told(each.headline, each.detail + f" Marked “{each.mark}”." * bool(each.mark))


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
