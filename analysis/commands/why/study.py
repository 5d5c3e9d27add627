"""What `why` has found out, and what finding it out takes for any subject."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from analysis.commands.why.accounts import Accounts
from analysis.commands.why.subject import Subject
from analysis.commands.why.typical import Typical
from analysis.engine.collecting import Experiment
from analysis.estimates.sums import Tables
from analysis.pages.model import Finding
from simcore.anachrony.driving.match import Match

ACCOUNTS = "accounts"  # the name of the experiment that keeps a ledger
ACCOUNT_SHARE = 2  # it has so many times the games of any other


@dataclass
class Study:
    subject: Subject
    rivals: Sequence[Subject]
    match: Match
    games: int  # of each experiment
    accounts: Accounts
    tables: Tables = field(default_factory=dict)
    standing: Finding = field(default_factory=lambda: Finding(""))  # how fair it is
    remedy: Finding = field(default_factory=lambda: Finding(""))
    direction: int = 0  # 1 if it is surely ahead of its rivals, and -1 if behind
    typical: Typical | None = None

    def ledger_experiment(self, arms: Sequence[Match]) -> Experiment:
        """The first arm is the subject's. Any others have one rival each in its place."""
        keeping = [arm if arm.keeps_moves else replace(arm, keeps_moves=True) for arm in arms]
        return Experiment(
            keeping, ACCOUNT_SHARE * self.games, partial(self.accounts.measure, keeping), ACCOUNTS
        )
