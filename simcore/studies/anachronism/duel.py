"""The rules of a duel. A function that returns a flag does nothing, and says no, if its move is illegal."""

from simcore.jit import kernel
from simcore.jit.primitives import clear, has, members
from simcore.runtime.chance import below, derive
from simcore.studies.anachronism import state as s
from simcore.studies.anachronism.arena import distance, modifier, offset_of
from simcore.studies.anachronism.state import NONE, OUT_OF_REACH, OWN_SLOT, Attack, Duel, Fighter, Rules

_DRAWS_A_TURN = 1 << 12


@kernel
def draw(duel: Duel, limit: int) -> int:
    duel.draws += 1
    return below(derive(duel.key, duel.draws), limit)


@kernel
def own(rules: Rules, fighter: Fighter) -> s.Card:
    return rules.cards[fighter.slots[OWN_SLOT]]


@kernel
def seniority(rules: Rules, duel: Duel, side: int) -> int:
    """Above zero if this side has more experience, and below zero if it has less."""
    return own(rules, duel.fighters[side]).experience - own(rules, duel.fighters[1 - side]).experience


@kernel
def wins_tie(rules: Rules, duel: Duel, side: int) -> bool:
    ahead = seniority(rules, duel, side)
    return ahead > 0 or (ahead == 0 and draw(duel, 2) == 0)


@kernel
def place(rules: Rules, duel: Duel, side: int, column: int, facing: int) -> None:
    """Enter the arena on the nearest row. The facing counts only if the rules leave it free."""
    fighter = duel.fighters[side]
    fighter.life = own(rules, fighter).life
    fighter.space = side * (s.SPACES - s.WIDTH) + column
    fighter.facing = facing if rules.free_facing else s.SOUTH * side


# ---- Cards


@kernel
def _gather_powers(rules: Rules, fighter: Fighter) -> None:
    clear(fighter.powers)
    fighter.tags, fighter.weapon = 0, NONE
    fighter.working = fighter.face_up | 1 << OWN_SLOT
    for slot in members(fighter.working):
        card = rules.cards[fighter.slots[slot]]
        fighter.tags |= card.tags
        fighter.powers[card.ability] += card.amount
        if has(card.tags, s.WEAPON):
            fighter.weapon = fighter.slots[slot]


@kernel
def refresh(rules: Rules, duel: Duel) -> None:
    """Work out which abilities hold, after a card has been revealed or discarded."""
    for side in range(2):
        _gather_powers(rules, duel.fighters[side])
    for side in range(2):
        fighter = duel.fighters[side]
        if has(fighter.face_up, duel.round) and duel.fighters[1 - side].powers[s.PIERCE_NEW_ARMOR]:
            card = rules.cards[fighter.slots[duel.round]]
            if has(card.tags, s.ARMOR):
                fighter.working ^= 1 << duel.round
                fighter.powers[card.ability] -= card.amount
        if fighter.powers[s.LOW_INITIATIVE] and own(rules, fighter).metal:
            duel.low_first = True


@kernel
def reveal(rules: Rules, duel: Duel, round: int) -> None:
    duel.round, duel.draws = round, (3 * round + 1) * _DRAWS_A_TURN
    for side in range(2):
        fighter = duel.fighters[side]
        if round < s.SUPPORTS:
            fighter.face_up |= 1 << round
        for slot in members(fighter.spent):
            if rules.cards[fighter.slots[slot]].ability == s.REROLL_DEFENCE:
                fighter.spent ^= 1 << slot
    refresh(rules, duel)


@kernel
def first_side(rules: Rules, duel: Duel) -> int:
    """Who wins this round's initiative."""
    if duel.round < s.SUPPORTS:
        ours = rules.cards[duel.fighters[0].slots[duel.round]].initiative
        theirs = rules.cards[duel.fighters[1].slots[duel.round]].initiative
        if ours != theirs:
            return 0 if (ours > theirs) != duel.low_first else 1
    return 0 if wins_tie(rules, duel, 0) != (duel.low_first and rules.lower_experience_first) else 1


@kernel
def is_legal(rules: Rules, fighter: Fighter, slots: int) -> bool:
    """Whether these supports may be face up together."""
    tags = hands = 0
    for slot in members(slots):
        card = rules.cards[fighter.slots[slot]]
        if tags & card.tags:
            return False
        tags |= card.tags
        hands += card.hands
    return hands <= rules.hands


@kernel
def discard(rules: Rules, duel: Duel, side: int, slots: int) -> None:
    duel.fighters[side].face_up &= ~slots
    refresh(rules, duel)


@kernel
def ready_slot(rules: Rules, fighter: Fighter, ability: int) -> int:
    """A working card with this re-roll still unused, or NONE."""
    if fighter.powers[ability]:
        for slot in members(fighter.working & ~fighter.spent):
            if rules.cards[fighter.slots[slot]].ability == ability:
                return slot
    return NONE


# ---- Actions


@kernel
def begin_turn(rules: Rules, duel: Duel, side: int) -> None:
    """Each turn has dice of its own, so that a duel played another way meets the same ones."""
    fighter = duel.fighters[side]
    fighter.actions, fighter.weapon_used = own(rules, fighter).speed, False
    duel.draws = (3 * duel.round + 2 + side) * _DRAWS_A_TURN


@kernel
def steps_to(rules: Rules, duel: Duel, side: int, source: int, target: int) -> int:
    diagonal = duel.fighters[side].powers[s.DIAGONAL_STEP] > 0
    return distance(rules, diagonal, duel.fighters[1 - side].space, source, target)


@kernel
def move(rules: Rules, duel: Duel, side: int, space: int, facing: int) -> bool:
    """Step to a neighbouring space or stay, and face any way."""
    fighter = duel.fighters[side]
    if not fighter.actions or steps_to(rules, duel, side, fighter.space, space) > 1:
        return False
    fighter.actions -= 1
    fighter.space, fighter.facing = space, facing
    return True


@kernel
def defence(rules: Rules, fighter: Fighter) -> int:
    inspired = fighter.powers[s.DEFENCE_WITH_INSPIRATION] * has(fighter.tags, s.INSPIRATION)
    return inspired + fighter.powers[s.DEFENCE_IF_METAL] * own(rules, fighter).metal


@kernel
def in_basic_grid(rules: Rules, fighter: Fighter, space: int) -> bool:
    return modifier(own(rules, fighter), offset_of(fighter.space, space), fighter.facing) != OUT_OF_REACH


@kernel
def damage_bonus(rules: Rules, fighter: Fighter, enemy: Fighter, armed: bool) -> int:
    bonus = fighter.powers[s.DAMAGE_AGAINST_SHIELD]
    if not armed and fighter.weapon != NONE:
        weapon = rules.cards[fighter.weapon]
        bonus -= weapon.amount * (weapon.ability == s.DAMAGE_AGAINST_SHIELD)
    return bonus * has(enemy.tags, s.SHIELD)


@kernel
def has_extra_attack(fighter: Fighter) -> bool:
    armed = fighter.weapon != NONE
    return armed and fighter.powers[s.EXTRA_WEAPON_ATTACK] > 0 and has(fighter.tags, s.INSPIRATION)


@kernel
def cost(kind: int) -> int:
    return 2 if kind == s.EXTRA_ATTACK else 1


@kernel
def grid_number(rules: Rules, card: s.Card, kind: int, offset: int, facing: int) -> int:
    number = modifier(card, offset, facing)
    return 0 if number == OUT_OF_REACH and kind == s.EXTRA_ATTACK and not rules.ars_needs_grid else number


@kernel
def roll_attack(rules: Rules, duel: Duel, side: int, kind: int) -> bool:
    """Pay for an attack and roll its four dice. Re-rolls may follow, and then `settle_attack`."""
    fighter, enemy, attack = duel.fighters[side], duel.fighters[1 - side], duel.attack
    if kind == s.WEAPON_ATTACK and (fighter.weapon == NONE or fighter.weapon_used):
        return False
    if fighter.actions < cost(kind) or (kind == s.EXTRA_ATTACK and not has_extra_attack(fighter)):
        return False
    card = own(rules, fighter) if kind == s.BASIC_ATTACK else rules.cards[fighter.weapon]
    number = grid_number(rules, card, kind, offset_of(fighter.space, enemy.space), fighter.facing)
    if number == OUT_OF_REACH:
        return False
    fighter.actions -= cost(kind)
    fighter.weapon_used |= kind == s.WEAPON_ATTACK
    attack.side, attack.net = side, number - defence(rules, enemy)
    if not in_basic_grid(rules, enemy, fighter.space):
        attack.net += fighter.powers[s.ATTACK_OUTSIDE_GRID]
    attack.damage, attack.bonus = card.damage, damage_bonus(rules, fighter, enemy, kind != s.BASIC_ATTACK)
    attack.wins_tie = wins_tie(rules, duel, side)
    for die in range(4):
        attack.dice[die] = 1 + draw(duel, 6)
    return True


@kernel
def damage_of(attack: Attack) -> int:
    """What the dice on the table would do."""
    dice = attack.dice
    if dice[0] + dice[1] + attack.net + attack.wins_tie <= dice[2] + dice[3]:
        return 0
    return attack.damage * (2 if dice[0] == dice[1] else 1) + attack.bonus


@kernel
def reroll_die(rules: Rules, duel: Duel, side: int, die: int) -> bool:
    slot = ready_slot(rules, duel.fighters[side], s.REROLL_ONE_DIE)
    if slot == NONE:
        return False
    duel.fighters[side].spent |= 1 << slot
    duel.attack.dice[die] = 1 + draw(duel, 6)
    return True


@kernel
def reroll_defence(rules: Rules, duel: Duel) -> bool:
    side, dice = duel.attack.side, duel.attack.dice
    slot = ready_slot(rules, duel.fighters[side], s.REROLL_DEFENCE)
    if slot == NONE:
        return False
    duel.fighters[side].spent |= 1 << slot
    before = dice[2] + dice[3]
    dice[2] = 1 + draw(duel, 6)
    dice[3] = 1 + draw(duel, 6)
    if dice[2] + dice[3] < before:
        discard(rules, duel, side, 1 << slot)
    return True


@kernel
def settle_attack(duel: Duel) -> None:
    enemy = duel.fighters[1 - duel.attack.side]
    enemy.life -= damage_of(duel.attack)
    if enemy.life <= 0:
        duel.fighters[duel.attack.side].actions = 0


# ---- The end


@kernel
def has_fallen(duel: Duel) -> bool:
    return duel.fighters[0].life <= 0 or duel.fighters[1].life <= 0


@kernel
def share_of_win(rules: Rules, duel: Duel, side: int) -> float:
    """1 for a win, and a half for a draw."""
    ahead = duel.fighters[side].life - duel.fighters[1 - side].life
    if ahead == 0:
        ahead = seniority(rules, duel, side)
    return 0.5 if ahead == 0 else 1.0 * (ahead > 0)
