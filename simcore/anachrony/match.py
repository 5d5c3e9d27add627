"""Who plays which game: everything that, with a game's number, decides that game. Loads no numba."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Handicap, Moves, Table
from simcore.record import Record, Row, Wide, row

MAX_WEIGHTS = 1024
MEMORY_SIZE = 64
SCRATCH_SIZE = 8192


class Mind(Record):
    """A strategy's own belongings. A strategy is `choose(table, rules, moves, mind) -> move`."""

    choose: Wide  # the address of the compiled strategy, or 0 for one in plain Python
    fallback: Wide  # the address of the strategy that it builds on
    advance: Wide  # the address of the kernel, for playouts
    key: Wide  # the seat's own chance
    draws: Wide
    memory: Row[float] = row(MEMORY_SIZE)  # zeros at the start of each game
    weights: Row[float] = row(MAX_WEIGHTS)
    scratch: Row[Wide] = row(SCRATCH_SIZE)


@dataclass(frozen=True)
class Entrant:
    """A strategy, ready to take a seat."""

    name: str
    spec: Mapping[str, Any]  # the strategy in full, as a run stores it
    prepare: Callable[[Rulebook, Mind, Handicap], None]  # fills both in; may compile
    python: Callable[[Table, Rules, Moves, Mind], int] | None = None
    chronobot: bool = False


@dataclass(frozen=True)
class Match:
    rulebook: Rulebook
    entrants: tuple[Entrant, ...]  # one for each player; they take turns at the seats
    seed: int  # from 0 to 2**63 - 1
    paths: tuple[int, ...] = ()  # Paths that are in every game
    leaders: tuple[int, ...] = ()  # Leaders (items) that are in every game, and so their Paths too
    boards: str = "a"

    @property
    def players(self) -> int:
        return len(self.entrants)
