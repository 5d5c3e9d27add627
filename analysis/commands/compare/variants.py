"""Reading the named variants of `compare`, and telling two sets of rules apart."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from analysis.engine import options
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.keys import SCHEMA
from simcore.config.lookup import quote
from simcore.config.schema import differences
from simcore.errors import BadInput

Variants = options.Files | Mapping[str, options.Files | options.Changes]

MAX_VARIANTS = 20
_LONGEST_NAME = 80
# A colon ends a name, unless it follows a drive's letter. So does "=", when a rule file comes after it.
_NAMED = re.compile(r"([^:=]*):(?!\\)(.*)|([^:=]*)=(.*\.toml)", re.DOTALL | re.IGNORECASE)


class Variant(NamedTuple):
    files: list[str]
    sets: list[str]


def read_variants(given: Variants) -> dict[str, Variant]:
    """From texts like `[NAME:]FILE` and `[NAME:]KEY=VALUE`, or from a mapping of names to changes."""
    if isinstance(given, Mapping):
        named = [(str(name), text) for name, changes in given.items() for text in _changes(name, changes)]
    else:
        named = _name_each(options.text_list(given, "--variant"))
    variants: dict[str, Variant] = {}
    for name, text in named:
        if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
            raise BadInput(f"a variant's name has 1 to {_LONGEST_NAME} printable letters, not {quote(name)}")
        if not text:
            raise BadInput(f"variant {quote(name)} has no change: give NAME:FILE or NAME:KEY=VALUE")
        variant = variants.setdefault(name, Variant([], []))
        (variant.files if _is_file(text) else variant.sets).append(text)
    if len(variants) > MAX_VARIANTS:
        raise BadInput(
            f"{len(variants)} variants are more than the {MAX_VARIANTS} that fit: try anasim sweep"
        )
    return variants


def _changes(name: object, changes: Any) -> list[str]:
    option = f"variant {quote(str(name))}"
    texts = (
        options.assignments(changes) if isinstance(changes, Mapping) else options.text_list(changes, option)
    )
    return texts or [""]


def _is_file(text: str) -> bool:
    return "=" not in text or os.path.isfile(text)


def _name_each(texts: Iterable[str]) -> list[tuple[str, str]]:
    named = []
    unnamed: dict[str, str] = {}
    for text in texts:
        if not os.path.isfile(text) and (parts := _NAMED.fullmatch(text)):
            name, change = (part.strip() for part in parts.groups() if part is not None)
        else:
            name, change = Path(text).stem if _is_file(text) else text.strip()[:_LONGEST_NAME], text
            if unnamed.setdefault(name, text) != text:
                raise BadInput(f"two variants would be called {quote(name)}: name them, as in NAME:FILE")
        named.append((name, change))
    return named


def rule_differences(baseline: Rulebook, variant: Rulebook) -> list[tuple[str, Any, Any]]:
    """Each (key, baseline's value, variant's value). None is a value of a component that is not there."""
    found = differences(SCHEMA, baseline.values, variant.values)
    return [
        (key, old, new) for key, old, new in found if key != f"buildings.{old or new}.name" or (old and new)
    ]
