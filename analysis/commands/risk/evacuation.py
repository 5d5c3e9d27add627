"""The page's section on Evacuation."""

import pandas as pd

from analysis.commands.risk.contrasts import idle_text
from analysis.commands.risk.costs import main_rows
from analysis.commands.risk.effects import (
    PLAYERS,
    charted,
    effect_columns,
    effect_panels,
    figures,
    pick,
    titled,
    trusted,
    widened,
)
from analysis.commands.risk.outcomes import EVERYONE
from analysis.commands.risk.study import FATES
from analysis.estimates.sums import Tables
from analysis.pages.charts import Panel, dot_chart, heat_map
from analysis.pages.columns import INTERVAL, ends_of
from analysis.pages.model import Column, Exhibit, Section

_NOBODY = "Nobody evacuated in these games."
_CONDITION = {**PLAYERS, "condition": Column("Condition")}
_KEYS = ["players", "path", "condition"]
_REASONS = {
    "never_met": "Never met",
    "too_late": "Too late",
    "ended_early": "Ended early",
    "chose_not": "Declined",
}
_TIMINGS = {
    "at once against waiting": "First chance against waiting",
    "at once against never": "First chance against never",
    "waiting against never": "Waiting against never",
}


def evacuation_section(tables: Tables) -> Section:
    overall = tables["fates_of_all"].assign(path="", condition=EVERYONE)
    fates = widened(
        pd.concat([overall, tables["fates"].astype({"path": str, "condition": str})]), _KEYS, "rate", FATES
    )
    fates = fates.sort_values("players", ascending=False, kind="stable")
    return Section(
        "Evacuation risk", [_never(fates), _reasons(fates), _points(tables), _bites(tables), _timing(tables)]
    )


def _by_players(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(count=table["players"].astype(str) + " players")


def _never(fates: pd.DataFrame) -> Exhibit:
    panel = Panel("never", "Share of players", interval=ends_of("never"), span=(0,))
    return Exhibit(
        "risk_never_evacuating",
        "How often does a player never evacuate?",
        "The share of players with each condition who end the game without evacuating.",
        fates[[*_KEYS, "games", "never", *ends_of("never")]],
        dot_chart(_by_players(fates), "condition", panel, "Players who never evacuate", series="count"),
        {**_CONDITION, "never": Column("Never evacuate", "percent", ends_of("never"))},
    )


def _reasons(fates: pd.DataFrame) -> Exhibit:
    shown = charted(fates).melt("condition", list(_REASONS), "reason", "share")
    shown["reason"] = pd.Categorical(shown["reason"].map(_REASONS), list(_REASONS.values()))
    return Exhibit(
        "risk_why_not",
        "Why not?",
        "Shares of all players, which add up to those above. Never met: the condition did not hold after the "
        "Impact. Too late: it held, but never with an Exosuit and a Worker to send. Ended early: the "
        "player let a chance go, and the Capital fell before the last Era. Declined: they let it go in a "
        "game of full length, or their strategy forbids evacuating.",
        fates.drop(columns=["never", *ends_of("never")]),
        heat_map(shown, "condition", "reason", "share", titled("Why players never evacuate", fates)),
        _CONDITION | {name: Column(label, "percent", ends_of(name)) for name, label in _REASONS.items()},
    )


def _points(tables: Tables) -> Exhibit:
    table = (
        tables["points"]
        .astype({"evacuation_era": int})
        .rename(columns={"evacuation_era": "era", "mean": "vp"})
    )
    table = table.sort_values("players", ascending=False, kind="stable")
    title = titled("Mean VP for evacuating", table)
    return Exhibit(
        "risk_evacuation_points",
        "What does evacuating score in each Era?",
        "The mean of those who evacuated in that Era; the chart leaves out the rarest cases. Late evacuators "
        "are other players than early ones, so this is not the effect of waiting.",
        table,
        heat_map(trusted(charted(table)), "condition", "era", "vp", title, column_axis="Era", unit="number")
        if len(table)
        else None,
        {
            **_CONDITION,
            "era": Column("Era", "whole"),
            "games": Column("Games", "whole"),
            "vp": Column("VP", "number", INTERVAL),
        },
        _NOBODY,
    )


def _bites(tables: Tables) -> Exhibit:
    axes = {"late": "Take the late slot", "capped": "Lose VP to the cap"}
    table = widened(tables["bites"], _KEYS, "rate", list(axes)).sort_values(
        "players", ascending=False, kind="stable"
    )
    panels = [Panel(name, axis, interval=ends_of(name), span=(0,)) for name, axis in axes.items()]
    title = "Evacuations that lose points"
    return Exhibit(
        "risk_slot_and_cap",
        "How often do the late slot and the cap bite?",
        "Shares of those who evacuate. In the printed game the late slot costs 3 VP, and the cap is 30.",
        table,
        dot_chart(_by_players(table), "condition", panels, title, series="count") if len(table) else None,
        _CONDITION | {name: Column(axis, "percent", ends_of(name)) for name, axis in axes.items()},
        _NOBODY,
    )


def _timing(tables: Tables) -> Exhibit:
    table = pick(tables, _TIMINGS, ["all", "condition"])
    title = titled("What the first way gains over the second", table)
    return Exhibit(
        "risk_timing",
        "Evacuate at the first chance, wait, or never?",
        "By experiment, on the same deals. Waiting is the strategy's own timing. A player who never "
        "evacuates knows so from the start, and spends nothing on the condition."
        + idle_text(main_rows(tables), "at once against waiting", "never evacuating"),
        table[["players", "what", "group", "path", *figures("score", "win")]],
        dot_chart(charted(table), "group", effect_panels(), title, path="path", heading="what"),
        {**PLAYERS, "what": Column("Comparison"), "group": Column("Condition"), **effect_columns()},
    )
