"""`ANASIM_STRATEGY`: the default of the command line."""

import json
import os

import pytest
from pandas.testing import assert_frame_equal

import anasim
from analysis.pages import writing

VARIABLE = "ANASIM_STRATEGY"
RUN = "run --games 10 --seed 3 --jobs 1 --no-report"


def who_played(folder):
    return {strategy["name"] for strategy in anasim.open_run(folder).info["strategies"]}


@pytest.mark.parametrize(
    ("value", "more", "expected"),
    [
        ("Novice", "", "novice"),
        ("my own.toml", "", "my own"),
        ("", "", "standard"),
        ("nobody", "--strategy random", "random"),
        ("novice", "--resume", "novice"),  # of a run that never began
    ],
)
def test_it_stands_in_for_the_option(command, monkeypatch, tmp_path, value, more, expected):
    (tmp_path / "my own.toml").write_text('base = "novice"', encoding="utf-8")
    monkeypatch.setenv(VARIABLE, value)
    assert command(f"{RUN} {more} --out a")[0] == 0
    assert who_played("a") == {expected}


def test_the_functions_ignore_it(monkeypatch):
    monkeypatch.setenv(VARIABLE, "novice")
    assert set(anasim.run(2, jobs=1).players["strategy"]) == {"standard"}


@pytest.mark.parametrize(("first", "then"), [("novice", ""), ("", "novice")])
def test_the_stored_command_plays_the_same_games_whatever_it_holds(command, monkeypatch, first, then):
    monkeypatch.setenv(VARIABLE, first)
    assert command(f"{RUN} --out a")[0] == 0
    monkeypatch.setenv(VARIABLE, then)
    stored = anasim.open_run("a")
    assert command(stored.info["command"].removeprefix("anasim") + " --jobs 1 --no-report --out b")[0] == 0
    assert_frame_equal(anasim.open_run("b").players, stored.players)


def test_stored_work_tune_and_tournament_ignore_it(command, monkeypatch, tmp_path):
    monkeypatch.setattr(writing, "render", lambda _: (b"", b""))
    monkeypatch.delenv(VARIABLE, raising=False)
    assert command(f"{RUN} --out a")[0] == 0
    assert command("balance --games 1000 --allow paths.harmony.start.water --jobs 1 --out b")[0] == 0
    assert json.loads((tmp_path / "b/checkpoint.json").read_bytes())["words"]["strategy"] == ["standard"]
    monkeypatch.setenv(VARIABLE, "nobody")
    for line in (
        "run --resume --games 12 --jobs 1 --no-report --out a",
        "balance --resume --jobs 1 --out b",
        "compare a a",
        "tune --games 300 --confirm 200 --jobs 1",
        "tournament novice random --games 4 --jobs 1",
    ):
        assert command(line)[0] == 0, line
    assert who_played("a") == {"standard"}


@pytest.mark.parametrize("value", ["nobody", "absent.toml", ",", "chronobot"])
@pytest.mark.parametrize(
    "line",
    ["run", "compare", "sweep anomaly.vp=1,2", "price 101", "balance", "effects", "risk", "full-report"],
)
def test_a_bad_value_is_told_in_one_line(command, monkeypatch, line, value):
    monkeypatch.setenv(VARIABLE, value)
    status, out, err = command(line)
    assert (status, out, err.count("\n"), os.listdir()) == (2, "", 1, [])
    assert VARIABLE in err


def test_other_bad_input_is_not_blamed_on_it(command, monkeypatch):
    monkeypatch.setenv(VARIABLE, "novice")
    status, _, err = command("run --set anomaly.pv=1")
    assert status == 2 and VARIABLE not in err
