"""What every command gets from the engine: the lock, and `--resume`."""

import functools
import inspect
import json
import runpy
import shlex
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import anasim
import cli
from analysis.commands.full_report import plan
from analysis.engine import collecting, workspace
from tests import ROOT
from tests.helpers import interrupt_after

RANDOM = {"strategy": "random"}
EXAMPLE = runpy.run_path(str(ROOT / "examples" / "head_start.py"))
COMMANDS = {
    "compare": (
        anasim.compare,
        {"games": 90, "variant": {"a": {"anomaly.vp": -9}, "b": "game.eras=6"}} | RANDOM,
    ),
    "precision": (anasim.compare, {"precision": "1%", "set": "paths.harmony.start.water=20"} | RANDOM),
    "retune": (
        anasim.compare,
        {
            "games": 90,
            "set": "anomaly.vp=-9",
            "retune": True,
            "tunings": 3,
            "tuning_games": 200,
            "strategy": "novice",
        },
    ),
    "sweep": (anasim.sweep, {"keys": {"anomaly.vp": range(-9, -6)}, "games": 90} | RANDOM),
    "price": (anasim.price, {"item": "101", "vary": "vp=1,9", "games": 30} | RANDOM),
    "effects": (anasim.effects, {"of": ["rescue pods", "101", "wolfe", "water"], "games": 200}),
    "risk": (anasim.risk, {"games": 50, "players": 2}),
    "tournament": (
        anasim.tournament,
        {"strategy": ["novice", "random", "standard"], "games": 90, "players": 2},
    ),
    "playtests": (anasim.playtests, {"file": ROOT / "examples" / "playtests.csv", "games": 10} | RANDOM),
    "example": (EXAMPLE["head_start"], {"games": 200, "water": 9} | RANDOM),
    "full-report": (anasim.full_report, {"games": 100}),
    "study": (anasim.study, {"game": "warps-edge", "games": 3000, "report": True}),
}


@pytest.fixture(autouse=True)
def small(monkeypatch, no_figures):
    monkeypatch.setattr(plan, "STYLES", ("rusher", "cautious"))
    monkeypatch.setattr(plan, "KINDS", ("water",))
    monkeypatch.setattr(plan, "TUNED_PLAYERS", 1)
    monkeypatch.setattr(plan, "RISK", {4: 1 / 20})


def tables_in(folder):
    files = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.csv")}
    assert files
    return files


@pytest.mark.parametrize("name", COMMANDS)
def test_interrupted_twice_it_ends_with_the_tables_of_an_unbroken_command(name, tmp_path, monkeypatch):
    monkeypatch.setattr(collecting, "CHUNK_GAMES", 2000 if name == "precision" else 40)
    (function, options), whole, rest = COMMANDS[name], [], []
    function(**options, seed=1, out=tmp_path / "whole", progress=whole.append)
    resume = functools.partial(function, out=tmp_path / "cut", resume=True)
    with pytest.raises(KeyboardInterrupt):
        function(**options, seed=1, out=tmp_path / "cut", progress=interrupt_after(0.4 * sum(whole)))
    with pytest.raises(KeyboardInterrupt):
        resume(progress=interrupt_after(0.4 * sum(whole)), jobs=1)
    resume(progress=rest.append, **{"report": True} if name == "study" else {})
    assert tables_in(tmp_path / "cut") == tables_in(tmp_path / "whole")
    assert 0 < sum(rest) < sum(whole)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_second_command_in_the_same_folder_is_refused(name, tmp_path):
    function, options = COMMANDS[name]

    def second(_):
        for resume, words in ((False, "already holds files"), (True, "being written by another")):
            with pytest.raises(anasim.BadInput, match=words):
                function(**options, seed=1, out=tmp_path, resume=resume)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        function(**options, seed=1, out=tmp_path, progress=second)


def test_every_command_that_plays_has_the_shared_options():
    for name in cli.anasim.commands.keys() - {"report", "replay", "rules", "cards", "strategies", "lab"}:
        typed = {option.name for option in cli.anasim.commands[name].params}
        named = inspect.signature(getattr(anasim, name.replace("-", "_"))).parameters
        assert {"jobs", "scheduler", "out", "resume", "seed"} <= typed & named.keys(), name


def test_the_example_of_a_new_command_finds_that_water_helps(write):
    words = [
        sys.executable,
        ROOT / "examples" / "head_start.py",
        *"--water 20 --games 400 --seed 1 --out a".split(),
    ]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    assert (pd.read_csv("a/tables/gains.csv")["difference"] > 0).all()
    assert "Harmony: +" in done.stdout


@pytest.fixture
def cut(write, monkeypatch):
    """A sweep that was interrupted half way, in the folder `a`. Gives what it said."""
    monkeypatch.setattr(collecting, "CHUNK_GAMES", 20)
    options = {"seed": 1, "strategy": "random", "rules": write("my rules.toml", "game.eras = 6")}
    with pytest.raises(KeyboardInterrupt) as caught:
        anasim.sweep("anomaly.vp=-9,-3", 60, **options, out="a", progress=interrupt_after(70))
    return caught.value.__notes__[0]


def test_it_says_how_to_go_on(cut, command):
    assert shlex.split(cut)[:6] == ["to", "go", "on:", "anasim", "sweep", "anomaly.vp=-9,-3"]
    assert command(cut.removeprefix("to go on: anasim "))[0] == 0
    assert len(pd.read_csv("a/sweep.csv"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sweep --games 61", "other options"),
        ("sweep --seed 2", "other options"),
        ("sweep --boards b", "other options"),
        ("sweep anomaly.vp=-9,-4", "other options"),
        ("price", "made by anasim sweep"),
        ("run", "holds no run.json"),
    ],
)
def test_other_options_are_refused(cut, command, tmp_path, line, words):
    before = (tmp_path / "a" / "checkpoint.json").read_bytes()
    status, _, error = command(f"{line} --resume --out a")
    assert (status, words in error) == (2, True)
    assert [path.read_bytes() for path in (tmp_path / "a").iterdir()] == [before]


def test_a_changed_rule_file_or_checkpoint_is_refused(cut, command, write, tmp_path):
    write("my rules.toml", "game.eras = 7")
    assert "other options, rules" in command("sweep --resume --out a")[2]
    stored = json.loads((tmp_path / "a" / "checkpoint.json").read_bytes())
    write("a/checkpoint.json", json.dumps(stored | {"state": {}}))
    assert "is damaged" in command("sweep --resume --out a")[2]


def test_the_sums_of_other_code_are_never_mixed_in(cut, monkeypatch, capsys):
    monkeypatch.setattr(workspace, "this_code", lambda: {"version": "9", "signature": "later"})
    counts = []
    anasim.sweep(out="a", resume=True, progress=counts.append)
    assert (sum(counts), "played again" in capsys.readouterr().err) == (120, True)


def test_a_complete_command_may_begin_with_resume(command):
    line = "sweep anomaly.vp=-9,-3 --strategy random --games 20 --resume --out a"
    assert "nothing to resume" in command(line)[2]
    assert command(f"{line} --seed 1")[0] == 0


def test_work_that_fails_at_once_leaves_nothing_behind(command, write, tmp_path):
    write("bad.py", "def choose(game):\n    return 1 / 0\n")
    assert command("effects water --strategy bad.py,expert --games 5 --out a")[0] == 1
    assert not (tmp_path / "a").exists()


def test_a_study_is_extended_only_with_its_own_values(command):
    assert command("study warps-edge --games 20 --seed 1 --no-report --out a")[0] == 0
    for other in ("time-rings", "--seed 2"):
        assert "differs from the study" in command(f"study {other} --resume --out a")[2]
    assert command("study --games 30 --resume --no-report --out a")[0] == 0
    assert anasim.open_study("a").table().equals(anasim.study("warps-edge", 30, seed=1).table())


def test_numpy_numbers_and_empty_lists_are_read_as_plain_ones():
    plain = anasim.run(5, seed=1, players=3, strategy="random")
    other = anasim.run(
        np.array(5), seed=np.int64(1), players=np.float64(3), strategy=iter(["random"]), paths=[]
    )
    assert other.players.equals(plain.players)
    assert anasim.compare(plain, other, variant={}).table["difference"].abs().max() == 0
    with pytest.raises(anasim.BadInput, match="--games"):
        anasim.run([])


@pytest.mark.parametrize("variant", ["anomaly.vp=0", {"v2: vp=0": {"anomaly.vp": 0}}])
def test_any_variant_and_a_short_name_of_a_strategy_are_resumed(variant, tmp_path):
    first = anasim.compare(variant=variant, games=20, strategy="rand, novice", out=tmp_path)
    assert anasim.compare(out=tmp_path, resume=True).table.equals(first.table)
    with pytest.raises(anasim.BadInput, match="--resume does not go with stored runs"):
        anasim.compare("one", "other", out=tmp_path, resume=True)


def test_a_tuning_is_not_resumed_with_other_weights(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        anasim.tune(games=600, only="water", out=tmp_path, progress=interrupt_after(100))
    with pytest.raises(anasim.BadInput, match="another --only"):
        anasim.tune(only="worker", out=tmp_path, resume=True)
