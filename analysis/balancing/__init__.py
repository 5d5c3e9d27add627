"""The search for the smallest patch that evens the game."""

from analysis.balancing.session import Balanced, balance

__all__ = ["Balanced", "balance"]
