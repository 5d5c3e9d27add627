"""Which installed font has a letter, and how wide the letter is. Call these only within `styled`."""

import contextlib
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

USUAL = "DejaVu Sans"  # comes with matplotlib
BOX_WIDTH = 1.25  # in ems: room for the box in place of a letter that no font has, or for a browser's letter

# Tried before the other installed fonts, since they look like the usual one.
_PREFERRED = (
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI", "Leelawadee UI", "Segoe UI"),  # Windows
    *("PingFang SC", "Hiragino Sans", "Hiragino Sans GB", "Apple SD Gothic Neo", "Arial Unicode MS"),  # macOS
    *("Noto Sans CJK JP", "Noto Sans"),
)
_ONLY_BOXES = ("lastresort", "adobeblank")  # these claim to have every letter


def _font(family: str, weight: str | int) -> FT2Font:
    wanted = FontProperties(family=[family], weight=weight)
    return font_manager.get_font(fontManager.findfont(wanted, fallback_to_default=False))


def _has(family: str, weight: str | int, letter: str) -> bool:
    try:
        return bool(_font(family, weight).get_char_index(ord(letter)))
    except (OSError, RuntimeError, ValueError):  # the font has been removed, or is damaged
        return False


@cache
def _installed() -> list[str]:
    """The families, best first. matplotlib lists fonts only once, so it is told of any that came later."""
    for file in sorted(set(font_manager.findSystemFonts()) - {font.fname for font in fontManager.ttflist}):
        with contextlib.suppress(Exception):  # as matplotlib does: it cannot use every font
            fontManager.addfont(file)
    names = {font.name for font in fontManager.ttflist}
    others = [name for name in names if not any(box in name.replace(" ", "").lower() for box in _ONLY_BOXES)]
    others.sort(key=lambda name: ("Sans" not in name, name))
    return list(dict.fromkeys([*(name for name in _PREFERRED if name in names), *others]))


@cache
def family_of(letter: str, weight: str | int) -> str | None:
    """The family that draws a letter, if any does."""
    if _has(USUAL, weight, letter):
        return USUAL
    return next((family for family in _installed() if _has(family, weight, letter)), None)


@cache
def letter_width(letter: str, weight: str) -> float:
    """In ems."""
    if (family := family_of(letter, weight)) is None:
        return BOX_WIDTH
    font = _font(family, weight)
    font.set_size(100, 72)
    return font.load_char(ord(letter)).linearHoriAdvance / 2**16 / 100


def _unusual(figure: Figure) -> Iterator[tuple[Text, dict[str, str | None]]]:
    """Each text that has letters which the usual font lacks, with their families. Ticks are only numbers."""
    labels = [axis.label for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)]
    for text in (*figure.texts, *labels):
        families = {letter: family_of(letter, text.get_fontweight()) for letter in text.get_text()}
        if unusual := {letter: family for letter, family in families.items() if family != USUAL}:
            yield text, unusual


def add_fallbacks(figure: Figure) -> None:
    """Give each text the fonts that its letters need."""
    for text, families in _unusual(figure):
        needed = set(families.values())
        text.set_fontfamily(["sans-serif", *(family for family in _installed() if family in needed)])


def missing_letters(figure: Figure) -> list[str]:
    return [letter for _, families in _unusual(figure) for letter, family in families.items() if not family]


def fonts_to_install(letters: Iterable[str]) -> list[str]:
    """The free Noto fonts for these letters. A letter's name in Unicode begins with that of its script."""

    def font(letter: str) -> str:
        if unicodedata.category(letter) == "So":
            return "Noto Emoji"
        if unicodedata.east_asian_width(letter) in ("W", "F", "H"):
            return "Noto Sans CJK"
        return f"Noto Sans {unicodedata.name(letter, '').partition(' ')[0].title()}".strip()

    return list(dict.fromkeys(map(font, letters)))
