"""Schemas: which keys a file of settings has, what each means and which values it takes."""

import numbers
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from simcore.config.lookup import closest, either, fold
from simcore.config.toml_files import parse_toml
from simcore.errors import BadInput

Table = dict[str, Any]
Key = tuple[str, ...]

REQUIRED: Any = object()

# Python does not count these as printable, but emoji and Persian words are spelt with them.
_JOINERS = str.maketrans("", "", "\u200c\u200d")


class Unfit(ValueError):
    """A value that its kind does not take. The message, if there is one, says what is wrong with it."""


class Kind(ABC):
    """A kind of value."""

    allowed: str  # completes "must be ..."
    has_parts = False  # with keys of their own, as a list has entries

    @abstractmethod
    def read(self, value: Any) -> Any:
        """The value in its one canonical spelling. Raises `Unfit`."""

    def parse(self, text: str) -> Any:
        """The value that text on a command line stands for, where quotes are optional."""
        try:
            table = parse_toml(f"value = {text}")
        except BadInput:
            return text
        return table["value"] if len(table) == 1 else text

    def replace(self, old: Any, new: Any) -> Any:
        """What is kept when a change gives `new` in place of `old`."""
        return new

    def parts(self, value: Any) -> Iterable[str]:
        """The names of the parts that the value has."""
        return ()

    def part(self, value: Any, name: str) -> "Part":
        """Raises `Unfit`, whose message follows the value's key."""
        raise Unfit("is one value")

    def with_part(self, value: Any, name: str, new: Any) -> Any:
        """The value with another part under the name that `part` gave. It has yet to be `read`."""
        raise NotImplementedError


class Part(NamedTuple):
    name: str
    kind: Kind
    value: Any


class Whole(Kind):
    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high
        self.allowed = f"a whole number from {low} to {high}"

    def read(self, value: Any) -> int:
        if isinstance(value, str) and value.removeprefix("-").isdecimal():
            raise Unfit("write a number without quotes or leading zeros")
        if isinstance(value, bool) or not isinstance(value, int | numbers.Real):
            raise Unfit
        number: Any = value
        if not self.low <= number <= self.high or number != int(number):
            raise Unfit
        return int(number)


class Flag(Kind):
    allowed = "true or false"

    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise Unfit
        return value


class Choice(Kind):
    """One of a few words, in any letter case."""

    def __init__(self, words: Sequence[str], aliases: Mapping[str, str] | None = None) -> None:
        self.words = words
        self._spellings = {fold(word) or word: word for word in words} | dict(aliases or {})
        self.allowed = either(f'"{word}"' for word in words)

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise Unfit
        if word := self._spellings.get(value) or self._spellings.get(fold(value) or value.strip()):
            return word
        match = closest(value, self.words)
        raise Unfit(f'did you mean "{match}"?' if match else "")


class Name(Kind):
    """Text that is shown to people. The same name in another letter case is no change."""

    longest = 80
    allowed = f"printable text of 1 to {longest} characters"

    def read(self, value: Any) -> str:
        name = " ".join(unicodedata.normalize("NFC", value).split()) if isinstance(value, str) else ""
        visible = name.translate(_JOINERS)
        if not (visible.strip() and visible.isprintable() and len(name) <= self.longest):
            raise Unfit
        return name

    def parse(self, text: str) -> str:
        value = super().parse(text)
        return value if isinstance(value, str) and "#" not in text[len(value) + 2 :] else text

    def replace(self, old: Any, new: Any) -> Any:
        return old if old and old.casefold() == new.casefold().replace("\u2019", "'") else new


class ListOf(Kind):
    """A list. On a command line its brackets are optional, and `separator` parts its entries."""

    has_parts = True

    def __init__(self, entry: Kind, shortest: int, longest: int | None = None, separator: str = ",") -> None:
        self.entry, self.separator = entry, separator
        self.shortest, self.longest = shortest, longest or shortest
        length = f"{shortest} to {longest}" if longest else str(shortest)
        self.allowed = f"a list of {length}, each {entry.allowed}"

    def read(self, value: Any) -> Any:
        if not isinstance(value, list | tuple):
            raise Unfit
        if not self.shortest <= len(value) <= self.longest:
            raise Unfit(f"this list has {len(value)}")
        entries = []
        for place, entry in enumerate(value, 1):
            try:
                entries.append(self.entry.read(entry))
            except Unfit as unfit:
                raise Unfit(f"entry {place}: {unfit}" if str(unfit) else f"see entry {place}") from None
        return entries

    def parse(self, text: str) -> Any:
        value = super().parse(text)
        if isinstance(value, list | dict):
            return value
        entries = (value if isinstance(value, str) else text).removeprefix("[").removesuffix("]")
        return [self.entry.parse(entry.strip()) for entry in entries.split(self.separator) if entry.strip()]

    def parts(self, value: Any) -> Iterable[str]:
        return [str(place + 1) for place in range(len(value or ()))]

    def part(self, value: Any, name: str) -> Part:
        if name.strip() not in self.parts(value):
            raise Unfit(f"is a list of {len(value or ())}, numbered from 1")
        return Part(name.strip(), self.entry, value[int(name) - 1])

    def with_part(self, value: Any, name: str, new: Any) -> Any:
        return [*value[: int(name) - 1], new, *value[int(name) :]]


class Field:
    """A key that holds a value."""

    def __init__(self, kind: Kind, meaning: str, default: Any = REQUIRED) -> None:
        self.kind, self.meaning, self.default = kind, meaning, default


class Section:
    """A table with fixed keys. A sparse one holds only the values that differ from their defaults."""

    def __init__(self, meaning: str, keys: Mapping[str, "Node"], sparse: bool = False) -> None:
        self.meaning, self.keys, self.sparse = meaning, keys, sparse

    def required(self) -> list[str]:
        return [
            key for key, node in self.keys.items() if isinstance(node, Field) and node.default is REQUIRED
        ]


class Collection:
    """A table of like entries under keys of their own. If it is open, a change may add one."""

    def __init__(self, meaning: str, noun: str, entry: Section, most: int, open: bool = False) -> None:
        self.meaning, self.noun, self.entry, self.most, self.open = meaning, noun, entry, most, open


class Optionals(Collection):
    """Like entries under some fixed keys, of which a table holds only those that were given."""

    def __init__(self, noun: str, keys: Sequence[str], entry: Section, bounds: str) -> None:
        super().__init__("", noun, entry, len(keys))
        self.keys = dict.fromkeys(keys, entry)
        self.bounds = bounds  # a sentence for whoever asks for another key


Node = Field | Section | Collection


def children(node: Section | Collection, table: Table) -> Mapping[str, Node]:
    return node.keys if isinstance(node, Section) else dict.fromkeys(table, node.entry)


def fields(node: Section | Collection, table: Table, above: Key = ()) -> Iterator[tuple[Key, Field, Any]]:
    """Every key under a table, with its field and its value."""
    for name, child in children(node, table).items():
        if isinstance(child, Field):
            yield (*above, name), child, table.get(name, child.default)
        else:
            yield from fields(child, table.get(name, {}), (*above, name))


def possible_fields(section: Section | Optionals, above: str = "") -> Iterator[tuple[str, Field]]:
    """Every key that a table can have, given or not, with its field."""
    for name, node in section.keys.items():
        if isinstance(node, Field):
            yield above + name, node
        elif isinstance(node, Section | Optionals):
            yield from possible_fields(node, f"{above}{name}.")


def sections(
    node: Section | Collection, table: Table, above: Key = ()
) -> Iterator[tuple[Key, Section, Table]]:
    """The outermost tables that have fields of their own. Every field lies under just one of them."""
    for name, child in children(node, table).items():
        if isinstance(child, Section) and any(isinstance(each, Field) for each in child.keys.values()):
            yield (*above, name), child, table[name]
        elif not isinstance(child, Field):
            yield from sections(child, table[name], (*above, name))


def whole_numbers(kind: Kind, value: Any, key: Key) -> Iterator[tuple[Key, int]]:
    """The value itself if it is one, and those among its parts, each with its key."""
    if type(value) is int:
        yield key, value
    for name in kind.parts(value):
        part = kind.part(value, name)
        yield from whole_numbers(part.kind, part.value, (*key, name))


def differences(schema: Section, old: Table, new: Table) -> list[tuple[str, Any, Any]]:
    """Each (key, old value, new value). What only one side has is None on the other, unless a default."""
    before = {key: value for key, _, value in fields(schema, old)}
    found = []
    for key, field, value in fields(schema, new):
        if value != before.get(key, field.default):
            found.append((".".join(key), before.get(key), value))
        before.pop(key, None)
    return found + [
        (".".join(key), value, None)
        for key, field, value in fields(schema, old)
        if key in before and value != field.default
    ]
