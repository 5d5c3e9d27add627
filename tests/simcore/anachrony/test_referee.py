"""The kernel agrees with the referee, and the comparison notices when it does not."""

import ast
import sys
from collections import Counter

import pytest

from tests import ROOT
from tests.referee import EXPECTED, Fed, Game, Illegal, Rules, play_random_game
from tests.referee.chance import Deck, Stacks
from tests.simcore.anachrony.harness import (
    WEALTH,
    Disagreement,
    Match,
    Setup,
    Tally,
    compare_game,
    compare_games,
    setup_of,
)

GAMES = 250


@pytest.fixture(scope="module")
def tally():
    return compare_games(range(GAMES))


def test_kernel_and_referee_agree(tally):
    assert not tally.disagreements, tally.disagreements[0]
    assert tally.decisions > 100 * GAMES


def test_the_games_compared_exercise_every_effect(tally):
    # These come up once in a hundred games or less, and play/ has them by name.
    rare = {"tie for the most VP", "building uncovered", "worker set aside"}
    assert set(tally.never_exercised(EXPECTED)) <= rare


@pytest.mark.parametrize("returns_warp", [False, True])
@pytest.mark.parametrize("tires_at_once", [False, True])
def test_both_give_up_buildings_alike_under_each_ruling(returns_warp, tires_at_once):
    changes = {"rulings.give_up_returns_warp": returns_warp, "rulings.give_up_tires_at_once": tires_at_once}
    # Each use of these buildings brings an Anomaly, while the Worker still stands there.
    changes |= WEALTH | {"anomaly.paradox_limit": 1}
    changes |= {f"buildings.{number}.gain": "1 paradox" for number in range(201, 215)}
    exercised = Counter()
    for seed in range(4):
        exercised.update(compare_game(Setup(seed, ("eager",) * 4, "b", changes)).exercise)
    assert bool(exercised["worker set aside"]) != tires_at_once
    assert bool(exercised["no warp returned for a building"]) != returns_warp


def test_the_games_compared_cover_every_table_size_and_side():
    tables = {(len(setup.strategies), setup.boards) for setup in map(setup_of, range(GAMES))}
    assert tables == {(players, side) for players in (2, 3, 4) for side in "ab"}


def test_an_effect_that_never_came_up_is_reported():
    assert Tally().never_exercised(EXPECTED) == list(EXPECTED)
    assert "superprojects.exocrawler used" in EXPECTED


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        ({"purify.water": 4}, r"seat \d\.water: kernel"),
        ({"warp.limit": 1}, r"only the kernel has: \['warp "),
        ({"research.workers": "any"}, r"only the referee has: \['place "),
        ({"breakthroughs.vp": 2}, r"score\.vp_breakthroughs"),
        ({"paradox.die": [0]}, r"paradox_die \(seat \d\) gave [12]"),
        ({"variants.fixed_paradox": True}, r"do not call for: \[\('paradox_die'"),
        ({"endgame.cards": 6}, r"endgame_card .* is due"),
    ],
)
def test_a_wrong_value_is_noticed(wrong, complaint):
    with pytest.raises(Disagreement, match=complaint):
        compare_game(Setup(1, ("eager",) * 4), referee_changes=wrong)


def test_both_read_a_list_entry_and_a_changed_use_alike():
    changes = {"boards.a.morale_vp": [1] * 7, "boards.a.time_travel_vp.1": -9, "endgame.cards": 8}
    changes |= {f"buildings.{number}.use": "passive" for number in range(101, 116)}
    seats = compare_game(Setup(2, ("eager",) * 4, changes=changes)).state()["players"]
    assert any(spot.startswith("power_plant") for seat in seats for spot in seat["board"])
    assert {(seat["score"]["vp_morale"], seat["score"]["vp_time_travel"]) for seat in seats} == {(1, -9)}


def test_a_wrong_seat_is_noticed():
    match = Match(Setup(1, ("eager",) * 2))
    match.referee.seat = 2
    with pytest.raises(Disagreement, match="seat: kernel 1, referee 2"):
        match.compare()


def fed(source, *outcomes):
    chance = Fed()
    chance.feed((source, None, outcome) for outcome in outcomes)
    return chance


def test_a_card_cannot_be_drawn_twice():
    deck, chance = Deck("mine_card", [1, 2, 3], 2), fed("mine_card", 2, 2)
    assert deck.draw(chance) == 2
    with pytest.raises(Illegal, match="gave 2"):
        deck.draw(chance)


def test_a_forced_card_must_be_dealt():
    deck, chance = Deck("endgame_card", "abcd", 2, certain="d"), fed("endgame_card", "a", "b")
    assert deck.draw(chance) == "a"
    with pytest.raises(Illegal, match=r"possible: \['d'\]"):
        deck.draw(chance)


def test_given_up_buildings_must_come_back_in_order():
    buildings = {key: item for key, item in Rules().buildings.items() if key in ("401", "402", "403")}
    stacks = Stacks("lab", buildings, fed("lab", "401", "402", "403", "402"))
    for key in ("401", "402"):
        stacks.take(buildings[key])
    for key in ("401", "402"):
        stacks.put_under(buildings[key])
    with pytest.raises(Illegal, match=r"possible: \['401'\]"):
        stacks.shift()


def test_a_leader_must_belong_to_the_path():
    seats = [("harmony", "wolfe", "natures_resurgence"), ("progress", "valerian", "the_apex_of_humanity")]
    with pytest.raises(Illegal, match="harmony cannot have wolfe"):
        Game(seats, Fed())


def test_the_referee_plays_alone_and_repeats_a_seed():
    first, again, other = (play_random_game(seed, 3).state() for seed in (5, 5, 6))
    assert first == again != other
    assert first["over"]
    assert sum(seat["score"]["win"] for seat in first["players"]) == pytest.approx(1)


def test_the_referee_imports_only_itself_and_the_standard_library():
    imported = set()
    for path in (ROOT / "tests" / "referee").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add(node.module)
    assert imported and imported <= sys.stdlib_module_names
