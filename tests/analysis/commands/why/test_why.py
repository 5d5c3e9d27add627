"""The command as a whole: its page, its typical game, its openings, resuming, and bad input."""

import html
import re

import pandas as pd
import pytest

import anasim
from analysis.commands.why.openings import try_openings
from analysis.commands.why.parts import parts_of
from analysis.commands.why.subject import ENDGAME, find_subject, subjects
from analysis.engine.options import make_match
from analysis.engine.workspace import Workspace
from simcore.anachrony import names as n
from simcore.anachrony.driving import openings as o
from tests.helpers import interrupt_after
from tests.new_cards import MODULE, leader


def test_the_page_has_every_part_and_its_commands_work_as_printed(command, tmp_path, no_figures):
    options = dict(games=40, seed=1, strategy="random", jobs=1, set={"leaders.zaida.name": "<b>Zaida"})
    with pytest.raises(KeyboardInterrupt):
        anasim.why("zaida", out="why", progress=interrupt_after(300), **options)
    status, printed, _ = command("why --resume --out why --jobs 1")
    assert status == 0
    tables = {file.stem: pd.read_csv(file) for file in (tmp_path / "why" / "tables").iterdir()}
    assert tables.keys() >= {
        "standing",
        "edits",
        "causes",
        "parts",
        "income",
        "actions",
        "circumstances",
        "openings",
    }
    sources = tables["sources"]
    assert list(sources) == ["source", "vp", "others_vp", "difference", "low", "high"]
    assert sources["difference"].abs().is_monotonic_decreasing
    for name, column in (("zaida", "vp"), ("haulani", "others_vp")):
        players = anasim.run(**options | {"games": 80}, leaders=name).players
        assert sources[column].sum() == pytest.approx(players.query("path == 'Harmony'")["score"].mean())

    page = (tmp_path / "why" / "report.html").read_text(encoding="utf-8")
    assert "<b>Zaida" not in page and "&lt;b&gt;Zaida" in page
    play, tell = (
        html.unescape(re.search(f"anasim ({start}[^<]*)", page)[1]) for start in ("run ", "replay reports")
    )
    assert command(f"{play} --jobs 1")[0] == 0
    told = command(tell)
    assert (
        told == command(re.search("anasim (replay .*)", printed)[1].replace("\\", "/"))
        and "<b>Zaida" in told[1]
    )


def test_a_planted_opening_is_found_and_measured_again_on_other_games():
    """A Leader scores for having more Gold than anything but a Warp tile can give."""
    card = leader("ilse", on__warp__gain="20 vp", on__warp__if="50 gold", on__warp__limit="game")
    changes = card | {"warp.tiles.gold": 50, "game.eras": 2, "game.impact_era": 1}
    match = make_match(seed=1, strategy="random", leaders="ilse", set=changes)
    openings = {
        "no tile": o.Opening(o.WARP_TILE, n.NONE),
        "gold": o.Opening(o.WARP_TILE, n.GOLD),
        "never legal": o.Opening(o.POWER_UP, 9),
    }
    with Workspace(jobs=1) as work:
        tables = try_openings(work, find_subject("ilse", match), match, openings, 600)
    tried, again = (tables[name].set_index("opening") for name in ("openings_tried", "openings"))
    assert list(again.index) == ["gold", "no tile"] and again["verdict"]["gold"] == "sure"
    assert 10 < again["vp_low"]["gold"] and 0 < again["over_free"]["gold"] < again["vp"]["gold"]
    assert again["vp"]["gold"] != tried["vp"]["gold"]
    assert tried["verdict"]["never legal"] == "changed no game" and pd.isna(tried["vp"]["never legal"])


def test_an_endgame_card_that_one_path_always_wins_tilts_the_game():
    changes = {"endgame_cards.water.vp": 12, "paths.salvation.start.water": 99}
    found = anasim.why("most water", 150, seed=1, strategy="random", set=changes, jobs=1)
    assert "tilts the game" in found.summary and "move Salvation's win rate most" in found.summary
    assert found.table["vp"][0] == pytest.approx(12 / 4, abs=0.1)


def test_a_harsh_anomaly_tile_is_told_and_made_milder():
    changes = MODULE | {f"anomaly_tiles.x{tile:02}.deal": "never" for tile in (*range(1, 9), *range(13, 17))}
    harsh = {"anomaly_tiles.x09.vp": -20, "variable_anomalies.remover_cost": "99 water"}
    found = anasim.why("x09", 250, seed=1, strategy="random", set=changes | harsh, jobs=1)
    assert (
        found.summary.startswith("- X09 is too harsh")
        and "deficit: “\N{MINUS SIGN}20 printed VP”" in found.summary
    )
    assert found.tables["edits"]["set"].tolist() == ["anomaly_tiles.x09.vp=-4"]


def test_every_subject_is_found_by_its_name_and_cut_into_parts():
    match = make_match(boards="b", set=MODULE)
    for subject in list(subjects(match.rulebook)):
        if subject.kind in ("paths", "leaders") or subject.key in ("114", "x02", "rescue_pods", "1"):
            assert find_subject(subject.name.upper(), match) == subject
        if subject.kind != ENDGAME and (not subject.is_card or subject.code % 4 == 0):
            assert parts_of(subject, match), subject


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "give the NAME"),
        ("zaide", "did you mean Matriarch Zaida?"),
        ("seat 4 --players 3", "a game of 3 players has no Seat 4"),
        ("zaida --leaders haulani", "in none of these games"),
        ("unity --paths harmony,progress", "in none of these games"),
        ("414 --set buildings.414.deal=never", "in none of these games"),
        ("x13", "modules.variable_anomalies=true"),
        ("zaida --strategy expert --strategy chronobot", "Chronobot"),
        ("zaida --games 1", "--games"),
    ],
)
def test_bad_input_is_told_before_anything_is_written(command, tmp_path, words, message):
    status, _, error = command(f"why {words} --out why")
    assert status == 2 and message in error and not (tmp_path / "why").exists()
