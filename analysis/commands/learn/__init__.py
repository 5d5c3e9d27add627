"""Teaching a learned player by practice: `anasim learn`, and adapting one to changed rules."""
