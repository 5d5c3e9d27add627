"""A position as a player at the table sees it: plain data, with the things by which moves are made."""
