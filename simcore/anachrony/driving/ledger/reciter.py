"""Reciting games from Python."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore.anachrony.driving.batch import new_loop
from simcore.anachrony.driving.ledger.booking import LedgerRow
from simcore.anachrony.driving.ledger.recital import Recital, Script, recite_games
from simcore.anachrony.driving.match import Match
from simcore.anachrony.play.engine import advance
from simcore.runtime.columns import to_numpy

_USUAL_ROWS = 1500  # in a game; the room grows if that is too little


class MovesDoNotFit(ValueError):
    def __init__(self, game: int) -> None:
        super().__init__(f"the moves of game {game} do not fit it")
        self.game = game


class Reciter:
    """For the games of one match, whose strategies are never asked. Each thread needs its own.

    With `counts_more`, the rows also count actions and cards.
    """

    def __init__(self, match: Match, counts_more: bool = False) -> None:
        self._rules, self._loop = match.rulebook.pack(match.boards), new_loop(match)
        self._recital = Recital(advance=advance.address, counts_more=counts_more)
        _ = recite_games.address

    def stop(self) -> None:
        """There is nothing to cut short: a few thousand games take a moment."""

    def rows(self, moves: pa.Table) -> NDArray[Any]:
        """The `LedgerRow`s of some games of the table `moves`, in order. Their `game` is a row of that."""
        choices = moves["choices"].cast(pa.large_binary()).combine_chunks()
        _, offsets, data = choices.buffers()
        places = np.frombuffer(offsets, np.int64)[choices.offset :][: len(moves) + 1] + data.address
        scripts = np.empty(len(moves), Script)
        scripts["number"] = to_numpy(moves["game"].combine_chunks(), np.int64)
        scripts["start"], scripts["end"] = places[:-1], places[1:]
        recital, books, room = self._recital, self._recital.books, _USUAL_ROWS * len(moves)
        recital.scripts = scripts.ctypes.data
        while True:
            rows = np.empty(room, LedgerRow)
            books.rows, books.room = rows.ctypes.data, room
            if (recited := recite_games(recital, self._loop, self._rules, len(moves))) < len(moves):
                raise MovesDoNotFit(int(scripts["number"][recited]))
            if books.count <= room:
                return rows[: books.count]
            room = books.count
