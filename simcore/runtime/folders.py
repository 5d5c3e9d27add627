"""Output folders: take one without overwriting anything, and write files in it whole or not at all."""

import contextlib
import os
import secrets
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from simcore.errors import BadInput

REPORTS = Path("reports")


def fresh_folder(label: str) -> Path:
    """A name under `reports/` that is not in use, such as `reports/run-20300131-120000-5f3a`."""
    # The random end keeps apart two commands that start in the same second.
    folder = REPORTS / f"{label}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
    return fresh_folder(label) if os.path.lexists(folder) else folder


def folder_named(out: str | os.PathLike[str]) -> Path:
    if not os.fspath(out):
        raise BadInput("--out is empty: name a folder")
    return Path(os.path.expanduser(out))


@contextlib.contextmanager
def claim_folder(out: str | os.PathLike[str]) -> Iterator[Path]:
    """Give an empty folder that can be written, making it if need be.

    If the block fails before it has put anything there, the folders that were made for it are removed.
    """
    folder = folder_named(out)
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
    except OSError as error:
        raise _unwritable(folder, error) from None
    check_writable(folder)


def _unwritable(folder: Path, error: OSError) -> BadInput:
    return BadInput(f"--out {folder} cannot be written: {error.strerror}")


def check_writable(folder: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(folder, error) from None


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
def lock_folder(folder: Path) -> Iterator[None]:
    """Be the only writer of a folder. The system drops the lock with the process, however that ends."""
    with contextlib.ExitStack() as held:
        try:
            if sys.platform == "win32":
                held.callback(os.close, os.open(folder / ".lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY))
            else:
                import fcntl

                held.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, FileExistsError):
            raise BadInput(f"--out {folder} is being written by another process") from None
        except OSError:
            pass  # a disk without locks is still worth playing on
        yield


def draft_of(path: Path) -> Path:
    """Where `path` is written before it gets its name. Readers of Parquet folders skip such files."""
    return path.with_name(f".{path.name}.draft")


def write_whole(path: Path, content: str | bytes, durable: bool = False) -> None:
    """Write a file so that no reader ever sees a part of it; if `durable`, even after a power cut."""
    draft = draft_of(path)
    mode, encoding = ("w", "utf-8") if isinstance(content, str) else ("wb", None)
    try:
        with draft.open(mode, encoding=encoding) as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Each whole and durably, at its place in a folder."""
    for place, content in contents.items():
        (folder / place).parent.mkdir(exist_ok=True)
        write_whole(folder / place, content, durable=True)
