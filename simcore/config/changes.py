"""Laying a user's changes, from a file or from `KEY=VALUE`, over values that a schema describes."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from simcore.config.lookup import closest, either, fold, quote, squash, suggest
from simcore.config.schema import (
    REQUIRED,
    Collection,
    Field,
    Key,
    Kind,
    Node,
    Optionals,
    Part,
    Section,
    Table,
    Unfit,
    children,
    fields,
)
from simcore.config.toml_files import parse_toml, read_toml, without_format
from simcore.config.toml_text import brief
from simcore.config.userfiles import FilePath, file_name
from simcore.errors import BadInput

Sets = Sequence[str] | Mapping[str, Any]

_LONGEST_KEY = 80


class Typed(str):
    """A value as typed on a command line, which its kind has yet to parse."""


class Layer(NamedTuple):
    """Changes that are made together, and where they come from."""

    source: str
    changes: Sequence[tuple[str, Any]]
    repeats: bool = False  # whether a key may come twice, the last one winning
    places: Mapping[str, str] = {}  # in a spreadsheet, each key's "FILE, row 2, column C (vp)"


class Refusal(BadInput):
    """A `Fault` as a user is told it. A form finds the field at fault by `problem` and `keys`."""

    problem = ""  # the message, without the file that is blamed
    keys: Sequence[str] = ()


class Fault(Exception):
    """Values that cannot be used, and the keys that bear on it."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys

    def blame(self, source: str) -> BadInput:
        refusal = Refusal(f"{source}: {self}" if source else str(self))
        refusal.problem, refusal.keys = str(self), self.keys
        return refusal

    def blame_latest(self, sources: Mapping[str, str], otherwise: str = "") -> BadInput:
        """Name the source that was the last to give one of the keys.

        Within a spreadsheet's row, that is the cell of the key with which the message starts.
        """
        latest = next((sources[key] for key in reversed(list(sources)) if key in self.keys), otherwise)
        subject = re.split("[ :]", str(self))[0]
        named = sources.get(subject, "") if subject in self.keys or not self.keys else ""
        row = latest.partition(", column ")[0]
        return self.blame(named if row and named.startswith(f"{row}, ") else latest)


def file_layer(path: FilePath, newest_format: int) -> Layer:
    source = file_name(path)
    if "=" in source and not os.path.lexists(os.path.expanduser(path)):
        raise BadInput(f"{source}: no such file; give a KEY=VALUE with --set")
    return Layer(source, list(without_format(read_toml(path), newest_format, source).items()))


def set_layer(sets: Sets) -> Layer:
    """Changes as `KEY=VALUE` texts, or as a mapping from keys to values."""
    if isinstance(sets, Mapping):
        changes = [(str(key), Typed(new) if isinstance(new, str) else new) for key, new in sets.items()]
        return Layer("", changes, repeats=True)
    changes = []
    for text in [sets] if isinstance(sets, str) else sets:
        key, _, value = text.partition("=")
        if not key.strip() or not value.strip():
            hint = ": give a file with --rules" * text.lower().endswith(".toml")
            raise BadInput(f"--set takes KEY=VALUE, not {quote(text)}{hint}")
        changes.append((key, Typed(value.strip())))
    return Layer("--set", changes, repeats=True)


def copied(values: Any) -> Any:
    if isinstance(values, dict):
        return {key: copied(value) for key, value in values.items()}
    return list(values) if isinstance(values, list) else values


def _read(kind: Kind, key: Key, value: Any) -> Any:
    if isinstance(value, Typed):
        value = kind.parse(str(value).strip())
    try:
        return kind.read(value)
    except Unfit as unfit:
        detail = f" ({unfit})" if str(unfit) else ""
        raise Fault(f"{'.'.join(key)} cannot be {brief(value)}{detail}: it must be {kind.allowed}") from None


def _spelling(name: str, known: Mapping[str, Any]) -> str | None:
    """The known key that `name` is, but for letter case and punctuation."""
    if name in known:
        return name
    plain = squash(name)
    return next((key for key in known if key.replace("_", "") == plain), None)


def _part(kind: Kind, key: Key, value: Any, name: str) -> Part:
    try:
        return kind.part(value, name)
    except Unfit as unfit:
        raise Fault(f"unknown key {quote('.'.join((*key, name)))}: {'.'.join(key)} {unfit}") from None


def _with_part(kind: Kind, key: Key, old: Any, names: Sequence[str], new: Any) -> Any:
    """The old value with a new one in the part that `names` lead to."""
    if names:
        part = _part(kind, key, old, names[0])
        new = _with_part(part.kind, (*key, part.name), part.value, names[1:], new)
        new = kind.with_part(old, part.name, new)
    return _read(kind, key, new)


def _keys(node: Section | Collection, table: Table) -> Mapping[str, Node]:
    """Those that need no adding."""
    return node.keys if isinstance(node, Optionals) else children(node, table)


def _first_key(value: Any) -> Iterator[str]:
    """The names that lead to the first value in nested tables."""
    while isinstance(value, Mapping) and value:
        name, value = next(iter(value.items()))
        yield str(name)


class _Walk:
    """One pass through a table of values, by keys that a user spelt."""

    def __init__(self, schema: Section, values: Table) -> None:
        self.schema, self.values = schema, values

    def misplaced(self, names: Sequence[str]) -> str | None:
        """The key that `names` would be with its dots in the right places, or with its tables put back."""
        wanted = [fold(name) for name in names]
        keys = [key for key, _, _ in fields(self.schema, self.values)]
        found = [key for key in keys if "_".join(key) == "_".join(wanted)]
        found = found or [key for key in keys if key[-1] == wanted[-1] and set(wanted) <= set(key)]
        depth = min(map(len, found), default=0)
        shortest = [key for key in found if len(key) == depth]
        return ".".join(shortest[0]) if len(shortest) == 1 else None

    def unknown(self, above: Key, names: Sequence[str], known: Mapping[str, Node], more: str = "") -> Fault:
        meant = self.misplaced((*above, *names))
        if not meant and (match := closest(names[0], known)):
            meant = ".".join((*above, match, *map(fold, names[1:])))[: 2 * _LONGEST_KEY]
        hint = f"did you mean {meant}?" if meant else suggest(names[0], known)
        return Fault(f"unknown key {quote('.'.join((*above, *names)))}: {hint}{more}")

    def find(self, text: str) -> tuple[Key, Any]:
        node: Node = self.schema
        key: Key = ()
        value: Any = self.values
        names = text.split(".")
        for depth, name in enumerate(names):
            if isinstance(node, Field):
                part = _part(node.kind, key, value, name)
                node, key, value = Field(part.kind, ""), (*key, part.name), part.value
                continue
            known = _keys(node, value)
            if (spelling := _spelling(name, known)) is None:
                raise self.unknown(key, names[depth:], known)
            node, key = known[spelling], (*key, spelling)
            value = value.get(spelling, node.default if isinstance(node, Field) else {})
        return key, value


class _Merge(_Walk):
    def __init__(self, schema: Section, values: Table, layer: Layer, whole: bool) -> None:
        super().__init__(schema, values)
        self.repeats, self.whole = layer.repeats, whole
        self.given: dict[Key, None] = {}
        self.added: list[tuple[Key, Collection, Table, Sequence[str]]] = []
        for name, value in layer.changes:
            try:
                self.enter(schema, values, (), name.split("."), value)
            except Fault as fault:
                raise fault.blame(layer.places.get(name, layer.source)) from None
        self.check_additions()

    def enter(self, node: Section | Collection, table: Table, above: Key, names: list[str], new: Any) -> None:
        if not names:
            for key, value in self.entries(node, table, above, new):
                self.enter(node, table, above, key.split("."), value)
            return
        name = _spelling(names[0], node.keys if isinstance(node, Section | Optionals) else table)
        if name is None:
            whole_key = [*names, *_first_key(new)]
            if isinstance(node, Optionals):
                hint = f"did you mean {match}? The" if (match := closest(names[0], node.keys)) else "the"
                choices = f"{hint} {node.noun}s are {either(node.keys, 'and')}. {node.bounds}"
                raise Fault(f"unknown {node.noun} {quote(names[0])} in {'.'.join(above)}: {choices}")
            if isinstance(node, Section) or not (node.open or self.whole):
                raise self.unknown(above, whole_key, children(node, table))
            name = self.add(node, table, above, whole_key)
        child = node.keys[name] if isinstance(node, Section) else node.entry
        if isinstance(child, Field):
            self.assign(child, table, (*above, name), names[1:], new)
        else:
            self.enter(child, table.setdefault(name, {}), (*above, name), names[1:], new)

    def entries(
        self, node: Section | Collection, table: Table, key: Key, new: Any
    ) -> Iterator[tuple[str, Any]]:
        if isinstance(new, Typed) and new.startswith("{"):
            try:
                new = parse_toml(f"value = {new}")["value"]
            except BadInput as error:
                raise Fault(f"{'.'.join(key)} is {error}") from None
        if not isinstance(new, Mapping):
            example = ".".join((*key, next(iter(_keys(node, table)), "KEY")))
            raise Fault(f"{'.'.join(key)} cannot be {brief(new)}: it is a table, with keys such as {example}")
        return ((str(name), value) for name, value in new.items())

    def add(self, node: Collection, table: Table, above: Key, names: list[str]) -> str:
        name = fold(names[0])
        if not 0 < len(name) <= _LONGEST_KEY:
            raise Fault(
                f"{quote(names[0])} cannot be a key in {'.'.join(above)}: "
                f"it must have 1 to {_LONGEST_KEY} letters or digits"
            )
        if len(table) >= node.most:
            raise Fault(f"{'.'.join((*above, name))} is one too many: there is room for {node.most}")
        self.added.append(((*above, name), node, table, names[1:]))
        table[name] = {}
        return name

    def assign(self, field: Field, table: Table, key: Key, rest: list[str], new: Any) -> None:
        old = table.get(key[-1], None if field.default is REQUIRED else field.default)
        if isinstance(new, Mapping) and new and field.kind.has_parts:
            for name, entry in new.items():
                self.assign(field, table, key, [*rest, *str(name).split(".")], entry)
            return
        if not rest and key in self.given and not self.repeats:
            raise Fault(f"{'.'.join(key)} is given twice: letter case and punctuation make no new key")
        table[key[-1]] = field.kind.replace(old, _with_part(field.kind, key, old, rest, new))
        self.given[key] = None

    def check_additions(self) -> None:
        """A new entry that lacks what it needs is most likely a misspelt old one."""
        new_keys = {key for key, *_ in self.added}
        for key, node, table, rest in self.added:
            required, entry = node.entry.required(), table[key[-1]]
            if self.whole or all(name in entry for name in required):
                continue
            old = {name: node.entry for name in table if (*key[:-1], name) not in new_keys}
            needs = f"a new {node.noun} needs {either(required, 'and')}"
            if any(name in entry for name in required) and not closest(key[-1], old):
                missing = either(name for name in required if name not in entry)
                raise Fault(f"{'.'.join(key)} has no {missing}: {needs}")
            del table[key[-1]]
            raise self.unknown(key[:-1], [key[-1], *rest], old, f" ({needs})")


def _complete(node: Section | Collection, table: Table, above: Key) -> Table:
    """The table in the schema's order, with its defaults."""
    sparse = isinstance(node, Section) and node.sparse
    if not table and (sparse or isinstance(node, Optionals)):
        return {}
    complete: Table = {}
    for name, child in _keys(node, table).items():
        if isinstance(node, Optionals) and name not in table:
            continue
        if not isinstance(child, Field):
            complete[name] = _complete(child, table.get(name, {}), (*above, name))
            continue
        value = table.get(name, child.default)
        if value is REQUIRED:
            raise Fault(f"{'.'.join((*above, name))} is missing")
        if not sparse or value != child.default:
            complete[name] = list(value) if isinstance(value, list) else value
    return complete


def merge(schema: Section, base: Table | None, layer: Layer) -> tuple[Table, dict[str, str]]:
    """New values with the layer's changes made, and its source for each key that it gave.

    With no base, the layer must give every value that has no default.
    """
    try:
        merged = _Merge(schema, copied(base or {}), layer, whole=base is None)
        return _complete(schema, merged.values, ()), dict.fromkeys(map(".".join, merged.given), layer.source)
    except Fault as fault:
        raise fault.blame(layer.source) from None


def look_up(schema: Section, values: Table, key: str) -> tuple[str, Any]:
    """The proper spelling of a loosely spelt key, and a copy of its value."""
    try:
        names, value = _Walk(schema, values).find(key)
    except Fault as fault:
        raise fault.blame("") from None
    return ".".join(names), copied(value)
