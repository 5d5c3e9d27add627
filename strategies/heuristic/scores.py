"""Keeping scores, and finding the best."""

import math

from simcore.jit import kernel
from simcore.jit.lanes import Lanes, greater, highest, lesser, put_members, where
from simcore.jit.primitives import lowest, size
from strategies.heuristic.plan import Scratch

WORTHLESS = -1e9
LEAST_HASTE = 0.01


@kernel
def best_of(scores: Lanes, among: int) -> float:
    """The best score in some lanes, or WORTHLESS if there are none."""
    return highest(where(among, scores, WORTHLESS))


@kernel
def best_lane(scores: Lanes, among: int) -> int:
    """The first lane with that score. It is one of them, whatever the scores."""
    return lowest(among & ~(scores < highest(where(among, scores, -math.inf))))


@kernel
def consider(scratch: Scratch, move: int, score: float) -> None:
    place, best, top = scratch.count, scratch.best, scratch.top
    scratch.moves[place], scratch.scores[place] = move, score
    scratch.best, scratch.top = place if score > top else best, max(top, score)
    scratch.count = place + 1


@kernel
def consider_lanes(scratch: Scratch, moves: Lanes, scores: Lanes, legal: int) -> None:
    first, best, top = scratch.count, scratch.best, scratch.top
    put_members(scratch.moves, first, moves, legal)
    put_members(scratch.scores, first, scores, legal)
    score = highest(where(legal, scores, -math.inf))
    winners = legal & ~(scores < score)
    place = first + size(legal & winners - 1 & ~winners)
    scratch.best, scratch.top = place if score > top else best, max(top, score)
    scratch.count = first + size(legal)


@kernel
def priority(profit: float, haste: float) -> float:
    return min(profit, 0.0) + max(profit, 0.0) * max(haste, LEAST_HASTE)


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@kernel
def shares(values: Lanes) -> Lanes:
    """Clamped to between 0 and 1."""
    return lesser(greater(values, 0.0), 1.0)
