import errno
import os
import shlex
import signal
import subprocess
import sys
import time
import tomllib
from dataclasses import replace

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import anasim
import cli
from analysis.engine import options, terminal
from analysis.runs import recording
from simcore.errors import GameError
from simcore.runtime import folders, store

QUICK = "run --games 20 --strategy random --seed 5 --no-report"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def modules_loaded_by(*lines):
    script = f"import cli, sys\nfor words in {[shlex.split(line) for line in lines]}: cli.main(words)\n"
    script += "print('\\n', *sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines()[-1].split())


def test_run_prints_win_rates_and_stores_tables_under_reports(command, tmp_path):
    status, out, err = command(QUICK)
    assert status == 0
    assert all(word in out for word in ("seed 5", "Harmony", "Salvation", "95% interval", "25.0%"))
    assert "Strategy" not in out
    assert "Seed 5" in err
    (folder,) = (tmp_path / "reports").iterdir()
    assert len(pd.read_parquet(folder / "players")) == 80
    assert not (folder / "report.html").exists()
    assert command(QUICK)[0] == 0
    assert len(list((tmp_path / "reports").iterdir())) == 2


def test_the_stored_command_plays_the_same_games(command):
    assert command("run --games 9 --strategy random --leaders wolfe --boards b --no-report --out a")[0] == 0
    first = anasim.open_run("a")
    assert command(first.info["command"].removeprefix("anasim") + " --no-report --out b")[0] == 0
    assert_frame_equal(anasim.open_run("b").players, first.players)


def test_run_writes_the_report_and_report_writes_it_again(command, tmp_path):
    page = tmp_path / "a" / "report.html"
    assert command("run --games 20 --strategy random --seed 5 --out a")[0] == 0
    page.unlink()
    status, out, _ = command("report a")
    assert (status, out) == (0, f"Report: {page.relative_to(tmp_path)}\n")
    assert "Harmony" in page.read_text(encoding="utf-8")


def test_mixed_strategies_get_a_table_with_names_as_plain_text(command, monkeypatch):
    name_apart, names = options.name_apart, ["[/bold]x", "[red]:cat:"]
    monkeypatch.setattr(
        options,
        "name_apart",
        lambda entrants: name_apart(replace(e, name=name) for e, name in zip(entrants, names, strict=True)),
    )
    status, out, _ = command(f"{QUICK} --strategy random")
    assert status == 0
    assert all(word in out for word in ("2 players", "Strategy", *names))


def test_a_terminal_gets_a_bar(command, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "20 of 20 games" in command(QUICK)[2]


def test_compiling_is_announced_once(monkeypatch, capsys):
    listeners = []
    monkeypatch.setattr(terminal, "on_compile", listeners.append)
    terminal.announce_compiling.__wrapped__()
    assert capsys.readouterr().err == ""
    for listener in listeners * 2:
        listener()
    assert capsys.readouterr().err.count("Compiling") == 1


def test_the_printed_rules_read_back_as_no_change(command, tmp_path):
    status, out, _ = command("rules")
    assert (status, tomllib.loads(out)["anomaly"]["vp"]) == (0, -3)
    (tmp_path / "all.toml").write_text(out, encoding="utf-8")
    assert command(f"{QUICK} --rules all.toml --out a")[0] == 0
    assert anasim.open_run("a").info["rule_changes"] == []
    assert tomllib.loads(command("rules --set anomaly.vp=-5")[1])["anomaly"]["vp"] == -5


def test_no_arguments_gives_help(command):
    status, out, _ = command("")
    assert status == 0
    assert all(name in out for name in cli.anasim.commands)


RUN = "run --strategy random"
BAD_INPUT = {
    f"{RUN} --games 0": "--games",
    f"{RUN} --games 1.5": "--games",
    f"{RUN} --games lots": "lots",
    f"{RUN} --players 5": "--players",
    f"{RUN} --players 1": "--players",
    f"{RUN} --seed -1": "--seed",
    f"{RUN} --seed {2**63}": "--seed",
    f"{RUN} --jobs 0": "--jobs",
    f"{RUN} --boards c": "--boards",
    f"{RUN} --leaders wolf3": "Wolfe",
    f"{RUN} --leaders haulani,zaida": "both lead Harmony",
    f"{RUN} --leaders wolfe,wolfe": "twice",
    f"{RUN} --leaders wolfe --set leaders.wolfe.deal=never": "out of the game",
    f"{RUN} --leaders wolfe --set leaders.samira.deal=always": "out of the game",
    f"{RUN} --paths harmony,harmony": "twice",
    f"{RUN} --paths ,": "empty",
    f"{RUN} --paths '[/x]\nharmony'": "[/x]",
    f"{RUN} --paths harmony,progress,salvation --players 2": "3 Paths",
    f"{RUN} --paths harmony,progress --leaders wolfe": "3 Paths",
    f"{RUN} --strategy random --players 3": "2 times for 3 players",
    f"{RUN} --set anomaly.vpp=1": "anomaly.vp",
    f"{RUN} --set anomaly.vp": "anomaly.vp",
    f"{RUN} --rules absent.toml": "absent.toml",
    f"{RUN} --out full": "holds files",
    f"{RUN} --out full/notes.txt": "is a file",
    f"{RUN} --out full/notes.txt/a/b": "cannot be written",
    f"{RUN} --out new/{'x' * 300}": "cannot be written",
    f"{RUN} --out ''": "empty",
    f"{RUN} --games 1e12": "room for about",
    f"{RUN} --precision 2": "2%",
    f"{RUN} --scheduler ''": "tcp://HOST",
    f"{RUN} --scheduler 127.0.0.1:99999": "tcp://HOST",
    "run --resume": "--out",
    "run --resume --out absent": "no such folder",
    "run --resume --out full": "no run.json",
    "run --resume --out full --seed 1 --games 5": "holds files",
    "run --resume --out broken": "damaged",
    f"{RUN} --game 5": "--games",
    f"{RUN} --games": "--games",
    "run --strategy randum --out new/folder": "random",
    "rnu": "rnu",
    "report": "DIR",
    "report absent": "no such folder",
    "report full": "no run.json",
    "report full/notes.txt": "is a file",
    "report broken": "damaged",
    "rules --set nothing=1": "nothing",
}


@pytest.fixture
def clutter(tmp_path):
    for file in (tmp_path / "full" / "notes.txt", tmp_path / "broken" / "run.json"):
        file.parent.mkdir()
        file.write_text('{"format": 1, "se')
    return set(tmp_path.rglob("*"))


@pytest.mark.parametrize(("line", "words"), BAD_INPUT.items(), ids=[line[:70] for line in BAD_INPUT])
def test_bad_input_gets_one_line_and_leaves_nothing(command, clutter, tmp_path, line, words):
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert set(tmp_path.rglob("*")) == clutter


def test_help_rules_and_bad_input_load_no_numba(clutter):
    loaded = modules_loaded_by("--help", "run --help", "rules", *BAD_INPUT)
    assert "analysis.commands.run.command" in loaded
    assert not loaded & {"numba", "simcore.anachrony.driving.batch", "pandas", "matplotlib"}


def test_a_run_without_a_report_loads_no_pandas():
    loaded = modules_loaded_by(QUICK)
    assert "analysis.commands.run.standings" in loaded
    assert not loaded & {"pandas", "matplotlib", "scipy.stats", "distributed"}


def test_a_folder_without_write_permission_is_bad_input(command, tmp_path, monkeypatch):
    def refuse(_):  # permissions would not stop root
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(folders.filelock.FileLock, "acquire", refuse)
    assert command(f"{QUICK} --out a/b") == (
        2,
        "",
        f"anasim: --out a{os.sep}b cannot be written: Permission denied\n",
    )
    assert not any(tmp_path.iterdir())


def test_a_damaged_chunk_is_bad_input(command, tmp_path):
    command(f"{QUICK} --out a")
    store.chunk_path(tmp_path / "a", "players", range(20)).write_text("?")
    status, _, err = command("report a")
    assert (status, err.count("\n")) == (2, 1)
    assert "is damaged" in err


@pytest.mark.parametrize("error", [GameError("game 7 of seed 5 is endless"), OSError(28, "No space left")])
def test_a_failure_in_play_is_one_line_and_keeps_the_games_before_it(command, monkeypatch, error):
    play = recording.play

    def fail_at_game_7(match, *_):
        yield from play(match, 0, 7)
        raise error

    monkeypatch.setattr(recording, "play", fail_at_game_7)
    hint = "; --resume plays the rest" * isinstance(error, OSError)
    told = f"anasim: {error.args[-1]}; 7 finished games are in a{hint}\n"
    assert command(f"{QUICK} --out a") == (1, "", told)
    assert anasim.open_run("a").games_played == 7


def test_an_interrupt_is_told_as_one_though_the_terminal_is_gone(monkeypatch):
    def fail(error):
        def call(*_, **__):
            raise error

        return call

    monkeypatch.setattr(anasim.run, "perform", fail(KeyboardInterrupt()))
    monkeypatch.setattr(sys.stderr, "write", fail(OSError(errno.EIO, "Input/output error")))
    assert cli.main(["run"]) == 130


posix = pytest.mark.skipif(os.name != "posix", reason="sends signals, and closes pipes")


@posix
def test_tables_and_page_are_written_though_nobody_reads_the_terminal(tmp_path):
    words = [sys.executable, "-m", "anasim", *shlex.split("run --games 20 --strategy random --out a")]
    reading, writing = os.pipe()
    os.close(reading)
    assert subprocess.run(words, stdout=writing, stderr=writing).returncode == 0
    os.close(writing)
    assert (anasim.open_run("a").games_played, (tmp_path / "a" / "report.html").is_file()) == (20, True)


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_exits_130_and_leaves_a_partial_run(tmp_path, name):
    number = getattr(signal, name)
    words = [sys.executable, "-m", "anasim", *shlex.split(f"{QUICK} --games 10M --out a")]
    with subprocess.Popen(
        words,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # background jobs ignore it
    ) as process:
        try:
            assert any("Seed 5" in line for line in process.stderr)
            while process.poll() is None and not list(tmp_path.glob("a/builds/*.parquet")):
                time.sleep(0.05)
            process.send_signal(number)
            err = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    run = anasim.open_run("a")
    assert process.returncode == 130
    assert err.splitlines()[-1].startswith(
        f"anasim: interrupted; {run.games_played:,} finished games are in a"
    )
    assert run.partial
    assert pd.read_parquet("a/games").game.tolist() == list(range(run.games_played))
    assert len(pd.read_parquet("a/players")) == 4 * run.games_played
    assert sum(file.stat().st_size for file in tmp_path.glob("a/*/*")) < 450 * run.games_played
