"""`anasim run`: play games and keep their tables."""
