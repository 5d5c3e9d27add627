"""`anasim.Position`."""

import copy
import subprocess
import sys
from dataclasses import replace

import pytest

from analysis.commands.replay import position as position_module
from analysis.commands.replay.picture import DECISIONS
from anasim import BadInput, GameError, Position
from simcore.anachrony import tasks


def played_out(position):
    moves = []
    while not position.over:
        moves.append(position.suggest("random"))
        position.play(moves[-1])
    return moves


@pytest.fixture
def start():
    return Position(players=2, seed=1, leaders="haulani,valerian")


@pytest.fixture
def at_warp(start):
    start.play("power 3")
    start.play("power 3")
    return start


@pytest.fixture
def adviser(monkeypatch):
    """Make every strategy `random` with some fields replaced."""
    load = position_module.load_strategy

    def use(**fields):
        monkeypatch.setattr(
            position_module, "load_strategy", lambda _, rulebook: replace(load("random", rulebook), **fields)
        )

    return use


@pytest.mark.parametrize("duplicate", [Position.copy, copy.copy, copy.deepcopy])
def test_a_copy_plays_the_same_game_on_its_own(start, duplicate):
    twin = duplicate(start)
    before = start.state(), start.moves(), start.chance
    moves = played_out(twin)
    assert (start.state(), start.moves(), start.chance) == before
    assert played_out(start) == moves
    assert start.state() == twin.state()


@pytest.mark.parametrize(
    "text", ["WARP Gold, Water", "  warp  gold,water\n", "warp_gold_water", "warp gold-water"]
)
def test_a_move_in_any_case_and_spacing(at_warp, text):
    seat = at_warp.seat
    at_warp.play(text)
    at_warp.play("warp nothing")
    assert at_warp.state()["players"][seat - 1]["warps"] == {"gold": 1, "water": 1}


@pytest.mark.parametrize(
    ("move", "hint"),
    [
        ("power 4", 'did you mean "power 4 for 1 energy core"'),
        ("powr 3", 'did you mean "power 3"'),
        ("power -3", "not a legal move"),
        ("xyz", 'the moves are "power 0", '),
        (0, "takes the name of a move"),
    ],
)
def test_an_illegal_move_gets_a_hint_and_changes_nothing(start, move, hint):
    before = start.state()
    with pytest.raises(BadInput, match=hint):
        start.play(move)
    assert start.state() == before


def test_after_the_end(start):
    played_out(start)
    assert (start.seat, start.moves()) == (None, [])
    assert "Score sheet" in str(start)
    for method in (start.play, start.suggest):
        with pytest.raises(BadInput, match="the game is over"):
            method("random")


def test_printing_shows_the_table_the_players_and_the_decision(start):
    assert all(word in str(start) for word in ("Mine pool", "Haulani", "Valerian", "Moves: power 0;"))
    assert repr(start).endswith("(seat 1) to power up>")


def test_every_decision_has_its_words():
    assert set(DECISIONS) == {
        kind for name, kind in vars(tasks).items() if name.startswith(("CHOOSE_", "TURN"))
    }


def test_printing_keeps_a_warp_choice_secret(at_warp):
    twin = at_warp.copy()
    at_warp.play("warp gold")
    twin.play("warp nothing")
    assert str(at_warp) == str(twin)


def test_asking_again_gives_the_same_suggestion(at_warp):
    assert len({at_warp.suggest("random") for _ in range(10)}) == 1


def test_a_strategy_in_plain_python_suggests_without_touching_the_game(start, adviser):
    def meddle(table, rules, moves, strategy):
        table.era = 5
        strategy.memory[0] += 1
        return int(strategy.memory[0])

    adviser(prepare=lambda *_: None, python=meddle)
    assert [start.suggest("mine"), start.suggest("mine")] == ["power 1", "power 1"]
    assert start.state()["era"] == 1


def test_a_suggestion_keeps_the_strategys_handicaps(at_warp, adviser):
    def never_warp(rulebook, strategy, handicap):
        handicap.fewer_warps = 2

    adviser(prepare=never_warp, python=lambda table, rules, moves, strategy: moves.count - 1)
    assert at_warp.suggest("mine") == "warp nothing"


def test_an_illegal_suggestion_names_the_game(start, adviser):
    adviser(prepare=lambda *_: None, python=lambda *_: -1)
    with pytest.raises(GameError, match=r"game 0 of seed 1 .* illegal move"):
        start.suggest("mine")


def test_bad_options_are_refused_before_the_kernel_loads():
    script = """
import sys, anasim
for options in ({"players": 9}, {"game": -1}, {"leaders": "nobody"}, {"set": "anomaly.vpp=1"}):
    try:
        anasim.Position(**options)
    except anasim.BadInput:
        print("refused")
print("numba" in sys.modules, "llvmlite" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["refused"] * 4 + ["False"] * 2
