"""From a figure to the bytes of its files."""

import contextlib
import io
import re
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.image import imsave

from analysis.pages.charts.fonts import add_fallbacks, fonts_to_install, missing_letters
from analysis.pages.charts.style import styled
from simcore.config.lookup import either
from simcore.runtime.process import NO_WARNINGS

PNG_DPI = 150
_MOST_LETTERS = 20  # in a warning


@styled()
def font_warning(figures: Iterable[Figure]) -> str:
    """What to tell the user if these figures have letters that no installed font has."""
    letters = list(dict.fromkeys(letter for figure in figures for letter in missing_letters(figure)))
    if not letters:
        return ""
    more = f" and {len(letters) - _MOST_LETTERS} more" * (len(letters) > _MOST_LETTERS)
    return (
        f"The PNG charts show boxes for {' '.join(letters[:_MOST_LETTERS])}{more}, which no installed font "
        f"can draw. Install {either(fonts_to_install(letters), 'and')}, or the like. "
        "The page and the SVG charts use the browser's fonts."
    )


def render(figure: Figure) -> tuple[bytes, bytes]:
    """The figure as SVG and as PNG. Another thread can draw while this one compresses."""
    svg, pixels, png = io.BytesIO(), io.BytesIO(), io.BytesIO()
    with styled():
        add_fallbacks(figure)
        for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
            if not axis.get_label_text():  # or else each drawing measures the ticks, to place no label
                axis.set_label_coords(0, 0)
        # matplotlib would warn of each letter in each chart, where `font_warning` does so once.
        with NO_WARNINGS if missing_letters(figure) else contextlib.nullcontext():
            figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
            figure.savefig(pixels, format="rgba", dpi=PNG_DPI)
    image = np.frombuffer(pixels.getbuffer(), np.uint8).reshape(-1, int(figure.get_figwidth() * PNG_DPI), 4)
    # Charts are runs of one colour, which this way of compressing finds in half the time.
    options: dict[str, Any] = {"metadata": {"Software": None}, "pil_kwargs": {"compress_type": zlib.Z_RLE}}
    imsave(png, image.data, format="png", origin="upper", dpi=PNG_DPI, **options)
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
