"""The two decorators, and calls into machine code."""

import ctypes
import os
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from simcore.jit import cache
from simcore.jit.record import Record

F = TypeVar("F", bound=Callable[..., Any])

JIT_ENABLED = os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0")

kernel_functions: list[Callable[..., Any]] = []
_by_address: dict[int, Callable[..., int]] = {}
_listeners: list[Callable[[], None]] = []
_lock = threading.RLock()


class KernelFault(RuntimeError):
    """Compiled code raised an exception."""


def kernel(function: F) -> F:
    """Let compiled code call this function. Its annotations are its one signature.

    Called from Python, it stays an ordinary function.
    """
    kernel_functions.append(function)
    return function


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
                if JIT_ENABLED:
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


def call(address: int, *args: Record | int) -> int:
    """Call the entry at an address. So one compiled piece uses another without being compiled with it."""
    return _by_address[address](*args)


def register_python(function: Callable[..., int]) -> int:
    """Give a function an address that only uncompiled code may call."""
    _by_address[id(function)] = function
    return id(function)


def register_native(address: int, arity: int) -> None:
    """Let Python call machine code that follows numba's convention: a status, and the result by pointer."""
    word = ctypes.POINTER(ctypes.c_int64)
    native = ctypes.CFUNCTYPE(ctypes.c_int32, word, word, *[ctypes.c_int64] * arity)(address)

    def invoke(*args: Record | int) -> int:
        result, exception = ctypes.c_int64(), ctypes.c_int64()
        words = [ctypes.addressof(arg) if isinstance(arg, Record) else arg for arg in args]
        if native(result, exception, *words):
            raise KernelFault("compiled code raised an exception; NUMBA_DISABLE_JIT=1 shows where")
        return result.value

    _by_address[address] = invoke
