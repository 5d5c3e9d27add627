"""Amounts as people say them: "2 titanium, 1 gold"."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from simcore.anachrony import names as n
from simcore.config.lookup import closest, quote, squash
from simcore.config.schema import Unfit

Amounts = Mapping[str, int]

NOTHING = "nothing"

_PLURALS = {
    word: f"{word}s"
    for word in (
        *("energy core", "scientist", "engineer", "administrator", "worker", "exosuit", "clone", "hire"),
        *("capital action", "board placement", "exosuit placement", "power plant", "life support", "lab"),
        *("building", "occupied spot", "superproject", "breakthrough", "time travel step", "morale step"),
        "warp tile",
        *n.SHAPES,
    )
} | {"genius": "geniuses", "paradox": "paradoxes", "factory": "factories", "anomaly": "anomalies"}

_ALIASES = {
    "energy core": ("energy", "core", "cores"),
    "vp": ("victory point", "victory points", "point", "points"),
    "any": ("ore", "any ore"),
    "administrator": ("admin", "admins"),
    "genius": ("genii",),
    "worker": ("any worker", "any workers"),
    "exosuit": ("powered exosuit", "powered exosuits"),
    "paradox removed": ("paradoxes removed",),
    "warp returned": ("warps returned", "warp tile returned", "warp tiles returned"),
    "random ore": ("random resource", "random resources"),
    "warp tile": ("warp", "warps"),
    "research": ("researches",),
    "copy": ("copies",),
    "occupied spot": ("spot", "spots"),
    "time travel step": ("time travel", "time travels"),
    "maximum morale": ("max morale",),
}
# Words that mean one thing in a gain and another in an Evacuation condition.
_SECOND_MEANINGS = {"morale": "morale step", "morale step": "morale"}

# Said without a number: more than one would mean nothing.
UNCOUNTED = ("wake", "maximum morale")

_NUMBERS = {"no": 0, "a": 1, "an": 1} | {
    word: number
    for number, word in enumerate("zero one two three four five six seven eight nine ten".split())
}
_WORDS = tuple(dict.fromkeys((*n.GOODS, *n.EFFECTS, *n.COUNTS, *n.SHAPES)))
_SPELLINGS = {
    spelling.replace(" ", ""): word
    for word in _WORDS
    for spelling in (word, f"{word}s", _PLURALS.get(word, word), *_ALIASES.get(word, ()))
}
# Words that betray an idea which no phrase can hold, each with what the language has.
_BEYOND = {
    "or|either": "no choice is possible here: only the cost and gain of a card with a use have options",
    "rivals?|opponents?|others?|players?|steals?": "a card counts and changes only what its owner has",
    "per|each|every": "an amount cannot multiply: a trigger has the key per for that",
    "fewer|less|under|exactly|most|not|without": 'an amount cannot compare: it means "at least" in an if',
}
_TERM = re.compile(r"(-\s*)?(?:(\d+)\s*(?:[x*\u00d7]\s)?|(" + "|".join(_NUMBERS) + r")\s)?\s*(.*)", re.DOTALL)


class UnknownWord(Unfit):
    """One that the language lacks, and that is like none of those allowed."""


def word_for(text: str, words: tuple[str, ...]) -> str:
    """The one of `words` that a text spells. Raises `Unfit`."""
    word = _SPELLINGS.get(squash(text))
    if word is None:
        if match := closest(text, words):
            raise Unfit(f'unknown word {quote(text)}; did you mean "{match}"?')
        raise UnknownWord(f"unknown word {quote(text)}")
    if word not in words and _SECOND_MEANINGS.get(word) not in words:
        raise Unfit(f"{quote(word)} has no place here")
    return word if word in words else _SECOND_MEANINGS[word]


@lru_cache(maxsize=4096)
def amounts(phrase: str, words: tuple[str, ...] = _WORDS) -> Amounts:
    """How many of each word a phrase names, in its order and without zeros. Raises `Unfit`."""
    text = unicodedata.normalize("NFKC", phrase).casefold().strip()
    if text in (NOTHING, "none", "free", "0"):
        return {}
    terms = [term.strip() for term in re.split(r"[,+&]|\band\b", text) if term.strip()]
    if not terms:
        raise Unfit(f'for no amount write "{NOTHING}"')
    found: dict[str, int] = {}
    for term in terms:
        match = _TERM.fullmatch(term.replace("\u2212", "-").replace("\u2013", "-"))
        assert match
        minus, digits, spelt, name = match.groups()
        if minus:
            raise Unfit("an amount cannot be negative")
        if not name:
            raise Unfit(f"{quote(term)} of what?")
        for signs, instead in _BEYOND.items():
            if re.search(rf"\b(?:{signs})\b", name):
                raise Unfit(instead)
        if re.search(r"\d", name):
            raise Unfit(f"{quote(term)} is not one whole number and one word; commas part the amounts")
        if digits and len(digits) > 9:
            raise Unfit(f"{quote(term)} is too many")
        word = word_for(name, words)
        found[word] = found.get(word, 0) + (int(digits) if digits else _NUMBERS.get(spelt, 1))
    return {word: amount for word, amount in found.items() if amount}


def say(found: Amounts) -> str:
    """The canonical phrase for some amounts."""
    terms = []
    for word, amount in found.items():
        if amount == 1:
            terms.append(word if word in UNCOUNTED else f"1 {word}")
        elif amount:
            terms.append(f"{amount} {_PLURALS.get(word, word)}")
    return ", ".join(terms) or NOTHING


def options(cost: str | list[str], gain: str | list[str]) -> list[tuple[str, str]]:
    """An item's options: lists are paired by position, and a single phrase serves every option."""
    count = max(len(side) if isinstance(side, list) else 1 for side in (cost, gain))
    costs, gains = (side if isinstance(side, list) else [side] * count for side in (cost, gain))
    return list(zip(costs, gains, strict=True))


def option_text(cost: str, gain: str) -> str:
    """An option as moves explain it: "3 water -> 1 neutronium", or only the side that is not nothing."""
    if cost == NOTHING:
        return gain
    return cost if gain == NOTHING else f"{cost} -> {gain}"
