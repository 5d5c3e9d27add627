"""The balance report of a run."""

from analysis.items import building_stacks
from analysis.report.about import about_run, summary
from analysis.report.assembly import report_page, write_report
from analysis.report.comparisons import compare
from analysis.report.gathering import batches, gather
from analysis.report.winners import win_rate_exhibit

__all__ = [
    "about_run",
    "batches",
    "building_stacks",
    "compare",
    "gather",
    "report_page",
    "summary",
    "win_rate_exhibit",
    "write_report",
]
