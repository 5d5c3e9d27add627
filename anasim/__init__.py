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
    from analysis.commands.balance.command import Balanced as Balanced
    from analysis.commands.balance.command import balance as balance
    from analysis.commands.compare.command import compare as compare
    from analysis.commands.effects.command import effects as effects
    from analysis.commands.full_report.command import full_report as full_report
    from analysis.commands.learn.command import Learned as Learned
    from analysis.commands.learn.command import learn as learn
    from analysis.commands.price.command import price as price
    from analysis.commands.replay.command import replay as replay
    from analysis.commands.replay.position import Position as Position
    from analysis.commands.replay.story import Replay as Replay
    from analysis.commands.risk.command import RiskStudy as RiskStudy
    from analysis.commands.risk.command import risk as risk
    from analysis.commands.run.command import run as run
    from analysis.commands.study.command import Study as Study
    from analysis.commands.study.command import open_study as open_study
    from analysis.commands.study.command import study as study
    from analysis.commands.sweep.command import sweep as sweep
    from analysis.commands.tournament.command import Tournament as Tournament
    from analysis.commands.tournament.command import tournament as tournament
    from analysis.commands.tune.command import Tuned as Tuned
    from analysis.commands.tune.command import tune as tune
    from analysis.commands.whatif.answer import Answer as Answer
    from analysis.runs.stored_run import Run as Run
    from analysis.runs.stored_run import open_run as open_run
    from simcore.errors import BadInput as BadInput
    from simcore.errors import GameError as GameError

# Each public name, and the module that defines it.
_HOMES = {
    "Answer": "analysis.commands.whatif.answer",
    "BadInput": "simcore.errors",
    "Balanced": "analysis.commands.balance",
    "GameError": "simcore.errors",
    "Learned": "analysis.commands.learn.command",
    "Position": "analysis.commands.replay.position",
    "Replay": "analysis.commands.replay",
    "RiskStudy": "analysis.commands.risk.command",
    "Run": "analysis.runs.stored_run",
    "Study": "analysis.commands.study",
    "Tournament": "analysis.commands.tournament",
    "Tuned": "analysis.commands.tune",
    "balance": "analysis.commands.balance",
    "compare": "analysis.commands.compare.command",
    "effects": "analysis.commands.effects.command",
    "full_report": "analysis.commands.full_report.command",
    "learn": "analysis.commands.learn.command",
    "open_run": "analysis.runs.stored_run",
    "open_study": "analysis.commands.study",
    "price": "analysis.commands.price.command",
    "replay": "analysis.commands.replay.command",
    "risk": "analysis.commands.risk.command",
    "run": "analysis.commands.run.command",
    "study": "analysis.commands.study",
    "sweep": "analysis.commands.sweep.command",
    "tournament": "analysis.commands.tournament",
    "tune": "analysis.commands.tune",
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
