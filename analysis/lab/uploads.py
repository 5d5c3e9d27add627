"""Files that come through the page. They are data: none is run, and none keeps the name that it came with."""

import io
import os
from typing import IO, Any, NamedTuple

import flask

from simcore.config.lookup import either, quote
from simcore.errors import BadInput

MAX_MEGABYTES = 10
MAX_REQUEST_BYTES = MAX_MEGABYTES * 1_000_000 + 100_000  # with the rest of the form
TOO_LARGE = f"That is too large: the lab takes files of up to {MAX_MEGABYTES} MB."


class Request(flask.Request):
    """Keeps uploads in memory, where Flask would spill them into files outside the lab's folder."""

    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        return io.BytesIO()


class Upload(NamedTuple):
    name: str  # the user's text, to be shown and never to be made a path
    suffix: str
    content: bytes


def uploaded(field: str, suffixes: tuple[str, ...]) -> Upload:
    file = flask.request.files.get(field)
    if not (file and file.filename):
        raise BadInput("choose a file first")
    suffix = os.path.splitext(file.filename)[1].lower()
    if suffix not in suffixes:
        raise BadInput(f"{quote(file.filename)} must be a {either(suffixes)} file")
    if not (content := file.read()):
        raise BadInput(f"{quote(file.filename)}: the file is empty")
    return Upload(file.filename, suffix, content)
