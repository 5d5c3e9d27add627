"""The rules' keys and values as a form shows them. A key that is not listed here is labelled by its name."""

import re
from functools import cache
from itertools import combinations
from typing import Any

from simcore.anachrony import names as n
from simcore.anachrony.rulebook.kinds import Count, Options, Switch, WorkerSet
from simcore.config.schema import Choice, Flag, Kind, ListOf

_LABELS = {
    "use": "How it is used",
    "deal": "Dealt",
    "if": "Only if",
    "per": "For each",
    "passive": "Abilities",
    "start": "Starting goods",
    "active": "Active Workers",
    "tired": "Tired Workers",
    "variants": "Variants in the box",
    "counts": "Goes to the most",
    "bonus_per": "Bonus for each",
}
_TERMS = {"vp": "VP"} | {
    word: word.title()
    for word in (
        *"water era eras exosuit exosuits worker workers anomaly anomalies impact morale cores".split(),
        *"travel plant support superproject superprojects leader paradox warp council".split(),
    )
}
_CHOICES = {"free": "Free Action", "clean_up": "At Clean up", "worker": "Worker"}
_KEY_IN_TEXT = r"\b[a-z]+(?:[._][a-z]+)+\b|\b[a-z]+(?= = )|(?<=needs )per\b|(?<=with )per\b"
_YES_NO = ("No", "Yes")


def label(key: str) -> str:
    """For the last name of a key."""
    name = key.rpartition(".")[2]
    return _LABELS.get(name) or words_of(name)


def full_label(key: str) -> str:
    """For a key within a card, where the label alone would not say which it is: "Gain at Research"."""
    match key.split("."):
        case ["on", event, _]:
            return f"{label(key)} at {words_of(event)}"
        case ["start", _]:
            return f"{label(key)} at the start"
        case ["tiles" | "bonus" as table, _]:
            return f"{label(key)} {table.replace('tiles', 'tile')}"
    return label(key)


def with_labels(text: str) -> str:
    """A meaning or a message with labels in place of the keys that it names. What is in quotes stays."""

    def labelled(found: re.Match[str]) -> str:
        return f"“{label(found[1])}”" if found[1] else found[0]

    return re.sub(rf'"[^"]*"|“[^”]*”|({_KEY_IN_TEXT})', labelled, text)


def words_of(name: str) -> str:
    words = " ".join(_TERMS.get(word, word) for word in name.split("_"))
    return words[:1].upper() + words[1:]


@cache
def choices(kind: Kind) -> dict[str, str]:
    """If a kind has few values: each as it is typed, with its label."""
    if isinstance(kind, Flag):
        return dict(zip(("false", "true"), _YES_NO, strict=True))
    if isinstance(kind, Switch):
        return dict(zip("01", _YES_NO, strict=True))
    if isinstance(kind, WorkerSet):
        sets = [kind.read(some) for size in range(3) for some in combinations(n.WORKERS, size)]
        return {each: each.title().replace(", ", " or ") for each in ("any", *sets)}
    words = kind.words if isinstance(kind, Choice) else n.COUNTS if isinstance(kind, Count) else ()
    return {word: _CHOICES.get(word) or words_of(word) for word in words}


def has_lines(kind: Kind) -> bool:
    """Whether it is a list that is typed with an entry on each line."""
    return isinstance(kind, ListOf) and kind.separator == ";" and not isinstance(kind, Options)


def as_typed(kind: Kind, value: Any) -> str:
    if isinstance(value, list):
        between = "\n" if has_lines(kind) else " or " if isinstance(kind, Options) else ", "
        return between.join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def as_shown(kind: Kind, value: Any) -> str:
    text = as_typed(kind, value)
    if isinstance(kind, Options) and "," in text:
        return text.replace(" or ", "; or ")
    return choices(kind).get(text, text).replace("\n", " · ") or "none"
