"""The cards that a strategy made of weights cannot value by their expected gain."""

from collections.abc import Iterator

from simcore.anachrony import names as n
from simcore.anachrony.rulebook.phrases import NOTHING, amounts
from simcore.anachrony.rulebook.wording import in_a_sentence
from simcore.config.schema import Table

_UNSOUGHT = {*n.GOODS, "paradox", "maximum morale"}  # counts that weights do not work toward
_COUNT = "a count that is not worked toward"
_GUESSED = n.ABILITIES[n.NEVER_MOTIVATED :]


def hard_cards(rules: Table, boards: str) -> Iterator[tuple[str, str]]:
    """Each such card in play by name, with the reason. Stored rules may lack the keys of triggers."""
    for name, card in _in_play(rules, boards):
        for trigger in card.get("on", {}).values():
            if "if" in trigger:
                yield name, "a condition that is not worked toward"
            if amounts(trigger.get("per", NOTHING)).keys() & _UNSOUGHT:
                yield name, _COUNT
        if card.get("passive", {}).keys() & _GUESSED:
            yield name, "an ability whose worth is guessed"
    for key, card in rules["endgame_cards"].items():
        counts = card.get("counts")
        if counts in _UNSOUGHT and card.get("deal") != "never" and (key, counts) != ("water", "water"):
            yield f"the Endgame card {card['name']}", _COUNT


def _in_play(rules: Table, boards: str) -> Iterator[tuple[str, Table]]:
    module = rules.get("modules", {}).get("variable_anomalies", False)
    for section in ("leaders", "buildings", "superprojects", *["anomaly_tiles"] * module):
        for key, card in rules[section].items():
            if card.get("deal") != "never":
                yield in_a_sentence(card.get("name") or key), card
    if boards == "a":
        yield "the Player board", rules["boards"]["a"]
    else:
        yield from ((f"side B of {path.title()}'s board", rules["boards"][f"{path}_b"]) for path in n.PATHS)
