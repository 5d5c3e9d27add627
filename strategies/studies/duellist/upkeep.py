"""Entering the arena, and discarding illegal cards."""

from simcore.jit import kernel
from simcore.jit.primitives import has, members
from simcore.studies.anachronism import duel as d
from simcore.studies.anachronism import state as s
from simcore.studies.anachronism.state import FACINGS, OFFSETS, SPACES, Duel, Rules
from strategies.studies.duellist.odds import Habits, StrategyState
from strategies.studies.duellist.turn import weigh_ends


@kernel
def enter(
    rules: Rules, habits: Habits, strategy: StrategyState, duel: Duel, side: int, answers: bool
) -> None:
    """Take a random column or, if it `answers` the enemy's, the best. A free facing covers most spaces."""
    column = d.draw(duel, s.WIDTH)
    home = side * (SPACES - s.WIDTH)
    if answers:
        weigh_ends(rules, habits, strategy, duel, side, 50, 50)
        for other in range(s.WIDTH):
            if strategy.ends[home + other] > strategy.ends[home + column]:
                column = other
    most, best = -1, 0
    for turn in range(FACINGS if rules.free_facing else 0):
        facing = (s.SOUTH * side + turn) % FACINGS
        d.place(rules, duel, side, column, facing)
        covered = 0
        for space in range(SPACES):
            covered += d.in_basic_grid(rules, duel.fighters[side], space)
        if covered > most:
            most, best = covered, facing
    d.place(rules, duel, side, column, best)


@kernel
def _worth(card: s.Card) -> int:
    best = 0
    for place in range(OFFSETS * FACINGS if has(card.tags, s.WEAPON) else 0):
        best = max(best, card.damage * (card.grid[place] + 4))
    return 1 + best + 2 * card.amount * (card.ability != s.NO_ABILITY)


@kernel
def discard_illegal(rules: Rules, duel: Duel, side: int) -> None:
    """Keep the legal set of cards that is worth most, by their attacks and abilities."""
    fighter = duel.fighters[side]
    if d.is_legal(rules, fighter, fighter.face_up):
        return
    best, kept = 0, 0
    for slots in range(1 << s.SUPPORTS):
        if not slots & ~fighter.face_up and d.is_legal(rules, fighter, slots):
            worth = 0
            for slot in members(slots):
                worth += _worth(rules.cards[fighter.slots[slot]])
            if worth > best:
                best, kept = worth, slots
    d.discard(rules, duel, side, fighter.face_up & ~kept)
