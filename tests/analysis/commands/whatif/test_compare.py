"""Comparing rule variants, and stored runs."""

import numpy as np
import pandas as pd
import pytest

import cli
from analysis.commands.compare import stored
from analysis.commands.compare.command import compare
from analysis.commands.compare.variants import Variant, read_variants
from analysis.commands.tunings import over_tunings
from analysis.engine import collecting
from analysis.engine.options import make_match, make_rulebook
from tests.helpers import run_match

QUICK = {"strategy": "random", "seed": 1, "games": 400, "jobs": 1, "boards": "b"}
# Harmony gets 10 VP more. Random players do not look at that, so they play the very same games.
TRACK = "boards.harmony_b.time_travel_vp"
RICH = f"{TRACK}={','.join(str(vp + 10) for vp in make_rulebook().get(TRACK))}"
COLUMNS = ["measure", "group", "baseline", "variant", "difference", "low", "high"]


def row(table, measure, group):
    return table.set_index(["measure", "group"]).loc[measure, group]


def played(games, chunk_games=10_000, **options):
    return run_match(
        make_match(**{"strategy": "random", "seed": 1, "boards": "b"} | options),
        games,
        chunk_games=chunk_games,
    )


@pytest.mark.parametrize("more", [{}, {"retune": True, "tunings": 3, "tuning_games": 100}])
def test_a_rule_set_against_itself_gives_exactly_zero(more):
    file = "examples/first-edition.toml"
    answer = compare(baseline=file, rules=file, strategy="novice", games=90, seed=1, jobs=1, **more)
    assert {"win_rate", "score", "evacuation_rate", "anomalies_suffered", "built", "eras"} <= set(
        answer.table["measure"]
    )
    assert (answer.table[["difference", "low", "high"]] == 0).all(axis=None)
    assert (answer.table["baseline"] == answer.table["variant"]).all()
    assert "exactly zero" in answer.summary
    assert ("Before adapting" in answer.summary) == bool(more)


def test_the_figures_are_those_of_two_runs(monkeypatch):
    monkeypatch.setattr(collecting, "CHUNK_GAMES", 150)
    change = {"paths.harmony.start.water": 12}
    table = compare(set=change, **QUICK).table
    runs = played(400), played(400, set=change)
    wins = [run.players.query("path == 'Harmony'").win.to_numpy() for run in runs]
    differences, found = wins[1] - wins[0], row(table, "win_rate", "Harmony")
    assert found["difference"] == pytest.approx(differences.mean())
    assert found["high"] - found["difference"] == pytest.approx(
        1.966 * differences.std(ddof=1) / 20, rel=1e-3
    )
    for side, run in zip(("baseline", "variant"), runs, strict=True):
        assert row(table, "eras", "all")[side] == pytest.approx(run.games.eras.mean())
        assert row(table, "built", "101")[side] == pytest.approx((run.builds.item == "101").sum() / 400)
        evacuated = run.players.evacuation_era.notna().mean()
        assert row(table, "evacuation_rate", "all")[side] == pytest.approx(evacuated)


def test_the_command_writes_its_files_and_how_to_get_them_again(tmp_path, capsys):
    name = "<b>=rich"
    answer = compare(variant={name: RICH, "same": "anomaly.vp=-3"}, **QUICK)
    assert list(answer.table.columns) == [*COLUMNS, "name"]
    assert not answer.table.query("name == 'same'")["difference"].any()
    assert "+10.00" in answer.summary
    assert "Pairing saved about" in answer.summary

    words = f"compare --variant <b>rich:{RICH} --boards b --strategy random --seed 1 --games 400"
    assert cli.main([*words.split(), "--out", str(tmp_path)]) == 0
    assert f"Report: {tmp_path / 'report.html'}" in capsys.readouterr().out
    effects = pd.read_csv(tmp_path / "effects.csv")
    assert list(effects.columns) == COLUMNS
    assert list(row(effects, "score", "Harmony")[COLUMNS[4:]]) == pytest.approx([10] * 3)
    assert row(effects, "score", "Captain Wolfe")["difference"] == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<b>rich" not in page
    assert f"--variant &#34;&lt;b&gt;rich:{RICH}" in page


def test_components_that_only_one_arm_has():
    answer = compare(rules="examples/new-components.toml", set="leaders.wolfe.deal=never", **QUICK)
    yard, wolfe = row(answer.table, "built", "Salvage Yard"), row(answer.table, "score", "Captain Wolfe")
    assert yard["baseline"] == 0 < yard["variant"]
    assert wolfe["baseline"] > 0 and np.isnan(wolfe["difference"])
    assert "not compared: Captain Wolfe and Keepers of the Spring" in answer.summary


def test_precision_is_reached_at_the_same_game_for_any_jobs():
    options = QUICK | {"set": RICH, "precision": "2%", "games": None}
    one, two = compare(**options), compare(**options | {"jobs": 2})
    pd.testing.assert_frame_equal(one.table, two.table, check_exact=True)
    harmony = row(one.table, "win_rate", "Harmony")
    assert 0.013 < harmony["high"] - harmony["difference"] <= 0.02
    assert "--games ran out" in compare(**options | {"games": 100}).summary


def test_stored_runs_are_paired_wherever_their_chunks_were_cut(monkeypatch):
    monkeypatch.setattr(stored, "CHUNK_GAMES", 150)
    answer = compare(played(400, 170), played(450, 64, set=RICH))
    pd.testing.assert_frame_equal(answer.table, compare(set=RICH, **QUICK).table, atol=1e-6)
    assert "Only those in both" in answer.summary


def test_runs_of_other_seeds_are_compared_as_independent():
    runs = played(400), played(300, seed=2)
    answer = compare(*runs)
    assert "cannot be paired, because their seeds differ (1 and 2)" in answer.summary
    assert "Pairing saved" not in answer.summary
    scores = [run.players.query("path == 'Harmony'").score for run in runs]
    found = row(answer.table, "score", "Harmony")
    assert found["difference"] == pytest.approx(scores[1].mean() - scores[0].mean())
    error = np.hypot(*(each.sem() for each in scores))
    assert found["high"] - found["difference"] == pytest.approx(1.96 * error, rel=0.01)


@pytest.mark.parametrize(
    ("differences", "half"), [((1, 2, 3), 4.303 / 3**0.5), ((2, 2, 2), 1.96 * 0.1 / 3**0.5)]
)
def test_the_spread_of_tunings_is_in_the_interval(differences, half):
    same = {"measure": "score", "group": "all", "kind": "all", "games": 9, "changed": 9, "baseline": 0}
    same |= {"error": 0.1, "unpaired_error": 0.2}
    table = over_tunings([pd.DataFrame([same | {"variant": d, "difference": d}]) for d in differences])
    assert list(table.loc[0, ["low", "high"]]) == pytest.approx([2 - half, 2 + half], abs=1e-3)


def test_ways_to_name_variants():
    texts = ["a/b.toml", "c:d.toml", "c: x.y=1:2", "e=f.toml", "x.y=2", r"C:\g"]
    assert list(read_variants(texts).items())[:4] == [
        ("b", Variant(["a/b.toml"], [])),
        ("c", Variant(["d.toml"], ["x.y=1:2"])),
        ("e", Variant(["f.toml"], [])),
        ("x.y=2", Variant([], ["x.y=2"])),
    ]
    assert list(read_variants(texts).values())[4] == Variant([r"C:\g"], [])
