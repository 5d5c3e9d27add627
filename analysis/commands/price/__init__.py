"""`anasim price`: an item's fair VP or cost."""
