"""A sweep told in words, and as curves or heat maps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from analysis.commands.whatif.answer import findings_text
from analysis.commands.whatif.crossings import crossings
from analysis.commands.whatif.measures import MEASURES
from analysis.engine.terminal import table_text
from analysis.pages.charts import Panel, heat_map, line_chart, number_text
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Block, Column, Exhibit, Finding, Findings, Note, Section
from analysis.pages.words import percent

_SIDE_EFFECTS = ("score", "evacuation_rate", "anomalies_suffered", "eras")
_HARDLY_MOVED = 0.2  # as a share of half an interval: about what changing one game in 50 does
_MOST_PRINTED = 25  # rows of a table in a terminal


@dataclass(frozen=True)
class Swept:
    table: pd.DataFrame
    keys: Sequence[str]
    now: Sequence[int]  # each key's value in the rules that the sweep starts from

    @cached_property
    def wins(self) -> pd.DataFrame:
        """The win rates of the Leaders whose keys are swept, and of the Paths."""
        rows = self.table[self.table["followed"]].sort_values("kind", kind="stable")
        return rows[[*self.keys, "group", "kind", "games", "value", "low", "high", "fair"]]

    @cached_property
    def leaders(self) -> list[str]:
        return list(self.wins.loc[self.wins["kind"] == "leader", "group"].unique())

    def of_kind(self, kind: str) -> pd.DataFrame:
        return self.wins[self.wins["kind"] == kind]

    def exhibit_of(self, group: str) -> str:
        """The name of the exhibit with a Path's or a Leader's win rates."""
        if group in self.leaders:
            return "leader_win_rate" + "_2" * self.leaders.index(group)
        return "win_rate" if len(self.keys) == 1 else f"win_rate_{group.lower()}"

    @cached_property
    def crossings(self) -> pd.DataFrame:
        """For each `group`, along each `key`. Of two keys, the other stands still at the value `when`."""
        rows = []
        for key in self.keys:
            others = [other for other in self.keys if other != key]
            for (group, *when), curve in self.wins.groupby(["group", *others], sort=False):
                gaps = (curve[end] - curve["fair"] for end in ("value", *INTERVAL))
                rows += [[group, key, *crossing, *when] for crossing in crossings(curve[key], *gaps)]
        columns = ["group", "key", "crosses_at", "low", "high", "rising"]
        return pd.DataFrame(rows, columns=columns + ["when"] * (len(self.keys) - 1))

    def point_text(self, values: Sequence[int]) -> str:
        return " and ".join(f"{key} = {_whole(value)}" for key, value in zip(self.keys, values, strict=True))


def _whole(value: float) -> str:
    return number_text(value, "whole")


def _most_even(swept: Swept) -> Finding:
    wins = swept.of_kind("path")
    wins = wins.assign(gap=(wins["value"] - wins["fair"]).abs())
    worst = wins.loc[wins.groupby(list(swept.keys))["gap"].idxmax()]
    best = worst.sort_values("gap", kind="stable").iloc[0]
    rivals = int((worst["gap"] - best["gap"] <= (best["high"] - best["low"]) / 2).sum()) - 1
    detail = (
        f"There the Path furthest from a fair share is {best['group']}, with {percent(best['value'])} "
        f"({percent(best['low'])} to {percent(best['high'])})."
    )
    if rivals:
        detail += f" {rivals} other point{'s are' if rivals > 1 else ' is'} too close to tell apart from it."
    return Finding(
        f"The Paths are most even at {swept.point_text([best[key] for key in swept.keys])}.", detail
    )


def _of_group(swept: Swept, group: str, curve: pd.DataFrame) -> Finding:
    found = swept.crossings[swept.crossings["group"] == group]
    exhibit = swept.exhibit_of(group)
    if len(found):
        row, when = found.iloc[0], ""
        if len(swept.keys) == 2:  # the one for which the other key is nearest to where it stands
            place = 1 - swept.keys.index(row["key"])
            along = found[found["key"] == row["key"]]
            row = along.iloc[(along["when"] - swept.now[place]).abs().argmin()]
            when = f", when {swept.keys[place]} = {_whole(row['when'])}"
        at, low, high = (number_text(row[end], "number") for end in ("crosses_at", *INTERVAL))
        verb = "rises" if row["rising"] else "falls"
        headline = f"{group} {verb} through its fair share at {row['key']} = {at}{when}"
        more = f" The table of crossings has {len(found) - 1} more." * (len(found) > 1)
        return Finding(f"{headline}.", f"The 95% interval is {low} to {high}.{more}", exhibit)
    above, below = curve["low"] > curve["fair"], curve["high"] < curve["fair"]
    detail = f"It wins from {percent(curve['value'].min())} to {percent(curve['value'].max())}."
    if above.all() or below.all():
        side = "above" if above.all() else "below"
        return Finding(f"{group} stays {side} its fair share.", detail, exhibit)
    if unsure := int((~above & ~below).sum()):
        detail += f" At {unsure} of {len(curve)} points its interval holds the fair share."
    return Finding(f"{group} makes no sure crossing.", detail, exhibit)


def _idle_keys(swept: Swept) -> list[str]:
    """Those along which every score moves by far less than it would between games that differ."""
    rows = swept.table[(swept.table["measure"] == "score") & swept.table["low"].notna()]

    def is_idle(key: str) -> bool:
        lines = rows.groupby(["group", *(other for other in swept.keys if other != key)])["value"]
        moved = lines.transform("max") - lines.transform("min")
        return rows[key].nunique() > 1 and bool(
            (moved <= _HARDLY_MOVED * (rows["high"] - rows["value"])).all()
        )

    return list(filter(is_idle, swept.keys))


def _findings(swept: Swept) -> list[Finding]:
    idle = _idle_keys(swept)
    detail = (
        "At all its values the games are the same, or nearly, so this sweep does not show what it does when "
        "it matters."
    )
    found = [Finding(f"{key} hardly came into play.", detail) for key in idle]
    curves = dict(iter(swept.wins.groupby("group", sort=False)))
    crossers = set(swept.crossings["group"])
    in_order = sorted(curves, key=lambda group: (group not in swept.leaders, group not in crossers))
    found += [_of_group(swept, str(group), curves[group]) for group in in_order]
    return found if len(idle) == len(swept.keys) else [*found, _most_even(swept)]


def summary(swept: Swept) -> str:
    told = findings_text(_findings(swept))
    wins, key = swept.wins, swept.keys[0]
    if len(swept.keys) == 2 or wins[key].nunique() > _MOST_PRINTED:
        return told
    texts = wins["value"].map(percent) + (50 * (wins["high"] - wins["low"])).map(" ±{:.1f}".format)
    cells = wins.assign(text=texts).pivot(index=key, columns="group", values="text")[wins["group"].unique()]
    rows = [
        [_whole(value), *row] for value, row in zip(cells.index, cells.fillna("").to_numpy(), strict=True)
    ]
    return f"{table_text([key, *cells.columns], rows)}\n\n{told}"


def sections(swept: Swept, notes: Sequence[str] = ()) -> list[Section]:
    start = f"The rules that the sweep starts from have {swept.point_text(swept.now)}."
    if len(swept.keys) == 1:
        wins = [_curves(swept, "win_rate", swept.of_kind("leader"), leader) for leader in swept.leaders]
        wins += [_curves(swept, "win_rate", swept.of_kind("path"))]
        rows = swept.table[swept.table["kind"].isin(["path", "game"])]
        effects = [_curves(swept, name, rows[rows["measure"] == name]) for name in _SIDE_EFFECTS]
        more = [Section("Side effects", effects)]
    else:
        wins = [_map(swept, str(group), rows) for group, rows in swept.wins.groupby("group", sort=False)]
        more = []
    elsewhere = "sweep.csv has every figure, with scores, Evacuations, Leaders, conditions and seats."
    return [
        Section("Findings", [*map(Note, notes), start, Findings(_findings(swept)), elsewhere]),
        Section(
            "Win rates", [*wins, *(_crossings_exhibit(swept, kind) for kind in swept.wins["kind"].unique())]
        ),
        *more,
    ]


def _columns(swept: Swept, name: str) -> dict[str, Column]:
    measure = MEASURES[name]
    value = Column(measure.words, measure.unit, INTERVAL, 1 if measure.unit == "percent" else 2)
    who = {"group": Column("Who")} if len(swept.keys) == 1 else {}
    return {key: Column(key, "whole") for key in swept.keys} | who | {"value": value}


def _curves(swept: Swept, name: str, rows: pd.DataFrame, leader: str = "") -> Block:
    measure, key = MEASURES[name], swept.keys[0]
    panel = Panel("value", measure.words, measure.unit)
    if name == "win_rate":
        panel = Panel("value", "Win rate", reference=rows["fair"].mean(), reference_name="Fair share")
    title = f"{leader}'s win rate at each value" if leader else f"{measure.words} at each value"
    figure = line_chart(rows, key, key, panel, title, series=None if name == "eras" else "group")
    how = "Bands are 95% intervals. Every value is played on the same seeds."
    table, exhibit = rows[[key, "group", "value", *INTERVAL]], swept.exhibit_of(leader) if leader else name
    return Exhibit(exhibit, title, how, table, figure, _columns(swept, name))


def _map(swept: Swept, group: str, rows: pd.DataFrame) -> Block:
    across, down = sorted(swept.keys, key=lambda key: rows[key].nunique())
    title, fair = f"{group}'s win rate", rows["fair"].mean()
    crowded = rows[across].nunique() > 9
    figure = heat_map(
        rows.assign(percent=100 * rows["value"], label=rows[down].map(_whole)),
        *("label", across, "percent", f"{title} in percent, with {down} down the side"),
        column_axis=across,
        unit="number",
        digits=0 if crowded else 1,
        centre=100 * fair,
        reach=3,
    )
    how = (
        f"Purple is above the fair share of {percent(fair)} and orange below, so it is crossed where the "
        f"colour changes. No 95% interval reaches further than {50 * (rows['high'] - rows['low']).max():.1f} "
        "points to either side."
    )
    table = rows.drop(columns="kind")
    return Exhibit(swept.exhibit_of(group), title, how, table, figure, _columns(swept, "win_rate"))


def _crossings_exhibit(swept: Swept, kind: str) -> Exhibit:
    who, rows = kind.title(), swept.crossings[swept.crossings["group"].isin(swept.of_kind(kind)["group"])]
    columns = {kind: Column(who), "key": Column("Key"), "crosses_at": Column("At", "number", INTERVAL)}
    return Exhibit(
        "crossings" if kind == "path" else f"{kind}_crossings",
        f"Where does a {who} cross its fair share?",
        f"On straight lines between the values played. Within the interval, the {who} may be fair.",
        rows.rename(columns={"group": kind}),
        columns=columns
        | ({"when": Column("With the other key at", "whole")} if len(swept.keys) == 2 else {}),
        if_empty=f"No {who} passes from surely below its fair share to surely above it, or back.",
    )
