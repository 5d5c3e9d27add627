"""Settings of the whole process, changed for a while by threads that may overlap."""

import contextlib
import functools
import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

import numpy as np


class SharedChange:
    """A `with` block for a change that the first to enter makes, and the last to leave undoes.

    If each thread saved and restored the setting, one would save the other's change, and restore it for good.
    """

    def __init__(self, change: Callable[[], AbstractContextManager[object]]) -> None:
        self._change = change
        self._made = contextlib.ExitStack()
        self._inside = 0
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._made.enter_context(self._change())
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._made.close()


NO_WARNINGS = SharedChange(lambda: warnings.catch_warnings(action="ignore"))


def keep_freed_memory() -> None:
    """Spare work on many arrays of a few megabytes the cost of getting each anew from the system.

    glibc keeps twice the largest block that it has freed, of up to 32 MiB. Elsewhere this does nothing.
    """
    np.empty(31 << 20, np.uint8)


def no_logging(*names: str) -> SharedChange:
    """Silences the loggers with these names. Make it once, and keep it."""
    return SharedChange(functools.partial(_silenced, names))


@contextlib.contextmanager
def _silenced(names: tuple[str, ...]) -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        for logger in map(logging.getLogger, names):
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield
