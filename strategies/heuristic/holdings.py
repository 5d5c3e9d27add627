"""The worth of goods, Workers, Exosuits and Morale to the player as things stand."""

from simcore.anachrony import names as n
from simcore.anachrony.play.capital import open_spaces
from simcore.anachrony.play.clean_up import CAPITAL
from simcore.anachrony.play.payments import ORES
from simcore.anachrony.play.scoring import morale_points
from simcore.anachrony.play.workers import board_of, owned, supply_cost, worker_count
from simcore.anachrony.rules import Goods, Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import (
    dot,
    exceeding,
    greatest,
    has,
    margins,
    members,
    overlay,
    plus,
    present,
    size,
    tiered_dot,
)
from simcore.record import Row
from strategies.heuristic import plan as p
from strategies.heuristic.plan import Plan, Untargeted, clamp

USUAL_WORKERS = 5
USUAL_GOODS = 6.0  # in VP
UNPAYABLE = -1e3
WORKER_TILES = 0b111 << n.FIRST_WORKER_TILE


@kernel
def total(counts: Row[int]) -> int:
    return counts[0] + counts[1] + counts[2] + counts[3]


@kernel
def unlocked(plan: Plan, goods: Goods) -> float:
    """What goods are worth for the best aim whose whole bill they cover."""
    best = 0.0
    for place in range(p.AIM_COUNT):
        profit = plan.aims[place].profit
        best = max(best, 0.0 if exceeding(plan.aims[place].bill, goods) else profit)
    return best * plan.unlock


@kernel
def worth_of(plan: Plan, goods: Goods) -> float:
    return tiered_dot(goods, plan.caps, plan.prices)


@kernel
def change_worth(player: Player, plan: Plan, good: int, change: int) -> float:
    """What gaining, or losing, so many of one good does to the worth of the player's goods."""
    return worth_of(plan, plus(player.assets, plan.units[good].goods, change)) - plan.held


@kernel
def pick_worth(player: Player, plan: Plan, resource: int, change: int) -> float:
    """Gaining or paying one Resource by choice, which may complete a bill or break into one."""
    after = plus(player.assets, plan.units[resource].goods, change)
    return worth_of(plan, after) - plan.held + unlocked(plan, after) - unlocked(plan, player.assets)


@kernel
def exchange_worth(player: Player, plan: Plan, cost: Goods, gain: Goods, times: int = 1) -> float:
    after = worth_of(plan, plus(plus(player.assets, gain, times), cost, -times))
    return (
        after
        - plan.held
        + times * (gain[n.ANY] * plan.next_unit[n.ANY] + cost[n.ANY] * plan.last_unit[n.ANY])
    )


@kernel
def gain_worth(plan: Plan, gain: Goods) -> float:
    """A small gain, with each unit worth as much as the next."""
    return dot(gain, plan.next_unit)


@kernel
def water_cost(player: Player, plan: Plan, water: int) -> float:
    water -= player.water_saving
    return -change_worth(player, plan, n.WATER, -water) if water > 0 else 0.0


@kernel
def unsaved_worth(plan: Plan, goods: Goods) -> float:
    """The worth of goods if they were not being saved for a build."""
    return tiered_dot(goods, overlay(plan.caps, Untargeted).values, overlay(plan.prices, Untargeted).values)


@kernel
def bill_cost(player: Player, plan: Plan, bill: Goods) -> float:
    """What spending goods on a build costs. That they were saved for a build does not count against it."""
    left = unsaved_worth(plan, plus(player.assets, bill, -1))
    return unsaved_worth(plan, player.assets) - left - bill[n.ANY] * plan.last_unit[n.ANY]


@kernel
def owed_worth(rules: Rules, plan: Plan) -> float:
    """The worth of holding what one Warp tile asks."""
    return -rules.unpaid_warp_vp * plan.w.owed


@kernel
def weigh_owed_goods(rules: Rules, player: Player, plan: Plan) -> None:
    for tile in range(n.FIRST_WORKER_TILE):
        plan.caps[p.OWED + tile] = rules.warp_amounts[tile] * has(player.borrowed, tile)
        plan.prices[p.OWED + tile] = owed_worth(rules, plan) / rules.warp_amounts[tile]


@kernel
def weigh_upkeep(rules: Rules, player: Player, plan: Plan) -> None:
    plan.caps[p.UPKEEP + n.WATER] = supply_cost(rules, player)
    waiting, now, later = (
        (total(player.tired) > 1) & (not player.supplied),
        plan.w.supply_water,
        plan.w.next_supply_water,
    )
    plan.prices[p.UPKEEP + n.WATER] = now if waiting else later


@kernel
def price_holdings(player: Player, plan: Plan) -> None:
    assets = player.assets
    plan.held = worth_of(plan, assets)
    margins(plan.next_unit, assets, plus(assets, plan.one_each, 1), plan.caps, plan.prices)
    margins(plan.last_unit, assets, plus(assets, plan.one_each, -1), plan.caps, plan.prices)
    best, cheapest = (
        greatest(plan.next_unit, ORES, 0.0),
        greatest(plan.last_unit, present(assets) & ORES, UNPAYABLE),
    )
    plan.next_unit[n.VP], plan.next_unit[n.ANY] = plan.price[n.VP], best
    plan.last_unit[n.VP] = -plan.price[n.VP]
    plan.last_unit[n.ANY] = cheapest if cheapest > UNPAYABLE else -plan.price[n.ANY]
    plan.crew_short = (player.powered - total(player.active)) * (not player.passed)
    plan.staff_short = plan.crew_short + size(player.worker_spots & ~player.used_spots) * (not player.passed)
    plan.repaying_known = False


@kernel
def weigh_workers(player: Player, plan: Plan) -> None:
    w, worth = plan.w, plan.worker_worth
    any_type = w.worker - w.worker_crowding * (worker_count(player) - USUAL_WORKERS)
    any_type = max(0.0, any_type + 0.25 * w.worker_per_building * (size(player.worker_spots) - 2))
    worth[n.SCIENTIST], worth[n.ENGINEER] = w.first_scientist, w.first_engineer
    worth[n.ADMINISTRATOR], worth[n.GENIUS] = w.first_administrator, w.first_genius
    for worker in range(4):
        own, counted = any_type + worth[worker] / (1 + owned(player, worker)), n.FIRST_WORKER_COUNT + worker
        worth[worker] = own + plan.more[counted] + plan.more[n.COUNT_WORKERS]
        plan.worker_loss[worker] = own * w.worker_loss + plan.fewer[counted] + plan.fewer[n.COUNT_WORKERS]


@kernel
def owes_worker(player: Player, worker: int) -> bool:
    return has(player.borrowed & WORKER_TILES, n.FIRST_WORKER_TILE + worker)


@kernel
def work_for(plan: Plan, workers: int) -> float:
    """What so many more Active Workers could still do in this Era."""
    crew = min(max(plan.crew_short, 0), workers)
    staff = min(max(plan.staff_short, 0), workers) - crew
    return crew * plan.w.idle_exosuit + staff * plan.w.idle_building


@kernel
def new_worker_worth(rules: Rules, player: Player, plan: Plan, worker: int) -> float:
    owed = owed_worth(rules, plan) * (owes_worker(player, worker) & (player.active[worker] == 0))
    return plan.worker_worth[worker] + work_for(plan, 1) * plan.w.new_worker_work + owed


@kernel
def cheapest_loss(player: Player, plan: Plan) -> float:
    cheapest = -UNPAYABLE
    for worker in members(present(player.active) | present(player.tired)):
        cheapest = min(cheapest, plan.worker_loss[worker])
    return cheapest


@kernel
def wake_worth(rules: Rules, player: Player, plan: Plan, placed: int) -> float:
    """Waking all Tired Workers, by an action that takes `placed` Workers itself."""
    tired, lacking = total(player.tired), present(player.tired) & ~present(player.active) & ~(1 << n.GENIUS)
    owed = size(lacking & player.borrowed >> n.FIRST_WORKER_TILE)
    types = owed * owed_worth(rules, plan) + (size(lacking) - owed) * plan.w.waking_type
    return work_for(plan, max(tired - placed, 0)) + tired * plan.w.spare_worker + types


@kernel
def weigh_placing(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    w, active = plan.w, total(player.active)
    motivated = player.busy[4] + player.busy[5] + player.busy[6] + player.busy[7]
    tiring = w.tiring + w.last_active * (
        (active + motivated == 1) & (player.supplied | (total(player.tired) == 0))
    )
    plan.placing[n.SCIENTIST] = w.using_scientist
    plan.placing[n.ENGINEER] = w.using_engineer
    plan.placing[n.ADMINISTRATOR] = w.using_administrator
    plan.placing[n.GENIUS] = w.using_genius
    stoppable = (
        table.chronobot.actions >= rules.chronobot.least_actions and table.players[n.BOT_SEAT].powered > 0
    )
    turn = w.chronobot_turn * (table.solo and stoppable)
    for worker in range(4):
        using = plan.placing[worker] / max(player.active[worker], 1) + turn
        owed = owes_worker(player, worker) & (player.active[worker] + player.busy[4 + worker] == 1)
        unpaid = owed * owed_worth(rules, plan) * w.keeping_owed
        plan.placing[n.MOTIVATED * 4 + worker] = using
        plan.placing[n.TIRES * 4 + worker] = using + tiring + unpaid
        plan.placing[n.DIES * 4 + worker] = using + tiring + unpaid + plan.worker_loss[worker]


@kernel
def best_worker(
    plan: Plan, workers: int, motivated: int = 0, favoured: int = 0, extra: float = 0.0, fate: int = n.TIRES
) -> float:
    """Find which of the Workers to place, and what that is worth. The favoured get something extra."""
    best, chosen = p.WORTHLESS, 0
    for worker in range(4):
        cost = plan.placing[max(fate, has(motivated, worker)) * 4 + worker]
        profit = extra * has(favoured, worker) - cost + p.WORTHLESS * has(~workers, worker)
        best, chosen = max(best, profit), worker if profit > best else chosen
    plan.worker = chosen
    return best


@kernel
def exosuit_worth(table: Table, rules: Rules, player: Player, plan: Plan, before: int) -> float:
    """One more powered Exosuit, after so many."""
    w, earlier = plan.w, before + player.deployed
    waking = w.tired_crew - 0.5 * w.crew_without_water * (
        player.assets[n.WATER] < plan.caps[p.UPKEEP + n.WATER]
    )
    crew = total(player.active) + waking * total(player.tired) + w.extra_crew
    crew -= w.home_crew * size(player.worker_spots & ~player.used_spots)
    manned = max(clamp((crew - before) * w.crew_slope, 0.0, 1.0), 1.0 * (earlier == 0))
    tiles = size(open_spaces(table) & CAPITAL) / table.player_count - 1.0
    worth = w.exosuit + (w.exosuit_after_impact + w.exosuit_per_tile * tiles) * table.impact
    worth += 0.1 * w.exosuit_per_goods * (min(plan.held, 3.0 * USUAL_GOODS) - USUAL_GOODS)
    worth -= w.exosuit_crowding * earlier + 0.25 * w.exosuit_place * (places_behind(table, player) - 1)
    leaving = table.impact & (plan.steps_missing == 0) & (before == 0)
    return manned * max(0.0, worth) + 0.25 * w.evacuation_exosuit * plan.prize * leaving


@kernel
def places_behind(table: Table, player: Player) -> int:
    """How many players come before this one, from the First Player."""
    behind = player.seat - table.first_player
    return behind + table.player_count * (behind < 0)


@kernel
def step_of_morale(rules: Rules, player: Player, plan: Plan, lower: int, upper: int) -> float:
    points = morale_points(rules, player, upper) - morale_points(rules, player, lower)
    return points * plan.w.morale + 0.5 * plan.w.high_morale * (lower - board_of(rules, player).morale_start)


@kernel
def morale_gain(rules: Rules, player: Player, plan: Plan) -> float:
    if player.morale == board_of(rules, player).morale_steps:
        return board_of(rules, player).morale_max_vp
    return step_of_morale(rules, player, plan, player.morale, player.morale + 1) + plan.more[n.COUNT_MORALE]


@kernel
def force_cost(rules: Rules, player: Player, plan: Plan) -> float:
    if player.morale == n.LOWEST_MORALE:
        return 0.0 if player.abilities[n.SAFE_FORCE] else plan.w.force + cheapest_loss(player, plan)
    lower = max(n.LOWEST_MORALE, player.morale - rules.force_morale)
    points = step_of_morale(rules, player, plan, lower, player.morale)
    return plan.w.force + points + plan.fewer[n.COUNT_MORALE] * (player.morale - lower)
