"""The worth of goods, Workers, Exosuits and Morale to the player as things stand."""

from simcore.anachrony import names as n
from simcore.anachrony.play.scoring import morale_points
from simcore.anachrony.play.workers import board_of, owned, supply_cost, worker_count
from simcore.anachrony.rules import Goods, Rules
from simcore.anachrony.state import Player
from simcore.jit import kernel
from simcore.jit.primitives import has, members, plus, size, tiered_dot
from simcore.record import Row
from strategies.heuristic import plan as p
from strategies.heuristic.plan import Plan, clamp

USUAL_WORKERS = 5
WORKER_TILES = 0b111 << n.FIRST_WORKER_TILE


@kernel
def total(counts: Row[int]) -> int:
    return counts[0] + counts[1] + counts[2] + counts[3]


@kernel
def worth_of(plan: Plan, goods: Goods) -> float:
    return tiered_dot(goods, plan.caps, plan.prices)


@kernel
def change_worth(player: Player, plan: Plan, good: int, change: int) -> float:
    """What gaining, or losing, so many of one good does to the worth of the player's goods."""
    return worth_of(plan, plus(player.assets, plan.units[good].goods, change)) - plan.held


@kernel
def exchange_worth(player: Player, plan: Plan, cost: Goods, gain: Goods, times: int = 1) -> float:
    after = worth_of(plan, plus(plus(player.assets, gain, times), cost, -times))
    return after - plan.held + times * (gain[n.ANY] * plan.best_ore - cost[n.ANY] * plan.cheapest_ore)


@kernel
def gain_worth(player: Player, plan: Plan, gain: Goods) -> float:
    return worth_of(plan, plus(player.assets, gain, 1)) - plan.held + gain[n.ANY] * plan.best_ore


@kernel
def water_cost(player: Player, plan: Plan, water: int) -> float:
    water -= player.water_saving
    return -change_worth(player, plan, n.WATER, -water) if water > 0 else 0.0


@kernel
def bill_cost(player: Player, plan: Plan, bill: Goods) -> float:
    """What spending goods on a build costs. That they were saved for a build does not count against it."""
    left = plus(player.assets, bill, -1)
    saved = tiered_dot(player.assets, plan.target_caps, plan.target_prices)
    released = saved - tiered_dot(left, plan.target_caps, plan.target_prices)
    return plan.held - worth_of(plan, left) - released + bill[n.ANY] * plan.cheapest_ore


@kernel
def owed_worth(rules: Rules, plan: Plan) -> float:
    """The worth of holding what one Warp tile asks."""
    return -rules.unpaid_warp_vp * plan.w.owed


@kernel
def weigh_needs(rules: Rules, player: Player, plan: Plan) -> None:
    for tile in members(player.borrowed & (1 << n.FIRST_WORKER_TILE) - 1):
        plan.caps[p.OWED + tile] = rules.warp_amounts[tile]
        plan.prices[p.OWED + tile] = owed_worth(rules, plan) / rules.warp_amounts[tile]
    plan.caps[p.UPKEEP + n.WATER] = supply_cost(rules, player)
    waiting = total(player.tired) > 1 and not player.supplied
    plan.prices[p.UPKEEP + n.WATER] = plan.w.supply_water if waiting else plan.w.next_supply_water


@kernel
def price_resources(player: Player, plan: Plan) -> None:
    plan.held = worth_of(plan, player.assets)
    for resource in range(n.RESOURCES):
        plan.next_unit[resource] = change_worth(player, plan, resource, 1)
    plan.best_ore = max(plan.next_unit[n.TITANIUM], max(plan.next_unit[n.URANIUM], plan.next_unit[n.GOLD]))
    cheapest = 1e3
    for resource in range(n.NEUTRONIUM):
        cost = -change_worth(player, plan, resource, -1)
        cheapest = min(cheapest, cost if player.assets[resource] else 1e3)
    plan.cheapest_ore = cheapest if cheapest < 1e3 else plan.price[n.ANY]


@kernel
def weigh_workers(player: Player, plan: Plan) -> None:
    w = plan.w
    plan.crew_short = 0 if player.passed else player.powered - total(player.active)
    plan.staff_short = (
        0 if player.passed else plan.crew_short + size(player.worker_spots & ~player.used_spots)
    )
    any_type = max(0.0, w.worker - w.worker_crowding * (worker_count(player) - USUAL_WORKERS))
    plan.worker_worth[n.SCIENTIST] = any_type + w.first_scientist / (1 + owned(player, n.SCIENTIST))
    plan.worker_worth[n.ENGINEER] = any_type + w.first_engineer / (1 + owned(player, n.ENGINEER))
    plan.worker_worth[n.ADMINISTRATOR] = any_type + w.first_administrator / (
        1 + owned(player, n.ADMINISTRATOR)
    )
    plan.worker_worth[n.GENIUS] = any_type + w.first_genius / (1 + owned(player, n.GENIUS))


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
def tired_worker_worth(plan: Plan, worker: int) -> float:
    return plan.worker_worth[worker] + plan.more[n.FIRST_WORKER_COUNT + worker] + plan.more[n.COUNT_WORKERS]


@kernel
def new_worker_worth(rules: Rules, player: Player, plan: Plan, worker: int) -> float:
    worth = tired_worker_worth(plan, worker) + work_for(plan, 1) * plan.w.new_worker_work
    if owes_worker(player, worker) and player.active[worker] == 0:
        worth += owed_worth(rules, plan)
    return worth


@kernel
def loss_cost(plan: Plan, worker: int) -> float:
    kept = plan.fewer[n.FIRST_WORKER_COUNT + worker] + plan.fewer[n.COUNT_WORKERS]
    return plan.worker_worth[worker] * plan.w.worker_loss + kept


@kernel
def cheapest_loss(player: Player, plan: Plan) -> float:
    cheapest = 1e3
    for worker in range(4):
        if player.active[worker] + player.tired[worker]:
            cheapest = min(cheapest, loss_cost(plan, worker))
    return cheapest


@kernel
def wake_worth(rules: Rules, player: Player, plan: Plan, placed: int) -> float:
    """Waking all Tired Workers, by an action that takes `placed` Workers itself."""
    tired = total(player.tired)
    if tired == 0:
        return 0.0
    worth = work_for(plan, tired - placed) + tired * plan.w.spare_worker
    for worker in range(n.GENIUS):
        if player.active[worker] == 0 and player.tired[worker]:
            worth += owed_worth(rules, plan) if owes_worker(player, worker) else plan.w.waking_type
    return worth


@kernel
def weigh_placing(rules: Rules, player: Player, plan: Plan) -> None:
    w, active = plan.w, total(player.active)
    motivated = player.busy[4] + player.busy[5] + player.busy[6] + player.busy[7]
    tiring = w.tiring + w.last_active * (
        active + motivated == 1 and (player.supplied or total(player.tired) == 0)
    )
    plan.placing[n.SCIENTIST] = w.using_scientist
    plan.placing[n.ENGINEER] = w.using_engineer
    plan.placing[n.ADMINISTRATOR] = w.using_administrator
    plan.placing[n.GENIUS] = w.using_genius
    for worker in range(4):
        using = plan.placing[worker] / max(player.active[worker], 1)
        owed = owes_worker(player, worker) and player.active[worker] + player.busy[4 + worker] == 1
        unpaid = owed * owed_worth(rules, plan) * w.keeping_owed
        plan.placing[n.MOTIVATED * 4 + worker] = using
        plan.placing[n.TIRES * 4 + worker] = using + tiring + unpaid
        plan.placing[n.DIES * 4 + worker] = using + tiring + unpaid + loss_cost(plan, worker)


@kernel
def exosuit_worth(player: Player, plan: Plan, before: int) -> float:
    """One more powered Exosuit, after so many."""
    w = plan.w
    crew = total(player.active) + w.tired_crew * total(player.tired) + w.extra_crew
    crew -= w.home_crew * size(player.worker_spots & ~player.used_spots)
    manned = 1.0 if before + player.deployed == 0 else clamp((crew - before) * w.crew_slope, 0.0, 1.0)
    return manned * max(0.0, w.exosuit - w.exosuit_crowding * (before + player.deployed))


@kernel
def morale_gain(rules: Rules, player: Player, plan: Plan) -> float:
    if player.morale == board_of(rules, player).morale_steps:
        return board_of(rules, player).morale_max_vp
    points = morale_points(rules, player, player.morale + 1) - morale_points(rules, player, player.morale)
    return points * plan.w.morale + plan.more[n.COUNT_MORALE]


@kernel
def force_cost(rules: Rules, player: Player, plan: Plan) -> float:
    if player.morale == n.LOWEST_MORALE:
        return 0.0 if player.abilities[n.SAFE_FORCE] else plan.w.force + cheapest_loss(player, plan)
    lower = max(n.LOWEST_MORALE, player.morale - rules.force_morale)
    points = morale_points(rules, player, player.morale) - morale_points(rules, player, lower)
    return plan.w.force + points * plan.w.morale + plan.fewer[n.COUNT_MORALE] * (player.morale - lower)
