"""Replays: what they tell, and when they are refused."""

import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

import anasim
import cli
from analysis.commands.replay.narrator import tell
from analysis.commands.replay.story import WIDTH
from analysis.engine.options import make_match
from simcore.anachrony.driving.snapshot import GOOD_KEYS
from simcore.anachrony.driving.step_accounts import WORKER_KEYS
from tests.random_rules import random_changes

GAMES = [
    {"players": 2, "set": ["variants.endgame_draft=true", "variants.fixed_paradox=true"]},
    {"players": 3, "boards": "b"},
    {"players": 4},
    {"players": 2, "set": random_changes(1)},
    {"players": 3, "set": random_changes(2, wild=True)},
    {"players": 3, "set": {"modules.variable_anomalies": True, "anomaly.paradox_limit": 1}},
]


def told(game=0, moves=None, **options):
    return tell(make_match(strategy="random", **{"seed": 1, **options}), game, moves)


def events_with(move, **options):
    """The events that hold a move, in the first game that has any."""
    for game in range(30):
        events = told(game, players=2, **options).events
        if found := [one for one in events if any(re.match(move, played["move"]) for played in one.moves)]:
            return found
    pytest.fail(f"no game has the move {move}")


@pytest.fixture
def folder(tmp_path):
    return anasim.run(6, players=3, seed=7, strategy="random", out=tmp_path / "run").folder


@pytest.mark.parametrize("options", GAMES)
def test_gains_less_payments_are_the_final_holdings(options):
    replay = told(**options)
    for seat, player in enumerate(replay.final["players"], 1):
        net = Counter()
        for event in replay.events:
            if event.seat == seat:
                net.update(event.gained)
                net.subtract(event.paid)
                assert min(net.values()) >= 0
        held = {key: player[key] for key in (*GOOD_KEYS, "paradoxes", "anomalies", "morale", "time_travel")}
        for key, worker in zip(WORKER_KEYS, player["active"], strict=True):
            held[key] = player["active"][worker] + player["tired"][worker]
        assert net == Counter(held, exosuits=player["powered"], **player["breakthroughs"])


@pytest.mark.parametrize("options", GAMES)
def test_a_position_follows_the_moves_and_meets_the_same_chance(options):
    replay, position = told(**options), anasim.Position(seed=1, **options)
    for move in replay.moves():
        position.play(move)
    assert position.state() == replay.final
    assert position.chance == [outcome for event in replay.events for outcome in event.chance]


def test_the_text_has_every_phase_in_order_and_fits_its_width():
    lines = told(players=2).text().splitlines()
    headings = [line for line in lines if line and not line.startswith(" ")]
    era = headings[headings.index("== Era 4 ==") + 1 : headings.index("== Era 5 ==")]
    assert ", ".join(era) == "Preparation, Paradox phase, Power up, Warp, Action rounds, Clean up, The Impact"
    assert re.search(r"with -?\d+ VP", lines[-1])
    assert max(map(len, lines)) <= WIDTH


def test_water_that_is_warped_in_and_paid_at_once_shows_twice():
    for event in events_with(r"warp water, (scientist|engineer|administrator)"):
        assert (event.paid["water"], event.gained["water"]) == (1, 2)
        assert "pays 1 Water; gains 2 Water" in event.text


def test_an_option_that_costs_what_it_gives_shows_both():
    for event in events_with("place .* on trade", set={"trade.exchanges": ["2 water -> 5 water"]}):
        trades = event.text.count("trades 2 Water for 5 Water")
        assert (event.paid, event.gained) == ({"water": 2 * trades}, {"water": 5 * trades})


def test_a_saving_of_water_lowers_the_payment():
    changes = {"leaders.haulani.gain": "5 water", "leaders.haulani.cost": "3 water"}
    changes["leaders.haulani.passive.water_saving"] = 1
    events = events_with("use haulani", leaders="haulani", set=changes)
    assert {event.gained["water"] for event in events} == {5}
    assert {event.paid["water"] for event in events if "saves 1 Water" in event.text} == {2}


def test_a_building_is_explained_when_it_is_built():
    for event in events_with(r"build \d"):
        key = next(played["move"][6:] for played in event.moves if played["move"].startswith("build"))
        assert re.search(rf"builds [A-Za-z ]+ {key} on", event.text)
        assert re.search(rf"{key} \(\d VP\): \w", event.notes[0])


def test_a_forced_move_is_told_but_no_strategy_is_asked_for_it():
    counts = []

    def last_move(table, rules, moves, strategy):
        counts.append(moves.count)
        return moves.count - 1

    match = make_match(players=2, seed=1, strategy="random")
    entrant = replace(match.entrants[0], prepare=lambda *_: None, python=last_move)
    replay = tell(replace(match, entrants=(entrant, entrant)), 0)
    assert min(counts) == 2
    assert len(counts) == len(replay.moves())
    assert {"move": "pass", "forced": True} in [move for event in replay.events for move in event.moves]


def test_given_moves_must_be_the_whole_game():
    moves = told().moves()
    with pytest.raises(anasim.BadInput, match="before the game does"):
        told(moves=moves[:-1])
    with pytest.raises(anasim.BadInput, match="before the moves do"):
        told(moves=[*moves, "pass"])


def test_every_game_of_a_run_is_told_with_its_stored_players():
    run = anasim.run(4, seed=3, boards="b", strategy="random", set={"anomaly.vp": -5})
    for game, rows in run.players.groupby("game"):
        replay = anasim.replay(run, game)
        assert [score["score"] for score in replay.scores] == list(rows.score)
        assert [player["leader"] for player in replay.players] == list(rows.leader)
        assert "Rule change: anomaly.vp = -5 (printed: -3)" in replay.text()


def test_the_command_prints_text_or_json(folder, capsys):
    replay = anasim.replay(folder, 5)
    assert cli.main(["replay", str(folder), "--game", "5"]) == 0
    assert capsys.readouterr().out == replay.text()
    assert cli.main(["replay", str(folder), "--game", "5", "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert (data["format"], data["seed"], data["game"], data["final"]) == (1, 7, 5, replay.final)
    assert [event["moves"] for event in data["events"]] == [event.moves for event in replay.events]


@pytest.mark.parametrize("game", ["6", "-1", "last"])
def test_a_game_outside_the_run_is_one_line_before_the_kernel_loads(folder, game):
    script = f"import cli, sys; print(cli.main({['replay', str(folder), '--game', game]}), *sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    status, *modules = done.stdout.split()
    assert status == "2"
    assert done.stderr == f"anasim: --game must be a whole number from 0 to 5, not '{game}'\n"
    assert not {"numba", "llvmlite"} & set(modules)


@pytest.mark.parametrize(("changes", "cause"), [({"signature": "0"}, "other code"), ({}, "does not repeat")])
def test_a_run_that_would_play_other_games_is_refused(folder, changes, cause):
    info = folder / "run.json"
    info.write_text(json.dumps({**json.loads(info.read_text("utf-8")), "seed": 8, **changes}))
    with pytest.raises(anasim.BadInput, match=cause):
        anasim.replay(folder, 0)


def test_other_code_that_plays_the_same_game_may_tell_it(folder):
    told, info = anasim.replay(folder, 3).text(), folder / "run.json"
    info.write_text(json.dumps({**json.loads(info.read_text("utf-8")), "signature": "0"}))
    assert anasim.replay(folder, 3).text() == told


def test_a_stored_score_that_differs_is_named(folder):
    (file,) = (folder / "players").iterdir()
    table = pq.ParquetFile(file).read()
    pq.write_table(table.drop_columns("score").append_column("score", pc.add(table["score"], 1)), file)
    with pytest.raises(anasim.BadInput, match="score of seat 1 is"):
        anasim.replay(folder, 2)
