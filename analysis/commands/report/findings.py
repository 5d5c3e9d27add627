"""The top of the page: what is out of balance, by how much, why, and how far to believe it."""

import math
from collections import Counter
from dataclasses import replace
from typing import Any

import pandas as pd

from analysis.commands.report import comparisons as kinds
from analysis.commands.report.components import seldom_built
from analysis.commands.report.threshold import DEFAULT_POINTS
from analysis.estimates.sums import Tables
from analysis.estimates.verdicts import EVEN, FINDING, games_needed
from analysis.pages.about import belief, opening_notes
from analysis.pages.model import Block, Finding, Findings, Note, Section
from analysis.pages.words import SOURCES, counted, listed, percent, points, round_percent
from analysis.runs.stored_run import StoredRun
from simcore.anachrony.rulebook import Rulebook

# A smaller difference in a source of points explains nothing.
NOTABLE_VP = 0.5


def findings_section(run: StoredRun, tables: Tables, judged: pd.DataFrame, threshold: float) -> Section:
    """If `judged` has a `mark` and a `remark`, they go with each finding."""
    found = judged[judged["verdict"] == FINDING]
    blocks: list[Block] = []
    if run.partial:
        asked = run.info["settings"]["games"]
        blocks.append(Note(f"This run is partial: it has {run.games_played:,} of its {asked:,} games."))
    blocks += opening_notes(run.info)
    blocks.append(_overview(tables["paths"], judged, threshold))
    if len(found):
        blocks.append(Findings([_marked(describe(row, tables), row) for row in found.to_dict("records")]))
    blocks += _what_is_open(run, tables["paths"], judged, threshold)
    if seldom := list(seldom_built(tables["items"])["name"]):
        blocks.append(f"Almost never built, even when on offer: {listed(seldom)}.")
    return Section("Findings", [*blocks, belief(run.info)])


def _marked(finding: Finding, row: dict[Any, Any]) -> Finding:
    if "mark" not in row:
        return finding
    return replace(finding, mark=row["mark"], detail=f"{finding.detail} {row['remark']}")


def describe(row: dict[Any, Any], tables: Tables) -> Finding:
    """A row of `compare` in plain sentences."""
    kind, path, subject, other = row["kind"], row["path"], row["subject"], row["against"]
    rate, other_rate, ahead = row["win_rate"], row["other_win_rate"], row["difference"] > 0
    low, high = (row["low"], row["high"]) if ahead else (-row["high"], -row["low"])
    size = abs(row["difference"])
    gap = f"A gap of {100 * size:.1f} points (95% interval {100 * low:.1f} to {100 * high:.1f})."
    if kind == kinds.CARD:
        return Finding(
            f"The Endgame card “{subject}” {'helps' if ahead else 'hurts'} {path}, which wins "
            f"{percent(rate)} with it and {percent(other_rate)} without.",
            gap,
            "endgame_cards",
        )
    sources = tables["sources_by_pairing"]
    if kind in (kinds.LEADER, kinds.CONDITION):
        if not ahead:
            subject, other, rate, other_rate = other, subject, other_rate, rate
        column = "leader" if kind == kinds.LEADER else "condition"
        return Finding(
            f"{path} is stronger with the {kind} {subject} ({percent(rate)}) than with {other} "
            f"({percent(other_rate)}).",
            gap + _why(sources[sources[column] == subject], sources[sources[column] == other], ahead=True),
            "leader_against_leader" if kind == kinds.LEADER else "win_rate_by_condition",
        )
    own = sources["path"] == path
    if kind == kinds.STRATEGY:
        claim = f"The strategy “{subject}” wins {'more' if ahead else 'less'} than its share"
    else:
        claim = f"{subject} wins too {'often' if ahead else 'seldom'}"
    return Finding(
        f"{claim}: {percent(rate)} of its games, where {round_percent(other_rate)} is fair.",
        gap + (_why(sources[own], sources[~own], ahead) if kind == kinds.PATH else ""),
        f"win_rate_by_{kind.lower()}",
    )


def _why(ours: pd.DataFrame, theirs: pd.DataFrame, ahead: bool) -> str:
    """The source of points in which one side leads, or trails, the most."""

    def mean_vp(rows: pd.DataFrame) -> pd.Series:
        totals = (
            rows.assign(vp=rows["vp"] * rows["games"]).groupby("source", observed=True)[["vp", "games"]].sum()
        )
        return totals["vp"] / totals["games"]

    lead = (mean_vp(ours) - mean_vp(theirs)) * (1 if ahead else -1)
    if not lead.max() >= NOTABLE_VP:
        return ""
    source = SOURCES[str(lead.idxmax())]
    return (
        f" On the score sheet it {'leads' if ahead else 'trails'} most in {source}, by {lead.max():.1f} VP."
    )


def _overview(paths: pd.DataFrame, judged: pd.DataFrame, threshold: float) -> str:
    verdicts = judged["verdict"]
    if (verdicts == FINDING).any():
        ranked = paths.sort_values("win_rate", ascending=False, kind="stable")
        rates = [
            f"{path} {percent(rate)}" for path, rate in zip(ranked["path"], ranked["win_rate"], strict=True)
        ]
        return (
            f"Win rates: {listed(rates)}; the fair share is {round_percent(paths['fair'].iloc[0])}. "
            "The gaps below are too large to be luck and large enough to matter. They are in percentage "
            "points of win rate, largest first."
        )
    if len(judged) and (verdicts == EVEN).all():
        return f"Nothing is out of balance by {points(threshold)} of win rate or more."
    return "This run has no finding: none of its gaps in win rate is both sure and large enough to matter."


def _what_is_open(run: StoredRun, paths: pd.DataFrame, judged: pd.DataFrame, threshold: float) -> list[Block]:
    blocks: list[Block] = []
    even = (judged["verdict"] == EVEN).groupby(judged["kind"], sort=True).all()
    if even.any() and not even.all():
        names = listed([f"the {kinds.PLURALS[kind]}" for kind in even.index[even]])
        blocks.append(f"Even, to within {points(threshold)}: {names}.")
    size = threshold or DEFAULT_POINTS / 100
    fair = 1 / run.info["settings"]["players"]
    tests = max(judged["kind"].nunique(), 1) * len(paths)
    # A run of a few games may not have seen a Path as often as it plays.
    presence = max(paths["games"].min() / run.games_played, 0.25)
    needed = _rounded_up(games_needed(fair, size, tests, presence))
    open_ones = int((~judged["verdict"].isin([EVEN, FINDING])).sum())
    if run.games_played < needed:
        blocks.append(
            Note(
                f"With {counted(run.games_played, 'game')}, this run cannot tell whether a Path is "
                f"{points(size)} from its fair share. That takes about {needed:,} games, and the gap between "
                f"two Leaders or conditions about {2 * _most_leaders(run.rulebook) * needed:,}."
            )
        )
    elif open_ones:
        blocks.append(
            f"This run cannot tell whether {open_ones} of its {len(judged)} comparisons reach "
            f"{points(threshold)}. About {4 * run.games_played:,} games would halve their intervals. "
            "The page's last table lists them."
        )
    return blocks


def _most_leaders(rulebook: Rulebook) -> int:
    """Those of one Path share its games. It has two conditions too."""
    dealt = Counter(each["path"] for each in rulebook.values["leaders"].values() if each["deal"] != "never")
    return max(2, *dealt.values())


def _rounded_up(number: int) -> int:
    step = 10 ** max(len(str(number)) - 2, 0)
    return math.ceil(number / step) * step
