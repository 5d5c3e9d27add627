"""Stored games: recording, opening, resuming and verifying them."""
