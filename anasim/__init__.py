"""A balance laboratory for the board game Anachrony.

    import anasim

    run = anasim.run(10_000, seed=1)
    run.players.groupby("path").win.mean()

The names here, and the modules `estimates` and `strategy`, are the whole public interface.
Each is loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import lazy_loader

from anasim._pin import HOME, pin_packages

pin_packages()

from simcore.errors import BadInput, GameError  # noqa: E402

if TYPE_CHECKING:
    from analysis.public import *  # noqa: F403

_load, _, _lazy = lazy_loader.attach_stub("analysis", str(HOME / "analysis" / "public.pyi"))
_MODULES = ("estimates", "strategy")

__all__ = ["BadInput", "GameError"]
__all__ += _lazy


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"anasim.{name}")
    if name not in __all__:
        raise AttributeError(f"module 'anasim' has no attribute {name!r}")
    return _load(name)


def __dir__() -> list[str]:
    return [*__all__, *_MODULES]
