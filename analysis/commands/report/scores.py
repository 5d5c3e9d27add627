"""Scores: their spread and sources, the margins, the game's length, and the lead at the Impact."""

from dataclasses import replace

import pandas as pd

from analysis.estimates.sums import Tables
from analysis.pages.charts import Panel, bar_chart, dot_chart
from analysis.pages.columns import GAMES, INTERVAL, WIN_RATE, win_rate_panel
from analysis.pages.model import Column, Exhibit, Section
from analysis.pages.words import SOURCES, counted, percent

CLOSE_VP = 3
_SHARE = Panel("share", "Share of games")
_SHARE_COLUMNS = {"games": GAMES, "share": Column("Share", "percent", INTERVAL)}


def scores_section(tables: Tables, players: int) -> Section:
    blocks = [
        _spread(tables["spread"].merge(tables["score_means"][["path", *INTERVAL]])),
        _sources(
            tables["sources_by_path"],
            "path",
            "Where do each Path's points come from?",
            "Mean VP a game. A Path's rows add up to its mean score.",
            "Sources of points, by Path",
        ),
        _sources(
            tables["sources_by_result"],
            "result",
            "What do winners score that the rest do not?",
            "Mean VP a game. The widest gaps are where games are decided.",
            "Sources of points: winners against the rest",
        ),
        _margins(tables["margins"]),
        _length(tables["length"]),
        _impact(tables["impact"], players),
    ]
    return Section("Scores", blocks)


def _spread(table: pd.DataFrame) -> Exhibit:
    panel = Panel("median", "Final score, VP", "whole", interval=("p5", "p95"), box=("p25", "p75"))
    percentiles = {"p5": "5%", "p25": "25%", "median": "Median", "p75": "75%", "p95": "95%"}
    return Exhibit(
        "score_spread",
        "How high do they score?",
        "The dot is the median. Half of all scores lie in the thick bar, and nine in ten on the thin one.",
        table,
        dot_chart(table, "path", panel, "The spread of scores, by Path", path="path"),
        {"path": Column("Path"), "mean": Column("Mean", "number", INTERVAL)}
        | {column: Column(heading, "whole") for column, heading in percentiles.items()},
    )


def _sources(table: pd.DataFrame, by: str, question: str, how_to_read: str, title: str) -> Exhibit:
    table = table.assign(name=table["source"].astype(str).map(SOURCES))
    size = table.groupby("name")["vp"].transform("mean")
    table = table.loc[size.sort_values(ascending=False, kind="stable").index]
    return Exhibit(
        f"score_sources_by_{by}",
        question,
        how_to_read,
        table,
        dot_chart(table, "name", Panel("vp", "Mean VP", "number", reference=0), title, series=by),
        {"name": Column("Source"), by: Column(by.capitalize()), "vp": Column("Mean VP", "number", INTERVAL)},
    )


def _margins(table: pd.DataFrame) -> Exhibit:
    median = table.loc[table["share"].cumsum() >= 0.5, "margin"].iloc[0]
    close = table.loc[table["margin"] <= CLOSE_VP, "share"].sum()
    return Exhibit(
        "winning_margins",
        "How close are the games?",
        f"The winner's lead over the second player; 0 went to the tie-breaks. The median is {median} VP, and "
        f"{percent(close)} of games are decided by {CLOSE_VP} or less.",
        table,
        bar_chart(table, "margin", "Winning margin, VP", _SHARE, "Winning margins"),
        {"margin": Column("Margin, VP", "whole")} | _SHARE_COLUMNS,
    )


def _length(table: pd.DataFrame) -> Exhibit:
    rows = table.assign(name=[counted(eras, "Era") for eras in table["eras"]])
    return Exhibit(
        "game_length",
        "How long is a game?",
        "A game ends before the last Era if the players use up the Collapsing Capital tiles.",
        table,
        dot_chart(rows, "name", replace(_SHARE, span=(0, 1)), "The length of a game"),
        {"eras": Column("Eras", "whole")} | _SHARE_COLUMNS,
    )


def _impact(table: pd.DataFrame, players: int) -> Exhibit:
    rows = table.assign(name=table["place"].map({1: "Leading", 2: "Second", 3: "Third", 4: "Fourth"}))
    return Exhibit(
        "win_rate_by_place_at_impact",
        "Does whoever leads at the Impact go on to win?",
        "Players are ranked by their points at the Impact, and tied ones share the better place. The further "
        "the first dot is from the line, the earlier games are decided.",
        table,
        dot_chart(rows, "name", win_rate_panel(1 / players), "Win rate by place at the Impact"),
        {"place": Column("Place at the Impact", "whole"), "games": GAMES, "win_rate": WIN_RATE},
    )
