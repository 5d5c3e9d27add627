"""Any cards that the rulebook accepts can be played to the end, with no index out of bounds."""

import pytest

from tests.simcore.jit.test_compiling import python

SETS = 60
GAMES = 20

RANDOM_CARDS = f"""
from analysis.engine.options import make_match
from simcore.anachrony.driving.batch import BatchPlayer
from tests.random_cards import random_cards
played = 0
for seed in range({SETS}):
    players, boards = 2 + seed % 3, "ab"[seed // 3 % 2]
    strategies = ["standard", "random", "standard", "random"][:players]
    match = make_match(seed=seed, strategy=strategies, boards=boards, set=random_cards(seed))
    played += len(BatchPlayer(match).play(0, {GAMES}).games)
print(played)
"""

# The rulebook refuses a ninth Endgame card, so it is written where the packed rules for 7 and 8 differ.
NINE_ENDGAME_CARDS = """
import ctypes
from analysis.engine.options import make_match
from simcore.anachrony.driving.batch import BatchPlayer
seven, eight = (
    BatchPlayer(make_match(seed=1, strategy=["random"] * 2, set={"endgame.cards": cards})) for cards in (7, 8)
)
packed = (ctypes.c_ubyte * ctypes.sizeof(eight.rules)).from_buffer(eight.rules)
packed[list(zip(bytes(seven.rules), packed)).index((7, 8))] = 9
eight.play(0, 1)
"""


def test_random_accepted_cards_play_to_the_end_with_bounds_checks_on():
    assert python(RANDOM_CARDS, NUMBA_BOUNDSCHECK="1") == str(GAMES * SETS)


def test_the_bounds_checks_catch_one_card_too_many():
    with pytest.raises(AssertionError, match="game 0 of seed 1 failed: compiled code raised"):
        python(NINE_ENDGAME_CARDS, NUMBA_BOUNDSCHECK="1")
