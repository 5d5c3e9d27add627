"""Fitting users' text into a chart, by its width in inches: one letter can be five times another."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

from analysis.pages.charts.fonts import letter_width
from analysis.pages.charts.style import FONT_SIZE

LABEL_WIDTH = 2.45  # the most that the names of rows take from a chart


def plain(text: object) -> str:
    """One line of text that SVG can hold."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", str(text))


def text_width(text: str, size: float = FONT_SIZE, weight: str = "normal") -> float:
    """Charts place their parts by this, since matplotlib's layout engines draw them twice."""
    return sum(letter_width(letter, weight) for letter in text) * size / 72


def _fitting(text: str, inches: float, size: float, weight: str) -> int:
    """How many of the first letters fit, but at least one."""
    ends = accumulate(text_width(letter, size, weight) for letter in text)
    return max(sum(end <= inches for end in ends), 1)


def cut(
    text: object, inches: float, size: float = FONT_SIZE, letters: int = 200, weight: str = "normal"
) -> str:
    """As much of the text as fits, in no more than so many letters."""
    line = plain(text)
    if len(line) <= letters and text_width(line, size, weight) <= inches:
        return line
    return line[: _fitting(line[: letters - 1], inches - text_width("…", size, weight), size, weight)] + "…"


def labels(
    names: Iterable[object],
    inches: float,
    size: float = FONT_SIZE,
    letters: int = 200,
    weight: str = "normal",
) -> list[str]:
    """Each name `cut`. Those that would then look the same lose their middle, and show where they differ."""
    lines = list(map(plain, names))
    alike = defaultdict(list)
    for line in dict.fromkeys(lines):
        alike[cut(line, inches, size, letters, weight)].append(line)
    shown: dict[str, str] = {}
    for label, group in alike.items():
        shared = os.path.commonprefix(group)  # noqa: RUF071 (letter by letter is what is wanted)
        if len(group) == 1 or not shared:
            shown |= dict.fromkeys(group, label)
            continue
        start = cut(f"{shared}…", inches / 2, size, letters // 2, weight)
        room = inches - text_width(start, size, weight)
        word = shared[shared.rstrip().rfind(" ") + 1 :]
        kept = len(word) if word != shared and text_width(word, size, weight) < room / 2 else 0
        ends = [line[len(shared) - kept :] for line in group]
        if ends == group or room < text_width("……", size, weight):
            ends = [str(number + 1) for number in range(len(group))]
        for line, end in zip(group, labels(ends, room, size, letters, weight), strict=True):
            shown[line] = start + end
    return [shown[line] for line in lines]


def wrapped(text: str, inches: float, size: float = FONT_SIZE, weight: str = "normal") -> list[str]:
    """Lines break between words, and within one that is longer than a line, as Chinese has no spaces."""
    lines: list[str] = []
    for word in cut(text, float("inf")).split():
        if lines and text_width(f"{lines[-1]} {word}", size, weight) <= inches:
            lines[-1] += f" {word}"
            continue
        while word:
            count = _fitting(word, inches, size, weight)
            lines.append(word[:count])
            word = word[count:]
    return lines
