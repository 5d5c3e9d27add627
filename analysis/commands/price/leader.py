"""Pricing a Leader: its win rate at each value, against its Path's other Leaders and the fair share."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from analysis.commands.price import leader_page
from analysis.commands.price.page import FAIR, NEAR, STRONG, WEAK
from analysis.commands.price.price_axis import PriceAxis
from analysis.commands.report.threshold import DEFAULT_POINTS
from analysis.commands.whatif.answer import Answer, about, with_changes, write_folder
from analysis.engine import watching
from analysis.engine.collecting import Experiment, Played, collect
from analysis.engine.options import possible_leaders
from analysis.engine.workspace import Workspace
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.wins import win_rates
from analysis.pages.caveats import match_caveats
from analysis.pages.columns import ends_of
from analysis.pages.words import counted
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
    watching.stage("Playing each value, and the Path's other Leaders")
    found, fair = collect(work, experiments), 1 / match.players
    table = pd.DataFrame([{"value": value, **_row(found[at])} for at, value in enumerate(axis.values)])
    table["verdict"] = verdicts(table, "gap", 0) if rivals else verdicts(table, "win_rate", fair)

    priced = leader_page.PricedLeader(name, rulebook.describe(leader), list(rivals), fair, axis, table)
    played = f"{games:,} games for each of {len(trials)} values"
    played += f" and {counted(len(rivals), 'other Leader')}" * bool(rivals) + f", seed {match.seed}"
    tables, report, notes = {"price": table}, None, match_caveats(match, *trials)
    if work.folder:
        info = work.describe(replace(match, leaders=trials[0].leaders))
        sections = [*leader_page.sections(priced, notes), about(info, played)]
        report = write_folder(work.folder, tables, f"The price of {name}", played, sections)
    return Answer("\n\n".join([f"{played}.", leader_page.summary(priced), *notes]), tables, report)


def verdicts(table: pd.DataFrame, column: str, level: float) -> list[str]:
    """As in a report, a gap from the level counts only if it is both sure and large."""
    gap, low, high = (table[end] - level for end in (column, *ends_of(column)))
    large = DEFAULT_POINTS / 100
    cases = [(low > -large) & (high < large), (high < 0) & (gap <= -large), (low > 0) & (gap >= large)]
    return list(np.select(cases, [FAIR, WEAK, STRONG], NEAR).tolist())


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
    for measure, value in {"win_rate": "win_rate", "gap": "difference"}.items():
        if measure in tables:
            figures = tables[measure][[value, "low", "high"]].iloc[0]
            row |= zip((measure, *ends_of(measure)), figures, strict=True)
    return row
