"""`anasim full-report`: every player count, the experiments, the risks, and other levels of skill."""
