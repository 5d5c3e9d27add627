"""The report of a run, usual and unusual."""

import re
import shutil

import pandas as pd
import pytest

from analysis.commands.report import gathering, spare
from analysis.commands.report.assembly import report_page, write_report
from analysis.commands.report.gathering import gather
from analysis.commands.run.command import open_run
from analysis.pages.model import Findings, Note
from analysis.pages.writing import write_page
from anasim import estimates
from simcore.errors import BadInput
from tests import invented


def html_of(run):
    return (run.folder / "report.html").read_text(encoding="utf-8")


def table_of(run, name):
    return pd.read_csv(run.folder / f"tables/{name}.csv", dtype={"item": str})


def top(page):
    """The findings' headlines, and the rest of the first section's text."""
    blocks = page.sections[0].blocks
    headlines = [item.headline for block in blocks if isinstance(block, Findings) for item in block.items]
    rest = [
        block.text if isinstance(block, Note) else block for block in blocks if isinstance(block, Note | str)
    ]
    return headlines, " ".join(rest)


def test_the_page_opens_with_the_largest_finding(reported):
    html = html_of(reported)
    assert re.search("<li><strong>(.*?):", html)[1] == "Harmony wins too often"
    assert "Almost never built, even when on offer: Lab 415." in html
    assert "The doubt that remains is the players" in html


def test_the_page_names_its_rules_players_seed_and_command(reported):
    html = html_of(reported)
    assert all(text in html for text in ("seed 7", "standard", reported.info["command"], "anomaly.vp"))
    assert table_of(reported, "rule_changes").set_index("key").loc["anomaly.vp"].tolist() == ["-3", "-4"]


@pytest.mark.parametrize("by", ["path", "leader"])
def test_win_rate_tables_keep_their_interface(reported, by):
    table, wins = table_of(reported, f"win_rate_by_{by}"), reported.players.groupby(by, observed=True)["win"]
    assert list(table.columns[:5]) == [by, "games", "win_rate", "low", "high"]
    assert list(table["games"]) == list(wins.size())
    assert list(table["win_rate"]) == pytest.approx(list(wins.mean()))


def test_every_superproject_and_building_is_listed(reported):
    kinds = ("power_plants", "factories", "life_supports", "labs")
    assert sum(len(table_of(reported, kind)) for kind in kinds) == 60
    assert len(table_of(reported, "win_rate_by_superproject")) == 18
    assert "not their effect" in (reported.folder / "figures/win_rate_by_superproject.svg").read_text("utf-8")


def test_every_chart_is_saved_twice_with_its_numbers(reported):
    def stems(pattern):
        return {path.stem for path in reported.folder.glob(pattern)}

    assert (
        stems("figures/*.svg")
        == stems("figures/*.png")
        == stems("tables/*") - {"comparisons", "rule_changes"}
    )


def test_the_page_is_small_and_refers_to_no_other_file(reported):
    html = html_of(reported)
    assert len(html.encode()) < 1_000_000
    assert not re.findall(r'(?:src|href)="(?!data:|#)', html)
    assert set(re.findall('href="#(.*?)"', html)) <= set(re.findall(' id="(.*?)"', html))


def test_awkward_names_stay_text(reported):
    assert "<b>" not in html_of(reported)
    assert "&lt;b&gt;x&lt;/b&gt;" in (reported.folder / "figures/win_rate_by_leader.svg").read_text("utf-8")
    assert ">$x^$<" in (reported.folder / "figures/superprojects_built.svg").read_text("utf-8")
    assert list(table_of(reported, "win_rate_by_strategy")["strategy"]) == ["'=1+1", "standard"]


def test_writing_it_again_gives_the_same_bytes(reported, tmp_path):
    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    copy = shutil.copytree(reported.folder, tmp_path / "copy")
    assert write_report(open_run(copy)) == copy / "report.html"
    assert contents(copy) == contents(reported.folder)


def test_many_small_batches_give_the_same_estimates_as_one(tmp_path, monkeypatch):
    run = invented.stored_run(tmp_path, 180, chunk=10)
    whole = gather(run)
    monkeypatch.setattr(gathering, "BATCH_GAMES", 10)
    for name, table in gather(run).items():
        pd.testing.assert_frame_equal(table, whole[name], obj=name)


def test_a_second_process_changes_nothing_and_damage_is_still_named(tmp_path, monkeypatch):
    run = invented.stored_run(tmp_path, 180, chunk=10)
    monkeypatch.setattr(gathering, "BATCH_GAMES", 40)
    alone = write_report(run).read_bytes()
    monkeypatch.setattr("analysis.commands.report.spare.LONG_RUN", 100)
    with spare.spare_for(spare.games_asked(run.info)) as early, spare.spare_for(180) as later:
        assert early is later
        assert open_run(tmp_path).report().read_bytes() == alone
    for chunk in (tmp_path / "builds").iterdir():
        chunk.write_bytes(b"")
    with pytest.raises(BadInput, match="damaged"):
        open_run(tmp_path).report()


def test_merged_pairings_give_what_the_estimates_give_alone(tmp_path):
    run = invented.stored_run(tmp_path, 180)
    tables, players = gather(run), run.players
    for name, alone in {
        "paths": estimates.win_rates(players),
        "leader_gaps_by_condition": estimates.win_rate_gaps(players, "leader", ["path", "condition"]),
        "score_means": estimates.means(players, "score", "path"),
        "sources_by_path": estimates.score_sources(players),
        "evacuated": estimates.rates(players, "evacuation_era", ["path", "condition"]),
        "suffered": estimates.rates(players, "anomalies_suffered", ["path", "leader"]),
    }.items():
        pd.testing.assert_frame_equal(tables[name], alone, obj=name)


@pytest.mark.parametrize("strategies", [("standard",) * 4, ("standard", "chronobot")])
def test_one_game_with_nobody_evacuating_cannot_tell(tmp_path, strategies):
    page = report_page(invented.stored_run(tmp_path, 1, strategies, evacuating=0))
    headlines, text = top(page)
    assert not headlines
    assert re.search(r"With 1 game, this run cannot tell .* takes about [\d,]+ games", text)
    html = write_page(page, tmp_path).read_text(encoding="utf-8")
    assert "Nobody evacuated" in html
    assert not re.search(r"\b(nan|inf|None)\b", re.sub("<[^>]*>", " ", html))


def test_a_partial_run_of_two_fixed_paths(tmp_path):
    page = report_page(invented.stored_run(tmp_path, 40, ("standard",) * 2, asked=1000, paths=[0, 2]))
    assert "This run is partial: it has 40 of its 1,000 games." in top(page)[1]
    tables = {exhibit.name: exhibit.table for exhibit in page.exhibits}
    assert tables["win_rate_by_path"].set_index("path")["fair"].to_dict() == {"Harmony": 0.5, "Progress": 0.5}
    assert "win_rate_by_strategy" not in tables


def test_losing_to_the_chronobot_is_no_fault_of_any_path(tmp_path, monkeypatch):
    whole = invented.tables(2000, strategies=("standard", "chronobot"))
    players = whole["players"]
    players["win"] = (players["path"].isna() == (players["game"] % 10 > 0)).astype(float)
    monkeypatch.setattr(invented, "tables", lambda *_, **__: whole)
    headlines, _ = top(report_page(invented.stored_run(tmp_path, 2000, ("standard", "chronobot"))))
    assert len(headlines) == 2
    assert all(headline.startswith("The strategy") for headline in headlines)


def test_a_run_without_a_large_gap_says_so(tmp_path):
    headlines, text = top(report_page(invented.stored_run(tmp_path, 3000), threshold=10))
    assert not headlines
    assert "Nothing is out of balance by 10 points" in text
    assert "cannot tell" not in text


@pytest.mark.parametrize("threshold", [-0.1, 100, float("nan"), "two", ""])
def test_a_threshold_must_be_points(reported, threshold):
    with pytest.raises(BadInput, match="threshold"):
        write_report(reported, threshold)
