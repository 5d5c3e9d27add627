import shlex
import textwrap
from pathlib import Path

import pytest

import cli


@pytest.fixture
def examples():
    return Path(__file__).parents[2] / "examples" / "strategies"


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
    return lambda line: (cli.main(shlex.split(line)), *capsys.readouterr())
