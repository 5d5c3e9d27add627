"""A card's form, laid out from the schema: what the card uses comes first, and the rest is tucked away."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from analysis.lab.bench.editing import Edit
from analysis.lab.bench.labels import as_typed, choices, has_lines, label, with_labels
from analysis.pages.words import listed
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import wording
from simcore.anachrony.rulebook.card_keys import GAIN
from simcore.anachrony.rulebook.kinds import Options, Phrase
from simcore.anachrony.rulebook.phrases import say
from simcore.config.schema import REQUIRED, Kind, ListOf, Name, Whole

_ALWAYS_SHOWN = (
    "name",
    "breakthrough",
    "use",
    "cost",
    "gain",
    "vp",
    "workers",
    "bonus_vp",
    "bonus_per",
    "deal",
)
_MOST_WORDS = 16  # that fit beside Save
GOODS, COUNTS = n.GOODS, n.COUNTS
EVENTS = {event: words[0].upper() + words[1:] for event, words in wording.EVENTS.items()}


class Control(NamedTuple):
    key: str
    label: str
    hint: str
    text: str
    placeholder: str
    choices: dict[str, str]
    shape: str  # "short", "long" or "lines"
    help: str  # what may be typed


class Group(NamedTuple):
    key: str  # "passive" or "on.research"; empty for the card's own keys
    title: str
    shown: list[Control]
    tucked: list[Control]

    @property
    def event(self) -> str:
        return self.key[3:] if self.key.startswith("on.") else ""

    def inside(self, idle: Collection[str]) -> str:
        """A glimpse of what is tucked away."""
        return listed([control.label for control in self.tucked if control.key not in idle], most=7)


def _help(kind: Kind) -> str:
    if choices(kind) or isinstance(kind, Name):
        return ""
    if isinstance(kind, Options):
        return f'{_help(kind.entry)} Join up to {kind.longest} options with "or".'
    if isinstance(kind, Phrase):
        example = say(dict(zip(kind.words, (2, 1)[: kind.terms[1]], strict=False)))
        words = ", ".join(kind.words) if len(kind.words) <= _MOST_WORDS else "see the list that ends the form"
        return f'Type amounts, such as "{example}". The words here: {words}.'
    parted = ", one on each line" if has_lines(kind) else ", with commas between" * isinstance(kind, ListOf)
    return f"Type {kind.allowed}{parted}."


def _shape(key: str, kind: Kind) -> str:
    if has_lines(kind):
        return "lines"
    return "short" if (choices(kind) or isinstance(kind, Whole)) and key != "deal" else "long"


def _control(edit: Edit, key: str) -> Control:
    field, text = edit.fields[key], edit.draft.typed.get(key, edit.blank[key])
    kind, offered = field.kind, choices(field.kind)
    meaning = with_labels(field.meaning).removesuffix(", if not its key")
    return Control(
        key=key,
        label=label(key),
        hint="" if meaning == label(key) else meaning,
        text=text,
        placeholder="" if field.default is REQUIRED else as_typed(kind, field.default),
        choices={"": "Choose…"} | offered if offered and not text else offered,
        shape=_shape(key, kind),
        help=_help(kind),
    )


def _matters(edit: Edit, key: str) -> bool:
    in_use = any(texts.get(key, edit.blank[key]) != edit.blank[key] for texts in edit.draft)
    return in_use or edit.is_needed(key) or key.rpartition(".")[2] in _ALWAYS_SHOWN


def _group(edit: Edit, table: str, keys: Iterable[str]) -> Group:
    title = EVENTS[table[3:]] if table.startswith("on.") else label(table)
    group = Group(table, title, [], [])
    for key in sorted(keys, key=lambda key: (key != "name", not key.endswith(".gain"))):
        (group.shown if _matters(edit, key) else group.tucked).append(_control(edit, key))
    return group


def groups_of(edit: Edit) -> Iterator[Group]:
    tables: dict[str, list[str]] = {"": []}
    for key in edit.fields:
        if key in edit.draft.typed or not key.startswith("on."):
            tables.setdefault(key.rpartition(".")[0], []).append(key)
    return (_group(edit, table, keys) for table, keys in tables.items())


def spare_events(edit: Edit) -> dict[str, str]:
    """The triggers that the card could still be given."""
    spare = edit.fields.keys() - edit.draft.typed
    return {event: words for event, words in EVENTS.items() if f"on.{event}.gain" in spare}


@cache
def glossary() -> dict[str, str]:
    """An example of each word that a gain can have, with what it does."""
    examples = [say({word: 1}) for word in GAIN.words if word not in n.GOODS[: n.ANY]]
    return {example: wording.describe_gain(example) for example in examples}
