"""The full report, at its smallest."""

import re
import shlex
from dataclasses import replace

import pandas as pd
import pytest

import anasim
import cli
from analysis.commands.full_report import plan, playing
from analysis.commands.full_report.command import full_report
from analysis.engine.setup import Setup
from analysis.pages import writing
from analysis.pages.caveats import STRONGER
from simcore.errors import BadInput
from strategies import catalog

STAND_INS = {"search": ["novice"], "master": ["standard"]}


def plan_of(games, strategy=None):
    return plan.Plan(Setup(options={"seed": 1, "strategy": strategy}), games, False, 0.02)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """With quick stand-ins for the styles and the slow players, a planted advantage, and no charts."""
    folder, counted = tmp_path_factory.mktemp("full"), []
    seated = plan.Plan.seated
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writing, "render", lambda _: (b"", b""))
        patch.setattr(plan, "STYLES", ("novice", "random", "standard"))
        patch.setattr(plan, "KINDS", ("rescue pods", "101", "leaders", "water"))
        patch.setattr(
            plan.Plan,
            "seated",
            lambda self, names, number: seated(self, STAND_INS.get(names[0], names), number),
        )
        changes = ["paths.harmony.start.neutronium=12", "paths.harmony.start.water=30"]
        full_report(
            200, search=True, master=True, seed=1, set=changes, jobs=1, out=folder, progress=counted.append
        )
    return folder, sum(counted)


def test_the_page_has_every_part_and_counts_its_games(written):
    folder, games = written
    html = (folder / "report.html").read_text(encoding="utf-8")
    parts = {"win_rate_by_path_and_players", "win_rate_by_leader", "building_worth", "risk_compared"}
    assert parts <= set(re.findall('<article id="(.*?)"', html))
    assert f"{games:,} games in all" in html
    assert "also tried with the search player, in 4 games" in html
    assert re.search("anasim full-report --games 200 --search --master --seed 1 --set ", html)
    assert not re.search(r"\b(nan|inf)\b", re.sub("<[^>]*>", " ", html))


def test_every_finding_is_tried_at_every_level_and_marked(written):
    folder, _ = written
    tried, judged = (
        pd.read_csv(folder / f"tables/{name}.csv") for name in ("findings_by_level", "comparisons")
    )
    levels = ["standard", "novice", "mixed styles", "tuned-1", "tuned-2", "tuned-3", "master", "search"]
    findings = (judged["verdict"] == "finding").sum()
    assert "Harmony against the fair share" in set(tried["comparison"])
    assert list(tried["level"]) == levels * findings
    further = pd.read_csv(folder / "tables/findings_by_further_level.csv")
    assert list(further["level"]) == ["standard", "expert", "expert-2"] * findings
    assert (folder / "report.html").read_text(encoding="utf-8").count('<span class="mark">') == findings


def test_each_rate_has_its_range_over_the_independent_players(written):
    folder, _ = written
    runs = [anasim.open_run(folder / "runs" / name) for name in ("4-players", "expert", "expert-2", "master")]
    rates = [run.players.query("seat == 1")["win"].mean() for run in runs]
    seat = pd.read_csv(folder / "tables/fairness.csv").set_index("group").loc["Seat 1"]
    assert [seat["range_low"], seat["range_high"]] == pytest.approx([min(rates), max(rates)])
    assert "range over standard, expert, expert-2 and master" in (folder / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("main", "checks"),
    [
        ("standard", ["novice"]),
        ("expert", ["expert-2", "standard", "novice"]),
        ("expert-2", ["expert", "standard", "novice"]),
        ("expert-large", ["expert-2", "standard", "novice"]),
        ("builder", ["standard", "novice"]),
    ],
)
def test_all_the_independent_players_play_once_whoever_is_the_main_one(main, checks):
    planned = plan_of(100, main)
    assert planned.checks == checks  # a released checkpoint is known by these
    assert [[main, *checks, *planned.further].count(name) for name in plan.INDEPENDENT] == [1, 1, 1]


def test_its_runs_are_independent_and_can_be_played_again(written, tmp_path):
    folder, _ = written
    runs = {path.name: anasim.open_run(path) for path in (folder / "runs").iterdir()}
    assert len({run.info["seed"] for run in runs.values()}) == len(runs) == 13
    assert len({path.read_text(encoding="utf-8") for path in (folder / "strategies").iterdir()}) == 3
    words = shlex.split(runs["tuned-2"].info["command"])[1:]
    assert cli.main([*words, "--no-report", "--jobs", "1", "--out", str(tmp_path)]) == 0
    pd.testing.assert_frame_equal(anasim.open_run(tmp_path).players, runs["tuned-2"].players)


@pytest.fixture
def small(tmp_path, monkeypatch, capsys):
    """Run the command with few experiments. Gives its output, its page, and the levels of its findings."""
    monkeypatch.setattr(writing, "render", lambda _: (b"", b""))
    monkeypatch.setattr(plan, "STYLES", ("rusher", "cautious"))
    monkeypatch.setattr(plan, "KINDS", ("water",))
    monkeypatch.setattr(plan, "TUNED_PLAYERS", 1)
    monkeypatch.setattr(playing, "time_needed", lambda *_: "a moment")

    def call(*words):
        given = "--games 100 --seed 1 --jobs 1 --set paths.harmony.start.neutronium=12"
        given += " --set paths.harmony.start.water=30 --set conditions.the_power_of_unity.vp=4"
        assert cli.main(["full-report", *given.split(), "--out", str(tmp_path), *words]) == 0
        levels = pd.read_csv(tmp_path / "tables/findings_by_level.csv")["level"].unique()
        return capsys.readouterr().out, (tmp_path / "report.html").read_text(encoding="utf-8"), list(levels)

    return call


def test_a_style_can_be_the_main_player(small, tmp_path, monkeypatch):
    monkeypatch.setenv("ANASIM_STRATEGY", "builder")
    monkeypatch.setattr(plan, "EDITS", 30)
    out, html, levels = small("--set", "leaders.cornella.on.end.gain=15 vp")
    edits = pd.read_csv(tmp_path / "tables/tested_edits.csv").drop_duplicates("group")
    assert html.count("<dt>Tested edit</dt>") == len(edits) > 0
    assert all(f"edited:{edit}" in html for edit in edits["set"])
    assert levels == ["builder", "standard", "novice", "mixed styles", "tuned-1"]
    assert "against three builder players" in html and "three standard" not in html
    assert re.search("anasim full-report .* --strategy builder", html)
    assert "weights of builder" in (tmp_path / "strategies/tuned-1.toml").read_text(encoding="utf-8")
    for players in plan.RUNS:
        run = anasim.open_run(tmp_path / "runs" / plan.run_name(players))
        assert set(run.players["strategy"]) == {"builder"} and "--strategy builder" in run.info["command"]
    for text in (out, html):
        assert text.count(STRONGER) == text.count("for which builder has factors") == 1


def test_a_learned_player_is_checked_by_another_and_not_tuned(small, tmp_path, monkeypatch):
    """Two styles stand in for the learned players."""
    load, stand_ins = catalog.load_strategy, ("traveller", "borrower")

    def as_learned(name, rulebook):
        entrant = load(name, rulebook)
        return replace(entrant, spec={**entrant.spec, "player": "learned"}) if name in stand_ins else entrant

    monkeypatch.setattr(catalog, "load_strategy", as_learned)
    monkeypatch.setattr(plan, "LEARNED", stand_ins)
    monkeypatch.setitem(playing._CHECKS, "traveller", 7)
    out, html, levels = small("--strategy", "borrower")
    assert levels == ["borrower", "traveller", "standard", "novice", "mixed styles"]
    assert not (tmp_path / "strategies").exists()
    assert out.startswith("Report: ") and STRONGER not in html and "tuned player" not in html
    assert (
        html.index("Do the findings hold") > html.index("for which standard has") > html.index("How far to")
    )
    assert plan_of(100, "traveller").checks[0] == "borrower"


@pytest.mark.parametrize("strategy", ["search", "random"])
def test_only_plain_weights_are_tuned(strategy):
    planned = plan_of(100, strategy)
    assert (planned.tuned_players, planned.checks) == (0, ["standard", "novice"])


def test_each_style_sits_equally_often():
    usual = plan_of(1000)
    usual.styles = list(plan.STYLES)
    assert sorted(style for table in usual.mixes for style in table) == sorted(2 * plan.STYLES)


def test_it_tells_the_time_from_the_speed_of_play(monkeypatch):
    monkeypatch.setattr(playing, "_seconds_for", lambda match, games, jobs: games / 14_000)
    minutes, unit = playing.time_needed(plan_of(10**6), 1).split()
    assert unit == "minutes"
    assert 16 <= int(minutes) <= 24


@pytest.mark.parametrize(
    "options",
    [
        {"games": 99},
        {"threshold": "lots"},
        {"set": "anomaly.pv=1"},
        *({"strategy": name} for name in ("nobody", "chronobot", "novice,standard")),
    ],
)
def test_bad_input_leaves_no_folder(tmp_path, options):
    with pytest.raises(BadInput):
        full_report(out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()
