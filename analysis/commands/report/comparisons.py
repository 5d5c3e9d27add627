"""Every comparison that may become a finding, in one judged table."""

import pandas as pd

from analysis.estimates.sums import Tables
from analysis.estimates.verdicts import against_fair, judge

PATH, LEADER, CONDITION, SEAT = "Path", "Leader", "Evacuation condition", "Seat"
CARD, STRATEGY = "Endgame card", "Strategy"
PLURALS = {
    PATH: "Paths",
    LEADER: "Leaders of each Path",
    CONDITION: "conditions of each Path",
    SEAT: "seats",
    CARD: "Endgame cards",
    STRATEGY: "strategies",
}
FAIR_SHARE = "the fair share"

_COLUMNS = ["kind", "path", "subject", "against", "games", "win_rate", "other_win_rate"]
_TEST = ["difference", "low", "high", "p_value"]


def compare(tables: Tables, threshold: float) -> pd.DataFrame:
    """From the estimates of `gather`, one row for each `subject` and what it is set `against`.

    A comparison has the same `kind`, `path`, `subject` and `against` in every run of the same rules.
    """

    def with_fair_share(kind: str, table: pd.DataFrame, subject: pd.Series) -> pd.DataFrame:
        rows = against_fair(table).assign(
            kind=kind, subject=subject, against=FAIR_SHARE, other_win_rate=table["fair"]
        )
        return rows if len(rows) > 1 else rows.iloc[:0]

    def with_other(kind: str, table: pd.DataFrame, column: str) -> pd.DataFrame:
        return table.assign(kind=kind, subject=table[column], against=table["other"])

    paths, seats, strategies, cards = (tables[name] for name in ("paths", "seats", "strategies", "endgame"))
    parts = [
        with_fair_share(PATH, paths, paths["path"]),
        with_fair_share(SEAT, seats, seats["seat"].map("Seat {}".format)),
        with_fair_share(STRATEGY, strategies, strategies["strategy"]),
        with_other(LEADER, tables["leader_gaps"], "leader"),
        with_other(CONDITION, tables["condition_gaps"], "condition"),
        cards.assign(kind=CARD, subject=cards["name"], against="games without it"),
    ]
    rows = [row for part in parts for row in part.to_dict("records")]
    table = pd.DataFrame(rows, columns=_COLUMNS + _TEST).astype(dict.fromkeys(_TEST, float))
    return judge(table, threshold)
