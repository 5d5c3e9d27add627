"""A page of findings, charts and tables, for any game and any question."""

from analysis.page.model import Block, Column, Exhibit, Facts, Finding, Findings, Note, Page, Section
from analysis.page.writing import write_page

__all__ = [
    "Block",
    "Column",
    "Exhibit",
    "Facts",
    "Finding",
    "Findings",
    "Note",
    "Page",
    "Section",
    "write_page",
]
