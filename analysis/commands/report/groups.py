"""The win rate of every Path, Leader, condition and seat, and its range over different players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from analysis.commands.patching.scoreboard import NAMED_BY
from analysis.commands.report.gathering import gather
from analysis.estimates.sums import Tables
from analysis.pages.charts import RANGE
from analysis.pages.columns import GAMES, INTERVAL, WIN_RATE
from analysis.pages.fairness import GROUP, range_texts, with_range
from analysis.pages.model import Column, Exhibit
from analysis.pages.words import listed
from analysis.runs.stored_run import StoredRun
from simcore.errors import BadInput

_SAME_TABLE = {"players": "--players", "boards": "--boards", "paths": "--paths", "leaders": "--leaders"}


def group_rates(tables: Tables) -> pd.DataFrame:
    """From the tables of `gather`, the table that `fairness_chart` takes."""
    parts = [
        tables[kind].assign(
            kind=kind,
            group=tables[kind][column].map("Seat {}".format if kind == "seats" else str).astype(str),
            path=tables[kind]["path"].astype(str) if kind != "seats" else "",
        )
        for kind, column in NAMED_BY.items()
    ]
    columns = [*GROUP, "path", "games", "win_rate", *INTERVAL, "fair"]
    return pd.concat([part[columns] for part in parts], ignore_index=True)


@dataclass(frozen=True)
class Groups:
    """`by_player` has the `group_rates` of each kind of player, the report's own first."""

    by_player: Mapping[str, pd.DataFrame]

    @property
    def players(self) -> list[str]:
        """Those whom the range is over. One alone gives none."""
        return list(self.by_player) if len(self.by_player) > 1 else []

    @cached_property
    def table(self) -> pd.DataFrame:
        own = next(iter(self.by_player.values()))
        return with_range(own, self.by_player) if self.players else own

    def ranges(self, kind: str) -> pd.DataFrame:
        """The range in numbers and in words, row for row with that kind's table of `gather`."""
        rows = self.table[self.table["kind"] == kind]
        return rows[list(RANGE)].assign(range=range_texts(rows)).reset_index(drop=True)

    def range_of(self, kind: str, group: str) -> str | None:
        rows = self.table[(self.table["kind"] == kind) & (self.table["group"] == group)]
        return next(iter(range_texts(rows)), None) if self.players else None

    def exhibits(self) -> list[Exhibit]:
        """The rates behind the range, if there is one."""
        if not self.players:
            return []
        every = pd.concat(rates.assign(players=name) for name, rates in self.by_player.items())
        exhibit = Exhibit(
            "fairness_by_players",
            "What does each kind of player make of it?",
            f"The win rates behind the ranges, with {listed(self.players)} in turn in every seat. A range "
            "includes the luck of its two ends, so mind their intervals.",
            self.table[GROUP].merge(every, on=GROUP),
            columns={
                "group": Column("Group"),
                "players": Column("Players"),
                "games": GAMES,
                "win_rate": WIN_RATE,
            },
        )
        return [exhibit]


def players_name(run: StoredRun) -> str:
    return " + ".join(dict.fromkeys(each["name"] for each in run.info["strategies"]))


def check_beside(run: StoredRun, others: Sequence[StoredRun]) -> None:
    """Refuse runs that differ from this one in more than their players, or not in those."""
    seen = {players_name(run): run}
    for other in others:
        other.require_games()
        settings = run.info["settings"], other.info["settings"]
        differs = [option for key, option in _SAME_TABLE.items() if settings[0][key] != settings[1][key]]
        if differs := differs + ["rules"] * (other.rulebook != run.rulebook):
            raise BadInput(f"--beside takes runs of the same game, and {other.folder} has other {differs[0]}")
        if (first := seen.setdefault(players_name(other), other)) is not other or other is run:
            raise BadInput(
                f"--beside takes runs of other players, and {other.folder} is of {players_name(other)}, "
                f"as is {first.folder}"
            )


def groups_beside(run: StoredRun, tables: Tables, others: Sequence[StoredRun]) -> Groups:
    rates = {players_name(other): group_rates(gather(other)) for other in others}
    return Groups({players_name(run): group_rates(tables)} | rates)
