"""Follow each page as a reader would, at small sizes."""

import functools
import inspect
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import anasim
import cli
from analysis.engine.options import game_count
from analysis.engine.stopping import read_precision
from analysis.lab.command import DEFAULT_FOLDER, serving
from tests import ROOT
from tests.docs.pages import PAGES, SHELLS, Page, anasim_arguments

ONLY_PARSED = {
    "anasim run --games 100M --scheduler tcp://10.0.0.1:8786": "needs a cluster",
    'anasim run --set "buildings.303.gain=1 time travel step"': "needs the code that its page adds",
}
OTHER_PROGRAMS = ("uv", "py", "python", "python3", "pip", "source", r".venv\Scripts\Activate.ps1", "dask")
NOT_CODE = ("text", "diff")

GAMES = {
    "run": 10,
    "compare": 10,
    "sweep": 10,
    "price": 10,
    "why": 10,
    "effects": 10,
    "risk": 30,
    "playtests": 10,
    "balance": 1000,
    "full_report": 100,
    "tournament": 4,
    "tune": 100,
    "learn": 1000,
    "study": 50,
}


def shrunk(function, games):
    """`function` with a small budget, whatever it is given. The sizes that it replaces must be sound."""

    def small(call):
        @functools.wraps(call)
        def wrapper(*args, **kwargs):
            bound = inspect.signature(function).bind(*args, **kwargs)
            given = bound.arguments
            for name in ("games", "tuning_games"):
                game_count(given.get(name) or 1)
            read_precision(given.get("precision") or 0.01)
            float(given.pop("minutes", None) or 1)
            if given.get("retune"):
                given.update(tunings=3, tuning_games=100, games=30)
            elif given.get("resume"):
                given["games"] = given.get("games") and 2 * games
            else:
                given["games"] = games
            given["jobs"] = 1
            return call(*bound.args, **bound.kwargs)

        return wrapper

    public = small(function)
    public.perform = small(function.perform)
    return public


def opened_and_closed(folder=DEFAULT_FOLDER, port=0, browser=True):
    """The lab, which would run until it is interrupted."""
    with serving(folder, port):
        pass


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys, no_figures):
    """Runs a page's blocks in order, in a folder that holds the examples."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ANASIM_STRATEGY", raising=False)
    for name, games in GAMES.items():
        monkeypatch.setitem(vars(anasim), name, shrunk(getattr(anasim, name), games))
    monkeypatch.setitem(vars(anasim), "lab", opened_and_closed)

    def follow(page):
        unread, names = set(), {}
        for block in page.blocks:
            if block.file_name:
                Path(block.file_name).write_text(block.text, encoding="utf-8")
                unread.add(block.file_name)
            elif block.language == "python":
                exec(compile(block.text, page.path.name, "exec"), names)
            elif block.language in SHELLS:
                for line in block.lines:
                    arguments = anasim_arguments(line)
                    if arguments is None:
                        assert line.split()[0] in OTHER_PROGRAMS, f"{line}: no such program"
                    elif line not in ONLY_PARSED:
                        assert cli.main(arguments) == 0, f"{line}\n{capsys.readouterr().err}"
                        unread -= set(arguments)
            else:
                assert block.language in NOT_CODE, f"a {block.language} block must begin with its file's name"
        assert not unread, f"no command reads {unread}"

    return follow


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_a_page_can_be_followed(page, follow):
    follow(page)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("    anasim run --gmaes 5", "--gmaes"),
        ("    anasim run --games 5x", "5x"),
        ("    anasmi run", "no such program"),
        ("    anasim compare --set anomaly.pv=-5", "anomaly.pv"),
        ("    anasim run --rules examples/frist-edition.toml", "frist-edition"),
        ("```toml\n# mine.toml\nanomaly.pv = 1\n```\n\n    anasim rules --rules mine.toml", "anomaly.pv"),
        ("```toml\n# mine.toml\nanomaly.vp = 1\n```", "no command reads"),
        ("```toml\nanomaly.vp = 1\n```", "its file's name"),
        ("```python\nimport anasim\nanasim.run(5, sede=1)\n```", "sede"),
    ],
)
def test_a_mistake_is_noticed(text, complaint, follow, write):
    with pytest.raises((AssertionError, TypeError), match=re.escape(complaint)):
        follow(Page(Path(write("page.md", f"# A page\n\n{text}\n"))))


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_every_command_parses(page):
    """Also those in running text, and those that cannot run here."""
    for arguments in filter(None, map(anasim_arguments, page.shell_lines() + page.spans)):
        name, *rest = arguments
        assert name in cli.anasim.commands
        if rest:
            cli.anasim.commands[name].make_context(name, rest, click.Context(cli.anasim))


def test_the_commands_that_are_only_parsed_are_in_the_docs():
    assert set(ONLY_PARSED) <= {line for page in PAGES for line in page.shell_lines()}


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_a_benchmark_has_the_options_that_a_page_gives_it(page):
    for line in page.shell_lines() + page.spans:
        if line.startswith("python benchmarks/"):
            _, script, *words = shlex.split(line)
            source = (ROOT / script).read_text(encoding="utf-8")
            assert [word for word in words if word.startswith("--") and f'"{word}"' not in source] == []


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_commands_mean_the_same_in_powershell_bash_and_zsh(page):
    """A `#` is among the strangers, since the zsh of a Mac takes no comments at its prompt."""
    for line in page.shell_lines([""]) + list(filter(anasim_arguments, page.spans)):
        unquoted = re.sub(r'"[^"$`\\!]+"', "", line)
        assert re.fullmatch(r"[\w ./:=%+-]*", unquoted, re.ASCII), line
