"""The same seed gives the same games on every machine, and after every pure speed change."""

from benchmarks.speed import bench_signature


def test_standard_and_random_play_the_games_of_the_first_release():
    assert bench_signature() == "63aec4a827a8"
