"""numba's settings, from the `NUMBA_` variables and `.numba_config.yaml`, without loading numba."""

import functools
import importlib.util
import re
from pathlib import Path
from types import ModuleType
from typing import Any

# These change no code, or only through `processor`. Any other setting is taken to change it.
_IDLE = re.compile("THREAD|CACHE|CUDA|GDB|^CPU_|ENABLE_AVX")


@functools.cache
def numba_config() -> ModuleType:
    """A copy of `numba.core.config`, which imports nothing else of numba. So we read all as numba does."""
    numba = importlib.util.find_spec("numba")
    assert numba and numba.origin, "numba is not installed"
    spec = importlib.util.spec_from_file_location(__name__, Path(numba.origin).parent / "core" / "config.py")
    assert spec and spec.loader
    config = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(config)
    return config


def jit_enabled() -> bool:
    return not numba_config().DISABLE_JIT


def shaping_code(config: ModuleType) -> dict[str, Any]:
    """The settings that shape machine code, in our copy or in numba's own."""
    names = (name for name in vars(numba_config()) if name[0].isupper() and not _IDLE.search(name))
    return {name: getattr(config, name) for name in names}


@functools.cache
def processor() -> tuple[str, str]:
    """The name and the features of the processor to compile for."""
    import llvmlite.binding as llvm

    config = numba_config()
    name = llvm.get_host_cpu_name() if config.CPU_NAME is None else config.CPU_NAME
    if config.CPU_FEATURES is not None:
        return name, config.CPU_FEATURES
    try:
        features = llvm.get_host_cpu_features()
    except RuntimeError:
        return name, ""
    if features.get("avx") and not config.ENABLE_AVX:
        features.update({feature: False for feature in features if feature.startswith("avx")})
        return name, f"{features.flatten()},-avx"  # last, or a feature that needs AVX would bring it back
    return name, features.flatten()


def has_feature(name: str) -> bool:
    return f"+{name}" in processor()[1].split(",")
