"""The rules, one file for each phase or family of actions. `engine.advance` plays them.

Some parameters mean the same everywhere:

    worker  the type of the Worker that takes the action, or NO_WORKER
    placed  that type again while the Worker still counts as Active but cannot pay a cost, or else NO_WORKER
    tile    the Collapsing Capital tile under the Worker, or NO_TILE
    water   the Water that is left to spend

Conditions are often joined by `&` and `|`, which, unlike `and` and `or`, compile to no branch.
"""
