"""The heuristic's records: its weights as a mind holds them, and its scratch paper."""

import ctypes

from simcore.anachrony import names as n
from simcore.anachrony.state import MAX_MOVES, Player
from simcore.jit import kernel
from simcore.record import Record, Row, Short, Wide, row
from strategies.heuristic.weights import Weights

WEIGHT_COUNT = ctypes.sizeof(Weights) // ctypes.sizeof(ctypes.c_double)
MAX_FACTORS = 256

# Circumstances in which a weight can be multiplied by a factor: the first of each, plus its number.
BY_LEADER, BY_CONDITION = 0, n.LEADER_COUNT
BY_SIDE_B = BY_CONDITION + n.MAX_CONDITIONS
BY_PLAYERS = BY_SIDE_B + len(n.PATHS)

# Tiers of the worth of goods. In each, a good earns a price for each unit up to a cap.
PLAIN, FEW, SEVERAL, UPKEEP, OWED, REQUIRED, MATCHED, UNMATCHED, CARD, TARGET = range(0, 80, 8)
TIER_PLACES = TARGET + 8

WORTHLESS = -1e9


class WeightRow(Record):
    values: Row[float] = row(WEIGHT_COUNT)


class Tuning(Record):
    """What lies in a mind's weights."""

    early: WeightRow
    late: WeightRow
    last: WeightRow
    factor_count: int
    factors: Row[float] = row(MAX_FACTORS)
    factor_circumstances: Row[Short] = row(MAX_FACTORS)
    factor_weights: Row[Short] = row(MAX_FACTORS)
    playouts: int  # for search, in a decision


class Unit(Record):
    goods: Row[int] = row(8)


class Plan(Record):
    """One seat's view of the game."""

    caps: Row[float] = row(TIER_PLACES)
    prices: Row[float] = row(TIER_PLACES)

    # The stage, kept for as long as its keys stay the same.
    circumstances: Wide
    stage: Wide
    future: float  # Eras expected after this one
    last: float  # the chance that this Era is the last
    w: Weights
    factors: WeightRow
    price: Row[float] = row(8)  # of goods, whatever the player holds
    later_effects: Row[float] = row(n.EFFECT_KINDS)
    known_items: Row[Wide] = row(n.SUPERPROJECT_DECK + 1)
    item_once: Row[float] = row(n.FIRST_LEADER)
    item_each_era: Row[float] = row(n.FIRST_LEADER)
    mean_roll: float
    units: Row[Unit] = row(n.VP)  # one of each good
    lacking_price: Row[float] = row(8)  # how far off a build is for want of each good

    # The outlook, made for each decision.
    more: Row[float] = row(n.COUNT_KINDS)  # what one more of each of COUNTS adds to Evacuation and cards
    fewer: Row[float] = row(n.COUNT_KINDS)  # and what one fewer takes away
    prize: float  # the Evacuation still to be won
    steps_missing: int
    held: float  # the worth of the player's goods
    next_unit: Row[float] = row(4)  # of each Resource
    best_ore: float
    cheapest_ore: float
    crew_short: int  # powered Exosuits less Active Workers
    staff_short: int  # the same with the unused buildings too
    worker_worth: Row[float] = row(4)
    placing: Row[float] = row(12)  # the cost of placing, at fate * 4 + worker
    row_worth: Row[float] = row(n.ROW_COUNT)
    ready_eras: int  # bit set of those whose Superproject has its Breakthroughs
    target_rank: float  # of the build to save for
    target_unit: float
    target_bill: Row[int] = row(8)
    target_caps: Row[float] = row(8)  # its tier again, alone
    target_prices: Row[float] = row(8)
    shape_worth: Row[float] = row(n.SHAPE_COUNT)  # for a Superproject
    shape_hope: Row[float] = row(n.SHAPE_COUNT)  # from the chance of the very icon that one needs
    exact_worth: Row[float] = row(n.BREAKTHROUGH_KINDS)  # beyond its shape's


class Scratch(Record):
    """What lies at the start of a mind's scratch space."""

    plans: Row[Plan] = row(n.MAX_PLAYERS)
    able: Row[int] = row(n.SPACE_COUNT)  # by space, the Workers that may go there
    sums: Row[float] = row(10)  # the worth of each number of Exosuits or Warp tiles
    tiles: Row[float] = row(n.WARP_TILE_COUNT)
    rival: Player
    count: int  # the moves worth a thought, and their scores
    best: int
    moves: Row[int] = row(MAX_MOVES)
    scores: Row[float] = row(MAX_MOVES)


@kernel
def consider(scratch: Scratch, move: int, score: float) -> None:
    place = scratch.count
    scratch.moves[place] = move
    scratch.scores[place] = score
    scratch.best = place if score > scratch.scores[scratch.best] else scratch.best
    scratch.count = place + 1


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
