"""A move is one number: its kind, a subject and a detail. docs/moves.md gives their names.

Runs store their choices by the order of these numbers, so a change must keep the order of the existing moves.

The `offer` functions add moves to a list. They never branch on what is legal, which is hard to predict.
"""

from simcore.anachrony.names import EVERY_WORKER
from simcore.anachrony.state import Moves
from simcore.jit import kernel
from simcore.jit.lanes import FOUR, PLACES, Lanes, Numbers, block, constant, joined, put, put_members
from simcore.jit.primitives import BitSet, all_if, bit_if, each, has, lowest, size, span, spread
from simcore.jit.record import BLOCK

# Kind, and what the subject and the detail are.
PASS = 0
SKIP = 1
PLACE = 2  # space, Worker
USE = 3  # item, its spot or LEADER_SPOT
FORCE = 4
FREE_SUPPLY = 5
KEEP = 6  # Endgame card
BUY = 7  # Energy Cores
SELL = 8  # Energy Cores
POWER = 9  # index in the board's plans
WARP = 10  # bit set of tiles
OPTION = 11  # option, its number from 1
TIMES = 12  # payments
FOCUS = 13  # Era
REPAY = 14  # Warp tile
RETURN = 15  # Warp tile
GAIN = 16  # Resource
PAY = 17  # Resource
DISCOUNT = 18  # Resource or ANY
LOSE_ACTIVE = 19  # Worker
LOSE_TIRED = 20  # Worker
REMOVE = 21  # a Paradox
BUILD = 22  # item
SPOT = 23  # spot
GIVE_UP = 24  # item, its spot
ACTION = 25  # Capital Action
ENLIST = 26  # Worker from the Recruit pool
BONUS = 27  # Worker whose Recruit bonus it is
SET_SHAPE = 28  # shape
SET_ICON = 29  # icon
SET_BOTH = 30  # Breakthrough
REROLL_SHAPE = 31
REROLL_ICON = 32
TAKE = 33  # Breakthrough
SPEND = 34  # Breakthrough
DIG = 35  # Resource from the Mine pool
COPY = 36  # item
HIRE = 37  # Worker
SUFFER = 38  # Anomaly tile, as an item
COVER = 39  # Exosuit slot
LEAVE = 40  # Worker that stays Tired
SWAP = 41  # Resource or ANY, for which Water is paid

LEADER_SPOT = 12  # also for any card's trigger

# Sixteen placements fill the lanes:   space   0 0 0 0 1 1 1 1 2 2 2 2 3 3 3 3
#                                      Worker  0 1 2 3 0 1 2 3 0 1 2 3 0 1 2 3
SPACE_OF_LANE, WORKER_OF_LANE = PLACES >> 2, PLACES & 3
FIRST_OF_SPACE = constant(range(0, 32, 4))  # in half a set of `placements`


# Only the next five functions know the bits of a move:  | detail: 16 and up | subject: 6-15 | kind: 0-5 |
@kernel
def move_of(kind: int, subject: int = 0, detail: int = 0) -> int:
    return kind | subject << 6 | detail << 16


@kernel
def moves_of(kind: int, subjects: Lanes, details: Numbers) -> Lanes:
    return kind | subjects << 6 | details << 16


@kernel
def kind_of(move: Numbers) -> Numbers:
    return move & span(0, 6)


@kernel
def subject_of(move: Numbers) -> Numbers:
    return move >> 6 & span(0, 10)


@kernel
def detail_of(move: int) -> int:
    return move >> 16


@kernel
def offer(moves: Moves, kind: int, subject: int = 0, detail: int = 0) -> None:
    moves.moves[moves.count] = move_of(kind, subject, detail)
    moves.count += 1


@kernel
def offer_if(moves: Moves, legal: bool, kind: int, subject: int = 0, detail: int = 0) -> None:
    moves.moves[moves.count] = move_of(kind, subject, detail)
    moves.count += legal


@kernel
def offer_lanes(moves: Moves, offered: Lanes, legal: BitSet) -> None:
    """Offer the moves in the lanes of a bit set."""
    count = moves.count
    put_members(moves.moves, count, offered, legal)
    moves.count = count + size(legal)


@kernel
def offer_each(moves: Moves, kind: int, subjects: BitSet) -> None:
    """Offer one move for each member of a bit set of the subjects 0 to 15."""
    offer_lanes(moves, moves_of(kind, PLACES, 0), subjects)


@kernel
def offer_few(moves: Moves, kind: int, subjects: BitSet) -> None:
    """As `offer_each`, but faster, for the subjects 0 to 3, such as Workers or Resources."""
    offer_lanes(moves, moves_of(kind, FOUR, 0), subjects)


@kernel
def offer_space(moves: Moves, space: int, workers: BitSet) -> None:
    """Offer a space to each Worker of a bit set."""
    offer_lanes(moves, moves_of(PLACE, FOUR * 0 + space, FOUR), workers)
    moves.spaces |= bit_if(workers != 0, space)
    moves.workers[space] = workers


@kernel
def placements(spaces: BitSet, workers: BitSet) -> BitSet:
    """Each of the Workers on each of the spaces, of the first sixteen. A member is `space * 4 + worker`."""
    last = BLOCK - 1  # apart, since a compiled product must not reach the sign bit
    return spread(spaces & span(0, last)) * workers | (workers & all_if(has(spaces, last))) << last * 4


@kernel
def offer_placements(moves: Moves, legal: BitSet) -> None:
    for quarter in each(4):
        offered = moves_of(PLACE, SPACE_OF_LANE + 4 * quarter, WORKER_OF_LANE)
        offer_lanes(moves, offered, legal >> BLOCK * quarter & span(0, BLOCK))
    workers = joined((legal & span(0, 32)) >> FIRST_OF_SPACE, legal >> 32 >> FIRST_OF_SPACE) & EVERY_WORKER
    moves.spaces |= workers != 0
    put(moves.workers, workers)


@kernel
def place_of(moves: Moves, move: int) -> int:
    """Where a move stands in the list, or else a place past its end."""
    for first in range(0, moves.count, BLOCK):
        found = block(moves.moves, first) == move
        if found:
            return first + lowest(found)
    return moves.count


@kernel
def withdraw_all(moves: Moves) -> None:
    moves.count = moves.spaces = 0
