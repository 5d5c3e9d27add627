"""The worth of buildings, Superprojects and Breakthroughs, and the build to save for."""

from simcore.anachrony import names as n
from simcore.anachrony.play.construct import (
    covers_bill,
    free_discounts,
    gets_discount,
    has_breakthroughs_for,
    on_offer,
    superproject_water,
)
from simcore.anachrony.play.payments import spendable_water
from simcore.anachrony.play.spots import is_forbidden, next_spot, superproject_spots
from simcore.anachrony.play.time_travel import extra_range
from simcore.anachrony.play.workers import board_of, owned
from simcore.anachrony.rules import Goods, Item, Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import assign, clear, dot, has, less, members, plus, size
from strategies.heuristic import plan as p
from strategies.heuristic.holdings import bill_cost, loss_cost
from strategies.heuristic.plan import WORTHLESS, Plan
from strategies.heuristic.stage import appraise_item

EXACT_ICON_CHANCE = 1.0 / 3.0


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
    worth = plan.item_once[number] + plan.item_each_era[number] * share * (plan.future + plan.w.this_era_use)
    if item.ability_kinds:
        worth += abilities_now(rules, player, plan, item)
    returns = rules.options[item.built].gain.counts[n.RETURN_WARP]
    worth -= max(0, returns - size(player.borrowed)) * plan.later_effects[n.RETURN_WARP]
    return worth + item.range * plan.more[n.COUNT_RANGE]


@kernel
def building_worth(rules: Rules, player: Player, plan: Plan, number: int) -> float:
    w, row = plan.w, number // n.DECK_SIZE
    built = player.buildings[row]
    if row == n.POWER_PLANT:
        liking = w.power_plant + w.plant_for_debts * min(max(size(player.borrowed) - built, 0), 3) / (
            1 + built
        )
        share = w.power_plant_yield / (1.0 + max(w.plant_crowding, 0.0) * built)
    else:
        liking = w.factory if row == n.FACTORY else w.life_support if row == n.LIFE_SUPPORT else w.lab
        share = (
            w.factory_yield
            if row == n.FACTORY
            else w.life_support_yield
            if row == n.LIFE_SUPPORT
            else w.lab_yield
        )
        share /= 1.0 + max(w.row_crowding, 0.0) * built
    counted = plan.more[n.FIRST_ROW_COUNT + row] + plan.more[n.COUNT_BUILDINGS] + plan.more[n.COUNT_SPOTS]
    return liking + counted + item_worth(rules, player, plan, number, share)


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
        worth -= price.counts[worker] * loss_cost(plan, worker % 4)
    spent = (
        item.shape_count
        if item.breakthrough == n.NONE
        else 1
        if player.breakthroughs[item.breakthrough]
        else 2
    )
    worth -= spent * (rules.breakthrough_vp * w.spent_breakthrough + plan.fewer[n.COUNT_BREAKTHROUGHS])
    cheapest = -WORTHLESS
    for spot in members(superproject_spots(player)):
        cheapest = min(cheapest, spot_cost(plan, spot))
    return worth - cheapest


@kernel
def net_of_bill(
    rules: Rules, player: Player, plan: Plan, cost: Goods, worker: int, tile: int, water: int
) -> float:
    """Minus what paying for a build costs, or WORTHLESS if it cannot be paid with so much Water."""
    discount = plus(
        rules.tiles[tile].discount, rules.construct_discount, gets_discount(rules, player, worker)
    )
    bill, discounts = less(cost, discount), free_discounts(rules, player, worker, tile)
    if bill[n.WATER] > water or not covers_bill(player, bill, discounts):
        return WORTHLESS
    return (discounts * plan.price[n.ANY] - bill_cost(player, plan, bill)) * plan.w.construct_cost


@kernel
def row_net(rules: Rules, player: Player, plan: Plan, row: int, worker: int, tile: int, water: int) -> float:
    """What the next spot of a row costs, with the tile's VP for it."""
    spot = next_spot(player, row)
    cost = board_of(rules, player).spots[spot].cost
    return rules.tiles[tile].spot_vp[spot % n.COLUMNS] + net_of_bill(
        rules, player, plan, cost, worker, tile, water
    )


@kernel
def superproject_net(
    rules: Rules, player: Player, plan: Plan, item: int, worker: int, tile: int, water: int, placed: int
) -> float:
    if superproject_water(rules, player, item, worker, tile, placed) > water:
        return WORTHLESS
    price = rules.options[rules.items[item].built].cost.goods
    paying = net_of_bill(rules, player, plan, price, worker, tile, water)
    return superproject_worth(rules, player, plan, item) + rules.tiles[tile].superproject_vp + paying


@kernel
def best_build(
    table: Table, rules: Rules, player: Player, plan: Plan, worker: int, tile: int, water: int
) -> float:
    """The profit of the best Construct that this Worker could take, or WORTHLESS."""
    best = superproject_net(
        rules, player, plan, table.superprojects[player.focus], worker, tile, water, worker
    )
    for row in range(n.ROW_COUNT):
        if plan.row_worth[row] > WORTHLESS:
            best = max(best, plan.row_worth[row] + row_net(rules, player, plan, row, worker, tile, water))
    return best


@kernel
def focus_worth(table: Table, rules: Rules, player: Player, plan: Plan, era: int) -> float:
    """What having Focus on an Era is worth for its Superproject."""
    if not has(plan.ready_eras, era) or player.powered == 0:
        return 0.0
    item, water = table.superprojects[era], spendable_water(player)
    profit = superproject_net(rules, player, plan, item, builder(player), n.NO_TILE, water, n.NO_WORKER)
    return max(profit, 0.0) * plan.w.focus_for_superproject


@kernel
def builder(player: Player) -> int:
    """The Worker with which the player expects to Construct."""
    able = player.wild != 1 << n.GENIUS or owned(player, n.ENGINEER) + owned(player, n.GENIUS) > 0
    return n.GENIUS if able else n.NO_WORKER


@kernel
def reach_back(rules: Rules, player: Player) -> int:
    reach = 0
    for spot in members(player.worker_spots | player.free_action_spots):
        item = rules.items[player.spots[spot]]
        if item.range:
            reach = max(
                reach, item.range + extra_range(player, player.spots[spot]) + (item.scaling != n.FIXED_RANGE)
            )
    return reach


@kernel
def want_breakthroughs(player: Player, plan: Plan, item: Item, desire: float) -> None:
    """Put a Superproject's profit on the Breakthroughs that it lacks."""
    halfway = desire * plan.w.research_halfway
    if item.breakthrough == n.NONE:
        last = player.shapes[item.shape] + 1 == item.shape_count
        plan.shape_worth[item.shape] = max(plan.shape_worth[item.shape], desire if last else halfway)
        return
    plan.exact_worth[item.breakthrough] = max(plan.exact_worth[item.breakthrough], desire)
    plan.shape_hope[item.shape] = max(plan.shape_hope[item.shape], desire * EXACT_ICON_CHANCE)
    for turn in range(1, n.SHAPE_COUNT):
        shape, other = (item.shape + turn) % n.SHAPE_COUNT, (item.shape + 2 * turn) % n.SHAPE_COUNT
        if player.shapes[shape] == 0:
            plan.shape_worth[shape] = max(
                plan.shape_worth[shape], desire if player.shapes[other] else halfway
            )


@kernel
def aim_at(player: Player, plan: Plan, bill: Goods, worth: float, reach: float) -> None:
    """Save for this build, if it beats the best so far."""
    w, lacking = plan.w, less(bill, player.assets)
    profit = (worth - dot(bill, plan.price) * w.construct_cost) * reach
    rank = profit - w.target_distance * dot(lacking, plan.lacking_price)
    if profit > 0.0 and rank > plan.target_rank:
        plan.target_rank = rank
        units = lacking[n.TITANIUM] + lacking[n.URANIUM] + lacking[n.GOLD] + lacking[n.NEUTRONIUM]
        plan.target_unit = w.target * profit / (max(units, 1) + max(w.target_spread, 0.0))
        assign(plan.target_bill, bill)


@kernel
def weigh_builds(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    w = plan.w
    plan.target_rank, plan.ready_eras = WORTHLESS, 0
    discount = plus(
        rules.construct_discount, rules.construct_discount, gets_discount(rules, player, builder(player)) - 1
    )
    for row in range(n.ROW_COUNT):
        spot, best = next_spot(player, row), WORTHLESS
        if spot != n.NONE:
            for stack in range(row, 2 * n.ROW_COUNT, n.ROW_COUNT):
                if on_offer(table, player, stack):
                    best = max(best, building_worth(rules, player, plan, table.offer[stack]))
            aim_at(player, plan, less(board_of(rules, player).spots[spot].cost, discount), best, 1.0)
        plan.row_worth[row] = best

    clear(plan.shape_worth)
    clear(plan.shape_hope)
    clear(plan.exact_worth)
    if superproject_spots(player):
        first = max(1, min(table.era - reach_back(rules, player), player.focus))
        for era in range(first, table.era + 2):
            item = table.superprojects[era]
            if item == n.NONE or is_forbidden(player, item):
                continue
            reach = w.past_superproject if era <= table.era else w.next_superproject * (1.0 - plan.last)
            if era == player.focus and not player.passed:
                reach = w.present_superproject
            bill = less(rules.options[rules.items[item].built].cost.goods, discount)
            worth = superproject_worth(rules, player, plan, item)
            if has_breakthroughs_for(player, rules.items[item]):
                plan.ready_eras |= 1 << era
                aim_at(player, plan, bill, worth, reach * w.ready_superproject)
            else:
                distance = w.superproject_distance * dot(less(bill, player.assets), plan.lacking_price)
                desire = max(0.0, worth - dot(bill, plan.price) - distance) * reach
                want_breakthroughs(player, plan, rules.items[item], desire * w.research_for_superproject)
                aim_at(player, plan, bill, worth, reach * w.unready_superproject)
    set_target(player, plan)


@kernel
def set_target(player: Player, plan: Plan) -> None:
    saving = plan.target_rank > WORTHLESS and (
        plan.future > 0.0 or player.powered > 0 or player.deployed == 0
    )
    for good in range(8):
        price = plan.target_unit + plan.w.target_flat * plan.price[good] if saving and good < n.ANY else 0.0
        plan.caps[p.TARGET + good] = plan.target_caps[good] = plan.target_bill[good]
        plan.prices[p.TARGET + good] = plan.target_prices[good] = price * (
            plan.w.target_water if good == n.WATER else 1.0
        )


@kernel
def shape_points(rules: Rules, player: Player, plan: Plan, shape: int) -> float:
    """One more Breakthrough of a shape, whatever its icon."""
    own, first, second = player.shapes[shape], player.shapes[(shape + 1) % 3], player.shapes[(shape + 2) % 3]
    of_set = (
        1.0
        if own < min(first, second)
        else plan.w.breakthrough_set * (own <= min(first, second) or own < max(first, second))
    )
    points = rules.breakthrough_vp + rules.breakthrough_set_vp * of_set
    return points + plan.w.breakthrough + plan.more[n.COUNT_BREAKTHROUGHS] + plan.shape_worth[shape]


@kernel
def breakthrough_worth(rules: Rules, player: Player, plan: Plan, breakthrough: int) -> float:
    return shape_points(rules, player, plan, breakthrough // n.ICON_COUNT) + plan.exact_worth[breakthrough]


@kernel
def research_worth(table: Table, rules: Rules, player: Player, plan: Plan, both_dice: bool) -> float:
    best = 0.0
    if table.breakthroughs_left:
        for shape in range(n.SHAPE_COUNT):
            hope = plan.shape_hope[shape] / EXACT_ICON_CHANCE if both_dice else plan.shape_hope[shape]
            best = max(best, shape_points(rules, player, plan, shape) + hope)
    return best
