"""The same seed gives the same games on every machine, and after every pure speed change."""

import pytest

from benchmarks.speed import bench_signature

STYLES = ("novice", "borrower", "builder", "cautious", "researcher", "rusher", "traveller")


def test_standard_and_random_play_the_games_of_the_first_release():
    assert bench_signature() == "63aec4a827a8"


@pytest.mark.parametrize(
    ("strategies", "games", "signature"),
    [
        pytest.param(STYLES, 200, "8377e507f97d", id="styles"),
        pytest.param(["expert"], 200, "fe68897b6a8c", id="expert"),
        pytest.param(["expert-2"], 100, "6838dee72385", id="expert-2"),
        pytest.param(["expert-large"], 100, "5d252f7d47b8", id="expert-large"),
        pytest.param(["search"], 2, "2dc88edbcd07", id="search"),
        pytest.param(["master"], 2, "01d7e4ff9fa2", id="master"),
    ],
)
def test_the_other_shipped_players_play_the_same_games_everywhere(strategies, games, signature):
    assert bench_signature(strategies, games) == signature
