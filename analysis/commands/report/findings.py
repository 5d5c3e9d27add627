"""The top of the page: what is out of balance, by how much, why, and how far to believe it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from analysis.commands.report import comparisons as kinds
from analysis.commands.report.advice import edit, why
from analysis.commands.report.causes import LIKELY, cause
from analysis.commands.report.components import seldom_built
from analysis.commands.report.groups import Groups
from analysis.commands.report.subjects import Subject, printed_texts, subject_of
from analysis.commands.report.threshold import DEFAULT_POINTS, MAIN_FINDINGS
from analysis.estimates.sums import Tables
from analysis.estimates.verdicts import EVEN, FINDING, games_needed
from analysis.pages.about import belief, opening_notes
from analysis.pages.caveats import STRONGER
from analysis.pages.fairness import fairness_exhibit
from analysis.pages.model import Block, Finding, Findings, Line, Note, Section
from analysis.pages.words import counted, listed, percent, points, round_percent
from analysis.runs.stored_run import StoredRun
from simcore.anachrony.rulebook import Rulebook

NO_RANGE = "How much other players would differ is unknown: “anasim full-report” measures it."
BESIDE = "With a run by other players, “anasim report DIR --beside OTHER_RUN” shows each rate's range."


@dataclass(frozen=True)
class Evidence:
    """A run's estimates from `gather`, its `groups`, and whatever experiments were made on the same game."""

    run: StoredRun
    tables: Tables
    groups: Groups
    worth: Tables = field(default_factory=dict)  # from `measure_worth`
    remedies: pd.DataFrame | None = None  # from `find_remedies`


def findings_section(
    evidence: Evidence, judged: pd.DataFrame, threshold: float, more: Sequence[Block] = ()
) -> Section:
    """The picture, and the findings. If `judged` has a `mark` and a `remark`, they go with each finding."""
    run, tables, groups = evidence.run, evidence.tables, evidence.groups
    blocks: list[Block] = []
    if run.partial:
        asked = run.info["settings"]["games"]
        blocks.append(Note(f"This run is partial: it has {run.games_played:,} of its {asked:,} games."))
    notes = opening_notes(run.info)
    blocks += [note for note in notes if note != Note(STRONGER)]  # that one can wait for the findings
    blocks.append(fairness_exhibit(groups.table, groups.players, NO_RANGE))
    if any(each["spec"].get("player") == "chronobot" for each in run.info["strategies"]):
        blocks.append("Against the Chronobot, the picture's fair share is the average of its opponents.")
    found = list(_findings(evidence, judged))
    blocks.append(Findings(found, MAIN_FINDINGS) if found else _no_finding(judged, threshold))
    blocks += [note for note in notes if note == Note(STRONGER)]
    if any(line.label == LIKELY for finding in found for line in finding.lines):
        blocks.append("A likely cause is read from the score sheets, and no experiment has tested it.")
    blocks += _what_is_open(run, tables["paths"], judged, threshold)
    if seldom := list(seldom_built(tables["items"])["name"]):
        blocks.append(f"Almost never built, even when on offer: {listed(seldom)}.")
    return Section("Findings", [*blocks, *more, belief(run.info) + f" {BESIDE}" * (not groups.players)])


def main_subjects(judged: pd.DataFrame, tables: Tables) -> list[tuple[str, str]]:
    """The kind and name of each group that one of the main findings is about."""
    subjects = (subject for _, subject in _with_subjects(judged, tables)[:MAIN_FINDINGS])
    return list(dict.fromkeys((subject.kind, subject.name) for subject in subjects if subject))


def _with_subjects(judged: pd.DataFrame, tables: Tables) -> list[tuple[dict[Any, Any], Subject | None]]:
    """The findings of `compare`, largest first."""
    rows = judged[judged["verdict"] == FINDING].to_dict("records")
    return [(row, subject_of(row, tables["paths"]["fair"].iloc[0])) for row in rows]


def _findings(evidence: Evidence, judged: pd.DataFrame) -> Iterator[Finding]:
    told = set()  # a Leader with several rivals has its text and its edit once
    texts = printed_texts(evidence.run.rulebook)
    for place, (row, subject) in enumerate(_with_subjects(judged, evidence.tables)):
        headline, exhibit = _claim(row, subject)
        low, high = sorted(math.copysign(100, row["difference"]) * row[end] for end in ("low", "high"))
        gap = f"A gap of {100 * abs(row['difference']):.1f} points (95% interval {low:.1f} to {high:.1f})."
        gap = f"Both belong to {row['path']}. {gap}" if subject and subject.rival else gap
        lines = []
        if subject and (subject.kind, subject.name) not in told:
            told.add((subject.kind, subject.name))
            lines = _lines(evidence, subject, texts[subject.kind, subject.name], place < MAIN_FINDINGS)
        yield Finding(headline, f"{gap} {row.get('remark', '')}".strip(), exhibit, row.get("mark", ""), lines)


def _lines(evidence: Evidence, subject: Subject, text: str, is_main: bool) -> list[Line]:
    spread = evidence.groups.range_of(subject.kind, subject.name)
    return [
        *([Line("Its range", f"{spread}.")] if spread else []),
        Line("Its text", text),
        cause(subject, evidence.tables, evidence.worth),
        *(edit(evidence.run, subject, evidence.remedies) if is_main else []),
        why(evidence.run, subject),
    ]


def _claim(row: dict[Any, Any], subject: Subject | None) -> tuple[str, str]:
    """A row of `compare` in a sentence, and the exhibit that shows it."""
    kind, name, ahead = row["kind"], row["subject"], row["difference"] > 0
    rate, other = row["win_rate"], row["other_win_rate"]
    if kind == kinds.CARD:
        return (
            f"The Endgame card “{name}” {'helps' if ahead else 'hurts'} {row['path']}, which wins "
            f"{percent(rate)} with it and {percent(other)} without."
        ), "endgame_cards"
    if subject is None:
        claim = f"The strategy “{name}” wins {'more' if ahead else 'less'} than its share"
    else:
        claim = f"{subject.name} wins too {'often' if subject.too_strong else 'seldom'}"
    if not (subject and subject.rival):
        fair = f"{percent(rate)} of its games, where {round_percent(other)} is fair"
        return f"{claim}: {fair}.", f"win_rate_by_{kind.lower()}"
    rate, other = (rate, other) if subject.name == name else (other, rate)
    return (
        f"{claim}: {percent(rate)}, against {percent(other)} for {subject.rival}.",
        "leader_against_leader" if kind == kinds.LEADER else "win_rate_by_condition",
    )


def _no_finding(judged: pd.DataFrame, threshold: float) -> str:
    if len(judged) and (judged["verdict"] == EVEN).all():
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
