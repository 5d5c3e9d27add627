"""What compiled code may call, and calls by address."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar

from simcore.jit.record import Record

F = TypeVar("F", bound=Callable[..., Any])

kernel_functions: list[Callable[..., Any]] = []
kept_apart: set[Callable[..., Any]] = set()
_by_address: dict[int, Callable[..., int]] = {}


class KernelFault(RuntimeError):
    """Compiled code raised an exception."""


def kernel(function: F) -> F:
    """Let compiled code call this function. Its annotations are its one signature.

    Called from Python, it stays an ordinary function.
    """
    kernel_functions.append(function)
    return function


def kernel_apart(function: F) -> F:
    """A `kernel` function that is never inlined, since its size would slow its caller's loop."""
    kept_apart.add(function)
    return kernel(function)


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
