"""The scoreboard of a comparison: in each version of the rules, the least fair group of each kind."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from analysis.commands.patching.gaps import gap_among
from analysis.engine.terminal import table_text
from analysis.pages.charts import Panel, dot_chart, number_text
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Block, Column, Exhibit, Facts
from analysis.pages.words import percent

BASELINE = "baseline"
COLUMNS = ["name", "kind", "group", "games", "win_rate", "fair", "gap", "low", "high"]
_KINDS = {"path": "Paths", "leader": "Leaders", "condition": "Conditions", "seat": "Seats"}
_TITLE = "Who is furthest from a fair share?"

Rounds = Sequence[pd.DataFrame]  # `effects_table` after each tuning, or just the one


def scoreboard(variants: Mapping[str, Rounds], solo: tuple[bool, bool]) -> pd.DataFrame:
    """`COLUMNS`, for the baseline and then each variant. `gap` is the distance from `fair`, either way.

    `solo` says whether the Chronobot plays in the baseline, and whether it does in the variants.
    """
    found = {BASELINE: _worst(_wins(next(iter(variants.values())), "baseline"), solo[0])}
    for name, rounds in variants.items():
        found[name + " (variant)" * (name == BASELINE)] = _worst(_wins(rounds, "variant"), solo[1])
    return pd.DataFrame([{"name": name, **row} for name in found for row in found[name]], columns=COLUMNS)


def _wins(rounds: Rounds, side: str) -> pd.DataFrame:
    """For each group in one arm: its `games` and `wins`, and the number and spread of its rates by round."""
    rows = pd.concat(rounds, ignore_index=True)
    rows = rows[(rows["measure"] == "win_rate") & rows["kind"].isin(_KINDS) & rows[side].notna()]
    # An older checkpoint has no count for one arm, so there the fewest games that its error allows stand in.
    fewest = rows[side] * (1 - rows[side]) / rows["unpaired_error"] ** 2
    fewest = fewest.fillna(rows["games"]).clip(1, rows["games"])
    games = rows.get(f"{side}_games", fewest).fillna(fewest)
    groups = rows.assign(games=games, wins=games * rows[side]).groupby(["kind", "group"], sort=False)
    spreads = groups[side].agg(rounds="count", spread="std")
    return groups[["games", "wins"]].sum().join(spreads).reset_index()


def _worst(wins: pd.DataFrame, solo: bool) -> Iterator[dict[str, Any]]:
    """Against the Chronobot the seats are fixed, and the fair share is that of all the Paths together."""
    paths = wins[wins["kind"] == "path"]
    fair = paths["wins"].sum() / paths["games"].sum() if solo else 1 / (wins["kind"] == "seat").sum()
    for kind in _KINDS:
        groups = wins[wins["kind"] == kind]
        if len(groups) < 2 or (solo and kind == "seat"):
            continue
        rates = (groups["wins"] / groups["games"]).to_numpy()
        games = _as_telling(groups, rates)
        sums = np.column_stack([games, games * rates, games * rates])
        gap = gap_among(sums, games > 0, fair)
        group = groups.iloc[gap.row]
        found = (kind, group["group"], round(group["games"]), rates[gap.row], fair, *gap[:3])
        yield dict(zip(COLUMNS[1:], found, strict=True))


def _as_telling(groups: pd.DataFrame, rates: np.ndarray) -> np.ndarray:
    """How many games of one player would tell each rate as well as these games of several tunings do."""
    level, rounds = 1 - 0.025 / len(groups), groups["rounds"].to_numpy()
    widening = special.stdtrit(rounds - 1, level) / special.ndtri(level)
    variances = (widening * groups["spread"].to_numpy()) ** 2 / rounds
    return np.fmin(
        groups["games"].to_numpy(), rates * (1 - rates) / np.where(variances > 0, variances, np.nan)
    )


def _gap_text(row: Any) -> str:
    return "{} ({} to {})".format(*(number_text(100 * row[end], "number") for end in ("gap", *INTERVAL)))


def _by_kind(table: pd.DataFrame) -> pd.DataFrame:
    table = table.assign(among=pd.Categorical(table["kind"].map(_KINDS), list(_KINDS.values())))
    return table.sort_values("among", kind="stable")


def scoreboard_text(table: pd.DataFrame, when: str) -> str:
    """For a terminal. `when` is empty, or says that the players adapted."""
    rows = [
        [f"{row['among']}, {row['name']}", row["group"], percent(row["win_rate"]), _gap_text(row)]
        for row in _by_kind(table).to_dict("records")
    ]
    headings = [f"Worst gap from a fair share{when}", "Who", "Wins", "Points (95% interval)"]
    return table_text(headings, rows) if rows else ""


def scoreboard_blocks(table: pd.DataFrame, when: str) -> list[Block]:
    shown, figure = _by_kind(table), None
    blocks: list[Block] = []
    if len(table):
        worst = table.loc[table.groupby("name", sort=False)["gap"].idxmax()].to_dict("records")
        told = {row["name"]: f"{row['group']}: {_gap_text(row)}" for row in worst}
        blocks += [f"The worst gap of all{when}, in points of win rate from a fair share:", Facts(told)]
        labelled = shown.assign(label=shown["name"] + ": " + shown["group"], points=100 * shown["gap"])
        labelled[list(INTERVAL)] *= 100
        panel = Panel("points", "Points of win rate from a fair share", "number", reference=0)
        figure = dot_chart(labelled, "label", panel, f"The worst gap of each kind{when}", heading="among")
    how = (
        "In each version of the rules, the Path, Leader, Evacuation condition and seat that is furthest from "
        "a fair share, above or below. Shorter is fairer. The 95% interval is that of the worst gap of its "
        "kind, whoever has it, so it allows for having picked the worst."
    )
    columns = {"name": Column("Rules"), "group": Column("Worst", note="kind")}
    columns |= {"gap": Column("Gap", "percent", INTERVAL), "win_rate": Column("Wins", "percent")}
    nobody = "No two groups of one kind played, so there is no gap to tell."
    return [*blocks, Exhibit("scoreboard", _TITLE, how, shown[COLUMNS], figure, columns, nobody)]
