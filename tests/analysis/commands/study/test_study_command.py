"""What all the studies share: the command, the folder and the page."""

import json
import shlex
import subprocess
import sys

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import cli
from analysis.commands.study.account import study_page
from analysis.commands.study.command import open_study, study
from analysis.commands.study.games import GAMES
from simcore.runtime.chunker import CHUNK_GAMES
from tests import ROOT


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: (cli.main(shlex.split(line)), *capsys.readouterr())


@pytest.mark.parametrize("game", GAMES)
def test_a_study_stores_its_tables_and_says_first_what_is_modelled(game, command, tmp_path):
    status, out, _ = command(f"study {game} --games 2000")
    (folder,) = (tmp_path / "reports").iterdir()
    assert status == 0 and "2,000 trials" in out
    assert ("made up" in " ".join(out.split())) == (game != "anachronism")
    page = (folder / "report.html").read_text("utf-8")
    assert page.index("Not modelled") < page.index("<h2>Findings")
    again = open_study(folder).info["command"].removeprefix("anasim ")
    assert command(f"{again} --jobs 3 --no-report --out again")[0] == 0
    assert not (tmp_path / "again/report.html").exists()
    for table in GAMES[game].tables:
        assert_frame_equal(pd.read_parquet(folder / table), pd.read_parquet(tmp_path / "again" / table))


@pytest.mark.parametrize("game", GAMES)
def test_compiled_trials_are_those_of_plain_python_wherever_they_start(game):
    match = GAMES[game].match(GAMES[game].load(), 7)
    trials, batch = match.trials, match.trials.batch()
    trials.play.function(trials.rules, batch, 7, 20, 4)
    compiled = match.player().play(0, 24)
    for number, trial in enumerate(batch.trials[:4], 20):
        for name, records in zip(GAMES[game].tables, compiled, strict=True):
            rows = records[records["game"] == number]
            plain = bytes(getattr(trial, name))[: rows.nbytes]
            rows["game"] = 0
            assert repr(rows.tolist()) == repr(type(rows)(len(rows), rows.dtype, plain).tolist())


@pytest.mark.parametrize("game", GAMES)
def test_it_is_extended_from_its_folder_alone(game, tmp_path):
    takes = GAMES[game].takes
    files = {takes: ROOT / "examples" / f"{game}-{takes}.csv"} if takes else {}
    study(game, 20, seed=1, out=tmp_path, **files)
    resumed, whole = study(games=40, out=tmp_path, resume=True), study(game, 40, seed=1, **files)
    assert all(resumed.table(name).equals(whole.table(name)) for name in GAMES[game].tables)


@pytest.mark.parametrize("game", GAMES)
def test_one_trial_makes_a_page(game):
    played = study(game, 1, seed=3)
    values = GAMES[game].load()
    page = study_page(played, GAMES[game], values, GAMES[game].account.estimate(values, played.chunks()))
    assert page.subtitle == "1 trial, seed 3" and page.exhibits


@pytest.mark.parametrize("game", GAMES)
def test_the_printed_rules_are_read_back(game, command, tmp_path):
    status, out, _ = command(f"study {game} --show-rules")
    (tmp_path / "rules.toml").write_text(out)
    assert status == 0 and "[readings]" in out
    assert GAMES[game].load(rules="rules.toml") == GAMES[game].load()


def test_report_writes_a_studys_page_again_from_its_folder_alone(command, tmp_path):
    (tmp_path / "mine.toml").write_text("[campaign]\nplayers = 2")
    assert command(f"study pers --games {CHUNK_GAMES + 1} --rules mine.toml --no-report --out a")[0] == 0
    (tmp_path / "mine.toml").unlink()
    max((tmp_path / "a/games").iterdir()).unlink()  # as a kill would leave it
    assert command("report a")[0] == 0
    page = (tmp_path / "a/report.html").read_text("utf-8")
    assert all(
        words in page for words in ("Glory for 2 players", "campaign.players", "16,384 trials (partial)")
    )
    status, _, err = command("replay a --game 0")
    assert status == 2 and "study" in err


@pytest.mark.parametrize(
    ("change", "words"),
    [({"study_format": 2}, "upgrade"), ({"rules": {}}, "missing"), ({"log": 1}, "damaged")],
)
def test_a_newer_or_damaged_study_is_refused(change, words, command, tmp_path):
    info = study("time-rings", 5, out=tmp_path / "a").info
    (tmp_path / "a/run.json").write_text(json.dumps(info | change))
    status, _, err = command("report a")
    assert status == 2 and words in err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chess", "anachronism"),
        ("warps-edge --games 0", "--games"),
        ("warps-edge --cards a.csv", "--cards is for anachronism"),
        ("warps-edge --set game.warp=3", "did you mean game.warps"),
        ("warps-edge --set game.draw=20", "needs a hand of 20"),
        ("time-rings --set price=hp", "did you mean readings.price"),
        ("time-rings --set hourglass.start=40", "cannot be more than hourglass.capacity"),
        ("anachronism --set duel.warriors=hector", "unknown warrior"),
        ("perseverance --plays none.csv", "no such file"),
        ("perseverance --set campaign.players=1", "from 2 to 4"),
    ],
)
def test_bad_input_is_one_line_and_leaves_nothing(line, words, command, tmp_path):
    status, out, err = command(f"study {line}")
    assert (status, out, err.count("\n")) == (2, "", 1) and words in err
    assert not any(tmp_path.iterdir())


def test_anachronys_commands_load_no_study(tmp_path):
    lines = ["--help", "rules", "run --games 2 --strategy random --no-report --out a"]
    script = f"import cli, sys\nassert not any(cli.main(line.split()) for line in {lines})\n"
    script += "import analysis.commands.report.assembly\nprint('\\n', *sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    loaded = set(done.stdout.splitlines()[-1].split())
    ours = {
        "analysis.commands.study",
        "strategies.studies",
        "simcore.studies.trials",
        "simcore.config.values",
        "openpyxl",
    }
    assert "simcore.anachrony" in loaded
    assert not loaded & (ours | {f"simcore.studies.{game.replace('-', '_')}" for game in GAMES})
