"""`anasim why`: from a Path, Leader, condition, seat or card to the cause of its strength, and a fix."""
