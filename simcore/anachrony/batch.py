"""Playing a match's games in batches, from Python."""

from typing import Any, NamedTuple

import numpy as np

from simcore.anachrony import sitting as s
from simcore.anachrony.match import Entrant, Match
from simcore.anachrony.names import FIRST_LEADER, NONE
from simcore.anachrony.play.engine import advance
from simcore.anachrony.sitting import BATCH_GAMES
from simcore.errors import GameError
from simcore.jit import KernelFault

__all__ = ["BATCH_GAMES", "BatchPlayer", "Results", "new_sitting"]


class Results(NamedTuple):
    """Structured arrays with the fields of `results.py`."""

    games: np.ndarray
    players: np.ndarray
    builds: np.ndarray


def new_sitting(match: Match) -> s.Sitting:
    """Get a match ready to play. This loads the kernel and the strategies, or compiles them."""
    sitting = s.Sitting(seed=match.seed, advance=advance.address, player_count=match.players)
    paths = {*match.paths, *(match.rulebook.leader_paths[leader] for leader in match.leaders)}
    sitting.paths = sum(1 << path for path in paths)
    sitting.leaders = sum(1 << leader - FIRST_LEADER for leader in set(match.leaders))
    for place, entrant in enumerate(match.entrants):
        sitting.minds[place].advance = sitting.advance
        entrant.prepare(match.rulebook, sitting.minds[place], sitting.handicaps[place])
    return sitting


def _rows(field: Any, count: int) -> np.ndarray:
    return np.frombuffer(field, dtype=np.dtype(field._type_), count=count).copy()


class BatchPlayer:
    """Plays the games of one match. Each thread needs its own."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.rules = match.rulebook.pack(match.boards)
        self.sitting = new_sitting(match)
        self._batch = s.Batch()
        self._play_games = s.play_games
        _ = self._play_games.address

    def stop(self) -> None:
        """From any thread: make `play` raise KeyboardInterrupt at its next decision."""
        self.sitting.stop = True
        for mind in self.sitting.minds:
            mind.stop = True

    def play(self, first_game: int, count: int) -> Results:
        if not 0 <= count <= BATCH_GAMES:
            raise ValueError(f"a batch holds at most {BATCH_GAMES} games")
        batch, sitting = self._batch, self.sitting
        batch.first, batch.count, batch.played, batch.build_count = first_game, count, 0, 0
        try:
            status = self._play_games(sitting, self.rules, batch, NONE)
            while status == s.WAITING:
                status = self._play_games(sitting, self.rules, batch, self._ask_python())
        except KernelFault as fault:
            raise self._failure(str(fault)) from None
        if status == s.STOPPED:
            raise KeyboardInterrupt
        if status == s.ILLEGAL_MOVE:
            raise self._failure(f"strategy {self._deciding().name!r} picked an illegal move")
        if status == s.UNFINISHED:
            raise self._failure("it did not come to an end")
        return Results(
            _rows(batch.games, count),
            _rows(batch.players, count * self.match.players),
            _rows(batch.builds, batch.build_count),
        )

    def _deciding(self) -> Entrant:
        return self.match.entrants[self.sitting.entrants[self.sitting.game.table.task.seat]]

    def _ask_python(self) -> int:
        sitting, table = self.sitting, self.sitting.game.table
        choose = self._deciding().python
        assert choose is not None
        choice = choose(table, self.rules, sitting.moves, sitting.minds[sitting.entrants[table.task.seat]])
        if not 0 <= choice < sitting.moves.count:
            raise self._failure(f"strategy {self._deciding().name!r} picked an illegal move")
        return sitting.moves.moves[choice]

    def _failure(self, cause: str) -> GameError:
        return GameError(f"game {self.sitting.number} of seed {self.match.seed} failed: {cause}")
