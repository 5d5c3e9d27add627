import math

import numpy as np
import pandas as pd
import pytest

import cli
from analysis.commands.balance import budget
from analysis.commands.balance.command import balance
from analysis.commands.patching.edits import edit_in_words
from analysis.commands.patching.errata import errata_html
from analysis.commands.patching.gaps import largest_gap
from analysis.commands.patching.levers import patch_text, read_levers
from analysis.commands.patching.scoreboard import Scoreboard
from analysis.engine import options
from analysis.engine.executor import Assignment, play_many
from analysis.estimates.intervals import rate_table
from analysis.estimates.wins import win_rates
from simcore.anachrony.rulebook import load_rules
from tests import ROOT
from tests.analysis.commands.balance.pretend import pretend, true_rates
from tests.helpers import run_match

EXAMPLES = ROOT / "examples"
EVEN, TILTED = [1, 1, 1, 1], [1, 1, 1.25, 1]
PLANTED = {"paths.dominance.start.water": 9, "paths.dominance.start.neutronium": 2}
FEW_KEYS = ["paths.*.start.water", "paths.*.start.neutronium"]


@pytest.fixture(autouse=True)
def short_survey(monkeypatch):
    monkeypatch.setattr("analysis.commands.balance.search.SURVEY_PATCHES", 40)
    monkeypatch.setattr("analysis.commands.balance.search.SURVEY_GAMES", (8, 100_000))
    monkeypatch.setattr("analysis.commands.balance.search.ROUNDS", 4)


def pretend_balance(monkeypatch, strengths, others=None, **given):
    pretend(monkeypatch, strengths, others)
    return balance(**{"strategy": "random", "games": "2M", "seed": 1, "allow": FEW_KEYS, "edits": 3} | given)


def test_a_planted_advantage_is_found_and_evened(monkeypatch):
    found = pretend_balance(monkeypatch, EVEN, set=PLANTED)
    assert true_rates(load_rules(sets=PLANTED), EVEN)[1] > 0.33
    assert found.summary.startswith("Without a patch, Dominance wins 3")
    assert (found.outcome, found.justified) == ("evened", True)
    assert all(key.startswith("paths.dominance") for key in found.patch)
    assert true_rates(load_rules(sets=PLANTED | found.patch), EVEN) == pytest.approx([0.25] * 4, abs=0.01)
    assert found.patches.query("played_by == 'random'")["gap"].is_monotonic_decreasing


def test_an_even_game_gets_no_patch(monkeypatch):
    found = pretend_balance(monkeypatch, EVEN)
    assert (found.outcome, found.patch, found.justified) == ("even already", {}, False)


def test_it_says_when_the_allowed_changes_cannot_do_it(monkeypatch):
    found = pretend_balance(monkeypatch, [2, 1, 1, 1], allow={"paths.harmony.start.water": range(4, 9)})
    assert (found.outcome, found.patch) == ("uneven", {"paths.harmony.start.water": 4})
    assert "The allowed changes cannot" in found.summary


def test_a_patch_that_does_not_help_is_not_listed(monkeypatch):
    found = pretend_balance(monkeypatch, TILTED, allow="leaders.*.passive.range")
    assert (found.edits, list(found.patches["patch"].unique())) == ({}, ["No patch"])


def test_with_few_games_no_patch_is_told_for_its_luck(monkeypatch):
    found = pretend_balance(monkeypatch, TILTED, games=3000)
    assert found.edits and not found.patch and "starts with" not in "".join(found.details)


def test_it_says_when_more_edits_could(monkeypatch):
    found = pretend_balance(monkeypatch, [1.2, 1.2, 1, 1], edits=1)
    assert found.outcome == "uneven" and "No patch of at most 1 edit was found" in found.summary


def test_it_says_when_styles_differ_by_more_than_the_imbalance(monkeypatch):
    found = pretend_balance(monkeypatch, TILTED, others=[1, 1, 0.8, 1])
    assert found.patch and not found.justified and "No patch is justified:" in found.summary


def test_a_tiny_budget_claims_nothing(monkeypatch):
    assert pretend_balance(monkeypatch, EVEN, games=1000).outcome == "undecided"


def test_an_interrupted_search_resumes_to_the_same_answer(monkeypatch, tmp_path):
    monkeypatch.setattr("analysis.commands.balance.command.write_page", lambda *_: None)
    monkeypatch.setattr("analysis.commands.balance.command.balance_page", lambda *_: None)
    whole = pretend_balance(monkeypatch, TILTED)
    for stop, resume in ((20, False), (45, True), (70, True)):
        parts = []

        def interrupt(count, parts=parts, stop=stop):
            parts.append(count)
            if sum(parts) >= stop:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            pretend_balance(monkeypatch, TILTED, out=tmp_path, resume=resume, progress=interrupt)
    resumed = balance(out=tmp_path, resume=True)
    assert resumed.patch == whole.patch != {}
    pd.testing.assert_frame_equal(resumed.win_rates, whole.win_rates)


def test_the_page_lists_each_edit_and_the_errata_follow_an_edited_patch(
    monkeypatch, tmp_path, no_figures, capsys
):
    found = pretend_balance(monkeypatch, [1.2, 1.2, 1, 1], out=tmp_path)
    longest = max(found.edits.values(), key=len)
    assert len(longest) > 1
    assert "".join(f"<li>{edit}</li>" for edit in longest) in found.report.read_text("utf-8")
    errata = tmp_path / "errata.html"
    assert errata.read_bytes() == errata_html(load_rules(sets=found.patch))

    for edited in ("anomaly.vp = -9", "anomaly.vp = "):  # the second cannot be read
        (tmp_path / "patch.toml").write_text(edited)
        balance(out=tmp_path, resume=True)
        assert (tmp_path / "patch.toml").read_text() == edited
        assert errata.read_bytes() == errata_html(load_rules(sets="anomaly.vp=-9"))
    assert capsys.readouterr().err.count("errata.html is left as it was") == 1


def test_a_stage_keeps_to_its_time_whatever_the_speed(monkeypatch):
    for speed in (20, 20_000):
        clock = [0.0]
        monkeypatch.setattr(budget.time, "monotonic", lambda clock=clock: clock[0])
        timed = budget.Budget(math.inf, 100, lambda _: None)
        timed.start(0, 0)
        for units in timed.slices(0, 0.5, 0, 4):
            clock[0] += 4 * units / speed
        assert 50 <= clock[0] < 50.5


def test_a_stage_that_begins_late_still_gets_half_of_its_time(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(budget.time, "monotonic", lambda: clock[0])
    timed = budget.Budget(math.inf, 100, lambda _: None)
    timed.start(0, 105)
    for units in timed.slices(0.9, 1, 0, 1):
        clock[0] += units / 1000
    assert 5 <= clock[0] < 5.1


def test_the_interval_of_the_largest_gap_holds_the_truth():
    board, chance = Scoreboard(load_rules(), [4]), np.random.default_rng(1)
    for rates, truth in (([0.25] * 4, 0), ([0.28, 0.28, 0.22, 0.22], 0.03)):
        held = []
        for wins in chance.multinomial(2000, rates, 200):
            sums = board.empty()
            sums[:4] = np.column_stack([[2000] * 4, wins, wins])
            gap = largest_gap(board, sums, ["paths"])
            held.append(gap.low <= truth <= gap.high and gap.high - gap.low < 0.06)
        assert np.mean(held) >= 0.92


def test_the_scoreboard_agrees_with_a_run():
    match = options.make_match(strategy="random", players=3, seed=2)
    [results] = play_many([Assignment(match, 0, 200)], 1)
    board, players = Scoreboard(match.rulebook, [3]), run_match(match, 200, jobs=1).players
    counted = rate_table(board.table(board.count(3, results.players)), "win_rate").set_index("group")
    for by in ("path", "leader", "condition", "seat"):
        for row in win_rates(players, by).to_dict("records"):
            own = counted.loc[f"Seat {row[by]}" if by == "seat" else row[by]]
            assert (own["games"], own["low"]) == (row["games"], pytest.approx(row["low"]))


def test_levers_stay_within_the_rules_and_can_undo_a_change():
    allow = ["start", "evacuation", "Paths.*.Start.Gold=+-1", "evacuation.cap=20..40:10", "seats"]
    levers = {lever.key: lever.values for lever in read_levers(allow, load_rules(sets=PLANTED), [4])}
    assert levers["paths.dominance.start.water"] == (3, 4, 5, 6, 7, 8, 10, 11, 12)
    assert levers["paths.harmony.start.neutronium"] == (1, 2)
    assert levers["paths.salvation.start.gold"] == (1, 3)
    assert levers["conditions.the_power_of_unity.bonus_vp"] == (2, 3)
    assert levers["evacuation.cap"] == (20, 40)
    assert levers["game.seat_water.4"] == (0, 1, 3, 4, 5)


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("paths.harmony.start.water", 5, "Harmony starts with 5 Water, not 6"),
        ("paths.progress.start.energy_cores", 1, "Progress starts with 1 Energy Core, not 4"),
        ("conditions.masters_of_time.vp", 6, "Masters of Time (Salvation) gives 6 VP for evacuating, not 4"),
        ("game.seat_water.4", 3, "Seat 4 starts with 3 extra Water, not 2"),
        (
            "game.seat_water",
            [0, 2, 3, 4],
            "The seats start with 0, 2, 3 and 4 extra Water, not 0, 1, 1 and 2",
        ),
    ],
)
def test_an_edit_is_told_in_words(key, value, words):
    assert edit_in_words(load_rules(), key, value) == words


def test_a_patch_file_holds_the_rules_that_it_started_from(tmp_path):
    start = load_rules([EXAMPLES / "new-components.toml", EXAMPLES / "first-edition.toml"], ["anomaly.vp=-4"])
    start = start.changed({"buildings.406.passive.anomaly_vp": 0})
    patch = {"game.seat_water.2": 0, "paths.harmony.start.water": 5}
    (tmp_path / "patch.toml").write_text(patch_text(start, patch, ["two\nlines"]))
    assert load_rules([tmp_path / "patch.toml"]).values == start.changed(patch).values


@pytest.mark.parametrize(
    ("start", "patch"),
    [
        ("paths.dominance.start.neutronium = 3", {"paths.dominance.start.neutronium": 0}),
        ("leaders.zaida.start.water = 3", {"leaders.zaida.start.water": 0}),
        ('leaders.zaida.cost = "4 water"', {"leaders.zaida.cost.water": 2}),
        ('leaders.new = { name = "New", path = "harmony", start.water = 2 }', {"leaders.new.start.water": 0}),
        (
            'leaders.wolfe.on.mine = { cost = "1 water", gain = "1 vp" }',
            {"leaders.wolfe.on.mine.cost.water": 0},
        ),
    ],
)
def test_a_patch_that_undoes_a_change_does_so_on_top_of_it_too(write, start, patch):
    rulebook = load_rules([write("start.toml", start)])
    write("patch.toml", patch_text(rulebook, patch, []))
    assert load_rules(["start.toml", "patch.toml"]) == load_rules(["patch.toml"]) == rulebook.changed(patch)


def test_the_command_on_real_games(tmp_path, capsys):
    given = "--strategy novice --style random --games 9000 --players 3,4 --edits 1 --seed 1 --jobs 1"
    given += " --set paths.progress.start.breakthroughs=9 --allow paths.*.start.breakthroughs=0..9:9"
    assert cli.main(["balance", *given.split(), "--out", str(tmp_path)]) == 0
    told = capsys.readouterr().out
    assert told.startswith("Without a patch, Progress with") and "Captain Wolfe less" in told
    assert "Progress starts with 0 Breakthroughs, not 9" in (tmp_path / "report.html").read_text("utf-8")
    assert load_rules([tmp_path / "patch.toml"]).changes() == [("paths.progress.start.breakthroughs", 1, 0)]
    table = pd.read_csv(tmp_path / "tables" / "patches.csv")
    assert set(table["played_by"]) == {"novice", "novice, retuned", "random"}
    assert table["games"].sum() < 9000


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("--allow paths.harmony.start.water=8..2", "empty range"),
        ("--allow paths.harmony.start.water=0..1000000", "values"),
        ("--allow paths.harmony.start.water=98..100", "0 to 99"),
        ("--allow paths.harmony.start.active", "hold a number"),
        ("--allow paths.harmony.start.watr", "did you mean"),
        ("--allow nothing.*", "matches no number"),
        ("--allow *", "can be searched"),
        ("--even colours", "--even"),
        ("--edits 0", "--edits must be"),
        ("--games 10", "--games must be"),
        ("--tolerance much", "--tolerance"),
        ("--style chronobot", "Chronobot"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(given, message, tmp_path, capsys):
    assert cli.main(["balance", *given.split(), "--out", str(tmp_path / "out")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line and not (tmp_path / "out").exists()
