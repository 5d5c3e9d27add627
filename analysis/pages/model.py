"""What a page holds. All of it is plain text, which is escaped wherever it is written."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
from matplotlib.figure import Figure

NAME = r"[a-z0-9_]+"


@dataclass(frozen=True)
class Column:
    """How the page shows a column. `unit` is text, whole, number, percent, points or p_value.

    `interval` names two columns to show in small type after it, and `note` one to show under it.
    """

    heading: str
    unit: str = "text"
    interval: tuple[str, str] | None = None
    digits: int = 1
    note: str | None = None


@dataclass(frozen=True)
class Exhibit:
    """A table, usually with its chart, saved as `tables/NAME.csv` and `figures/NAME.svg` and `.png`.

    The CSV has every column of the table but those in `page_only`, and the page those in `columns`, or else
    all of them. The page folds the table away if it has a chart or is long. An exhibit that `leads` is a
    chart with the rest of its section beside it.
    """

    name: str
    title: str
    how_to_read: str
    table: pd.DataFrame
    figure: Figure | None = None
    columns: Mapping[str, Column] = field(default_factory=dict)
    if_empty: str = "There is nothing to show."
    page_only: Sequence[str] = ()
    leads: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(NAME, self.name):
            raise ValueError(f"{self.name!r} names files, so it may hold only a-z, 0-9 and _")


@dataclass(frozen=True)
class Line:
    """One labelled line under a finding, with any command to copy."""

    label: str
    text: str
    command: str = ""


@dataclass(frozen=True)
class Finding:
    headline: str
    detail: str = ""
    exhibit: str = ""  # the name of the exhibit that shows it
    mark: str = ""  # a few words on how far to believe it, shown as a label
    lines: Sequence[Line] = ()


@dataclass(frozen=True)
class Findings:
    """A numbered list, folded after the first `shown`."""

    items: Sequence[Finding]
    shown: int = 6


@dataclass(frozen=True)
class Note:
    """A paragraph that must not be missed. One that `answers` the page's question is no mere warning."""

    text: str
    answers: bool = False


@dataclass(frozen=True)
class Facts:
    items: Mapping[str, str | list[str]]  # a list is shown as one


Block = str | Note | Facts | Findings | Exhibit


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]  # a string is a paragraph


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    sections: Sequence[Section]
    footer: str = ""

    @property
    def exhibits(self) -> list[Exhibit]:
        return [block for section in self.sections for block in section.blocks if isinstance(block, Exhibit)]
