"""A game to explore from Python, one named move at a time."""

from typing import Any

from analysis.options import MAX_GAMES, Changes, Files, Names, Number, make_match, whole_number
from simcore.anachrony.mind import Mind
from simcore.anachrony.state import Handicap
from simcore.anachrony.stepping import LiveGame
from simcore.errors import BadInput
from simcore.jit import call
from strategies.catalog import load_strategy


class Position:
    """The game numbered `game` of a run with these options, stopped at its first decision."""

    def __init__(
        self,
        *,
        players: Number | None = None,
        seed: Number | None = None,
        game: Number = 0,
        paths: Names = None,
        leaders: Names = None,
        boards: str = "a",
        rules: Files = None,
        set: Changes = None,
    ) -> None:
        match = make_match(
            players=players,
            seed=seed,
            strategy="random",
            paths=paths,
            leaders=leaders,
            boards=boards,
            rules=rules,
            set=set,
        )
        self._live = LiveGame(match, whole_number(game, "game", 0, MAX_GAMES))
        self._live.advance()
        self._advisers: dict[str, Mind] = {}

    @property
    def over(self) -> bool:
        return self._live.table.over

    @property
    def seat(self) -> int | None:
        """Whose decision it is, from 1."""
        return None if self.over else self._live.table.task.seat + 1

    @property
    def chance(self) -> list[tuple[str, int | None, str | int]]:
        return list(self._live.chance)

    def moves(self) -> list[str]:
        return [self._live.name(move) for move in self._live.legal()]

    def play(self, move: str) -> None:
        wanted = move.partition(":")[0]
        for legal in self._live.legal():
            if self._live.name(legal).partition(":")[0] == wanted:
                self._live.advance(legal)
                return
        raise BadInput(f"{move!r} is not a legal move")

    def state(self) -> dict[str, Any]:
        return self._live.state()

    def suggest(self, strategy: str = "standard") -> str:
        """The move that a strategy would play."""
        live = self._live
        if strategy not in self._advisers:
            mind = self._advisers[strategy] = Mind(advance=live.sitting.advance)
            load_strategy(strategy, live.match.rulebook).prepare(live.match.rulebook, mind, Handicap())
        mind = self._advisers[strategy]
        mind.key = live.mind().key
        return live.name(live.legal()[call(mind.choose, live.table, live.rules, live.sitting.moves, mind)])
