"""Playing a match's games in batches, from Python."""

import contextlib
import functools
import sys
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from simcore.anachrony.driving import game_loop as s
from simcore.anachrony.driving.branching import play_family
from simcore.anachrony.driving.family import Family
from simcore.anachrony.driving.game_loop import BATCH_GAMES
from simcore.anachrony.driving.match import Entrant, Match
from simcore.anachrony.driving.results import Ending, Results
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.driving.tree import new_tree
from simcore.anachrony.names import FIRST_LEADER, NONE
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Handicap, Moves, Table
from simcore.errors import GameError
from simcore.jit import KernelFault
from simcore.runtime.chunker import join_records

T = TypeVar("T")

_REMEMBERED = 64


class Recent:
    """What was lately made from some objects. They are told apart by identity: comparing them is slow."""

    def __init__(self) -> None:
        self._made: OrderedDict[tuple[int, ...], tuple[Any, ...]] = OrderedDict()

    def get(self, make: Callable[..., T], *sources: Any) -> T:
        key = tuple(map(id, sources))
        if key not in self._made:
            self._made[key] = make(*sources), sources  # held, so that no other object gets their ids
            if len(self._made) > _REMEMBERED:
                self._made.popitem(last=False)
        self._made.move_to_end(key)
        return self._made[key][0]


def _prepared(prepare: Callable[..., None], rulebook: Rulebook) -> tuple[StrategyState, Handicap]:
    strategy, handicap = StrategyState(), Handicap()
    prepare(rulebook, strategy, handicap)
    return strategy, handicap


def new_loop(match: Match, strategies: Recent | None = None) -> s.GameLoop:
    """Get a match ready to play. This loads the kernel and the strategies, or compiles them."""
    loop = s.GameLoop.aligned()
    loop.seed, loop.player_count, loop.keeps_moves = match.seed, match.players, match.keeps_moves
    paths = {*match.paths, *(match.rulebook.leader_paths[leader] for leader in match.leaders)}
    loop.paths = sum(1 << path for path in paths)
    loop.leaders = sum(1 << leader - FIRST_LEADER for leader in set(match.leaders))
    for number, (seat, path, leader, condition) in enumerate(match.places):
        if seat is not None:
            loop.seated |= 1 << number
            loop.sitters[seat] = 1 << number
        if path is not None:
            loop.taken_paths |= 1 << path
            loop.own_paths[number] = 1 << path
        loop.leaders |= 0 if leader is None else 1 << leader - FIRST_LEADER
        loop.conditions |= 0 if condition is None else 1 << condition
    for place, entrant in enumerate(match.entrants):
        ready = (strategies or Recent()).get(_prepared, entrant.prepare, match.rulebook)
        loop.strategies[place], loop.handicaps[place] = ready
        loop.keep(ready)
    return loop


_dtype = functools.cache(np.dtype)


def _rows(field: Any, count: int) -> np.ndarray:
    kind = _dtype(field._type_)  # copied as plain bytes: numpy would go field by field
    return np.frombuffer(field, dtype=np.uint8, count=count * kind.itemsize).copy().view(kind)


class BatchPlayer:
    """Plays the games of one match at a time. Each thread needs its own."""

    most_games = BATCH_GAMES

    def __init__(self, match: Match) -> None:
        self._rules, self._prepared = Recent(), Recent()
        self._stopped = False
        self.seat(match)
        self._batch = s.Batch()
        self._play_games = s.play_games
        _ = self._play_games.address

    def seat(self, match: Match) -> None:
        """Go on to another match."""
        self.rules = self._rules.get(Rulebook.pack, match.rulebook, sys.intern(match.boards))
        self.loop = new_loop(match, self._prepared)
        self._tree = new_tree(match, self.loop) if isinstance(match, Family) else None
        self.match = match
        if self._stopped:
            self.stop()

    def stop(self) -> None:
        """From any thread: make `play` raise KeyboardInterrupt at its next decision."""
        self._stopped = self.loop.stop = True
        for strategy in self.loop.strategies:
            strategy.stop = True

    def play(self, first_game: int, count: int) -> Results:
        if not 0 <= count <= BATCH_GAMES:
            raise ValueError(f"a batch holds at most {BATCH_GAMES} games")
        batch = self._batch
        batch.first, batch.count, batch.played = first_game, count, 0
        batch.build_count = batch.block_count = 0
        if isinstance(self.match, Family):
            moves, endings = _rows(batch.blocks, 0), self._play_family(self.match)
        else:
            moves, endings = self._play_match(), np.empty(0, _dtype(Ending))
        return Results(
            _rows(batch.games, count),
            _rows(batch.players, count * self.match.players),
            _rows(batch.builds, batch.build_count),
            moves,
            endings,
        )

    def _play_family(self, family: Family) -> np.ndarray:
        """Gives the endings. A game that fails is played again arm by arm, to tell why."""
        tree, endings = self._tree, np.empty(self._batch.count * len(family.branches), _dtype(Ending))
        assert tree
        tree.endings = endings.ctypes.data
        with contextlib.suppress(KernelFault):
            status = play_family(self.loop, self.rules, self._batch, tree)
            if status == s.DONE:
                return endings[: tree.ending_count].copy()
            if status == s.STOPPED:
                raise KeyboardInterrupt
        for match in family.matches():
            BatchPlayer(match).play(self.loop.number, 1)
        raise self._failure("one of its arms failed, but not when it was played again")

    def _play_match(self) -> np.ndarray:
        """Gives the blocks of choices."""
        batch, loop, blocks = self._batch, self.loop, []
        try:
            status = self._play_games(loop, self.rules, batch, NONE)
            while status in (s.WAITING, s.FULL):
                if status == s.FULL:
                    blocks.append(_rows(batch.blocks, batch.block_count))
                    batch.block_count = 0
                move = self._ask_python() if status == s.WAITING else NONE
                status = self._play_games(loop, self.rules, batch, move)
        except KernelFault as fault:
            explain = self._deciding().explain
            raise self._failure(explain(*self._decision()) if explain else str(fault)) from fault.__cause__
        if status == s.STOPPED:
            raise KeyboardInterrupt
        if status == s.ILLEGAL_MOVE:
            raise self._failure(f"strategy {self._deciding().name!r} picked an illegal move")
        if status == s.UNFINISHED:
            raise self._failure("it did not come to an end")
        return join_records([*blocks, _rows(batch.blocks, batch.block_count)])

    def _deciding(self) -> Entrant:
        return self.match.entrants[self.loop.entrants[self.loop.game.table.task.seat]]

    def _decision(self) -> tuple[Table, Rules, Moves, StrategyState]:
        loop, table = self.loop, self.loop.game.table
        return table, self.rules, loop.moves, loop.strategies[loop.entrants[table.task.seat]]

    def _ask_python(self) -> int:
        loop, choose = self.loop, self._deciding().python
        assert choose is not None
        choice = choose(*self._decision())
        if not 0 <= choice < loop.moves.count:
            raise self._failure(f"strategy {self._deciding().name!r} picked an illegal move")
        return loop.moves.moves[choice]

    def _failure(self, cause: str) -> GameError:
        return GameError(f"game {self.loop.number} of seed {self.match.seed} failed: {cause}")
