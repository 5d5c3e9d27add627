def score(game, move):
    return move.standard_score + 2 * (move.space == "research")
