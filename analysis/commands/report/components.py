"""Superprojects, buildings and Endgame cards."""

from dataclasses import replace

import pandas as pd

from analysis.estimates.sums import Tables
from analysis.estimates.wilson import wilson
from analysis.pages.charts import Panel, dot_chart, heat_map
from analysis.pages.columns import GAMES, INTERVAL, ends_of, win_rate_panel
from analysis.pages.model import Block, Column, Exhibit, Facts, Section
from analysis.pages.words import round_percent
from analysis.runs.items import deck_names, endgame_catalogue
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook

SELDOM = 0.02
LEAST_BUILT = 12
TYPES = ("Power Plants", "Factories", "Life Supports", "Labs")
NOT_AN_EFFECT = (
    "This is the win rate of its builders, not its effect: players who are already ahead can afford to "
    "build more."
)

_BUILT = ends_of("built")
_USE_PANELS = (
    Panel("offered", "On offer", interval=None, span=(0,)),
    Panel("built", "Built, if on offer", interval=_BUILT, span=(0,)),
    Panel("era", "Mean Era built", "whole", interval=None, span=(1, 7)),
)
_USE_COLUMNS = {
    "offered": Column("On offer", "percent", ends_of("offered")),
    "built": Column("Built, if on offer", "percent", _BUILT),
    "era": Column("Mean Era", "number", ends_of("era")),
}
_BUILDERS = {"win_rate": Column("Builders' win rate", "percent", INTERVAL)}


def seldom_built(items: pd.DataFrame) -> pd.DataFrame:
    """The items that are surely built in fewer than `SELDOM` of the games that offer them, rarest first."""
    return items[items["built_high"] < SELDOM].sort_values("built", kind="stable")


def component_sections(rulebook: Rulebook, tables: Tables) -> list[Section]:
    fair = tables["paths"]["fair"].iloc[0]
    stacks = {kind: deck_names(rulebook, row) for row, kind in enumerate(TYPES)}
    every_building = [name for names in stacks.values() for name in names]
    panels = _same_scales(_rows_for(tables["items"], every_building), fair)
    buildings: list[Block] = [
        _buildings(kind, _rows_for(tables["items"], names), panels) for kind, names in stacks.items()
    ]
    buildings += [
        _by_whom("building", "Building", _rows_for(tables["builds_by_path"], every_building)),
        _least_built(tables["items"]),
    ]
    cards = endgame_catalogue(rulebook)
    sentences = Facts(dict(zip(cards["name"], cards["effect"], strict=True)))
    return [
        Section("Superprojects", _superprojects(tables, deck_names(rulebook, n.SUPERPROJECT_DECK), fair)),
        Section("Buildings", buildings),
        Section("Endgame cards", [_endgame(tables["endgame"]), sentences]),
    ]


def _rows_for(table: pd.DataFrame, items: list[str]) -> pd.DataFrame:
    """The rows of some items, in their order."""
    rows = table[table["item"].isin(items)].astype({"item": str})
    return rows.sort_values(
        "item", key=lambda names: names.map(items.index), kind="stable", ignore_index=True
    )


def _superprojects(tables: Tables, names: list[str], fair: float) -> list[Block]:
    items = _rows_for(tables["items"], names)
    use = items.sort_values("built", ascending=False, kind="stable")
    wins = items.sort_values("win_rate", ascending=False, kind="stable")
    eras = _rows_for(tables["builds_by_era"], list(use["item"]))
    name = {"item": Column("Superproject")}
    builders = win_rate_panel(fair, "Win rate of the players who built it")
    when = "When each Superproject is built"
    return [
        Exhibit(
            "win_rate_by_superproject",
            "How often do a Superproject's builders win?",
            NOT_AN_EFFECT,
            wins[["item", "games_built", "win_rate", *INTERVAL]],
            dot_chart(wins, "item", builders, "Superprojects: builders' win rate, not their effect"),
            name | {"games_built": Column("Games built", "whole")} | _BUILDERS,
        ),
        Exhibit(
            "superprojects_built",
            "Which Superprojects get built?",
            "A Superproject is on offer if it is on the Timeline and the game lasts until its Era.",
            use.drop(columns=["win_rate", *INTERVAL]),
            dot_chart(use, "item", _USE_PANELS[:2], "Superprojects on offer, and built"),
            {"item": Column("Superproject", note="effect")} | _USE_COLUMNS,
        ),
        Exhibit(
            "superprojects_by_era",
            "When are they built?",
            "Each row shares out all the times that one Superproject was built. Darker is more.",
            eras,
            heat_map(eras, "item", "era", "share", when, column_axis="Era", digits=0) if len(eras) else None,
            name
            | {"era": Column("Era", "whole"), "games": GAMES, "share": Column("Share", "percent", INTERVAL)},
            "No Superproject was built.",
        ),
        _by_whom("superproject", "Superproject", _rows_for(tables["builds_by_path"], list(use["item"]))),
    ]


def _same_scales(buildings: pd.DataFrame, fair: float) -> list[Panel]:
    """Panels that reach every building, so that the four types' charts can be compared."""
    panels = [*_USE_PANELS, win_rate_panel(fair, "Builders' win rate")]
    return [replace(panel, span=(*panel.span, *buildings[panel.value].dropna())) for panel in panels]


def _buildings(kind: str, items: pd.DataFrame, panels: list[Panel]) -> Exhibit:
    return Exhibit(
        kind.lower().replace(" ", "_"),
        kind,
        "A building is on offer if it ever lies on top of a stack. Its builders' win rate is not its effect.",
        items,
        dot_chart(items, "item", panels, f"{kind} on offer, built, and their builders' win rate"),
        {"item": Column("Building", note="effect")} | _USE_COLUMNS | _BUILDERS,
    )


def _by_whom(noun: str, heading: str, shares: pd.DataFrame) -> Exhibit:
    paths = [str(path) for path in shares["path"].drop_duplicates().sort_values()]
    wide = shares.groupby("item", sort=False)["games"].sum().to_frame("builds")
    for path in paths:
        own = shares[shares["path"] == path].set_index("item")["share"].reindex(wide.index, fill_value=0)
        wide[path.lower()] = own
        wide[f"{path.lower()}_low"], wide[f"{path.lower()}_high"] = wilson(own, wide["builds"])
    panel = Panel("share", "Share of the times that it was built", interval=None, span=(0.15, 0.35))
    title = f"Who builds each {noun.replace('superproject', 'Superproject')}"
    return Exhibit(
        f"{noun}s_by_path",
        "Who builds them?",
        "Each row shares out all the times that it was built. Marks far apart mean that it suits a Path.",
        wide.reset_index(),
        dot_chart(shares, "item", panel, title, series="path", dodge=False) if paths else None,
        {"item": Column(heading), "builds": Column("Built", "whole")}
        | {path.lower(): Column(path, "percent", ends_of(path.lower()), digits=0) for path in paths},
        "None was built.",
    )


def _least_built(items: pd.DataFrame) -> Exhibit:
    least = (
        items.dropna(subset="built")
        .sort_values(["built_high", "item"])
        .head(max(LEAST_BUILT, len(seldom_built(items))))
    )
    least = least.sort_values("built", kind="stable")
    panel = replace(_USE_PANELS[1], reference=SELDOM, reference_name=f"Almost never, {round_percent(SELDOM)}")
    return Exhibit(
        "least_built",
        "What is never worth building?",
        "The buildings and Superprojects that these players pass over most. One whose whole bar is left of "
        "the line is almost never built: it is weak or out of reach, or the players do not see its worth.",
        least[["item", "name", "effect", "games_offered", "games_built", "built", *_BUILT]],
        dot_chart(least, "name", panel, "The least built buildings and Superprojects"),
        {
            "name": Column("Item", note="effect"),
            "games_offered": Column("Games on offer", "whole"),
            "games_built": Column("Games built", "whole"),
            "built": _USE_COLUMNS["built"],
        },
    )


def _endgame(table: pd.DataFrame) -> Exhibit:
    axis = "Points of win rate: games with the card, less games without"
    panel = Panel("difference", axis, "points", reference=0, reference_name="No effect", span=(-0.03, 0.03))
    return Exhibit(
        "endgame_cards",
        "Whom does each card favour?",
        "A Path right of the line wins more when the card is in the game than when another is dealt in its "
        "place. With so many bars, expect one or two to miss the line by luck.",
        table,
        dot_chart(table, "name", panel, "What each Endgame card does to each Path", series="path")
        if len(table)
        else None,
        {
            "name": Column("Card"),
            "path": Column("Path"),
            "win_rate": Column("Wins with", "percent"),
            "other_win_rate": Column("Without", "percent"),
            "difference": Column("Gap, points", "points", INTERVAL),
        },
        "This run has no games both with and without a card.",
    )
