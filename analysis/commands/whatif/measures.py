"""What is measured in each arm of an experiment on the rules, and the words for it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.pages.charts import number_text
from analysis.pages.words import SOURCES


class Measure(NamedTuple):
    words: str
    unit: str = "number"  # or "percent"
    digits: int = 2

    @property
    def change_unit(self) -> str:
        return "points" if self.unit == "percent" else "number"

    def text(self, value: float) -> str:
        return number_text(value, self.unit, self.digits)

    def change(self, difference: float) -> str:
        text = number_text(difference, self.change_unit, self.digits)
        return text if self.unit == "percent" or round(difference, self.digits) <= 0 else f"+{text}"


MEASURES = {
    "win_rate": Measure("Win rate", "percent"),
    "score": Measure("Score"),
    "evacuation_rate": Measure("Evacuation rate", "percent", 1),
    "anomalies_suffered": Measure("Anomalies suffered"),
    "warps_taken": Measure("Warp tiles taken"),
    "time_travels": Measure("Time Travels"),
    **{f"vp_{part}": Measure(f"Score from {words}") for part, words in SOURCES.items()},
    "eras": Measure("Eras in a game", digits=3),
    "decisions": Measure("Decisions in a game", digits=1),
    "built": Measure("Games with a build", "percent", 1),
}
OF_GAMES = ("eras", "decisions")
OF_PLAYERS = tuple(name for name in MEASURES if name not in (*OF_GAMES, "built"))

# The measures of each kind of group of players. Everyone together always wins a fair share.
BY_KIND: Mapping[str, Sequence[str]] = {
    "path": OF_PLAYERS,
    "leader": ("win_rate", "score"),
    "condition": ("win_rate", "score", "evacuation_rate", "vp_evacuation"),
    "seat": ("win_rate", "score"),
    "strategy": ("win_rate", "score"),
    "all": OF_PLAYERS[1:],
}


def player_measures(players: pd.DataFrame) -> pd.DataFrame:
    """The `players` table with a column for each measure of players."""
    return players.assign(win_rate=players["win"], evacuation_rate=players["evacuation_era"].notna())


def items_built(games: pd.DataFrame, builds: pd.DataFrame, items: Sequence[str]) -> pd.DataFrame:
    """A row for each game, with a column `built ITEM` for each item: whether anyone built it."""
    numbers = games["game"].to_numpy()
    built = np.zeros((len(items), len(numbers)), bool)
    codes = builds["item"].cat.set_categories(items).cat.codes.to_numpy()
    wanted = codes >= 0
    built[codes[wanted], np.searchsorted(numbers, builds["game"].to_numpy()[wanted])] = True
    return pd.DataFrame({"game": numbers} | {f"built {item}": built[row] for row, item in enumerate(items)})


def labelled(kind: str, table: pd.DataFrame) -> pd.DataFrame:
    """An estimate by `kind`, with its keys as the text columns `measure`, `group` and `kind`."""
    measure, group = table["measure"].astype(str), table[kind].astype(str) if kind in table else "all"
    if kind == "item":
        measure, group = pd.Series("built", table.index), measure.str.removeprefix("built ")
    keys = pd.DataFrame({"measure": measure, "group": "Seat " + group if kind == "seat" else group})
    return keys.assign(kind=kind).join(table.drop(columns=["measure", kind], errors="ignore"))


def told_apart(table: pd.DataFrame) -> pd.DataFrame:
    """A name that a user gave, and that a group of another kind has too, is followed by its kind."""
    kinds = table["kind"].where(table["kind"] != "item").groupby(table["group"]).transform("nunique")
    shared = (kinds > 1) & table["kind"].isin(["leader", "condition", "strategy"])
    return table.assign(group=table["group"].mask(shared, table["group"] + " (" + table["kind"] + ")"))


def in_order(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """`labelled` tables as one, a measure at a time."""
    places = {name: place for place, name in enumerate(MEASURES)}
    table = told_apart(pd.concat(tables, ignore_index=True))
    return table.sort_values("measure", key=lambda names: names.map(places), kind="stable", ignore_index=True)


def path_win_rates(table: pd.DataFrame) -> pd.DataFrame:
    return table[(table["measure"] == "win_rate") & (table["kind"] == "path")]
