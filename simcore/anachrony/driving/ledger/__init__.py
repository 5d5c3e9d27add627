"""The ledger of many games: their stored moves are recited, and each good and VP is booked to its source."""
