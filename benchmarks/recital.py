"""The rules alone: some games are played once, and then again by players who only recite their moves."""

from simcore.anachrony.driving.batch import BatchPlayer
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.state import Moves, Table
from simcore.jit import call, entry
from simcore.jit.primitives import overlay
from simcore.jit.record import Count, Record, Row, row
from strategies.heuristic.plan import Scratch

GAMES = 150  # far more decisions than a processor can learn to predict
ROOM = 32_768


class Script(Record):
    heuristic: Scratch  # first, where the heuristic looks for it
    place: int
    choices: Row[Count] = row(ROOM)


@entry
def rehearse(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    script, choice = overlay(strategy.scratch, Script), call(strategy.fallback, table, rules, moves, strategy)
    script.choices[script.place % ROOM] = choice
    script.place += 1
    return choice


@entry
def recite(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    script = overlay(strategy.scratch, Script)
    script.place += 1
    return script.choices[(script.place - 1) % ROOM]


class Recital:
    def __init__(self, match: Match) -> None:
        self._player = BatchPlayer(match)
        for strategy in self._player.loop.strategies:
            strategy.fallback, strategy.choose = strategy.choose, rehearse.address
        scores = self._play()
        for strategy in self._player.loop.strategies:
            strategy.choose = recite.address
        if self._play() != scores:
            raise RuntimeError("the recited games are not the ones that were played")

    def _play(self) -> bytes:
        for strategy in self._player.loop.strategies:
            overlay(strategy.scratch, Script).place = 0
        return self._player.play(0, GAMES).players["score"].tobytes()

    def play(self, _seed: int) -> int:
        """Recite the games, and count them."""
        self._play()
        return GAMES
