"""The worth of buildings and Superprojects, and of paying for them."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.construct import (
    EVERY_SHAPE,
    fixed_discount,
    free_discounts,
    rows_with,
    water_for,
)
from simcore.anachrony.play.payments import asked, has_workers_for, spendable_water
from simcore.anachrony.play.spots import superproject_spots
from simcore.anachrony.play.workers import board_of, workforce
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    PLACES,
    Lanes,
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
from simcore.jit.primitives import each, size
from simcore.jit.record import BLOCK
from strategies.heuristic import plan as p
from strategies.heuristic.appraisal import STACKS, SUPERPROJECTS, abilities_now, lane_of_era, yield_in_an_era
from strategies.heuristic.goods import water_worths
from strategies.heuristic.plan import Plan
from strategies.heuristic.scores import WORTHLESS, best_of

ROWS = constant(range(n.ROW_COUNT))
ROW_COUNTS = ROWS + n.FIRST_ROW_COUNT


@kernel
def by_build(rows: Lanes, superproject: float) -> Lanes:
    return where(STACKS, pick(rows, PLACES), superproject)


@kernel
def shapes_held(player: Player) -> Lanes:
    return lanes_of(player.shapes[0], player.shapes[1], player.shapes[2], 0)


@kernel
def next_columns(player: Player) -> Lanes:
    """By build, the column in which it would stand, or COLUMNS if its row is full."""
    row = player.occupied >> (PLACES & n.ROW_COUNT - 1) * n.COLUMNS
    return (row & 1) + where(row & 3 == 3, where(row & 7 == 7, 2, PLACES * 0 + 1), 0)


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
def weigh_builds(rules: Rules, player: Player, plan: Plan) -> int:
    """Weigh all that is on offer. The answer is the bit set of the builds for which there is room."""
    w, builds, worth, columns = plan.w, plan.builds, item_worths(player, plan), next_columns(player)
    spots, costs = (PLACES & n.ROW_COUNT - 1) * n.COLUMNS + columns, board_of(rules, player).spot_costs
    for good in each(8):
        amounts = where(STACKS, pick(asked(costs, good), spots), asked(builds.costs, good))
        put_block(builds.costs.amounts, good * BLOCK, amounts)
    pairs = superproject_spots(player)
    roomy = (lanes(builds.items) >= 0) & (STACKS & (columns < n.COLUMNS) | SUPERPROJECTS * (pairs != 0))

    buildings = where(roomy, greater(worth, 0.0), 0.0)
    spot_costs = greater(pick(buildings, ROWS), pick(buildings, ROWS + n.ROW_COUNT)) * w.crowded_row
    spot_costs += pick(lanes(plan.more), ROW_COUNTS) * (w.lost_row * (plan.steps_missing > 0))
    put(plan.spot_costs, spot_costs)

    shapes, counts, named = lanes(builds.shapes), lanes(builds.shape_counts), lanes(builds.breakthroughs)
    held = shapes_held(player)
    own = (lanes(player.breakthroughs) > 0) >> (named & BLOCK - 1) & 1 != 0
    by_name = (named == n.NONE) | own | ((held > 0) | 1 << shapes == EVERY_SHAPE)
    plan.ready = roomy & (STACKS | by_name & (pick(held, shapes) >= counts))
    spent = where(named == n.NONE, counts, where(own, counts + 1, counts + 2))
    each_spent = rules.breakthrough_vp * w.spent_breakthrough + plan.fewer[n.COUNT_BREAKTHROUGHS]
    taken = spent * each_spent + least(where(rows_with(pairs), spot_costs, -WORTHLESS))
    put(plan.build_worth, where(STACKS, worth, worth - taken))
    return roomy


@kernel
def weigh_building(rules: Rules, player: Player, plan: Plan, worker: int, tile: int, water: int) -> int:
    """Find the profit of each build. The answer is the bit set of those that lack nothing but Workers.

    That goods were saved for a build does not count against it.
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
def within_focus(table: Table, rules: Rules, player: Player, payable: int, placed: int) -> int:
    """Of some builds, the Superproject in Focus as a bit set, if the player has its Workers."""
    lane, item = payable & 1 << lane_of_era(table, player.focus), table.superprojects[player.focus]
    if lane and item != n.NONE:
        return lane * has_workers_for(player, rules.options[rules.items[item].built].cost, placed)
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
    stacks: int = STACKS,
) -> float:
    """The profit of the best Construct that this Worker could take, or WORTHLESS."""
    payable = weigh_building(rules, player, plan, worker, tile, water)
    payable = payable & stacks | within_focus(table, rules, player, payable, worker)
    return best_of(lanes(plan.building), payable)


@kernel
def focus_worths(rules: Rules, player: Player, plan: Plan) -> Lanes:
    """By build, what having Focus on a Superproject's Era is worth."""
    payable = weigh_building(rules, player, plan, builder(player), n.NO_TILE, spendable_water(player))
    return where(
        payable & SUPERPROJECTS, greater(lanes(plan.building), 0.0) * plan.w.focus_for_superproject, 0.0
    )


@kernel
def builder(player: Player) -> int:
    """The Worker with which the player expects to Construct."""
    able = (workforce(player) > 0) & (player.wild | 1 << n.ENGINEER)
    return n.GENIUS if able else n.NO_WORKER


@kernel
def spot_cost(plan: Plan, spot: int) -> float:
    return plan.spot_costs[spot // n.COLUMNS]


@kernel
def covering_cost(rules: Rules, player: Player, plan: Plan, spot: int) -> float:
    """What the building on a spot would still have given, its printed VP aside."""
    item = rules.items[player.spots[spot]]
    later = (
        max(yield_in_an_era(rules, plan, item), 0.0) * plan.w.lab_yield * (plan.future + plan.w.this_era_use)
    )
    return later + item.range * plan.more[n.COUNT_RANGE] + abilities_now(rules, player, plan, item)
