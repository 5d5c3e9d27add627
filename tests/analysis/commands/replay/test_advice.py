"""Advice on a position, and the review of a game."""

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import anasim
from analysis.commands.replay import advice
from analysis.commands.replay.prospects import Prospects
from analysis.commands.replay.review import review
from simcore.jit.primitives import members


@pytest.fixture(autouse=True)
def small_and_unhurried(monkeypatch):
    monkeypatch.setattr(advice, "DECISIONS", 60_000)
    monkeypatch.setattr(advice, "MOST_SECONDS", np.inf)


def played_until(position, reached):
    while not reached(position):
        position.play(position.suggest("expert"))
    return position


def at_a_turn(**options):
    return played_until(anasim.Position(seed=3, **options), lambda position: "pass" in position.moves())


def test_every_move_has_a_chance_within_its_interval_and_the_game_is_left_alone():
    position = at_a_turn(players=3)
    before = bytes(position._live.loop)
    table = position.advice()
    assert list(table) == ["move", "win", "low", "high"]
    assert sorted(table["move"]) == sorted(position.moves())
    assert table["win"].is_monotonic_decreasing
    assert table.eval("0 <= low <= win <= high <= 1 and low < high").all()
    assert bytes(position._live.loop) == before
    # Passing with every Worker unused gives up a whole Era.
    assert table.set_index("move").loc["pass", "win"] < table["low"].iloc[0]


def test_advice_knows_nothing_of_the_dice_and_cards_to_come():
    position = at_a_turn(players=2)
    twin = position.copy()
    twin._live.loop.game.secrets.key += 1
    for strategy in twin._live.loop.strategies:
        strategy.key += 1
    assert_frame_equal(position.advice(), twin.advice())
    ends = [played_until(each, lambda position: position.over).chance for each in (position, twin)]
    assert ends[0] != ends[1]


def test_advice_knows_nothing_of_a_rivals_hidden_warp():
    first = played_until(
        anasim.Position(players=2, seed=3), lambda position: "warp nothing" in position.moves()
    )
    second = first.copy()
    second.play(second.moves()[-1])
    first.play("warp nothing")
    assert "warp nothing" in first.moves()
    assert_frame_equal(first.advice(), second.advice())


def test_in_the_draft_a_playout_keeps_the_players_own_cards_and_forgets_the_rivals():
    start = anasim.Position(players=2, seed=3, set={"variants.endgame_draft": True})
    positions = [start.copy(), start.copy()]
    for position, place in zip(positions, (0, -1), strict=True):
        while position.seat == 1:
            position.play(position.moves()[place])
    hand = positions[0]._live.table.hand
    for position in positions:
        position.play(position.moves()[0])
    assert_frame_equal(positions[0].advice(), positions[1].advice())

    live = positions[0]._live
    kept, move = hand & ~live.table.hand, live.legal()[0]
    for number in range(20):
        game = Prospects(live)._play((move, number, 1)).game
        assert game.secrets.draft_hands[0] & hand == 0
        assert len(list(members(game.secrets.draft_kept))) == 4  # two for each of two players
        assert len(list(members(game.table.endgame & (kept | hand)))) >= 2
        assert game.table.endgame & kept


def test_the_last_decision_has_the_result_that_it_leads_to():
    position = anasim.Position(players=2, seed=5)
    while not position.over:
        last = position.copy()
        position.play(position.suggest("expert"))
    for move, win in last.advice()[["move", "win"]].to_numpy():
        trial = last.copy()
        trial.play(move)
        if trial.over:
            position = None
            assert win == trial.state()["players"][last.seat - 1]["score"]["win"]
    assert position is None


def test_a_finished_game_has_no_advice():
    with pytest.raises(anasim.BadInput, match="the game is over"):
        played_until(anasim.Position(players=2, seed=5), lambda position: position.over).advice()


def test_a_hurried_machine_still_judges_every_move(monkeypatch):
    monkeypatch.setattr(advice, "MOST_SECONDS", 0)
    position = at_a_turn(players=2)
    table = advice.advise(position._live)
    assert (len(table), table["playouts"].nunique()) == (len(position.moves()), 1)


def reviewed(position, seat, **options):
    return review(position._live.match, 0, position._played, seat, **options)


def test_a_review_finds_a_planted_blunder_and_none_in_experts_own_play():
    position = at_a_turn(players=2)
    seat, decision = position.seat - 1, len(position._played)
    position.play("pass")
    played_until(position, lambda position: position.over)
    calls = []
    table = reviewed(position, seat, progress=lambda *call: calls.append(call))
    assert table[["decision", "era", "move"]].to_numpy().tolist() == [[decision, 1, "pass"]]
    assert 0 < table["low"][0] < table["loss"][0] < table["high"][0]
    assert table["loss"][0] == pytest.approx(table["better_win"][0] - table["win"][0])
    assert calls == sorted(calls)
    assert calls[-1][0] == calls[-1][1]
    assert reviewed(position, 1 - seat).empty
