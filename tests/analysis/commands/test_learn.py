"""`anasim learn`, and the commands that let a learned player adapt."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import threadpoolctl

import anasim
from analysis.commands.adapting import adapt_match
from analysis.commands.learn import course
from analysis.engine.options import make_match
from strategies.learned.network import SIZES, Network, size_of
from strategies.recipes import networks
from strategies.recipes.networks import SHIPPED
from tests import ROOT
from tests.random_rules import random_changes

SHORT = {"games": 1200, "confirm": 100, "seed": 1}


def test_the_command_writes_a_player_that_others_take(command, write):
    write("rules.toml", "anomaly.vp = -5")
    status, output, _ = command("learn --rules rules.toml --games 1200 --confirm 200 --out out")
    assert status == 0
    assert "confirmed on 200 fresh games" in output and "Games practised" in output
    kept = {"learned.toml", "learned.npz", "report.html", "tables", "figures", "networks", "checkpoint.json"}
    assert {path.name for path in Path("out").iterdir()} == kept
    curve = pd.read_csv("out/tables/learning_curve.csv")
    assert curve.practised.iloc[0] == 0 and curve.practised.is_monotonic_increasing
    assert ((curve.low < curve.win_rate) & (curve.win_rate < curve.high)).all()
    Path("out").rename("moved")
    assert command("run --games 5 --strategy moved/learned.toml")[0] == 0


def test_it_gains_under_rules_far_from_those_that_it_knows(tmp_path):
    options = {"games": 6000, "rate": 0.001, "confirm": 2000, "seed": 1, "out": tmp_path / "out"}
    assert anasim.learn(set=random_changes(13), **options).confirmed


def test_a_new_network_learns_from_nothing(tmp_path):
    learned = anasim.learn(
        "standard", against="random", games=14_000, confirm=200, seed=1, out=tmp_path / "out"
    )
    assert learned.curve.win_rate.iloc[0] < 0.6
    assert learned.gains["after"].iloc[-1] > 0.85


def test_a_small_network_learns_from_a_large_one(tmp_path):
    options = {"against": "standard", "games": 5000, "confirm": 1000, "seed": 1, "out": tmp_path / "out"}
    learned = anasim.learn("expert-large", size="small", **options)
    assert size_of(Network(learned.file.with_suffix(".npz").read_bytes()).weights()) == SIZES["small"]
    assert learned.gains["after"].iloc[-1] > 0.3  # it beats its rivals, as no new network does so soon


@pytest.mark.parametrize(
    "options", [{}, {"strategy": "builder", "broad": True}, {"strategy": "expert-2", "size": "small"}]
)
def test_an_interrupted_course_ends_as_a_whole_one_does_on_any_threads(tmp_path, monkeypatch, options):
    whole = anasim.learn(**SHORT, **options, jobs=2, out=tmp_path / "whole")
    monkeypatch.setattr("analysis.commands.learn.command._SAVE_SECONDS", 0)
    done = []

    def interrupt(games):
        done.append(games)
        if len(done) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        anasim.learn(**SHORT, **options, jobs=1, out=tmp_path / "cut", progress=interrupt)
    assert len(anasim.run(2, strategy=tmp_path / "cut" / "so-far.toml").games) == 2
    (state,) = (tmp_path / "cut").glob("course-*")
    saved = state.read_bytes()
    state.write_bytes(saved[:-1])
    with pytest.raises(anasim.BadInput, match="damaged"):
        anasim.learn(out=tmp_path / "cut", resume=True)
    state.write_bytes(saved)
    resumed = anasim.learn(out=tmp_path / "cut", resume=True, jobs=1)
    assert resumed.file.with_suffix(".npz").read_bytes() == whole.file.with_suffix(".npz").read_bytes()
    pd.testing.assert_frame_equal(resumed.curve, whole.curve)


def test_a_course_resumes_after_a_release_with_another_expert(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        anasim.learn(**SHORT, out=tmp_path / "cut", progress=interrupt)
    first = networks.find_network("expert", tmp_path)
    monkeypatch.setattr(networks, "SHIPPED", tmp_path)
    shutil.copy(SHIPPED / "expert-2.npz", tmp_path / "expert.npz")
    assert networks.find_network("expert", tmp_path) != first
    assert anasim.learn(out=tmp_path / "cut", resume=True).curve.practised.iloc[-1] > 1000
    (tmp_path / "cut" / "networks" / "expert.npz").unlink()
    with pytest.raises(anasim.BadInput, match="other options, rules or strategies"):
        anasim.learn(out=tmp_path / "cut", resume=True)


def test_a_course_from_before_some_features_goes_on_from_its_network():
    network = networks.known(networks.find_network("expert", Path()))
    older = {part: values[1:] for part, values in network.weights().items()}
    before = course.Course(older, None, course.GOING_ON)
    before.updates = 7
    after = course.Course(course.random_weights(SIZES["small"], 1), None, course.GOING_ON)
    after.restore(before.saved(), lambda: network)
    assert after.updates == 7 and after.network() == Network.of(network.weights())


def test_a_timed_course_against_the_chronobot_keeps_the_handicaps(write):
    write("barred.toml", 'base = "expert"\nforbid.warp = true')
    learned = anasim.learn("barred.toml", against="chronobot", minutes=0.01, confirm=100, out="out")
    assert learned.curve.practised.iloc[-1] > 0
    assert anasim.run(5, strategy=learned.file).players.warps_taken.sum() == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--games 10", "--games"),
        ("--games 2000 --minutes 1", "not both"),
        ("--rate 3", "--rate"),
        ("--size huge", "small"),
        ("--strategy master", "looks ahead"),
        ("--strategy chronobot --against expert --players 2", "Chronobot"),
        ("--against slow.py", "plain Python"),
        ("--resume", "nothing to resume"),
    ],
)
def test_bad_options_are_told_in_one_line(command, write, line, cause):
    write("slow.py", (ROOT / "examples" / "strategies" / "patient.py").read_text("utf-8"))
    status, _, error = command(f"learn {line} --out out")
    assert (status, error.count("\n")) == (2, 1) and cause in error
    assert not Path("out").exists()


def test_tune_points_to_learn(command):
    assert "anasim learn" in command("tune --strategy expert")[2]


def test_adapting_changes_the_network_and_keeps_the_look_ahead():
    match = make_match(strategy=["expert", "expert", "random"], seed=1)
    first, second = (adapt_match(match, 2100, jobs=jobs).entrants for jobs in (1, 2))
    assert first[0].spec == first[1].spec == second[0].spec != match.entrants[0].spec
    assert first[2] is match.entrants[2]
    master = make_match(strategy="master", seed=1)
    assert adapt_match(master, 300).entrants[0].spec["playouts"] == master.entrants[0].spec["playouts"]


@pytest.fixture
def adaptations(monkeypatch):
    """The matches that a network is adapted to. To save time, it just becomes the other shipped one."""
    seen = []

    def adapt_network(recipe, matches, *_):
        seen.extend(matches)
        return replace(recipe, network=networks.find_network("expert-2", Path()))

    monkeypatch.setattr(course, "adapt_network", adapt_network)
    return seen


def test_compare_retunes_a_learned_player_to_each_arm(adaptations):
    options = {"strategy": "expert", "set": "anomaly.vp=-5", "games": 99, "seed": 1}
    retuned = anasim.compare(**options, retune=True, tunings=3)
    assert [match.rulebook.values["anomaly"]["vp"] for match in adaptations] == [-3, -5] * 3
    assert not retuned.table.baseline.equals(anasim.compare(**options).table.baseline)


def test_balance_retunes_a_learned_player_and_keeps_its_networks(adaptations, tmp_path):
    options = {"strategy": "expert", "style": "random", "games": 8000, "edits": 1, "seed": 1}
    balanced = anasim.balance(allow="paths.dominance.start.water", out=tmp_path / "out", **options)
    assert {path.stem for path in (tmp_path / "out" / "networks").iterdir()} > {"expert"}
    assert anasim.balance(out=tmp_path / "out", resume=True).summary == balanced.summary


@pytest.mark.skipif("openblas" not in str(np.show_config("dicts")), reason="Apple's BLAS has no such limit")
def test_learning_holds_numpy_to_one_thread(monkeypatch):
    monkeypatch.setattr(course, "Classroom", lambda _: None)
    with course.open_classroom(1):
        pools = threadpoolctl.threadpool_info()
    assert {pool["num_threads"] for pool in pools if pool["user_api"] == "blas"} == {1}
