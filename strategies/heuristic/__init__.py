"""The heuristic behind `standard`, `novice` and the styles. It prices everything in VP.

`stage` blends the weights for how much of the game is left, `outlook` prices what the player could gain
or lose now, and `turn`, `phases` and `choices` score moves with those prices. It knows components only
by what they do, so it values a designer's new one as it does the printed ones.
"""
