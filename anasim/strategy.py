"""What a strategy in a Python file is handed. docs/strategies.md lists it all.

    from numba import njit

    from anasim.strategy import Game, Move

    @njit
    def score(game: Game, move: Move) -> float:
        return move.standard_score + (2.0 if move.space == "research" else 0.0)

Only names without a leading underscore are public.
"""

from strategies.plugins.views import Game, Move, Player

__all__ = ["Game", "Move", "Player"]
