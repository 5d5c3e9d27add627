"""A network: all that a learned player has learned, and the file that holds it.

The file is a numpy `.npz` archive of plain arrays. Each part of the network is a matrix of 16-bit whole
numbers, with the names of its rows beside it.
"""

import functools
import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simcore.anachrony.packed_rules import Rules
from simcore.config.lookup import quote
from simcore.errors import BadInput
from strategies.learned import cards
from strategies.learned.inputs import INPUTS, POLICIES
from strategies.learned.layout import Family, Layout, as_numbers
from strategies.learned.tables import BANK, GROUP
from strategies.learned.terms import TERMS

FORMAT = 1
LARGEST_FILE = 3_000_000
WEIGHT_BITS = 12  # a weight is stored times two to this power
MEANINGS = 32  # units that read an item. Its rows in the tables are all worked out from them

Weights = dict[str, np.ndarray]  # by part

PARTS = ("items", "inputs", "links", "terms", "verdict")
LAYOUTS = {"inputs": INPUTS, "terms": TERMS}


class Size(NamedTuple):
    first: int  # units of the first layer
    policy: int  # units of the second that rate the moves of one decision
    policies: int  # 1, or one for each sort of decision
    brief: bool  # see `position.way_of_looking`

    @property
    def widths(self) -> dict[str, int]:
        second = self.policy * self.policies + GROUP
        return dict(zip(PARTS, (MEANINGS, self.first, second, self.policy, 1), strict=True))


SIZES = {"small": Size(BANK, GROUP, POLICIES, True), "large": Size(3 * BANK, 2 * GROUP, 1, False)}


def size_of(weights: Weights) -> Size:
    widths = tuple(weights[part].shape[1] for part in PARTS)
    return {tuple(size.widths.values()): size for size in SIZES.values()}[widths]


@functools.cache
def _features(layout: Layout) -> list[tuple[Family, list[str]]]:
    blank, meanings = as_numbers(Rules()), [f"meaning {unit}" for unit in range(MEANINGS)]
    return [
        (one, list(one.columns or (one.read(blank) if one.read else meanings))) for one in layout.families
    ]


def spans(layout: Layout) -> Iterator[tuple[Family, slice]]:
    """Each family of a table, and the rows of the network that hold its features."""
    first = 0
    for family, names in _features(layout):
        yield family, slice(first, first := first + len(names))


@functools.cache
def row_names(size: Size) -> dict[str, list[str]]:
    """By part of the network."""
    names = {
        part: [f"{family.name}: {name}" for family, names in _features(layout) for name in names]
        for part, layout in LAYOUTS.items()
    }
    return names | {
        "items": list(cards.items(as_numbers(Rules()))),
        "links": [*(f"unit {unit}" for unit in range(size.first)), "always"],
        "verdict": [f"unit {unit}" for unit in range(GROUP)],
    }


@dataclass(frozen=True)
class Network:
    """A network as its file's bytes. Two are the same if these are."""

    data: bytes

    def __repr__(self) -> str:
        return f"<Network {self.digest}>"

    @classmethod
    def of(cls, weights: Weights) -> "Network":
        arrays = {"format": np.array(FORMAT)}
        for part, names in row_names(size_of(weights)).items():
            arrays[part] = np.round(weights[part] * 2**WEIGHT_BITS).clip(-(2**15), 2**15 - 1).astype("<i2")
            arrays[f"{part}_rows"] = np.array(names, dtype="S")
        file = io.BytesIO()
        np.savez_compressed(file, allow_pickle=False, **arrays)
        return cls(file.getvalue())

    @functools.cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:16]

    def weights(self) -> Weights:
        """As real numbers. A feature that the file does not know has a row of zeros."""
        try:
            with np.load(io.BytesIO(self.data), allow_pickle=False) as arrays:
                if (found := int(arrays["format"])) != FORMAT:
                    raise BadInput(f"it is of format {found}, and this anasim reads format {FORMAT}")
                stored = {part: arrays[part] for part in PARTS}
                size = size_of(stored)
                return {part: _placed(size, part, stored[part], arrays[f"{part}_rows"]) for part in PARTS}
        except BadInput:
            raise
        except (
            OSError,
            EOFError,
            LookupError,
            ValueError,
            TypeError,
            RuntimeError,
            zipfile.BadZipFile,
            zlib.error,
        ):
            raise BadInput("it is damaged, or is not a network") from None


def _placed(size: Size, part: str, stored: np.ndarray, names: np.ndarray) -> np.ndarray:
    places = {name: place for place, name in enumerate(row_names(size)[part])}
    if stored.dtype != "<i2" or stored.shape != (len(names), size.widths[part]):
        raise ValueError(part)
    weights = np.zeros((len(places), size.widths[part]))
    for name, values in zip(names.astype(str), stored, strict=True):
        if name not in places:
            raise BadInput(f"it reads {quote(str(name))}, which this anasim does not know: upgrade anasim")
        weights[places[name]] = values / 2**WEIGHT_BITS
    return weights
