"""What follows from the rules alone, whatever the plan."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from simcore.studies.time_rings import combat, economy
from simcore.studies.time_rings.combat import Force, besiege, is_defeated
from simcore.studies.time_rings.economy import LAST_TURN, NEVER, TRAINING_RINGS, Player, Rules


class Siege(NamedTuple):
    """What one finished building takes. Each number may be NEVER."""

    building: str
    attack: int
    units: int
    unit_rings: int
    factories: int
    turns: int  # by that least force, if the victim's store holds out
    army_turns: int
    safe_taking_one: int  # the victim's turn from which no such siege can succeed
    safe_taking_two: int
    stolen: int  # by one Chrono unit with full Attack in that force
    stolen_to_hourglass: int


def _fresh(rules: Rules) -> Player:
    player = Player()
    economy.set_up(rules, player)
    return player


def _turns(rules: Rules, building: int, force: Force, thief: Player) -> int:
    return besiege(rules, thief, force, Player(store=rules.hp[building]), building, 0)


def safe_from(rules: Rules, building: int, takes: int) -> int:
    """The victim's first turn after which the least force cannot destroy this building."""
    victim, force = _fresh(rules), Force(rules.hp[building])
    for turn in range(LAST_TURN):
        if besiege(rules, Player(), force, victim.copy(), building, takes) == NEVER:
            return turn
        store = victim.store
        economy.take(rules, victim, takes)
        if victim.store == store:
            break
    return NEVER


def sieges(rules: Rules, army_attack: int) -> Iterator[Siege]:
    for building, name in enumerate(economy.BUILDINGS):
        hp, thief = rules.hp[building], Player()
        turns = _turns(rules, building, Force(hp, rules.attribute_rings), thief)
        yield Siege(
            name,
            hp,
            combat.units_for(rules, hp),
            combat.rings_for(rules, hp),
            combat.factories_for(rules, hp),
            turns,
            _turns(rules, building, Force(army_attack), Player()),
            safe_from(rules, building, 1),
            safe_from(rules, building, 2),
            thief.store + thief.hourglass,
            thief.hourglass,
        )


def unguarded_sites(rules: Rules) -> list[str]:
    """The buildings whose new site has no HP."""
    built = enumerate(economy.BUILDINGS[: economy.CENTRUM])
    return [name for number, name in built if combat.site_hp(rules, number, rules.price[number]) <= 0]


class Duellist(NamedTuple):
    """One kind of unit, and how it fares against each kind."""

    attack: int
    defence: int
    unit_rings: int
    wins: int
    trades: int
    losses: int
    stand_offs: int


def duels(rules: Rules) -> Iterator[Duellist]:
    kinds = list(product(range(rules.attribute_rings + 1), range(1, rules.attribute_rings + 1)))
    for attack, defence in kinds:
        ends = [(is_defeated(guard, attack), is_defeated(defence, blow)) for blow, guard in kinds]
        counts = map(ends.count, ((True, False), (True, True), (False, True), (False, False)))
        yield Duellist(attack, defence, TRAINING_RINGS + attack + defence - 1, *counts)
