"""Runs keep their moves, so a replay needs none of their players."""

import json
import shutil
from pathlib import Path

import pytest

import anasim
from analysis.commands.replay.narrator import tell
from analysis.engine.options import make_match
from simcore.anachrony.driving.stepping import LiveGame
from simcore.runtime import store
from tests.helpers import run_match


def choices(run, game):
    return run.rows_of("moves", game)[0]["choices"]


def test_a_choice_counts_the_legal_moves_with_smaller_numbers():
    match = make_match(seed=1, strategy="random", set="paths.harmony.start.water=40")
    run, most = run_match(match, 3), 0
    for game in range(3):
        live, expected = LiveGame(match, game), []
        live.advance()
        while not live.table.over:
            move, most = live.choice(), max(most, len(live.legal()))
            expected.append(sum(other < move for other in live.legal()))
            live.advance(move)
        assert list(choices(run, game)) == expected
    assert most > 32


def test_every_game_has_all_its_choices_in_450_bytes_with_its_tables(tmp_path):
    run = anasim.run(3000, seed=1, jobs=1, out=tmp_path)
    stored = [row for chunk in run.arrow_chunks("moves") for row in chunk.to_pylist()]
    assert [(row["game"], len(row["choices"])) for row in stored] == list(enumerate(run.games.decisions))
    assert sum(file.stat().st_size for file in tmp_path.glob("*/*.parquet")) <= 450 * 3000


@pytest.mark.parametrize("strategy", ["search,expert", "mine.py,cautious,borrower", "rusher,chronobot"])
def test_a_replay_needs_no_strategy(write, strategy, monkeypatch):
    write("mine.py", "def choose(game):\n    return game.moves[len(game.moves) // 2]\n")
    anasim.run(2, seed=1, strategy=strategy, out="a")
    expected = tell(make_match(seed=1, strategy=strategy), 1).json()
    info = json.loads(Path("a/run.json").read_bytes()) | {"signature": "of another release"}
    for each in info["strategies"]:
        each["spec"] |= {"source": "raise SystemExit" * bool(each["spec"]["source"]), "weights": {"gone": 1}}
    store.write_info(Path("a"), info)
    shutil.rmtree("a/networks", ignore_errors=True)
    assert anasim.replay("a", 1).json() == expected


def test_moves_that_do_not_fit_are_refused_with_what_to_do(tmp_path):
    info = anasim.run(2, seed=1, strategy="random", out=tmp_path).info
    store.write_info(tmp_path, info | {"seed": 2, "version": "0.0.9"})
    with pytest.raises(
        anasim.BadInput, match=r"does not repeat: .*anasim 0\.0\.9.*: install that, or play anew"
    ):
        anasim.replay(tmp_path, 1)


def test_without_its_moves_a_run_opens_whole_and_is_mended(command):
    anasim.run(5, seed=1, strategy="random", out="a")
    shutil.rmtree("a/moves")
    assert anasim.open_run("a").games_played == 5
    assert "is missing; anasim run --resume --out a" in command("replay a --game 1")[2]
    assert command("run --resume --no-report --out a")[0] == command("replay a --game 1")[0] == 0
