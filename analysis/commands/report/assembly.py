"""The report of a run, put together."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.commands.report.comparisons import compare
from analysis.commands.report.components import component_sections
from analysis.commands.report.findings import Evidence, findings_section
from analysis.commands.report.gathering import gather
from analysis.commands.report.groups import check_beside, groups_beside
from analysis.commands.report.hazards import hazards_section
from analysis.commands.report.scores import scores_section
from analysis.commands.report.threshold import DEFAULT_POINTS, read_threshold
from analysis.commands.report.winners import winners_sections
from analysis.engine.sharing import Spare, shared_map
from analysis.pages.about import FOOTER, about_run, comparisons_exhibit, summary
from analysis.pages.model import Page, Section
from analysis.pages.writing import write_page
from analysis.runs.stored_run import StoredRun
from simcore.errors import BadInput
from simcore.runtime.process import NO_WARNINGS


def detail_sections(evidence: Evidence) -> list[Section]:
    """All between the findings and the run's settings."""
    return [section for part in _DETAILS for section in part(evidence)]


def _winners(evidence: Evidence) -> list[Section]:
    return winners_sections(evidence.run.rulebook, evidence.tables, evidence.groups)


def _components(evidence: Evidence) -> list[Section]:
    return component_sections(evidence.run.rulebook, evidence.tables)


def _scores_and_hazards(evidence: Evidence) -> list[Section]:
    players = evidence.run.info["settings"]["players"]
    return [scores_section(evidence.tables, players), hazards_section(evidence.tables)]


_DETAILS = (_winners, _components, _scores_and_hazards)


def report_page(
    run: StoredRun,
    threshold: float | str = DEFAULT_POINTS,
    spare: Spare = None,
    beside: Sequence[StoredRun] = (),
) -> Page:
    """The run's page. `threshold` is the smallest gap, in points of win rate, that makes a finding.

    The runs `beside` it, of other players, give each rate its range.
    """
    share = read_threshold(threshold)
    run.require_games()
    check_beside(run, beside)
    tables = gather(run, spare=spare)
    evidence = Evidence(run, tables, groups_beside(run, tables, beside))
    judged = compare(tables, share)
    findings, details = _both_parts(evidence, judged, share, spare)
    sections = [
        findings,
        *details,
        Section("About this run", [*about_run(run), comparisons_exhibit(judged, share)]),
    ]
    return Page("Anachrony balance report", summary(run), sections, FOOTER)


def _both_parts(
    evidence: Evidence, judged: pd.DataFrame, threshold: float, spare: Spare
) -> tuple[Section, list[Section]]:
    """The findings and the details. A spare process takes its share of them."""
    if spare is None:
        return findings_section(evidence, judged, threshold), detail_sections(evidence)
    # Opened again, so that no table that the user has loaded is sent along.
    light = replace(evidence, run=StoredRun(evidence.run.info, evidence.run.folder))
    jobs: list[Callable[[], Any]] = [
        partial(findings_section, light, judged, threshold),
        *(partial(part, light) for part in _DETAILS),
    ]
    with NO_WARNINGS:  # as in `gather`
        findings, *details = shared_map(operator.call, jobs, spare)
    return findings, [section for part in details for section in part]


def write_report(
    run: StoredRun,
    threshold: float | str = DEFAULT_POINTS,
    spare: Spare = None,
    beside: Sequence[StoredRun] = (),
) -> Path:
    """Write `report.html`, `tables/` and `figures/` in the run's folder, and return the page's path."""
    if run.folder is None:
        raise BadInput("a report needs a folder: play the run with out=FOLDER")
    return write_page(report_page(run, threshold, spare, beside), run.folder, spare)
