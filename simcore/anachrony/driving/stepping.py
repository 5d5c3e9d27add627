"""One game, played move by move from Python."""

from typing import Any

from simcore.anachrony.driving.batch import new_loop
from simcore.anachrony.driving.game_loop import MAX_DECISIONS, begin_game
from simcore.anachrony.driving.match import Entrant, Match
from simcore.anachrony.driving.move_names import Chance, find_move, move_name, outcome_name
from simcore.anachrony.driving.snapshot import snapshot
from simcore.anachrony.driving.strategy_state import StrategyState, give_chance
from simcore.anachrony.names import NONE
from simcore.anachrony.play.engine import DECISION, MAX_STEPS, OVER, STUCK, advance, legal_moves
from simcore.anachrony.state import LOG_SIZE, Handicap, Moves, Table
from simcore.errors import GameError
from simcore.jit import KernelFault, call
from simcore.runtime.chance import derive
from simcore.runtime.threads import interruptibly


class LiveGame:
    """The game with this number of a match. It is seated but not yet set up: call `advance` first."""

    def __init__(self, match: Match, number: int) -> None:
        self.match = match
        self.rules = match.rulebook.pack(match.boards)
        self.loop = new_loop(match)
        self.chance: list[Chance] = []
        begin_game(self.loop, self.rules, number)

    @property
    def table(self) -> Table:
        return self.loop.game.table

    def advance(self, move: int = NONE, single_step: bool = False) -> int:
        """As `engine.advance`. It goes step by step, since the log of chance holds only so many outcomes."""
        game, moves = self.loop.game, self.loop.moves
        for _ in range(MAX_STEPS):
            status = advance(game, self.rules, moves, move, True)
            if status == STUCK or game.table.decisions > MAX_DECISIONS:
                break
            for place in range(len(self.chance), game.logged):
                self.chance.append(outcome_name(self.match.rulebook, game.log[place % LOG_SIZE]))
            if single_step or status == OVER or (status == DECISION and moves.count > 1):
                return status
            move = moves.moves[0] if status == DECISION else NONE
        raise self._failure("it did not come to an end")

    def legal(self) -> list[int]:
        """The moves of the decision at hand."""
        moves = self.loop.moves
        return [] if self.table.over else [moves.moves[place] for place in range(moves.count)]

    def name(self, move: int) -> str:
        return move_name(self.match.rulebook, self.rules, self.table, move)

    def named(self, name: str) -> int:
        """The legal move of this name, in any letter case and spacing. Raises `BadInput`."""
        legal = self.legal()
        return legal[find_move(name, [self.name(move) for move in legal])]

    def state(self) -> dict[str, Any]:
        return snapshot(self.match.rulebook, self.table)

    def entrant(self, seat: int) -> Entrant:
        return self.match.entrants[self.loop.entrants[seat]]

    def strategy(self) -> StrategyState:
        """The state of the strategy whose decision it is."""
        return self.loop.strategies[self.loop.entrants[self.table.task.seat]]

    def choice(self) -> int:
        """The move that the deciding player's own strategy picks."""
        return self._ask(self.entrant(self.table.task.seat), self.table, self.loop.moves, self.strategy())

    def advice(self, entrant: Entrant, prepared: StrategyState, handicaps: Handicap) -> int:
        """The move that a strategy from outside the game picks. It depends on the position alone."""
        table, moves, strategy = self.table.copy(), self.loop.moves.copy(), prepared.copy()
        give_chance(strategy, derive(self.strategy().key, table.decisions))
        if any(bytes(handicaps)):
            table.players[table.task.seat].handicap = handicaps
            legal_moves(table, self.rules, moves)
            if moves.count == 0:  # earlier moves left no way to keep the handicaps
                moves = self.loop.moves.copy()
        return moves.moves[0] if moves.count == 1 else self._ask(entrant, table, moves, strategy)

    def copy(self) -> "LiveGame":
        twin = object.__new__(LiveGame)
        twin.match, twin.rules = self.match, self.rules
        twin.loop, twin.chance = self.loop.copy(), list(self.chance)
        return twin

    def _ask(self, entrant: Entrant, table: Table, moves: Moves, strategy: StrategyState) -> int:
        try:
            if entrant.python and not strategy.choose:
                choice = entrant.python(table, self.rules, moves, strategy)
            elif entrant.explain:  # a user's compiled code, which may loop
                choice = interruptibly(lambda: call(strategy.choose, table, self.rules, moves, strategy))
            else:
                choice = call(strategy.choose, table, self.rules, moves, strategy)
        except KernelFault as fault:
            cause = entrant.explain(table, self.rules, moves, strategy) if entrant.explain else str(fault)
            raise self._failure(cause) from fault.__cause__
        if not 0 <= choice < moves.count:
            raise self._failure(f"strategy {entrant.name!r} picked an illegal move")
        return moves.moves[choice]

    def _failure(self, cause: str) -> GameError:
        return GameError(f"game {self.loop.number} of seed {self.match.seed} failed: {cause}")
