"""What `compare`, `sweep` and `price` give back, and what their folders and pages have in common."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.engine import options
from analysis.engine.command import Result
from analysis.engine.provenance import Info
from analysis.estimates.sums import Tables
from analysis.pages.about import FOOTER, about_match, belief
from analysis.pages.model import Finding, Page, Section
from analysis.pages.tables import csv_of
from analysis.pages.words import listed
from analysis.pages.writing import write_page
from simcore.anachrony.driving.match import Match
from simcore.files import write_files

FEWEST_GAMES = 10


class Answer(Result):
    """`table` has the figures, and `summary` the result in a few lines. `report` is the page, if written."""

    @property
    def table(self) -> pd.DataFrame:
        return next(iter(self.tables.values()))


def read_games(games: options.Number) -> int:
    return options.whole_number(games, "--games", FEWEST_GAMES, options.MAX_GAMES)


def write_folder(
    folder: Path, tables: Tables, title: str, subtitle: str, sections: Sequence[Section]
) -> Path:
    """Write each table as `NAME.csv`, and then the page."""
    write_files(folder, {f"{name}.csv": csv_of(table) for name, table in tables.items()})
    return write_page(Page(title, subtitle, sections, FOOTER), folder)


def about(info: Info, games: str) -> Section:
    """The last section of a page."""
    return Section("About", [belief(info), *about_match(info, games)])


def with_changes(match: Match, changes: Mapping[str, Any]) -> Match:
    """The same players and seed under changed rules. Raises `BadInput` if they cannot be played."""
    rulebook = match.rulebook.changed(changes)
    rulebook.check_match(match.players, match.boards)
    return replace(match, rulebook=rulebook)


def value_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def rules_text(changes: Sequence[Sequence[Any]]) -> str:
    """`Rulebook.changes` in a line."""
    edits = [f"{key} = {value_text(value)}" for key, _, value in changes]
    return f"the printed game with {listed(edits, 6)}" if edits else "the printed game"


def findings_text(findings: Sequence[Finding]) -> str:
    return "\n".join(f"- {each.headline} {each.detail}" for each in findings)
