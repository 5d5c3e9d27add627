"""Getting a mind ready to play by a network."""

import ctypes
import functools

from simcore.anachrony.mind import Mind
from simcore.anachrony.play.engine import advance
from simcore.anachrony.rulebook import Rulebook
from simcore.jit.primitives import overlay
from strategies.learned.building import Reading, common_tables
from strategies.learned.lookahead import Foresight, choose_by_looking_ahead
from strategies.learned.network import Network
from strategies.learned.player import choose_by_network
from strategies.learned.tables import Tables


@functools.lru_cache(maxsize=8)
def _tables(network: Network, rulebook: Rulebook) -> list[Tables]:
    """By side of the boards. All seats and threads share them."""
    weights = network.weights()
    return [Reading(rulebook.pack(side)).complete(common_tables(weights), weights) for side in "ab"]


def seat_network(network: Network, playouts: int, rulebook: Rulebook, mind: Mind) -> None:
    for side, tables in enumerate(_tables(network, rulebook)):
        mind.tables[side] = ctypes.addressof(tables)
        mind.keep(tables)
    mind.choose = mind.playout = choose_by_network.address
    if playouts:
        overlay(mind.scratch, Foresight).playouts = playouts
        mind.choose, mind.advance = choose_by_looking_ahead.address, advance.address
