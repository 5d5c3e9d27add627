"""What all charts share: colours and markers, type, and matplotlib's settings."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib

from simcore.runtime.process import no_logging

INK, MUTED, RULE, BAND = "#1d2329", "#59636e", "#d5dae0", "#f3f5f7"
FONT_SIZE = 9.0
WIDTH = 5.2  # inches: narrow enough that the type is still legible when a phone shrinks it


@dataclass(frozen=True)
class Mark:
    colour: str
    marker: str
    hollow: bool = False
    line: str = "-"


# Okabe and Ito's colours, which colour-blind readers can tell apart. The markers do that in print.
PATH_MARKS = {
    "Harmony": Mark("#009e73", "o"),
    "Dominance": Mark("#d55e00", "s", line="--"),
    "Progress": Mark("#0072b2", "^", line="-."),
    "Salvation": Mark("#cc79a7", "D", line=":"),
}
PLAIN = Mark("#39434d", "o")
# Whatever is not a Path never takes a Path's colour.
OTHER_MARKS = (
    PLAIN,
    Mark("#b07d00", "s", hollow=True, line="--"),
    Mark("#3d9bd1", "v", line="-."),
    Mark("#6b4c9a", "P", line=":"),
    Mark("#39434d", "D", hollow=True, line="--"),
    Mark("#b07d00", "X"),
    Mark("#3d9bd1", "o", hollow=True, line=":"),
    Mark("#6b4c9a", "^", hollow=True, line="-."),
)

_SETTINGS: dict[str, Any] = {
    "font.size": FONT_SIZE,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.parse_math": False,  # names are users' text, and "$" is no markup
    "text.color": INK,
    "text.hinting": "no_hinting",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.titley": 1.0,  # or else each drawing measures the axes, to place a title that they never have
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": FONT_SIZE - 1,
    "ytick.labelsize": FONT_SIZE - 1,
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    "svg.fonttype": "none",
    "svg.hashsalt": "anasim",  # the same figure gives the same bytes
}
_DRAWING = threading.RLock()  # matplotlib's settings are the whole process's, and it is not safe for threads
_QUIET_FONTS = no_logging("matplotlib.font_manager")  # it would tell of each font that has no bold


@contextmanager
def styled() -> Iterator[None]:
    """Our style whatever the user's matplotlibrc says, and only for the time being. Also a decorator."""
    defaults: Any = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    with _DRAWING, _QUIET_FONTS, matplotlib.rc_context(defaults | _SETTINGS):
        yield


def marks_for(names: Iterable[object]) -> dict[object, Mark]:
    """A Path's own mark for each Path, and different marks for the other names."""
    names = list(dict.fromkeys(names))
    others = [name for name in names if name not in PATH_MARKS]
    return {
        name: PATH_MARKS.get(str(name)) or OTHER_MARKS[others.index(name) % len(OTHER_MARKS)]
        for name in names
    }


def point_style(mark: Mark, size: float = 5.5) -> dict[str, Any]:
    return {
        "color": mark.colour,
        "marker": mark.marker,
        "markersize": size * (0.85 if mark.marker in "sD" else 1),
        "markerfacecolor": "white" if mark.hollow else mark.colour,
    }
