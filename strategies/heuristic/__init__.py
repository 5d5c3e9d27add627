"""The heuristic behind `standard`, `novice` and the styles. It prices everything in VP.

`stage` blends the weights for how much of the game is left, `outlook` prices what the player could gain
or lose now, and `turn`, `phases` and `choices` score moves with those prices. It knows components only by
what they do, so it values a designer's new one as it does the printed ones.

Things of one kind (goods, spaces, Warp tiles, builds) are weighed together in lanes. Conditions are often
joined by `&` or used as 0 or 1: a mispredicted branch costs as much as 100 sums. Where that takes a second
form of one of the kernel's rules, its docstring names the rule, and test_twins.py compares the two.
"""
