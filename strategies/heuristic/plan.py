"""The heuristic's records: its weights as a strategy holds them, and its working memory."""

import ctypes

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Costs
from simcore.anachrony.state import MAX_MOVES, Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import Numbers
from simcore.jit.primitives import BitSet, WideSet, span
from simcore.jit.record import BLOCK, Real, Record, Row, Short, Wide, row
from strategies.heuristic.weights import Weights

WEIGHT_COUNT = ctypes.sizeof(Weights) // ctypes.sizeof(ctypes.c_float)
MAX_FACTORS = 1024

# Circumstances in which a weight can be multiplied by a factor. A Leader's is BY_LEADER + its number.
BY_LEADER, BY_CONDITION = 0, n.MAX_LEADERS
BY_SIDE_B = BY_CONDITION + n.MAX_CONDITIONS
BY_PLAYERS = BY_SIDE_B + len(n.PATHS)
CIRCUMSTANCES = BY_PLAYERS + n.MAX_PLAYERS + 1

# Why a good may be worth more than its plain price. Each reason is a `Tier`.
#     OWED       a Warp tile asks it back           FEW       the first few are always useful
#     REQUIRED   the Evacuation requires it         TARGET    the build that the player saves for takes it
#     MATCHED    it completes an Evacuation bonus   SEVERAL   Water only: so are the next few
#     UNMATCHED  it may do so later                 UPKEEP    Water only: the next Supply takes it
#                                                   CARD      Water only: the Endgame card counts it
OWED, REQUIRED, MATCHED, UNMATCHED, FEW, TARGET, SEVERAL, UPKEEP, CARD, TIER_COUNT = range(10)

UNKNOWN = -2  # in `Builds.items`: the lane must be appraised again


class WeightRow(Record):
    values: Row[Real] = row(WEIGHT_COUNT)


class Tuning(Record):
    """The layout of `StrategyState.weights`: each weight for three stages of the game, and the factors."""

    early: WeightRow
    late: WeightRow
    last: WeightRow
    first_factors: Row[Short] = row(CIRCUMSTANCES)  # by circumstance, where its factors begin
    factor_ends: Row[Short] = row(CIRCUMSTANCES)
    factors: Row[Real] = row(MAX_FACTORS)
    factor_weights: Row[Short] = row(MAX_FACTORS)  # the weight that each factor multiplies
    playouts: int  # for search, in a decision


class Tier(Record):
    """Each good earns a price for each unit up to a cap."""

    caps: Row[Real] = row(8)
    prices: Row[Real] = row(8)


class Builds(Record):
    """The "builds": the buildings and Superprojects on offer, one in each lane.

    | 0-3 primary stacks | 4-7 secondary stacks | 8 next Era's Superproject | 9 this Era's | 10-15 earlier |
    """

    items: Row[int] = row(BLOCK)
    fleeting: Row[int] = row(BLOCK)  # 1 if `once` depends much on the position
    vp: Row[Real] = row(BLOCK)
    once: Row[Real] = row(BLOCK)  # what it gives when it is built
    each_era: Row[Real] = row(BLOCK)
    staff: Row[Real] = row(BLOCK)  # 1 if it takes a Worker
    ranges: Row[Real] = row(BLOCK)
    shapes: Row[int] = row(BLOCK)  # `shapes`, `shape_counts` and `breakthroughs` are as in an `Item`
    shape_counts: Row[int] = row(BLOCK)
    breakthroughs: Row[int] = row(BLOCK)
    costs: Costs


NEXT_ERAS, PRESENT = 8, 9  # the lanes of two Superprojects
STACKS, SUPERPROJECTS = span(0, NEXT_ERAS), span(NEXT_ERAS, BLOCK)


class Plan(Record):
    """One seat's view of the game. `outlook.py` says when each part is worked out again."""

    # Fixed for the game: the Evacuation condition, as an amount of each of COUNTS.
    required: Row[Real] = row(2 * BLOCK)
    bonus_per: Row[Real] = row(2 * BLOCK)

    # Fixed for a stage: an Era, and a belief that it is the last.
    later_effects: Row[Real] = row(2 * BLOCK)  # what each is worth in an Era to come
    later_abilities: Row[Real] = row(2 * BLOCK)
    debts: Row[Real] = row(BLOCK)  # the cost of each Warp tile that is out, apart from its rolls
    likings: Row[Real] = row(BLOCK)  # by space, a worth beyond what it gives
    haste: Row[Real] = row(BLOCK)  # by space: see `scores.priority`
    favoured: Row[BitSet] = row(BLOCK)  # by space, the Workers that get more there
    motivated: Row[BitSet] = row(BLOCK)  # by space, the Workers that stay Motivated there
    waters: Row[int] = row(BLOCK)  # by space, the Water gained; Trade's lane has Purify's with its bonus
    plain: Row[Real] = row(8)  # what each unit of a good is worth, below all tiers
    price: Row[Real] = row(8)  # a typical worth with the tiers, whatever the player holds
    later_price: Row[Real] = row(8)
    card_stakes: Row[Real] = row(n.ENDGAME_COUNT)

    # Renewed by `outlook.take_stock`.
    tiers: Row[Tier] = row(TIER_COUNT)
    more: Row[Real] = row(2 * BLOCK)  # what one more of each of COUNTS adds to Evacuation and cards
    fewer: Row[Real] = row(2 * BLOCK)  # and what one fewer takes away
    rivals_most: Row[int] = row(n.ENDGAME_COUNT)  # of what each Endgame card counts
    worker_worth: Row[Real] = row(4)  # of one more, apart from its work in this Era
    worker_loss: Row[Real] = row(4)

    # Renewed by `outlook.look_at_builds`.
    builds: Builds
    build_worth: Row[Real] = row(BLOCK)  # of those that lack nothing but goods and Workers
    desires: Row[Real] = row(BLOCK)  # for the last Breakthrough that each of the others lacks
    spot_costs: Row[Real] = row(4)  # by row: what is lost by putting something other than a building there
    shape_worth: Row[Real] = row(4)  # of one more Breakthrough, Evacuation and cards aside
    target: Row[int] = row(8)  # the bill of the build that the player saves for

    # Renewed for each decision.
    next_unit: Row[Real] = row(8)  # the worth of gaining one of each good but Water
    last_unit: Row[Real] = row(8)  # the worth, below zero, of losing one
    water: Row[Real] = row(BLOCK)  # the worth of each small change
    steady: Row[Real] = row(8)  # the last unit's worth without the tiers FEW and TARGET
    stakes: Row[Real] = row(2 * BLOCK)  # by event, what the player's triggers make of it
    using: Row[Real] = row(4)  # the cost of placing each Worker
    tiring: Row[Real] = row(4)  # the same if it comes back Tired
    repaying: Row[Real] = row(BLOCK)  # the profit of repaying each tile by Time Travel
    building: Row[Real] = row(BLOCK)  # the profit of each build, as it was last weighed

    w: Weights
    factors: WeightRow
    circumstances: WideSet
    bonus_terms: BitSet  # the COUNTS that the Evacuation's bonus counts
    counted_goods: Row[int] = row(2)  # goods that the Evacuation's bonus counts, or else ANY
    mean_roll: float
    rising_tolls: BitSet  # the hexes that cost no less than those above

    era: int  # 0 if nothing is known
    quarters: int  # the chance that this Era is the last, in quarters
    last: float  # that chance from 0 to 1
    future: float  # Eras expected after this one
    discount: float  # the worth of the Engineer's discount on a Construct
    owed: float  # the worth of holding what one Warp tile asks

    board_key: Wide  # digests of what the kept parts were worked out from
    builds_key: Wide
    tracks_key: Wide
    prize: float  # the Evacuation still to be won
    steps_missing: int  # to meet the Evacuation condition, goods aside
    water_card: float  # what is at stake for the most Water
    supply_cost: int
    morale_gain: float
    standing_tiles: int  # how many tiles were open when `standing` was worked out
    standing: float  # what the standings make of ending the game

    ready: BitSet  # the builds that have `build_worth`
    ready_eras: BitSet  # the Eras whose Superprojects are ready and look worth their cost
    target_profit: float
    research: float  # the worth of Research with the shape die set
    sure_research: float  # and with both dice set

    active: int
    tired: int
    crew_short: int  # powered Exosuits less Active Workers
    staff_short: int  # powered Exosuits and unused buildings, less Active Workers
    repaying_known: bool
    worker: int  # the one that was last found best for a space
    focus_gain: float  # what the trip last weighed does for a Superproject


class Scratch(Record):
    """What lies at the start of a strategy's scratch space."""

    plans: Row[Plan] = row(n.MAX_PLAYERS)
    rival: Player
    thorough: bool  # score every move, even when the best one is known early
    count: int  # of the `moves` that have `scores`
    best: int  # the place of the best so far
    top: float  # its score
    moves: Row[int] = row(MAX_MOVES)
    scores: Row[Real] = row(MAX_MOVES)


@kernel
def lane_of_era(table: Table, era: Numbers) -> Numbers:
    """Where an Era's Superproject is among the builds. One from very long ago is past the last lane."""
    return PRESENT + table.era - era


@kernel
def forget_outlooks(scratch: Scratch) -> None:
    """Call this before a position that does not follow from the last one weighed."""
    for seat in range(n.MAX_PLAYERS):
        scratch.plans[seat].era = 0
