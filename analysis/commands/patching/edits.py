"""An edit of the rules, in words."""

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.components import ITEM_SECTIONS
from simcore.anachrony.rulebook.wording import in_a_sentence

_CARDS = (*ITEM_SECTIONS, "endgame_cards")
_GOODS = {"energy_cores": "Energy Core", "breakthroughs": "Breakthrough"}
_NOUNS = {"vp": "VP", "any": "Titanium/Uranium/Gold"}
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
        case [phrase, word] if phrase in _VERBS:
            return " " + _VERBS[phrase].format(_amount(word, value))
        case [phrase, option, word] if phrase in _VERBS:
            return f"'s option {option}{_of_card([phrase, word], value)}"
    return ""


def edit_in_words(rulebook: Rulebook, key: str, value: int) -> str:
    """As in "Harmony starts with 5 Water, not 6"."""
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
        case [section, which, *rest] if section in _CARDS and (deed := _of_card(rest, value)):
            told = _card_name(rulebook, section, which) + deed
        case ["game", "seat_water", seat]:
            told = f"Seat {seat} starts with {value} extra Water"
        case _:
            told = f"{key} is {value}"
    return f"{told}, not {rulebook.get(key)}"
