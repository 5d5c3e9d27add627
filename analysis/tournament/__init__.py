"""Strategies against each other: who plays whom, how it went, and the page that says so."""

from analysis.tournament.session import Tournament, tournament

__all__ = ["Tournament", "tournament"]
