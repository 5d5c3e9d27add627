"""The heuristic's records: its weights as a strategy holds them, and its scratch paper."""

import ctypes

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Costs
from simcore.anachrony.state import MAX_MOVES, Player
from simcore.jit import kernel
from simcore.jit.record import BLOCK, Real, Record, Row, Short, Wide, row
from strategies.heuristic.weights import Weights

WEIGHT_COUNT = ctypes.sizeof(Weights) // ctypes.sizeof(ctypes.c_float)
MAX_FACTORS = 1024

# Circumstances in which a weight can be multiplied by a factor: the first of each, plus its number.
BY_LEADER, BY_CONDITION = 0, n.LEADER_COUNT
BY_SIDE_B = BY_CONDITION + n.MAX_CONDITIONS
BY_PLAYERS = BY_SIDE_B + len(n.PATHS)
CIRCUMSTANCES = BY_PLAYERS + n.MAX_PLAYERS + 1

# Tiers of the worth of goods. The first four come from goals, and the last three are for Water alone.
OWED, REQUIRED, MATCHED, UNMATCHED, FEW, TARGET, SEVERAL, UPKEEP, CARD, TIER_COUNT = range(10)

UNKNOWN = -2  # in the place of an item


class WeightRow(Record):
    values: Row[Real] = row(WEIGHT_COUNT)


class Tuning(Record):
    """What lies in a strategy's weights."""

    early: WeightRow
    late: WeightRow
    last: WeightRow
    first_factors: Row[Short] = row(CIRCUMSTANCES)  # where those of each circumstance begin and end
    factor_ends: Row[Short] = row(CIRCUMSTANCES)
    factors: Row[Real] = row(MAX_FACTORS)
    factor_weights: Row[Short] = row(MAX_FACTORS)
    playouts: int  # for search, in a decision


class Tier(Record):
    """Each good earns a price for each unit up to a cap."""

    caps: Row[Real] = row(8)
    prices: Row[Real] = row(8)


class Builds(Record):
    """What could be built: the eight stacks, then the Superprojects from the next Era's backwards."""

    items: Row[int] = row(BLOCK)
    fleeting: Row[int] = row(BLOCK)  # 1 if `once` depends much on the position
    vp: Row[Real] = row(BLOCK)
    once: Row[Real] = row(BLOCK)  # what it gives when it is built
    each_era: Row[Real] = row(BLOCK)
    staff: Row[Real] = row(BLOCK)  # 1 if it takes a Worker
    ranges: Row[Real] = row(BLOCK)
    shapes: Row[int] = row(BLOCK)  # as in an `Item`, as are the next two
    shape_counts: Row[int] = row(BLOCK)
    breakthroughs: Row[int] = row(BLOCK)
    costs: Costs


class Plan(Record):
    """One seat's view of the game. `outlook.py` says when each part is worked out again."""

    # For the game.
    required: Row[Real] = row(2 * BLOCK)  # by the Evacuation's condition, of each of COUNTS
    bonus_per: Row[Real] = row(2 * BLOCK)

    # For the stage.
    later_effects: Row[Real] = row(2 * BLOCK)  # what each is worth in an Era to come
    later_abilities: Row[Real] = row(2 * BLOCK)
    debts: Row[Real] = row(BLOCK)  # the cost of each Warp tile that is out, apart from its rolls
    likings: Row[Real] = row(BLOCK)  # by space, as are the next four
    haste: Row[Real] = row(BLOCK)
    favoured: Row[int] = row(BLOCK)  # the Workers that get more there
    motivated: Row[int] = row(BLOCK)
    waters: Row[int] = row(BLOCK)  # what it gives; in Trade's place, what Purify gives the favoured
    plain: Row[Real] = row(8)  # what each unit of a good is worth, below all tiers
    price: Row[Real] = row(8)  # and about what with them, whatever the player holds
    later_price: Row[Real] = row(8)
    card_stakes: Row[Real] = row(n.ENDGAME_COUNT)

    # The stock.
    tiers: Row[Tier] = row(TIER_COUNT)
    more: Row[Real] = row(2 * BLOCK)  # what one more of each of COUNTS adds to Evacuation and cards
    fewer: Row[Real] = row(2 * BLOCK)  # and what one fewer takes away
    rivals_most: Row[int] = row(n.ENDGAME_COUNT)  # of what each Endgame card counts
    worker_worth: Row[Real] = row(4)  # of one more, apart from its work in this Era
    worker_loss: Row[Real] = row(4)

    # The builds.
    builds: Builds
    build_worth: Row[Real] = row(BLOCK)  # of those that lack nothing but goods and Workers
    desires: Row[Real] = row(BLOCK)  # for the last Breakthrough that each of the others lacks
    spot_costs: Row[Real] = row(4)  # by row: what is lost by putting something other than a building there
    shape_worth: Row[Real] = row(4)  # of one more Breakthrough, Evacuation and cards aside
    target: Row[int] = row(8)  # the bill of the build that the player saves for

    # For the decision.
    next_unit: Row[Real] = row(8)  # of each good but Water
    last_unit: Row[Real] = row(8)  # what losing one does
    water: Row[Real] = row(BLOCK)  # the worth of each small change
    steady: Row[Real] = row(8)  # the last unit's worth from goals and its plain price
    using: Row[Real] = row(4)  # the cost of placing each Worker
    tiring: Row[Real] = row(4)  # the same if it comes back Tired
    repaying: Row[Real] = row(BLOCK)  # the profit of repaying each tile by Time Travel
    building: Row[Real] = row(BLOCK)  # the profit of each build, as it was last weighed

    w: Weights
    factors: WeightRow
    circumstances: Wide
    bonus_terms: int  # bit set of COUNTS
    counted_goods: Row[int] = row(2)  # goods that the Evacuation's bonus counts, or else ANY
    mean_roll: float
    rising_tolls: int  # bit set of the hexes that cost no less than those above

    era: int  # 0 if nothing is known
    quarters: int  # the chance that this Era is the last
    last: float  # the same as a share
    future: float  # Eras expected after this one
    discount: float  # a favoured Worker's, on a Construct
    owed: float  # the worth of holding what one Warp tile asks

    board_key: Wide
    builds_key: Wide
    tracks_key: Wide
    prize: float  # the Evacuation still to be won
    steps_missing: int
    water_card: float  # what is at stake for the most Water
    supply_cost: int
    morale_gain: float
    standing_tiles: int  # the open tiles when the next was weighed
    standing: float  # what the standings make of ending the game

    ready: int  # bit set of the builds that have `build_worth`
    ready_eras: int  # bit set of the Eras whose Superprojects are ready and look worth their cost
    target_profit: float
    research: float  # setting the best shape
    sure_research: float  # setting both dice

    active: int
    tired: int
    crew_short: int  # powered Exosuits less Active Workers
    staff_short: int  # the same with the unused buildings too
    repaying_known: bool
    worker: int  # the one that was last found best for a space
    focus_gain: float  # what the trip last weighed does for a Superproject


class Scratch(Record):
    """What lies at the start of a strategy's scratch space."""

    plans: Row[Plan] = row(n.MAX_PLAYERS)
    rival: Player
    thorough: bool  # score the other moves too when the choice is plain
    count: int  # the moves worth a thought, and their scores
    best: int
    top: float
    moves: Row[int] = row(MAX_MOVES)
    scores: Row[Real] = row(MAX_MOVES)


@kernel
def forget_outlooks(scratch: Scratch) -> None:
    """For a position that does not follow from the last one weighed."""
    for seat in range(n.MAX_PLAYERS):
        scratch.plans[seat].era = 0
