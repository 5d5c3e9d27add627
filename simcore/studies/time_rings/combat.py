"""Units against units, and units against buildings. No dice are rolled."""

from simcore.jit import kernel
from simcore.jit.record import Record
from simcore.studies.time_rings.economy import (
    FACTORY,
    LAST_TURN,
    NEVER,
    TRAINING_RINGS,
    Player,
    Rules,
    room,
    take,
)


class Force(Record):
    attack: int
    chrono_attack: int  # the part of it that Chrono units have


@kernel
def is_defeated(defence: int, enemy_attack: int) -> bool:
    """Of one unit or of several, whose Attributes are added up."""
    return enemy_attack >= defence


@kernel
def units_for(rules: Rules, attack: int) -> int:
    return -(-attack // rules.attribute_rings)


@kernel
def rings_for(rules: Rules, attack: int) -> int:
    return TRAINING_RINGS * units_for(rules, attack) + attack


@kernel
def factories_for(rules: Rules, attack: int) -> int:
    for factories in range(rules.most[FACTORY] + 1):
        if rules.unit_rings[factories] >= rings_for(rules, attack):
            return factories
    return NEVER


@kernel
def site_hp(rules: Rules, building: int, rings: int) -> int:
    return rules.hp[building] - rings


@kernel
def _steal(rules: Rules, thief: Player, rings: int) -> None:
    kept = min(rings, room(rules, thief)) * rules.stolen_to_hourglass
    thief.hourglass += kept
    thief.store += rings - kept


@kernel
def besiege(rules: Rules, attacker: Player, force: Force, victim: Player, building: int, takes: int) -> int:
    """The turns that it takes to destroy a finished building, or NEVER.

    Between the attacker's turns the victim takes `takes` rings. An empty store allows no hit.
    """
    hp, hits, rings_on_it = rules.hp[building], 0, 0
    for turn in range(1, LAST_TURN + 1):
        for _ in range(min(force.attack // hp, hp - hits if rules.many_hits else 1)):
            if rules.neutral_hits or victim.store:
                victim.store -= not rules.neutral_hits
                hits += 1
                if rules.steal_on_hit and force.chrono_attack:
                    _steal(rules, attacker, 1)
                else:
                    rings_on_it += 1
        if hits == hp:
            stolen = min(rings_on_it, force.chrono_attack)
            _steal(rules, attacker, stolen)
            victim.store += (rings_on_it - stolen) * (not rules.neutral_hits)
            return turn
        if not (rules.neutral_hits or victim.store):
            break
        take(rules, victim, takes)
    return NEVER
