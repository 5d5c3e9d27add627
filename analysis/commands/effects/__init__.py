"""`anasim effects`: what things are worth to one player, by experiment."""
