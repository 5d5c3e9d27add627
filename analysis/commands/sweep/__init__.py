"""`anasim sweep`: the game at each value of one or two keys."""
