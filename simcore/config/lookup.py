"""Finding what a user means by a name that they typed loosely."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from simcore.errors import BadInput

T = TypeVar("T")

_MOST_LISTED = 12
_LONGEST_QUOTE = 60


def fold(text: str) -> str:
    """A name without its letter case and punctuation: "Nature's Resurgence" is `natures_resurgence`."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("'", "").replace("\u2019", "")
    return "_".join(re.findall(r"[^\W_]+", text))


def squash(text: str) -> str:
    """A name's letters and digits alone: two names are the same if these are."""
    return fold(text).replace("_", "")


def printable(text: str) -> str:
    """A user's text on one line, with its control characters spelt out."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quote(text: str) -> str:
    """A user's text as it goes into a message: in quotes, short, and on one line."""
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f'"{printable(text)}"'


def either(names: Iterable[str], word: str = "or") -> str:
    """Names as a sentence lists them: "a, b or c"."""
    *most, last = names
    return f"{', '.join(most)} {word} {last}" if most else last


def closest(text: str, names: Iterable[str]) -> str | None:
    """The name that `text` most likely misspells, if any comes near."""
    from difflib import get_close_matches

    wanted = fold(text[: 2 * _LONGEST_QUOTE])
    spellings = {fold(name): name for name in names}
    words = {word: name for spelling, name in reversed(spellings.items()) for word in spelling.split("_")}
    for spelling, name in spellings.items():
        if sorted(spelling) == sorted(wanted):
            return name
    for candidates, cutoff in ((spellings, 0.75), (words, 0.75), (spellings, 0.6)):
        for match in get_close_matches(wanted, candidates, n=1, cutoff=cutoff):
            return candidates[match]
    return next(
        (name for spelling, name in spellings.items() if len(wanted) > 1 and wanted in spelling), None
    )


def slip_for(meant: str, typed: Iterable[str]) -> str | None:
    """Among words that may be anything, one that is so near to `meant` that it must be a slip for it."""
    from difflib import get_close_matches

    meant, words = squash(meant), {squash(word): word for word in typed}
    words.pop(meant, None)
    near = [word for word in words if len(word) == len(meant) and sorted(word) == sorted(meant)]
    near += get_close_matches(meant, words, n=1, cutoff=0.8) if len(meant) > 3 else []
    return words[near[0]] if near else None


def same_name(first: str, second: str) -> str:
    """The end of a message about a name that comes twice, if its two spellings look like two names."""
    if first == second or squash(first) != squash(second):
        return ""
    return f" (once as {quote(first)}: letter case and punctuation do not tell names apart)"


def suggest(text: str, names: Iterable[str]) -> str:
    """The end of a message about an unknown name: "did you mean ...?", or else the choices."""
    names = list(names)
    if match := closest(text, names):
        return f"did you mean {match}?"
    if len(names) > _MOST_LISTED:
        return f"the choices are {', '.join(names[:_MOST_LISTED])} and {len(names) - _MOST_LISTED} more"
    return f"the choices are {either(names, 'and')}" if names else "there are none to choose from"


def find_named(text: str, things: Mapping[str, T], what: str) -> T:
    """Like `find_name`, where several names may stand for one thing. Messages use its first name."""
    wanted = fold(text)
    spellings = [(name, fold(name)) for name in things]
    first_names = {thing: name for name, thing in reversed(list(things.items()))}
    tiers = [[name for name in things if name == text]]
    if wanted:
        tiers += [
            [name for name in things if squash(name) == squash(text)],
            [name for name, full in spellings if f"_{wanted}_" in f"_{full}_"],
            [name for name, full in spellings if f"_{wanted}" in f"_{full}"],
        ]
    for tier in tiers:
        found = list(dict.fromkeys(things[name] for name in tier))
        if len(found) == 1:
            return found[0]
        if found:
            candidates = [first_names[thing] for thing in found]
            if len(candidates) > _MOST_LISTED:
                candidates[_MOST_LISTED:] = ["others"]
            raise BadInput(f"ambiguous {what} {quote(text)}: it could be {either(candidates)}")
    match = closest(text, things)
    hint = f"did you mean {first_names[things[match]]}?" if match else None
    hint = hint or suggest(text, dict.fromkeys(first_names[thing] for thing in things.values()))
    raise BadInput(f"unknown {what} {quote(text)}: {hint}")


def find_name(text: str, names: Iterable[str], what: str) -> str:
    """The name that `text` gives in any letter case or unambiguous short form. `what` is "Leader", say."""
    return find_named(text, {name: name for name in names}, what)
