"""A balance laboratory for the board game Anachrony.

    import anasim

    run = anasim.run(10_000, seed=1)
    run.players.groupby("path").win.mean()

The names here are the whole public interface. Each is loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from anasim._pin import pin_packages

pin_packages()

if TYPE_CHECKING:
    from analysis.playing import run as run
    from analysis.position import Position as Position
    from analysis.replay import Replay as Replay
    from analysis.replay.stored import replay as replay
    from analysis.runs import Run as Run
    from analysis.runs import open_run as open_run
    from simcore.errors import BadInput as BadInput
    from simcore.errors import GameError as GameError

# Each public name, and the module that defines it.
_HOMES = {
    "BadInput": "simcore.errors",
    "GameError": "simcore.errors",
    "Position": "analysis.position",
    "Replay": "analysis.replay",
    "Run": "analysis.runs",
    "open_run": "analysis.runs",
    "replay": "analysis.replay.stored",
    "run": "analysis.playing",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'anasim' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
