"""The page of Warp's Edge: what an anomaly gains now and costs later."""

from collections.abc import Iterable, Iterator

import pandas as pd

from analysis.commands.study.account import TRIALS, Account, Scope, exhibit, figure_text, rows_of
from analysis.estimates.groups import means
from analysis.estimates.intervals import mean_table
from analysis.estimates.sums import Tables, Totals, estimate
from analysis.pages.charts import Panel, dot_chart, line_chart
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Column, Exhibit, Finding, Section
from simcore.config.schema import Table
from simcore.studies.warps_edge.keys import AS_GIVEN, SWITCHES
from strategies.studies.warps_edge import EVERY_WARP

_PARTS = {"now": "That warp", "later": "Later warps", "net": "In all"}
_COUNTS = {"taken": "Anomalies taken", "b_effects": "B effects", "turns": "More turns"}
_RATIOS = {
    "Extra draws a turn": ("extra_draws", "turns"),
    "Maneuvers a Wayfinder finds": ("maneuvers_found", "wayfinders"),
    "Time tokens drawn a turn": ("time_tokens", "turns"),
}
_CHANGE = Panel("mean", "Change in the worth of the tokens played", "number", reference=0)
_MEAN = {"mean": Column("Mean", "number", INTERVAL, 2), **TRIALS}


def _scope(values: Table) -> Scope:
    return Scope(
        "The base game is not in the expansion's text, so there is no win rate. The number of warps, the "
        "bag, the tokens gained and their worth are made up, unless you have changed them.",
        f"The bag over {values['game']['warps']} warps: hands, both sides of the four anomalies, the Relic "
        "MX's extra draw (always taken), Wayfinder, and the Hourglass's time tokens. Each trial plays one "
        "game with anomalies and without, and compares the worth of all the tokens played.",
        "Enemies, damage, skills, prices, the hold, Pulse, challenges and anomalies won as rewards. A token "
        "is worth the same whenever it comes, and a turn costs nothing, though in the game enemies attack "
        "in each.",
    )


@estimate(mean_table)
def _ratios(games: pd.DataFrame, by: list[str], ratios: dict[str, tuple[str, str]]) -> pd.DataFrame:
    """The sums for each column's total over another's, from one row a game."""
    parts = []
    for measure, (above, below) in ratios.items():
        y, n = games[above].astype(float), games[below].astype(float)
        terms = games[by].assign(games=n > 0, n=n, y=y, nn=n * n, ny=n * y, yy=y * y)[y.notna() & (n > 0)]
        parts.append(terms.groupby(by, observed=True).sum().reset_index().assign(measure=measure))
    return pd.concat(parts)


def _estimate(values: Table, chunks: Iterable[Tables]) -> Tables:
    totals, warps = Totals(), values["game"]["warps"]
    for chunk in chunks:
        games, flown = chunk["games"].rename(columns=_PARTS | _COUNTS), chunk["warps"]
        for column in flown.filter(regex="^(plain|taking)_"):
            games[str(column)] = flown[column].to_numpy().reshape(-1, warps).sum(axis=1)
        given, single = games["setup"] == AS_GIVEN, games["planned"] == 1
        early = single & (games["when"] == "Warp 1")
        totals.add("plans", means, games[given], [*_PARTS.values(), *_COUNTS.values()], ["when", "planned"])
        totals.add("kinds", means, games[given & early], list(_PARTS.values()), "first_anomaly")
        totals.add("setups", means, games[early], list(_PARTS.values()), "setup")
        by_warp = flown[["game", "warp"]].assign(
            when=games["when"].array.repeat(warps), change=flown["taking_worth"] - flown["plain_worth"]
        )
        totals.add(
            "warps", means, by_warp[(given & single).to_numpy().repeat(warps)], "change", ["when", "warp"]
        )
        hands = games[given].assign(
            change=games["taking_worth"] / games["taking_turns"] - games["plain_worth"] / games["plain_turns"]
        )
        totals.add("hands", means, hands, "change", ["when", "planned"])
        ratios = {name: (f"plain_{above}", f"plain_{below}") for name, (above, below) in _RATIOS.items()}
        totals.add(
            "ships", _ratios, games, ["setup"], {"Worth a turn": ("plain_worth", "plain_turns"), **ratios}
        )
    tables = totals.tables()
    return tables | {"ships": tables["ships"][tables["ships"]["mean"] != 0]}


def _findings(values: Table, tables: Tables) -> Iterator[Finding]:
    def change(table: str, **keys: object) -> str:
        return next((figure_text(row, "mean", "change") for row in rows_of(tables[table], **keys)), "")

    for when in dict.fromkeys(("Warp 1", f"Warp {values['game']['warps']}")):
        now, later, net = (change("plans", when=when, planned=1, measure=part) for part in _PARTS.values())
        if net:
            detail = f"That is {now} in that warp and {later} later."
            yield Finding(
                f"One anomaly in {when.lower()} changes the worth played by {net}.", detail, "plans"
            )
    once = SWITCHES["readings.keep_gained"][1] if values["readings"]["keep_gained"] else AS_GIVEN
    if cost := change("setups", setup=once, measure=_PARTS["later"]):
        detail = "That is with the A side's token used only once, so that it makes up for nothing."
        yield Finding(f"The B side of one from warp 1 changes the later warps by {cost}.", detail, "setups")
    most = values["anomalies"]["most_taken"]
    if net := change("plans", when=EVERY_WARP, planned=most, measure=_PARTS["net"]):
        turns = change("plans", when=EVERY_WARP, planned=most, measure=_COUNTS["turns"])
        hands = change("hands", when=EVERY_WARP, planned=most)
        detail = f"The turns in a game change by {turns}, and the worth of each by {hands}."
        yield Finding(f"Up to {most} in every warp change it by {net}.", detail, "hands")
    for table, key, words in (("kinds", "first_anomaly", "anomaly {}"), ("setups", "setup", "“{}”")):
        ranked = sorted(rows_of(tables[table], measure=_PARTS["net"]), key=lambda row: row.mean)
        if len(ranked) > 1:
            low, high = (
                f"{figure_text(row, 'mean', 'change')} for {words.format(getattr(row, key))}"
                for row in (ranked[0], ranked[-1])
            )
            headline = "By its kind" if table == "kinds" else "By the ship and the readings"
            yield Finding(f"{headline}, one in warp 1 runs from {low} to {high}.", "", table)
    for measure in _RATIOS:
        for row in rows_of(tables["ships"], measure=measure)[:1]:
            yield Finding(
                f"{measure}: {figure_text(row, 'mean', 'number')}.", f"Setup: {row.setup}; no anomalies."
            )


def _now_and_later(
    name: str, title: str, how_to_read: str, table: pd.DataFrame, label: str, heading: str
) -> Exhibit:
    parts = table[table["measure"].isin(_PARTS.values())].astype({"measure": str})
    groups = "when" if "when" in table else None
    return exhibit(
        name,
        title,
        how_to_read,
        table,
        ({"when": Column("When")} if groups else {})
        | {label: Column(heading), "measure": Column("Measure"), **_MEAN},
        lambda title: dot_chart(parts, label, _CHANGE, title, series="measure", heading=groups),
    )


def _sections(values: Table, tables: Tables) -> Iterator[Section]:
    plans, warps, hands, kinds = (tables[name] for name in ("plans", "warps", "hands", "kinds"))
    taking = [
        _now_and_later(
            "plans",
            "What do anomalies gain now, and cost later?",
            "One is taken in each of a warp's first turns, up to the number shown. Tokens that are left in "
            "the bag when a warp ends are not played, so a bigger bag may gain or lose a whole hand.",
            plans.assign(planned=plans["planned"].map("Up to {}".format)),
            "planned",
            "Taken",
        ),
        exhibit(
            "warps",
            "How does one anomaly change each warp?",
            "A line for each time of taking it. The last line takes one in every warp.",
            warps,
            {"when": Column("Taken in"), "warp": Column("Warp", "whole"), **_MEAN},
            lambda title: line_chart(
                warps, "warp", "Warp", Panel("mean", "Change in worth", "number"), title, series="when"
            ),
        ),
        exhibit(
            "hands",
            "Do anomalies thin each hand?",
            "The change in the worth played a turn, over the whole game. It matters if enemies attack each "
            "turn.",
            hands,
            {"when": Column("Taken in"), "planned": Column("Up to", "whole"), **_MEAN},
            lambda title: line_chart(
                hands,
                "planned",
                "Taken in a warp, at most",
                Panel("mean", "Change a turn", "number", reference=0),
                title,
                series="when",
            ),
        ),
        _now_and_later(
            "kinds",
            "Which anomaly is best to draw?",
            "One anomaly, taken in warp 1. Number 4 adds no token: it plays some sooner, and may so leave "
            "too few for the last hand.",
            kinds.assign(first_anomaly=kinds["first_anomaly"].map("Anomaly {}".format)),
            "first_anomaly",
            "Kind",
        ),
    ]
    yield Section("Taking anomalies", taking)
    setups = _now_and_later(
        "setups",
        "Does that depend on the ship or on a reading?",
        "One anomaly in warp 1, with one thing switched. Half of the trials are spread over the switches.",
        tables["setups"],
        "setup",
        "Setup",
    )
    ships = Exhibit(
        "ships",
        "What do the Relic MX, Wayfinder and time tokens do?",
        "In the games without anomalies. A setup has no row for what never happens in it.",
        tables["ships"].sort_values(["measure", "setup"]),
        columns={"measure": Column("Measure"), "setup": Column("Setup"), **_MEAN},
    )
    yield Section("Ships and readings", [setups, ships])


_CREDIT = "Warp's Edge is by Scott Almes, and is published by Renegade Game Studios."
ACCOUNT = Account(_CREDIT, _scope, _estimate, _findings, _sections)
