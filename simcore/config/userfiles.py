"""Reading the small files that users write, whichever editor saved them."""

import contextlib
import functools
import logging
import os
import re
import stat
from collections.abc import Iterator
from contextvars import ContextVar
from typing import NamedTuple

from simcore.config.lookup import quote
from simcore.errors import BadInput

FilePath = str | os.PathLike[str]

MAX_BYTES = 1_000_000

_WINDOWS = "cp1252"
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", _WINDOWS)
_SAVE = "save it as plain text in UTF-8"

_ACCENTED = "[\xc0-\xd6\xd8-\xf6\xf8-\xff]"
_SIGN = "[\xa2-\xa8\xac\xaf\xb1\xb3\xb5\xb6\xb8\xb9\xbc-\xbe\u0192\u02c6\u02dc\u2020\u2021\u2030\u20ac]"
# What other encodings look like in Windows-1252. In turn: UTF-8, Polish or Czech, and Russian or Greek.
_GARBLED = re.compile(
    rf"[\xc2\xc3][^\x00-\x7f\xc0-\xff]|[\xc4\xc5\xd0\xd1][^\x00-\x7f\xc0-\xff\u0152\u0153\u0160\u0161\u017d\u017e]"
    rf"|{_ACCENTED}{_SIGN}|{_SIGN}(?:{_ACCENTED}|[a-zA-Z])"
    rf"|(?<![a-zA-Z\xc0-\xff]){_ACCENTED}{{3,}}+(?![a-zA-Z])"
)


class Text(NamedTuple):
    content: str  # with plain line ends
    encoding: str

    def check_legible(self, kept: str, place: str) -> None:
        """For the words of the file that anasim keeps and shows, as against comments and spare columns.

        Any bytes can be read as Windows-1252, and a short name does not show whether it was saved so.
        """
        if self.encoding != _WINDOWS:
            return
        for word in kept.split():
            if _GARBLED.search(word):
                raise BadInput(f"{place}: {quote(word)} is garbled, since the file is not in UTF-8; {_SAVE}")
        if accented := [word for word in kept.split() if re.search(_ACCENTED, word)]:
            warn_once(f"{place}: read {quote(accented[0])} as Windows-1252. If that is wrong, {_SAVE}.")


_gathered: ContextVar[list[str] | None] = ContextVar("gathered", default=None)


@functools.cache
def _log_once(message: str) -> None:
    logging.getLogger("anasim").warning(message)


def warn_once(message: str) -> None:
    if (gathered := _gathered.get()) is None:
        _log_once(message)
    elif message not in gathered:
        gathered.append(message)


@contextlib.contextmanager
def gathered_warnings() -> Iterator[list[str]]:
    """Meanwhile, this thread's warnings about files go into the list and not into the log."""
    warnings: list[str] = []
    token = _gathered.set(warnings)
    try:
        yield warnings
    finally:
        _gathered.reset(token)


def file_name(path: FilePath) -> str:
    """A path as it goes into a message of one line."""
    name = os.fspath(path)
    return name if name and name.isprintable() else quote(name)


def read_bytes(path: FilePath, most: int = MAX_BYTES) -> bytes:
    name = file_name(path)
    if "\0" in os.fspath(path):
        raise BadInput(f"{name}: no such file")
    try:
        status = os.stat(path := os.path.expanduser(path))
        if not stat.S_ISREG(status.st_mode):
            found = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
            raise BadInput(f"{name}: this is {found}, not a file")
        with open(path, "rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise BadInput(f"{name}: no such file") from None
    except OSError as error:
        raise BadInput(f"{name}: cannot be read ({error.strerror})") from None
    if len(data) > most:
        raise BadInput(f"{name}: the file is over the limit of {most // 1_000_000} MB")
    return data


def read_text(path: FilePath, most: int = MAX_BYTES) -> Text:
    """A file of at most so many bytes in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    import chardet

    data = read_bytes(path, most)
    found = chardet.detect(data, max_bytes=most, include_encodings=_ENCODINGS, compat_names=False)
    with contextlib.suppress(UnicodeDecodeError):
        if (encoding := found["encoding"]) and "\0" not in (text := data.decode(encoding)):
            return Text(re.sub("\r\n?", "\n", text.lstrip("\ufeff")), encoding)
    raise BadInput(f"{file_name(path)}: this is not a text file, or its encoding is mixed; {_SAVE}")
