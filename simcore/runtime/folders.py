"""Output folders: taking one without overwriting anything, and keeping other writers out."""

import contextlib
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import filelock

from simcore.errors import BadInput
from simcore.files import DRAFTS

REPORTS = Path("reports")
_LOCK = ".anasim.lock"
# What a file manager puts in any folder that it has shown.
_VIEWS = (".DS_Store", "._*", ".localized", "Thumbs.db", "[Dd]esktop.ini", ".directory")
_NO_CONTENT = (_LOCK, DRAFTS, *_VIEWS)


def fresh_folder(label: str) -> Path:
    """A name under `reports/` that is not in use, such as `reports/run-20300131-120000-5f3a`."""
    # The random end keeps apart two commands that start in the same second.
    folder = REPORTS / f"{label}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
    return fresh_folder(label) if os.path.lexists(folder) else folder


def folder_named(out: str | os.PathLike[str], option: str = "--out") -> Path:
    if not os.fspath(out):
        raise BadInput(f"{option} is empty: name a folder")
    if re.search("[\0\ud800-\udfff]", os.fspath(out)):  # how Python spells bytes that are no text
        raise BadInput(f"{option} {os.fspath(out)!a} is not a name in UTF-8: choose another")
    return Path(os.path.expanduser(out))


@contextlib.contextmanager
def claim_folder(out: str | os.PathLike[str]) -> Iterator[Path]:
    """Give an empty folder under its lock, making it if need be.

    If the block fails before it has put anything there, the folders that were made for it are removed.
    """
    folder = folder_named(out)
    missing = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        _make_empty(folder)
        with lock_folder(folder):
            _make_empty(folder)  # another command may have come and gone since the first look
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
        if held := sorted(path.name for path in folder.iterdir() if not any(map(path.match, _NO_CONTENT))):
            raise BadInput(f"--out {folder} already holds files ({held[0]}): name a new or empty folder")
    except OSError as error:
        raise _unwritable(folder, error) from None


def _unwritable(folder: Path, error: OSError, option: str = "--out") -> BadInput:
    return BadInput(f"{option} {folder} cannot be written: {error.strerror}")


def check_room(folder: Path, games: int, bytes_a_game: int) -> None:
    """Refuse games that cannot fit on the folder's disk."""
    disk = shutil.disk_usage(folder)
    if disk.total and games * bytes_a_game > disk.free:  # some network disks report no size at all
        raise BadInput(
            f"{games:,} games need about {_size(games * bytes_a_game)}, and the disk of {folder} has "
            f"{_size(disk.free)} free: room for about {disk.free // bytes_a_game:,}"
        )


def _size(count: int) -> str:
    power = min(4, max(1, (len(str(count)) - 1) // 3))
    return f"{count / 1000**power:,.1f} {' kMGT'[power]}B"


@contextlib.contextmanager
def lock_folder(folder: Path, option: str = "--out") -> Iterator[None]:
    """Be the only writer of a folder. The system drops the lock with the process, however that ends."""
    lock = filelock.FileLock(folder / _LOCK, timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise BadInput(f"{option} {folder} is being written by another process") from None
    except OSError as error:
        raise _unwritable(folder, error, option) from None
    try:
        for draft in folder.glob(DRAFTS):  # of a command that was killed
            draft.unlink(missing_ok=True)
        yield
    finally:
        if os.name == "nt":  # which removes no open file; elsewhere the file must go while it is still locked
            lock.release()
        with contextlib.suppress(OSError):
            (folder / _LOCK).unlink()
        lock.release()
