"""Output folders: take one without overwriting anything, and write files in it whole or not at all."""

import contextlib
import itertools
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from simcore.errors import BadInput

REPORTS = Path("reports")


def fresh_folder(label: str) -> Path:
    """A name under `reports/` that is not in use, such as `reports/run-20300131-120000`."""
    stem = f"{label}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(REPORTS / name for name in names if not os.path.lexists(REPORTS / name))


@contextlib.contextmanager
def claim_folder(out: str | os.PathLike[str]) -> Iterator[Path]:
    """Give an empty folder that can be written, making it if need be.

    If the block fails before it has put anything there, the folders that were made for it are removed.
    """
    if not os.fspath(out):
        raise BadInput("--out is empty: name a folder")
    folder = Path(os.path.expanduser(out))
    missing = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        _make_empty(folder)
        yield folder
    except BaseException:
        for path in missing:
            with contextlib.suppress(OSError, ValueError):
                path.rmdir()
        raise


def _make_empty(folder: Path) -> None:
    try:
        if folder.exists() and not folder.is_dir():
            raise BadInput(f"--out {folder} is a file, not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"--out {folder} already holds files: name a new or empty folder")
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadInput(f"--out {folder} cannot be written: {error.strerror}") from None


def draft_of(path: Path) -> Path:
    """Where `path` is written before it gets its name. Readers of Parquet folders skip such files."""
    return path.with_name(f".{path.name}.draft")


def write_whole(path: Path, text: str) -> None:
    """Write a text file so that no reader ever sees a part of it."""
    draft = draft_of(path)
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
