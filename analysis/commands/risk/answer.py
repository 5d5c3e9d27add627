"""Which risk is the greater, for which Path, and does taking one change the other?"""

from typing import Any

import pandas as pd

from analysis.commands.risk.design import AS_GIVEN, PLAYED
from analysis.commands.risk.effects import (
    FEWEST_GAMES,
    PLAYERS,
    charted,
    effect_columns,
    effect_panels,
    figures,
    pick,
    titled,
    widened,
)
from analysis.commands.risk.outcomes import EVERYONE, MEASURES
from analysis.commands.risk.tiles import tile_sentences
from analysis.estimates.sums import Tables
from analysis.estimates.verdicts import FINDING, judge
from analysis.pages.charts import Panel, dot_chart, number_text
from analysis.pages.columns import ends_of
from analysis.pages.model import Column, Exhibit, Note, Section
from analysis.pages.words import counted, listed

RISKS = {"evacuation risk": "Never evacuating", "anomaly risk": "Anomalies"}

_ARMS = {
    PLAYED: "As played",
    "played, insured": "No Evacuation risk",
    "immune": "No Anomalies",
    "immune, insured": "Neither risk",
    "at once": "Evacuates at once",
    "never": "Never evacuates",
    "none": "Never borrows",
    "all": "Borrows all it can",
}
_TAKINGS = {
    "borrowing all": "Borrows all it can",
    "borrowing none": "Never borrows",
    "anomaly risk": "Immune to Anomalies",
    "at once against waiting": "Evacuates at once",
    "never evacuating": "Never evacuates",
}
_METHOD = (
    "Each risk is measured by taking it away from one player, who plays on unaware, on the same deals. For "
    "Evacuation, a player who never evacuates is paid at the end what it would have scored. For Anomalies, "
    "the player rolls as usual but is immune. What the player gains is what the risk costs."
)


def answer_section(tables: Tables) -> Section:
    blocks = [_comparison(tables), _outcomes(tables), _interplay(tables)]
    return Section("Which risk is the greater?", [Note(answer(tables)), _METHOD, *blocks])


def answer(tables: Tables) -> str:
    """The answer in one paragraph, for the largest player count."""
    rows = charted(tables["effects"])
    rows = rows[(rows["opponents"] == AS_GIVEN) & (rows["gift"] == "") & rows["kind"].isin(["all", "path"])]
    overall = rows[rows["kind"] == "all"].set_index(["comparison", "measure"])
    games = overall["games"].max()
    if games < FEWEST_GAMES:
        return (
            f"With only {counted(games, 'game')} in each experiment, this study cannot tell which "
            "risk is the greater. A few thousand games usually can."
        )

    def cost(risk: str) -> str:
        vp, win = overall.loc[(risk, "score")], overall.loc[(risk, "win")]
        return f"{_about(vp, 1)} VP and {_about(win, 100)} points of win rate"

    costs = (
        f"With {rows['players'].max()} players, the risk of never evacuating costs a player "
        f"{cost('evacuation risk')}, and Anomalies cost {cost('anomaly risk')}."
    )
    return " ".join([costs, *_greater(rows), *_tail(tables), _crossing(overall), *tile_sentences(tables)])


def _about(row: Any, scale: int) -> str:
    value, half = scale * row["difference"], scale * (row["high"] - row["difference"])
    return f"{number_text(value, 'number')} ± {max(half, 0.1) if half else 0:.1f}"


def _greater(rows: pd.DataFrame) -> list[str]:
    gaps = rows[(rows["comparison"] == "anomaly less evacuation risk") & (rows["measure"] == "score")]
    judged = judge(gaps.drop(columns="kind"), threshold=0).set_index("group").loc[gaps["group"]]
    told = (judged["verdict"] == FINDING) & (judged["games"] >= FEWEST_GAMES)
    side = judged["difference"].gt(0).map({True: "Anomalies", False: "Evacuation"}).where(told, "")
    wordings = {
        "Evacuation": "Evacuation is the greater risk",
        "Anomalies": "Anomalies are the greater risk",
        "": "the two cannot be told apart",
    }
    paths = side.drop(EVERYONE)
    clauses = [
        f"{wording} for {listed(list(paths.index[paths == name]))}"
        for name, wording in wordings.items()
        if (paths == name).any()
    ]
    return [f"In VP, {wordings[side[EVERYONE]]} overall.", f"By Path, {'; '.join(clauses)}."]


def _tail(tables: Tables) -> list[str]:
    rows = charted(tables["outcomes"])
    rows = rows[(rows["path"] == EVERYONE) & (rows["measure"] == "worst_tenth")].set_index("arm")
    rows = rows.assign(difference=rows["change"], high=rows["change_high"])
    if rows["high"].isna().any():
        return []
    evacuation, anomalies = (_about(rows.loc[arm], 1) for arm in ("played, insured", "immune"))
    return [
        f"The worst tenth of scores is {evacuation} VP lower for missed Evacuations, and {anomalies} for "
        "Anomalies."
    ]


def _crossing(overall: pd.DataFrame) -> str:
    questions = [("borrowing all", "evacuated"), ("never evacuating", "anomalies_suffered")]
    judged = judge(overall.loc[questions].drop(columns="kind").reset_index(), threshold=0).set_index(
        "measure"
    )
    gone, struck = judged.loc["evacuated"], judged.loc["anomalies_suffered"]

    def change(row: Any, what: str, unit: str, digits: int) -> str:
        if row["verdict"] != FINDING:
            return f"makes no clear change to {what}"
        before, after = (number_text(row[arm], unit, digits) for arm in ("baseline", "variant"))
        return f"{'raises' if row['difference'] > 0 else 'lowers'} {what} from {before} to {after}"

    return (
        f"Borrowing all one can {change(gone, 'the chance of evacuating', 'percent', 1)}, and giving up on "
        f"Evacuation {change(struck, 'the Anomalies suffered in a game', 'number', 2)}."
    )


def _comparison(tables: Tables) -> Exhibit:
    table = pick(tables, RISKS, ["all", "path"])
    tails = tables["outcomes"].query("measure == 'worst_tenth'")
    tails = tails.assign(
        comparison=tails["arm"].map({"played, insured": "evacuation risk", "immune": "anomaly risk"}),
        group=tails["path"],
    )
    names = dict(zip(("change", *ends_of("change")), ("worst_tenth", *ends_of("worst_tenth")), strict=True))
    table = table.merge(tails[["players", "comparison", "group", *names]].rename(columns=names))
    tail = Panel(
        "worst_tenth", "VP in the worst tenth of games", "number", ends_of("worst_tenth"), reference=0
    )
    return Exhibit(
        "risk_compared",
        "What does each risk cost?",
        "Further right is a greater cost. A cost below zero means that the player is better off with the "
        "risk, as those who need Anomalies to evacuate are. The last panel compares the worst tenth of "
        "scores with the risk and without.",
        table[["players", "what", "group", *figures("score", "win", "worst_tenth")]],
        dot_chart(
            charted(table),
            "group",
            [*effect_panels(), tail],
            titled("The cost of each risk", table),
            series="what",
        ),
        {
            **PLAYERS,
            "what": Column("Risk"),
            "group": Column("Path"),
            **effect_columns(),
            "worst_tenth": Column("VP, worst tenth", "number", ends_of("worst_tenth")),
        },
    )


def _outcomes(tables: Tables) -> Exhibit:
    rows = tables["outcomes"].rename(columns={"value_low": "low", "value_high": "high"})
    table = widened(rows[rows["path"] == EVERYONE], ["players", "arm"], "value", MEASURES)
    table["arm"] = pd.Categorical(table["arm"].map(_ARMS), list(_ARMS.values()))
    table = table.sort_values(["players", "arm"], ascending=[False, True])
    axes = dict(zip(MEASURES, ("Mean score", "Spread", "Worst tenth"), strict=True))
    panels = [Panel(name, axis, "number", ends_of(name)) for name, axis in axes.items()]
    return Exhibit(
        "risk_outcomes",
        "How do scores change with each risk?",
        "One player's final score in each experiment: its mean, its standard deviation, and the mean of its "
        "worst tenth. A risk that is a gamble widens the spread and drags the worst tenth down.",
        table,
        dot_chart(charted(table), "arm", panels, titled("Final scores, in VP", table)),
        {**PLAYERS, "arm": Column("The player")}
        | {name: Column(axis, "number", ends_of(name)) for name, axis in axes.items()},
    )


def _interplay(tables: Tables) -> Exhibit:
    shown = {
        "evacuated": ("Chance of evacuating, points", "points", 1),
        "evacuation_missed": ("Evacuation VP missed", "number", 2),
        "anomalies_suffered": ("Anomalies suffered", "number", 2),
    }
    table = pick(tables, _TAKINGS, ["seeker"], list(shown))
    table = table[["players", "what", "group", *figures(*shown)]]
    panels = [Panel(name, axis, unit, ends_of(name), reference=0) for name, (axis, unit, _) in shown.items()]
    return Exhibit(
        "risk_interplay",
        "Does taking one risk change the other?",
        "The change from the player's usual play. Those whose Leader or Evacuation condition wants Paradoxes "
        "or Anomalies are shown apart.",
        table,
        dot_chart(
            charted(table),
            "what",
            panels,
            titled("What a change of play does to each risk", table),
            series="group",
        ),
        {**PLAYERS, "what": Column("The player"), "group": Column("Who")}
        | {name: Column(axis, unit, ends_of(name), digits) for name, (axis, unit, digits) in shown.items()},
    )
