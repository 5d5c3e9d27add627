"""All the rules as cards: a real card is one, and so is each table of general values."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from analysis.commands.patching.errata import Marked, marked
from analysis.commands.patching.texts import texts_of
from analysis.lab.bench.labels import as_shown, full_label, has_lines, label, words_of
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook, wording
from simcore.anachrony.rulebook.components import Component
from simcore.anachrony.rulebook.keys import SCHEMA
from simcore.anachrony.rulebook.phrases import NOTHING
from simcore.config.schema import Collection, Field, Kind, ListOf, Section, Table, fields, sections

GENERAL = "general"
# By the first name of their keys, in the order in which they are shown. Any other card is general.
GROUPS = {
    "leaders": "Leaders",
    "paths": "Paths",
    "conditions": "Evacuation conditions",
    "buildings": "Buildings",
    "superprojects": "Superprojects",
    "endgame_cards": "Endgame cards",
    "boards": "Player boards",
    "tiles": "Capital tiles",
    "anomaly_tiles": "Anomaly tiles",
    GENERAL: "General rules and decks",
}
ADDABLE = {key: node for key, node in SCHEMA.keys.items() if isinstance(node, Collection) and node.open}
_IN_HEADING = ("name", "path", "type")
_BESIDE_TEXT = ("price", "breakthrough", "deal")


class Fact(NamedTuple):
    label: str
    text: Marked  # against the card that it is compared with
    differs: bool


def _marked(text: str, other: str) -> Marked:
    return [(text, False)] if text == other else next(marked(text, other))


@dataclass(frozen=True)
class Card:
    key: str
    group: str
    kind: str  # "Leader", "Power Plant"
    name: str
    words: str  # as `anasim cards` tells it; empty for general values
    section: Section
    values: Table

    @property
    def subject(self) -> str:
        """Its key as the commands take it."""
        return self.key.removesuffix(".start") if self.group == "paths" else self.key

    @property
    def path(self) -> str:
        return self.values.get("path") or next((path for path in n.PATHS if f".{path}" in self.key), "")

    @property
    def is_table(self) -> bool:
        """Whether it is shown as a list of values."""
        return self.group in ("boards", GENERAL)

    def questions(self, rulebook: Rulebook) -> Iterator[tuple[str, str]]:
        """Each command that takes this card, with the text of a link."""
        idle = self.group == "anomaly_tiles" and not rulebook.anomaly_tiles
        if self.is_table or self.group == "tiles" or idle or self.values.get("deal") == "never":
            return
        yield "why", "Why is it strong or weak?"
        if self.group in ("leaders", "buildings", "superprojects"):
            yield "price", "Find a fair price"

    @cached_property
    def fields(self) -> dict[str, tuple[Field, Any]]:
        """By their keys within the card. Those of a trigger come only if the card has it."""
        return {".".join(key): (field, value) for key, field, value in fields(self.section, self.values)}

    def _is_untold(self, key: str) -> bool:
        """Whether the card's words leave a value out."""
        if self.is_table:
            return not key.startswith(("passive.", "on."))
        told_vp = self.group in ("conditions", "endgame_cards")
        return key in (*_IN_HEADING, *_BESIDE_TEXT) or (key == "vp" and not told_vp)

    def facts(self, other: "Card | None" = None) -> Iterator[Fact]:
        """The values that its heading and its words leave out, and any of the heading that differ."""
        for key, (field, value) in self.fields.items():
            if not self._is_untold(key):
                continue
            own, others = (as_shown(field.kind, card.fields[key][1]) for card in (self, other or self))
            if own != others or (key not in _IN_HEADING and (value != field.default or key == "vp")):
                yield Fact(full_label(key), _marked(own, others), own != others)

    def marked_against(self, other: "Card | None") -> Marked:
        """Its words, with those marked that the other card lacks."""
        return _marked(self.words, (other or self).words)

    def differs(self, other: "Card | None") -> bool:
        """A card's words may also follow a general value."""
        return not other or (other.values, other.words) != (self.values, self.words)

    @property
    def search_text(self) -> str:
        """What finds it, besides what it shows."""
        meanings = [field.meaning for field, _ in self.fields.values() if self.is_table]
        keys = [f"{self.key}.{key}" for key, (field, value) in self.fields.items() if value != field.default]
        return " ".join([GROUPS[self.group], *keys, *meanings])


@lru_cache(maxsize=8)
def cards_of(rulebook: Rulebook) -> dict[str, Card]:
    texts, cards = texts_of(rulebook), []
    for names, section, values in sections(SCHEMA, rulebook.values):
        key, group = ".".join(names), names[0] if names[0] in GROUPS else GENERAL
        if group == "boards":
            kind, name = "Player board", "Side A" if names[1] == "a" else f"{names[1][:-2].title()}, side B"
            words = wording.describe(Component(group, names[1], values), rulebook.values)
            words = "" if words == wording.NO_EFFECT else words
        elif group == GENERAL:
            kind, name, words = section.meaning.partition(". ")[0].rstrip("."), label(key), ""
        else:
            kind, name, words = texts[".".join(names[:2]) if group == "paths" else key]
            kind = values.get("type", "").replace("_", " ").title() or kind
            name = words_of(name) if group == "tiles" else wording.in_a_sentence(name)
        cards.append(Card(key, group, kind, name, words, section, values))
    return {card.key: card for card in sorted(cards, key=lambda card: list(GROUPS).index(card.group))}


def differing(first: Rulebook, second: Rulebook) -> list[tuple[Card | None, Card | None]]:
    """Each card that two rules do not share, as the first has it and as the second has it."""
    ones, others = cards_of(first), cards_of(second)
    return [
        (ones.get(key), others.get(key))
        for key in others | ones
        if key not in others or others[key].differs(ones.get(key))
    ]


def change_in_words(old: Card | None, new: Card | None) -> str:
    """As in "Harmony: Water is 5, not 6"."""
    if not (old and new):
        card = old or new
        assert card
        return f"{card.name} ({card.kind}) is {'added' if new else 'removed'}"
    edits: list[str] = []
    for key, (field, _) in (new.fields | old.fields).items():
        was, now = (card.fields.get(key, (field, field.default))[1] for card in (old, new))
        edits += _edits(full_label(key), field.kind, was, now)
    return f"{new.name}: {'; '.join(edits) or 'its text follows a general value'}"


def _edits(what: str, kind: Kind, was: Any, now: Any) -> Iterator[str]:
    """Of a deck that keeps its length, only the cards that differ are told."""
    if was == now:
        return
    if isinstance(kind, ListOf) and has_lines(kind) and len(was) == len(now):
        for line, pair in enumerate(zip(was, now, strict=True), 1):
            yield from _edits(f"{what}, line {line},", kind.entry, *pair)
    else:
        yield f"{what} is {as_shown(kind, now)}" + f", not {as_shown(kind, was)}" * (was != NOTHING)
