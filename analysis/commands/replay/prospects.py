"""What moves lead to, when `expert` plays on for everyone with decks and dice that are drawn afresh."""

import functools
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from analysis.engine.options import EXPERT
from simcore.anachrony.driving.match import Entrant
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.play.engine import advance
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Handicap
from simcore.errors import GameError
from simcore.runtime.chance import derive
from simcore.runtime.threads import available_cores
from strategies.catalog import load_strategy
from strategies.learned.playouts import MOST_PLAYOUTS, Playouts, play_out

_PILOTS = 8  # playouts that show how long one is
_START = 20  # beginning a playout costs as much as about so many decisions


@functools.lru_cache(maxsize=8)
def _prepared(player: str, rulebook: Rulebook) -> tuple[Entrant, StrategyState]:
    entrant, strategy = load_strategy(player, rulebook), StrategyState()
    entrant.prepare(rulebook, strategy, Handicap())
    strategy.advance = advance.address
    return entrant, strategy


_cores = functools.cache(available_cores)


class Prospects:
    """The playouts so far of the moves of one decision. Each move's k-th meets the same decks and dice.

    Those depend on `stream` and on how far the game has come, never on its seed. `player` is a learned one.
    """

    def __init__(self, live: LiveGame, stream: int = 0, player: str = EXPERT) -> None:
        self._live, table = live, live.table
        entrant, self._strategy = _prepared(player, live.match.rulebook)
        self._key = derive(-1 - stream, table.decisions)  # no seed is negative
        secrets = live.loop.game.secrets
        self._kept = secrets.draft_kept & secrets.draft_hands[table.task.seat] if table.hand else 0
        self.first_thought = live.advice(entrant, self._strategy, Handicap())  # the player's own move
        self.wins = {move: np.empty(0) for move in live.legal()}
        self.leads = dict(self.wins)
        self._cost = self._play((self.first_thought, -_PILOTS, _PILOTS)).decisions / _PILOTS + _START

    def spend(self, decisions: int, moves: Iterable[int]) -> None:
        """Share so much work evenly among some moves, on all cores."""
        chosen = list(dict.fromkeys(moves))
        each = max(_PILOTS, int(decisions / self._cost / len(chosen)))
        size = min(MOST_PLAYOUTS, -(-each // _cores()))
        pieces = [
            (move, len(self.wins[move]) + done, min(size, each - done))
            for move in chosen
            for done in range(0, each, size)
        ]
        with ThreadPoolExecutor(_cores()) as threads:
            for played in threads.map(self._play, pieces):
                for results, new in ((self.wins, played.wins), (self.leads, played.leads)):
                    results[played.move] = np.append(results[played.move], np.array(new)[: played.count])

    def _play(self, piece: tuple[int, int, int]) -> Playouts:
        live, playouts = self._live, Playouts.aligned()
        playouts.move, playouts.first, playouts.count = piece
        playouts.key, playouts.kept = self._key, self._kept
        if play_out(live.table, live.rules, self._strategy.copy(), playouts) < playouts.count:
            raise GameError(f"a playout of {live.name(playouts.move)!r} did not come to an end")
        return playouts
