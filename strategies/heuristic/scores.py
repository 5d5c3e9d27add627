"""Keeping scores, and finding the best."""

import math

from simcore.jit import kernel
from simcore.jit.lanes import Lanes, greater, highest, lesser, put_members, where
from simcore.jit.primitives import BitSet, lowest, lowest_bit, size
from strategies.heuristic.plan import Scratch

WORTHLESS = -1e9
LEAST_HASTE = 0.01


@kernel
def best_of(scores: Lanes, allowed: BitSet) -> float:
    """The best score in some lanes, or WORTHLESS if there are none."""
    return highest(where(allowed, scores, WORTHLESS))


@kernel
def best_lane(scores: Lanes, allowed: BitSet) -> int:
    """The first allowed lane that has the best score. `~(a < b)` finds one even if a score is NaN."""
    return lowest(allowed & ~(scores < highest(where(allowed, scores, -math.inf))))


@kernel
def consider(scratch: Scratch, move: int, score: float) -> None:
    """Record a move's score. Of moves that tie, the first stays best."""
    place, best, top = scratch.count, scratch.best, scratch.top
    scratch.moves[place], scratch.scores[place] = move, score
    scratch.best, scratch.top = place if score > top else best, max(top, score)
    scratch.count = place + 1


@kernel
def consider_lanes(scratch: Scratch, moves: Lanes, scores: Lanes, legal: BitSet) -> None:
    first, best, top = scratch.count, scratch.best, scratch.top
    put_members(scratch.moves, first, moves, legal)
    put_members(scratch.scores, first, scores, legal)
    score = highest(where(legal, scores, -math.inf))
    winners = legal & ~(scores < score)
    place = first + size(legal & lowest_bit(winners) - 1)  # after the legal lanes below the first winner
    scratch.best, scratch.top = place if score > top else best, max(top, score)
    scratch.count = first + size(legal)


@kernel
def priority(profit: float, haste: float) -> float:
    """A move's score: its profit, scaled by how urgent it is to make it before other moves. A loss is not."""
    return min(profit, 0.0) + max(profit, 0.0) * max(haste, LEAST_HASTE)


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@kernel
def shares(values: Lanes) -> Lanes:
    """Clamped to between 0 and 1."""
    return lesser(greater(values, 0.0), 1.0)
