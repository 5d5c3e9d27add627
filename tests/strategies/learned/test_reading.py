"""The learned player knows cards by their values alone, and plays the same games everywhere."""

import copy
from dataclasses import replace

import numpy as np
import pytest

import anasim
from analysis.commands.learn.variations import varied
from analysis.engine.options import make_match
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.batch import BatchPlayer
from simcore.anachrony.driving.handicaps import HandicapSpec, handicapped
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.play.construct import buildable_stacks
from simcore.anachrony.play.spots import is_covered
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.jit.primitives import clear, overlay
from simcore.jit.settings import has_feature
from strategies.learned.inputs import OWNED
from strategies.learned.layout import BLANK
from strategies.learned.tables import Head
from tests.simcore.jit.test_compiling import python

SAMIRA = ["use=clean_up", "cost=2 water", "gain=1 any", "passive.clean_up_finds=1", "passive.core_exchange=0"]
UNITY = ["requires=maximum morale", "vp=3", "bonus_vp=1", "bonus_per=1 worker"]


def positions(match, games=1):
    for number in range(games):
        live = LiveGame(match, number)
        live.advance()
        while not live.table.over:
            yield live
            live.advance(live.choice())


def scores(live):
    live.choice()
    return overlay(live.strategy().scratch, Head).thought.scores[: len(live.legal())]


def test_a_card_plays_as_its_twin_does():
    twins = [
        *(f"leaders.wolfe.{text}" for text in SAMIRA),
        *(f"conditions.industrial_revolution.{text}" for text in UNITY),
    ]
    match = make_match(strategy="expert", seed=1, set=twins)
    rulebook, swapped = match.rulebook, 0
    leaders = [rulebook.find_leader(name) for name in ("wolfe", "samira")]
    conditions = [
        rulebook.condition_keys.index(key) for key in ("industrial_revolution", "the_power_of_unity")
    ]
    for live in positions(match):
        twin = live.copy()
        player = twin.table.players[twin.table.task.seat]
        if player.leader in leaders and not any(move >> 6 & 1023 in leaders for move in live.legal()):
            player.leader, player.condition = sum(leaders) - player.leader, sum(conditions) - player.condition
            assert fresh_scores(twin) == fresh_scores(live)
            swapped += 1
    assert swapped > 50


def test_names_and_the_order_of_cards_change_nothing():
    match = make_match(strategy="expert", seed=2)
    values = copy.deepcopy(match.rulebook.values)
    for table, section in [
        (values, "buildings"),
        (values, "superprojects"),
        *((values["tiles"], action) for action in n.CAPITAL_ACTIONS),
    ]:
        table[section] = dict(reversed(table[section].items()))
    for section in ("leaders", "conditions"):  # the Paths' cards change places, and are dealt as before
        cards = list(values[section].values())
        values[section] = {f"{section}_{place}": card for place, card in enumerate(cards[4:] + cards[:4])}
    for section in ("buildings", "superprojects", "leaders", "conditions"):
        for place, card in enumerate(values[section].values()):
            card["name"] = f"Other {section} {place}"
    other = replace(match, rulebook=Rulebook.from_values(values))
    first, second = (BatchPlayer(one).play(0, 60) for one in (match, other))
    assert (first.players["leader"] != second.players["leader"]).all()
    assert (first.players["score_parts"] == second.players["score_parts"]).all()


def test_a_small_edit_changes_a_few_moves():
    match = make_match(strategy="expert", seed=3)
    edits = ["conditions.the_power_of_unity.vp=4", "leaders.zaida.cost=3 water", "buildings.305.vp=2"]
    edited = LiveGame(replace(match, rulebook=match.rulebook.changed(edits)), 0)
    same = []
    for live in positions(match, 3):
        twin = live.copy()
        twin.rules, twin.loop.strategies = edited.rules, edited.loop.strategies
        same.append(np.argmax(fresh_scores(twin)) == np.argmax(fresh_scores(live)))
    assert 0.9 < np.mean(same) < 1


def fresh_scores(live):
    fresh = live.copy()
    clear(fresh.strategy().scratch)
    return scores(fresh)


def test_what_a_large_network_saw_before_leaves_no_trace():
    for live in positions(make_match(strategy="expert-large", seed=4, boards="b"), 2):
        assert fresh_scores(live) == scores(live)


def test_a_small_network_recalls_only_within_an_era_and_answers_alike_twice():
    recalled = set()
    for live in positions(make_match(strategy="expert", seed=4, boards="b"), 2):
        kind, first = live.table.task.kind, scores(live)
        assert scores(live) == first
        if fresh_scores(live) != first:
            recalled.add((kind, live.table.impact))
    assert {(tasks.TURN, False), (tasks.CHOOSE_WARP, False), (tasks.CHOOSE_BUILD, True)} <= recalled
    assert not recalled & {(tasks.TURN, True), (tasks.CHOOSE_POWER, False), (tasks.CHOOSE_POWER, True)}


@pytest.mark.parametrize("strategy", ["expert", "master"])
def test_a_game_does_not_depend_on_those_before_it(strategy):
    match = make_match(strategy=[strategy, "expert"], seed=4)
    player = BatchPlayer(match)
    after_another, after_itself = player.play(0, 2).players[2:], player.play(1, 1).players
    assert (
        after_another.tobytes() == after_itself.tobytes() == BatchPlayer(match).play(1, 1).players.tobytes()
    )


def test_it_sees_the_rows_and_the_spots_that_the_rules_do():
    builds = covered = 0
    for played in positions(make_match(strategy="expert-large", seed=6, boards="b"), 4):
        live = played.copy()
        live.table.players[live.table.task.seat].anomaly_spots |= 1 << n.COLUMNS  # seldom on a building else
        live.choice()
        table, task = live.table, live.table.task
        player, notes = (
            table.players[task.seat],
            overlay(live.strategy().scratch, Head).views[task.seat].notes,
        )
        hidden = [player.spots[spot] == n.NONE or is_covered(player, spot) for spot in range(n.SPOTS)]
        assert [row == BLANK for row in notes.seen[OWNED : OWNED + n.SPOTS]] == hidden
        covered += any(is_covered(player, spot) and player.spots[spot] != n.NONE for spot in range(n.SPOTS))
        if task.kind == tasks.CHOOSE_BUILD and not player.water_saving:
            stacks = buildable_stacks(
                table, live.rules, player, task.worker, task.tile, player.assets[n.WATER]
            )
            assert notes.buildable >> n.FIRST_ROW_COUNT & 15 == (stacks | stacks >> n.ROW_COUNT) & 15
            builds += 1
    assert builds > 50 and covered


def test_the_best_score_is_played():
    counts = []
    for live in positions(make_match(strategy="expert", seed=5), 2):
        assert live.choice() == live.legal()[np.argmax(scores(live))]
        counts.append(len(live.legal()))
    assert max(counts) > 40


GAMES = """
import anasim
other = dict(games=1, players=2, boards="b", rules="examples/new-components.toml")
for options in [dict(games=GAMES), other]:
    print(anasim.run(seed=7, jobs=1, strategy="expert", **options).players.score.tolist())
"""


def test_plain_python_plays_the_compiled_games():
    code = GAMES.replace("GAMES", "1")
    assert python(code, NUMBA_DISABLE_JIT="1") == python(code)


@pytest.mark.skipif(not has_feature("avx2"), reason="needs a newer x86")
def test_the_oldest_processor_plays_the_same_games():
    games = GAMES.replace("GAMES", "100")
    code = "".join(
        games.replace("expert", strategy) for strategy in ("expert", "expert-2", "standard", "random")
    )
    old = {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "", "OPENBLAS_CORETYPE": "Nehalem"}
    assert python(code, **old) == python(code)


def test_no_rules_take_it_out_of_bounds():
    code = """
from analysis.commands.learn.course import adapt_network
from analysis.engine.options import make_match
from simcore.anachrony.driving.batch import BatchPlayer
from strategies.recipes.recipe import Recipe
from tests.random_rules import random_changes
for seed in range(40):
    changes = random_changes(seed, wild=seed % 4 > 0)
    match = make_match(strategy="expert", seed=seed, players=2 + seed % 3, boards="ab"[seed % 2], set=changes)
    BatchPlayer(match).play(0, 12)
    if seed < 4:
        adapt_network(Recipe.from_spec(match.entrants[0].spec), [match], 300, False, 1, None)
BatchPlayer(make_match(strategy=["master", "chronobot"], seed=1)).play(0, 1)
print("within bounds")
"""
    assert python(code, NUMBA_BOUNDSCHECK="1") == "within bounds"


def test_it_beats_standard_also_under_rules_that_it_never_met():
    changes = {key: value for key, _, value in varied(load_rules(), 3).changes()}
    assert len(changes) > 10
    for sets in ({}, changes):
        players = anasim.run(960, seed=5, strategy=["expert", *["standard"] * 3], set=sets).players
        assert players[players.strategy == "expert"].win.mean() > 0.42


def test_it_leaves_fewer_anomalies_when_they_cost_more():
    printed, harsh = (
        anasim.run(100, seed=1, strategy="expert", set={"anomaly.vp": vp}).players for vp in (-3, -8)
    )
    assert harsh.anomalies.mean() < printed.anomalies.mean() / 2


def test_it_keeps_its_handicaps(write):
    write(
        "barred.toml", 'base = "expert"\nforbid = { warp = true, leader = true, build = ["Exocrawler", 305] }'
    )
    run = anasim.run(100, seed=6, strategy="barred.toml")
    assert run.players.warps_taken.sum() == run.players.leader_uses.sum() == 0
    assert not run.builds.item.isin(["Exocrawler", "305"]).any()


@pytest.mark.parametrize(
    "handicap",
    [
        HandicapSpec(no_leader=True),
        HandicapSpec(most_warps=0),
        HandicapSpec(immune=True),
        HandicapSpec(gift_place=1),
    ],
)
def test_under_a_handicap_it_does_better_than_standard_under_the_same(handicap):
    def score(name):
        match = make_match(strategy=[name, *["standard"] * 3], seed=7)
        match = replace(match, entrants=(handicapped(match.entrants[0], handicap), *match.entrants[1:]))
        players = BatchPlayer(match).play(0, 480).players
        return (
            players["score"][players["entrant"] == 0].mean() - players["score"][players["entrant"] > 0].mean()
        )

    assert score("expert") > score("standard") + 3


def test_variations_are_many_and_repeat():
    printed = load_rules()
    variations = [varied(printed, seed) for seed in range(12)]
    sections = {key.split(".")[0] for rulebook in variations for key, _, _ in rulebook.changes()}
    assert sections >= {"leaders", "conditions", "buildings", "superprojects", "paths", "boards", "game"}
    assert len(set(variations)) == 12
    assert varied(printed, 3) == variations[3]
