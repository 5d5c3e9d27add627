"""From values to the kernel's record."""

from functools import cache

from simcore.config.lookup import fold
from simcore.config.schema import Table
from simcore.studies.anachronism import state as s
from simcore.studies.anachronism.arena import all_distances, turned
from simcore.studies.anachronism.keys import decks, grid_cells, support_names


def card_names(values: Table) -> list[str]:
    """In the order of the cards' numbers."""
    return [card["name"] for card in values["cards"].values()]


@cache
def _distances() -> list[int]:
    return list(all_distances())


def _pack_card(card: Table, packed: s.Card) -> None:
    traits = {fold(trait).removesuffix("s") for trait in card["traits"]}
    packed.tags = 1 << s.TYPES.index(card["type"])
    packed.tags |= sum(1 << tag for tag, trait in enumerate(s.LIMITED_TRAITS, s.SHIELD) if trait in traits)
    packed.metal = fold(card["element"] or "") == "metal"
    for name in ("life", "speed", "experience", "damage", "initiative", "hands"):
        setattr(packed, name, card[name] or 0)
    packed.ability, packed.amount = list(s.ABILITIES).index(card["ability"]), card["amount"] or 1
    for place in range(len(packed.grid)):
        packed.grid[place] = s.OUT_OF_REACH
    for ahead, right, number in grid_cells(card["grid"] or "^"):
        for place in turned(ahead, right):
            packed.grid[place] = number


def pack(values: Table) -> s.Rules:
    readings, names = values["readings"], card_names(values)
    warriors, supports = decks(values), support_names(values)
    rules = s.Rules(
        hands=values["duel"]["hands"],
        free_facing=readings["start_facing"] == "free",
        lower_experience_first=readings["blossius_ties"] == "lower",
        ars_needs_grid=readings["ars_needs_grid"],
        warrior_count=len(warriors),
        support_count=len(supports),
        warriors=tuple(map(names.index, warriors)),
        supports=tuple(map(names.index, supports)),
        steps=tuple(_distances()),
    )
    for number, card in enumerate(values["cards"].values()):
        _pack_card(card, rules.cards[number])
        deck = warriors.get(card["name"])
        for slot in range(s.SUPPORTS):
            rules.cards[number].supports[slot] = names.index(deck[slot]) if deck else s.NONE
    return rules
