"""A second, slow implementation of Anachrony, against which the kernel is checked.

It was written from the rules and from docs/moves.md and docs/cards.md, without sight of the kernel. It must
import nothing from the rest of the project, or the two could be wrong together.
"""

from .chance import Fed, Illegal
from .exercise import EXPECTED, EXPECTED_OF_CARDS
from .game import Game, play_random_game
from .rules import Rules

__all__ = ["EXPECTED", "EXPECTED_OF_CARDS", "Fed", "Game", "Illegal", "Rules", "play_random_game"]
