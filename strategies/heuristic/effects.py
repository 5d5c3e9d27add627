"""The worth of using something now: each kind of effect, options, and whole items."""

from simcore.anachrony import names as n
from simcore.anachrony.play.items import COPYING
from simcore.anachrony.play.payments import can_afford, can_pay, spendable_water
from simcore.anachrony.play.recruit import recruitable
from simcore.anachrony.play.time_travel import eras_in_range
from simcore.anachrony.play.workers import counting_as, types_in
from simcore.anachrony.rules import Bundle, Option, Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import has, members, plus, size
from strategies.heuristic import holdings
from strategies.heuristic.aims import research_worth
from strategies.heuristic.builds import best_build, focus_worth, superproject_net
from strategies.heuristic.debts import best_repayment, paradox_cost, paradoxes_cost, return_worth
from strategies.heuristic.holdings import exchange_worth, gain_worth, new_worker_worth
from strategies.heuristic.plan import WORTHLESS, Plan

LATER_TRIP = 0.7  # a second Time Travel from one use, as a share of the first


@kernel
def bonus_worth(rules: Rules, plan: Plan, worker: int) -> float:
    return gain_worth(plan, rules.options[rules.recruit_bonuses[worker]].gain.goods)


@kernel
def best_recruit(rules: Rules, player: Player, plan: Plan, pool: int, tile: int) -> float:
    best, best_bonus = WORTHLESS, 0.0
    for worker in range(4):
        bonus = best_bonus if worker == n.GENIUS else bonus_worth(rules, plan, worker)
        worth = new_worker_worth(rules, player, plan, worker) + bonus * (1 + rules.tiles[tile].extra_bonuses)
        best, best_bonus = max(best, worth + WORTHLESS * has(~pool, worker)), max(best_bonus, bonus)
    return best


@kernel
def action_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, action: int, worker: int, tile: int, water: int
) -> float:
    """The profit of a Capital Action, or WORTHLESS if nothing can be had."""
    if action == n.CONSTRUCT:
        return plan.w.construct + best_build(table, rules, player, plan, worker, tile, water)
    if action == n.RECRUIT:
        pool = recruitable(table, rules, player, worker)
        return plan.w.recruit + best_recruit(rules, player, plan, pool, tile)
    both_dice = rules.tiles[tile].second_die or (
        player.abilities[n.SECOND_DIE] > 0 and water >= rules.second_die_water
    )
    return plan.w.research + research_worth(table, plan, both_dice)


@kernel
def best_action(
    table: Table, rules: Rules, player: Player, plan: Plan, actions: int, worker: int, water: int
) -> float:
    best = WORTHLESS
    for action in members(actions):
        if worker == n.NO_WORKER or has(counting_as(player, rules.action_workers[action]), worker):
            best = max(best, action_worth(table, rules, player, plan, action, worker, n.NO_TILE, water))
    return best


@kernel
def effect_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, effect: int, count: int, worker: int, water: int
) -> float:
    """What so many of one kind of effect are worth now. A copy or a placement is valued by its caller."""
    best = 0.0
    if effect < n.ANY_WORKER:
        best = new_worker_worth(rules, player, plan, effect)
    elif effect == n.GAIN_EXOSUIT:
        if player.powered + player.deployed < rules.exosuits and not player.passed:
            best = holdings.exosuit_worth(table, rules, player, plan, player.powered) * plan.w.gained_exosuit
    elif effect == n.GAIN_MORALE:
        best = holdings.morale_gain(rules, player, plan)
    elif effect == n.WAKE:
        return holdings.wake_worth(rules, player, plan, worker != n.NO_WORKER) * plan.w.free_wake
    elif effect == n.CLONE:
        best = plan.worker_worth[worker % 4]
    elif effect == n.HIRE:
        for hired in members(types_in(rules.recruit_cards[table.recruit_card].counts)):
            best = max(best, new_worker_worth(rules, player, plan, hired))
    elif effect == n.REMOVE_PARADOX:
        return min(count, player.paradoxes) * paradox_cost(rules, player, plan)
    elif effect == n.RETURN_WARP:
        for tile in members(player.borrowed):
            best = max(best, return_worth(table, rules, player, plan, tile))
        return best * min(count, size(player.borrowed))
    elif effect == n.GAIN_PARADOX:
        return -paradoxes_cost(rules, player, plan, count)
    elif effect == n.DO_SUPERPROJECT:
        return max(
            0.0, superproject_net(table, rules, player, plan, player.focus, worker, n.NO_TILE, water, worker)
        )
    elif effect == n.DO_CAPITAL_ACTION:
        best = max(0.0, best_action(table, rules, player, plan, 0b111, worker, water))
    elif effect < n.DO_SUPERPROJECT:
        action = (
            n.RESEARCH if effect == n.DO_RESEARCH else n.RECRUIT if effect == n.DO_RECRUIT else n.CONSTRUCT
        )
        best = max(0.0, action_worth(table, rules, player, plan, action, worker, n.NO_TILE, water))
    return best * count


@kernel
def effects_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, gain: Bundle, worker: int, water: int
) -> float:
    worth = 0.0
    for effect in members(gain.kinds):
        worth += effect_worth(table, rules, player, plan, effect, gain.counts[effect], worker, water)
    return worth


@kernel
def option_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, option: Option, worker: int
) -> float:
    cost, gain = option.cost, option.gain
    worth = exchange_worth(player, plan, cost.goods, gain.goods)
    worth += min(player.water_saving, cost.goods[n.WATER]) * plan.price[n.WATER]
    if cost.kinds | gain.kinds == 0:
        return worth
    for lost in members(cost.kinds):
        each = holdings.cheapest_loss(player, plan) if lost == n.ANY_WORKER else plan.worker_loss[lost]
        worth -= cost.counts[lost] * each
    water = spendable_water(player) - cost.goods[n.WATER]
    return worth + effects_worth(table, rules, player, plan, gain, worker, water)


@kernel
def era_worth(table: Table, rules: Rules, player: Player, plan: Plan, era: int, placed: int) -> float:
    """Moving Focus to an Era."""
    repaying = best_repayment(table, rules, player, plan, player.warps[era], placed)
    return repaying + focus_worth(table, rules, player, plan, era)


@kernel
def trips_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, item: int, payments: int, placed: int
) -> float:
    eras, tiles = eras_in_range(table, rules, player, item, payments), 0
    for era in range(n.MAX_ERAS):
        tiles |= player.warps[era] * has(eras, era)
    best, left = best_repayment(table, rules, player, plan, tiles, placed), 0.0
    if plan.ready_eras * player.powered:
        left = focus_worth(table, rules, player, plan, player.focus)
        repaying = best
        for era in members(eras & plan.ready_eras):
            best = max(best, era_worth(table, rules, player, plan, era, placed))
        plan.focus_gain = best - repaying - left
    trips = max(1, min(rules.items[item].trips, size(tiles)))
    return best * (1.0 + LATER_TRIP * (trips - 1)) - left


@kernel
def paid_range_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, item: int, payments: int, placed: int
) -> float:
    option = rules.options[rules.items[item].first_option]
    cost = plus(option.cost.goods, option.cost.goods, payments - 1)
    if not can_afford(player, cost, spendable_water(player)):
        return WORTHLESS
    gains = payments if rules.items[item].scaling == n.PAID_RANGE_AND_GAIN else 1
    worth = exchange_worth(player, plan, cost, plus(option.gain.goods, option.gain.goods, gains - 1))
    return worth + trips_worth(table, rules, player, plan, item, payments, placed)


@kernel
def use_worth(table: Table, rules: Rules, player: Player, plan: Plan, number: int, worker: int) -> float:
    """The best that an item gives now, if this Worker (or none) were placed on it."""
    item, best = rules.items[number], WORTHLESS
    if item.scaling != n.FIXED_RANGE:
        for payments in range(1, table.era):
            best = max(best, paid_range_worth(table, rules, player, plan, number, payments, worker))
        return best
    for option in range(item.first_option, item.first_option + item.option_count):
        worth = option_worth(table, rules, player, plan, rules.options[option], worker)
        best = max(
            best, worth if can_pay(player, rules.options[option].cost, spendable_water(player)) else best
        )
    return best + trips_worth(table, rules, player, plan, number, 1, worker) if item.range else best


@kernel
def copy_worth(table: Table, rules: Rules, player: Player, plan: Plan, number: int, worker: int) -> float:
    item = rules.items[number]
    retrieval = plan.w.tiring * (item.motivated != 0) - plan.worker_loss[worker] * item.dies
    return use_worth(table, rules, player, plan, number, worker) + retrieval


@kernel
def best_copy(table: Table, rules: Rules, player: Player, plan: Plan, worker: int) -> float:
    best = WORTHLESS
    for seat in range(table.player_count):
        owner = table.players[seat]
        for spot in members(owner.worker_spots):
            item = rules.items[owner.spots[spot]]
            if not item.effects & COPYING and has(counting_as(player, item.workers), worker):
                best = max(best, copy_worth(table, rules, player, plan, owner.spots[spot], worker))
    return best
