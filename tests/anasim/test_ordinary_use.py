"""What designers type, and the terminals and folders that they have."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import anasim
import cli
from analysis.engine.options import real_number, whole_number
from analysis.engine.setup import shell_word
from analysis.pages.tables import csv_of
from tests import ROOT

CARDS = "name,type,element,traits,initiative,ability\n"
QUICK = "--games 20 --strategy random --seed 1"


@pytest.mark.parametrize(
    "line, cause",
    [
        ("run --games 1.000", "ambiguous: for 1,000 write 1000"),
        ("run --games 2.500", "ambiguous: for 2,500 write 2500"),
        ("run --seed 1.000", "ambiguous"),
        ("study time-rings --games 10.000", "ambiguous"),
        ("sweep anomaly.vp=0..1.000", "takes whole numbers"),
        ("study anachrony", "anasim run"),
        ("run --rules anomaly.vp=-4", "with --set"),
        ("run --set mine.toml", "with --rules"),
        ("run --set 'buildings.301.gain=9 wake'", '"wake" takes no number'),
        ("run --set leaders.wolfe.name=Axe+ --set leaders.zaida.name=Axe++", "punctuation"),
        ("effects wolfe --paths harmony,progress", "Wolfe is in none of these games"),
        ("effects wolfe --players 2 --leaders haulani,valerian", "Wolfe is in none of these games"),
        ("effects wolfe --leaders samira", "Wolfe is in none of these games"),
        ("run --out \udcff", "not a name in UTF-8"),
    ],
    ids=ascii,
)
def test_a_slip_is_told_by_its_true_cause(command, line, cause):
    status, _, error = command(line)
    assert status == 2 and cause in error and error.count("\n") == 1
    assert not list(Path().iterdir())


def test_numbers_that_can_mean_only_one_thing_are_read():
    assert [whole_number(text, "", 2, 4) for text in ("3.000", "3.0")] == [3, 3]
    assert whole_number("1.500k", "", 1, 10**6) == 1500
    assert [real_number(text, "", 0.0, 5000.0) for text in ("0,5", "0,125", "12,5%")] == [0.5, 0.125, 0.125]
    with pytest.raises(anasim.BadInput):
        real_number("1,000", "", 0.0, 5000.0)


def test_python_callers_are_sent_to_the_right_argument_or_function(write):
    with pytest.raises(anasim.BadInput, match="as set="):
        anasim.run(rules={"anomaly.vp": -4})
    anasim.run(5, strategy="random", out="a")
    with pytest.raises(anasim.BadInput, match="open_run"):
        anasim.open_study("a")


@pytest.mark.parametrize(
    "rows, cause",
    [
        (
            "Cap,armor,Metall,,2,none",
            '"Cap": cards.cap.element has "Metall": did you mean Metal?',
        ),
        ("Cap,armor,,sheild,2,none", "did you mean shield?"),
        ("Cap,armor,,Haed,2,none", "did you mean head?"),
        ("Axe+,armor,,,2,none\nAxe++,armor,,,2,none", 'once as "Axe+": letter case and punctuation'),
    ],
)
def test_slips_on_a_card(command, write, rows, cause):
    status, _, error = command(f"study anachronism --show-rules --cards {write('a.csv', CARDS + rows)}")
    assert status == 2 and cause in error


def test_other_elements_and_traits_are_free(command, write):
    write("a.csv", CARDS + 'Null,armor,Fire,"Legs, army, helm",2,none')
    status, text, _ = command("study anachronism --show-rules --cards a.csv")
    assert status == 0 and '"Null"' in text and '"army"' in text


def test_cards_in_another_alphabet_are_not_garbled(command):
    Path("a.csv").write_bytes((CARDS + "Шлем,armor,,,2,none").encode("cp1251"))
    status, _, error = command("study anachronism --show-rules --cards a.csv")
    assert status == 2 and "UTF-8" in error


def test_effects_says_which_leaders_it_leaves_out(write):
    result = anasim.effects.perform(["wolfe", "zaida"], 20, paths="harmony,progress", strategy="random")
    assert list(result.tables["leaders"]["leader"]) == ["Matriarch Zaida"]
    assert any("Wolfe is in none" in paragraph for paragraph in result.details)


def test_groups_with_one_name_are_told_apart(write):
    write("all.toml", 'base = "random"')
    changes = ["anomaly.vp=-4", "conditions.masters_of_time.name=Harmony"]
    table = anasim.compare(games=30, seed=1, strategy=["all.toml", "random"], set=changes).table
    assert not table.duplicated(["measure", "group"]).any()
    assert {"all", "all (strategy)", "Harmony", "Harmony (condition)"} <= set(table["group"])


def test_a_superproject_is_not_mixed_up_with_the_total(write):
    named = {"superprojects.rescue_pods.name": "All of them"}
    places = anasim.effects("All of them", 60, seed=1, strategy="random", set=named)["places"]
    games = places.groupby("item")["games"].sum()
    assert games["All of them"] == games["All of them (Superproject)"] > 0


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_redirected_output_is_utf_8_whatever_the_system_prefers(write, encoding):
    write("named.toml", 'base = "standard"\nname = "Żółw \u2212 狼"\ndescription = "Żółw \u2212 狼"')
    script = "import cli\nfor line in __import__('sys').argv[1:]: cli.main(line.split())"
    lines = ["run --games 20 --strategy named.toml --strategy random --no-report", "strategies named.toml"]
    done = subprocess.run(
        [sys.executable, "-c", script, *lines, "run --set Żółw=1"],
        env=os.environ | {"PYTHONIOENCODING": encoding, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert done.stdout.count("Żółw \u2212 狼") >= 2 and "Żółw" in done.stderr


def test_a_csv_file_is_marked_for_excel_only_if_it_needs_that(tmp_path):
    table = pd.DataFrame({"leader": ["Zoë"], "games": [3]})
    (path := tmp_path / "a.csv").write_bytes(csv_of(table))
    assert path.read_bytes().startswith(b"\xef\xbb\xbfleader,")
    assert pd.read_csv(path).to_dict() == table.to_dict()
    assert csv_of(table.assign(leader="Zoe")).startswith(b"leader,")


def test_windows_expands_files_and_leaves_patterns(write):
    for name in ("b.toml", "a.toml", "reports"):
        write(name, "")
    typed = ["*.toml", "--only", "r*", "--allow", "*", "--only=r*", "x*"]
    assert cli.with_wildcards_expanded(typed) == ["a.toml", "b.toml", *typed[1:]]


@pytest.mark.parametrize(
    "text", ["my rules.toml", "a=1 gold; 2 water", "Nature's", r"C:\My files\a", "r*", "é"]
)
def test_a_printed_command_has_the_quotes_that_every_shell_takes(text):
    assert shell_word(text) == f'"{text}"'
    assert shlex.split(shell_word(text)) == [text]


def test_other_words_are_quoted_for_this_system(monkeypatch):
    texts = ['a=["x y"]', "C:\\my runs\\", "$5"]
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(" ".join(map(shell_word, texts))) == texts
    monkeypatch.setattr(sys, "platform", "win32")
    assert list(map(shell_word, texts)) == ['"a=[""x y""]"', '"C:\\my runs\\\\"', '"$5"']


def test_a_folder_with_only_a_file_manager_s_notes_is_empty(command, write):
    Path("a").mkdir()
    for name in (".DS_Store", "._a", "Thumbs.db", "desktop.ini"):
        write(f"a/{name}", "kept")
    assert command(f"run {QUICK} --no-report --out a")[0] == 0
    assert Path("a/.DS_Store").read_text(encoding="utf-8") == "kept"
    Path("b").mkdir()
    write("b/.hidden", "")
    assert "(.hidden)" in command(f"run {QUICK} --out b")[2]
