"""The findings again, with other numbers of players and with other players."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from analysis.commands.report import comparisons as kinds
from analysis.estimates.levels import DEPENDS, HOLDS, OPEN, SIZE_DEPENDS, across_levels
from analysis.estimates.verdicts import FINDING
from analysis.pages.charts import Panel, dot_chart, number_text
from analysis.pages.columns import GAMES, INTERVAL, WIN_RATE, ends_of, win_rate_panel
from analysis.pages.model import Block, Column, Exhibit, Section
from analysis.pages.words import listed, percent, points, round_percent

KEYS = ["kind", "path", "subject", "against"]
CHARTED = 6
_GAP = Panel("difference", "Gap, in points of win rate", "points", reference=0, reference_name="No gap")
_GAP_COLUMN = Column("Gap, points", "points", INTERVAL)
_READING = "The chart has the largest, and the table all."


def stacked(tables: Mapping[str, pd.DataFrame], key: str) -> pd.DataFrame:
    """Tables of `compare` in one, with `key` for their names."""
    return pd.concat(
        [_keyed(table).assign(**{key: name}) for name, table in tables.items()], ignore_index=True
    )


def _keyed(judged: pd.DataFrame) -> pd.DataFrame:
    return judged.assign(path=judged["path"].astype(object).fillna("")).astype(dict.fromkeys(KEYS, str))


def _label(row: pd.Series) -> str:
    if row["kind"] == kinds.CARD:
        return f"“{row['subject']}” for {row['path']}"
    return f"{row['subject']} against {row['against']}"


def _labelled(table: pd.DataFrame) -> pd.DataFrame:
    """With a `comparison` in words, which starts with the Leader or condition that its first row favours."""
    behind = table.groupby(KEYS)["difference"].transform("first") < 0
    turned = behind & table["kind"].isin([kinds.LEADER, kinds.CONDITION])
    swaps = [("subject", "against"), ("win_rate", "other_win_rate"), INTERVAL, ends_of("shift")]
    other_way = table.rename(columns={a: b for pair in swaps for a, b in (pair, pair[::-1])})
    signed = table.columns.intersection(["difference", *INTERVAL, "shift", *ends_of("shift")])
    other_way[signed] = -other_way[signed]
    table = pd.concat([table[~turned], other_way[turned]]).loc[table.index]
    return table.assign(comparison=[_label(row) for _, row in table.iterrows()])


def _gap_chart(table: pd.DataFrame, by: str, title: str) -> Figure | None:
    largest = table[table["comparison"].isin(table["comparison"].unique()[:CHARTED])]
    return dot_chart(largest, by, _GAP, title, path="path", heading="comparison") if len(table) else None


def try_findings(judged: pd.DataFrame, levels: Mapping[str, pd.DataFrame], threshold: float) -> pd.DataFrame:
    """`estimates.across_levels` for the findings of `compare`, largest first."""
    found = _keyed(judged[judged["verdict"] == FINDING])
    return across_levels(found, stacked(levels, "level"), KEYS, threshold)


def with_marks(judged: pd.DataFrame, tried: pd.DataFrame) -> pd.DataFrame:
    """Only the findings of `compare`, each with its `mark` and a `remark`."""
    found = judged[judged["verdict"] == FINDING]
    marks, remarks = [], []
    for way, (_, rows) in zip(np.sign(found["difference"]), tried.groupby(KEYS, sort=False), strict=True):
        gaps = (way * rows["difference"]).set_axis(pd.Index(rows["level"])).dropna()
        ends = [f"{number_text(100 * gaps[at], 'number')} ({at})" for at in gaps.sort_values().index]
        marks.append(rows["mark"].iloc[0])
        remarks.append(f"With other players the gap is from {ends[0]} to {ends[-1]}." if ends else "")
    return pd.concat([found.assign(mark=marks, remark=remarks), judged.drop(found.index)])


def tally_of_marks(tried: pd.DataFrame, levels: list[str]) -> str:
    marks = tried.drop_duplicates(KEYS)["mark"]
    holds, resized, depends, open_ones = (
        int((marks == mark).sum()) for mark in (HOLDS, SIZE_DEPENDS, DEPENDS, OPEN)
    )
    return (
        f"Each finding was tried again with other players: {listed(levels)}. "
        f"Holding at every level, in direction and size: {holds}. In direction only: {resized}. "
        f"Depending on skill: {depends}. Undecided: {open_ones}."
    )


def levels_section(
    judged: pd.DataFrame,
    tried: pd.DataFrame,
    strength: pd.DataFrame,
    threshold: float,
    notes: list[Block],
    main: str,
    further: Sequence[str] = (),
) -> Section:
    """`judged` is from the games of the strategy `main`. `strength` has win rates against three of it.

    The `further` levels count toward the marks, and have a table of their own.
    """
    first = _keyed(judged).merge(tried[[*KEYS, "mark"]].drop_duplicates()).assign(level=main)
    table = _labelled(pd.concat([first[first.columns.intersection(tried.columns)], tried], ignore_index=True))
    table = table.iloc[np.argsort(pd.factorize(table["comparison"])[0], kind="stable")]

    def of_levels(name: str, question: str, rows: pd.DataFrame) -> Exhibit:
        return Exhibit(
            name,
            question,
            f"The direction holds if every level shows a sure gap the same way, of {points(threshold)} or "
            f"more. The size depends on skill if a level's gap differs surely from that of {main}, by as "
            f"much: that is the shift. {_READING}",
            rows[["comparison", *tried.columns]],
            _gap_chart(rows, "level", "The largest findings, at each level of skill"),
            {
                "comparison": Column("Finding"),
                "level": Column("Players"),
                "difference": _GAP_COLUMN,
                "shift": Column("Shift, points", "points", ("shift_low", "shift_high")),
                "mark": Column("Mark"),
            },
            "The main run has no finding to try.",
        )

    usual, others = table[~table["level"].isin(further)], table[table["level"].isin([main, *further])]
    findings = [of_levels("findings_by_level", "Do the findings hold with other players?", usual)]
    if further:
        findings.append(of_levels("findings_by_further_level", f"And with {listed(list(further))}?", others))
    players = Exhibit(
        "strength_of_levels",
        "How good are those players?",
        f"One of each played against three {main} players.",
        strength,
        dot_chart(strength, "strategy", win_rate_panel(1 / 4), f"Win rate against three {main} players"),
        {"strategy": Column("Strategy"), "games": GAMES, "win_rate": WIN_RATE},
    )
    return Section("Does it hold?", [*notes, *findings, players])


def counts_summary(paths: Mapping[int, pd.DataFrame]) -> str:
    """The Paths' win rates at each number of players, in words."""

    def rates(table: pd.DataFrame) -> str:
        ranked = table.sort_values("win_rate", ascending=False, kind="stable")
        return listed([f"{row.path} {percent(row['win_rate'])}" for _, row in ranked.iterrows()])

    return " ".join(f"With {players} players: {rates(table)}." for players, table in paths.items())


def counts_section(paths: Mapping[int, pd.DataFrame], judged: Mapping[int, pd.DataFrame]) -> Section:
    """From each number of players' win rates by Path, and its table of `compare`."""
    rates = pd.concat(table.assign(players=players) for players, table in sorted(paths.items(), reverse=True))
    rates = rates[["players", "path", "games", "win_rate", *INTERVAL, "fair"]]
    leads = rates.assign(
        count=[f"{row.players} players: {round_percent(row['fair'])} is fair" for _, row in rates.iterrows()],
        **{
            to: rates[of] - rates["fair"]
            for to, of in (("difference", "win_rate"), *zip(INTERVAL, INTERVAL, strict=True))
        },
    )
    every = stacked({f"{players} players": judged[players] for players in sorted(judged)[::-1]}, "players")
    found = every[every["verdict"] == FINDING].sort_values(
        "difference", key=abs, ascending=False, kind="stable"
    )
    table = _labelled(found[KEYS].drop_duplicates().merge(every))
    title = "Each Path's lead over the fair share, by number of players"
    return Section(
        "Two, three and four players",
        [
            Exhibit(
                "win_rate_by_path_and_players",
                "Is a Path's strength the same at every table?",
                "Right of the line, a Path wins more than its share. The rest of this page is about four "
                "players, unless it says otherwise.",
                rates,
                dot_chart(leads, "path", _GAP, title, path="path", heading="count"),
                {
                    "players": Column("Players", "whole"),
                    "path": Column("Path"),
                    "games": GAMES,
                    "win_rate": WIN_RATE,
                },
            ),
            Exhibit(
                "findings_by_players",
                "Which findings change with the number of players?",
                f"Every gap that is a finding at one number of players or more. {_READING}",
                table,
                _gap_chart(table, "players", "The largest findings, by number of players"),
                {
                    "comparison": Column("Comparison"),
                    "players": Column("Table"),
                    "difference": _GAP_COLUMN,
                    "verdict": Column("Verdict"),
                },
                "No number of players has a finding.",
            ),
        ],
    )
