import gc
import random
import shlex
import textwrap

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import cli
from analysis.commands.report.assembly import write_report
from analysis.runs.stored_run import TABLES
from simcore.anachrony.rulebook import load_rules
from tests import ROOT, invented


def pytest_collection_finish():
    """As the console script does: going through the libraries' objects is a twentieth of a test's time."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """A command without a seed draws one. Within a test these differ, but they are the same in each run."""
    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)


@pytest.fixture
def examples():
    return ROOT / "examples" / "strategies"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a user's file in an empty current folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def command(capsys, write):
    """Call `anasim` in an empty folder. Gives the exit status, standard output and standard error."""
    return lambda line: (cli.main(shlex.split(line)), *capsys.readouterr())


@pytest.fixture
def no_figures(monkeypatch):
    """Drawing is most of the time that a small page takes."""
    monkeypatch.setattr("analysis.pages.writing.render", lambda _: (b"", b""))


@pytest.fixture
def assert_holds():
    def check(folder, run):
        """That pandas finds in the folder exactly the tables of the run."""
        for table in TABLES:
            found, expected = pd.read_parquet(f"{folder}/{table}"), getattr(run, table)
            assert found.equals(expected), assert_frame_equal(found, expected)  # slow, but says where

    return check


@pytest.fixture(scope="session")
def reported(tmp_path_factory):
    """A run with its report: changed rules, awkward names, mixed strategies and a strong Harmony."""
    names = {"leaders.wolfe.name": "<b>x</b>", "superprojects.rescue_pods.name": "$x^$"}
    run = invented.stored_run(
        tmp_path_factory.mktemp("run"),
        3000,
        strategies=("=1+1", "standard", "standard", "standard"),
        rulebook=load_rules(sets={"anomaly.vp": -4, **names}),
        chunk=1000,
        strength=lambda table: 1 + (table["path"] == "Harmony"),
    )
    write_report(run)
    return run
