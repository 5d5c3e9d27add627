"""`import anasim`, beside users' own files."""

import subprocess
import sys

import pytest

import anasim
from anasim._pin import PACKAGES


def python(folder, *words):
    return subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("name", anasim.__all__)
def test_every_public_name_loads(name):
    assert getattr(anasim, name).__name__ == name


def test_other_names_are_not_public():
    assert not hasattr(anasim, "make_match")


def test_importing_loads_nothing_heavy(tmp_path):
    loaded = python(tmp_path, "-c", "import anasim, sys; print(*sys.modules)").stdout.split()
    assert "anasim" in loaded
    assert not {"numba", "numpy", "pandas"} & set(loaded)


def test_a_script_called_analysis_beside_files_named_like_the_other_packages(tmp_path):
    script = "import anasim\nprint(anasim.run(2, strategy='random', seed=1).games_played)"
    (tmp_path / "analysis.py").write_text(script)
    (tmp_path / "simcore").mkdir()
    for file in ("strategies.py", "cli.py", "simcore/__init__.py"):
        (tmp_path / file).write_text("raise SystemExit('the wrong module')")
    assert python(tmp_path, "analysis.py").stdout == "2\n"
    assert "[anomaly]" in python(tmp_path, "-m", "anasim", "rules").stdout


@pytest.mark.parametrize("name", PACKAGES)
def test_a_module_that_is_already_imported_is_named(tmp_path, name):
    (tmp_path / f"{name}.py").touch()
    done = python(tmp_path, "-c", f"import {name}, anasim")
    assert done.returncode == 1
    assert all(words in done.stderr for words in ("already imported", f"{name}.py", "Rename"))


def test_our_own_packages_may_come_first(tmp_path):
    assert python(tmp_path, "-c", "import simcore, analysis, cli, anasim").returncode == 0
