"""Two ways to a lab: `client`, without a server, and `process`, which can be killed. `page` is a browser."""

import shutil
import subprocess
import sys

import jinja2
import pytest
from playwright.sync_api import expect, sync_playwright

from analysis.lab.app import make_app
from analysis.lab.opened import Lab

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OWN = ("http://127.0.0.1:", "data:")
TABLET = {"width": 768, "height": 1024}
PATIENCE_MS = 180_000  # only so that a fault ends the test: the kernel may have to be compiled


class Compiled(jinja2.BytecodeCache, dict):
    """Compiling the templates anew for each test's app would be most of its time."""

    def load_bytecode(self, bucket):
        bucket.code = self.get(bucket.checksum)

    def dump_bytecode(self, bucket):
        self[bucket.checksum] = bucket.code


COMPILED = Compiled()


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Lab("anasim-lab") as opened:
        yield opened


@pytest.fixture
def client(lab):
    """Flask's test client, inside the guard. A fault in a route is raised."""
    app = make_app(lab)
    app.testing, app.jinja_env.bytecode_cache = True, COMPILED
    return app.test_client()


class Process:
    """`anasim lab` as a user starts it."""

    def __init__(self, folder):
        self.cwd, self.folder, self.running, self.address = folder, folder / "anasim-lab", None, ""

    def start(self, *options):
        command = [sys.executable, "-m", "anasim", "lab", "--no-browser", *options]
        self.running = subprocess.Popen(command, cwd=self.cwd, stdout=subprocess.PIPE, text=True)
        self.address = self.running.stdout.readline().strip()
        return self.address

    def kill(self):
        """As a power cut would: the lab gets no chance to save."""
        if self.running:
            self.running.kill()
            self.running.wait()
            self.running.stdout.close()


@pytest.fixture
def process(tmp_path):
    started = Process(tmp_path)
    yield started
    started.kill()


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def page(browser):
    """A tab at a tablet's width. A fault in a script, or a request to another host, fails the test."""
    faults = []
    with browser.new_context(viewport=TABLET) as context:
        context.set_default_timeout(PATIENCE_MS)
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on("request", lambda sent: sent.url.startswith(OWN) or faults.append(sent.url))
        yield tab
    assert not faults
