"""The search for the smallest patch that evens the game."""
