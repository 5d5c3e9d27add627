"""The game's words. Python sees text, and compiled code a number made from the text."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.driving import move_names as naming

Codes = NDArray[np.int64]

_known: dict[int, str] = {}


def code_of(text: str) -> int:
    code = 0
    for letter in text:
        code = (code * 131 + ord(letter)) & (1 << 55) - 1
    return code


def word(code: int) -> str:
    """The text of a code that `learn` gave."""
    return _known[code]


def learn(texts: Iterable[str]) -> Codes:
    texts = list(texts)
    _known.update((code_of(text), text) for text in texts)
    return np.array([code_of(text) for text in texts], np.int64)


def texts_of(*tables: Codes) -> list[str]:
    return list(dict.fromkeys(word(code) for table in tables for code in table.tolist() if code))


def _verb_and_subjects(kind: int) -> tuple[str, tuple[str, ...]]:
    if kind in naming.WORD_VERBS:
        return naming.WORD_VERBS[kind]
    if kind in naming.WHOLE_NAMES:
        verb, _, subject = naming.WHOLE_NAMES[kind].partition(" ")
        return verb, (subject,)
    others = {m.KEEP: "keep", m.PLACE: "place", m.OPTION: "option", m.WARP: "warp", m.POWER: "power"}
    return (naming.NUMBER_VERBS | naming.ITEM_VERBS | others).get(kind, ""), ()


_KINDS = [_verb_and_subjects(kind) for kind in range(64)]
MOST_SUBJECTS = 16

VERBS = learn(verb for verb, _ in _KINDS)
SUBJECTS = learn(text for _, texts in _KINDS for text in (*texts, *[""] * (MOST_SUBJECTS - len(texts))))
SPACES = learn(
    [naming.public_space_name(space).split()[0] for space in range(n.FIRST_SPOT)]
    + ["board"] * n.SPOTS
    + ["anomaly"] * n.SPOTS
)
WORKERS = learn(n.WORKERS)
POOLED = learn((*n.GOODS[: n.RESOURCES], *n.WORKERS))
ROWS = learn((*n.ROWS, "superproject", "", ""))  # by item // DECK_SIZE
PATHS = learn(n.PATHS)
COUNTS = learn(n.COUNTS)
WARP_TILES = learn(n.WARP_TILES)
