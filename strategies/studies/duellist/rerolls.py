"""Making an attack, and both players' choices of re-rolls."""

from simcore.jit import kernel
from simcore.jit.primitives import assign
from simcore.studies.anachronism import duel as d
from simcore.studies.anachronism import state as s
from simcore.studies.anachronism.state import NONE, Duel, Rules
from strategies.studies.duellist.odds import Habits, StrategyState

_DEADLY = 5  # the lives that a last life is worth to a re-roll


@kernel
def _harm(attack: s.Attack, life: int) -> int:
    damage = d.damage_of(attack)
    return life + _DEADLY if damage >= life else damage


@kernel
def _tries_one_die(rules: Rules, habits: Habits, strategy: StrategyState, duel: Duel, side: int) -> bool:
    if d.ready_slot(rules, duel.fighters[side], s.REROLL_ONE_DIE) == NONE:
        return False
    attack, life = strategy.attack, duel.fighters[1 - duel.attack.side].life
    assign(attack, duel.attack)
    now, best, choice = _harm(attack, life), 6 * habits.patience * (s.ROUNDS - 1 - duel.round), s.NONE
    for die in range(4):
        gain = 0
        for face in range(1, 7):
            attack.dice[die] = face
            gain += 100 * (_harm(attack, life) - now) * (1 if side == attack.side else -1)
        attack.dice[die] = duel.attack.dice[die]
        if gain > best:
            best, choice = gain, die
    return choice != NONE and d.reroll_die(rules, duel, side, choice)


@kernel
def _tries_defence(rules: Rules, habits: Habits, strategy: StrategyState, duel: Duel) -> bool:
    attack, side = strategy.attack, duel.attack.side
    if d.damage_of(duel.attack) or d.ready_slot(rules, duel.fighters[side], s.REROLL_DEFENCE) == NONE:
        return False
    assign(attack, duel.attack)
    gain, price = 0, 2 * habits.patience * (s.ROUNDS - 1 - duel.round)
    attack.dice[3] = 0
    for total in range(2, duel.attack.dice[2] + duel.attack.dice[3]):  # each of these loses the card
        attack.dice[2] = total
        gain += (6 - abs(total - 7)) * (100 * _harm(attack, duel.fighters[1 - side].life) - price)
    return gain > 0 and d.reroll_defence(rules, duel)


@kernel
def strike(rules: Rules, habits: Habits, strategy: StrategyState, duel: Duel, side: int, kind: int) -> bool:
    """Attack, if that is legal. The attacker re-rolls first, and may answer the defender's re-roll."""
    if not d.roll_attack(rules, duel, side, kind):
        return False
    while (
        _tries_defence(rules, habits, strategy, duel)
        or _tries_one_die(rules, habits, strategy, duel, side)
        or _tries_one_die(rules, habits, strategy, duel, 1 - side)
    ):
        pass
    d.settle_attack(duel)
    return True
