"""What a change of play does to each risk, and which arms are too like the usual play to show anything."""

from typing import Any

import pandas as pd

from analysis.commands.risk.costs import WHO, Costs, about
from analysis.estimates.verdicts import FINDING, HARDLY, hardly_differs, judge
from analysis.pages.charts import number_text
from analysis.pages.model import Finding

# For each comparison: the measure that its arm is meant to change, and why it may fail to.
_AIMS = {
    "borrowing all": ("warps_taken", "already borrow nearly all they can"),
    "borrowing none": ("warps_taken", "hardly ever borrow"),
    "anomaly risk": ("anomalies_suffered", "hardly ever suffer an Anomaly"),
    "never evacuating": ("evacuated", "hardly ever evacuate"),
    "at once against waiting": ("", "hardly ever let a chance to evacuate pass"),
}
ARMS = {
    "borrowing all": "Borrows all it can",
    "borrowing none": "Never borrows",
    "anomaly risk": "Immune to Anomalies",
    "at once against waiting": "Evacuates at once",
    "never evacuating": "Never evacuates",
}
_EVACUATING = ("evacuated", "the chance of evacuating")
_QUESTIONS = {
    "borrowing none": ("Never borrowing", *_EVACUATING),
    "borrowing all": ("Borrowing all one can", *_EVACUATING),
    "never evacuating": ("Giving up on Evacuation", "anomalies_suffered", "the Anomalies suffered in a game"),
}


def idle_arms(rows: pd.DataFrame) -> list[str]:
    """Of `main_rows`, the comparisons whose arm hardly changes the games, or what it is meant to change."""
    overall = rows[rows["kind"] == "all"].set_index(["comparison", "measure"])

    def is_idle(comparison: str, aim: str) -> bool:
        if not aim:
            return bool(hardly_differs(overall.loc[comparison, "score"]))
        row: Any = overall.loc[comparison, aim]
        return bool(abs(row["difference"]) < HARDLY * max(row["baseline"], 1))

    return [comparison for comparison, (aim, _) in _AIMS.items() if is_idle(comparison, aim)]


def idle_text(rows: pd.DataFrame, *only: str) -> str:
    """A sentence for each idle arm, or for each of some. Each starts with a space."""
    return "".join(
        f" These players {_AIMS[name][1]}, so “{ARMS[name]}” is nearly their usual play, and tests nothing."
        for name in idle_arms(rows)
        if name in (only or ARMS)
    )


def crossing(rows: pd.DataFrame, costs: Costs) -> Finding:
    """Whether taking one risk changes the other, from the arms that differ from the usual play."""
    group, idle = costs.aims[0], idle_arms(rows)
    asked = [costs.row(group, name, what[1]) for name, what in _QUESTIONS.items() if name not in idle]
    if not asked:
        headline = "This study cannot tell whether taking one risk changes the other."
        return Finding(headline, idle_text(rows).strip(), "risk_interplay")
    judged = judge(pd.DataFrame(asked).drop(columns="kind"), threshold=0).set_index("comparison")
    told = []
    for name in (row["comparison"] for row in asked):
        row, (doing, measure, what) = judged.loc[name], _QUESTIONS[name]
        size = about(row, 100) + " points" if measure == "evacuated" else about(row, digits=2)
        unit, digits = ("percent", 1) if measure == "evacuated" else ("number", 2)
        before, after = (number_text(row[arm], unit, digits) for arm in ("baseline", "variant"))
        way = "raises" if row["difference"] > 0 else "lowers"
        sure = f"{doing} {way} {what} from {before} to {after} ({size})."
        told.append(
            sure if row["verdict"] == FINDING else f"{doing} makes no clear change to {what} ({size})."
        )
    whose = f" These figures are for {WHO[group]}." * (len(costs.games.keys() & WHO) > 1)
    return Finding(told[0], (" ".join(told[1:]) + whose + idle_text(rows)).strip(), "risk_interplay")
