"""Entries: the functions that are compiled as one piece, and that Python calls."""

import threading
from collections.abc import Callable

from simcore.jit import cache
from simcore.jit.calls import call, register_native, register_python
from simcore.jit.record import Record
from simcore.jit.settings import jit_enabled

_listeners: list[Callable[[], None]] = []
_lock = threading.RLock()


def on_compile(callback: Callable[[], None]) -> None:
    """Call `callback` each time the cache lacks something and compiling begins."""
    _listeners.append(callback)


class Entry:
    """A function that is compiled together with all that it calls, and cached as one piece.

    It takes records and whole numbers, returns a whole number, and runs without the GIL.
    """

    def __init__(self, function: Callable[..., int]) -> None:
        self.function = function
        # Taken now, so that it describes the code that was imported even if the files change later.
        self.source_hash = cache.source_hash(function.__module__)
        self._address = 0

    @property
    def address(self) -> int:
        """What `call` takes. Asking for it loads the function, or compiles it."""
        with _lock:
            if not self._address:
                if jit_enabled():
                    name = f"{self.function.__module__}.{self.function.__name__}"
                    self._address = cache.load(name, self.source_hash, self._compile)
                    register_native(self._address, self.function.__code__.co_argcount)
                else:
                    self._address = register_python(self.function)
            return self._address

    def _compile(self, symbol: str) -> bytes:
        for listener in _listeners:
            listener()
        from simcore.jit.compiler import object_code

        return object_code(self.function, symbol)

    def __call__(self, *args: Record | int) -> int:
        return call(self._address or self.address, *args)


def entry(function: Callable[..., int]) -> Entry:
    return Entry(function)
