"""Running the questions' commands, one at a time, each in a process that gives way to the lab."""

import os
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, BinaryIO, NamedTuple

from analysis.lab.opened import Lab
from analysis.lab.questions import child
from analysis.lab.questions.state import read_state, write_state
from analysis.lab.questions.stored import Question
from simcore.jit.cache import ROOT

WAITING, RUNNING, STOPPING = "waiting", "running", "stopping"

# With -P the current folder is not on the path. `anasim` is this very one, and pins the other packages.
_SCRIPT = (
    "import sys; sys.path.insert(0, sys.argv.pop(1)); import anasim._start; del sys.path[0]; "
    f"import {child.__name__} as child; child.attend(sys.argv.pop(1)); anasim._start.main()"
)
# In a group of its own, Ctrl-C reaches the process only through the lab. A second would cut its saving short.
if sys.platform == "win32":
    _APART: dict[str, Any] = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    }
else:
    _APART: dict[str, Any] = {"process_group": 0}


class _Job(NamedTuple):
    future: Future[None]
    lifeline: BinaryIO  # the command saves and ends once this is closed


class Runner:
    def __init__(self, lab: Lab) -> None:
        self._pool = ThreadPoolExecutor(1, thread_name_prefix="question")
        self._jobs: dict[str, _Job] = {}
        lab.callback(self._close)

    def activity(self, name: str) -> str:
        """WAITING, RUNNING, STOPPING or nothing. A state that is read after this is up to date."""
        job = self._jobs.get(name)
        if not job or job.future.done():
            return ""
        return STOPPING if job.lifeline.closed else RUNNING if job.future.running() else WAITING

    def start(self, question: Question) -> None:
        """Begin it or go on with it, when its turn comes."""
        if self.activity(question.name):
            return
        words, (reading, writing) = question.words_to_run(), os.pipe()
        lifeline = os.fdopen(writing, "wb")
        future = self._pool.submit(_run, question, words, reading, lifeline)
        future.add_done_callback(lambda _: os.close(reading))
        future.add_done_callback(lambda _: lifeline.close())
        self._jobs[question.name] = _Job(future, lifeline)

    def stop(self, name: str) -> None:
        if (job := self._jobs.get(name)) and not job.future.cancel():
            job.lifeline.close()

    def _close(self) -> None:
        for name in list(self._jobs):
            self.stop(name)
        self._pool.shutdown()


def _run(question: Question, words: list[str], stdin: int, lifeline: BinaryIO) -> None:
    command = [sys.executable, "-P", "-c", _SCRIPT, os.fspath(ROOT), os.fspath(question.path), *words]
    try:
        write_state(question.path, read_state(question.path).going_on())
        done = subprocess.run(
            command, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **_APART
        )
        status, said = done.returncode, done.stderr.decode(errors="replace")
    except OSError as error:
        status, said = 1, f"the command could not be started: {error.strerror}"
    state = read_state(question.path)
    state.notes = [line.removeprefix("anasim: ") for line in said.splitlines() if line.strip()]
    if status == 0:
        state.ending = "answered"
    elif status == child.INTERRUPTED or lifeline.closed:
        state.ending, state.notes = "", []
    else:
        state.ending = "failed"
        if status not in (1, 2) or not state.notes:  # the command had no chance to tell why
            state.notes.append(f"the command was ended from outside, with status {status}")
    write_state(question.path, state, durable=True)
