"""The worth of buildings and Superprojects, and of paying for them."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.construct import fixed_discount, free_discounts, water_for
from simcore.anachrony.play.payments import asked, has_workers_for, spendable_water
from simcore.anachrony.play.research import EVERY_SHAPE, shape_counts
from simcore.anachrony.play.spots import rows_with, superproject_spots
from simcore.anachrony.play.workers import board_of, workforce
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    PLACES,
    Lanes,
    among,
    constant,
    greater,
    lanes,
    lanes_of,
    least,
    pick,
    put,
    put_block,
    where,
)
from simcore.jit.primitives import BitSet, all_if, bit, each, lowest, size
from simcore.jit.record import BLOCK
from strategies.heuristic import plan as p
from strategies.heuristic.appraisal import abilities_now, yield_in_an_era
from strategies.heuristic.goods import water_worths
from strategies.heuristic.plan import STACKS, SUPERPROJECTS, Builds, Plan, lane_of_era
from strategies.heuristic.scores import WORTHLESS, best_of

ROWS = constant(range(n.ROW_COUNT))
ROW_COUNTS = ROWS + n.FIRST_ROW_COUNT
FIRST_SPOT_OF_BUILD = (PLACES & n.ROW_COUNT - 1) * n.COLUMNS  # of a stack's row
# For each bit set of a row's occupied spots, its first empty column.
FIRST_EMPTY = constant(lowest(~occupied) for occupied in range(2**n.COLUMNS))


@kernel
def by_build(rows: Lanes, superproject: float) -> Lanes:
    """Spread a value for each row, and one for Superprojects, over the lanes of the builds."""
    return where(STACKS, pick(rows, PLACES), superproject)


@kernel
def named_held(player: Player, builds: Builds) -> BitSet:
    """The builds that name a Breakthrough which the player has. NONE wraps round to 15, which nobody has."""
    return among(lanes(builds.breakthroughs) & BLOCK - 1, lanes(player.breakthroughs) > 0)


@kernel
def breakthroughs_held_for(player: Player, builds: Builds) -> BitSet:
    """The builds for which the kernel's `has_breakthroughs_for` holds."""
    held, shapes, named = shape_counts(player), lanes(builds.shapes), lanes(builds.breakthroughs)
    by_name = (named == n.NONE) | named_held(player, builds) | ((held > 0) | 1 << shapes == EVERY_SHAPE)
    return by_name & (pick(held, shapes) >= lanes(builds.shape_counts))


@kernel
def next_columns(player: Player) -> Lanes:
    """By building on offer, the column of the kernel's `next_spot`, or COLUMNS if its row is full."""
    return pick(FIRST_EMPTY, player.occupied >> FIRST_SPOT_OF_BUILD)


@kernel
def item_worths(player: Player, plan: Plan) -> Lanes:
    """What each build gives, with a share of its profit in each Era left."""
    w, builds, more, plants = plan.w, plan.builds, plan.more, player.buildings[n.POWER_PLANT]
    unserved = min(max(size(player.borrowed) - plants, 0), 3)
    likings = lanes_of(
        w.power_plant + w.plant_for_debts * unserved / (1 + plants), w.factory, w.life_support, w.lab
    )
    likings += pick(lanes(more), ROW_COUNTS) + (more[n.COUNT_BUILDINGS] + more[n.COUNT_SPOTS])
    counted = more[n.COUNT_SUPERPROJECTS] + 2.0 * more[n.COUNT_SPOTS] + player.abilities[n.SUPERPROJECT_VP]
    worth = by_build(likings, w.superproject + counted) + lanes(builds.once) + lanes(builds.vp) * w.printed_vp

    crowding = greater(lanes_of(w.plant_crowding, w.row_crowding, w.row_crowding, w.row_crowding), 0.0)
    yields = lanes_of(w.power_plant_yield, w.factory_yield, w.life_support_yield, w.lab_yield)
    share = by_build(yields / (1.0 + crowding * lanes(player.buildings)), w.superproject_yield)
    staffing = lanes(builds.staff) * (0.2 * w.staff_crowding * (size(player.worker_spots) - 1))
    worth += greater(lanes(builds.each_era) - staffing, 0.0) * share * (plan.future + w.this_era_use)
    return worth + lanes(builds.ranges) * more[n.COUNT_RANGE]


@kernel
def weigh_builds(rules: Rules, player: Player, plan: Plan) -> BitSet:
    """Weigh all that is on offer. Returns the builds for which there is room."""
    w, builds, worth, columns = plan.w, plan.builds, item_worths(player, plan), next_columns(player)
    spots, costs = FIRST_SPOT_OF_BUILD + columns, board_of(rules, player).spot_costs
    for good in each(8):
        amounts = where(STACKS, pick(asked(costs, good), spots), asked(builds.costs, good))
        put_block(builds.costs.amounts, good * BLOCK, amounts)
    pairs = superproject_spots(player)
    roomy = (lanes(builds.items) >= 0) & (STACKS & (columns < n.COLUMNS) | SUPERPROJECTS & all_if(pairs != 0))

    buildings = where(roomy, greater(worth, 0.0), 0.0)
    spot_costs = greater(pick(buildings, ROWS), pick(buildings, ROWS + n.ROW_COUNT)) * w.crowded_row
    spot_costs += pick(lanes(plan.more), ROW_COUNTS) * (w.lost_row * (plan.steps_missing > 0))
    put(plan.spot_costs, spot_costs)

    plan.ready = roomy & (STACKS | breakthroughs_held_for(player, builds))
    counts, unnamed = lanes(builds.shape_counts), lanes(builds.breakthroughs) == n.NONE
    spent = where(unnamed, counts, where(named_held(player, builds), counts + 1, counts + 2))
    each_spent = rules.breakthrough_vp * w.spent_breakthrough + plan.fewer[n.COUNT_BREAKTHROUGHS]
    taken = spent * each_spent + least(where(rows_with(pairs), spot_costs, -WORTHLESS))
    put(plan.build_worth, where(STACKS, worth, worth - taken))
    return roomy


@kernel
def weigh_building(rules: Rules, player: Player, plan: Plan, worker: int, tile: int, water: int) -> BitSet:
    """Find the profit of each build. Returns those that lack nothing but Workers.

    Goods are priced without the tier TARGET: having saved them for a build must not make it look dearer.
    """
    costs, few, discount = plan.builds.costs, plan.tiers[p.FEW], fixed_discount(rules, player, worker, tile)
    cost = water_worths(plan, 0 - greater(asked(costs, n.WATER) - discount[n.WATER], 0)) * -1.0
    cost -= asked(costs, n.ENERGY) * plan.last_unit[n.ENERGY] + asked(costs, n.VP) * plan.last_unit[n.VP]
    cost += (asked(costs, n.ANY) - free_discounts(rules, player, worker, tile)) * plan.price[n.ANY]
    surplus = greater(lanes(player.assets) - lanes(few.caps), 0.0)
    for good in each(n.RESOURCES):
        bill = greater(asked(costs, good) - discount[good], 0)
        cost += bill * plan.steady[good] + greater(bill - surplus[good], 0.0) * few.prices[good]
    profit = lanes(plan.build_worth) - cost * plan.w.construct_cost
    if tile != n.NO_TILE:
        points = rules.tiles[tile].spot_vp
        points_by_build = pick(lanes_of(points[0], points[1], points[2], 0), next_columns(player))
        profit += where(STACKS, points_by_build * plan.price[n.VP], rules.tiles[tile].superproject_vp)
    put(plan.building, profit)
    return plan.ready & (water_for(rules, player, costs, worker, tile) <= water)


@kernel
def within_focus(table: Table, rules: Rules, player: Player, payable: BitSet, placed: int) -> BitSet:
    """Some builds cut down to the Superproject in Focus, if the player has the Workers that it costs."""
    lane, item = payable & bit(lane_of_era(table, player.focus)), table.superprojects[player.focus]
    if lane and item != n.NONE:
        return lane & all_if(has_workers_for(player, rules.options[rules.items[item].built].cost, placed))
    return 0


@kernel
def best_build(
    table: Table,
    rules: Rules,
    player: Player,
    plan: Plan,
    worker: int,
    tile: int,
    water: int,
    stacks: BitSet = STACKS,
) -> float:
    """The profit of the best Construct that this Worker could take, or WORTHLESS."""
    payable = weigh_building(rules, player, plan, worker, tile, water)
    payable = payable & stacks | within_focus(table, rules, player, payable, worker)
    return best_of(lanes(plan.building), payable)


@kernel
def focus_worths(rules: Rules, player: Player, plan: Plan) -> Lanes:
    """By build, what having Focus on a Superproject's Era is worth."""
    payable = weigh_building(rules, player, plan, builder(player), n.NO_TILE, spendable_water(player))
    worths = greater(lanes(plan.building), 0.0) * plan.w.focus_for_superproject
    return where(payable & SUPERPROJECTS, worths, 0.0)


@kernel
def builder(player: Player) -> int:
    """The Worker to plan a Construct with: a Genius stands for any that would get the discount."""
    able = (workforce(player) > 0) & (player.wild | bit(n.ENGINEER))
    return n.GENIUS if able else n.NO_WORKER


@kernel
def spot_cost(plan: Plan, spot: int) -> float:
    return plan.spot_costs[spot // n.COLUMNS]


@kernel
def covering_cost(rules: Rules, player: Player, plan: Plan, spot: int) -> float:
    """What the building on a spot would still have given, its printed VP aside."""
    item = rules.items[player.spots[spot]]
    each_era = max(yield_in_an_era(rules, plan, item), 0.0)
    later = each_era * plan.w.lab_yield * (plan.future + plan.w.this_era_use)
    return later + item.range * plan.more[n.COUNT_RANGE] + abilities_now(rules, player, plan, item)
