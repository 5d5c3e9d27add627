"""Columns and panels that many pages show."""

from analysis.pages.charts import Panel
from analysis.pages.model import Column
from analysis.pages.words import round_percent

INTERVAL = ("low", "high")
GAMES = Column("Games", "whole")
WIN_RATE = Column("Win rate", "percent", INTERVAL)
DOTS = "A dot is a win rate, its bar the 95% interval, and the dashed line the fair share."


def ends_of(column: str) -> tuple[str, str]:
    """The columns of an interval, in a table that has several."""
    return f"{column}_low", f"{column}_high"


def win_rate_panel(fair: float, axis: str = "Win rate") -> Panel:
    """The axis always spans a few points, so that a tiny difference looks tiny."""
    name = f"Fair share, {round_percent(fair)}"
    span = (max(fair - 0.03, 0), min(fair + 0.03, 1))
    return Panel("win_rate", axis, reference=fair, reference_name=name, span=span)
