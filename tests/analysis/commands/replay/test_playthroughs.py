import re

import pytest

from analysis.commands.replay.narrator import tell
from analysis.engine.options import make_match
from tests.playthroughs import OPTIONS, retell, stored


@pytest.mark.parametrize("name", OPTIONS)
def test_stored_moves_give_the_stored_replay(name):
    hint = "if the change is meant, run: python -m tests.playthroughs"
    assert retell(name).text().splitlines() == stored(name, "txt").splitlines(), hint


def test_moves_from_before_side_b_was_corrected_play_under_the_former_ruling():
    """The Warp tile then came back before the Anomaly's spot was chosen."""
    moves, swaps = re.subn(
        r"(spot lab 1|spot power_plant 2)\n(return \w+)", r"\2\n\1", stored("side_b", "moves")
    )
    match = make_match(strategy="random", set="rulings.give_up_returns_warp=true", **OPTIONS["side_b"])
    assert swaps == 2
    assert [each["score"] for each in tell(match, 0, moves.splitlines()).scores] == [38, 60, 57, 33]
