"""What all charts share: colours and markers, type, formats of numbers, and saving."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

INK, MUTED, RULE, BAND = "#1d2329", "#59636e", "#d5dae0", "#f3f5f7"
FONT_SIZE = 9.0
WIDTH = 5.2  # inches: narrow enough that the type is still legible when a phone shrinks it
PNG_DPI = 150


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


@contextmanager
def styled() -> Iterator[None]:
    """Our style whatever the user's matplotlibrc says, and only for the time being. Also a decorator."""
    defaults: Any = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    with matplotlib.rc_context(defaults | _SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph .* missing")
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


def plain(text: object, longest: int = 200) -> str:
    """One line of text that SVG can hold, cut short if need be."""
    line = re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", str(text))
    return line if len(line) <= longest else line[: longest - 1] + "…"


@cache
def _letter_width(letter: str) -> float:
    def width(text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, FontProperties(size=1), False)[0]

    return width(f"|{letter}|") - width("||")


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """In inches. Charts place their parts by this, since matplotlib's layout engines draw them twice."""
    return sum(map(_letter_width, text)) * size / 72


def wrapped(text: str, inches: float, size: float = FONT_SIZE) -> list[str]:
    lines: list[str] = []
    for word in plain(text).split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= inches:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@styled()
def render(figure: Figure) -> tuple[bytes, bytes]:
    """The figure as SVG and as PNG."""
    svg, png = io.BytesIO(), io.BytesIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    figure.savefig(
        png, format="png", dpi=PNG_DPI, metadata={"Software": None}, pil_kwargs={"compress_level": 3}
    )
    # Indentation and millionths of a point would be a third of the page.
    tidy = re.sub(rb"<[^>]*>", lambda tag: re.sub(rb"(\.\d{3})\d+", rb"\1", tag[0]), svg.getvalue())
    return _with_classes(re.sub(rb"\s*\n\s*", b" ", tidy)), png.getvalue()


def _with_classes(svg: bytes) -> bytes:
    """Name each style once: matplotlib spells it out on every element."""
    styles: dict[bytes, int] = {}

    def name(tag: re.Match[bytes]) -> bytes:
        return b'%s class="s%d"' % (tag[1], styles.setdefault(tag[2], len(styles)))

    svg = re.sub(rb'(<[^<>]*?) style="([^"]*)"', name, svg)
    sheet = b"".join(b".s%d{%s}" % (number, style) for style, number in styles.items())
    return svg.replace(b"</style>", sheet + b"</style>", 1)
