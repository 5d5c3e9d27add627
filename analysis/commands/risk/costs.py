"""What each risk costs, and which is the greater, in words. Those who want Anomalies are kept apart."""

from typing import Any

import pandas as pd

from analysis.commands.risk.design import AS_GIVEN
from analysis.commands.risk.effects import FEWEST_GAMES, charted
from analysis.commands.risk.study import OTHERS, OTHERS_BY_PATH, WANTING
from analysis.estimates.sums import Tables
from analysis.estimates.verdicts import FINDING, judge
from analysis.pages.charts import number_text

RISKS = {"evacuation risk": "Never evacuating", "anomaly risk": "Anomalies"}
WHO = {OTHERS: "those who do not want Anomalies", WANTING: "those who want Anomalies"}
AIMS = {OTHERS: "Do not want Anomalies", WANTING: "Want Anomalies"}  # the same, as labels
ANOMALIES, EVACUATION = "Anomalies are the greater risk", "Evacuation is the greater risk"
UNSURE = "these games do not show which risk is the greater"
_ROUGHLY = 0.25  # a ratio is told only if both costs are known to this share of their size


def main_rows(tables: Tables) -> pd.DataFrame:
    """The main experiment at the largest player count."""
    rows = charted(tables["effects"])
    return rows[(rows["opponents"] == AS_GIVEN) & (rows["gift"] == "")]


def mixing_text(tables: Tables, what: str) -> str:
    """For an exhibit whose means are over players of both aims. It starts with a space."""
    rows = main_rows(tables)
    mixed = rows.loc[rows["kind"] == "seeker", "group"].nunique() > 1
    return f" {what} players who want Anomalies with those who do not, so the two may cancel out." * mixed


def about(row: Any, scale: int = 1, digits: int = 1) -> str:
    """A `difference` with half its interval. A negative scale turns a cost into a gain."""
    value, half = scale * row["difference"], abs(scale) * (row["high"] - row["difference"])
    return f"{number_text(value, 'number', digits)} ± {max(half, 10**-digits) if half else 0:.{digits}f}"


class Costs:
    """From rows like those of `main_rows`. A group is one of `WHO`, or a Path without those who want any."""

    def __init__(self, rows: pd.DataFrame) -> None:
        rows = rows[rows["kind"].isin(["seeker", OTHERS_BY_PATH]) & rows["low"].notna()]
        self._rows = {(r["group"], r["comparison"], r["measure"]): r for r in rows.to_dict("records")}
        gaps = rows[(rows["comparison"] == "anomaly less evacuation risk") & (rows["measure"] == "score")]
        self.games = dict(zip(gaps["group"], gaps["games"], strict=True))
        gaps = gaps[gaps["games"] >= FEWEST_GAMES]
        judged = judge(gaps.drop(columns="kind"), threshold=0).set_index("group").loc[gaps["group"]]
        sides = judged["difference"].gt(0).map({True: ANOMALIES, False: EVACUATION})
        verdicts = sides.where(judged["verdict"] == FINDING, UNSURE)
        self.greater = dict(zip(gaps["group"], verdicts, strict=True))  # for the groups with enough games
        self.aims = [group for group in WHO if group in self.greater]  # the first leads the answer

    def row(self, group: str, comparison: str, measure: str = "score") -> Any:
        return self._rows[group, comparison, measure]

    def text(self, group: str) -> str:
        """Both costs, in a sentence."""

        def amounts(risk: str, sign: int = 1) -> str:
            vp, win = about(self.row(group, risk), sign, 2), about(self.row(group, risk, "win"), 100 * sign)
            return f"{vp} VP and {win} points of win rate"

        verb, sign = ("gain", -1) if self.row(group, "anomaly risk")["high"] < 0 else ("cost", 1)
        return (
            f"Anomalies {verb} such a player {amounts('anomaly risk', sign)}, "
            f"and the risk of never evacuating costs {amounts('evacuation risk')}."
        )

    def ratio_text(self, group: str) -> str:
        less, more = sorted((self.row(group, risk) for risk in RISKS), key=lambda row: row["difference"])
        known = all(row["low"] > (1 - _ROUGHLY) * row["difference"] > 0 for row in (less, more))
        if not known or (times := round(more["difference"] / less["difference"])) < 2:
            return ""
        return f" In VP, the one is about {times:,} times the other."
