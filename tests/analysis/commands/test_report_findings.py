"""A report's first screen: the picture, and each finding's text, cause, edit and range."""

import pickle
import shlex

import pandas as pd
import pytest

import anasim
import cli
from analysis.commands.report.advice import edit
from analysis.commands.report.assembly import report_page
from analysis.commands.report.causes import cause
from analysis.commands.report.gathering import gather
from analysis.commands.report.subjects import Subject, subject_of
from analysis.pages.charts import fairness_chart
from analysis.pages.model import Findings
from simcore.anachrony.rulebook import load_rules
from simcore.errors import BadInput
from tests import invented

ZAIDA = Subject("leaders", "Matriarch Zaida", True, "Patriarch Haulani")
UNITY = Subject("conditions", "The Power of Unity", True, "Industrial Revolution")


def favoured(column, name, weight=3):
    return lambda table: 1 + (weight - 1) * (table[column] == name)


def first_finding(page):
    [findings] = [block for block in page.sections[0].blocks if isinstance(block, Findings)]
    return findings.items[0], {line.label: line for line in findings.items[0].lines}


@pytest.mark.parametrize(
    ("column", "value", "name", "text", "key"),
    [
        ("leader", ZAIDA.name, ZAIDA.name, "pay 2 Water to hire 1 Worker", "leaders.zaida."),
        ("condition", UNITY.name, UNITY.name, "you need maximum Morale", "conditions.the_power_of_unity."),
        ("path", "Harmony", "Harmony", "6 Water", "paths.harmony.start."),
        ("seat", 4, "Seat 4", "2 extra Water", "game.seat_water"),
    ],
)
def test_a_planted_advantage_comes_first_with_its_text_and_an_edit(tmp_path, column, value, name, text, key):
    page = report_page(invented.stored_run(tmp_path, 2000, strength=favoured(column, value)))
    picture, (finding, lines) = page.sections[0].blocks[0], first_finding(page)
    rates = picture.table.set_index("group")["win_rate"]  # a weight of 3 against three of 1 wins half
    assert (len(rates), rates[name]) == (24, pytest.approx(0.5, abs=0.04))
    assert "other players would differ is unknown" in picture.how_to_read
    assert finding.headline.startswith(f"{name} wins too often")
    assert text in lines["Its text"].text
    assert lines["Untested edit"].command.startswith(f"anasim compare --set {key}")
    assert shlex.split(lines["More"].command) == ["anasim", "why", name, "--strategy", "standard"]


@pytest.mark.parametrize(
    ("rates", "blamed"), [((0.37, 0.12), "A"), ((0.12, 0.37), "B"), ((0.26, 0.12), "B"), ((0.1, 0.2), "A")]
)
def test_of_two_leaders_the_weaker_is_named_only_if_it_is_much_further_from_fair(rates, blamed):
    row = {"kind": "Leader", "subject": "A", "against": "B", "win_rate": rates[0], "other_win_rate": rates[1]}
    subject = subject_of(row, 0.25)
    assert (subject.name, subject.too_strong) == (blamed, rates["AB".index(blamed)] > 0.25)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Zaida gets 6 VP more from Morale, and The Power of Unity never fails to evacuate."""
    whole = invented.tables(3000)
    players = whole["players"]
    players["vp_morale"] += 6 * (players["leader"] == ZAIDA.name)
    players.loc[players["condition"] == UNITY.name, "evacuation_era"] = 5
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(invented, "tables", lambda *_, **__: whole)
        return gather(invented.stored_run(tmp_path_factory.mktemp("planted"), 3000))


def test_a_likely_cause_names_what_was_planted_and_nothing_else(planted):
    told = cause(ZAIDA, planted, {})
    source, size = told.text.partition("leads most in ")[2].split()[:2]
    assert (told.label, source, float(size[1:])) == ("Likely cause", "Morale", pytest.approx(6, abs=0.3))
    assert told.text.count("VP)") == 1
    assert "evacuate in 100.0" in cause(UNITY, planted, {}).text
    assert cause(Subject("paths", "Progress", True), planted, {}).text.startswith("No source of points")


@pytest.mark.parametrize(("zaida", "label"), [(0.2, "Cause"), (0.06, "Likely cause"), (-0.2, "Likely cause")])
def test_an_experiment_is_the_cause_only_if_it_surely_points_the_same_way(planted, zaida, label):
    worth = pd.DataFrame({"leader": [ZAIDA.name, ZAIDA.rival], "win": [zaida, 0.05]})
    worth = worth.assign(win_low=worth["win"] - 0.01, win_high=worth["win"] + 0.01)
    told = cause(ZAIDA, planted, {"leaders": worth})
    assert (told.label, "worth 20.0 ± 1.0 points" in told.text) == (label, label == "Cause")


@pytest.mark.parametrize("sets", [[], ["leaders.wolfe.name=A wolf"]])
@pytest.mark.parametrize("subject", [ZAIDA, Subject("seats", "Seat 1", True)])
def test_an_edits_command_plays_the_runs_own_game(subject, sets, write, tmp_path, no_figures):
    rules = write("my rules.toml", "anomaly.vp = -4\n")
    run = anasim.run(2, players=3, strategy="random", rules=rules, set=sets, jobs=1)
    words = shlex.split(edit(run, subject, None)[0].command)[1:]
    assert cli.main([*words, "--games", "10", "--jobs", "1", "--out", str(tmp_path / "out")]) == 0
    given = list(zip(words[1::2], words[2::2], strict=True))
    assert {("--players", "3"), ("--strategy", "random"), ("--rules", str(rules))} <= set(given)
    assert (("--variant", f"now:{sets[0]}") if sets else ("--baseline", str(rules))) in given


def test_runs_beside_it_give_each_rate_its_range(tmp_path, no_figures):
    def played(name, weight):
        strength = favoured("seat", 1, weight)
        return invented.stored_run(tmp_path / name, 2000, (name,) * 4, strength=strength)

    run, *others = played("A", 3), played("B", 1), played("C", 9)  # seat 1 wins 50%, 25% and 75%
    assert cli.main(["report", str(run.folder), *(f"--beside={each.folder}" for each in others)]) == 0
    seat = pd.read_csv(run.folder / "tables/fairness.csv").set_index("group").loc["Seat 1"]
    assert list(seat[["range_low", "win_rate", "range_high"]]) == pytest.approx([0.25, 0.5, 0.75], abs=0.03)
    told = f"{seat['range_low']:.1%} (B) to {seat['range_high']:.1%} (C)"
    html = (run.folder / "report.html").read_text(encoding="utf-8")
    assert html.count(told) == 3  # in the finding, the picture's table and the seats'
    assert "range" not in (run.folder / "tables/win_rate_by_seat.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("other", "complaint"),
    [
        ({"strategies": ("B",) * 3}, "other --players"),
        ({"strategies": ("B",) * 4, "rulebook": load_rules(sets="anomaly.vp=-4")}, "other rules"),
        ({}, "runs of other players"),
    ],
)
def test_a_run_beside_it_must_differ_in_its_players_alone(tmp_path, other, complaint):
    run = invented.stored_run(tmp_path / "a", 5)
    with pytest.raises(BadInput, match=complaint):
        run.report(beside=invented.stored_run(tmp_path / "b", 5, **other))
    assert not (run.folder / "report.html").exists()


def test_the_picture_draws_a_plain_table_and_hollows_what_may_be_luck():
    table = pd.DataFrame(
        {"kind": "seats", "group": ["Seat 1", "Seat 2"], "path": "", "win_rate": [0.7, 0.45], "fair": 0.5}
    )
    figure = fairness_chart(table.assign(low=table["win_rate"] - 0.1, high=table["win_rate"] + 0.1))
    [bars] = pickle.loads(pickle.dumps(figure)).axes[0].collections
    assert [sorted(set(bar.vertices[:, 0])) for bar in bars.get_paths()] == [[0.5, 0.7], [0.45, 0.5]]
    assert [tuple(fill) == (1, 1, 1, 1) for fill in bars.get_facecolors()] == [False, True]
