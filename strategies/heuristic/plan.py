"""The heuristic's records: its weights as a mind holds them, and its scratch paper."""

import ctypes

from simcore.anachrony import names as n
from simcore.anachrony.state import MAX_MOVES, Player
from simcore.jit import kernel
from simcore.record import Record, Row, Short, Wide, row
from strategies.heuristic.weights import Weights

WEIGHT_COUNT = ctypes.sizeof(Weights) // ctypes.sizeof(ctypes.c_double)
MAX_FACTORS = 1024

# Circumstances in which a weight can be multiplied by a factor: the first of each, plus its number.
BY_LEADER, BY_CONDITION = 0, n.LEADER_COUNT
BY_SIDE_B = BY_CONDITION + n.MAX_CONDITIONS
BY_PLAYERS = BY_SIDE_B + len(n.PATHS)

# Tiers of the worth of goods. In each, a good earns a price for each unit up to a cap.
PLAIN, FEW, SEVERAL, UPKEEP, OWED, REQUIRED, MATCHED, UNMATCHED, CARD, TARGET = range(0, 80, 8)
TIER_PLACES = TARGET + 8

# The builds that a player may save for: the next building of each row, then two Superprojects.
READY_AIM, UNREADY_AIM, AIM_COUNT = range(n.ROW_COUNT, n.ROW_COUNT + 3)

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


class Untargeted(Record):
    """Every tier but the last."""

    values: Row[float] = row(TARGET)


class Aim(Record):
    bill: Row[int] = row(8)
    profit: float


class Plan(Record):
    """One seat's view of the game."""

    caps: Row[float] = row(TIER_PLACES)
    prices: Row[float] = row(TIER_PLACES)

    # The stage, kept for as long as its keys stay the same.
    circumstances: Wide
    era: int
    quarters: int  # the chance that this Era is the last
    future: float  # Eras expected after this one
    last: float  # the chance that this Era is the last
    w: Weights
    factors: WeightRow
    price: Row[float] = row(8)  # of goods, whatever the player holds
    later_price: Row[float] = row(8)
    later_effects: Row[float] = row(n.EFFECT_KINDS)
    later_abilities: Row[float] = row(n.ABILITY_KINDS)
    known_items: Row[Wide] = row(n.SUPERPROJECT_DECK + 1)
    item_once: Row[float] = row(n.FIRST_LEADER)  # when it is built
    item_each_era: Row[float] = row(n.FIRST_LEADER)
    debts: Row[float] = row(n.WARP_TILE_COUNT)  # the cost of a tile that is out, apart from its rolls
    mean_roll: float
    dearer_hexes: int  # bit set of those that give no more than the hexes above, and cost no less
    units: Row[Unit] = row(n.VP)  # one of each good
    one_each: Row[int] = row(8)
    tile_goods: Row[int] = row(8)  # what each Warp tile of goods shows
    lacking_price: Row[float] = row(8)  # how far off a build is for want of each good
    card_stakes: Row[float] = row(n.ENDGAME_COUNT)

    # The stock. `outlook.py` says when each part is taken again.
    board_key: Wide
    tracks_key: Wide
    offer_key: Wide
    rivals_most: Row[int] = row(n.ENDGAME_COUNT)  # of what each Endgame card counts
    counted_goods: Row[int] = row(2)  # goods that the Evacuation's bonus counts, or else ANY
    more: Row[float] = row(n.COUNT_KINDS)  # what one more of each of COUNTS adds to Evacuation and cards
    fewer: Row[float] = row(n.COUNT_KINDS)  # and what one fewer takes away
    prize: float  # the Evacuation still to be won
    steps_missing: int
    water_card: float  # what is at stake for the most Water
    worker_worth: Row[float] = row(4)  # of one more, apart from its work in this Era
    worker_loss: Row[float] = row(4)
    row_liking: Row[float] = row(n.ROW_COUNT)
    row_share: Row[float] = row(n.ROW_COUNT)  # of an item's profit per use
    row_worth: Row[float] = row(n.ROW_COUNT)  # of the best building on offer
    stack_items: Row[int] = row(2 * n.ROW_COUNT)  # the buildings on offer when they were last weighed
    stack_worth: Row[float] = row(2 * n.ROW_COUNT)
    open_rows: int
    superproject_worth: Row[float] = row(n.MAX_ERAS + 2)  # by Era, for those that are ready
    ready_eras: int  # bit set of those whose Superproject has its Breakthroughs
    aims: Row[Aim] = row(AIM_COUNT)
    shape_worth: Row[float] = row(n.SHAPE_COUNT)  # of one more Breakthrough
    shape_hope: Row[float] = row(n.SHAPE_COUNT)  # from the chance of the very icon that one needs
    exact_worth: Row[float] = row(n.BREAKTHROUGH_KINDS)  # beyond its shape's
    relief_known: bool
    relief: Row[float] = row(n.WARP_TILE_COUNT)  # of repaying a tile, before what is sent back

    # The prices, set for each decision.
    unlock: float  # the share of an aim's profit that goods earn by covering its bill
    held: float  # the worth of the player's goods
    next_unit: Row[float] = row(8)
    last_unit: Row[float] = row(8)  # what losing one does to that worth
    crew_short: int  # powered Exosuits less Active Workers
    staff_short: int  # the same with the unused buildings too
    repaying_known: bool
    repaying: Row[float] = row(16)  # the profit of repaying each tile by Time Travel
    placing: Row[float] = row(12)  # the cost of placing, at fate * 4 + worker
    fallback: float  # what an Exosuit can earn on a space that is never full
    worker: int  # the one that was last found best for a space
    focus_gain: float  # what the trip last weighed does for a Superproject
    spare: Row[float] = row(8)  # room for a sum in progress


class Scratch(Record):
    """What lies at the start of a mind's scratch space."""

    plans: Row[Plan] = row(n.MAX_PLAYERS)
    sums: Row[float] = row(10)  # the worth of each number of Exosuits or Warp tiles
    tiles: Row[float] = row(n.WARP_TILE_COUNT + 1)
    completing: Row[int] = row(AIM_COUNT)
    rival: Player
    count: int  # the moves worth a thought, and their scores
    best: int
    top: float
    moves: Row[int] = row(MAX_MOVES)
    scores: Row[float] = row(MAX_MOVES)


@kernel
def consider(scratch: Scratch, move: int, score: float) -> None:
    place, best, top = scratch.count, scratch.best, scratch.top
    scratch.moves[place], scratch.scores[place] = move, score
    scratch.best, scratch.top = place if score > top else best, max(top, score)
    scratch.count = place + 1


@kernel
def forget_outlooks(scratch: Scratch) -> None:
    """For a position that does not follow from the last one weighed."""
    for seat in range(n.MAX_PLAYERS):
        scratch.plans[seat].era = 0


@kernel
def priority(profit: float, haste: float) -> float:
    return min(profit, 0.0) + max(profit, 0.0) * max(haste, 0.01)


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
