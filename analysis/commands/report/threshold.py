"""`--threshold`: the smallest gap in win rate that makes a finding."""

import contextlib

from simcore.config.lookup import quote
from simcore.errors import BadInput

DEFAULT_POINTS = 2
MAIN_FINDINGS = 4  # the largest. A page folds the others away.


def read_threshold(points: float | str) -> float:
    """`2` or `2%`, in percentage points, as a share."""
    with contextlib.suppress(ValueError):
        if 0 <= (number := float(str(points).strip().removesuffix("%").replace(",", "."))) < 100:
            return round(number / 100, 12)
    raise BadInput(f"--threshold must be points of win rate from 0 to under 100, not {quote(str(points))}")
