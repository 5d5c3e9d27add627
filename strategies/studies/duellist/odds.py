"""What attacks are worth, in 2592ths of a life: 1296 rolls, each with two ends to a tie."""

import itertools

from simcore.config.schema import Table
from simcore.jit import kernel
from simcore.jit.primitives import assign
from simcore.jit.record import Record, Row, Wide, row
from simcore.runtime.chance import below, derive
from simcore.studies.anachronism import duel as d
from simcore.studies.anachronism import state as s
from simcore.studies.anachronism.arena import distance, offset_of
from simcore.studies.anachronism.state import FACINGS, MAX_SPEED, NONE, OFFSETS, SPACES, Duel, Rules

_WIDEST = 12  # beyond this net modifier the dice cannot matter
_REMEMBERED = 512


class Habits(Record):
    """The careful player's settings, and of 1296 rolls those that hit, by net modifier, if ties are won."""

    caution: int
    patience: int
    hits: Row[int] = row(2 * _WIDEST + 1)
    criticals: Row[int] = row(2 * _WIDEST + 1)


class Stance(Record):
    """All that a fighter's attacks depend on, but for where the two stand."""

    warrior: int
    weapon: int
    net: int
    basic_bonus: int
    weapon_bonus: int
    ties: int  # how many ties of two it wins
    extra: bool
    diagonal: bool


class Outlook(Record):
    """What a stance can do: from each offset with each number of actions, and in a turn from each space."""

    name: Wide
    stance: Stance
    damage: Row[int] = row(OFFSETS * (MAX_SPEED + 1))
    facing: Row[int] = row(OFFSETS * (MAX_SPEED + 1))
    threat: Row[int] = row(SPACES * SPACES)


class StrategyState(Record):
    """Room to think. What it remembers only saves time."""

    stance: Stance
    ends: Row[int] = row(SPACES)  # the worth of ending the turn on each space
    attack: s.Attack
    outlooks: Row[Outlook] = row(_REMEMBERED)


def habits_of(values: Table) -> Habits:
    habits, attack = Habits(**values["player"]), s.Attack(wins_tie=True, damage=1)
    for place, attack.net in enumerate(range(-_WIDEST, _WIDEST + 1)):
        for attack.dice in itertools.product(range(1, 7), repeat=4):  # type: ignore[assignment]
            damage = d.damage_of(attack)
            habits.hits[place] += damage > 0
            habits.criticals[place] += damage > 1
    return habits


@kernel
def mean_damage(rules: Rules, habits: Habits, stance: Stance, kind: int, offset: int, facing: int) -> int:
    basic = kind == s.BASIC_ATTACK
    if (not basic and stance.weapon == NONE) or (kind == s.EXTRA_ATTACK and not stance.extra):
        return 0
    card = rules.cards[stance.warrior if basic else stance.weapon]
    number = d.grid_number(rules, card, kind, offset, facing)
    if number == s.OUT_OF_REACH:
        return 0
    total, each = 0, card.damage + (stance.basic_bonus if basic else stance.weapon_bonus)
    for tie in range(2):
        place = _WIDEST + max(-_WIDEST, min(number + stance.net - (tie >= stance.ties), _WIDEST))
        total += habits.hits[place] * each + habits.criticals[place] * card.damage
    return total


@kernel
def best_kind(basic: int, weapon: int, extra: int, actions: int) -> int:
    if weapon > basic:
        return s.WEAPON_ATTACK
    return s.EXTRA_ATTACK if actions >= 2 and extra > 2 * basic else s.BASIC_ATTACK


@kernel
def volley(rules: Rules, habits: Habits, stance: Stance, offset: int, facing: int, actions: int) -> int:
    """The mean damage of spending some actions on attacks."""
    basic = mean_damage(rules, habits, stance, s.BASIC_ATTACK, offset, facing)
    weapon = mean_damage(rules, habits, stance, s.WEAPON_ATTACK, offset, facing)
    extra = mean_damage(rules, habits, stance, s.EXTRA_ATTACK, offset, facing)
    total = 0
    while actions > 0:
        kind = best_kind(basic, weapon, extra, actions)
        total += basic if kind == s.BASIC_ATTACK else weapon if kind == s.WEAPON_ATTACK else extra
        actions -= d.cost(kind)
        weapon = 0
    return total


@kernel
def _survey(rules: Rules, habits: Habits, outlook: Outlook) -> None:
    speed = rules.cards[outlook.stance.warrior].speed
    for offset in range(OFFSETS):
        for actions in range(speed + 1):
            place = offset * (MAX_SPEED + 1) + actions
            outlook.damage[place] = outlook.facing[place] = 0
            for facing in range(FACINGS):
                damage = volley(rules, habits, outlook.stance, offset, facing, actions)
                if damage > outlook.damage[place]:
                    outlook.damage[place], outlook.facing[place] = damage, facing
    for source in range(SPACES):
        for target in range(SPACES):
            most = 0
            for space in range(SPACES):
                left = speed - distance(rules, outlook.stance.diagonal, target, source, space)
                if left > 0:
                    most = max(most, outlook.damage[offset_of(space, target) * (MAX_SPEED + 1) + left])
            outlook.threat[SPACES * source + target] = most


@kernel
def outlook_of(
    rules: Rules, habits: Habits, strategy: StrategyState, duel: Duel, side: int, outside: bool
) -> Outlook:
    """Good until the next call. `outside` is whether the attacks come from outside the enemy's grid."""
    fighter, enemy, stance = duel.fighters[side], duel.fighters[1 - side], strategy.stance
    ahead = d.seniority(rules, duel, side)
    stance.warrior, stance.weapon = fighter.slots[s.OWN_SLOT], fighter.weapon
    stance.net = fighter.powers[s.ATTACK_OUTSIDE_GRID] * outside - d.defence(rules, enemy)
    stance.basic_bonus = d.damage_bonus(rules, fighter, enemy, False)
    stance.weapon_bonus = d.damage_bonus(rules, fighter, enemy, True)
    stance.ties = (ahead >= 0) + (ahead > 0)
    stance.extra, stance.diagonal = d.has_extra_attack(fighter), fighter.powers[s.DIAGONAL_STEP] > 0
    name = stance.warrior << 9 | stance.weapon + 1
    name = (name << 8 | stance.net + 128) << 12 | stance.basic_bonus << 6 | stance.weapon_bonus
    name = name << 4 | stance.ties << 2 | 2 * stance.extra + stance.diagonal
    outlook = strategy.outlooks[below(derive(name, 0), _REMEMBERED)]
    if outlook.name != name:
        outlook.name = name
        assign(outlook.stance, stance)
        _survey(rules, habits, outlook)
    return outlook
