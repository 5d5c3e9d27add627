"""Reviewing finished games in the background, one at a time. The result is saved with the game."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import msgspec

from analysis.commands.replay.review import review
from analysis.commands.replay.saved import Slip
from analysis.commands.replay.sitting import Sitting
from analysis.lab.opened import Lab
from analysis.lab.table.games import Games
from simcore.errors import BadInput, GameError


@dataclass
class Progress:
    turn: str  # of the finished game, which an undo changes
    share: float = 0
    failure: str = ""


class _Stopped(Exception):
    pass


class Reviews:
    def __init__(self, lab: Lab) -> None:
        self._games = lab.service(Games)
        self._worker = ThreadPoolExecutor(1, "review")
        self._begun: dict[int, Progress] = {}
        lab.callback(self._close)

    def progress(self, number: int, sitting: Sitting) -> Progress:
        """Of a finished game that has no review yet. This begins it, if need be."""
        if number not in self._begun or self._begun[number].turn != sitting.turn:
            self._begun[number] = Progress(sitting.turn)
            self._worker.submit(self._review, number, self._begun[number])
        return self._begun[number]

    def stop(self, number: int) -> None:
        self._begun.pop(number, None)

    def _close(self) -> None:
        self._begun.clear()
        self._worker.shutdown()

    def _review(self, number: int, progress: Progress) -> None:
        def report(done: int, total: int) -> None:
            if self._begun.get(number) is not progress:
                raise _Stopped
            progress.share = done / max(total, 1)

        try:
            with self._games.lock:
                report(0, 1)
                sitting = self._games.open(number)
                history, moves, seat = sitting.history, list(sitting.history.moves), sitting.seat or 0
            found = review(history.match, history.number, moves, seat, report)
            with self._games.changing(number) as sitting:
                report(1, 1)
                sitting.saved.review = msgspec.convert(found.to_dict("records"), list[Slip])
                self.stop(number)
        except _Stopped:
            pass
        except Exception as error:  # nobody waits on this thread, so the page must tell it
            expected = isinstance(error, BadInput | GameError | OSError)
            progress.failure = str(error) if expected else repr(error)
