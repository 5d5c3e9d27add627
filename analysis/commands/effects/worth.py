"""What things are worth to one player: forbid each, or give it free, and play the same seeds again."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.commands.report.components import SELDOM
from analysis.engine.collecting import Branched, Experiment, Played, collect
from analysis.engine.workspace import Workspace
from analysis.estimates.items import item_stats
from analysis.estimates.pairs import FEWEST_BUILDS, paired, worth_per_build
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.verdicts import EVEN, FINDING, UNDECIDED, hardly_differs, judge
from analysis.estimates.wins import win_rates
from analysis.runs.items import building_stacks, catalogue, deck_names
from simcore.anachrony import names as n
from simcore.anachrony.driving.handicaps import HandicapSpec
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import Rulebook

FORBID, GIVE, NO_LEADER, START = "forbid", "give", "no leader", "start"
ALL = "All of them"  # in the table of places
MEASURES = {"win": "win", "score": "vp"}
# An arm's games, as a share of the others'. A building is on offer more often than a Superproject.
BUILDING_SHARES = {FORBID: 1 / 4, GIVE: 1 / 10}
# A gap of less than this many VP for each time built leaves an item fairly priced.
FAIR_VP = 1.0


class Arm(NamedTuple):
    kind: str
    name: str = ""  # of an item, a good or a Worker
    place: int = 0  # on the Timeline, in place of a name: whichever Superproject lies there


@dataclass(frozen=True)
class Trial:
    """Some experiments on one match. `items` names buildings and Superprojects."""

    match: Match
    games: int
    items: tuple[str, ...] = ()
    leaders: tuple[str, ...] = ()
    starting: tuple[str, ...] = ()

    def experiments(self) -> list[Experiment]:
        """Each arm against the match itself."""
        rulebook = self.match.rulebook
        superprojects = [name for name in deck_names(rulebook, n.SUPERPROJECT_DECK) if name in self.items]
        places = range(1, rulebook.values["game"]["eras"] + 1)
        shares = {Arm(NO_LEADER): 1.0} if self.leaders else {}
        shares |= {Arm(START, name): 1 for name in self.starting}
        for kind, share in BUILDING_SHARES.items():
            if len(superprojects) > len(places):  # fewer arms, and every game of each counts
                shares |= {Arm(kind, place=place): 1 for place in places}
            else:
                shares |= {Arm(kind, name): 1 for name in superprojects}
            shares |= {Arm(kind, name): share for name in self.items if name not in superprojects}
        longest = max(shares, key=shares.__getitem__, default=None)
        return [
            Experiment(
                [self.match],
                max(round(share * self.games), 1),
                partial(_measure, self, arm, arm == longest),
                branch=_handicap(arm, rulebook),
            )
            for arm, share in shares.items()
        ]


def _handicap(arm: Arm, rulebook: Rulebook) -> HandicapSpec:
    if arm.kind == NO_LEADER:
        return HandicapSpec(no_leader=True)
    if arm.kind == START:
        return (
            HandicapSpec(workers={arm.name: 1})
            if arm.name in n.WORKERS
            else HandicapSpec(goods={arm.name: 1})
        )
    if arm.place:
        return (
            HandicapSpec(forbid_place=arm.place) if arm.kind == FORBID else HandicapSpec(gift_place=arm.place)
        )
    item = next(item for item, name in sorted(rulebook.item_names.items()) if name == arm.name)
    return HandicapSpec(forbid=(item,)) if arm.kind == FORBID else HandicapSpec(gift=item)


def on_offer(arm: Arm, games: pd.DataFrame, rulebook: Rulebook) -> pd.DataFrame:
    """The `item` and its `place` (0 for a building), for those games of the baseline in which an arm acts.

    Up to the moment that decides this, the arm plays the baseline's very game, so the choice favours neither.
    A player plans for a Superproject from when it is turned up, an Era early. A gift comes in its own Era.
    """
    for column, names in building_stacks(rulebook).items():
        if arm.name in names:
            drawn = games[column].to_numpy() >> names.index(arm.name) & 1
            return pd.DataFrame({"item": arm.name, "place": 0}, games.index[drawn == 1])
    parts = []
    for place in [arm.place] if arm.place else range(1, rulebook.values["game"]["eras"] + 1):
        lying = games.loc[games["eras"] + (arm.kind == FORBID) >= place, f"timeline_{place}"]
        parts.append(pd.DataFrame({"item": lying if arm.place else lying[lying == arm.name], "place": place}))
    return pd.concat(parts)


def measure_worth(work: Workspace, trial: Trial) -> Tables:
    """Those of the tables `items`, `places`, `leaders` and `starting` that the trial has experiments for.

    If some experiments hardly changed a game, `untested` has their `name`, `games` and `changed` games.
    """
    return _tables(trial, collect(work, trial.experiments()).get("", {}))


def _measure(
    trial: Trial, arm: Arm, longest: bool, totals: Totals, baseline: Played, changed: Branched
) -> None:
    rulebook = trial.match.rulebook
    if longest:
        people = baseline.players.dropna(subset="path")
        totals.add("builders", item_stats, baseline.games, people, baseline.builds, building_stacks(rulebook))
        totals.add("leader wins", win_rates, people, ["path", "leader"])
    if arm.kind == NO_LEADER:
        totals.add(NO_LEADER, paired, changed.own, baseline.own, list(MEASURES), ["path", "leader"])
    elif arm.kind == START:
        rows = (each.own.assign(extra=arm.name) for each in (baseline, changed))
        totals.add(START, paired, next(rows), next(rows), list(MEASURES), "extra")
    else:
        offers = on_offer(arm, baseline.games, rulebook)
        _add_item(totals, arm, baseline, changed, offers[offers["item"].isin(trial.items)])


def _add_item(totals: Totals, arm: Arm, baseline: Played, changed: Branched, offers: pd.DataFrame) -> None:
    played = (baseline, changed) if arm.kind == FORBID else (changed, baseline)
    having, lacking = (offers.join(each.own[["game", "seat", *MEASURES]]) for each in played)
    totals.add(arm.kind, paired, lacking, having, list(MEASURES), "item")
    if offers["place"].all():  # no building has one
        for name in (offers["item"].astype(str).replace(ALL, f"{ALL} (Superproject)"), ALL):
            placed = [each.assign(item=name) for each in (lacking, having)]
            totals.add((arm.kind, "place"), paired, placed[0], placed[1], list(MEASURES), ["item", "place"])
    if arm.kind == FORBID:
        totals.add("per build", worth_per_build, lacking, having, baseline.builds, list(MEASURES))


def _side_by_side(table: pd.DataFrame, keys: list[str], prefix: str = "") -> pd.DataFrame:
    """One row for each key: `games`, `win`, `win_low`, `win_high`, and the same for `vp`."""
    table = table.astype(dict.fromkeys(table[keys].select_dtypes("category"), str)).set_index(keys)
    columns = {f"{prefix}games": table.loc[table["measure"] == "win", "games"]}
    for measure, name in MEASURES.items():
        rows = table[table["measure"] == measure]
        columns |= {
            prefix + name + end: rows[end.lstrip("_") or "difference"] for end in ("", "_low", "_high")
        }
    return pd.DataFrame(columns)


def _tables(trial: Trial, found: Mapping[object, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    tables = {}
    if trial.items:
        tables["items"] = _items(trial, found)
    if trial.items and tables["items"]["superproject"].any():
        parts = ((FORBID, ""), (GIVE, "free_"))
        forbidden, given = (_side_by_side(found[kind, "place"], ["item", "place"], to) for kind, to in parts)
        places = forbidden.join(given, how="outer").reset_index()
        tables["places"] = places.sort_values("item", key=lambda names: names != ALL, kind="stable")
    if trial.leaders:
        wins = found["leader wins"].astype({"leader": str}).set_index("leader")[["win_rate", "low", "high"]]
        leaders = _side_by_side(found[NO_LEADER], ["path", "leader"]).reset_index().join(wins, on="leader")
        tables["leaders"] = leaders[leaders["leader"].isin(trial.leaders)]
    if trial.starting:
        tables["starting"] = _side_by_side(found[START], ["extra"]).reindex(trial.starting).reset_index()
    if len(untested := _untested(trial, found, tables.get("items"))):
        tables["untested"] = untested
    return {name: table.reset_index(drop=True) for name, table in tables.items()}


def _untested(trial: Trial, found: Mapping[object, pd.DataFrame], items: pd.DataFrame | None) -> pd.DataFrame:
    """An item with enough builds for a reading is tested, however few of the games they are."""
    rare = (
        {} if items is None else dict(items.query("reading == 'seldom built'")[["item", "name"]].to_numpy())
    )
    asked = {"item": rare, "leader": trial.leaders, "extra": trial.starting}
    rows = []
    for kind, (key, names) in zip((FORBID, NO_LEADER, START), asked.items(), strict=True):
        if names:
            table = found[kind]
            table = table[
                (table["measure"] == "score") & table[key].isin(list(names)) & hardly_differs(table)
            ]
            for name, *counts in table[[key, "games", "changed"]].to_numpy():
                rows.append([rare[name] if kind == FORBID else name, *counts])
    return pd.DataFrame(rows, columns=["name", "games", "changed"])


def _items(trial: Trial, found: Mapping[object, pd.DataFrame]) -> pd.DataFrame:
    rulebook, per_build = trial.match.rulebook, found["per build"]
    judged = judge(per_build[per_build["measure"] == "score"], FAIR_VP).astype({"item": str})
    sure, even = (judged["verdict"] == verdict for verdict in (FINDING, EVEN))
    effects = _side_by_side(per_build, ["item"], "per_build_").drop(columns="per_build_games")
    # A player can gain VP and still win less, when the others gain more.
    agreed = effects["per_build_win"].reindex(judged["item"]).to_numpy() * judged["difference"] > 0
    built = found["builders"].astype({"item": str}).set_index("item")["built"].reindex(judged["item"])
    seldom = (judged["builds"] < FEWEST_BUILDS) | (built.to_numpy() < SELDOM)
    readings = np.select(
        [sure & agreed & (judged["difference"] > 0), sure & agreed, seldom, even],
        ["pays", "a trap", "seldom built", "fairly priced"],
        UNDECIDED,
    )
    parts = [
        _side_by_side(found[FORBID], ["item"]),
        effects,
        judged.assign(reading=readings).set_index("item")[["builds", "reading"]],
        _side_by_side(found[GIVE], ["item"], "free_"),
        found["builders"].set_index("item")[["built", "built_low", "built_high", "win_rate", "low", "high"]],
    ]
    table = catalogue(rulebook).query("item in @trial.items")
    table.insert(1, "superproject", table["item"].isin(deck_names(rulebook, n.SUPERPROJECT_DECK)))
    for part in parts:
        table = table.join(part, on="item")
    counts = ["games", "free_games", "builds"]
    return table.fillna(dict.fromkeys(counts, 0) | {"reading": "not on offer"}).astype(
        dict.fromkeys(counts, int)
    )
