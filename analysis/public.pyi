# The names that `anasim` makes public. It loads each on first use, and type checkers read them here.

from .commands.balance.command import Balanced as Balanced
from .commands.balance.command import balance as balance
from .commands.cards.command import cards as cards
from .commands.compare.command import compare as compare
from .commands.effects.command import effects as effects
from .commands.full_report.command import full_report as full_report
from .commands.learn.command import Learned as Learned
from .commands.learn.command import learn as learn
from .commands.playtests.command import playtests as playtests
from .commands.price.command import price as price
from .commands.replay.command import replay as replay
from .commands.replay.position import Position as Position
from .commands.replay.story import Replay as Replay
from .commands.risk.command import RiskStudy as RiskStudy
from .commands.risk.command import risk as risk
from .commands.run.command import Run as Run
from .commands.run.command import open_run as open_run
from .commands.run.command import run as run
from .commands.study.command import Study as Study
from .commands.study.command import open_study as open_study
from .commands.study.command import study as study
from .commands.sweep.command import sweep as sweep
from .commands.tournament.command import tournament as tournament
from .commands.tournament.results import Tournament as Tournament
from .commands.tune.command import Tuned as Tuned
from .commands.tune.command import tune as tune
from .commands.whatif.answer import Answer as Answer
from .commands.why.command import why as why

# Once loaded, this hides the package as an attribute of `analysis`. `from analysis.lab import` still works.
from .lab.command import lab as lab
