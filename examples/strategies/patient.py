"""Puts off a small Evacuation while nobody else has left.

Plain Python: print() and breakpoint() work here.

anasim run --games 200 --strategy examples/strategies/patient.py
"""

from anasim.strategy import Game, Move


def choose(game: Game) -> Move:
    """Return one of `game.moves`."""
    move = game.standard_move
    nobody_left = not any(player.evacuated for player in game.players)
    if move.space == "evacuate" and nobody_left and game.me.evacuation_vp < 15:
        others = [other for other in game.moves if other.space != "evacuate"]
        return max(others, key=lambda other: other.standard_score)
    return move
