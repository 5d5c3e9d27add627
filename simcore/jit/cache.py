"""The cache of machine code.

numba's own cache misses an edit to a called function in another file, so ours is keyed on a hash of
every source file that the entry's module imports, however indirectly, and on the compiler's versions and
settings. Loading needs llvmlite alone.
"""

import ast
import contextlib
import functools
import hashlib
import importlib.metadata
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from simcore.files import write_files
from simcore.jit.settings import numba_config, processor, shaping_code

ROOT = Path(__file__).resolve().parents[2]
_DIGEST_SIZE = hashlib.sha256().digest_size


def folder() -> Path:
    if chosen := os.environ.get("ANASIM_CACHE_DIR"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or os.path.expanduser("~/.cache")) / "anasim"


@functools.cache
def _read(module: str) -> tuple[bytes, tuple[str, ...]] | None:
    """A module of ours: a hash of its text, and every name that it imports."""
    stem = ROOT.joinpath(*module.split("."))
    path = next((p for p in (stem.with_suffix(".py"), stem / "__init__.py") if p.is_file()), None)
    if path is None:
        return None
    text = path.read_text(encoding="utf-8")
    imported = []
    for node in ast.parse(text).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            imported += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
    return hashlib.sha256(text.encode()).digest(), tuple(imported)


def source_hash(*modules: str) -> str:
    """A hash of these modules, of all of ours that they import, and of the compiler."""
    digests: dict[str, bytes] = {}
    waiting = [*modules, "simcore.jit.compiler"]
    while waiting:
        module = waiting.pop()
        ours = module in modules or module.partition(".")[0] in ("simcore", "strategies")
        if ours and module not in digests and (source := _read(module)):
            digests[module] = source[0]
            waiting += source[1]
    return hashlib.sha256(b"".join(digests[module] for module in sorted(digests))).hexdigest()


def target_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu, features = processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    reloc = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(cpu, features, opt=3, reloc=reloc, codemodel="jitdefault", jit=True)


@functools.cache
def _engine() -> Any:
    import llvmlite.binding as llvm

    machine = target_machine()
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)


@functools.cache
def _toolchain() -> str:
    """All but the sources that shapes machine code."""
    import llvmlite
    import llvmlite.binding as llvm

    versions = importlib.metadata.version("numba"), llvmlite.__version__, llvm.llvm_version_info
    python = sys.implementation.cache_tag, sys.flags.optimize  # numba compiles Python's bytecode
    return repr((versions, python, llvm.get_process_triple(), processor(), shaping_code(numba_config())))


def load(name: str, sources: str, build: Callable[[str], bytes]) -> int:
    """The address of an entry. `build` makes its object code, under a given symbol, if none is stored."""
    import llvmlite.binding as llvm

    symbol = f"{name}-{hashlib.sha256((sources + _toolchain()).encode()).hexdigest()[:24]}"
    path = folder() / f"{symbol}.bin"
    code = _stored(path)
    if code is None:
        code = build(symbol)
        _store(path, code)
    _engine().add_object_file(llvm.ObjectFileRef.from_data(code))
    _engine().finalize_object()
    return int(_engine().get_function_address(symbol))


def _store(path: Path, code: bytes) -> None:
    from numba.core import config

    # numba reads its settings again whenever it compiles, and a program may have changed them since we did.
    if shaping_code(config) == shaping_code(numba_config()):
        with contextlib.suppress(OSError):  # without a cache that can be written, each start compiles again
            write_files(path.parent, {path.name: hashlib.sha256(code).digest() + code})


def _stored(path: Path) -> bytes | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    digest, code = data[:_DIGEST_SIZE], data[_DIGEST_SIZE:]
    return code if hashlib.sha256(code).digest() == digest else None
