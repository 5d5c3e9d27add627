"""`anasim playtests`: games that people logged, set against simulated games at the same tables."""
