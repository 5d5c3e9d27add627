"""The values of a sweep, as people write them: `0..8`, `0..20:5` or `1,2,5`."""

import re
from collections.abc import Iterable, Sequence

from analysis.engine.options import whole_number
from simcore.config.lookup import quote
from simcore.errors import BadInput

Values = str | Iterable[int]

_NUMBER = r"\s*([+-]?[0-9][0-9_]*(?:\.[0-9]+)?(?:e[0-9]+)?[kmb]?)\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:\.\.\.?|…|:|-|to){_NUMBER}(?:(?::|step|by){_NUMBER})?")
_LARGEST = 10**15
_DASHES = str.maketrans(dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}", "-"))


def read_values(key: str, given: Values, most: int) -> Sequence[int]:
    """From 2 to `most` whole numbers, in rising order. Both ends of a range are included."""
    values: Sequence[int] | range
    if isinstance(given, str):
        values = _from_text(key, given)
    elif isinstance(given, range):
        values = given
    elif isinstance(given, Iterable):
        values = list({_whole(key, value) for value in given})
    else:
        values = [_whole(key, given)]
    if len(values) < 2:
        found = "only one value" if values else "an empty range"
        raise BadInput(f"{key} has {found}: give two values or more, as in 0..8, 0..20:5 or 1,2,5")
    if len(values) > most:
        raise BadInput(
            f"{key} has {len(values):,} values, and at most {most} fit: take a step, as in 0..20:5"
        )
    return sorted(values)


def _whole(key: str, value: int | str) -> int:
    try:
        return whole_number(value, key, -_LARGEST, _LARGEST)
    except BadInput:
        raise BadInput(
            f"{key} takes whole numbers, as in 0..8, 0..20:5 or 1,2,5, not {quote(str(value).strip())}"
        ) from None


def _from_text(key: str, text: str) -> Sequence[int]:
    plain = text.translate(_DASHES).lower().strip().removeprefix("[").removesuffix("]")
    if not (parts := _RANGE.fullmatch(plain)):
        return list({_whole(key, entry) for entry in plain.split(",") if entry.strip()})
    first, last, step = (_whole(key, part or 1) for part in parts.groups())
    if step < 1:
        raise BadInput(f"{key} has a step of {step}, and a step is 1 or more")
    if last < first:
        raise BadInput(f"{key} has an empty range, from {first} up to {last}: did you mean {last}..{first}?")
    return range(first, last + 1, step)
