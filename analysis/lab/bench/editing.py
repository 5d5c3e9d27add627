"""From what is typed in a form to changed rules, or to mistakes by field. The checks are the rules' own."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from analysis.lab.bench.catalog import ADDABLE, Card, cards_of
from analysis.lab.bench.labels import as_typed, choices, has_lines, label, with_labels
from simcore.anachrony.rulebook import Rulebook, usage
from simcore.anachrony.rulebook.phrases import NOTHING
from simcore.anachrony.rulebook.rewriting import printed_rules
from simcore.config.changes import Layer, Refusal, Typed, merge
from simcore.config.lookup import fold, quote, squash
from simcore.config.schema import REQUIRED, Field, ListOf, Name, Section, Whole, possible_fields
from simcore.errors import BadInput

WHOLE_CARD = ""  # in place of a field's key, for a mistake that lies in none
_LONGEST_KEY = 60


class Draft(NamedTuple):
    """The texts of a form's fields by key. A trigger that the form does not have has none."""

    typed: dict[str, str]
    was: dict[str, str]  # when the form was opened, so that only what was edited in it is saved


def text_of(key: str, field: Field, value: Any) -> str:
    """A field is empty where a card has nothing to say."""
    unsaid = value == field.default and (value == NOTHING or "." in key) and not choices(field.kind)
    return "" if value is REQUIRED or unsaid else as_typed(field.kind, value)


def _texts(card: Card) -> dict[str, str]:
    texts = {key: text_of(key, *each) for key, each in card.fields.items()}
    # This one shows once the card is given a Worker's use, and the rules then make it "any".
    return texts | {"workers": "any"} if "use" in texts and texts.get("workers") == "none" else texts


def _shortened(problem: str) -> str:
    """The form says by itself what may be typed, so a slip or an empty field needs fewer words."""
    if slip := re.search(r"\(((?:entry \d+: )?unknown word .*\?)\): it must be", problem):
        return slip[1]
    problem = problem.replace("printable text", "text")
    return re.sub(r'^this cannot be (?:""|\[\])(?: \(.*?\))?: it must be', "fill this in with", problem)


class Edit:
    """A card's form, laid over some rules. `key` is a card's, or a section's for a new card in it."""

    def __init__(self, rulebook: Rulebook, key: str, draft: Draft | None = None, like: str = "") -> None:
        cards = cards_of(rulebook)
        self.before, self.key, self.card = rulebook, key, cards.get(key)
        if not (self.card or key in ADDABLE):
            raise BadInput(f"these rules have no card {quote(key)}")
        self.section = self.card.section if self.card else ADDABLE[key].entry
        self.fields = dict(possible_fields(self.section))
        self.blank = {name: text_of(name, field, field.default) for name, field in self.fields.items()}
        self._now = _texts(self.card or Card(key, key, "", "", "", self.section, {}))
        if not draft and not self.card and like in cards and cards[like].group == key:
            draft = Draft(_texts(cards[like]) | {"name": f"{cards[like].name} copy"}, self._now)
        self.draft = self._refreshed(draft or Draft(self._now, self._now))

    def _refreshed(self, draft: Draft) -> Draft:
        """The fields that were not touched show what the card has now."""
        typed, was = ({key: text for key, text in texts.items() if key in self.fields} for texts in draft)
        for key, text in self._now.items():
            if typed.get(key) == was.get(key):
                typed[key] = was[key] = text
        return Draft(typed, was)

    def _text(self, texts: Mapping[str, str], key: str) -> str:
        return "\n".join(line.strip() for line in texts.get(key, self.blank[key]).strip().splitlines())

    @cached_property
    def edited(self) -> list[str]:
        return [key for key in self.fields if len({self._text(texts, key) for texts in self.draft}) > 1]

    def is_needed(self, key: str) -> bool:
        """A new card takes its key from its name."""
        return self.fields[key].default is REQUIRED or (key == "name" and not self.card)

    def _value(self, key: str) -> Any:
        field, text = self.fields[key], self._text(self.draft.typed, key)
        if not text and not self.is_needed(key):
            return self.key.rpartition(".")[2] if key == "name" else field.default
        text = text.replace("\n", ";") if has_lines(field.kind) else text
        if isinstance(field.kind, ListOf) and isinstance(field.kind.entry, Whole):
            text = re.sub(r"(?<=\d)[\s;]+(?=[-+\d])", ",", text)  # "0 1 1 2"
        layer = Layer("", [("this", text if isinstance(field.kind, Name) else Typed(text))])
        return merge(Section("", {"this": field}), None, layer)[0]["this"]

    @cached_property
    def _read(self) -> tuple[dict[str, Any], dict[str, str]]:
        """The values that the form gives, and the mistakes in those that it cannot give."""
        filled = [key for key in self.fields if self.is_needed(key) or self._text(self.draft.typed, key)]
        values, mistakes = {}, {}
        for key in self.edited if self.card else [key for key in filled if key in self.draft.typed]:
            try:
                values[key] = self._value(key)
            except Refusal as refusal:
                mistakes[key] = _shortened(refusal.problem)
        return values, mistakes

    @cached_property
    def idle(self) -> list[str]:
        """The keys that would do nothing on the card as it is typed. The form hides them."""
        if "use" not in self.fields:
            return []
        own = {key: field.default for key, field in self.fields.items() if "." not in key}
        return list(usage.idle_keys(own | (self.card.values if self.card else {}) | self._read[0]))

    @cached_property
    def overtaken(self) -> dict[str, str]:
        """The edited fields that were also changed elsewhere, each with its text there."""
        now = {key: self._text(self._now, key) for key in self.edited}
        return {
            key: text
            for key, text in now.items()
            if text not in (self._text(texts, key) for texts in self.draft)
        }

    @cached_property
    def card_key(self) -> str:
        """For a new card, one that is made from its name."""
        if self.card:
            return self.key
        taken = set(map(squash, self.before.values[self.key]))
        name = fold(self.draft.typed.get("name", ""))[:_LONGEST_KEY].strip("_") or "card"
        keys = (name, *(f"{name}_{number}" for number in range(2, len(taken) + 3)))
        return f"{self.key}.{next(key for key in keys if squash(key) not in taken)}"

    @cached_property
    def outcome(self) -> tuple[Rulebook | None, dict[str, str]]:
        """The changed rules, or else the mistakes by key."""
        values, mistakes = ({k: v for k, v in each.items() if k not in self.idle} for each in self._read)
        for key, text in self.overtaken.items():
            now = quote(choices(self.fields[key].kind).get(text) or text.replace("\n", "; ") or NOTHING)
            mistakes.setdefault(key, f"another tab or the file has made this {now} meanwhile")
        if mistakes:
            return None, mistakes
        changes = [(f"{self.card_key}.{key}", value) for key, value in values.items()]
        if self.card and "name" in values and self.key not in cards_of(printed_rules()):
            changes.insert(0, (f"{self.key}.name", "-"))  # or a change of letter case would count as none
        try:
            return self.before.under(Layer("", changes, repeats=True)), {}
        except Refusal as refusal:
            key = self._blamed(refusal)
            return None, {key: in_plain_words(refusal.problem, self.before, self.card_key, key)}

    def _blamed(self, refusal: Refusal) -> str:
        subject = re.split("[ :]", refusal.problem)[0]
        if subject == self.card_key:
            return "name" if "name" in self.fields else WHOLE_CARD
        shown = {f"{self.card_key}.{key}": key for key in self.draft.typed if key not in self.idle}
        edited = [key for key in refusal.keys if shown.get(key) in self.edited]
        return next((shown[key] for key in (subject, f"{subject}.gain", *edited) if key in shown), WHOLE_CARD)

    @property
    def preview(self) -> Card | None:
        """The card as it would be saved. With a mistake, it is the card as it stands."""
        after = self.outcome[0]
        return cards_of(after)[self.card_key] if after else self.card

    @property
    def state(self) -> str:
        """What the preview says of itself, unless it is simply the saved card."""
        after = self.outcome[0]
        return "As last saved" if not after else "Not saved yet" * (after != self.before)

    def with_trigger(self, event: str, present: bool) -> Draft:
        own = {key: text for key, text in self.blank.items() if key.startswith(f"on.{event}.")}
        typed = self.draft.typed
        typed = own | typed if present else {key: text for key, text in typed.items() if key not in own}
        return self.draft._replace(typed=typed)


def in_plain_words(problem: str, rulebook: Rulebook, card_key: str = "", key: str = WHOLE_CARD) -> str:
    """A message of the rules' checks, with names and labels in place of its keys."""
    cards = cards_of(rulebook)
    names = {each: card.name for each, card in cards.items()} | {card_key: "this card"}

    def named(found: re.Match[str]) -> str:
        owner = next((each for each in names if f"{found[0]}.".startswith(f"{each}.")), None)
        if not owner:
            return found[0]  # a text in quotes, or no key
        rest = found[0][len(owner) + 1 :]
        if not rest:
            return names[owner]
        if re.fullmatch(r"on\.\w+", rest):
            is_own = owner == card_key and key.startswith(rest)
            return "this trigger" if is_own else f"its trigger at {label(rest)}"
        if owner == card_key:
            return "this" if rest == key else f"“{label(rest)}”"
        return f"“{label(rest)}” of {names[owner]}"

    # Of two cards with one name the checks blame the later, but here it is the one in the form.
    problem = re.sub(rf"^([\w.]+)(: .* taken by ){re.escape(card_key)}(?=[ ;])", r"\1\2\1", problem)
    problem = re.sub(r"^[\w.]+: | \([\w.]+\.on\.\w+\)", "", problem)  # the section, and a trigger's key
    return with_labels(re.sub(r'"[^"]*"|\w+(?:\.\w+)+', named, problem))
