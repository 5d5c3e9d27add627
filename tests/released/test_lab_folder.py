"""A lab's folder must keep opening whole. Once released, never make its files again."""

import shutil
from pathlib import Path

import pytest

import anasim
import cli
from analysis.commands.playtests.reading import read_log
from analysis.lab.app import make_app
from analysis.lab.bench.history import History
from analysis.lab.bench.memory import Memory
from analysis.lab.opened import Lab
from analysis.lab.picture import settings
from analysis.lab.questions.stored import Questions
from analysis.lab.table.games import Games

VARIANT = "My variant"


@pytest.fixture
def lab(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("stored") / "format-1-lab", tmp_path / "anasim-lab")
    monkeypatch.chdir(tmp_path)
    with Lab("anasim-lab") as opened:
        yield opened


def test_the_bench_has_its_variant_its_undo_and_its_unsaved_text(lab):
    assert lab.variants.rulebook(VARIANT).changes() == [("leaders.zaida.cost", "2 water", "4 water")]
    History(lab, VARIANT).move(-1)
    assert lab.variants.rulebook(VARIANT).get("leaders.zaida.cost") == "3 water"
    memory = lab.service(Memory)
    assert (memory.last, memory.drafts[VARIANT, "leaders.zaida"].typed["gain"]) == (VARIANT, "2 hire")
    assert settings.load(lab.folder) == (settings.Settings(players="2", games="1000"), "")


def test_a_stopped_question_goes_on(lab, no_figures):
    question = Questions(lab.folder).named("1-price")
    assert (question.fault, question.state.ending) == ("", "")
    assert cli.main([*question.words_to_run(), "--jobs", "1"]) == 0
    assert "Zaida" in question.place("answer", "report.html").read_text(encoding="utf-8")


def test_a_finished_game_is_told_and_an_unfinished_one_goes_on(lab):
    assert [score["score"] for score in anasim.replay("anasim-lab/games/1.json", 0).scores] == [-14, 102]
    (game,) = read_log(lab.folder.find("playtests/*.csv"), lab.variants.rulebook(VARIANT)).games
    assert [player.score for player in game.players] == [-14, 102]
    assert "The advice" in make_app(lab).test_client().get("/table/games/1").text  # its review
    with lab.service(Games).changing(2) as sitting:
        before, live = len(sitting.saved.moves), sitting.history.live()
        sitting.play(live.name(live.legal()[0]))
    assert len(sitting.saved.moves) > before > 4
