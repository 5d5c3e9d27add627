"""A balance laboratory for the board game Anachrony.

    import anasim

    run = anasim.run(10_000, seed=1)
    run.players.groupby("path").win.mean()

The names here, and the modules `estimates` and `strategy`, are the whole public interface.
Each is loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from anasim._pin import pin_packages

pin_packages()

if TYPE_CHECKING:
    from analysis.balancing import Balanced as Balanced
    from analysis.balancing import balance as balance
    from analysis.effects import effects as effects
    from analysis.full import full_report as full_report
    from analysis.learning.session import Learned as Learned
    from analysis.learning.session import learn as learn
    from analysis.playing import run as run
    from analysis.position import Position as Position
    from analysis.replay import Replay as Replay
    from analysis.replay.stored import replay as replay
    from analysis.risk.command import RiskStudy as RiskStudy
    from analysis.risk.command import risk as risk
    from analysis.runs import Run as Run
    from analysis.runs import open_run as open_run
    from analysis.studies import Study as Study
    from analysis.studies import open_study as open_study
    from analysis.studies import study as study
    from analysis.tournament import Tournament as Tournament
    from analysis.tournament import tournament as tournament
    from analysis.tuning import Tuned as Tuned
    from analysis.tuning import tune as tune
    from analysis.whatif.answer import Answer as Answer
    from analysis.whatif.comparing import compare as compare
    from analysis.whatif.pricing import price as price
    from analysis.whatif.sweeping import sweep as sweep
    from simcore.errors import BadInput as BadInput
    from simcore.errors import GameError as GameError

# Each public name, and the module that defines it.
_HOMES = {
    "Answer": "analysis.whatif.answer",
    "BadInput": "simcore.errors",
    "Balanced": "analysis.balancing",
    "GameError": "simcore.errors",
    "Learned": "analysis.learning.session",
    "Position": "analysis.position",
    "Replay": "analysis.replay",
    "RiskStudy": "analysis.risk.command",
    "Run": "analysis.runs",
    "Study": "analysis.studies",
    "Tournament": "analysis.tournament",
    "Tuned": "analysis.tuning",
    "balance": "analysis.balancing",
    "compare": "analysis.whatif.comparing",
    "effects": "analysis.effects",
    "full_report": "analysis.full",
    "learn": "analysis.learning.session",
    "open_run": "analysis.runs",
    "open_study": "analysis.studies",
    "price": "analysis.whatif.pricing",
    "replay": "analysis.replay.stored",
    "risk": "analysis.risk.command",
    "run": "analysis.playing",
    "study": "analysis.studies",
    "sweep": "analysis.whatif.sweeping",
    "tournament": "analysis.tournament",
    "tune": "analysis.tuning",
}
_MODULES = ("estimates", "strategy")

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"anasim.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'anasim' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, *_MODULES]
