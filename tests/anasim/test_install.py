"""The package, installed outside the checkout. `make test-install` runs these."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest

from anasim._pin import PACKAGES
from tests import ROOT

pytestmark = pytest.mark.install

SHIPPED = ("anasim", *PACKAGES)
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def environment():
    return {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def call(*words, cwd=None):
    done = subprocess.run(words, cwd=cwd, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def shipped_files(root):
    files = (file for name in SHIPPED for file in (root / name).rglob("*") if file.is_file())
    return {file.relative_to(root) for file in files if "__pycache__" not in file.parts}


@pytest.fixture
def source(tmp_path):
    """A repository of the working files, so that building leaves nothing in the checkout."""
    copy = tmp_path / "source"
    for name in call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for words in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        call(*git, *words, cwd=copy)
    return copy


def wheel(source):
    call(*PIP, "wheel", "--no-deps", "--wheel-dir", source.parent, source)
    return next(source.parent.glob("*.whl"))


def git_url(source):
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("requirement", [wheel, git_url])
def test_an_install_plays_and_reports(requirement, source, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=os.name == "posix")
    places = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    packages = Path(places["purelib"])
    call(*PIP, "--python", home, "install", "--no-deps", requirement(source))
    assert shipped_files(packages) == shipped_files(source)

    # This lends it our dependencies, but not our editable install, which is a .pth file too.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    source.rename(tmp_path / "gone")
    options = ("--games=50", "--seed=1", "--strategy=random", "--out=run")
    assert "Harmony" in call(Path(places["scripts"], "anasim"), "run", *options, cwd=tmp_path)
    assert (tmp_path / "run" / "report.html").is_file()
    if requirement is wheel:
        assert_serves_the_lab(Path(places["scripts"], "anasim"), tmp_path)


def assert_serves_the_lab(anasim, folder):
    command = [anasim, "lab", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, env=environment(), stdout=subprocess.PIPE, text=True) as lab:
        try:
            address = lab.stdout.readline().strip()
            for part in ("bench/", "questions/", "table/"):
                page = fetched(address + part)
                files = re.findall(r'"([^"]*/static/[^"]*)"', page)
                assert len(files) > 2
                assert all(fetched(urljoin(address, file)) for file in files)
        finally:
            lab.terminate()


def fetched(address):
    with build_opener(ProxyHandler({})).open(address) as response:
        return response.read().decode()
