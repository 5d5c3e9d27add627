"""Reading TOML as people type it, or paste it from a word processor or a web page."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from simcore.config.lookup import fold, quote
from simcore.config.userfiles import FilePath, file_name, read_text
from simcore.errors import BadInput

# What word processors put in place of TOML's own quotes, spaces and minus signs.
_QUOTES = (str.maketrans("\u201c\u201d\u201e", '"""'), str.maketrans("\u2018\u2019\u201a", "'''"))
_SIGNS = str.maketrans("\u00a0\u2009\u202f\u3000\u2212\u2013", "    --", "\u200b\ufeff")
_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
# The time and memory that tomllib takes grow with the square of a key's parts.
_ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*+(?:[\w-]++|{_STRING})[ \t]*+){{50}}")


def _plain(text: str) -> str:
    """The text without Markdown fences, and with TOML's own signs and flags outside strings and comments."""
    parts = re.split(f"({_STRING}|#.*)", re.sub(r"(?m)^```\w*[ \t]*$", "", text))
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
        if key := _ENDLESS_KEY.search(reading):
            raise BadInput(f"not valid TOML: the key {quote(key[0])} has too many parts")
        try:
            return tomllib.loads(reading)
        except tomllib.TOMLDecodeError as error:
            problem = str(error)
        except (RecursionError, ValueError):
            raise BadInput("not valid TOML: a value is too long or nested too deeply") from None
    if place := re.search(r"at line (\d+)", problem):
        line = text.split("\n")[int(place[1]) - 1].strip()
        problem += f" in {quote(line)}"
        value = line.partition("=")[2]
        if re.search(r"[^\W\d]", value.partition("#")[0]) and not re.search("[\"']", value):
            problem += "; text needs quotes around it"
    raise BadInput(f"not valid TOML: {problem}")


def comments_in(text: str) -> list[str]:
    return list(filter(None, re.findall(f"{_STRING}|(#.*)", text)))


def read_toml(path: FilePath) -> dict[str, Any]:
    text = read_text(path)
    try:
        table = parse_toml(text.content)
    except BadInput as error:
        raise BadInput(f"{file_name(path)}: {error}") from None
    text.check_legible(" ".join(_texts(table)), file_name(path))
    return table


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(part)
    elif isinstance(value, str):
        yield value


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
