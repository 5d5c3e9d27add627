"""The form for a new game."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

from analysis.commands.playtests.checking import names_a_bot
from analysis.commands.replay import words
from analysis.commands.replay.sitting import Sitting, sit_down
from analysis.engine.options import EXPERT, MAX_SEED, pick_seed, whole_number
from analysis.lab.variants import Variants, title_of
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Place
from simcore.anachrony.rulebook import Rulebook, components, load_rules
from simcore.errors import BadInput
from strategies import catalog

RIVALS = ("rival1", "rival2", "rival3")
DEFAULTS = dict.fromkeys(("variant", *RIVALS, "leader", "seat", "seed"), "") | {
    "name": "Player 1",
    "rival1": EXPERT,
    "boards": "a",
}
MAX_NAME = 30
_FIRST = (EXPERT, "master", "standard", "novice", "chronobot")


class Mistakes(Exception):
    def __init__(self, by_field: dict[str, str]) -> None:
        self.by_field = by_field


@functools.cache
def players() -> dict[str, str]:
    """A word on each shipped one, the likeliest rivals first."""
    names = dict.fromkeys([*_FIRST, *catalog.strategy_names()])
    return {name: catalog.find_recipe(name, load_rules()).description for name in names}


def leader_choices(rulebook: Rulebook) -> dict[str, tuple[str, Place]]:
    """Each Path, and each of its Leaders that the rules deal, with the words for it."""
    choices = {"": ("Deal them at random", Place())}
    items = {rulebook.item_keys[item]: item for item in rulebook.leader_paths}
    for path, key in enumerate(n.PATHS):
        choices[key] = f"{words.title(key)}, with any of its Leaders", Place(path=path)
        for leader in components.dealt(components.of_path(rulebook.values, "leaders", key)):
            place = Place(path=path, leader=items[leader.key])
            choices[f"{key}.{leader.key}"] = f"{words.title(key)}: {leader.name}", place
    return choices


def begin(variants: Variants, typed: Mapping[str, str]) -> Sitting:
    """Raises `Mistakes`."""
    mistakes: dict[str, str] = {}

    def read(field: str, reader: Callable[[str], Any]) -> Any:
        try:
            return reader(typed[field])
        except BadInput as error:
            mistakes[field] = str(error)

    rivals = [typed[field] for field in RIVALS if typed[field]]
    rulebook, name = read("variant", variants.rulebook), read("name", _name)
    seed = read("seed", lambda text: whole_number(text, "the seed", 0, MAX_SEED) if text.strip() else None)
    seat = read(
        "seat", lambda text: whole_number(text, "your seat", 1, len(rivals) + 1) - 1 if text else None
    )
    boards = read("boards", lambda text: _one_of({"a": "a", "b": "b"}, text, "the boards have no such side"))
    if rulebook:
        choices = leader_choices(rulebook)
        wish = read("leader", lambda text: _one_of(choices, text, "these rules do not deal that Leader")[1])
    if not mistakes:
        title = title_of(typed["variant"])
        sitting = read(
            "rival1",
            lambda _: sit_down(
                rulebook, title, name, rivals, wish._replace(seat=seat), boards, pick_seed(seed)
            ),
        )
    if mistakes:
        raise Mistakes(mistakes)
    return sitting


def _one_of(choices: Mapping[str, Any], text: str, refusal: str) -> Any:
    if text not in choices:
        raise BadInput(refusal)
    return choices[text]


def _name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise BadInput(f"give a name of 1 to {MAX_NAME} characters")
    if names_a_bot(name):
        raise BadInput("playtests would take that name for a solo opponent's: choose another")
    return name
