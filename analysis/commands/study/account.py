"""What the studies' pages share: the scope on top, the findings, and the facts at the end."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from analysis.commands.study.games import Game
from analysis.estimates.intervals import rate_table
from analysis.estimates.sums import Tables, estimate, tally
from analysis.pages.about import changes_exhibit
from analysis.pages.charts import number_text
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Column, Exhibit, Facts, Finding, Findings, Note, Page, Section
from analysis.pages.words import counted
from analysis.runs.stored import Stored
from simcore.config.schema import Table

TRIALS = {"games": Column("Trials", "whole")}


class Scope(NamedTuple):
    caution: str  # what must be known before any figure is believed, such as that inputs are made up
    modelled: str
    not_modelled: str


@dataclass(frozen=True)
class Account:
    """How one game's trials become a page. Each function is first given the game's values."""

    credit: str
    scope: Callable[[Table], Scope]
    estimate: Callable[[Table, Iterable[Tables]], Tables]  # from the chunks of the stored tables
    findings: Callable[[Table, Tables], Iterator[Finding]]
    sections: Callable[[Table, Tables], Iterator[Section]]


# The mean of values from 0 to 1, such as shares of a victory.
mean_rates = estimate(rate_table)(tally)


def figure_text(row: Any, column: str, unit: str = "percent") -> str:
    """An estimate with its interval, as in "61.2% (60.9% to 61.5%)". `row` is from `itertuples`."""
    value, low, high = (getattr(row, name) for name in (column, *INTERVAL))
    digits = 2 if unit in ("number", "change") else 1

    def text(number: float) -> str:
        sign = "+" * (unit == "change" and round(number, digits) > 0)
        return sign + number_text(number, unit, digits)

    return text(value) + ("" if pd.isna(low) else f" ({text(low)} to {text(high)})")


def rows_of(table: pd.DataFrame, **wanted: Any) -> list[Any]:
    """The rows with these keys. After few trials there may be none."""
    return [row for row in table.itertuples() if all(getattr(row, key) == wanted[key] for key in wanted)]


def exhibit(
    name: str,
    title: str,
    how_to_read: str,
    table: pd.DataFrame,
    columns: Mapping[str, Column],
    draw: Callable[[str], Figure],
) -> Exhibit:
    """`draw` is given the title, unless the table is empty."""
    figure = None if table.empty else draw(title)
    return Exhibit(name, title, how_to_read, table, figure, columns, "No trial played tells of this.")


def subtitle(study: Stored) -> str:
    return f"{counted(study.games_played, 'trial')}{' (partial)' * study.partial}, seed {study.info['seed']}"


def study_page(study: Stored, game: Game, values: Table, tables: Tables) -> Page:
    account, info = game.account, study.info
    scope, changes = account.scope(values), game.book.changes(values)
    facts = {
        "Trials": f"{study.games_played:,} of {info['settings']['games']:,}",
        "Values": f"{counted(len(changes), 'change')} to the shipped ones" if changes else "The shipped ones",
        "Intervals": "95%. They cover the luck of the trials, but not errors in the model or its inputs.",
        "Command": info["command"],
        "Version": f"anasim {info['version']}",
    }
    changed = changes_exhibit(changes, f"anasim study {game.name} --show-rules")
    columns = {**changed.columns, "printed": Column("Shipped")}
    changed = replace(changed, title="What differs from the shipped values", columns=columns)
    sections = [
        Section(
            "What is modelled",
            [Note(scope.caution), Facts({"Modelled": scope.modelled, "Not modelled": scope.not_modelled})],
        ),
        Section("Findings", [Findings(list(account.findings(values, tables)), shown=10)]),
        *account.sections(values, tables),
        Section("About this study", [Facts(facts), *([changed] if changes else [])]),
    ]
    footer = f"Made by anasim, an unofficial simulator. {account.credit}"
    return Page(f"{game.book.title} balance study", subtitle(study), sections, footer)
