import shlex

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import cli
from analysis.runs import TABLES


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Call `anasim` in an empty folder. Gives the exit status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)

    def call(line):
        return cli.main(shlex.split(line)), *capsys.readouterr()

    return call


@pytest.fixture
def assert_holds():
    def check(folder, run):
        """That pandas finds in the folder exactly the tables of the run."""
        for table in TABLES:
            found, expected = pd.read_parquet(f"{folder}/{table}"), getattr(run, table)
            assert found.equals(expected), assert_frame_equal(found, expected)  # slow, but says where

    return check
