"""Work in pandas or matplotlib, shared between two threads, or for a long job between two processes."""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, TypeVar

from simcore.jit.cache import ROOT

T = TypeVar("T")
Spare = subprocess.Popen[bytes] | None

# `anasim` comes first, so that no file of the user's stands in for one of our packages.
_SERVE = "import gc, sys; gc.disable(); sys.path[:] = sys.argv[1:]; import anasim, {0}, {1}; {1}.serve()"
_NEW_OBJECTS = 50_000  # between collections


@contextlib.contextmanager
def spare_process(module: str) -> Iterator[Spare]:
    """It imports that module at once.

    A pool from `multiprocessing` would run the user's script again, and print a traceback at Ctrl-C.
    """
    command = [
        sys.executable,
        "-c",
        _SERVE.format(module, __name__),
        *map(os.fspath, sys.path),
        os.fspath(ROOT),
    ]
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    try:
        yield process
    finally:
        process.kill()
        process.communicate()


def serve() -> None:
    """The spare process's work. It ends at any error, such as that its parent is gone."""
    gc.freeze()  # or the collector would go through the libraries' objects again and again
    gc.set_threshold(_NEW_OBJECTS)
    gc.enable()
    while True:
        function, item = pickle.load(sys.stdin.buffer)
        sys.stdout.buffer.write(pickle.dumps(function(item)))
        sys.stdout.buffer.flush()


def _do(spare: Spare, function: Callable[[Any], T], item: Any) -> T:
    """A job that fails in the spare process is done here, so that its error is raised here."""
    if spare and spare.stdin and spare.stdout:
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            spare.stdin.write(pickle.dumps((function, item)))
            spare.stdin.flush()
            return pickle.load(spare.stdout)
    return function(item)


def shared_map(function: Callable[[Any], T], items: Iterable[Any], spare: Spare = None) -> Iterator[T]:
    """As `map`, with two items in hand at a time."""
    free: SimpleQueue[Spare] = SimpleQueue()
    free.put(None)
    free.put(spare)

    def do(item: Any) -> T:
        hand = free.get()
        try:
            return _do(hand, function, item)
        finally:
            free.put(hand)

    with ThreadPoolExecutor(2, thread_name_prefix="share") as pool:
        yield from pool.map(do, items)
