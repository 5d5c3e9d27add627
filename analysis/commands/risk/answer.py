"""The answer in words: which risk is the greater, for whom, and does taking one change the other?"""

import pandas as pd

from analysis.commands.risk.adapted import adapted_findings
from analysis.commands.risk.contrasts import crossing
from analysis.commands.risk.costs import ANOMALIES, EVACUATION, UNSURE, WHO, Costs, about, main_rows
from analysis.commands.risk.design import INSURED
from analysis.commands.risk.effects import charted
from analysis.commands.risk.outcomes import EVERYONE
from analysis.commands.risk.study import OTHERS, WANTING
from analysis.commands.risk.tiles import TILES, tile_sentences
from analysis.estimates.sums import Tables
from analysis.pages.model import Finding
from analysis.pages.words import counted, listed, percent


def answer(tables: Tables) -> str:
    """The answer in one paragraph, for the largest player count."""
    told = findings(tables) + adapted_findings(tables)
    return " ".join(f"{each.headline} {each.detail}".strip() for each in told)


def findings(tables: Tables) -> list[Finding]:
    """For players who have not adapted to the arms."""
    rows = main_rows(tables)
    costs = Costs(rows)
    if not costs.aims:
        headline = (
            f"With only {counted(rows['games'].max(), 'game')} in each experiment, this study cannot tell "
            "which risk is the greater."
        )
        return [Finding(headline, "A few thousand games usually can.")]
    tiles = [Finding(sentence, exhibit=TILES) for sentence in tile_sentences(tables)]
    lead = _lead(costs, rows["players"].max())
    return [
        lead,
        *_wanting(rows, costs),
        *_by_path(costs),
        _missing(tables, costs),
        crossing(rows, costs),
        *tiles,
    ]


def _lead(costs: Costs, players: int) -> Finding:
    group, games = costs.aims[0], {group: costs.games.get(group, 0) for group in WHO}
    verdict, detail = costs.greater[group], costs.text(group) + costs.ratio_text(group)
    if all(costs.greater.get(each) == verdict for each in WHO if games[each]):
        whom, detail = "overall", f"For {WHO[group]}: {detail}" if all(games.values()) else detail
    else:
        whom = f"for the {games[group] / sum(games.values()):.0%} {WHO[group].removeprefix('those ')}"
    return Finding(f"With {players} players, {verdict} {whom}.", detail, "risk_by_aim")


def _wanting(rows: pd.DataFrame, costs: Costs) -> list[Finding]:
    if costs.aims != [OTHERS, WANTING]:
        return []
    names = listed(list(rows.loc[rows["seeks"], "group"].unique()))
    headline = f"{names} {'want' if ' and ' in names else 'wants'} Anomalies, and must be judged apart."
    return [Finding(headline, costs.text(WANTING), "risk_who_wants_anomalies")]


def _by_path(costs: Costs) -> list[Finding]:
    paths = {path: verdict for path, verdict in costs.greater.items() if path not in WHO}
    clauses = [
        f"{verdict} for {listed(some)}"
        for verdict in (ANOMALIES, EVACUATION, UNSURE)
        if (some := [path for path in paths if paths[path] == verdict])
    ]
    detail = "That is in VP" + f", and leaves out {WHO[WANTING]}" * (WANTING in costs.games) + "."
    return [Finding(f"By Path, {'; '.join(clauses)}.", detail, "risk_by_aim")] if clauses else []


def _missing(tables: Tables, costs: Costs) -> Finding:
    """A rare loss costs little on average, so this tells how rare it is, and how large."""
    never = charted(tables["fates_of_all"]).query("measure == 'never'").iloc[0]
    rate, low, high = (percent(never[end]) for end in ("rate", "low", "high"))
    tails = charted(tables["outcomes"]).query("measure == 'worst_tenth'")
    tail, group = tails[(tails["path"] == EVERYONE) & (tails["arm"] == INSURED)].iloc[0], costs.aims[0]
    told = []
    if tail["change_low"] > 0:
        lower = about({"difference": tail["change"], "high": tail["change_high"]})
        told.append(f"That makes the worst tenth of scores {lower} VP lower.")
    if (lost := costs.row(group, "never evacuating"))["high"] < 0:
        told.append(f"To give up on Evacuation from the start costs {WHO[group]} {about(lost, -1)} VP.")
    return Finding(
        f"Of all players, {rate} ({low} to {high}) never evacuate.", " ".join(told), "risk_never_evacuating"
    )
