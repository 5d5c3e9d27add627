"""Researches before the Impact, and builds Labs and Superprojects.

anasim tournament examples/strategies/scholar.py standard
"""

from numba import njit

from anasim.strategy import Game, Move


@njit
def score(game: Game, move: Move) -> float:
    """The legal move with the highest score is played."""
    value = move.standard_score
    if move.space == "research" and not game.after_impact:
        value += 20
    if move.verb == "build" and move.row == "superproject":
        value += 10
    if move.verb == "build" and move.row == "lab" and game.me.count("lab") < 2:
        value += 3
    if move.verb == "warp" and game.me.paradoxes >= 2:
        value -= 5 * move.number
    return value
