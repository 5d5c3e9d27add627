"""No strategy can know a secret, and none is favoured by its name or its place in the list."""

import ctypes
from dataclasses import replace

import pytest
from pandas.testing import assert_frame_equal

import anasim
from analysis.engine.options import make_match
from simcore.anachrony import moves as m
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.names import NONE
from simcore.anachrony.state import Game
from simcore.jit.record import Record


def other_worlds(live, earlier):
    """The same position with other cards and dice to come, and after another secret choice."""
    reshuffled = live.copy()
    reshuffled.loop.game.secrets.key ^= 0x5EED + live.table.decisions
    yield "cards and dice", reshuffled
    kind = m.kind_of(live.legal()[0])
    if earlier and kind in (m.WARP, m.KEEP):
        before, played = earlier
        if m.kind_of(played) == kind and before.table.task.seat != live.table.task.seat:
            before.advance(next(move for move in reversed(before.legal()) if move != played))
            yield "Warp" if kind == m.WARP else "draft", before


def leaks(match, games=1):
    """For each kind of secret, whether it ever changed the table or a choice."""
    found = {}
    for number in range(games):
        live, earlier = LiveGame(match, number), None
        live.advance()
        while not live.table.over:
            worlds, before = list(other_worlds(live, earlier)), live.copy()
            move, table = live.choice(), live.table
            assert set(table.timeline[table.era + 2 : live.rules.eras + 1]) <= {NONE}
            for secret, world in worlds:
                differs = seen(world) != seen(before) or world.choice() != move
                found[secret] = found.get(secret, False) or differs
            earlier = before, move
            live.advance(move)
    return found


def seen(live):
    """Every byte that the deciding strategy is handed."""
    return bytes(live.table), live.legal(), bytes(live.strategy())


def drafting(strategy):
    return make_match(strategy=strategy, players=3, seed=11, set="variants.endgame_draft=true")


@pytest.mark.parametrize(
    "name",
    ["random", "novice", "standard", "searching.toml", "expert", "ahead.toml", "patient.py", "scholar.py"],
)
def test_no_choice_depends_on_a_secret(name, write, examples):
    write("searching.toml", "playouts = 6")
    write("ahead.toml", 'base = "expert"\nplayouts = 4')
    strategy = examples / name if name.endswith(".py") else name
    assert leaks(drafting(strategy)) == {"cards and dice": False, "Warp": False, "draft": False}


def test_a_strategy_that_peeks_is_caught():
    def peek(table: Record, rules, moves, strategy):
        secrets = Game.from_address(ctypes.addressof(table) - Game.table.offset).secrets
        return (secrets.key + sum(secrets.warps) % 11 + secrets.draft_kept % 13) % moves.count

    honest = drafting("random")
    cheat = replace(honest.entrants[0], prepare=lambda *_: None, python=peek)
    assert leaks(replace(honest, entrants=(cheat,) * 3), 3) == {
        "cards and dice": True,
        "Warp": True,
        "draft": True,
    }


@pytest.mark.parametrize("base", ["random", "standard"])
def test_one_strategy_under_two_names_gets_equal_results(write, base):
    one, other = (write(f"{name}.toml", f'base = "{base}"') for name in ("aaa", "zzz"))
    runs = [
        anasim.run(48, seed=2, strategy=names, players=4, jobs=1)
        for names in (base, [one, other, other, one])
    ]
    assert_frame_equal(*(run.players.drop(columns="strategy") for run in runs))
    seats = runs[1].players.groupby(["strategy", "seat"], observed=True).size()
    assert list(seats) == [24] * 8
