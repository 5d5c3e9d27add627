"""In the process that runs a question's command: telling its progress, and ending when the lab says so.

The lab says so by closing standard input. That works on every system, and also when the lab is killed.
"""

import _thread
import atexit
import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import filelock

from analysis.engine import watching
from analysis.lab.questions.state import read_state, write_state

INTERRUPTED = 130
LOCK = ".running.lock"
_NICENESS = 10
_TELL_SECONDS = 0.4
_SAMPLE_SECONDS = 3  # of play, before the time left is told
_SAVING_SECONDS = 30


class Progress:
    """The command's `Watcher`. Only games that this process has played count toward the speed."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._writing = folder, threading.Lock()
        self._state = read_state(folder).going_on()
        self._done, self._total, self._counting = 0, 0, False
        self._played = 0
        self._since: float | None = None

    def stage(self, words: str) -> None:
        self._state.stages.append(words)
        self._state.compiling = False

    def compiling(self) -> None:
        self._state.compiling, self._state.seconds_left, self._since = True, None, None

    @contextlib.contextmanager
    def counting(self, total: int, unit: str, done: int) -> Iterator[Callable[[int], None]]:
        self._done, self._total, self._counting = self._total + done, self._total + total, True
        self._state.unit = unit
        yield self._advance
        self._counting = False
        self._state.done, self._state.total, self._state.seconds_left = self._total, self._total, None

    def skip(self, count: int) -> None:
        self._done += count * self._counting

    def _advance(self, count: int) -> None:
        state, now = self._state, time.monotonic()
        self._done += count
        state.done, state.total, state.compiling = min(self._done, self._total), self._total, False
        if self._since is None:  # the first games took an unknown time, or are all those before a resume
            self._since, self._played = now, 0
            return
        self._played += count
        if self._played and now - self._since >= _SAMPLE_SECONDS:
            state.seconds_left = (state.total - state.done) * (now - self._since) / self._played

    def found(self, told: Sequence[watching.Told]) -> None:
        self._state.found = list(told)

    def write(self, last: bool = False) -> None:
        """After the `last`, no other is begun that the end of the process would cut short."""
        self._writing.acquire()
        with contextlib.suppress(OSError):  # a full disk is for the command to tell
            write_state(self._folder, self._state)
        if not last:
            self._writing.release()


def attend(folder: str) -> None:
    """Call this before the command, in the main thread."""
    if sys.platform != "win32":  # where the lab has set the priority
        os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a lab in the background ignores it
    # On Windows, loading a library can hang while a thread waits on standard input itself.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with, args=[pipe], daemon=True).start()

    lock = filelock.FileLock(Path(folder, LOCK))
    lock.acquire()  # the process of a lab that was killed may still be saving
    atexit.register(lock.release)
    watching.watcher = progress = Progress(Path(folder))
    atexit.register(progress.write, last=True)
    threading.Thread(target=_keep_telling, args=[progress], daemon=True).start()


def _end_with(pipe: int) -> None:
    os.read(pipe, 1)
    _thread.interrupt_main()
    time.sleep(_SAVING_SECONDS)
    os._exit(INTERRUPTED)  # the interrupt got lost; the last checkpoint stands


def _keep_telling(progress: Progress) -> None:
    while True:
        progress.write()
        time.sleep(_TELL_SECONDS)
