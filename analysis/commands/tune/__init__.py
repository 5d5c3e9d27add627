"""`anasim tune`: improving a strategy's weights by play."""
