"""A game to explore from Python, one named move at a time."""

import os
from typing import TYPE_CHECKING, Any, Self

from analysis.commands.replay.picture import headline, picture
from analysis.engine.options import (
    DEFAULT_STRATEGY,
    MAX_GAMES,
    Changes,
    Files,
    Names,
    Number,
    make_match,
    whole_number,
)
from simcore.anachrony.driving.match import Entrant, Match
from simcore.anachrony.driving.move_names import Chance, find_move
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.state import Handicap
from simcore.errors import BadInput
from strategies.catalog import load_strategy

if TYPE_CHECKING:
    import pandas as pd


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
        number = whole_number(game, "game", 0, MAX_GAMES)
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
        self._advisers: dict[str, Entrant] = {}
        self._begin(match, number)

    def _begin(self, match: Match, number: int) -> None:
        self._live = LiveGame(match, number)
        self._live.advance()
        self._played: tuple[str, ...] = ()
        self._names: list[str] | None = None
        self._prepared: dict[str, tuple[StrategyState, Handicap]] = {}  # never changed by giving advice

    def __getstate__(self) -> dict[str, Any]:
        """The live game and the prepared advisers hold addresses, which mean nothing to another process."""
        state = {key: value for key, value in vars(self).items() if key not in ("_live", "_prepared")}
        return state | {"_game": (self._live.match, self._live.loop.number)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._begin(*state.pop("_game"))
        for move in state["_played"]:
            self.play(move)
        vars(self).update(state)

    def __repr__(self) -> str:
        live = self._live
        return f"<Position in game {live.loop.number} of seed {live.match.seed}. {headline(live)}>"

    def __str__(self) -> str:
        return picture(self._live, self.moves())

    @property
    def over(self) -> bool:
        return self._live.table.over

    @property
    def seat(self) -> int | None:
        """Whose decision it is, from 1."""
        return None if self.over else self._live.table.task.seat + 1

    @property
    def chance(self) -> list[Chance]:
        """Every draw and roll so far, as (source, seat, outcome)."""
        return list(self._live.chance)

    def moves(self) -> list[str]:
        """The names of the legal moves: at least two, or none once the game is over."""
        if self._names is None:
            self._names = [self._live.name(move) for move in self._live.legal()]
        return list(self._names)

    def play(self, move: str) -> None:
        """Play a move, named in any letter case and spacing, and go on to the next decision."""
        self._require_decision()
        if not isinstance(move, str):
            raise BadInput(f"play takes the name of a move, such as {self.moves()[0]!r}, not {move!r}")
        names = self.moves()
        place = find_move(move, names)
        self._names, self._played = None, (*self._played, names[place])
        self._live.advance(self._live.legal()[place])

    def state(self) -> dict[str, Any]:
        """What the players can see, as plain data."""
        return self._live.state()

    def copy(self) -> Self:
        """The same position, with the same cards and dice to come. Playing in one leaves the other alone."""
        twin = object.__new__(type(self))
        vars(twin).update(
            vars(self),
            _live=self._live.copy(),
            _advisers=dict(self._advisers),
            _prepared=dict(self._prepared),
        )
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def suggest(self, strategy: str | os.PathLike[str] = DEFAULT_STRATEGY) -> str:
        """The move that a strategy, by name or file, would play. Asking again gives the same answer."""
        self._require_decision()
        if not isinstance(strategy, str | os.PathLike):
            raise BadInput(f"suggest takes the name or the file of a strategy, not {strategy!r}")
        name = os.fspath(strategy)
        if name not in self._prepared:
            self._prepare(name)
        return self._live.name(self._live.advice(self._advisers[name], *self._prepared[name]))

    def advice(self) -> "pd.DataFrame":
        """Each legal `move` with its chance to `win`, and that chance's `low` and `high`, best first.

        `expert` plays on for everyone, with decks and dice drawn afresh. It takes under 2 seconds.
        """
        from analysis.commands.replay.advice import advise

        self._require_decision()
        return advise(self._live)[["move", "win", "low", "high"]]

    def _prepare(self, name: str) -> None:
        rulebook = self._live.match.rulebook
        entrant = self._advisers.get(name) or load_strategy(name, rulebook)
        if entrant.chronobot:
            raise BadInput("the Chronobot follows rules of its own, so it cannot suggest a player's move")
        strategy, handicaps = StrategyState(), Handicap()
        entrant.prepare(rulebook, strategy, handicaps)
        self._advisers[name], self._prepared[name] = entrant, (strategy, handicaps)

    def _require_decision(self) -> None:
        if self.over:
            raise BadInput("the game is over, so there is no move to make: state() has the scores")
