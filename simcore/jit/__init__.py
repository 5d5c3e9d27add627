"""Compiling: `@kernel` for a rule or a helper, `@entry` for a function that Python calls at full speed.

Importing this loads no numba. That happens only when something has to be compiled.
"""

from simcore.jit.calls import KernelFault, call, kernel, kernel_apart
from simcore.jit.entries import Entry, entry, on_compile
from simcore.jit.settings import jit_enabled

__all__ = ["Entry", "KernelFault", "call", "entry", "jit_enabled", "kernel", "kernel_apart", "on_compile"]
