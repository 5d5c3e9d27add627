"""Strategies against each other: who plays whom, how it went, and the page that says so."""
