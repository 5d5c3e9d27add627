"""The target: the build that the player saves goods for. Also the Breakthroughs worth researching."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.construct import fixed_discount
from simcore.anachrony.play.evacuation import total_range
from simcore.anachrony.play.payments import asked
from simcore.anachrony.play.research import EVERY_SHAPE, of_shape, shape_counts
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    PLACES,
    Lanes,
    among,
    constant,
    greater,
    having,
    highest,
    joined,
    lanes,
    lanes_of,
    lesser,
    pick,
    put,
    sizes,
    summed,
    where,
)
from simcore.jit.primitives import BitSet, all_if, bit, bit_if, each, members
from simcore.jit.record import BLOCK
from strategies.heuristic import plan as p
from strategies.heuristic.builds import builder
from strategies.heuristic.goods import NO_WORTH, set_tier
from strategies.heuristic.plan import NEXT_ERAS, PRESENT, STACKS, SUPERPROJECTS, Plan, lane_of_era
from strategies.heuristic.scores import WORTHLESS, best_lane, best_of

EXACT_ICON_CHANCE = 1.0 / 3.0  # of rolling a named icon or the wild face
RESOURCES = constant(range(n.RESOURCES))
NEXT_SHAPES, LAST_SHAPES = constant([1, 2, 0, 3]), constant([2, 0, 1, 3])  # by shape, the two others
UNLOCKING = 0.3  # what the weights `unlock` and `unlock_later` are shares of


@kernel
def reach_of(table: Table, player: Player, plan: Plan) -> Lanes:
    """By Superproject, the share of its profit that counts, given how hard it is to get Focus there."""
    w, farthest = plan.w, total_range(player)
    reach = where(PLACES <= PRESENT + farthest, w.past_superproject, NO_WORTH)
    reach = where(bit(NEXT_ERAS), w.next_superproject * (1.0 - plan.last), reach)
    return where(bit_if(not player.passed, lane_of_era(table, player.focus)), w.present_superproject, reach)


@kernel
def choose_target(table: Table, rules: Rules, player: Player, plan: Plan, roomy: BitSet) -> None:
    """Choose a build to save for, and Superprojects to research for, among those for which there is room."""
    w, worth = plan.w, lanes(plan.build_worth)
    discount = fixed_discount(rules, player, builder(player), n.NO_TILE)
    far = lanes_of(1.0, 1.0, 1.0, w.lacking_neutronium, w.lacking_water, 1.0, 0.0, 0.0)
    price, distance = NO_WORTH, NO_WORTH
    for good in each(8):
        bill = greater(asked(plan.builds.costs, good) - discount[good], 0)
        price += bill * plan.price[good]
        if good < n.VP:
            distance += greater(bill - player.assets[good], 0) * far[good]
    reach = reach_of(table, player, plan)
    profit = worth - price * w.construct_cost
    share = where(plan.ready, reach * w.ready_superproject, reach * w.unready_superproject)
    profit = where(STACKS, profit, profit * share)
    gainful = roomy & (profit > 0.0)
    lanes_of_eras = lane_of_era(table, PLACES) & 31  # a negative shift would be undefined
    plan.ready_eras = among(lanes_of_eras, gainful & plan.ready & SUPERPROJECTS)
    aim = best_lane(profit - distance * w.target_distance, gainful | bit_if(gainful == 0, 0))
    set_target(player, plan, aim, discount, profit[aim] * (gainful != 0))

    desires = greater(worth - price - distance * w.superproject_distance, 0.0) * reach
    put(plan.desires, where(roomy & ~plan.ready, greater(desires * w.research_for_superproject, 0.0), 0.0))
    weigh_breakthroughs(rules, player, plan)


@kernel
def set_target(player: Player, plan: Plan, aim: int, discount: Lanes, profit: float) -> None:
    """Put a share of a build's profit on the goods that it takes."""
    w, costs = plan.w, plan.builds.costs.amounts
    resources = lanes_of(costs[aim], costs[BLOCK + aim], costs[2 * BLOCK + aim], costs[3 * BLOCK + aim])
    others = lanes_of(
        costs[n.WATER * BLOCK + aim], costs[n.ENERGY * BLOCK + aim], costs[n.VP * BLOCK + aim], 0
    )
    bill = where(all_if(profit > 0.0), greater(joined(resources, others) - discount, 0), 0)
    units = summed(pick(greater(bill - lanes(player.assets), 0), RESOURCES))
    share = w.target * profit / (max(units, 1) + max(w.target_spread, 0.0))
    prices = share + lanes(plan.price) * w.target_flat
    put(plan.target, bill)
    set_tier(plan, p.TARGET, bill, where(bit(n.WATER), prices * w.target_water, prices))
    plan.target_profit = profit


@kernel
def keep_saving(player: Player, plan: Plan) -> None:
    """There is nothing to save for once the last Exosuit of the game is out."""
    saving = (plan.future > 0.0) | (player.deployed == 0) | (player.powered > 0)
    put(plan.tiers[p.TARGET].caps, where(all_if(saving), lanes(plan.target), 0))


@kernel
def unlocking(player: Player, plan: Plan) -> float:
    """What having all that the target takes is worth."""
    soon, later = plan.w.unlock, plan.w.unlock_later
    return UNLOCKING * plan.target_profit * (soon if player.powered > 0 else later)


@kernel
def most_by_shape(desires: Lanes, shapes: Lanes) -> Lanes:
    """For each shape, the greatest desire among the builds that have it in their bit set."""
    circle, triangle = where(having(shapes, 0), desires, 0.0), where(having(shapes, 1), desires, 0.0)
    return lanes_of(highest(circle), highest(triangle), highest(where(having(shapes, 2), desires, 0.0)), 0.0)


@kernel
def weigh_breakthroughs(rules: Rules, player: Player, plan: Plan) -> None:
    """Price one more of each shape: its VP, and a share of the profit of the Superprojects that lack it."""
    w, own = plan.w, shape_counts(player)
    first, second = pick(own, NEXT_SHAPES), pick(own, LAST_SHAPES)
    behind = (own <= lesser(first, second)) | (own < greater(first, second))
    towards = where(own < lesser(first, second), 1.0, where(behind, w.breakthrough_set, own * 0.0))
    worth = towards * rules.breakthrough_set_vp + (rules.breakthrough_vp + w.breakthrough)

    desires, shapes = lanes(plan.desires), lanes(plan.builds.shapes)
    named = lanes(plan.builds.breakthroughs) >= 0
    # A named Breakthrough is reckoned as the pair of other shapes that can stand in for it.
    lacking = where(named, (1 << shapes ^ EVERY_SHAPE) & (own == 0), 1 << shapes)
    missing = where(named, sizes(lacking), lanes(plan.builds.shape_counts) - pick(own, shapes))
    worth += most_by_shape(where(missing == 1, desires, desires * w.research_halfway), lacking)
    hopes = most_by_shape(where(named, desires, 0.0), 1 << shapes)
    put(plan.shape_worth, worth)
    plan.research = best_of(worth + hopes * EXACT_ICON_CHANCE, EVERY_SHAPE)
    plan.sure_research = best_of(worth + hopes, EVERY_SHAPE)


@kernel
def research_worth(table: Table, plan: Plan, both_dice: bool) -> float:
    rolling, setting = plan.research, plan.sure_research
    best = (setting if both_dice else rolling) + plan.more[n.COUNT_BREAKTHROUGHS]
    return max(best, 0.0) * (table.breakthroughs_left != 0)


@kernel
def roll_worths(table: Table, plan: Plan, outcomes: Lanes, wild: BitSet) -> Lanes:
    """The mean worth of rolling for each of these bit sets of Breakthroughs.

    In the lanes of `wild` they are of one shape, and the die has a face for the best of them.
    """
    left = outcomes & table.breakthroughs_left
    plain, faces = NO_WORTH, greater(sizes(left), 1)
    for shape in each(n.SHAPE_COUNT):
        plain += sizes(left & of_shape(shape)) * plan.shape_worth[shape]
    named, best = NO_WORTH, NO_WORTH
    for lane in members((lanes(plan.desires) > 0.0) & (lanes(plan.builds.breakthroughs) >= 0)):
        desire = where(having(left, plan.builds.breakthroughs[lane]), plan.desires[lane], NO_WORTH)
        named, best = named + desire, greater(best, desire)
    exact = where(wild, (named + best) / (faces + 1), named / faces)
    return where(left != 0, plain / faces + exact + plan.more[n.COUNT_BREAKTHROUGHS], WORTHLESS)
