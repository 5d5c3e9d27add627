"""Listing the cards of some rules, and writing them as a sheet that `--rules` reads."""

import contextlib
import os
from pathlib import Path

from analysis.engine.command import Result
from analysis.engine.options import Changes, Files, make_rulebook
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.anachrony.rulebook.card_rows import card_rows, left_out
from simcore.config.lookup import either
from simcore.config.sheets import csv_bytes
from simcore.config.userfiles import FilePath, file_name
from simcore.config.workbooks import workbook_bytes
from simcore.errors import BadInput
from simcore.files import write_files
from simcore.runtime.folders import folder_named


def cards(*, rules: Files = None, set: Changes = None, out: FilePath | None = None) -> Result:
    """Every card, as the table `cards`. `out` is a new .csv or .xlsx file to write it to.

    A new .html file gets the errata instead: the old and new text of all that the rules change.
    `rules` and `set` take one value or a list, and `set` also a dict.
    """
    rulebook = make_rulebook(rules, set)
    values, printed = rulebook.values, load_rules().values
    header, *rows = card_rows(values, printed)
    if out is None:
        summary = "\n".join(
            f"{kind.capitalize()} {name or key}: {told}" for kind, key, name, *_, told in rows
        )
    elif (suffix := _suffix(out)) == ".html":
        _write(cards_file(rulebook, suffix), out)
        summary = f"Wrote the errata to {file_name(out)}."
    else:
        _write(cards_file(rulebook, suffix), out)
        summary = f"Wrote {len(rows)} cards to {file_name(out)}."
        if keys := left_out(values, printed):
            summary += f"\nA sheet cannot hold {either(keys)}: go on giving that with --rules or --set."

    import pandas as pd

    table = pd.DataFrame([[None if cell == "" else cell for cell in row] for row in rows], columns=header)
    return Result(summary, {"cards": table.astype({"key": str}).convert_dtypes()})


def cards_file(rulebook: Rulebook, suffix: str) -> bytes:
    """A sheet for `.csv` and `.xlsx`, and the errata for `.html`."""
    if suffix == ".html":
        from analysis.commands.patching.errata import errata_html

        return errata_html(rulebook)
    sheet = card_rows(rulebook.values, load_rules().values)
    return csv_bytes(sheet) if suffix == ".csv" else workbook_bytes("Cards", sheet, (1, 2))


def _suffix(out: FilePath) -> str:
    if not isinstance(out, str | os.PathLike) or Path(out).suffix.lower() not in (".csv", ".xlsx", ".html"):
        raise BadInput(
            f"--out must name a .csv or .xlsx file, or .html for errata, not {file_name(str(out))}"
        )
    return Path(out).suffix.lower()


def _write(content: bytes, out: FilePath) -> None:
    path = folder_named(out)
    try:
        if os.path.lexists(path):
            raise BadInput(f"--out {file_name(out)} exists already: name a new file")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)  # so that of two commands at once, only one gets the name
    except OSError as error:
        raise BadInput(f"--out {file_name(out)} cannot be written: {error.strerror}") from None
    with contextlib.ExitStack() as undo:
        undo.callback(path.unlink)
        write_files(path.parent, {path.name: content})
        undo.pop_all()
