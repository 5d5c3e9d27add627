"""Compiling: `@kernel` for a rule or a helper, `@entry` for a function that Python calls at full speed.

Importing this loads no numba. That happens only when something has to be compiled.
"""

from simcore.jit.calls import KernelFault, call, kernel
from simcore.jit.entries import JIT_ENABLED, Entry, entry, on_compile

__all__ = ["JIT_ENABLED", "Entry", "KernelFault", "call", "entry", "kernel", "on_compile"]
