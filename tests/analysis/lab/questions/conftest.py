"""Asking through `client`, with the command run in this process, or not at all."""

from urllib.parse import urlsplit

import pytest

import cli
from analysis.engine import watching
from analysis.lab.questions.child import Progress
from analysis.lab.questions.runner import Runner
from analysis.lab.questions.state import read_state, write_state
from analysis.lab.questions.stored import Questions


@pytest.fixture
def unstarted(monkeypatch):
    monkeypatch.setattr(Runner, "start", lambda *_: None)


@pytest.fixture
def ask(client, lab):
    def ask(command, **fields):
        response = client.post("/questions/", data={"ask": command, "strategy": "random"} | fields)
        assert response.status_code == 303, response.text
        return Questions(lab.folder).named(urlsplit(response.location).path.split("/")[2])

    return ask


@pytest.fixture
def answer(unstarted, no_figures, monkeypatch):
    def answer(question):
        monkeypatch.setattr(watching, "watcher", progress := Progress(question.path))
        assert cli.main([*question.words_to_run(), "--jobs", "1"]) == 0
        progress.write()
        state = read_state(question.path)
        state.ending = "answered"
        write_state(question.path, state)
        return state

    return answer
