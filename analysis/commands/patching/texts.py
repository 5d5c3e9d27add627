"""What is printed on each card, each Path's board and for each seat."""

from typing import NamedTuple

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook, wording
from simcore.anachrony.rulebook.card_rows import SECTIONS
from simcore.anachrony.rulebook.components import Component, listed

_KINDS = {section: kind[0].upper() + kind[1:] for kind, section in SECTIONS.items() if kind != "board"}
_KINDS["conditions"] = "Evacuation condition"


class Text(NamedTuple):
    kind: str  # "Leader"
    name: str
    words: str


def card_text(rulebook: Rulebook, card: Component) -> Text:
    return Text(_KINDS[card.section], card.name, wording.describe(card, rulebook.values))


def texts_of(rulebook: Rulebook) -> dict[str, Text]:
    """By the key that holds each one's values, such as `leaders.zaida` or `game.seat_water.2`."""
    values = rulebook.values
    paths = {
        f"paths.{path}": Text(
            "Path", path.capitalize(), wording.describe_start(values["paths"][path]["start"])
        )
        for path in n.PATHS
    }
    cards = {card.rule_key: card_text(rulebook, card) for kind in _KINDS for card in listed(values, kind)}
    seats = {
        f"game.seat_water.{seat}": Text("Set-up", f"Seat {seat}", f"Start with {water or 'no'} extra Water.")
        for seat, water in enumerate(values["game"]["seat_water"], 1)
    }
    return paths | cards | seats
