"""What to save and research for."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.play.construct import (
    has_breakthroughs_for,
    open_rows,
    open_stacks,
    spot_to_fill,
)
from simcore.anachrony.play.spots import is_forbidden, superproject_spots
from simcore.anachrony.play.time_travel import extra_range
from simcore.anachrony.rules import Goods, Item, Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import assign, clear, dot, has, less, members, plus
from strategies.heuristic import plan as p
from strategies.heuristic.builds import builder, item_worth, superproject_worth, weigh_rows
from strategies.heuristic.compat import bill_into
from strategies.heuristic.plan import WORTHLESS, Aim, Plan

EXACT_ICON_CHANCE = 1.0 / 3.0


@kernel
def reach_back(rules: Rules, player: Player) -> int:
    reach = 0
    for spot in members(player.worker_spots | player.free_action_spots):
        item = rules.items[player.spots[spot]]
        eras = item.range + extra_range(player, player.spots[spot]) + (item.scaling != n.FIXED_RANGE)
        reach = max(reach, eras * (item.range > 0))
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
        wanted = (desire if player.shapes[other] else halfway) * (player.shapes[shape] == 0)
        plan.shape_worth[shape] = max(plan.shape_worth[shape], wanted)


@kernel
def profit_of(plan: Plan, bill: Goods, worth: float) -> float:
    return worth - dot(bill, plan.price) * plan.w.construct_cost


@kernel
def distance_to(player: Player, plan: Plan, bill: Goods) -> float:
    return dot(less(bill, player.assets), plan.lacking_price)


@kernel
def rank_of(player: Player, plan: Plan, aim: Aim) -> float:
    near = aim.profit - plan.w.target_distance * distance_to(player, plan, aim.bill)
    return near if aim.profit > 0.0 else WORTHLESS


@kernel
def weigh_buildings(table: Table, rules: Rules, player: Player, plan: Plan, anew: bool) -> None:
    """Weigh the buildings that are new on offer, or all of them anew."""
    weigh_rows(player, plan)
    stacks, worker = open_stacks(table, player), builder(player)
    plan.open_rows = open_rows(player, stacks)
    stacks &= plan.open_rows | plan.open_rows << n.ROW_COUNT
    unweighed = stacks * anew
    for stack in range(2 * n.ROW_COUNT):
        unweighed |= (plan.stack_items[stack] != table.offer[stack]) << stack
        plan.stack_items[stack] = table.offer[stack]
    for stack in members(stacks & unweighed):
        plan.stack_worth[stack] = item_worth(
            rules, player, plan, table.offer[stack], plan.row_share[stack % n.ROW_COUNT]
        )
    for row in range(n.ROW_COUNT):
        primary = plan.stack_worth[row] if has(stacks, row) else WORTHLESS
        secondary = plan.stack_worth[row + n.ROW_COUNT] if has(stacks, row + n.ROW_COUNT) else WORTHLESS
        plan.row_worth[row] = plan.row_liking[row] + max(primary, secondary)
        aim = plan.aims[row]
        bill_into(rules, player, spot_to_fill(rules, player, row).cost, worker, n.NO_TILE, aim.bill)
        aim.profit = profit_of(plan, aim.bill, plan.row_worth[row])


@kernel
def weigh_superproject(table: Table, rules: Rules, player: Player, plan: Plan, era: int) -> None:
    w, number = plan.w, table.superprojects[era]
    reach = w.past_superproject if era <= table.era else w.next_superproject * (1.0 - plan.last)
    reach = w.present_superproject if (era == player.focus) & (not player.passed) else reach
    item, worth = rules.items[number], superproject_worth(rules, player, plan, number)
    price = rules.options[item.built].cost.goods
    bill = plus(price, price, 0)
    bill_into(rules, player, price, builder(player), n.NO_TILE, bill)
    distance = distance_to(player, plan, bill)
    if has_breakthroughs_for(player, item):
        plan.ready_eras |= 1 << era
        plan.superproject_worth[era] = worth
        aim = plan.aims[p.READY_AIM]
        reach *= w.ready_superproject
    else:
        desire = max(0.0, worth - dot(bill, plan.price) - w.superproject_distance * distance) * reach
        want_breakthroughs(player, plan, item, desire * w.research_for_superproject)
        aim = plan.aims[p.UNREADY_AIM]
        reach *= w.unready_superproject
    profit = profit_of(plan, bill, worth) * reach
    if (profit > 0.0) & (profit - w.target_distance * distance > rank_of(player, plan, aim)):
        aim.profit = profit
        assign(aim.bill, bill)


@kernel
def weigh_superprojects(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    plan.ready_eras = 0
    plan.aims[p.READY_AIM].profit = plan.aims[p.UNREADY_AIM].profit = 0.0
    clear(plan.shape_worth)
    clear(plan.shape_hope)
    clear(plan.exact_worth)
    if superproject_spots(player):
        for era in range(max(1, min(table.era - reach_back(rules, player), player.focus)), table.era + 2):
            if table.superprojects[era] != n.NONE and not is_forbidden(player, table.superprojects[era]):
                weigh_superproject(table, rules, player, plan, era)
    for shape in range(n.SHAPE_COUNT):
        plan.shape_worth[shape] += shape_points(rules, player, plan, shape)


@kernel
def set_target(table: Table, player: Player, plan: Plan) -> None:
    """Save for the best of the aims: put a share of its profit on the goods that it takes."""
    w, best, chosen = plan.w, WORTHLESS, 0
    for place in range(p.AIM_COUNT):
        rank = rank_of(player, plan, plan.aims[place])
        best, chosen = max(best, rank), place if rank > best else chosen
    aim, saving = (
        plan.aims[chosen],
        (best > WORTHLESS) & ((plan.future > 0.0) | (player.deployed == 0) | (player.powered > 0)),
    )
    spare_exosuit = (player.powered > 1) | (table.task.kind != tasks.TURN) & (player.deployed == 0)
    plan.unlock = 0.3 * (w.unlock if spare_exosuit else w.unlock_later)
    lacking = less(aim.bill, player.assets)
    units = lacking[n.TITANIUM] + lacking[n.URANIUM] + lacking[n.GOLD] + lacking[n.NEUTRONIUM]
    share = w.target * aim.profit / (max(units, 1) + max(w.target_spread, 0.0))
    for good in range(8):
        part = w.target_water if good == n.WATER else 1.0 * (good < n.ANY)
        plan.caps[p.TARGET + good] = aim.bill[good] * saving
        plan.prices[p.TARGET + good] = (share + w.target_flat * plan.price[good]) * part


@kernel
def shape_points(rules: Rules, player: Player, plan: Plan, shape: int) -> float:
    """One more Breakthrough of a shape, Superprojects aside."""
    own, first, second = player.shapes[shape], player.shapes[(shape + 1) % 3], player.shapes[(shape + 2) % 3]
    towards = plan.w.breakthrough_set * ((own <= min(first, second)) | (own < max(first, second)))
    points = rules.breakthrough_vp + rules.breakthrough_set_vp * (
        1.0 if own < min(first, second) else towards
    )
    return points + plan.w.breakthrough + plan.more[n.COUNT_BREAKTHROUGHS]


@kernel
def breakthrough_worth(plan: Plan, breakthrough: int) -> float:
    return plan.shape_worth[breakthrough // n.ICON_COUNT] + plan.exact_worth[breakthrough]


@kernel
def research_worth(table: Table, plan: Plan, both_dice: bool) -> float:
    best, luck = 0.0, 1.0 / EXACT_ICON_CHANCE if both_dice else 1.0
    for shape in range(n.SHAPE_COUNT):
        best = max(best, plan.shape_worth[shape] + plan.shape_hope[shape] * luck)
    return best * (table.breakthroughs_left != 0)
