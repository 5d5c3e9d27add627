"""Changing some keys of a TOML text that a person wrote, and leaving the rest of it as it stands.

Such a text may have curly quotes and loosely spelt keys, which a TOML library would refuse or take for other
keys. So it is cut into statements, each of which `parse_toml` reads alone.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from simcore.config.lookup import squash
from simcore.config.schema import Key
from simcore.config.toml_files import comments_in, parse_toml
from simcore.config.toml_text import toml_key, toml_value
from simcore.errors import BadInput


class _Statement(NamedTuple):
    """A heading, a key with its value, a comment or an empty line."""

    text: str
    heading: Key = ()  # its own, or the one that it stands under
    values: Mapping[Key, Any] = {}  # by their whole keys; an inline table gives several

    def is_under(self, key: Key) -> bool:
        return any(_is_under(own, key) for own in self.values or [self.heading])

    def comments(self) -> list["_Statement"]:
        return [_Statement(comment) for comment in comments_in(self.text)]


@lru_cache(maxsize=8192)
def _plain(key: Key) -> Key:
    return tuple(map(squash, key))


def _is_under(key: Key, above: Key) -> bool:
    return _plain(key)[: len(above)] == _plain(above)


def _leaves(value: Any, key: Key) -> Iterator[tuple[Key, Any]]:
    if isinstance(value, dict) and value:
        for name, inner in value.items():
            yield from _leaves(inner, (*key, *name.split(".")))
    else:
        yield key, value


def _statements(text: str) -> Iterator[_Statement]:
    heading: Key = ()
    lines: list[str] = []
    for line in text.removesuffix("\n").split("\n") if text else ():
        lines.append(line)
        try:
            table = parse_toml(statement := "\n".join(lines))
        except BadInput:
            continue  # the value goes on in the next line
        lines.clear()
        if not table:
            yield _Statement(statement)
        elif statement.lstrip().startswith("["):
            heading = next(_leaves(table, ()))[0]
            yield _Statement(statement, heading)
        else:
            yield _Statement(statement, heading, dict(_leaves(table, heading)))
    if lines:
        parse_toml("\n".join(lines))


def _assignment(heading: Key, key: Key, value: Any, comment: str = "") -> _Statement:
    line = f"{toml_key(*key[len(heading) :])} = {toml_value(value)}"
    return _Statement(f"{line}  {comment}" if comment else line, heading, {key: value})


class TomlText:
    """Keys are whole, from the top of the file, and match in any letter case and punctuation."""

    def __init__(self, text: str) -> None:
        self._statements = list(_statements(text))

    def __str__(self) -> str:
        return "".join(f"{statement.text}\n" for statement in self._statements)

    def has(self, key: Key) -> bool:
        return any(statement.values and statement.is_under(key) for statement in self._statements)

    def put(self, table: Key, key: Key, value: Any) -> None:
        """Give a key of a table its value: where it stood, or else after the table's other keys."""
        self._open_inline_tables(table)
        old = [each for each in self._statements if each.is_under(key) and len(each.heading) < len(key)]
        if old:
            comment = " ".join(comments_in(old[0].text))
            place = self._statements.index(old[0])
            self._statements[place] = new = _assignment(old[0].heading, key, value, comment)
            self._take_out(key, but=new)
            return
        self._take_out(key)
        homes = [
            (len(each.heading), place)
            for place, each in enumerate(self._statements)
            if each.is_under(table) and _is_under(key, each.heading)
        ]
        if homes:
            depth, place = max(homes)
            self._statements.insert(place + 1, _assignment(key[:depth], key, value))
        else:
            self._statements += [_Statement("")] * bool(self._statements and self._statements[-1].text)
            self._statements += [_Statement(f"[{toml_key(*table)}]", table), _assignment(table, key, value)]

    def remove(self, table: Key, key: Key) -> None:
        """Take out a key of a table, or the table itself. Comments stay, and a heading left alone goes."""
        self._open_inline_tables(table)
        self._take_out(key)
        if not self.has(table):
            self._take_out(table)
        while self._statements and not self._statements[-1].text:
            self._statements.pop()

    def _take_out(self, key: Key, but: _Statement | None = None) -> None:
        self._statements = [
            kept
            for each in self._statements
            for kept in (each.comments() if each.is_under(key) and each is not but else [each])
        ]

    def _open_inline_tables(self, table: Key) -> None:
        """Nothing can be added to one, so each of its keys gets a line."""
        opened = []
        for each in self._statements:
            if each.values and each.is_under(table) and "{" in each.text.partition("#")[0]:
                opened += [
                    *each.comments(),
                    *(_assignment(each.heading, *one) for one in each.values.items()),
                ]
            else:
                opened.append(each)
        self._statements = opened
