"""Writing values as TOML that explains itself."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import tomlkit

from simcore.config.lookup import quote
from simcore.config.schema import Collection, Field, Key, Section, Table, children

_WIDTH = 110
_LONGEST_BRIEF = 60


def toml_key(*names: str) -> str:
    return tomlkit.key(names).as_string()


def toml_value(value: Any) -> str:
    """On one line. A table is written inline, as it would be inside a list."""
    line = tomlkit.array()
    line.append(value)
    return line.as_string()[1:-1]


def brief(value: Any, nested: bool = False) -> str:
    """Whatever a user gave, short enough for a message."""
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        text = "[...]" if nested else f"[{', '.join(brief(entry, True) for entry in value[:_LONGEST_BRIEF])}]"
    elif isinstance(value, int) and value.bit_length() > 64:
        return "so large a number"
    else:
        text = " ".join((json.dumps(value) if isinstance(value, bool) else str(value)).split())
    return text if len(text) <= _LONGEST_BRIEF else text[:_LONGEST_BRIEF] + "..."


def comment(text: str, indent: str = "") -> list[str]:
    from textwrap import wrap

    return wrap(
        text,
        _WIDTH,
        initial_indent=f"# {indent}",
        subsequent_indent=f"# {indent * 2}",
        break_on_hyphens=False,
    )


def _assignment(name: str, value: Any, note: str) -> Iterator[str]:
    line = f"{name} = {toml_value(value)}"
    if len(f"{line}  # {note}") <= _WIDTH:
        yield f"{line}  # {note}"
        return
    yield from comment(note)
    if len(line) <= _WIDTH or not isinstance(value, list):
        yield line
    else:
        yield from (f"{name} = [", *(f"    {toml_value(entry)}," for entry in value), "]")


def _own_fields(section: Section, table: Table) -> Iterator[tuple[Key, Field, Any]]:
    """The fields that stand under a section's own heading: a sparse table's get dotted keys there."""
    for name, child in section.keys.items():
        if isinstance(child, Field):
            yield (name,), child, table.get(name, child.default)
        elif isinstance(child, Section) and child.sparse:
            for key, field, value in _own_fields(child, table[name]):
                yield (name, *key), field, value


def _lines(
    node: Section | Collection, table: Table, above: Key, shown: Callable[[Key], bool], listed: bool
) -> Iterator[str]:
    own = list(_own_fields(node, table)) if isinstance(node, Section) else []
    if node.meaning:
        yield from ("", *comment(node.meaning))
    if isinstance(node, Collection) and node.meaning and not listed:
        for key, field, _ in _own_fields(node.entry, _Blank()):
            yield from comment(f"{toml_key(*key)}: {field.meaning}; {field.kind.allowed}", "  ")
    if own and above:
        yield from ([] if node.meaning else [""])
        yield f"[{toml_key(*above)}]"
    for key, field, value in own:
        if shown((*above, *key)):
            note = field.meaning if listed else f"{field.meaning}; {field.kind.allowed}"
            yield from _assignment(toml_key(*key), value, note)
    for name, child in children(node, table).items():
        dotted = isinstance(node, Section) and isinstance(child, Section) and child.sparse
        if not (isinstance(child, Field) or dotted):
            yield from _lines(
                child, table[name], (*above, name), shown, listed or isinstance(node, Collection)
            )


class _Blank(dict[str, Any]):
    """A table with nothing in it, however deep one looks."""

    def __missing__(self, name: str) -> "_Blank":
        return self


def commented_toml(schema: Section, values: Table, shown: Callable[[Key], bool] = lambda key: True) -> str:
    """Each value that is `shown`, with its meaning. A collection states its entries' ranges once, on top."""
    return "\n".join(_lines(schema, values, (), shown, False)).strip("\n") + "\n"
