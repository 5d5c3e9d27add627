"""Spaces, distances and attack grids."""

from collections.abc import Iterator

from simcore.jit import kernel
from simcore.studies.anachronism.state import FACINGS, SPACES, WIDTH, Card, Rules

UNREACHABLE = 99
_REACH = WIDTH - 1
_SPAN = 2 * _REACH + 1


@kernel
def offset_of(source: int, target: int) -> int:
    return ((target >> 2) - (source >> 2) + _REACH) * _SPAN + (target & 3) - (source & 3) + _REACH


@kernel
def modifier(card: Card, offset: int, facing: int) -> int:
    """The number on a card's grid, or OUT_OF_REACH."""
    return card.grid[FACINGS * offset + facing]


@kernel
def distance(rules: Rules, diagonal: bool, blocked: int, source: int, target: int) -> int:
    """The steps from one space to another, never into or through the blocked one."""
    return rules.steps[((SPACES * diagonal + blocked) * SPACES + source) * SPACES + target]


def all_distances() -> Iterator[int]:
    """The content of `Rules.steps`."""
    for diagonal in (False, True):
        for blocked in range(SPACES):
            for source in range(SPACES):
                steps, found = {source: 0}, [source]
                for space in found:
                    for near in _neighbours(space, diagonal):
                        if near != blocked and near not in steps:
                            steps[near] = steps[space] + 1
                            found.append(near)
                yield from (steps.get(target, UNREACHABLE) for target in range(SPACES))


def _neighbours(space: int, diagonal: bool) -> Iterator[int]:
    y, x = divmod(space, WIDTH)
    for north in range(max(y - 1, 0), min(y + 2, WIDTH)):
        for east in range(max(x - 1, 0), min(x + 2, WIDTH)):
            if diagonal or north == y or east == x:
                yield WIDTH * north + east


def turned(ahead: int, right: int) -> Iterator[int]:
    """The places in `Card.grid` of one cell, for each facing. A cell beyond the arena has none."""
    north, east = ahead, right
    for facing in range(FACINGS if max(abs(ahead), abs(right)) <= _REACH else 0):
        yield FACINGS * ((north + _REACH) * _SPAN + east + _REACH) + facing
        north, east = -east, north
