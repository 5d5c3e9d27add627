"""What a patch may change and how far, and a patch as rules and as a file."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from analysis.commands.patching.edits import patch_in_words
from analysis.commands.patching.printable import Printable
from analysis.commands.whatif.numbers import keys_under, numbers_of
from analysis.commands.whatif.ranges import read_values
from analysis.engine.options import whole_number
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.anachrony.rulebook.keys import SCHEMA
from simcore.config.lookup import fold, printable, quote
from simcore.config.schema import fields
from simcore.config.toml_text import brief, toml_key, toml_value
from simcore.errors import BadInput

Patch = dict[str, int]  # new values by key

MAX_VALUES, MAX_EDITS_ON_OFFER = 41, 1000

# The sets of keys that --allow knows by name, and how far each key may move either way.
SETS = {
    "start": {"paths.*.start.water": 3, "paths.*.start.breakthroughs": 1, "paths.*.start.*": 2},
    "evacuation": {"conditions.*.vp": 4, "conditions.*.bonus_vp": 2},
    "seats": {"game.seat_water.*": 3},
}
CARDS = "cards"  # a set too, whose keys and ranges are in printable.py
USUAL_DISTANCE = 2

_DISTANCE = re.compile(r"(?:±|\+/?-)\s*(.*)")
_CARD_LANGUAGE = re.compile(
    r"(anomaly_tiles|variable_anomalies|leaders\.[^.]+\.start|\w+\.[^.]+\.on)\..*"
    rf"|.*\.passive\.({'|'.join(n.ABILITIES[n.NEVER_MOTIVATED :])})"
)
_UNSAID = re.compile(r".*\.(passive\.\w+=0|beyond=0|at_most=99)")


@dataclass(frozen=True)
class Lever:
    key: str
    now: int
    values: tuple[int, ...]  # the others that it may take

    @property
    def reach(self) -> int:
        return max(abs(value - self.now) for value in self.values)


def _plain_keys(rulebook: Rulebook) -> set[str]:
    """No amount in a phrase, and nothing of the card language."""
    found: list[str] = []
    for names, _, value in fields(SCHEMA, rulebook.values):
        key = ".".join(names)
        entries = (
            {f"{key}.{k}": v for k, v in enumerate(value, 1)} if isinstance(value, list) else {key: value}
        )
        found += [name for name, number in entries.items() if type(number) is int]
    return {key for key in found if not _CARD_LANGUAGE.fullmatch(key)}


def _meant(matched: list[str], rulebook: Rulebook, numbers: Mapping[str, int], plain: set[str]) -> list[str]:
    """Of the keys that a pattern matches, those that it stands for.

    If any is plain and not a new Leader's, they are the plain ones, so a stored command keeps its search.
    Otherwise they are all but the abilities and bounds that a card lacks, unless nothing else matches.
    """
    printed = load_rules().values["leaders"]
    new = tuple(f"leaders.{key}." for key in rulebook.values["leaders"] if key not in printed)
    if any(key in plain and not key.startswith(new) for key in matched):
        return [key for key in matched if key in plain]
    return [key for key in matched if not _UNSAID.fullmatch(f"{key}={numbers[key]}")] or matched


def _keys(pattern: str, rulebook: Rulebook, numbers: Mapping[str, int], plain: set[str]) -> list[str]:
    if "*" in pattern:
        folded = ".".join("*".join(map(fold, part.split("*"))) for part in pattern.split("."))
        if keys := [key for key in numbers if fnmatchcase(key, pattern.lower()) or fnmatchcase(key, folded)]:
            return _meant(keys, rulebook, numbers, plain)
        raise BadInput(f"--allow {quote(pattern)} matches no number of the rules: see anasim rules")
    key = rulebook.spell(pattern)
    if type(value := rulebook.get(key)) is not int:
        amounts = keys_under(key, numbers)
        hint = f": try {amounts[0]}" if amounts else ""
        raise BadInput(f"--allow takes keys that hold a number, and {key} is {brief(value)}{hint}")
    return [key]


def _nearby(key: str, now: int, distance: int, printed: int) -> Iterator[int]:
    """As far as the printed value too, so that a patch can undo a change. A bonus is never wiped out."""
    least = 1 if key.endswith(".bonus_vp") else min(now, printed) - distance
    low, high = max(min(now - distance, printed), least), max(now + distance, printed)
    yield from range(max(low, now - MAX_VALUES // 2), min(high, now + MAX_VALUES // 2) + 1)


def allows_cards(allow: Iterable[str]) -> bool:
    return any(fold(text.partition("=")[0]) == CARDS for text in allow)


def read_levers(
    allow: Sequence[str], rulebook: Rulebook, players: Sequence[int], seats: bool = False
) -> list[Lever]:
    """From texts like `start`, `anomaly.vp`, `paths.*.start.water=+-2` and `evacuation.cap=20..40:5`.

    No card belongs to a seat, so if the `seats` must be even, `cards` brings their Water with it.
    """
    numbers, printed, plain = numbers_of(rulebook), numbers_of(load_rules()), _plain_keys(rulebook)
    cards = Printable(rulebook)
    of_seats = {
        key: values for seat in range(max(players)) for key, values in cards.of_seat(seat + 1).items()
    }

    def usual_ranges(pattern: str) -> Mapping[str, Iterable[int]]:
        if fold(pattern) == CARDS:
            return cards.of_cards() | (of_seats if seats else {})
        if fold(pattern) == "seats" and allows_cards(allow):
            return of_seats
        return {
            key: _nearby(key, numbers.get(key, 0), far, printed.get(key, numbers.get(key, 0)))
            for each, far in reversed(SETS.get(fold(pattern), {pattern: USUAL_DISTANCE}).items())
            for key in _keys(each, rulebook, numbers, plain)
        }

    offered: dict[str, Iterable[int]] = {}
    for text in allow:
        pattern, ranged, span = (part.strip() for part in text.partition("="))
        for key, usual in usual_ranges(pattern).items():
            now = numbers.setdefault(key, 0)  # a word that its phrase lacks
            if not ranged:
                offered[key] = usual
            elif around := _DISTANCE.fullmatch(span):
                far = whole_number(around[1], f"the distance in --allow {key}", 1, MAX_VALUES // 2)
                offered[key] = _nearby(key, now, far, now)
            else:
                offered[key] = read_values(key, span, MAX_VALUES)
                for value in offered[key]:
                    rulebook.changed({key: value})
    wanted = {key: [value for value in values if value != numbers[key]] for key, values in offered.items()}
    if (count := sum(map(len, wanted.values()))) > MAX_EDITS_ON_OFFER:
        raise BadInput(f"--allow offers {count:,} edits, and at most {MAX_EDITS_ON_OFFER:,} can be searched")
    levers = [
        Lever(key, numbers[key], tuple(v for v in values if patched(rulebook, {key: v}, players)))
        for key, values in wanted.items()
    ]
    if not any(lever.values for lever in levers):
        raise BadInput("--allow leaves nothing to change: the rules take none of the other values")
    return [lever for lever in levers if lever.values]


def patched(rulebook: Rulebook, patch: Patch, players: Sequence[int]) -> Rulebook | None:
    """None if the game cannot be played so."""
    try:
        changed = rulebook.changed(patch) if patch else rulebook
        for count in players:
            changed.check_match(count)
    except BadInput:
        return None
    return changed


def patch_text(rulebook: Rulebook, patch: Patch, heading: Iterable[str]) -> str:
    """A rule file with all that differs from the printed game, the changes that it started from included.

    It also has each value that the patch puts back as printed, so it may be laid over those changes too.
    """
    edits = [f"- {edit}" for edit in patch_in_words(rulebook, patch)]
    after = rulebook.changed(patch) if patch else rulebook
    changes = {key: value for key, _, value in after.changes()}
    changes |= {key: after.get(key) for key, _, _ in rulebook.changes() if key not in changes}
    lines = [*(f"# {printable(line)}" for line in (*heading, *edits)), f"format = {rulebook.get('format')}"]
    lines += [f"{toml_key(*key.split('.'))} = {toml_value(value)}" for key, value in changes.items()]
    return "\n".join(lines) + "\n"
