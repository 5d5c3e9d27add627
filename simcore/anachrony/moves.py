"""A move is one number: its kind, a subject and a detail. docs/moves.md gives their names."""

from simcore.anachrony.state import Moves
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, Numbers, constant, pick, put, put_members
from simcore.jit.primitives import size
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

LEADER_SPOT = 12


@kernel
def move_of(kind: int, subject: int = 0, detail: int = 0) -> int:
    return kind | subject << 6 | detail << 16


SUBJECTS = constant(move_of(0, subject) for subject in range(BLOCK))
FEW_SUBJECTS = constant(move_of(0, subject) for subject in range(4))
WORKERS = constant(move_of(0, 0, worker) for worker in range(4))

# Four spaces with four Workers each.
FOURS = constant(space for space in range(4) for _ in range(4))
WORKER_BITS = constant(1 << worker for _ in range(4) for worker in range(4))
PLACINGS = constant(move_of(0, space, worker) for space in range(4) for worker in range(4))


@kernel
def kind_of(move: Numbers) -> Numbers:
    return move & 63


@kernel
def subject_of(move: Numbers) -> Numbers:
    return move >> 6 & 1023


@kernel
def detail_of(move: int) -> int:
    return move >> 16


@kernel
def offer(moves: Moves, kind: int, subject: int = 0, detail: int = 0) -> None:
    moves.moves[moves.count] = move_of(kind, subject, detail)
    moves.count += 1


@kernel
def offer_if(moves: Moves, legal: bool, kind: int, subject: int = 0, detail: int = 0) -> None:
    """Like the other ways to offer, this has no branch for the processor to mispredict."""
    moves.moves[moves.count] = move_of(kind, subject, detail)
    moves.count += legal


@kernel
def offer_lanes(moves: Moves, offered: Lanes, legal: int) -> None:
    """Offer the moves in the lanes of a bit set."""
    count = moves.count
    put_members(moves.moves, count, offered, legal)
    moves.count = count + size(legal)


@kernel
def offer_each(moves: Moves, kind: int, subjects: int) -> None:
    """Offer one move for each member of a bit set of the subjects 0 to 15."""
    offer_lanes(moves, move_of(kind) + SUBJECTS, subjects)


@kernel
def offer_few(moves: Moves, kind: int, subjects: int) -> None:
    """The same for the subjects 0 to 3, such as Workers or Resources."""
    offer_lanes(moves, move_of(kind) + FEW_SUBJECTS, subjects)


@kernel
def offer_space(moves: Moves, space: int, workers: int) -> None:
    """Offer a space to each Worker of a bit set."""
    offer_lanes(moves, move_of(PLACE, space) + WORKERS, workers)
    moves.spaces |= (workers != 0) << space
    moves.workers[space] = workers


@kernel
def offer_four_spaces(moves: Moves, first: int, workers: Lanes) -> None:
    offer_lanes(moves, move_of(PLACE, first) + PLACINGS, workers & WORKER_BITS != 0)


@kernel
def offer_spaces(moves: Moves, workers: Lanes) -> None:
    """Offer each of the first sixteen spaces to the Workers in its lane."""
    offer_four_spaces(moves, 0, pick(workers, FOURS))
    offer_four_spaces(moves, 4, pick(workers, FOURS + 4))
    offer_four_spaces(moves, 8, pick(workers, FOURS + 8))
    offer_four_spaces(moves, 12, pick(workers, FOURS + 12))
    moves.spaces |= workers != 0
    put(moves.workers, workers)


@kernel
def withdraw_all(moves: Moves) -> None:
    moves.count = moves.spaces = 0
