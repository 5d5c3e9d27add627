"""Progress in a notebook, whose kernel is imitated here."""

import builtins
import sys
from types import SimpleNamespace

import pytest
from rich.console import Console

from analysis.engine import terminal


@pytest.fixture
def shown(monkeypatch):
    """What a cell is sent, in a kernel that lacks ipywidgets."""
    sent = []

    def sender(kind):
        def send(bar):
            console = Console(force_jupyter=False, width=100)
            with console.capture() as capture:
                console.print(bar)
            sent.append((kind, capture.get()))

        return send

    handle = SimpleNamespace(display=sender("display"), update=sender("update"))
    monkeypatch.setattr(builtins, "get_ipython", type("ZMQInteractiveShell", (), {}), raising=False)
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(DisplayHandle=lambda: handle))
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    return sent


@pytest.mark.filterwarnings("error")
def test_one_bar_is_redrawn_up_to_its_end(shown, capsys):
    with terminal.progress("Seed 1", 2000, done=500) as advance:
        assert not shown
        for _ in range(1500):
            advance(1)
    kinds, texts = zip(*shown, strict=True)
    assert kinds == ("display", *["update"] * (len(kinds) - 1))
    assert len(kinds) < 100
    assert "501 of 2,000 games" in texts[0]
    assert "2,000 of 2,000 games" in texts[-1]
    assert capsys.readouterr().err == ""


def test_work_that_never_began_shows_nothing(shown):
    with terminal.progress("Seed 1", 10):
        pass
    assert not shown
