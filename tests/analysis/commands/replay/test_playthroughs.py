import pytest

from tests.playthroughs import OPTIONS, retell, stored


@pytest.mark.parametrize("name", OPTIONS)
def test_stored_moves_give_the_stored_replay(name):
    hint = "if the change is meant, run: python -m tests.playthroughs"
    assert retell(name).text().splitlines() == stored(name, "txt").splitlines(), hint
