"""The page of `anasim learn`."""

import pandas as pd

from analysis.engine.provenance import Info
from analysis.pages.about import FOOTER, about_match, headline
from analysis.pages.charts import Panel, line_chart
from analysis.pages.columns import GAMES, INTERVAL, WIN_RATE
from analysis.pages.model import Column, Exhibit, Finding, Findings, Page, Section
from analysis.pages.words import counted, listed
from simcore.anachrony.driving.match import Match


def learning_page(summary: str, gains: pd.DataFrame, curve: pd.DataFrame, match: Match, info: Info) -> Page:
    games = counted(int(curve["practised"].iloc[-1]), "game")
    rivals = listed(list(dict.fromkeys(entrant.name for entrant in match.entrants[1:])))
    before = Panel(
        "win_rate", "Win rate", reference=gains["before"].iloc[-1], reference_name=match.entrants[0].name
    )
    learning = Exhibit(
        "learning_curve",
        "Did it get better?",
        f"The learner plays alone against {rivals}, on the same deals each time. The band is a 95% interval.",
        curve,
        line_chart(curve, "practised", "Games practised", before, "The learning curve"),
        {"practised": Column("Games practised", "whole"), "games": GAMES, "win_rate": WIN_RATE},
    )
    confirmation = Exhibit(
        "gains",
        "The gain on fresh games",
        f"Practice and the curve never met these deals. Before is {match.entrants[0].name} in its place.",
        gains,
        columns={
            "setting": Column("Setting"),
            "games": GAMES,
            "before": Column("Before", "percent"),
            "after": Column("After", "percent"),
            "gain": Column("Gain", "points", INTERVAL),
        },
    )
    return Page(
        "A learned player",
        headline(info, f"{games} of practice"),
        [
            Section(
                "What it learned", [Findings([Finding(summary, exhibit="gains")]), learning, confirmation]
            ),
            Section("About this course", about_match(info, games)),
        ],
        FOOTER,
    )
