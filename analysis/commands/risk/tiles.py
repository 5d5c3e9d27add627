"""What each tile of Variable Anomalies costs its owner: the experiments, and how they are told."""

from functools import partial
from typing import Any

import pandas as pd

from analysis.commands.risk.effects import (
    FEWEST_GAMES,
    PLAYERS,
    charted,
    effect_columns,
    effect_panels,
    figures,
    titled,
    widened,
)
from analysis.engine.collecting import Branched, Experiment, Played
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Tables, Totals
from analysis.pages.charts import dot_chart, number_text
from analysis.pages.model import Column, Exhibit
from simcore.anachrony.driving.handicaps import HandicapSpec
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import Rulebook

TILES = "anomaly_tiles"
_SHARE = 8  # a tile's experiment has the games of a main one, divided by this
_MEASURES = ("score", "win")


def _eras(rulebook: Rulebook) -> dict[int, str]:
    """The Eras in which a tile is given. Every game reaches the first Era after the Impact, if it has one."""
    last, impact = rulebook.get("game.eras"), rulebook.get("game.impact_era")
    eras = {max(min(impact, last) - 1, 1): "before the Impact", impact + 1: "after the Impact"}
    return {era: when for era, when in eras.items() if era <= last}


def tile_experiments(match: Match, games: int) -> list[Experiment]:
    """None without the module."""
    return [
        Experiment(
            [match],
            (games + _SHARE - 1) // _SHARE,
            partial(_measure, tile, era),
            TILES,
            branch=HandicapSpec(gift=tile, gift_place=era),
        )
        for tile in match.rulebook.anomaly_tiles
        for era in _eras(match.rulebook)
    ]


def _measure(tile: int, era: int, totals: Totals, *arms: Played | Branched) -> None:
    plain, given = (arm.own[["game", *_MEASURES]].assign(item=tile, era=era) for arm in arms)
    totals.add(TILES, paired, plain, given, _MEASURES, ["item", "era"])


def tile_table(rulebook: Rulebook, changes: pd.DataFrame) -> pd.DataFrame:
    """A row for each tile and Era, from the estimate of `tile_experiments`."""
    rows = widened(changes, ["item", "era"], "difference", _MEASURES).astype({"item": int, "era": int})
    rows = rows.sort_values(["item", "era"]).assign(
        tile=rows["item"].map(rulebook.item_names),
        printed_vp=rows["item"].map(lambda tile: rulebook.get(f"{rulebook.rule_key(tile)}.vp")),
        effect=rows["item"].map(rulebook.describe),
        when=rows["era"].map(_eras(rulebook)),
    )
    return rows[["tile", "printed_vp", "effect", "era", "when", *figures(*_MEASURES)]]


def tile_sentences(tables: Tables) -> list[str]:
    """For each Era, the tiles at both ends."""

    def told(row: Any) -> str:
        vp, half = number_text(row["score"], "number"), row["score_high"] - row["score"]
        return f"{vp} ± {half:.1f} VP ({row['tile']})"

    if TILES not in tables:
        return []
    rows, ranges = charted(tables[TILES]).sort_values(["era", "score"], kind="stable"), []
    if rows["games"].min() < FEWEST_GAMES:
        return ["The games are too few to tell what each Anomaly tile costs."]
    for (era, when), tiles in rows.groupby(["era", "when"]):
        ends = " to ".join(dict.fromkeys(told(tiles.iloc[end]) for end in (0, -1)))
        ranges.append(f"by {ends} if it comes in Era {era}, {when}")
    return [f"An Anomaly tile changes its owner's score {', and '.join(ranges)}."]


def tile_exhibits(tables: Tables) -> list[Exhibit]:
    if TILES not in tables:
        return []
    table = tables[TILES][["players", *tables[TILES].columns.drop("players")]]
    shown = charted(table)
    shown = shown.assign(
        label=shown["tile"] + " (" + shown["printed_vp"].map(partial(number_text, unit="whole")) + " VP)",
        gained="In Era " + shown["era"].astype(str) + ", " + shown["when"],
    )
    title = titled("What each Anomaly tile does to its owner", table)
    exhibit = Exhibit(
        TILES,
        "What does each Anomaly tile cost its owner?",
        "One player is given a copy of the tile at Power up, and plays the same deals without it. Further "
        "left is a greater cost. That includes any Warp tile taken back, removing the tile, and the Endgame "
        "card for the most Anomalies.",
        table,
        dot_chart(shown, "label", effect_panels(), title, series="gained"),
        {
            **PLAYERS,
            "tile": Column("Tile", note="effect"),
            "printed_vp": Column("Printed VP", "whole"),
            "era": Column("Era", "whole", note="when"),
            **effect_columns(),
        },
    )
    return [exhibit]
