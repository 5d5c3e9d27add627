"""The risk study's sections, for its own page or for a larger report."""

from analysis.commands.risk.adapted import adapted_sections
from analysis.commands.risk.anomalies import anomaly_section
from analysis.commands.risk.evacuation import evacuation_section
from analysis.commands.risk.overview import answer_section
from analysis.estimates.sums import Tables
from analysis.pages.model import Section


def risk_sections(tables: Tables) -> list[Section]:
    """From the tables of `study_risk`, and any of `study_adapted`."""
    return [
        answer_section(tables),
        *adapted_sections(tables),
        evacuation_section(tables),
        anomaly_section(tables),
    ]
