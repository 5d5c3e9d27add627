"""The report of a run, put together."""

from pathlib import Path

from analysis.page import Page, Section, write_page
from analysis.report.about import FOOTER, about_run, comparisons_exhibit, summary
from analysis.report.comparisons import compare
from analysis.report.components import component_sections
from analysis.report.findings import DEFAULT_THRESHOLD, findings_section
from analysis.report.gathering import gather
from analysis.report.hazards import hazards_section
from analysis.report.scores import scores_section
from analysis.report.winners import winners_sections
from analysis.runs import Run
from simcore.errors import BadInput


def report_page(run: Run, threshold: float = DEFAULT_THRESHOLD) -> Page:
    """The run's page. `threshold` is the smallest difference in win rate that makes a finding."""
    if not 0 <= threshold < 1:
        raise BadInput(f"the threshold must be a share from 0 to under 1, such as 0.02, not {threshold}")
    if not run.games_played:
        raise BadInput(f"{run.folder or 'this run'} holds no finished games")
    tables = gather(run)
    judged = compare(tables, threshold)
    sections = [
        findings_section(run, tables, judged, threshold),
        *winners_sections(tables),
        *component_sections(run.rulebook, tables),
        scores_section(tables, run.info["settings"]["players"]),
        hazards_section(tables),
        Section("About this run", [*about_run(run), comparisons_exhibit(judged, threshold)]),
    ]
    return Page("Anachrony balance report", summary(run), sections, FOOTER)


def write_report(run: Run, threshold: float = DEFAULT_THRESHOLD) -> Path:
    """Write `report.html`, `tables/` and `figures/` in the run's folder, and return the page's path."""
    if run.folder is None:
        raise BadInput("a report needs a folder: play the run with out=FOLDER")
    return write_page(report_page(run, threshold), run.folder)
