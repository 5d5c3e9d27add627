"""One game, told in the game's own words, or explored move by move."""
