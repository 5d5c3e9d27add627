"""The page's section on Anomalies."""

from dataclasses import replace

import pandas as pd

from analysis.commands.risk.costs import mixing_text
from analysis.commands.risk.design import AS_GIVEN, PLAYED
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
from analysis.commands.risk.study import MOST_TILES, OTHERS
from analysis.commands.risk.tiles import tile_exhibits
from analysis.estimates.sums import Tables
from analysis.pages.charts import Panel, dot_chart, heat_map, line_chart
from analysis.pages.columns import INTERVAL, ends_of
from analysis.pages.model import Column, Exhibit, Section
from analysis.pages.words import SOURCES

ALARM = 0.001  # the chance that right odds are called wrong

_APART = f"Those who want Anomalies are left out, and {MOST_TILES} tiles stands for that or more."
_NO_OTHERS = "Every player here had a Leader or a condition that wants Anomalies."
_LEVELS = {
    "none": "None",
    "at most one": "At most one tile an Era",
    PLAYED: "Own choice",
    "at least one": "At least one tile an Era",
    "all": "All it can",
    "immune": "Own choice, immune",
    "all, immune": "All it can, immune",
}
_TOLLS = {
    "anomalies_suffered": "Anomalies suffered",
    "anomalies_sealed": "Sealed: each takes goods, a turn and a Worker",
    "anomalies": "Left at the end: each takes a spot and VP",
}


def anomaly_section(tables: Tables) -> Section:
    exhibits = [_by_era(tables), _debts(tables), _cost(tables), _tolls(tables), *_curves(tables)]
    return Section("Anomaly risk", [*exhibits, _own_cost(tables), *tile_exhibits(tables), _odds(tables)])


def _by_era(tables: Tables) -> Exhibit:
    table = (
        tables["anomalies_by_era"]
        .astype({"tiles": int})
        .sort_values(["players", "tiles"], ascending=[False, True])
    )
    shown = trusted(charted(table))
    shown = shown.assign(tiles=[f"{tiles} tile{'s' * (tiles != 1)}" for tiles in shown["tiles"]])
    title = titled("Players who have had an Anomaly, by Warp tiles taken before that Era", table)
    return Exhibit(
        "risk_anomaly_chance",
        "How likely is an Anomaly, by Warp tiles and Era?",
        "Of those who took so many tiles before an Era, the share who have had an Anomaly by its end. "
        f"{_APART} The chart leaves out the rarest cases.",
        table,
        heat_map(shown, "tiles", "era", "rate", title, column_axis="Era", digits=0) if len(table) else None,
        {
            **PLAYERS,
            "tiles": Column("Tiles", "whole"),
            "era": Column("Era", "whole"),
            "games": Column("Games", "whole"),
            "rate": Column("Had an Anomaly", "percent", INTERVAL),
        },
        _NO_OTHERS,
    )


def _debts(tables: Tables) -> Exhibit:
    chances = {"anomalies_suffered": "An Anomaly", "warps_unpaid": "An unpaid Warp tile"}
    points = {"vp_anomalies": "VP for Anomalies", "vp_warps": "VP for unpaid tiles"}
    keys, rates = ["players", "tiles"], tables["debts"]
    table = widened(rates, keys, "rate", list(chances)).merge(
        widened(tables["debt_points"], keys, "mean", list(points))
    )
    shown = trusted(charted(rates.assign(what=rates["measure"].map(chances))))
    panel, title = Panel("rate", "Share of players", span=(0, 1)), titled("What borrowing brings", table)
    return Exhibit(
        "risk_debts",
        "How often do Warp tiles end in an Anomaly, or go unpaid?",
        f"By the tiles that a player took in the whole game. The table adds the mean VP at the end. {_APART}",
        table.astype({"tiles": int}).sort_values(keys, ascending=[False, True]),
        line_chart(shown, "tiles", "Warp tiles taken", panel, title, series="what") if len(table) else None,
        {**PLAYERS, "tiles": Column("Tiles", "whole")}
        | {name: Column(label, "percent", ends_of(name)) for name, label in chances.items()}
        | {name: Column(label, "number", ends_of(name), 2) for name, label in points.items()},
        _NO_OTHERS,
    )


def _of_immunity(tables: Tables, labels: dict[str, str]) -> pd.DataFrame:
    """What immunity changes in some measures, for those who want Anomalies and for the rest."""
    rows = tables["effects"]
    rows = rows[
        (rows["comparison"] == "anomaly risk") & (rows["opponents"] == AS_GIVEN) & (rows["gift"] == "")
    ]
    rows = rows[(rows["kind"] == "seeker") & rows["measure"].isin(labels)]
    rows = rows.assign(what=pd.Categorical(rows["measure"].astype(str).map(labels), list(labels.values())))
    rows = rows.sort_values(["players", "what"], ascending=[False, True], kind="stable")
    return rows[["players", "group", "what", "games", "difference", *INTERVAL]]


def _cost(tables: Tables) -> Exhibit:
    parts = {"score": "In all", "vp_anomalies": "The Anomalies' own VP"}
    parts |= {f"vp_{part}": name for part, name in SOURCES.items() if part != "anomalies"}
    table = _of_immunity(tables, parts).rename(columns={"difference": "vp"})
    panel = Panel("vp", "VP that Anomalies cost in a game", "number", reference=0)
    return Exhibit(
        "risk_anomaly_cost",
        "What do Anomalies cost in full?",
        "What an immune player gains, by the part of the score where it shows. Only one part is the printed "
        "penalty. The others are what sealing, the lost Worker and the blocked spot take from the rest of "
        "the game, less the Warp tile that an Anomaly gives back.",
        table,
        dot_chart(charted(table), "what", panel, titled("The full cost of Anomalies", table), series="group"),
        {
            **PLAYERS,
            "group": Column("Who"),
            "what": Column("Part"),
            "vp": Column("VP", "number", INTERVAL, 2),
        },
    )


def _tolls(tables: Tables) -> Exhibit:
    rows = _of_immunity(tables, _TOLLS)  # an immune player has none of these, so the loss is the whole count
    table = rows.assign(difference=-rows["difference"], low=-rows["high"], high=-rows["low"])
    return Exhibit(
        "risk_anomaly_tolls",
        "What becomes of Anomalies?",
        "The means for one player in one game, which bring the cost above.",
        table.rename(columns={"difference": "mean"}),
        None,
        {
            **PLAYERS,
            "group": Column("Who"),
            "what": Column("What"),
            "mean": Column("In a game", "number", INTERVAL, 2),
        },
    )


def _curves(tables: Tables) -> list[Exhibit]:
    levels = {f"curve: {arm}": label for arm, label in _LEVELS.items()}
    table = pick(tables, levels, measures=["warps_taken", "score", "win"], main=False)
    table = table.sort_values(["players", "opponents"], ascending=[False, True], kind="stable")
    shown = charted(table)
    immune = shown["comparison"].str.endswith("immune")
    lines = pd.concat(
        [
            shown[~immune].assign(line=shown["opponents"].str.capitalize() + " opponents"),
            shown[immune | (shown["what"] == "None")].assign(
                line=shown["opponents"].str.capitalize() + ", immune"
            ),
        ]
    )
    how = (
        "One player's gain over never borrowing, by experiment. Cautious opponents never borrow, so every "
        "tile of the player's brings rolls. Reckless ones borrow all they can, and draw rolls away. The gap "
        "up to an immune player's line is the Anomalies' own cost."
    ) + mixing_text(tables, "Each line mixes")
    columns = {
        **PLAYERS,
        "opponents": Column("Opponents"),
        "what": Column("Borrows"),
        "warps_taken": Column("Tiles", "number", ends_of("warps_taken")),
    }
    return [
        Exhibit(
            f"risk_borrowing_{panel.value}",
            f"How much should one borrow, for {aim}?",
            how if panel.value == "score" else "The same experiments, in win rate.",
            table[
                [
                    "players",
                    "opponents",
                    "what",
                    *figures("warps_taken", panel.value),
                ]
            ],
            line_chart(
                lines,
                "warps_taken",
                "Warp tiles taken in a game",
                replace(panel, axis=f"{panel.axis} gained"),
                titled("From never borrowing to borrowing all one can", table),
                series="line",
                x_unit="number",
            ),
            columns | {panel.value: effect_columns()[panel.value]},
        )
        for panel, aim in zip(effect_panels(), ("VP", "wins"), strict=True)
    ]


def _own_cost(tables: Tables) -> Exhibit:
    styles = {"anomaly risk": "own choice", "anomaly risk, borrowing all": "borrows all"}
    rows = pick(tables, styles, ["all", "condition", "leader", "seeker"], main=False)
    side, gifted, whole = rows["opponents"] != AS_GIVEN, rows["gift"] != "", rows["kind"] == "all"
    wanting = rows[~side & ~gifted & (rows["seeks"] | (rows["group"] == OTHERS))]
    against = rows[side & whole]
    parts = [
        wanting.assign(heading="By Leader and condition", who=wanting["group"]),
        rows[gifted & whole].assign(
            heading="Given a building at the start", who=rows.loc[gifted & whole, "gift"]
        ),
        against.assign(
            heading="Against " + against["opponents"] + " opponents", who=against["what"].str.capitalize()
        ),
    ]
    table = pd.concat(parts).sort_values("players", ascending=False, kind="stable")
    table = table[
        [
            "players",
            "heading",
            "who",
            "path",
            *figures(*effect_columns()),
        ]
    ]
    title = titled("What Anomalies cost", table)
    return Exhibit(
        "risk_who_wants_anomalies",
        "Who wants Anomalies, and who pays most for them?",
        "What immunity gains each kind of player. It keeps the Time Travel points that borrowing earns, so "
        "this is the Anomalies' own cost. Below zero, Anomalies help."
        + mixing_text(tables, "The rows for buildings and opponents mix"),
        table,
        dot_chart(charted(table), "who", effect_panels(), title, path="path", heading="heading"),
        {**PLAYERS, "heading": Column("Case"), "who": Column("Player"), **effect_columns()},
    )


def _odds(tables: Tables) -> Exhibit:
    table = tables["paradox_odds"].sort_values("players", ascending=False, kind="stable")
    wrong = (table["p_value"] * len(table) < ALARM).any()
    return Exhibit(
        "risk_paradox_odds",
        "Do the Paradox odds match an exact calculation?",
        ("No: a gap is larger than chance explains. " if wrong else "Yes, as far as these games can tell. ")
        + "In these games everyone borrows one tile an Era and builds nothing, so the number of rolls is "
        "known, and the chance of an Anomaly follows from the die.",
        table,
        None,
        {
            **PLAYERS,
            "era": Column("By Era", "whole"),
            "rolls": Column("Rolls", "whole"),
            "rate": Column("Had an Anomaly", "percent", INTERVAL, 2),
            "exact": Column("Exact", "percent", digits=2),
            "p_value": Column("p", "p_value"),
        },
        "These rules let nobody borrow.",
    )
