"""The page's first section: the answer, and the two risks side by side."""

import pandas as pd

from analysis.commands.risk.adapted import adapted_findings
from analysis.commands.risk.answer import findings
from analysis.commands.risk.contrasts import ARMS, idle_text
from analysis.commands.risk.costs import AIMS, RISKS, main_rows, mixing_text
from analysis.commands.risk.effects import (
    PLAYERS,
    charted,
    effect_columns,
    effect_panels,
    figures,
    pick,
    titled,
    widened,
)
from analysis.commands.risk.outcomes import ARM_NAMES, EVERYONE, MEASURES
from analysis.commands.risk.study import OTHERS_BY_PATH, WANTING
from analysis.estimates.sums import Tables
from analysis.pages.charts import Panel, dot_chart
from analysis.pages.columns import ends_of
from analysis.pages.model import Block, Column, Exhibit, Findings, Note, Section

_METHOD = (
    "Each risk is measured by taking it away from one player, on the same deals. What the player gains is "
    "what the risk costs. For Evacuation, a player who never evacuates is paid at the end what it would have "
    "scored, and is not told so beforehand. For Anomalies, the player rolls as usual but is immune"
)
_AWARE = {False: ", and plays on unaware.", True: ". A learned player sees that it is, and may dare more."}


def answer_section(tables: Tables) -> Section:
    lead, *more = findings(tables) + adapted_findings(tables)
    told: list[Block] = [
        Note(f"{lead.headline} {lead.detail}", answers=True),
        _by_aim(tables),
        *[Findings(more, len(more))] * bool(more),
    ]
    method = _METHOD + _AWARE[bool(main_rows(tables)["learned"].any())]
    blocks = [_comparison(tables), _outcomes(tables), _interplay(tables)]
    return Section("Which risk is the greater?", [*told, method, *blocks])


def _by_aim(tables: Tables) -> Exhibit:
    table = pick(tables, RISKS, ["seeker", OTHERS_BY_PATH])
    table = table.assign(who=table["group"].replace(AIMS), last=table["group"] == WANTING)
    table = table.sort_values(["players", "what", "last"], ascending=[False, True, True], kind="stable")
    title = titled("The cost of each risk", table)
    return Exhibit(
        "risk_by_aim",
        "What does each risk cost?",
        "Further right is a greater cost. Below zero, the player is better off with the risk. Those whose "
        "Leader or Evacuation condition wants Paradoxes or Anomalies are shown apart, and a Path's row "
        "leaves them out.",
        table[["players", "what", "who", *figures("score", "win")]],
        dot_chart(charted(table), "who", effect_panels(), title, series="what"),
        {**PLAYERS, "what": Column("Risk"), "who": Column("Who"), **effect_columns()},
    )


def _comparison(tables: Tables) -> Exhibit:
    table = pick(tables, RISKS, ["all", "path"])
    tails = tables["outcomes"].query("measure == 'worst_tenth'")
    tails = tails.assign(
        comparison=tails["arm"].map({"played, insured": "evacuation risk", "immune": "anomaly risk"}),
        group=tails["path"],
    )
    names = dict(zip(("change", *ends_of("change")), ("worst_tenth", *ends_of("worst_tenth")), strict=True))
    table = table.merge(tails[["players", "comparison", "group", *names]].rename(columns=names))
    tail = Panel(
        "worst_tenth", "VP in the worst tenth of games", "number", ends_of("worst_tenth"), reference=0
    )
    return Exhibit(
        "risk_compared",
        "And for whole Paths, and in the worst games?",
        "The last panel compares the worst tenth of scores with the risk and without."
        + mixing_text(tables, "“All”, and a Path that has both, mix"),
        table[["players", "what", "group", *figures("score", "win", "worst_tenth")]],
        dot_chart(
            charted(table),
            "group",
            [*effect_panels(), tail],
            titled("The cost of each risk to whole Paths", table),
            series="what",
        ),
        {
            **PLAYERS,
            "what": Column("Risk"),
            "group": Column("Path"),
            **effect_columns(),
            "worst_tenth": Column("VP, worst tenth", "number", ends_of("worst_tenth")),
        },
    )


def _outcomes(tables: Tables) -> Exhibit:
    rows = tables["outcomes"].rename(columns={"value_low": "low", "value_high": "high"})
    table = widened(rows[rows["path"] == EVERYONE], ["players", "arm"], "value", MEASURES)
    table["arm"] = pd.Categorical(table["arm"].map(ARM_NAMES), list(ARM_NAMES.values()))
    table = table.sort_values(["players", "arm"], ascending=[False, True])
    axes = dict(zip(MEASURES, ("Mean score", "Spread", "Worst tenth"), strict=True))
    panels = [Panel(name, axis, "number", ends_of(name)) for name, axis in axes.items()]
    return Exhibit(
        "risk_outcomes",
        "How do scores change with each risk?",
        "One player's final score in each experiment: its mean, its standard deviation, and the mean of its "
        "worst tenth. A risk that is a gamble widens the spread and drags the worst tenth down."
        + mixing_text(tables, "Each row mixes")
        + idle_text(main_rows(tables)),
        table,
        dot_chart(charted(table), "arm", panels, titled("Final scores, in VP", table)),
        {**PLAYERS, "arm": Column("The player")}
        | {name: Column(axis, "number", ends_of(name)) for name, axis in axes.items()},
    )


def _interplay(tables: Tables) -> Exhibit:
    shown = {
        "evacuated": ("Chance of evacuating, points", "points", 1),
        "evacuation_missed": ("Evacuation VP missed", "number", 2),
        "anomalies_suffered": ("Anomalies suffered", "number", 2),
    }
    table = pick(tables, ARMS, ["seeker"], list(shown))
    table = table[["players", "what", "group", *figures(*shown)]]
    panels = [Panel(name, axis, unit, ends_of(name), reference=0) for name, (axis, unit, _) in shown.items()]
    return Exhibit(
        "risk_interplay",
        "Does taking one risk change the other?",
        "The change from the player's usual play. Those whose Leader or Evacuation condition wants Paradoxes "
        "or Anomalies are shown apart." + idle_text(main_rows(tables)),
        table,
        dot_chart(
            charted(table),
            "what",
            panels,
            titled("What a change of play does to each risk", table),
            series="group",
        ),
        {**PLAYERS, "what": Column("The player"), "group": Column("Who")}
        | {name: Column(axis, unit, ends_of(name), digits) for name, (axis, unit, digits) in shown.items()},
    )
