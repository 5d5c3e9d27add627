"""At every decision of random games: nothing is negative, no piece is made or lost, and there is a move."""

import random
from collections import Counter

import pytest

from analysis.engine.options import make_match
from simcore.anachrony import names as n
from simcore.anachrony.driving.stepping import LiveGame
from simcore.jit.primitives import members
from tests.simcore.anachrony.harness import WEALTH

GAMES = 4


def numbers(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from numbers(part)
    elif isinstance(value, int):
        yield value


def buildings_anywhere(table):
    """In the stacks, face down or not, and on the boards."""
    found = [item for player in table.players[: table.player_count] for item in player.spots]
    for row in range(n.ROW_COUNT):
        found += [row * n.DECK_SIZE + card for card in members(table.undrawn[row])]
        found += table.secondary[row * n.MAX_ERAS :][: table.secondary_heights[row]]
        found += table.buried[row * n.DECK_SIZE :][: table.buried_counts[row]]
        found.append(table.offer[row])
    return sorted(item for item in found if 0 <= item < n.FIRST_SUPERPROJECT)


def check_pieces(game, state):
    table, seats = game.table, state["players"]
    assert min(numbers(state | {"players": [seat | {"score": None} for seat in seats]})) >= 0

    breakthroughs = sum((Counter(seat["breakthroughs"]) for seat in seats), Counter(state["breakthroughs"]))
    assert list(breakthroughs.values()) == [3] * 15
    assert buildings_anywhere(table) == [row * n.DECK_SIZE + card for row in range(4) for card in range(15)]
    built = [key for seat in seats for key in seat["board"].values() if not key.isdigit()]
    shown = [key for source, _, key in game.chance if source == "superproject"]
    assert sorted([*built, *filter(None, state["superprojects"])]) == sorted(set(shown))

    assert len(state["taken"]) <= sum(seat["deployed"] for seat in seats)
    for seat, player in zip(seats, table.players, strict=False):
        assert seat["powered"] + seat["deployed"] <= 6
        assert seat["deployed"] <= sum(seat["busy"].values())
        assert sum(tiles.bit_count() for tiles in player.warps) == len(seat["warps"])
        assert player.borrowed == sum(player.warps)
        assert 1 <= seat["morale"] <= 7 and seat["time_travel"] <= 8 and seat["focus"] <= state["era"]


def check_pools(before, after):
    """Within an Era the pools only shrink, and what leaves them goes to a player."""

    def total(state, pool, name):
        if pool == "mine_pool":
            return state[pool][name] + sum(seat[name] for seat in state["players"])
        places = (seat[place] for seat in state["players"] for place in ("active", "tired", "busy"))
        return state[pool][name] + sum(place[name] for place in places)

    for pool in ("mine_pool", "recruit_pool"):
        for name, count in before[pool].items():
            assert after[pool][name] <= count
            if after[pool][name] < count:
                assert total(after, pool, name) >= total(before, pool, name)


@pytest.mark.parametrize("changes", [{}, WEALTH], ids=["printed", "wealthy"])
@pytest.mark.parametrize("boards", "ab")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_step_of_random_games(players, boards, changes):
    match = make_match(players=players, seed=players, strategy="random", boards=boards, set=changes)
    for number in range(GAMES):
        game, dice = LiveGame(match, number), random.Random(number)
        game.advance()
        state = game.state()
        while not state["over"]:
            moves = game.legal()
            assert len(set(moves)) == len(moves) >= 2
            game.advance(dice.choice(moves))
            before, state = state, game.state()
            check_pieces(game, state)
            if state["era"] == before["era"]:
                check_pools(before, state)
