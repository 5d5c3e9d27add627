"""What a watcher is told of a command."""

import contextlib

import pytest

import anasim
from analysis.engine import terminal, watching
from tests.helpers import interrupt_after


class Listener:
    def __init__(self):
        self.stages, self.totals, self.played, self.skipped, self.told = [], [], [], [], []
        self.stage, self.skip, self.found = self.stages.append, self.skipped.append, self.told.extend

    def compiling(self):
        self.stages.append("compiling")

    def counting(self, total, unit, done):
        self.totals.append((total, unit, done))
        return contextlib.nullcontext(self.played.append)


@pytest.fixture
def listener(monkeypatch):
    anasim.run(1, strategy="random")  # so that no real compiling is told to it
    monkeypatch.setattr(watching, "watcher", listener := Listener())
    return listener


def test_games_from_before_a_resume_are_told_apart(listener, tmp_path, no_figures, capsys):
    options = {"vary": "cost.water=1..3", "games": 50, "strategy": "random", "jobs": 1, "out": tmp_path}
    with pytest.raises(KeyboardInterrupt):  # in the third arm: the first value and its rival are whole
        anasim.price("zaida", **options, progress=interrupt_after(101))
    listener.stages.clear()
    found = anasim.price(out=tmp_path, resume=True, jobs=1, progress=True)
    assert listener.totals == [(200, "games", 0)]
    assert (sum(listener.skipped), sum(listener.played)) == (50, 150)  # the other values need the rival again
    assert listener.stages == ["Playing each value, and the Path's other Leaders", "Drawing the page"]
    assert listener.told and all(each.detail in found.summary for each in listener.told)
    assert capsys.readouterr().err == ""


def test_compiling_is_told_to_it(listener, monkeypatch):
    monkeypatch.setattr(terminal, "on_compile", lambda callback: callback())
    terminal.announce_compiling.__wrapped__()
    assert listener.stages == ["compiling"]
