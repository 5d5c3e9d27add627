"""`anasim cards`: every card in a sentence, or in a spreadsheet."""
