"""A player of Anachronism. It sees the arena, the dice on the table and the face-up cards.

Each turn it walks to a space, attacks from there, and steps away with the actions that are left. It takes
the plan with the most expected damage, less what the enemy could do next to where it ends.
"""

from strategies.studies.duellist.odds import Habits, StrategyState, habits_of
from strategies.studies.duellist.turn import CAREFUL, STYLES, take_turn
from strategies.studies.duellist.upkeep import discard_illegal, enter

__all__ = [
    "CAREFUL",
    "STYLES",
    "Habits",
    "StrategyState",
    "discard_illegal",
    "enter",
    "habits_of",
    "take_turn",
]
