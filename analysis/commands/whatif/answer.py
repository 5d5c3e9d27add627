"""What `compare`, `sweep` and `price` give back, and what their folders and pages have in common."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.engine import options
from analysis.pages.about import FOOTER, about_match, belief
from analysis.pages.model import Finding, Page, Section
from analysis.pages.tables import csv_of
from analysis.pages.words import listed
from analysis.pages.writing import write_page
from analysis.runs.stored_run import describe_run
from simcore.anachrony.driving.match import Match
from simcore.runtime.folders import claim_folder

Out = str | os.PathLike[str] | None
FEWEST_GAMES = 10


@dataclass(frozen=True, eq=False)
class Answer:
    """`table` has the figures, and `summary` the result in a few lines. `report` is the page, if written."""

    table: pd.DataFrame
    summary: str
    report: Path | None = None

    def __repr__(self) -> str:
        return self.summary


def read_games(games: options.Number) -> int:
    return options.whole_number(games, "--games", FEWEST_GAMES, options.MAX_GAMES)


def as_lists(strategy: options.Files, rules: options.Files, set: options.Changes) -> dict[str, Any]:
    """These options of `make_match` as lists of text, which can be read more than once."""
    return {
        "strategy": options.text_list(strategy, "--strategy"),
        "rules": options.text_list(rules, "--rules"),
        "set": options.assignments(set),
    }


@contextmanager
def optional_folder(out: Out) -> Iterator[Path | None]:
    if out is None:
        yield None
    else:
        with claim_folder(out) as folder:
            yield folder


def write_folder(
    folder: Path, tables: Mapping[str, pd.DataFrame], title: str, subtitle: str, sections: Sequence[Section]
) -> Path:
    """Write each table as `NAME.csv`, and then the page."""
    for name, table in tables.items():
        (folder / f"{name}.csv").write_bytes(csv_of(table))
    return write_page(Page(title, subtitle, sections, FOOTER), folder)


def command_for(words: Sequence[str], match: Match, games: int, given: Mapping[str, Any]) -> str:
    """The command that gives the same answer. `words` follow `anasim`; `given` is from `as_lists`."""
    as_run = options.command_line(match, games, **given)
    return options.command_text(words, {}) + as_run.removeprefix("anasim run")


def about(match: Match, command: str, games: str) -> Section:
    """The last section of a page."""
    info = describe_run(match, 0, command)
    return Section("About", [belief(info), *about_match(info, games)])


def value_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def rules_text(changes: Sequence[Sequence[Any]]) -> str:
    """`Rulebook.changes` in a line."""
    edits = [f"{key} = {value_text(value)}" for key, _, value in changes]
    return f"the printed game with {listed(edits, 6)}" if edits else "the printed game"


def findings_text(findings: Sequence[Finding]) -> str:
    return "\n".join(f"- {each.headline} {each.detail}" for each in findings)


def columns_text(rows: Sequence[Sequence[str]]) -> str:
    """A small table as plain text, with names in the first column and figures in the others."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = (
        "  ".join(
            [name.ljust(first), *(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))]
        )
        for name, *cells in rows
    )
    return "\n".join(line.rstrip() for line in lines)
