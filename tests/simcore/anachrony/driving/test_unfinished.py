"""A game that cannot finish is an error that names its seed, never a row in the results."""

import pytest

import anasim
from analysis.engine.options import make_match
from simcore.anachrony.driving.batch import BatchPlayer
from simcore.anachrony.driving.game_loop import MAX_DECISIONS
from simcore.anachrony.driving.stepping import LiveGame

ERROR = "game 17 of seed 41 failed: it did not come to an end"

# No accepted rules do this, so the table is damaged: it has nothing left to do, or has gone on too long.
damage = pytest.mark.parametrize(("field", "value"), [("depth", 0), ("decisions", MAX_DECISIONS)])


@damage
def test_in_a_batch(field, value, monkeypatch):
    player = BatchPlayer(make_match(seed=41, strategy="random"))
    loop = player.loop

    def decide_after_damage():
        if loop.number == 17:
            setattr(loop.game.table, field, value)
        return loop.moves.moves[0]

    loop.strategies[0].choose = 0  # this player's decisions come to Python
    monkeypatch.setattr(player, "_ask_python", decide_after_damage)
    assert len(player.play(15, 2).games) == 2
    with pytest.raises(anasim.GameError, match=ERROR):
        player.play(16, 3)


@damage
def test_move_by_move(field, value):
    game = LiveGame(make_match(seed=41, strategy="random"), 17)
    game.advance()
    setattr(game.table, field, value)
    with pytest.raises(anasim.GameError, match=ERROR):
        game.advance(game.legal()[0])
