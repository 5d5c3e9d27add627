"""One game, played move by move from Python."""

from typing import Any

from simcore.anachrony.batch import new_sitting
from simcore.anachrony.match import Match
from simcore.anachrony.mind import Mind
from simcore.anachrony.names import NONE
from simcore.anachrony.naming import move_name, outcome_name
from simcore.anachrony.play.engine import STUCK, advance
from simcore.anachrony.sitting import begin_game
from simcore.anachrony.snapshot import snapshot
from simcore.anachrony.state import LOG_SIZE, Table
from simcore.errors import GameError
from simcore.jit import call


class LiveGame:
    """The game with this number of a match. It is seated but not yet set up: call `advance` first."""

    def __init__(self, match: Match, number: int) -> None:
        self.match = match
        self.rules = match.rulebook.pack(match.boards)
        self.sitting = new_sitting(match)
        self.chance: list[tuple[str, int | None, str | int]] = []
        begin_game(self.sitting, self.rules, number)

    @property
    def table(self) -> Table:
        return self.sitting.game.table

    def advance(self, move: int = NONE, single_step: bool = False) -> int:
        """As `engine.advance`."""
        game = self.sitting.game
        status = advance(game, self.rules, self.sitting.moves, move, single_step)
        if status == STUCK:
            raise GameError(f"game {self.sitting.number} of seed {self.match.seed} did not come to an end")
        for place in range(len(self.chance), game.logged):
            self.chance.append(outcome_name(self.match.rulebook, game.log[place % LOG_SIZE]))
        return status

    def legal(self) -> list[int]:
        """The moves of the decision at hand."""
        return [] if self.table.over else list(self.sitting.moves.moves)[: self.sitting.moves.count]

    def name(self, move: int) -> str:
        return move_name(self.match.rulebook, self.rules, self.table, move)

    def state(self) -> dict[str, Any]:
        return snapshot(self.match.rulebook, self.table)

    def mind(self) -> Mind:
        """The mind of the player whose decision it is."""
        return self.sitting.minds[self.sitting.entrants[self.table.task.seat]]

    def choice(self) -> int:
        """The move that the deciding player's own strategy picks."""
        entrant = self.match.entrants[self.sitting.entrants[self.table.task.seat]]
        args = self.table, self.rules, self.sitting.moves, self.mind()
        return self.legal()[entrant.python(*args) if entrant.python else call(self.mind().choose, *args)]

    def copy(self) -> "LiveGame":
        twin = object.__new__(LiveGame)
        twin.match, twin.rules = self.match, self.rules
        twin.sitting, twin.chance = self.sitting.copy(), list(self.chance)
        return twin
