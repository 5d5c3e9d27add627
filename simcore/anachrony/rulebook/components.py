"""Where each component of the rule values stands in the kernel's numbering."""

from typing import NamedTuple

from simcore.anachrony import names as n
from simcore.config.schema import Table

ITEM_SECTIONS = ("buildings", "superprojects", "leaders", "anomaly_tiles")


class Component(NamedTuple):
    section: str  # "buildings", "tiles.recruit"
    key: str
    values: Table

    @property
    def rule_key(self) -> str:
        return f"{self.section}.{self.key}"

    @property
    def name(self) -> str:
        return self.values.get("name") or self.key

    @property
    def deal(self) -> str:
        return self.values.get("deal", "random")


def listed(values: Table, section: str) -> list[Component]:
    table = values
    for name in section.split("."):
        table = table[name]
    return [Component(section, key, entry) for key, entry in table.items()]


def anomaly_tiles(values: Table) -> list[Component]:
    """There are none unless their module is played."""
    return listed(values, "anomaly_tiles") if values["modules"]["variable_anomalies"] else []


def endgame_cards(values: Table) -> list[Component]:
    """With the module's card, if that is played."""
    cards = listed(values, "endgame_cards")
    if values["modules"]["variable_anomalies"]:
        card = {
            "name": "most Anomalies",
            "counts": "anomaly",
            "vp": values["variable_anomalies"]["endgame_vp"],
        }
        cards.append(Component("endgame_cards", "most_anomalies", card))
    return cards


def decks(values: Table) -> dict[int, list[Component]]:
    """The decks whose cards are components, each with its removed cards in their places."""
    buildings = listed(values, "buildings")
    found = {row: [one for one in buildings if one.values["type"] == name] for row, name in enumerate(n.ROWS)}
    found[n.SUPERPROJECT_DECK] = listed(values, "superprojects")
    for action, name in enumerate(n.CAPITAL_ACTIONS):
        found[n.TILE_DECK + action] = listed(values, f"tiles.{name}")
    found[n.ENDGAME_DECK] = endgame_cards(values)
    found[n.ANOMALY_DECK] = anomaly_tiles(values)
    return found


def _numbered(values: Table, first_deck: int, last_deck: int) -> dict[int, Component]:
    return {
        (deck - first_deck) * n.DECK_SIZE + place: card
        for deck, cards in decks(values).items()
        if first_deck <= deck <= last_deck
        for place, card in enumerate(cards)
    }


def items(values: Table) -> dict[int, Component]:
    """Buildings, Superprojects, Leaders and Anomaly tiles by item number."""
    leaders = dict(enumerate(listed(values, "leaders"), n.FIRST_LEADER))
    tiles = dict(enumerate(anomaly_tiles(values), n.FIRST_ANOMALY_TILE))
    return _numbered(values, n.POWER_PLANT, n.SUPERPROJECT_DECK) | leaders | tiles


def cards(values: Table) -> list[Component]:
    """All that can have abilities and triggers, whether it is played with or not."""
    return [card for section in (*ITEM_SECTIONS, "boards") for card in listed(values, section)]


def tiles(values: Table) -> dict[int, Component]:
    return _numbered(values, n.TILE_DECK, n.TILE_DECK + n.RESEARCH)


def dealt(rivals: list[Component]) -> list[Component]:
    """Which of one Path's Leaders or conditions may be dealt to it."""
    forced = [one for one in rivals if one.deal == "always"]
    return forced or [one for one in rivals if one.deal != "never"]


def of_path(values: Table, section: str, path: str) -> list[Component]:
    return [one for one in listed(values, section) if one.values["path"] == path]


def seal_cost(values: Table) -> list[str]:
    if values["modules"]["variable_anomalies"]:
        return values["variable_anomalies"]["remover_cost"]
    return values["anomaly"]["seal_cost"]
