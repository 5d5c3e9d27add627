"""Who wins: Paths, Leaders, Evacuation conditions, seats and strategies."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analysis.commands.report.groups import Groups
from analysis.estimates.sums import Tables
from analysis.pages.charts import RANGE, Panel, dot_chart, heat_map
from analysis.pages.columns import DOTS, GAMES, INTERVAL, WIN_RATE, win_rate_panel
from analysis.pages.fairness import RANGE_COLUMN
from analysis.pages.model import Block, Column, Exhibit, Facts, Section
from analysis.runs.items import leader_texts
from simcore.anachrony.rulebook import Rulebook

_MOST_PAIRS = 12  # of Leaders, in a chart that has each condition too


def win_rate_exhibit(
    table: pd.DataFrame, by: str, noun: str, question: str, how_to_read: str, groups: Groups | None = None
) -> Exhibit:
    """The chart and table `win_rate_by_BY` of `estimates.win_rates`, with any range from `groups`."""
    path, panel = "path" if "path" in table else None, win_rate_panel(table["fair"].iloc[0])
    columns = {by: Column(noun[0].upper() + noun[1:])} | ({"path": Column("Path")} if path else {})
    columns |= {"games": GAMES, "win_rate": WIN_RATE}
    first, added = [by, "games", "win_rate", "low", "high"], []
    table = table[[*first, *table.columns.drop(first)]]
    if groups and groups.players:
        ranges = groups.ranges(f"{by}s").set_axis(table.index)
        table, added = table.join(ranges), list(ranges.columns)
        columns["range"], panel = RANGE_COLUMN, replace(panel, box=RANGE)
        how_to_read += " The thick bar is the range over players."
    rows = table.assign(seat=table["seat"].map("Seat {}".format)) if by == "seat" else table
    figure = dot_chart(rows, by, panel, f"Win rate by {noun}", path=path)
    return Exhibit(f"win_rate_by_{by}", question, how_to_read, table, figure, columns, page_only=added)


def winners_sections(rulebook: Rulebook, tables: Tables, groups: Groups) -> list[Section]:
    paths = [
        win_rate_exhibit(
            tables["paths"],
            "path",
            "Path",
            "Which Path wins most?",
            f"{DOTS} A shared victory counts as its fraction. In tables, the interval is in brackets.",
            groups,
        ),
        _head_to_head(tables["head_to_head"]),
        win_rate_exhibit(
            tables["conditions"],
            "condition",
            "Evacuation condition",
            "Does the side of the Path board matter?",
            "A condition's rate includes its Path's, so compare the rows of one colour and shape.",
            groups,
        ),
        win_rate_exhibit(
            tables["seats"],
            "seat",
            "seat",
            "Does the seat matter?",
            f"{DOTS} Seat 1 starts as First Player.",
            groups,
        ),
    ]
    played = set(tables["leaders"]["leader"])
    if len(tables["strategies"]) > 1:
        how = f"{DOTS} The other charts mix these strategies."
        paths.append(
            win_rate_exhibit(tables["strategies"], "strategy", "strategy", "Which strategy wins?", how)
        )
    leaders: list[Block] = [
        win_rate_exhibit(
            tables["leaders"],
            "leader",
            "Leader",
            "Which Leader wins most?",
            f"{DOTS} A Leader's rate includes its Path's: the next chart takes that out.",
            groups,
        ),
        _leader_gaps(tables["leader_gaps"], tables["leader_gaps_by_condition"]),
        _chosen_leaders(tables["paths"], tables["chosen_leaders"]),
        Facts({name: text for name, text in leader_texts(rulebook).items() if name in played}),
    ]
    return [Section("Paths and seats", [*paths, *groups.exhibits()]), Section("Leaders", leaders)]


def _head_to_head(table: pd.DataFrame) -> Exhibit:
    title = "How often the row's Path finishes ahead of the column's"
    return Exhibit(
        "path_against_path",
        "Path against Path",
        "Counted in the games that had both, whoever won. 50% is even; purple is above it, and orange below.",
        table,
        heat_map(table, "path", "opponent", "ahead", title, centre=0.5, reach=0.1) if len(table) else None,
        {
            "path": Column("Path"),
            "opponent": Column("Against"),
            "games": GAMES,
            "ahead": Column("Finishes ahead", "percent", INTERVAL),
        },
        "No two Paths met in this run.",
    )


def _stacked(key: str, names: Sequence[str], tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([table.assign(**{key: name}) for name, table in zip(names, tables, strict=True)])


def _leader_gaps(overall: pd.DataFrame, by_condition: pd.DataFrame) -> Exhibit:
    parts = [overall.assign(condition="Any condition"), by_condition.astype({"condition": str})]
    table = pd.concat(parts)[by_condition.columns].sort_values("path", kind="stable", ignore_index=True)
    leader, other = table["leader"].astype(str), table["other"].astype(str)
    shown = table.assign(heading=leader + " against " + other, row=table["condition"])
    if len(overall) > _MOST_PAIRS:
        shown = table.assign(heading=leader + " against", row=other)[table["condition"] == "Any condition"]
    panel = Panel(
        "difference", "Points of win rate", "points", reference=0, reference_name="Equal", span=(-0.03, 0.03)
    )
    title = "Each Leader against the others of its Path"
    return Exhibit(
        "leader_against_leader",
        "Which of a Path's Leaders is better?",
        "Right of the line, the Leader named first wins more; left of it, the second. The better Leader can "
        "depend on the Evacuation condition.",
        table,
        dot_chart(shown, "row", panel, title, path="path", heading="heading") if len(shown) else None,
        {
            "leader": Column("Leader"),
            "other": Column("Against"),
            "condition": Column("Condition"),
            "difference": Column("Gap, points", "points", INTERVAL),
        },
        "No Path played with more than one Leader in this run.",
    )


def _chosen_leaders(dealt: pd.DataFrame, chosen: pd.DataFrame) -> Exhibit:
    both = _stacked(
        "leaders",
        ["As dealt", "Better one chosen"],
        [dealt, chosen.astype({"path": dealt["path"].dtype})],
    )
    table = both[["path", "leaders", "games", "win_rate", *INTERVAL]].sort_values("path", kind="stable")
    title = "Win rate by Path, with Leaders dealt or chosen"
    panel = win_rate_panel(dealt["fair"].iloc[0])
    return Exhibit(
        "win_rate_with_chosen_leaders",
        "What if everybody chooses the best Leader?",
        "Real players choose. “Chosen” counts only the games in which every player had the best Leader for "
        "their condition, so its intervals are wider.",
        table if len(chosen) else table.iloc[:0],
        dot_chart(table, "leaders", panel, title, path="path", heading="path") if len(chosen) else None,
        {"path": Column("Path"), "leaders": Column("Leaders"), "games": GAMES, "win_rate": WIN_RATE},
        "This run has too few games to tell.",
    )
