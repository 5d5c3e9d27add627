"""How often players evacuate, and how often they suffer Anomalies."""

import pandas as pd

from analysis.estimates.sums import Tables
from analysis.pages.charts import Panel, dot_chart
from analysis.pages.columns import INTERVAL, ends_of
from analysis.pages.model import Column, Exhibit, Section

_PLAYERS = Panel("rate", "Share of players", span=(0, 1))


def hazards_section(tables: Tables) -> Section:
    evacuation = _with_means(
        tables["evacuated"], tables["evacuation_means"], "condition", ["evacuation_vp", "evacuation_era"]
    )
    anomalies = _with_means(
        tables["suffered"],
        tables["anomaly_means"],
        "leader",
        ["anomalies_suffered", "anomalies", "warps_taken"],
    )
    evacuated = Exhibit(
        "evacuation",
        "How often do players evacuate?",
        "The share of players with each condition who evacuated. The table adds what those who did scored "
        "for it, and in which Era, on average."
        if evacuation["rate"].any()
        else "Nobody evacuated in this run. The bars show how common it could still be.",
        evacuation,
        dot_chart(evacuation, "condition", _PLAYERS, "Players who evacuate, by condition", path="path"),
        {
            "condition": Column("Condition"),
            "rate": Column("Evacuate", "percent", INTERVAL),
            "evacuation_vp": Column("VP for it", "number", ends_of("evacuation_vp")),
            "evacuation_era": Column("Era", "number", ends_of("evacuation_era")),
        },
    )
    suffered = Exhibit(
        "anomalies",
        "How often do players suffer an Anomaly?",
        "The share of players with each Leader who suffered at least one. The table adds the means for one "
        "player in one game.",
        anomalies,
        dot_chart(anomalies, "leader", _PLAYERS, "Players who suffer an Anomaly, by Leader", path="path"),
        {
            "leader": Column("Leader"),
            "rate": Column("At least one", "percent", INTERVAL),
            "anomalies_suffered": Column("Suffered", "number", ends_of("anomalies_suffered"), digits=2),
            "anomalies": Column("Left at the end", "number", ends_of("anomalies"), digits=2),
            "warps_taken": Column("Warp tiles", "number", ends_of("warps_taken")),
        },
    )
    return Section("Evacuation and Anomalies", [evacuated, suffered])


def _with_means(rates: pd.DataFrame, means: pd.DataFrame, key: str, measures: list[str]) -> pd.DataFrame:
    table = rates.astype({key: str})
    for measure in measures:
        own = means[means["measure"] == measure].astype({key: str}).set_index(key)[["mean", *INTERVAL]]
        table = table.join(own.set_axis([measure, *ends_of(measure)], axis=1), on=key)
    return table
