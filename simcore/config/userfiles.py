"""Reading the small text files that users write, whichever editor saved them."""

import codecs
import os
import re
import stat
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from simcore.config.lookup import fold, quote
from simcore.errors import BadInput

FilePath = str | os.PathLike[str]

MAX_BYTES = 1_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# What word processors put in place of TOML's own quotes, spaces and minus signs.
_QUOTES = (str.maketrans("\u201c\u201d\u201e", '"""'), str.maketrans("\u2018\u2019\u201a", "'''"))
_SIGNS = str.maketrans("\u00a0\u2009\u202f\u3000\u2212\u2013", "    --", "\u200b\ufeff")
_STRING_OR_COMMENT = r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*)"""


def file_name(path: FilePath) -> str:
    """A path as it goes into a message of one line."""
    name = os.fspath(path)
    return name if name and name.isprintable() else quote(name)


def read_bytes(path: FilePath, most: int = MAX_BYTES) -> bytes:
    name = file_name(path)
    try:
        status = os.stat(path)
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


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if 0 in data[:2]:
        return ("utf-16-be" if data[0] == 0 else "utf-16-le",)
    return ("utf-8-sig", "cp1252")


def read_text(path: FilePath) -> str:
    """A file of at most 1 MB in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends."""
    data = read_bytes(path)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(f"{file_name(path)}: this is not a text file; save it as plain text in UTF-8")


def _plain(text: str) -> str:
    """The text without Markdown fences, and with TOML's own signs and flags outside strings and comments."""
    parts = re.split(_STRING_OR_COMMENT, re.sub(r"(?m)^```\w*[ \t]*$", "", text))
    parts[::2] = [
        re.sub(r"(?i)\b(true|false)\b", lambda flag: flag[0].lower(), part.translate(_SIGNS))
        for part in parts[::2]
    ]
    return "".join(parts)


def _readings(text: str) -> Iterator[str]:
    """The text as it stands, and then with more and more of an editor's changes undone."""
    yield text
    tried = text
    for quotes in ({}, *_QUOTES):
        text = text.translate(quotes)
        if (reading := _plain(text)) != tried:
            yield reading
            tried = reading


def parse_toml(text: str) -> dict[str, Any]:
    """TOML, with curly quotes and `True` forgiven. The error quotes the line at fault."""
    problem = ""
    for reading in _readings(text):
        try:
            return tomllib.loads(reading)
        except tomllib.TOMLDecodeError as error:
            problem = str(error)
        except (RecursionError, ValueError):
            raise BadInput("not valid TOML: a value is too long or nested too deeply") from None
    if place := re.search(r"at line (\d+)", problem):
        line = text.split("\n")[int(place[1]) - 1].strip()
        problem += f" in {quote(line)}"
        if re.fullmatch(r"[^=]+=[^\"'#]*[^\W\d][^\"']*", line):
            problem += "; text needs quotes around it"
    raise BadInput(f"not valid TOML: {problem}")


def read_toml(path: FilePath) -> dict[str, Any]:
    text = read_text(path)
    try:
        return parse_toml(text)
    except BadInput as error:
        raise BadInput(f"{file_name(path)}: {error}") from None


def without_format(table: Mapping[str, Any], newest: int, source: str) -> dict[str, Any]:
    """A file's table less its optional `format` key, which must be one that this program knows."""
    for key, version in table.items():
        if fold(key) != "format":
            continue
        if type(version) is not int or version < 1:
            raise BadInput(f"{source}: format must be a whole number from 1 to {newest}")
        if version > newest:
            raise BadInput(
                f"{source}: format {version} needs a newer anasim; this one reads up to format {newest}"
            )
    return {key: value for key, value in table.items() if fold(key) != "format"}
