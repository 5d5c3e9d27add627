"""The page of `balance`."""

import pandas as pd

from analysis.commands.balance.findings import NO_PATCH, Verdict
from analysis.commands.balance.search import MAIN
from analysis.commands.patching.scoreboard import KINDS
from analysis.engine.provenance import Info, describe_match
from analysis.pages.about import FOOTER, about_match, belief, opening_notes
from analysis.pages.charts import Panel, dot_chart
from analysis.pages.columns import INTERVAL, WIN_RATE
from analysis.pages.model import Column, Exhibit, Facts, Finding, Findings, Page, Section
from analysis.pages.words import listed, points

PATCH, PLAYERS = Column("Patch", note="played_by"), Column("Players", "whole")


def patch_file(edits: int) -> str:
    return f"patch-{edits}.toml"


def balance_page(verdict: Verdict, info: Info) -> Page:
    question, answer = verdict.question, verdict.answer
    match = question.matches[0]
    findings = Findings([Finding(*sentence) for sentence in verdict.sentences()])
    patches = {
        f"{verdict.names[place]}{', recommended' * (place == verdict.best)} ({patch_file(len(patch))})": (
            verdict.edits(place)
        )
        for place, patch in enumerate(answer.patches)
        if place in verdict.helping
    }
    players = listed(list(map(str, question.players)))
    patched = describe_match(verdict.patched)
    games = f"{answer.games:,} in all, with {players} players. The figures are from fresh games alone."
    sections = [
        Section("Findings", [*opening_notes(info, patched), findings, belief(info)]),
        Section("The patches", [*([Facts(patches)] if patches else []), _gaps(verdict)]),
        Section("Win rates", [_win_rates(verdict), _leaders(verdict)]),
        Section("About this search", [*about_match(info, games), _allowed(verdict)]),
    ]
    return Page(
        "Balancing Anachrony",
        f"{players} players · {verdict.who[MAIN]} · seed {match.seed}",
        sections,
        FOOTER,
    )


def _gaps(verdict: Verdict) -> Exhibit:
    table, tolerance = verdict.patches, verdict.question.tolerance
    kinds = listed([KINDS[kind] for kind in verdict.question.even]).replace(" and ", " or ")
    aim = f"The aim, {points(tolerance)}"
    panel = Panel(
        "gap", "Largest gap, points of win rate", "points", reference=tolerance, reference_name=aim, span=(0,)
    )
    return Exhibit(
        "patches",
        "How even is the game with each patch?",
        f"The gap is how far the furthest {kinds} is from a fair share, with its 95% interval. "
        "Retuned players adapted once to each patch, so their intervals omit the noise of tuning.",
        table,
        dot_chart(table, "patch", panel, "The largest gap that remains", series="played_by"),
        {
            "patch": PATCH,
            "gap": Column("Gap, points", "points", INTERVAL),
            "furthest": Column("Furthest"),
        },
    )


def _headed(verdict: Verdict, table: pd.DataFrame, heading: pd.Series) -> pd.DataFrame:
    several = len(verdict.question.matches) > 1
    return table.assign(
        heading=heading + (", " + table["players"].astype(str) + " players" if several else "")
    )


def _win_rates(verdict: Verdict) -> Exhibit:
    table = verdict.win_rates.drop(columns="row")
    shown = table[table["kind"].isin(verdict.question.even)]
    shown = shown[shown["patch"].isin([NO_PATCH, verdict.names[verdict.best]])]
    ends = {name: shown[name] - shown["fair"] for name in ("win_rate", *INTERVAL)}
    panel = Panel("win_rate", "Win rate less a fair share, points", "points", reference=0, span=(-0.03, 0.03))
    rows = _headed(verdict, shown.assign(**ends), shown["played_by"])
    return Exhibit(
        "win_rates",
        "Who wins, before and after?",
        "The chart has the recommended patch. The table has every patch, Path, Leader, condition and seat.",
        table,
        dot_chart(rows, "group", panel, "Distance from a fair share", series="patch", heading="heading"),
        {"patch": PATCH, "players": PLAYERS, "group": Column("Who"), "win_rate": WIN_RATE},
    )


def _leaders(verdict: Verdict) -> Exhibit:
    table = verdict.leader_gaps
    shown = table[table["played_by"] == verdict.who[MAIN]]
    pairs, label = shown["leader"] + " less " + shown["other"], "path"
    if pairs.nunique() > shown["path"].nunique():  # some Path has more than two Leaders
        shown = shown.sort_values("path", key=lambda paths: paths.factorize()[0], kind="stable")
        pairs, label = shown["leader"] + " less", "other"
    rows = _headed(verdict, shown, pairs)
    panel = Panel("difference", "Difference in win rate, points", "points", reference=0)
    title = f"The gap between each Path's Leaders, with {verdict.who[MAIN]}"
    return Exhibit(
        "leader_gaps",
        "What gap remains between each Path's Leaders?",
        "A Path can have its fair share while one of its Leaders is much the stronger.",
        table,
        dot_chart(rows, label, panel, title, series="patch", heading="heading") if len(rows) else None,
        {"patch": PATCH, "players": PLAYERS}
        | {"leader": Column("Leader, less the other", note="other")}
        | {"difference": Column("Gap, points", "points", INTERVAL)},
        "Each Path had only one Leader in these games.",
    )


def _allowed(verdict: Verdict) -> Exhibit:
    rows = [(lever.key, lever.now, min(lever.values), max(lever.values)) for lever in verdict.question.levers]
    table = pd.DataFrame(rows, columns=["key", "value", "lowest", "highest"])
    columns = {
        name: Column(name.capitalize(), "text" if name == "key" else "whole") for name in table.columns
    }
    return Exhibit(
        "allowed", "What could change", "Each key, and the range of its other values.", table, None, columns
    )
