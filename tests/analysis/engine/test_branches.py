"""Arms that branch off the baseline end as arms that are played whole."""

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import anasim
from analysis.commands.effects.command import KINDS, plan_trial
from analysis.engine import collecting
from analysis.engine.collecting import games_to_play, with_handicap
from analysis.engine.options import make_match
from simcore.anachrony import names as n
from simcore.anachrony.driving.batch import BatchPlayer
from simcore.anachrony.driving.family import SUBJECT, Branch, Family
from simcore.anachrony.driving.handicaps import HandicapSpec
from tests.helpers import interrupt_after
from tests.random_cards import random_cards
from tests.random_rules import random_changes

FIRST = 3
SOME = ["rescue pods", "101", "414", "wolfe", "water"]
MOODY = """
    from numba import njit

    @njit
    def choose(game):
        game.remember(0, game.recall(0) + len(game.moves))
        if game.random() < 0.1:
            return game.moves[int(game.recall(0)) % len(game.moves)]
        return game.standard_move
"""


def every_handicap(match):
    tiles = [HandicapSpec(gift=tile, gift_place=1 + tile % 5) for tile in match.rulebook.anomaly_tiles]
    cards = [item for item in match.rulebook.item_names if item < n.FIRST_LEADER]
    places = range(1, match.rulebook.get("game.eras") + 1)
    return [
        *(HandicapSpec(forbid=(card,)) for card in cards),
        *(HandicapSpec(gift=card) for card in cards),
        *(HandicapSpec(forbid_place=place) for place in places),
        *(HandicapSpec(gift_place=place) for place in places),
        *tiles,
        HandicapSpec(no_leader=True),
        HandicapSpec(goods={"gold": 1}, workers={"genius": 1}),
        HandicapSpec(forbid=tuple(cards[:9])),
        HandicapSpec(forbid=(cards[0],), gift=cards[1]),
        HandicapSpec(gift=cards[0], gift_place=2),
        HandicapSpec(immune=True, most_warps=1),
    ]


def own_results(results):
    return results.players[results.players["entrant"] == SUBJECT][["win", "score"]]


def check_branches(match, games, handicaps=None):
    """Holds each game of each arm to the whole one. Gives the share of them that were played."""
    branches = tuple(Branch(each, FIRST + games) for each in handicaps or every_handicap(match))
    family = Family(**vars(match), branches=branches)
    player = BatchPlayer(family)
    together = player.play(FIRST, games)
    trunk, *arms = family.matches()
    player.seat(trunk)
    alone, changed = player.play(FIRST, games), 0
    assert all((ours == theirs).all() for ours, theirs in zip(together[:3], alone[:3], strict=True))
    for number, arm in enumerate(arms):
        player.seat(arm)
        whole, branched = own_results(player.play(FIRST, games)), own_results(together)
        endings = together.endings[together.endings["branch"] == number]
        branched[endings["game"] - FIRST] = endings[["win", "score"]]
        assert branched.tolist() == whole.tolist(), branches[number].handicap
        changed += np.count_nonzero(whole != own_results(alone))
    assert changed
    return len(together.endings) / (games * len(arms))


@pytest.mark.parametrize(
    "options",
    [
        {"strategy": "standard"},
        {"strategy": "expert"},
        {"strategy": "expert", "players": 2, "boards": "b"},
        {"strategy": "expert,chronobot"},
        {"strategy": "standard,chronobot", "boards": "b"},
        {"strategy": "builder,rusher,cautious"},
        {"strategy": "researcher,expert,borrower,traveller"},
        {"strategy": "expert,novice,random"},
        {"strategy": "random", "players": 2},
        {"strategy": "expert", "players": 3, "set": {"modules.variable_anomalies": True}},
        {"strategy": "standard", "players": 2, "set": {"variants.endgame_draft": True}},
    ],
    ids=str,
)
def test_every_game_of_every_arm_ends_as_the_whole_one(options):
    assert check_branches(make_match(seed=1, **options), 10) < 0.6


@pytest.mark.parametrize("seed", range(18))
def test_so_it_does_with_other_cards_and_rules(seed):
    changes = random_changes(seed) if seed % 6 == 5 else random_cards(seed)
    strategy = ("expert", "standard", "expert", "random")[seed % 4]
    check_branches(make_match(seed=seed, players=2 + seed % 3, strategy=strategy, set=changes), 3)


@pytest.mark.parametrize("strategy", ["standard", "expert"])
def test_so_it_does_over_many_games_with_forbidden_superprojects(strategy):
    places = [HandicapSpec(forbid_place=place) for place in range(1, 8)]
    check_branches(make_match(seed=2, players=2, strategy=strategy), 300, places)


@pytest.mark.parametrize(
    "own",
    [
        HandicapSpec(forbid=tuple(range(0, 128, 2)), evacuate_at_once=True),
        HandicapSpec(gift_place=2),
        HandicapSpec(forbid_place=3),
    ],
)
def test_so_it_does_for_a_subject_with_a_handicap_already(own):
    check_branches(with_handicap(make_match(seed=3, players=2, strategy="expert"), own), 3)


def test_so_it_does_for_a_compiled_plugin_with_memory_and_chance(write):
    check_branches(make_match(seed=4, players=2, strategy=write("moody.py", MOODY)), 6)


def test_a_failure_in_one_arm_is_told_by_its_line(write):
    text = """
        from numba import njit

        @njit
        def choose(game):
            if game.me.count("water") > 90:
                raise ValueError("drowned")
            return game.moves[0]
    """
    match = make_match(seed=5, players=2, strategy=write("wet.py", text))
    family = Family(**vars(match), branches=(Branch(HandicapSpec(goods={"water": 99}), 9),))
    with pytest.raises(anasim.GameError, match=r"game 3 of seed 5 failed: wet.py, line 6: .*drowned"):
        BatchPlayer(family).play(FIRST, 2)


def test_a_family_can_be_stopped():
    player = BatchPlayer(Family(**vars(make_match(seed=6)), branches=(Branch(HandicapSpec(gift=0), 9),)))
    player.stop()
    with pytest.raises(KeyboardInterrupt):
        player.play(0, 9)


def assert_same_tables(found, expected):
    assert list(found) == list(expected)
    for name, table in expected.items():
        assert_frame_equal(found[name], table, check_exact=True)


@pytest.mark.parametrize("strategy", ["standard", "expert"])
def test_the_tables_are_those_of_whole_arms_on_any_threads_and_after_a_resume(
    strategy, monkeypatch, tmp_path, no_figures
):
    monkeypatch.setattr(collecting, "CHUNK_GAMES", 16)
    options, counts = {"games": 40, "strategy": strategy, "players": 2, "seed": 7}, []
    branched = anasim.effects(SOME, jobs=2, progress=counts.append, **options)
    assert sum(counts) == games_to_play(plan_trial(make_match(seed=7), 40, SOME).experiments())
    with pytest.raises(KeyboardInterrupt):
        anasim.effects(SOME, jobs=1, out=tmp_path, progress=interrupt_after(sum(counts) * 0.8), **options)
    counts.clear()
    assert_same_tables(anasim.effects(out=tmp_path, resume=True, jobs=1, progress=counts.append), branched)
    assert 0 < sum(counts) < 40 * 5
    monkeypatch.setattr(collecting, "_may_branch", lambda _: False)
    assert_same_tables(branched, anasim.effects(SOME, jobs=1, **options))


@pytest.mark.parametrize("strategy", ["search,standard", "standard,search", "master,expert", "own.py,random"])
def test_arms_are_whole_where_a_strategy_looks_ahead_or_is_plain_python(strategy, write):
    write("own.py", "def choose(game):\n    return game.moves[0]\n")
    experiments = plan_trial(make_match(seed=8, strategy=strategy), 1, KINDS).experiments()
    assert not any(map(collecting._may_branch, experiments))
