"""Chance as a hash: the same key always gives the same draw, on any thread or machine.

A key is derived from the seed, the game's number, a source of chance and that source's count. No draw
moves another, so two arms of an experiment meet the same cards and dice however differently they play.
"""

from simcore.jit import kernel
from simcore.jit.lanes import Numbers
from simcore.jit.primitives import lowest, size, wrap

# The constants of SplitMix64, as signed words.
_STEP = wrap(0x9E3779B97F4A7C15)
_FIRST = wrap(0xBF58476D1CE4E5B9)
_SECOND = wrap(0x94D049BB133111EB)


@kernel
def derive(key: int, part: Numbers) -> Numbers:
    """A new key from a key and a number, or one for each of 64-bit lanes."""
    mixed = wrap(key + (part + 1) * _STEP)
    mixed = wrap((mixed ^ (mixed >> 30 & 0x3FFFFFFFF)) * _FIRST)
    mixed = wrap((mixed ^ (mixed >> 27 & 0x1FFFFFFFFF)) * _SECOND)
    return mixed ^ (mixed >> 31 & 0x1FFFFFFFF)


@kernel
def game_key(seed: int, game: int) -> int:
    return derive(derive(seed, 0), game)


@kernel
def below(key: int, limit: int) -> int:
    """A number from 0 to `limit - 1`, for a limit under 2**23."""
    return (key >> 24 & 0xFFFFFFFFFF) * limit >> 40


@kernel
def one_of(key: int, bits: int) -> int:
    """A member of a bit set that is not empty."""
    for _ in range(below(key, size(bits))):
        bits &= bits - 1
    return lowest(bits)
