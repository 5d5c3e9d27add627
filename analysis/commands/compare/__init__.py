"""`anasim compare`: what moves when the rules change."""
