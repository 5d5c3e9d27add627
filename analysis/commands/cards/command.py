"""Listing the cards of some rules, and writing them as a sheet that `--rules` reads."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analysis.engine.command import Result
from analysis.engine.options import Changes, Files, make_rulebook
from simcore.anachrony.rulebook import load_rules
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

    `rules` and `set` take one value or a list, and `set` also a dict.
    """
    values, printed = make_rulebook(rules, set).values, load_rules().values
    header, *rows = card_rows(values, printed)
    if out is None:
        summary = "\n".join(
            f"{kind.capitalize()} {name or key}: {told}" for kind, key, name, *_, told in rows
        )
    else:
        _write([header, *rows], out)
        summary = f"Wrote {len(rows)} cards to {file_name(out)}."
        if keys := left_out(values, printed):
            summary += f"\nA sheet cannot hold {either(keys)}: go on giving that with --rules or --set."

    import pandas as pd

    table = pd.DataFrame([[None if cell == "" else cell for cell in row] for row in rows], columns=header)
    return Result(summary, {"cards": table.astype({"key": str}).convert_dtypes()})


def _write(rows: Sequence[Sequence[Any]], out: FilePath) -> None:
    if not isinstance(out, str | os.PathLike) or Path(out).suffix.lower() not in (".csv", ".xlsx"):
        raise BadInput(f"--out must name a .csv or .xlsx file, not {file_name(str(out))}")
    path = folder_named(out)
    content = csv_bytes(rows) if path.suffix.lower() == ".csv" else workbook_bytes("Cards", rows, (1, 2))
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
