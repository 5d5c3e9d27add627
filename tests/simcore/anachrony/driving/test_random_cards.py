"""Any cards that the rulebook accepts can be played to the end, with no index out of bounds."""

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


def test_random_accepted_cards_play_to_the_end_with_bounds_checks_on():
    assert python(RANDOM_CARDS, NUMBA_BOUNDSCHECK="1") == str(GAMES * SETS)
