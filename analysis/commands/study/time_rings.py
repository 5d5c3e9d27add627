"""The page of Time-Rings: the fastest plans, sieges, what each reading changes, and the flaws."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import pandas as pd

from analysis.commands.study.account import TRIALS, Account, Scope, exhibit, figure_text, rows_of
from analysis.estimates.groups import means, rates
from analysis.estimates.sums import Tables, Totals
from analysis.pages.charts import Panel, dot_chart, heat_map, line_chart
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Column, Exhibit, Facts, Finding, Section
from analysis.pages.words import counted, listed
from simcore.config.schema import Table
from simcore.studies.time_rings import exact
from simcore.studies.time_rings.economy import BARRACKS, CENTRUM, LAST_TURN, NEVER, TOWER
from simcore.studies.time_rings.keys import BOOK, READINGS
from strategies.studies import time_rings as plans
from strategies.studies.time_rings import ARMY, CHRONO, GOALS, RAID, SIEGE, Plan

_SHORT_GOALS = ("Raid", "Army", "Chrono", "Both", "Siege")
_TURNS = {"raid_turn": GOALS[RAID], "army_turn": GOALS[ARMY], "chrono_turn": GOALS[CHRONO]}


def _scope(values: Table) -> Scope:
    goals = values["goals"]
    return Scope(
        "The text is an unfinished design, and the readings of it are ours. It has no usable board, so the "
        f"march of {goals['march']} Fields to the enemy is made up. Nobody wins here: plans only race.",
        "One player's Hourglass, collection, construction, training and upgrades; combat between units; "
        f"sieges and theft. A raid is a total Attack of {goals['raid_attack']}, and an army one of "
        f"{goals['army_attack']}. The game has no dice, so each plan's result is exact. A trial is a random "
        "plan.",
        "The board: placing, paths, and walking to the Instrument Maker. An enemy who disturbs a plan or "
        "defends against a siege. Tower fire, Chrono units that hasten their own sites, and any victory.",
    )


def _turn(turn: int) -> str:
    return "never" if turn == NEVER else f"turn {turn}"


def _from_turn(turn: int) -> str:
    return "never" if turn == NEVER else f"from turn {turn}" if turn else "from the start"


def _order_text(order: Iterable[str]) -> str:
    runs = ((building, len(list(same))) for building, same in groupby(order))
    return (
        ", ".join(name + f" \N{MULTIPLICATION SIGN}{times}" * (times > 1) for name, times in runs)
        or "nothing"
    )


def _fastest(every: Iterable[Plan]) -> list[Plan]:
    """One for each goal. Of equals, the simplest policy."""
    return [min(each, key=lambda plan: plan.turn) for _, each in groupby(every, lambda plan: plan.goal)]


def _conclusions(values: Table) -> dict[str, str]:
    setting = plans.setting_of(values)
    every = plans.fastest_plans(setting, trims=False)
    fastest, sieges = _fastest(every), list(exact.sieges(setting.rules, setting.army_attack))
    steady = _fastest(plan for plan in every if plan.policy == plans.POLICIES[0])
    falls = plans.centrum_falls(setting, plans.Board(), fastest[SIEGE].turn)
    tower = sieges[TOWER]
    return {
        **{f"Fastest {plan.goal}": _turn(plan.turn) for plan in fastest[:SIEGE]},
        "Earliest siege by an army": _turn(fastest[SIEGE].turn),
        "Taking two rings speeds up the army": "yes" if fastest[ARMY].turn < steady[ARMY].turn else "no",
        "Taking two rings speeds up Chrono": "yes" if fastest[CHRONO].turn < steady[CHRONO].turn else "no",
        "The earliest army destroys a Centrum": "yes" if falls else "no",
        "A Centrum that takes one ring is safe": _from_turn(sieges[CENTRUM].safe_taking_one),
        "Unit-Rings that it takes to hit a Barracks": str(sieges[BARRACKS].unit_rings),
        "Turns for an army to destroy a Tower": str(tower.army_turns).replace(str(NEVER), "never"),
        "Rings that a Chrono unit steals from a Tower": str(tower.stolen),
        "Of those, rings that reach its Hourglass": str(tower.stolen_to_hourglass),
    }


def _readings(values: Table) -> pd.DataFrame:
    given, rows = _conclusions(values), []
    for key, pair in READINGS.items():
        change, flipped = BOOK.flipped(values, key, pair)
        rows += [(name, change, given[name], other) for name, other in _conclusions(flipped).items()]
    return pd.DataFrame(rows, columns=["conclusion", "reading", "as_given", "with_reading"])


def _nulled(rows: Iterable[Any]) -> pd.DataFrame:
    """Named tuples as a table, with null for never."""
    table = pd.DataFrame(rows)
    whole = table.select_dtypes("integer")
    return table.assign(
        **{str(name): column.astype("Int64").mask(column == NEVER) for name, column in whole.items()}
    )


def _estimate(values: Table, chunks: Iterable[Tables]) -> Tables:
    totals = Totals()
    for chunk in chunks:
        games = chunk["games"].rename(columns=_TURNS)
        totals.add("policies", means, games, list(_TURNS.values()), "policy")
        totals.add("places", means, games, list(_TURNS.values()), "instrument_maker_place")
        totals.add("falls", rates, games, "centrum_falls")
    setting = plans.setting_of(values)
    every = [plan._replace(order=(_order_text(plan.order),)) for plan in plans.fastest_plans(setting)]
    return totals.tables() | {
        "every": _nulled(every).explode("order"),
        "fastest": _nulled(_fastest(every)).explode("order"),
        "sieges": _nulled(exact.sieges(setting.rules, setting.army_attack)),
        "duels": pd.DataFrame(exact.duels(setting.rules)),
        "readings": _readings(values),
    }


def _changing(readings: pd.DataFrame) -> pd.DataFrame:
    return readings[readings["as_given"] != readings["with_reading"]]


def _flaws(values: Table, tables: Tables) -> dict[str, str]:
    """Each is stated only if these values have it."""
    sieges, rules = rows_of(tables["sieges"]), plans.setting_of(values).rules
    centrum, flaws = sieges[CENTRUM], {}
    if not pd.isna(centrum.safe_taking_one):
        flaws["A Centrum soon cannot fall"] = (
            "Each hit needs a ring from the victim's Centrum, which the victim empties just by playing. "
            f"Against one attacker it is safe {_from_turn(centrum.safe_taking_one)} by taking one ring a "
            f"turn, and {_from_turn(centrum.safe_taking_two)} by taking two. Once it is empty, no building "
            "can be hit."
        )
    if beyond := [row.building for row in sieges if pd.isna(row.factories)]:
        flaws["Too few Unit-Rings"] = f"All the Factories cannot arm a force that hits: {listed(beyond)}."
    if bare := exact.unguarded_sites(rules):
        flaws["A new site has no HP"] = (
            f"Its HP is the final HP less the rings on it, so a unit without Attack hits it: {listed(bare)}."
        )
    top = rules.attribute_rings
    if len({row.wins + row.trades for row in rows_of(tables["duels"]) if row.attack == top}) == 1:
        flaws["Defence runs out"] = (
            f"Attack {top} defeats every lone unit, since Defence also stops at {top} and a tie is a defeat."
        )
    return flaws | {
        "Buildings cost only time": "Every ring on a site comes back, so nothing is ever spent.",
        "There is no victory": "The text never says how the game ends.",
    }


def _findings(values: Table, tables: Tables) -> Iterator[Finding]:
    fastest, centrum = rows_of(tables["fastest"]), rows_of(tables["sieges"])[CENTRUM]
    for plan, thing in ((fastest[ARMY], "an army"), (fastest[CHRONO], "a Chrono unit")):
        if pd.isna(plan.turn):
            yield Finding(f"No plan gets {thing} within {LAST_TURN} turns.")
        else:
            detail = f"Rings to take: {plan.policy.lower()}. Build: {plan.order}."
            yield Finding(f"The fastest plan has {thing} in turn {plan.turn}.", detail, "fastest_by_policy")
    yield Finding(
        f"A Centrum's siege takes {counted(centrum.units, 'unit')}, {centrum.unit_rings} Unit-Rings "
        f"and {counted(centrum.turns, 'turn')} of hits.",
        f"It succeeds for {figure_text(rows_of(tables['falls'])[0], 'rate')} of random plans, even against a "
        "victim who does nothing but take one ring a turn.",
    )
    changing = _changing(tables["readings"])
    yield Finding(
        f"{changing['conclusion'].nunique()} of {tables['readings']['conclusion'].nunique()} conclusions "
        "depend on a reading.",
        f"Of the {len(READINGS)} other readings, {changing['reading'].nunique()} change something.",
    )
    flaws = _flaws(values, tables)
    yield Finding(f"The rules have {len(flaws)} flaws.", ". ".join(flaws) + ".")


def _plan_exhibits(values: Table, tables: Tables) -> Iterator[Exhibit]:
    every, policies, places = tables["every"], tables["policies"], tables["places"]
    columns = {"goal": Column("Goal"), "turn": Column("Turn", "whole"), "policy": Column("Rings to take")}
    columns["order"] = Column("Build")
    yield Exhibit(
        "fastest_plans",
        "What is the fastest plan for each goal?",
        f"The best of all {len(plans.POLICIES)} policies with all {plans.setting_of(values).orders:,} build "
        "orders. “Two when short” takes two rings whenever the next building cannot be begun, and “two when "
        "idle” does so only if no site is waiting. A dash is never.",
        tables["fastest"],
        columns=columns,
    )
    short = pd.Categorical.from_codes(every["goal"].map(GOALS.index), pd.Index(_SHORT_GOALS))
    grid = every.assign(goal=short, turn=every["turn"].astype(float))
    yield exhibit(
        "fastest_by_policy",
        "How early can each collection policy be?",
        "The turn, with the best build order for that policy and goal. These are exact.",
        every.dropna(),
        columns,
        lambda title: heat_map(grid, "policy", "goal", "turn", title, unit="whole"),
    )
    mean = {"measure": Column("Goal"), "mean": Column("Mean turn", "number", INTERVAL, 2), **TRIALS}
    turn = Panel("mean", "Mean turn", "number")
    yield exhibit(
        "turn_by_policy",
        "Which policy suits a random build order?",
        "The mean turn of the plans that reach the goal at all.",
        policies,
        {"policy": Column("Rings to take"), **mean},
        lambda title: dot_chart(policies, "policy", turn, title, series="measure", dodge=False),
    )
    yield exhibit(
        "turn_by_order",
        "What does an early Instrument Maker cost?",
        "Buildings are begun strictly in order, so all that comes after it waits for its rings.",
        places,
        {"instrument_maker_place": Column("Its place", "whole"), **mean},
        lambda title: line_chart(
            places, "instrument_maker_place", "Its place in the build order", turn, title, series="measure"
        ),
    )


def _whole_columns(**headings: str) -> dict[str, Column]:
    return {name: Column(heading, "whole") for name, heading in headings.items()}


def _combat_exhibits(tables: Tables) -> Iterator[Exhibit]:
    needs = _whole_columns(attack="Attack", units="Units", unit_rings="Unit-Rings", factories="Factories")
    yield Exhibit(
        "sieges",
        "What does a siege cost?",
        "The least force that hits a finished building, and its turns of hits. From the victim's turn under "
        "“Safe”, that force runs out of rings to hit with. A dash is never.",
        tables["sieges"],
        columns={"building": Column("Building"), **needs}
        | _whole_columns(turns="Turns", army_turns="Turns for an army")
        | _whole_columns(safe_taking_one="Safe, taking one", safe_taking_two="Safe, taking two")
        | _whole_columns(stolen="A Chrono unit steals"),
    )
    yield Exhibit(
        "duels",
        "Which units win a fight?",
        "Each kind of unit alone against each kind. In a trade both are defeated, and in a stand-off "
        "neither.",
        tables["duels"],
        columns=_whole_columns(attack="Attack", defence="Defence", unit_rings="Unit-Rings", wins="Wins")
        | _whole_columns(trades="Trades", losses="Losses", stand_offs="Stand-offs"),
    )


def _readings_exhibit(readings: pd.DataFrame) -> Exhibit:
    changing = _changing(readings)
    others = changing["reading"].str.removeprefix("readings.") + ": " + changing["with_reading"]
    table = readings.drop_duplicates("conclusion")[["conclusion", "as_given"]]
    depends = table["conclusion"].map(others.groupby(changing["conclusion"]).agg("; ".join))
    idle = set(readings["reading"]) - set(changing["reading"])
    return Exhibit(
        "readings",
        "Which conclusions depend on a reading?",
        "Every plan is played again with one key under [readings] at its other value. "
        + f"These change nothing here: {listed(sorted(idle))}. " * bool(idle)
        + "The key unlock has no second reading: give your own list.",
        table.assign(otherwise=depends.fillna("The same under every reading")),
        columns={
            "conclusion": Column("Conclusion"),
            "as_given": Column("As given"),
            "otherwise": Column("Otherwise"),
        },
    )


def _sections(values: Table, tables: Tables) -> Iterator[Section]:
    yield Section("Flaws", [Facts(_flaws(values, tables))])
    yield Section("Readings", [_readings_exhibit(tables["readings"])])
    yield Section("Plans", list(_plan_exhibits(values, tables)))
    yield Section("Combat", list(_combat_exhibits(tables)))


_CREDIT = "The Game of Time belongs to its designer, whom its text does not name."
ACCOUNT = Account(_CREDIT, _scope, _estimate, _findings, _sections)
