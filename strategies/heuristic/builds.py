"""The worth of buildings and Superprojects, and of paying for them."""

from simcore.anachrony import names as n
from simcore.anachrony.play.construct import (
    free_discounts,
    payable_rows,
    spot_to_fill,
    superproject_water,
)
from simcore.anachrony.play.payments import spendable_water
from simcore.anachrony.play.spots import next_spot, superproject_spots
from simcore.anachrony.play.workers import board_of, owned
from simcore.anachrony.rules import Goods, Item, Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import has, members, plus, size
from strategies.heuristic.compat import bill_into
from strategies.heuristic.holdings import bill_cost
from strategies.heuristic.plan import WORTHLESS, Plan
from strategies.heuristic.stage import appraise_item

COUNTING_NOW = sum(
    1 << ability
    for ability in (
        n.ANOMALY_VP,
        n.TIME_TRAVEL_VP,
        n.SUPERPROJECT_VP,
        n.EXTRA_RANGE,
        n.NO_MORALE_PENALTY,
        n.EVACUATION_MET,
    )
)


@kernel
def abilities_now(rules: Rules, player: Player, plan: Plan, item: Item) -> float:
    """What an item's abilities make of what the player has already."""
    abilities = item.abilities
    worth = (
        abilities[n.ANOMALY_VP] * player.anomalies + abilities[n.TIME_TRAVEL_VP] * player.time_travel + 0.0
    )
    worth += abilities[n.SUPERPROJECT_VP] * (player.superprojects + 1)
    worth += abilities[n.EXTRA_RANGE] * plan.more[n.COUNT_RANGE]
    if abilities[n.NO_MORALE_PENALTY]:
        worth += max(0, -board_of(rules, player).morale_vp[player.morale])
    if abilities[n.EVACUATION_MET]:
        worth += plan.w.rescue * plan.prize * plan.steps_missing / (plan.steps_missing + plan.future + 0.5)
    return worth


@kernel
def item_worth(rules: Rules, player: Player, plan: Plan, number: int, share: float) -> float:
    """What an item gives, with a share of its profit in each Era left."""
    appraise_item(rules, plan, number)
    item = rules.items[number]
    crowding = 0.2 * plan.w.staff_crowding * (size(player.worker_spots) - 1) * (item.use == n.BY_WORKER)
    each_era = max(plan.item_each_era[number] - crowding, 0.0)
    worth = (
        item.vp * plan.w.printed_vp
        + plan.item_once[number]
        + each_era * share * (plan.future + plan.w.this_era_use)
    )
    if item.ability_kinds & COUNTING_NOW:
        worth += abilities_now(rules, player, plan, item)
    returns = rules.options[item.built].gain.counts[n.RETURN_WARP]
    worth -= max(0, returns - size(player.borrowed)) * plan.later_effects[n.RETURN_WARP]
    return worth + item.range * plan.more[n.COUNT_RANGE]


@kernel
def weigh_rows(player: Player, plan: Plan) -> None:
    """What a building of each row is worth whatever it does, and how much of what it does will count."""
    w, liking, share, plants = plan.w, plan.row_liking, plan.row_share, player.buildings[n.POWER_PLANT]
    unserved = min(max(size(player.borrowed) - plants, 0), 3)
    liking[n.POWER_PLANT] = w.power_plant + w.plant_for_debts * unserved / (1 + plants)
    liking[n.FACTORY], liking[n.LIFE_SUPPORT], liking[n.LAB] = w.factory, w.life_support, w.lab
    share[n.POWER_PLANT], share[n.FACTORY] = w.power_plant_yield, w.factory_yield
    share[n.LIFE_SUPPORT], share[n.LAB] = w.life_support_yield, w.lab_yield
    for row in range(n.ROW_COUNT):
        liking[row] += (
            plan.more[n.FIRST_ROW_COUNT + row] + plan.more[n.COUNT_BUILDINGS] + plan.more[n.COUNT_SPOTS]
        )
        crowding = w.plant_crowding if row == n.POWER_PLANT else w.row_crowding
        share[row] /= 1.0 + max(crowding, 0.0) * player.buildings[row]


@kernel
def building_worth(rules: Rules, player: Player, plan: Plan, number: int) -> float:
    row = number // n.DECK_SIZE
    return plan.row_liking[row] + item_worth(rules, player, plan, number, plan.row_share[row])


@kernel
def spot_cost(plan: Plan, spot: int) -> float:
    """What is lost by putting something other than a building on a spot."""
    row = spot // n.COLUMNS
    needed = plan.more[n.FIRST_ROW_COUNT + row] * plan.w.lost_row * (plan.steps_missing > 0)
    return needed + plan.w.crowded_row * max(plan.row_worth[row], 0.0)


@kernel
def superproject_worth(rules: Rules, player: Player, plan: Plan, number: int) -> float:
    """Its worth less the Workers, Breakthroughs and spots that it takes."""
    w, item = plan.w, rules.items[number]
    worth = w.superproject + item_worth(rules, player, plan, number, w.superproject_yield)
    worth += (
        plan.more[n.COUNT_SUPERPROJECTS]
        + 2.0 * plan.more[n.COUNT_SPOTS]
        + player.abilities[n.SUPERPROJECT_VP]
    )
    price = rules.options[item.built].cost
    for worker in members(price.kinds):
        worth -= price.counts[worker] * plan.worker_loss[worker % 4]
    by_name = 1 + (player.breakthroughs[max(item.breakthrough, 0)] == 0)
    spent = item.shape_count + by_name * (item.breakthrough != n.NONE)
    worth -= spent * (rules.breakthrough_vp * w.spent_breakthrough + plan.fewer[n.COUNT_BREAKTHROUGHS])
    cheapest, spots = -WORTHLESS, superproject_spots(player)
    for row in range(n.ROW_COUNT):
        blocked = spots >> row * n.COLUMNS & 0b111 == 0
        cheapest = min(cheapest, spot_cost(plan, row * n.COLUMNS) - WORTHLESS * blocked)
    return worth - cheapest


@kernel
def paying_cost(rules: Rules, player: Player, plan: Plan, cost: Goods, worker: int, tile: int) -> float:
    bill, discounts = plus(cost, cost, 0), free_discounts(rules, player, worker, tile)
    bill_into(rules, player, cost, worker, tile, bill)
    return (bill_cost(player, plan, bill) - discounts * plan.price[n.ANY]) * plan.w.construct_cost


@kernel
def row_cost(rules: Rules, player: Player, plan: Plan, row: int, worker: int, tile: int) -> float:
    """What the next spot of a row costs, less the tile's VP for it."""
    points = rules.tiles[tile].spot_vp[max(next_spot(player, row) - row * n.COLUMNS, 0)] * plan.price[n.VP]
    return paying_cost(rules, player, plan, spot_to_fill(rules, player, row).cost, worker, tile) - points


@kernel
def superproject_net(
    table: Table,
    rules: Rules,
    player: Player,
    plan: Plan,
    era: int,
    worker: int,
    tile: int,
    water: int,
    placed: int,
) -> float:
    """The profit of building an Era's Superproject, or WORTHLESS."""
    item = table.superprojects[era]
    if not has(plan.ready_eras, era) or superproject_water(rules, player, item, worker, tile, placed) > water:
        return WORTHLESS
    paying = paying_cost(rules, player, plan, rules.options[rules.items[item].built].cost.goods, worker, tile)
    return plan.superproject_worth[era] + rules.tiles[tile].superproject_vp - paying


@kernel
def best_build(
    table: Table, rules: Rules, player: Player, plan: Plan, worker: int, tile: int, water: int
) -> float:
    """The profit of the best Construct that this Worker could take, or WORTHLESS."""
    best = superproject_net(table, rules, player, plan, player.focus, worker, tile, water, worker)
    for row in members(payable_rows(rules, player, plan.open_rows, worker, tile, water)):
        best = max(best, plan.row_worth[row] - row_cost(rules, player, plan, row, worker, tile))
    return best


@kernel
def focus_worth(table: Table, rules: Rules, player: Player, plan: Plan, era: int) -> float:
    """What having Focus on an Era is worth for its Superproject."""
    if not has(plan.ready_eras, era) or player.powered == 0:
        return 0.0
    water = spendable_water(player)
    profit = superproject_net(table, rules, player, plan, era, builder(player), n.NO_TILE, water, n.NO_WORKER)
    return max(profit, 0.0) * plan.w.focus_for_superproject


@kernel
def builder(player: Player) -> int:
    """The Worker with which the player expects to Construct."""
    able = (player.wild != 1 << n.GENIUS) | (owned(player, n.ENGINEER) + owned(player, n.GENIUS) > 0)
    return n.GENIUS if able else n.NO_WORKER
