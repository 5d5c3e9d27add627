"""Writing files so that no reader ever sees a part of one."""

import os
import secrets
import time
from collections.abc import Mapping
from pathlib import Path

DRAFTS = ".anasim-*.draft"
# Windows refuses a rename while a virus scanner or a reader has the file open. About 2.5 seconds in all.
_PAUSES = [0.01 * 2**attempt for attempt in range(8)]


def write_files(folder: Path, contents: Mapping[str, str | bytes], durable: bool = False) -> None:
    """Write files by their places in a folder. If `durable`, they also outlast a power cut.

    All are written as drafts first, and then get their names in order. The drafts lie in the folder itself,
    so that no reader of a table's folder meets one. Text is UTF-8, with the same line ends on every system.
    """
    drafts = {place: folder / DRAFTS.replace("*", secrets.token_hex(8)) for place in contents}
    try:
        for place, content in contents.items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            with drafts[place].open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
        for draft, path in [(draft, folder / place) for place, draft in drafts.items()]:
            _rename(draft, path)
    except BaseException:
        for draft in filter(os.path.lexists, drafts.values()):
            draft.unlink()
        raise


def _rename(draft: Path, path: Path) -> None:
    for pause in _PAUSES:
        try:
            return os.replace(draft, path)
        except PermissionError:
            time.sleep(pause)
    os.replace(draft, path)
