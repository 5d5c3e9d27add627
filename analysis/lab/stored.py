"""The lab's own files, which are JSON with a format number."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from analysis.lab.folder import Folder
from simcore.errors import BadInput

FORMAT = 1
Content = TypeVar("Content")


def read_stored(folder: Folder, place: str, content: Callable[[Any], Content]) -> Content | None:
    """None if there is no such file. `content` may fail in any of the usual ways on data of another shape."""
    try:
        data = json.loads(folder.place(place).read_bytes())
        if data["format"] <= FORMAT:
            return content(data)
    except FileNotFoundError:
        return None
    except (OSError, BadInput, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadInput(f"{place} is damaged") from None
    raise BadInput(f"{place} needs a newer anasim")


def write_stored(folder: Folder, place: str, data: dict[str, Any], over_unread: bool) -> None:
    """A file that could not be read is not lost: it gets `.unread` after its name."""
    if over_unread and folder.place(place).exists():
        folder.place(place).replace(folder.place(f"{place}.unread"))
    folder.write({place: json.dumps({"format": FORMAT, **data}, indent=1)})
