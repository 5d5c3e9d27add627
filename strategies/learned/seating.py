"""Getting a strategy ready to play by a network."""

import ctypes
import functools

from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.play.engine import advance
from simcore.anachrony.rulebook import Rulebook
from simcore.jit.primitives import overlay
from strategies.learned.building import Reading, common_tables
from strategies.learned.lookahead import Foresight, choose_by_looking_ahead
from strategies.learned.network import Network
from strategies.learned.player import choose_by_network
from strategies.learned.tables import Tables, View


@functools.lru_cache(maxsize=8)
def _tables(network: Network, rulebook: Rulebook) -> list[Tables]:
    """By side of the boards. All seats and threads share them."""
    weights = network.weights()
    return [
        Reading(rulebook.pack(side)).complete(common_tables(weights, Tables.aligned()), weights)
        for side in "ab"
    ]


def seat_network(network: Network, playouts: int, rulebook: Rulebook, strategy: StrategyState) -> None:
    for side, tables in enumerate(_tables(network, rulebook)):
        strategy.tables[side] = ctypes.addressof(tables)
        strategy.keep(tables)
    strategy.choose = strategy.playout = choose_by_network.address
    strategy.kept = strategy.stride = ctypes.sizeof(View)
    strategy.forgetful = True
    if playouts:
        overlay(strategy.scratch, Foresight).playouts = playouts
        strategy.choose, strategy.advance = choose_by_looking_ahead.address, advance.address
