"""An opening binds the player that it names, in its Era, and nobody else."""

from dataclasses import replace

import pytest

from analysis.engine.options import make_match
from simcore.anachrony import names as n
from simcore.anachrony.driving import openings as o
from simcore.anachrony.driving.batch import BatchPlayer
from simcore.anachrony.driving.stepping import LiveGame
from tests import ROOT


def held(opening, strategy="expert", group=o.BY_SEAT, member=0):
    match = make_match(seed=3, strategy=strategy)
    return replace(
        match, entrants=tuple(o.with_opening(one, opening, group, member) for one in match.entrants)
    )


def first_moves(match, verb, games=8):
    """For each game, the first seat's first move with this verb in Era 1."""
    found = []
    for game in range(games):
        live = LiveGame(match, game)
        live.advance()
        while live.table.era == 1:
            move = live.choice()
            if live.table.task.seat == 0 and live.name(move).startswith(verb):
                found.append(live.name(move))
                break
            live.advance(move)
    return found


@pytest.mark.parametrize("strategy", ["expert", "standard", str(ROOT / "examples/strategies/patient.py")])
@pytest.mark.parametrize(
    ("opening", "verb", "words"),
    [
        (o.Opening(o.POWER_UP, 5), "power", "power 5"),
        (o.Opening(o.WARP_TILE, n.GOLD), "warp", "gold"),
        (o.Opening(o.WARP_TILE, n.NONE), "warp", "nothing"),
        (o.Opening(o.FIRST_ACTION, n.MINE_HEXES), "place", "on mine"),
    ],
)
def test_an_opening_is_forced_or_ruled_out(strategy, opening, verb, words):
    forced, avoided = (
        first_moves(held(opening._replace(avoids=way), strategy), verb) for way in (False, True)
    )
    assert [words in move for move in forced + avoided] == [True] * 8 + [False] * 8


@pytest.mark.parametrize("strategy", ["expert", "standard"])
def test_the_first_building_is_of_the_row_wherever_that_can_be_paid(strategy):
    match = held(o.Opening(o.FIRST_BUILDING, n.LIFE_SUPPORT), strategy)  # which is the cheapest
    builds = first_moves(match, "build", 20)
    assert builds and all(move.startswith("build 3") for move in builds)


def test_an_opening_that_binds_nobody_changes_no_game():
    plain = BatchPlayer(make_match(seed=3, strategy="expert")).play(0, 20).players
    for opening, member, same in [(o.Opening(o.POWER_UP, 3), 99, True), (o.Opening(o.POWER_UP, 3), 0, False)]:
        players = BatchPlayer(held(opening, group=o.BY_PATH, member=member)).play(0, 20).players
        assert (players["score"] == plain["score"]).all() == same
