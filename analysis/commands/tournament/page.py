"""The page of a tournament."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from analysis.commands.tournament.results import Tournament
from analysis.commands.tournament.schedule import Entries
from analysis.engine.options import DEFAULT_STRATEGY
from analysis.engine.provenance import Info
from analysis.pages.about import FOOTER, about_match
from analysis.pages.charts import dot_chart, heat_map
from analysis.pages.columns import DOTS, GAMES, WIN_RATE, win_rate_panel
from analysis.pages.model import Block, Column, Exhibit, Facts, Finding, Findings, Note, Page, Section
from analysis.pages.words import counted, listed, percent, round_percent

_PAIR = {"strategy": Column("Strategy"), "opponent": Column("Against")}
_ROOMY_COLUMNS = 5
_TABLES = {2: "one", 3: "two", 4: "three"}


def tournament_page(played: Tournament, entries: Entries, info: Info) -> Page:
    fair, field = 1 / played.players, [entrant.name for entrant in entries.field]
    method = (
        f"In each bout, one strategy plays alone against {_TABLES[played.players]} of another. Every deal is "
        "played once with it in each seat, and so with each Path of that deal: equal players get exactly "
        f"{round_percent(fair)} of the wins."
    )
    if any(entrant.chronobot for entrant in entries.everyone):
        method += " The Chronobot keeps its own seat, so against it each deal is played once."
    opening: list[Block] = [*map(Note, played.details), method]
    rules = "changed rules" if info["rule_changes"] else "the printed rules"
    return Page(
        "Anachrony tournament",
        f"{counted(played.games, 'game')} · {played.players} players · {rules} · seed {played.seed}",
        [
            Section(
                "The skill ladder", [*opening, Findings(list(_findings(played))), _ladder(played, field)]
            ),
            Section("Head to head", [_head_to_head(played), _by_leader(played, field)]),
            Section("About this tournament", list(_about(played, entries, info))),
        ],
        FOOTER,
    )


def _rate(rate: float, low: float, high: float) -> str:
    return f"{percent(rate)} of games (95% interval {percent(low)} to {percent(high)})"


def _findings(played: Tournament) -> Iterator[Finding]:
    fair, rungs = 1 / played.players, played.ladder.to_dict("records")
    top = rungs[0]
    close = [rung["strategy"] for rung in rungs[1:] if rung["high"] >= top["low"]]
    name, rate = top["strategy"], _rate(top["win_rate"], top["low"], top["high"])
    detail = f"On average over the opponents, {name} wins {rate}."
    if close:
        yield Finding(f"{listed([name, *close])} are close at the top.", detail, "ladder")
    else:
        yield Finding(
            f"{name} {'tops the ladder' if rungs[1:] else 'is the only challenger'}.", detail, "ladder"
        )
    for rung in rungs:
        if pd.notna(rung["against_next"]):
            one, other, low, high = rung["strategy"], rung["next"], rung["next_low"], rung["next_high"]
            if low > fair:
                headline = f"{one} beats {other}, the next rung down."
            elif high < fair:
                headline = f"{one} stands above {other}, yet loses to it."
            else:
                headline = f"Their own bout does not separate {one} from {other}."
            detail = f"Alone against {_TABLES[played.players]} {other}, {one} wins "
            yield Finding(headline, f"{detail}{_rate(rung['against_next'], low, high)}.", "head_to_head")


def _ladder(played: Tournament, field: list[str]) -> Exhibit:
    panel = win_rate_panel(1 / played.players, "Mean win rate over the opponents")
    return Exhibit(
        "ladder",
        "Which strategy is strongest?",
        f"{DOTS} A rate is the mean over the opponents ({listed(field)}), with the fair share counted for a "
        "strategy against itself, so it depends on who takes part.",
        played.ladder,
        dot_chart(played.ladder, "strategy", panel, "The skill ladder"),
        {
            "rung": Column("Rung", "whole"),
            "strategy": Column("Strategy"),
            "games": GAMES,
            "win_rate": WIN_RATE,
            "against_next": Column("Against the next", "percent", ("next_low", "next_high")),
        },
    )


def _grid(table: pd.DataFrame, row: str, column: str, title: str, fair: float) -> Figure:
    """Narrow columns cut names short, so then each has the number of its rung in front."""
    crowded = table[column].nunique() > _ROOMY_COLUMNS
    if crowded:
        numbered = [f"{rung} {name}" for rung, name in enumerate(table["strategy"].cat.categories, 1)]
        table = table.assign(**{key: table[key].cat.rename_categories(numbered) for key in _PAIR})
    return heat_map(table, row, column, "win_rate", title, centre=fair, reach=0.1, digits=int(not crowded))


def _head_to_head(played: Tournament) -> Exhibit:
    fair, table = 1 / played.players, played.head_to_head
    title = f"Win rate of the row's strategy, alone against {_TABLES[played.players]} of the column's"
    return Exhibit(
        "head_to_head",
        "Who beats whom?",
        f"{round_percent(fair)} is even; purple is above it, and orange below. The table has the intervals.",
        table,
        _grid(table, "strategy", "opponent", title, fair),
        {
            **_PAIR,
            "games": GAMES,
            "win_rate": WIN_RATE,
            "score": Column("Score", "number", ("score_low", "score_high")),
            "opponent_score": Column("Their score", "number", ("opponent_score_low", "opponent_score_high")),
        },
    )


def _by_leader(played: Tournament, field: list[str]) -> Exhibit:
    table, figure = played.by_leader, None
    opponent = DEFAULT_STRATEGY if DEFAULT_STRATEGY in field else field[0]
    if len(shown := table[table["opponent"] == opponent].sort_values("leader")):
        title = f"Win rate with each Leader, alone against {_TABLES[played.players]} {opponent}"
        figure = _grid(shown, "leader", "strategy", title, 1 / played.players)
    return Exhibit(
        "by_leader",
        "How does each strategy do with each Leader?",
        "A rate includes the Leader's own strength, and rests on a part of the bout's games. The "
        "table has the intervals, and every opponent.",
        table,
        figure,
        {**_PAIR, "leader": Column("Leader"), "games": GAMES, "win_rate": WIN_RATE},
    )


def _about(played: Tournament, entries: Entries, info: Info) -> Iterator[Block]:
    own = {"Players": str(played.players)}
    for block in about_match(info, f"{played.games:,}"):
        yield Facts({**block.items, **own}) if isinstance(block, Facts) else block
    rows = [(entrant.name, entrant.spec.get("description", "")) for entrant in entries.everyone]
    table = pd.DataFrame(rows, columns=["strategy", "description"])
    yield Exhibit("strategies", "Who took part", "Each as it describes itself.", table)
