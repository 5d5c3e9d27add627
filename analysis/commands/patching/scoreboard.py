"""Who won in the games of one set of rules: sums for every Path, Leader, condition and seat."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook

KINDS = {"paths": "Path", "leaders": "Leader", "conditions": "Evacuation condition", "seats": "seat"}
# The column of `players` that names a group of each kind.
NAMED_BY = {"paths": "path", "leaders": "leader", "conditions": "condition", "seats": "seat"}

# A row for each group: its games, and the sum of its wins and of their squares.
Sums = NDArray[np.float64]


class Scoreboard:
    """`groups` has each group's `players`, `kind`, `group` and `path`, in the order of the sums.

    `keys` are in that order too. They tell a group in other rules, where it may have another name.
    """

    def __init__(self, rulebook: Rulebook, players: Sequence[int]) -> None:
        paths = [path.capitalize() for path in n.PATHS]
        conditions = enumerate(zip(rulebook.condition_names, rulebook.condition_paths, strict=True))
        fixed = [
            *(("paths", "path", code, path, path) for code, path in enumerate(paths)),
            *(
                ("leaders", "leader", item, rulebook.item_names[item], paths[path])
                for item, path in rulebook.leader_paths.items()
            ),
            *(("conditions", "condition", code, name, paths[path]) for code, (name, path) in conditions),
        ]
        seats = [("seats", "seat", seat, f"Seat {seat}", "") for seat in range(1, n.MAX_PLAYERS + 1)]
        self._rows = [(count, *row) for count in players for row in (*fixed, *seats[:count])]
        columns = ["players", "kind", "field", "code", "group", "path"]
        self.groups = pd.DataFrame(self._rows, columns=columns).drop(columns=["field", "code"])
        keys = {"leader": rulebook.item_keys, "condition": dict(enumerate(rulebook.condition_keys))}
        self.keys = [
            f"{count} {field} {keys.get(field, {}).get(code, code)}"
            for count, _, field, code, *_ in self._rows
        ]
        self.fair = 1 / self.groups["players"].to_numpy(float)

    def empty(self) -> Sums:
        return np.zeros((len(self._rows), 3))

    def count(self, players: int, results: np.ndarray) -> Sums:
        """From the kernel's records of some games' players."""
        sums, wins = self.empty(), results["win"].copy()
        columns = {field: results[field].copy() for field in ("path", "leader", "condition", "seat")}
        for place, (count, _, field, code, *_) in enumerate(self._rows):
            if count == players:
                own = wins[columns[field] == code]
                sums[place] = len(own), own.sum(), (own**2).sum()
        return sums

    def table(self, sums: Sums) -> pd.DataFrame:
        """As `analysis.estimates` takes sums. A group plays at most once in a game."""
        games, wins, squares = sums.T
        return self.groups.assign(games=games, n=games, y=wins, nn=games, ny=wins, yy=squares)[games > 0]
