"""Pricing a Leader: its win rate at each value, against its Path's other Leaders and the fair share."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from analysis.commands.price import leader_page
from analysis.commands.price.page import NEAR, STRONG, WEAK
from analysis.commands.price.price_axis import PriceAxis
from analysis.commands.whatif.answer import Answer, about, with_changes, write_folder
from analysis.engine.collecting import Experiment, Played, collect
from analysis.engine.options import possible_leaders
from analysis.engine.workspace import Workspace
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.wins import win_rates
from analysis.pages.caveats import match_caveats
from analysis.pages.columns import ends_of
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput


def price_leader(work: Workspace, match: Match, leader: int, axis: PriceAxis, games: int) -> Answer:
    rulebook = match.rulebook
    name, path = rulebook.item_names[leader], rulebook.leader_paths[leader]
    if any(entrant.chronobot for entrant in match.entrants):
        raise BadInput("a Leader has no fair share against the Chronobot: price it with other strategies")
    if leader not in possible_leaders(match):
        raise BadInput(f"{name} is in none of these games, by --paths, --leaders or the rules")
    deals = {
        other: f"{rulebook.rule_key(other)}.deal"
        for other, its_path in rulebook.leader_paths.items()
        if its_path == path
    }
    dealt = [other for other, deal in deals.items() if rulebook.get(deal) != "never"]
    unforced = with_changes(match, {deals[other]: "random" for other in dealt})

    def led_by(one: int) -> Match:
        return replace(unforced, leaders=tuple(sorted({*match.leaders} - {leader} | {one})))

    rivals = {rulebook.item_names[other]: led_by(other) for other in dealt if other != leader}
    trials = [with_changes(led_by(leader), axis.setting(value)) for value in axis.values]

    work.begin(match, leader, axis.spelt, games, item=name, vary=axis.spelt, games=games)
    measure = partial(_measure, [name, *rivals])
    experiments = [Experiment([one, *rivals.values()], games, measure, at) for at, one in enumerate(trials)]
    found, fair = collect(work, experiments), 1 / match.players
    table = pd.DataFrame([{"value": value, **_row(found[at])} for at, value in enumerate(axis.values)])
    low, high = (
        table[end] if rivals else table[end] - fair for end in ends_of("gap" if rivals else "win_rate")
    )
    table["verdict"] = np.select([high < 0, low > 0], [WEAK, STRONG], NEAR)

    priced = leader_page.PricedLeader(name, rulebook.describe(leader), list(rivals), fair, axis, table)
    played = f"{games:,} games for each of {len(trials)} values"
    played += " and for each other Leader of the Path" * bool(rivals) + f", seed {match.seed}"
    tables, report, notes = {"price": table}, None, match_caveats(match, *trials)
    if work.folder:
        sections = [*leader_page.sections(priced, notes), about(work.describe(match), played)]
        report = write_folder(work.folder, tables, f"The price of {name}", played, sections)
    return Answer("\n\n".join([f"{played}.", leader_page.summary(priced), *notes]), tables, report)


def _measure(names: list[str], totals: Totals, *arms: Played) -> None:
    """Each arm has the Leader of that name in every game. The first is the one that is priced."""
    own, *others = (
        rows.loc[rows["leader"] == name, ["game", "path", "win"]]
        for name, rows in zip(
            names, (arm.of_players(["game", "path", "leader", "win"]) for arm in arms), strict=True
        )
    )
    totals.add("win_rate", win_rates, own)
    if others:
        totals.add("gap", paired, pd.concat(others), own, "win")


def _row(tables: Tables) -> dict[str, object]:
    row: dict[str, object] = {}
    for (measure, table), value in zip(tables.items(), ("win_rate", "difference"), strict=False):
        row |= zip((measure, *ends_of(measure)), table.loc[0, [value, "low", "high"]], strict=True)
    return row
