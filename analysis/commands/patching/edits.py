"""An edit of the rules, in words."""

import re
from collections.abc import Mapping
from typing import Any

from analysis.commands.patching.texts import card_text
from analysis.commands.whatif.numbers import numbers_of
from analysis.pages.words import listed
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.components import ITEM_SECTIONS, Component
from simcore.anachrony.rulebook.keys import SCHEMA
from simcore.anachrony.rulebook.wording import in_a_sentence
from simcore.config.schema import fields

_CARDS = (*ITEM_SECTIONS, "endgame_cards")
_WORDED = (*_CARDS, "conditions")  # the sections whose entries have a text
_GOODS = {"energy_cores": "Energy Core", "breakthroughs": "Breakthrough"}
_NOUNS = {"vp": "VP", "any": "Titanium/Uranium/Gold"}
_THINGS = {word.replace(" ", "_") for word in (*n.GOODS, *n.WORKERS, "worker", "exosuit")}
# What a card does with each of its phrases.
_VERBS = {
    "price": "costs {} to construct",
    "breakthrough": "takes {} to construct",
    "when_built": "gives {} when built",
    "cost": "costs {}",
    "gain": "gives {}",
    "lose": "takes {}",
    "otherwise": "takes {} if it is not paid",
    "if": "needs {}",
    "per": "counts sets of {}",
}


def _amount(word: str, value: int) -> str:
    """As in "2 Energy Cores", from the last name of a key."""
    noun = _NOUNS.get(word) or _GOODS.get(word) or word.replace("_", " ").title()
    countable = word in _GOODS or word in ("energy_core", "worker", "exosuit", *n.WORKERS[: n.GENIUS])
    return f"{value} {noun}{'s' * (countable and value != 1)}"


def _card_name(rulebook: Rulebook, section: str, key: str) -> str:
    name = rulebook.values[section][key]["name"]
    kinds = {"anomaly_tiles": "Anomaly ", "endgame_cards": "The Endgame card "}
    return kinds[section] + name if section in kinds else in_a_sentence(name)


def _of_card(names: list[str], value: int) -> str:
    """What follows a card's name, from the rest of a key; or nothing, if there are no words for that key."""
    match names:
        case ["vp"]:
            return f" is worth {value} VP"
        case ["start", good] if value < 0:
            return f" takes {_amount(good, -value)} from the Path's start"
        case ["start", good]:
            return f" adds {_amount(good, value)} to the Path's start"
        case ["start", column, worker]:
            return f" adds {_amount(worker, value)} to the Path's {column.title()} Workers"
        case ["on", event, *rest] if told := _of_card(rest, value):
            return f"'s trigger on {event.replace('_', ' ').title()}{told}"
        case [phrase, word] if phrase in _VERBS and word in _THINGS:
            return " " + _VERBS[phrase].format(_amount(word, value))
        case [phrase, option, word] if phrase in _VERBS and word in _THINGS:
            return f"'s option {option}{_of_card([phrase, word], value)}"
    return ""


def patch_in_words(rulebook: Rulebook, patch: Mapping[str, int]) -> list[str]:
    """Several edits of one card are told together, since each alone would show a text that never exists."""
    by_card: dict[tuple[str, ...], dict[str, int]] = {}
    for key, value in patch.items():
        names = tuple(key.split("."))
        by_card.setdefault(names[:2] if names[0] in _WORDED else names, {})[key] = value
    return [
        _new_sentences(rulebook, names[0], names[1], edits)
        if len(edits) > 1
        else edit_in_words(rulebook, *edits.popitem())
        for names, edits in by_card.items()
    ]


def edit_in_words(rulebook: Rulebook, key: str, value: Any) -> str:
    """As in "Harmony starts with 5 Water, not 6". `value` is a number, or the list of the seats' Water."""
    now = numbers_of(rulebook).get(key, 0)
    match key.split("."):
        case ["paths", path, "start", good]:
            told = f"{path.capitalize()} starts with {_amount(good, value)}"
        case ["paths", path, "start", column, worker]:
            told = f"{path.capitalize()}'s {column.title()} Workers start with {_amount(worker, value)}"
        case ["conditions", which, "vp" | "bonus_vp" as part]:
            condition = rulebook.values["conditions"][which]
            reason = (
                "evacuating"
                if part == "vp"
                else f"each set of {condition['bonus_per'].replace(', ', ' and ')}"
            )
            told = f"{condition['name']} ({condition['path'].capitalize()}) gives {value} VP for {reason}"
        case [section, which, *rest] if section in _CARDS and now and (deed := _of_card(rest, value)):
            told = _card_name(rulebook, section, which) + deed
        case [section, which, *_] if section in _WORDED:
            return _new_sentences(rulebook, section, which, {key: value})
        case ["game", "seat_water", seat]:
            told = f"Seat {seat} starts with {value} extra Water"
        case ["game", "seat_water"]:
            new, old = (listed(list(map(str, each))) for each in (value, rulebook.get(key)))
            return f"The seats start with {new} extra Water, not {old}"
        case _:
            told = _with_meaning(rulebook, key, value)
    return f"{told}, not {now}"


def _new_sentences(rulebook: Rulebook, section: str, which: str, edits: Mapping[str, int]) -> str:
    """What the card says after some edits, and did not before. Failing that, what it no longer says."""
    old, new = (
        re.split(r"(?<=\.) ", card_text(book, Component(section, which, book.values[section][which])).words)
        for book in (rulebook, rulebook.changed(edits))
    )
    name = _card_name(rulebook, section, which)
    added, lost = ([each for each in one if each not in other] for one, other in ((new, old), (old, new)))
    if added:
        return f"{name} {'now reads' if lost else 'also reads'} “{' '.join(added)[:-1]}”"
    if lost:
        return f"{name} no longer reads “{' '.join(lost)[:-1]}”"
    return "; ".join(
        f"{_with_meaning(rulebook, *edit)}, not {rulebook.get(edit[0])}" for edit in edits.items()
    )


def _with_meaning(rulebook: Rulebook, key: str, value: int) -> str:
    meanings = {".".join(names): field.meaning for names, field, _ in fields(SCHEMA, rulebook.values)}
    meaning = next((told for field, told in meanings.items() if f"{key}.".startswith(f"{field}.")), "")
    return f"{key}{f' ({meaning})' * bool(meaning)} is {value}"
