"""Who plays which game: everything that, with a game's number, decides that game. Loads no numba."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Handicap, Moves, Table


@dataclass(frozen=True)
class Entrant:
    """A strategy, ready to take a seat."""

    name: str
    spec: Mapping[str, Any]  # the strategy in full, as a run stores it
    prepare: Callable[[Rulebook, StrategyState, Handicap], None]  # fills both in; may compile
    python: Callable[[Table, Rules, Moves, StrategyState], int] | None = None
    chronobot: bool = False
    explain: Callable[[Table, Rules, Moves, StrategyState], str] | None = (
        None  # says why its compiled code raised
    )
    files: Mapping[str, bytes] = field(default_factory=dict)  # what `spec` refers to, by place in a folder


class Place(NamedTuple):
    """What one entrant has in every game. What is None is dealt. A Leader or a condition needs its Path."""

    seat: int | None = None  # from 0
    path: int | None = None
    leader: int | None = None  # an item
    condition: int | None = None


@dataclass(frozen=True)
class Match:
    rulebook: Rulebook
    entrants: tuple[Entrant, ...]  # one for each player; they take turns at the seats
    seed: int  # from 0 to 2**63 - 1
    paths: tuple[int, ...] = ()  # Paths that are in every game
    leaders: tuple[int, ...] = ()  # Leaders (items) that are in every game, and so their Paths too
    boards: str = "a"
    keeps_moves: bool = False  # whether its results have each game's choices
    places: tuple[Place, ...] = ()  # one for each entrant, or none

    @property
    def players(self) -> int:
        return len(self.entrants)
