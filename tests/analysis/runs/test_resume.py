"""Nothing is lost: `--resume` after damage, a full disk, an interrupt or a kill."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import anasim
from analysis.engine.options import make_match
from analysis.runs import recording
from analysis.runs.stored_run import TABLES
from benchmarks.kills import kill_and_compare
from simcore.runtime import chunker, folders, store
from tests.helpers import interrupt_after, run_match

OPTIONS = {"strategy": "random", "seed": 4, "players": 3, "leaders": "wolfe", "set": "anomaly.vp=-5"}
TYPED = " ".join(f"--{name} {value}" for name, value in OPTIONS.items())
RESUME = "run --resume --no-report --out a"
MIDDLE = range(40, 80)
posix = pytest.mark.skipif(os.name != "posix", reason="sends signals")


@pytest.fixture(scope="module")
def match():
    return make_match(**OPTIONS)


@pytest.fixture(scope="module")
def unbroken(match, tmp_path_factory):
    return run_match(match, 100, out=tmp_path_factory.mktemp("run"), chunk_games=40)


@pytest.fixture
def folder(unbroken, tmp_path):
    return shutil.copytree(unbroken.folder, tmp_path / "a")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit_info(folder, **changes):
    store.write_info(folder, store.read_info(folder) | changes)


@pytest.mark.parametrize("again", ["", TYPED, "--leaders 'CAPTAIN WOLFE' --boards A --seed 4e0"])
def test_a_finished_run_is_extended(command, folder, match, assert_holds, again):
    status, out, err = command(f"{RESUME} --games 130 {again}")
    assert (status, out[:9]) == (0, "130 games")
    assert "101 of 130" in err
    assert_holds(folder, run_match(match, 130))
    run = anasim.open_run(folder)
    assert (run.partial, run.info["command"][:23]) == (False, "anasim run --games 130 ")


def test_a_finished_run_is_left_as_it_is(command, folder):
    before = contents(folder)
    assert command(RESUME)[0] == 0
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--seed 5", "has --seed 4"),
        ("--players 4", "has --players 3"),
        ("--boards b", "has --boards a"),
        ("--paths harmony", "has no --paths"),
        ("--leaders samira", "has --leaders Captain Wolfe"),
        ("--set anomaly.vp=-4", "has anomaly.vp=-5"),
        ("--strategy novice", "has random, random, random"),
        ("--games 99", "already holds 100"),
        ("--games 1e12", "room for about"),
    ],
)
def test_other_settings_are_refused(command, folder, option, words):
    store.chunk_path(folder, "players", MIDDLE).write_text("?")
    before = contents(folder)
    status, out, err = command(f"{RESUME} {option}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert contents(folder) == before


def test_other_code_may_go_on_if_it_plays_the_same_games(command, folder, match, assert_holds):
    edit_info(folder, signature="older")
    assert command(f"{RESUME} --games 110")[0] == 0
    assert_holds(folder, run_match(match, 110))


@pytest.mark.parametrize(("signature", "words"), [({"signature": "older"}, "other code"), ({}, "was edited")])
def test_code_that_plays_other_games_is_refused(command, folder, signature, words):
    edit_info(folder, seed=5, **signature)
    before = contents(folder)
    status, _, err = command(f"{RESUME} --games 110")
    assert (status, words in err, contents(folder)) == (2, True, before)


def test_one_value_that_other_code_stored_differently_is_found(command, folder):
    edit_info(folder, signature="older")
    builds = pd.read_parquet(file := store.chunk_path(folder, "builds", MIDDLE))
    builds.loc[30, "era"] = 9
    pq.write_table(store.pa.Table.from_pandas(builds, pq.read_schema(file), preserve_index=False), file)
    assert f"in game {builds.game[30]}, era is 9 in the run" in command(f"{RESUME} --games 110")[2]


def test_a_folder_that_is_being_written_is_refused(command, match, tmp_path):
    answers = []
    run_match(match, 1, out=tmp_path / "a", on_progress=lambda _: answers.append(command(RESUME)))
    assert answers == [(2, "", "anasim: --out a is being written by another process\n")]
    assert command(RESUME)[0] == 0


DAMAGE = {
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:900]),
    "one bit": lambda file: file.write_bytes(bytes(b ^ (at == 90) for at, b in enumerate(file.read_bytes()))),
    "deleted": Path.unlink,
    "other games": lambda file: shutil.copy(min(file.parent.iterdir()), file),
    "other table": lambda file: shutil.copy(file.parents[1] / "builds" / file.name, file),
}


@pytest.mark.parametrize("spoil", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_chunk_is_named_and_played_again(command, folder, unbroken, assert_holds, spoil):
    spoil(file := store.chunk_path(folder, "players", MIDDLE))
    status, _, err = command(RESUME)
    assert status == 0
    assert str(Path("players", file.name)) in err
    assert_holds(folder, unbroken)


def test_a_lost_chunk_is_told_with_its_remedy(command, folder, unbroken, assert_holds):
    store.remove_chunk(folder, [*TABLES, "moves"], MIDDLE)
    assert "anasim run --resume --out a plays" in command("report a")[2]
    assert "lacks games 40 to 79" in command(RESUME)[2]
    assert_holds(folder, unbroken)


@pytest.mark.parametrize("renames", range(9))
def test_a_kill_between_any_two_renames(
    command, match, unbroken, assert_holds, tmp_path, monkeypatch, renames
):
    replace, done = os.replace, []

    def copy_the_moment(draft, path):
        if len(done) == renames:
            shutil.copytree(tmp_path / "live", tmp_path / "a")
        done.append(replace(draft, path))

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", copy_the_moment)
        run_match(match, 100, out=tmp_path / "live", chunk_games=40)
    if renames:
        games, players, _ = (pd.read_parquet(tmp_path / "a" / table).get("game", []) for table in TABLES)
        assert all(path.suffix == ".parquet" for path in tmp_path.glob("a/*/*"))
        assert set(games) == set(range(anasim.open_run("a").games_played)) <= set(players)
    assert command(RESUME if renames else f"{RESUME} --games 100 {TYPED}")[0] == 0
    assert_holds("a", unbroken)
    assert not list(tmp_path.glob("a/**/.*"))


def test_a_full_disk_then_room(command, match, unbroken, assert_holds, tmp_path, monkeypatch):
    open_file, opened = Path.open, []

    def open_until_full(path, mode="r", *more, **named):
        opened.extend([path] * (mode == "wb"))
        file = open_file(path, mode, *more, **named)
        if mode == "wb" and len(opened) == 7:
            file.close()
            raise OSError(errno.ENOSPC, "No space left on device")
        return file

    monkeypatch.setattr(Path, "open", open_until_full)
    with pytest.raises(OSError, match="10 finished games are in"):
        run_match(match, 100, out=tmp_path / "a", chunk_games=10)
    assert [len(list((tmp_path / "a" / table).iterdir())) for table in TABLES] == [1, 1, 1]
    assert anasim.open_run("a").partial
    assert not list(tmp_path.glob("a/.*"))
    assert command(RESUME)[0] == 0
    assert_holds("a", unbroken)


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(
    match, unbroken, assert_holds, tmp_path, monkeypatch
):
    replace, refusals = os.replace, [PermissionError(errno.EACCES, "Access is denied")] * 3

    def refuse_at_first(draft, path):
        if refusals and path.suffix == ".parquet":
            raise refusals.pop()
        replace(draft, path)

    monkeypatch.setattr(os, "replace", refuse_at_first)
    run_match(match, 100, out=tmp_path)
    assert not refusals
    assert_holds(tmp_path, unbroken)


def test_a_damaged_chunk_stays_until_its_games_are_written_anew(folder, unbroken, assert_holds, monkeypatch):
    store.chunk_path(folder, "players", MIDDLE).write_text("?")
    before = contents(folder)
    with pytest.raises(KeyboardInterrupt):
        anasim.run(resume=True, out=folder, progress=interrupt_after(1))
    assert contents(folder) == before
    monkeypatch.setattr(recording, "CHUNK_GAMES", 15)
    anasim.run(resume=True, out=folder)
    assert_holds(folder, unbroken)


def test_dictionaries_that_are_read_back_wider_are_no_damage(command, folder, monkeypatch):
    read = store.read_chunk

    def widened(*arguments):
        table, wide = read(*arguments), pa.dictionary(pa.int32(), pa.string())
        fields = [
            each.with_type(wide) if pa.types.is_dictionary(each.type) else each for each in table.schema
        ]
        return table.cast(pa.schema(fields))

    monkeypatch.setattr(store, "read_chunk", widened)
    before = contents(folder)
    assert (command(RESUME)[::2], contents(folder)) == ((0, ""), before)


def test_only_the_games_still_to_play_need_room(command, folder, monkeypatch):
    monkeypatch.setattr(folders.shutil, "disk_usage", lambda _: SimpleNamespace(total=10**9, free=5000))
    assert command(f"run --games 110 {TYPED} --out b")[0] == 2
    assert not Path("b").exists()
    assert command(f"{RESUME} --games 110")[0] == 0


def test_slow_games_are_saved_before_a_chunk_is_full(match, tmp_path, monkeypatch):
    monkeypatch.setattr(chunker, "CHUNK_SECONDS", 0)
    run_match(match, 50, out=tmp_path)
    assert store.finished_chunks(tmp_path, TABLES)[0] == range(1)


def test_stored_python_runs_only_with_trust_or_if_named_again(command, tmp_path, assert_holds):
    (tmp_path / "middle.py").write_text("def choose(game):\n    return game.moves[len(game.moves) // 2]\n")
    options = "--strategy middle.py,novice --seed 1"
    assert command(f"run --games 1 {options} --no-report --out a")[0] == 0
    status, _, err = command(f"{RESUME} --games 2")
    assert (status, "--trust" in err) == (2, True)
    assert command(f"{RESUME} --games 2 {options}")[0] == 0
    unbroken = anasim.run(3, strategy="middle.py,novice", seed=1)
    (tmp_path / "middle.py").unlink()
    assert command(f"{RESUME} --games 3 --trust")[0] == 0
    assert_holds("a", unbroken)


def test_a_precision_ends_at_the_same_game_however_it_is_reached(command, assert_holds):
    whole = anasim.run(precision="1.5%", strategy="random", seed=2)
    assert 3000 <= whole.games_played <= 4000  # 1.96**2 * 0.25 * 0.75 / 0.015**2 is 3,201
    assert not whole.partial

    status, out, _ = command(
        "run --precision 1.5% --games 700 --strategy random --seed 2 --no-report --out a"
    )
    assert (status, out[:9]) == (0, "700 games")
    assert "short of the 1.5%" in out

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        anasim.run(precision="1.5%", resume=True, out="a", progress=interrupt)
    assert anasim.open_run("a").partial
    assert "within the 1.5%" in command(RESUME)[1]
    assert_holds("a", whole)
    assert json.loads(Path("a/run.json").read_text("utf-8"))["settings"] == whole.info["settings"]


@posix
@pytest.mark.parametrize("line", ["run --games 30k --no-report", "sweep anomaly.vp=-9,-3 --games 17k"])
def test_real_kills(tmp_path, line):
    assert kill_and_compare(tmp_path, f"{line} --strategy random", kills=2, seed=1) > 0


LOOPING = """
import os, sys
def choose(game):
    if os.path.exists("a/games"):
        print("looping", file=sys.stderr, flush=True)
        while True:
            pass
    return game.moves[0]
"""


@posix
@pytest.mark.parametrize("strategy", ["looping.py", "slow.toml"])
def test_ctrl_c_ends_a_script_whose_strategy_does_not_answer(tmp_path, strategy):
    (tmp_path / "looping.py").write_text(LOOPING)
    (tmp_path / "slow.toml").write_text("playouts = 100000\n")
    script = f"""
import anasim, os, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt():
    while not any(thread.name == "play" for thread in threading.enumerate()):
        time.sleep(0.01)
    time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=interrupt).start()
try:
    anasim.run(100, strategy={strategy!r}, out="a")
except KeyboardInterrupt as interrupt:
    print(*interrupt.__notes__)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    assert done.stdout.startswith("0 finished games are in a"), done.stderr
