"""A turn: where to stand, how often to attack, and where to end."""

from simcore.jit import kernel
from simcore.studies.anachronism import duel as d
from simcore.studies.anachronism import state as s
from simcore.studies.anachronism.arena import offset_of
from simcore.studies.anachronism.state import FACINGS, MAX_SPEED, SPACES, Duel, Rules
from strategies.studies.duellist.odds import (
    Habits,
    Outlook,
    StrategyState,
    best_kind,
    mean_damage,
    outlook_of,
    volley,
)
from strategies.studies.duellist.rerolls import strike

STYLES = ("Careful", "Reckless", "Random")
CAREFUL, RECKLESS, RANDOM = range(3)


@kernel
def weigh_ends(
    rules: Rules, habits: Habits, strategy: StrategyState, duel: Duel, side: int, ours: int, theirs: int
) -> None:
    """Fill `strategy.ends`, given how much the next turn of each side counts."""
    enemy = duel.fighters[1 - side].space
    outlook = outlook_of(rules, habits, strategy, duel, 1 - side, True)
    for space in range(SPACES):
        strategy.ends[space] = -theirs * outlook.threat[SPACES * enemy + space] // 100
    if ours:
        outlook = outlook_of(rules, habits, strategy, duel, side, True)
        for space in range(SPACES):
            strategy.ends[space] += ours * outlook.threat[SPACES * space + enemy] // 100


@kernel
def _best_end(rules: Rules, strategy: StrategyState, duel: Duel, side: int, source: int, steps: int) -> int:
    best = source
    for space in range(SPACES if steps else 0):
        if (
            strategy.ends[space] > strategy.ends[best]
            and d.steps_to(rules, duel, side, source, space) <= steps
        ):
            best = space
    return best


@kernel
def _walk(rules: Rules, duel: Duel, side: int, target: int, facing: int) -> None:
    fighter = duel.fighters[side]
    for left in range(d.steps_to(rules, duel, side, fighter.space, target) - 1, -1, -1):
        for space in range(SPACES):
            on_the_way = d.steps_to(rules, duel, side, space, target) == left
            if on_the_way and d.move(rules, duel, side, space, facing):
                break
    if fighter.facing != facing:
        d.move(rules, duel, side, fighter.space, facing)


@kernel
def _facing_enemy(outlook: Outlook, space: int, enemy: int) -> int:
    """The facing from which one attack does most, or else straight towards the enemy."""
    place = offset_of(space, enemy) * (MAX_SPEED + 1) + 1
    if outlook.damage[place]:
        return outlook.facing[place]
    north, east = (enemy >> 2) - (space >> 2), (enemy & 3) - (space & 3)
    if abs(north) >= abs(east):
        return s.NORTH if north > 0 else s.SOUTH
    return s.EAST if east > 0 else s.WEST


@kernel
def _attack_from_here(
    rules: Rules, habits: Habits, strategy: StrategyState, duel: Duel, side: int, actions: int
) -> None:
    fighter, enemy = duel.fighters[side], duel.fighters[1 - side]
    stance = outlook_of(
        rules, habits, strategy, duel, side, not d.in_basic_grid(rules, enemy, fighter.space)
    ).stance
    offset = offset_of(fighter.space, enemy.space)
    basic = mean_damage(rules, habits, stance, s.BASIC_ATTACK, offset, fighter.facing)
    weapon = mean_damage(rules, habits, stance, s.WEAPON_ATTACK, offset, fighter.facing)
    extra = mean_damage(rules, habits, stance, s.EXTRA_ATTACK, offset, fighter.facing)
    while actions > 0:
        kind = best_kind(basic, 0 if fighter.weapon_used else weapon, extra, actions)
        if not strike(rules, habits, strategy, duel, side, kind):
            return
        actions -= d.cost(kind)


@kernel
def _plan_and_act(rules: Rules, habits: Habits, strategy: StrategyState, duel: Duel, side: int) -> None:
    fighter, enemy = duel.fighters[side], duel.fighters[1 - side]
    stand, facing, attacks = fighter.space, fighter.facing, 0
    best = strategy.ends[_best_end(rules, strategy, duel, side, stand, fighter.actions)]
    flanks = fighter.powers[s.ATTACK_OUTSIDE_GRID] > 0
    outlook = outlook_of(rules, habits, strategy, duel, side, True)
    for space in range(SPACES):
        left = fighter.actions - d.steps_to(rules, duel, side, fighter.space, space)
        offset = offset_of(space, enemy.space)
        if left <= 0 or not outlook.damage[offset * (MAX_SPEED + 1) + left]:
            continue
        if flanks:
            outlook = outlook_of(
                rules, habits, strategy, duel, side, not d.in_basic_grid(rules, enemy, space)
            )
        for actions in range(1, left + 1):
            place = offset * (MAX_SPEED + 1) + actions
            for turns in range(2 if space == fighter.space and actions < left else 1):
                damage, towards = outlook.damage[place], outlook.facing[place]
                if space == fighter.space and not turns:
                    towards = fighter.facing
                    damage = volley(rules, habits, outlook.stance, offset, towards, actions)
                worth = (
                    damage
                    + strategy.ends[_best_end(rules, strategy, duel, side, space, left - actions - turns)]
                )
                if damage and worth > best:
                    best, stand, facing, attacks = worth, space, towards, actions
    _walk(rules, duel, side, stand, facing)
    _attack_from_here(rules, habits, strategy, duel, side, attacks)
    if fighter.actions:
        end = _best_end(rules, strategy, duel, side, fighter.space, fighter.actions)
        outlook = outlook_of(rules, habits, strategy, duel, side, True)
        _walk(rules, duel, side, end, _facing_enemy(outlook, end, enemy.space))


@kernel
def _act_at_random(rules: Rules, habits: Habits, strategy: StrategyState, duel: Duel, side: int) -> None:
    """Make a random legal attack if there is one, or else a random move."""
    while duel.fighters[side].actions:
        kind = d.draw(duel, 3)
        for tried in range(3):
            if strike(rules, habits, strategy, duel, side, (kind + tried) % 3):
                break
        else:
            while not d.move(rules, duel, side, d.draw(duel, SPACES), d.draw(duel, FACINGS)):
                pass


@kernel
def take_turn(
    rules: Rules, habits: Habits, strategy: StrategyState, duel: Duel, side: int, style: int, first: bool
) -> None:
    d.begin_turn(rules, duel, side)
    if style == RANDOM:
        _act_at_random(rules, habits, strategy, duel, side)
        return
    ours = theirs = 0
    if style == CAREFUL and (first or duel.round < s.ROUNDS - 1):
        theirs = habits.caution if duel.round < s.ROUNDS - 1 else 100  # the last turn cannot be answered
        if not first:  # either side may win the next initiative
            ours = theirs = habits.caution // 2
    # With nothing to fear, a spare step closes in.
    weigh_ends(rules, habits, strategy, duel, side, ours if theirs else 1, theirs)
    _plan_and_act(rules, habits, strategy, duel, side)
