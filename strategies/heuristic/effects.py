"""The worth of using something now: each kind of effect, options, and whole items."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Bundle, Option, Rules
from simcore.anachrony.play.capital import may_take
from simcore.anachrony.play.items import copyable_spots
from simcore.anachrony.play.payments import can_afford, can_pay, spendable_water
from simcore.anachrony.play.recruit import recruitable
from simcore.anachrony.play.research import may_set_both_dice
from simcore.anachrony.play.time_travel import eras_in_range
from simcore.anachrony.play.workers import types_in
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, Lanes, among, greater, having, highest, lanes, pick, where
from simcore.jit.primitives import BitSet, bit, each, has, members, size, span
from simcore.jit.record import BLOCK
from strategies.heuristic import worker_values
from strategies.heuristic.build_target import research_worth
from strategies.heuristic.builds import best_build, focus_worths
from strategies.heuristic.debts import best_return, paradox_cost, paradoxes_cost, repayments, spared_tiles
from strategies.heuristic.goods import NO_WORTH, exchange_worth, gain_worths
from strategies.heuristic.plan import Plan, lane_of_era
from strategies.heuristic.scores import WORTHLESS, best_of
from strategies.heuristic.worker_values import WORKERS, new_worker_worths

LATER_TRIP = 0.7  # a second Time Travel from one use, as a share of the first


@kernel
def bonus_worths(rules: Rules, plan: Plan) -> Lanes:
    """By Worker, its Recruit bonus. A Genius takes the best."""
    bonuses = pick(gain_worths(plan, rules.recruit_gains), WORKERS)
    return where(bit(n.GENIUS), highest(bonuses), bonuses)


@kernel
def recruit_worths(rules: Rules, player: Player, plan: Plan, tile: int) -> Lanes:
    return new_worker_worths(player, plan) + bonus_worths(rules, plan) * (1 + rules.tiles[tile].extra_bonuses)


@kernel
def action_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, action: int, worker: int, water: int
) -> float:
    """The profit of a Capital Action away from its hexes, or WORTHLESS if nothing can be had."""
    stake = plan.stakes[action]
    if action == n.CONSTRUCT:
        return stake + plan.w.construct + best_build(table, rules, player, plan, worker, n.NO_TILE, water)
    if action == n.RECRUIT:
        pool = recruitable(table, rules, player, worker)
        return stake + plan.w.recruit + best_of(recruit_worths(rules, player, plan, n.NO_TILE), pool)
    both_dice = may_set_both_dice(rules, player, n.NO_TILE, water)
    return stake + plan.w.research + research_worth(table, plan, both_dice)


@kernel
def best_action(table: Table, rules: Rules, player: Player, plan: Plan, worker: int, water: int) -> float:
    best = 0.0
    for action in range(n.MINE):
        if may_take(rules, player, action, worker):
            best = max(best, action_worth(table, rules, player, plan, action, worker, water))
    return best


@kernel
def effect_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, effect: int, count: int, worker: int, water: int
) -> float:
    """What so many of one kind of effect are worth now. A copy or a placement is valued by its caller."""
    best = 0.0
    if effect < n.ANY_WORKER:
        best = new_worker_worths(player, plan)[effect]
    elif effect == n.GAIN_EXOSUIT:
        if player.powered + player.deployed < rules.exosuits and not player.passed:
            best = worker_values.exosuit_worth(table, player, plan, player.powered) * plan.w.gained_exosuit
    elif effect == n.GAIN_MORALE:
        best = plan.morale_gain
    elif effect == n.WAKE:
        return worker_values.wake_worth(player, plan, worker != n.NO_WORKER) * plan.w.free_wake
    elif effect == n.CLONE:
        best = plan.worker_worth[worker % 4]
    elif effect == n.HIRE:
        for_hire = types_in(rules.recruit_cards[table.recruit_card].counts)
        best = max(0.0, best_of(new_worker_worths(player, plan), for_hire))
    elif effect == n.RANDOM_ORE:
        best = plan.price[n.ANY]
    elif effect == n.REMOVE_PARADOX:
        return min(count, player.paradoxes) * paradox_cost(rules, player, plan)
    elif effect == n.RETURN_WARP:
        return best_return(table, rules, player, plan) * min(count, size(player.borrowed))
    elif effect == n.GAIN_PARADOX:
        return -paradoxes_cost(rules, player, plan, count)
    elif effect == n.DO_SUPERPROJECT:
        if has(plan.ready, lane_of_era(table, player.focus)):
            return max(0.0, best_build(table, rules, player, plan, worker, n.NO_TILE, water, 0))
    elif effect == n.DO_CAPITAL_ACTION:
        best = best_action(table, rules, player, plan, worker, water)
    elif effect < n.DO_SUPERPROJECT:
        action = (
            n.RESEARCH if effect == n.DO_RESEARCH else n.RECRUIT if effect == n.DO_RECRUIT else n.CONSTRUCT
        )
        best = max(0.0, action_worth(table, rules, player, plan, action, worker, water))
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
def side_effects(
    table: Table, rules: Rules, player: Player, plan: Plan, option: Option, worker: int
) -> float:
    """The worth of an option apart from its goods: the Workers that it costs, and its other effects."""
    cost, worth = option.cost, 0.0
    for lost in members(cost.kinds):
        one = worker_values.cheapest_loss(player, plan) if lost == n.ANY_WORKER else plan.worker_loss[lost]
        worth -= cost.counts[lost] * one
    water = spendable_water(player) - cost.goods[n.WATER]
    return worth + effects_worth(table, rules, player, plan, option.gain, worker, water)


@kernel
def option_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, option: Option, worker: int
) -> float:
    worth = exchange_worth(player, plan, lanes(option.cost.goods), lanes(option.gain.goods))
    if option.cost.kinds | option.gain.kinds:
        worth += side_effects(table, rules, player, plan, option, worker)
    return worth


@kernel
def may_build_in(player: Player, plan: Plan, eras: BitSet) -> bool:
    """Whether moving Focus to one of some Eras could win a Superproject in this Era."""
    return (plan.ready_eras & eras != 0) & (player.powered > 0)


@kernel
def era_worths(table: Table, rules: Rules, player: Player, plan: Plan, tiles: BitSet) -> Lanes:
    """By Era, the worth of moving Focus there: the best of these tiles to repay, and its Superproject."""
    repaying, worths = where(tiles, repayments(table, rules, player, plan), 0.0), NO_WORTH
    for tile in each(n.WARP_TILE_COUNT):
        worths = greater(worths, where(having(lanes(player.warps), tile), repaying[tile], NO_WORTH))
    if may_build_in(player, plan, span(0, table.era)):
        builds = lane_of_era(table, PLACES)
        worths += where(builds < BLOCK, pick(focus_worths(rules, player, plan), builds), 0.0)
    return worths


@kernel
def trips_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, item: int, payments: int, placed: int
) -> float:
    eras = eras_in_range(table, rules, player, item, payments)
    tiles = spared_tiles(rules, player, placed) & among(lanes(player.warp_eras), eras)
    best = highest(where(tiles, repayments(table, rules, player, plan), 0.0))
    worth = best * (1.0 + LATER_TRIP * max(min(rules.items[item].trips, size(tiles)) - 1, 0))
    if may_build_in(player, plan, eras):
        plan.focus_gain = focus_gain(table, rules, player, plan, eras, tiles) - best
        worth += plan.focus_gain
    return worth


@kernel
def focus_gain(table: Table, rules: Rules, player: Player, plan: Plan, eras: BitSet, tiles: BitSet) -> float:
    """The best of some Eras to go to, less the Superproject that is left behind."""
    worths = era_worths(table, rules, player, plan, tiles)
    tiles_here = where(tiles & player.warps[player.focus], lanes(plan.repaying), 0.0)
    return highest(where(eras, worths, 0.0)) - worths[player.focus] + highest(tiles_here)


@kernel
def paid_range_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, item: int, payments: int, placed: int
) -> float:
    option = rules.options[rules.items[item].first_option]
    gains = payments if rules.items[item].scaling == n.PAID_RANGE_AND_GAIN else 1
    cost, gain = lanes(option.cost.goods) * payments, lanes(option.gain.goods) * gains
    worth = exchange_worth(player, plan, cost, gain)
    return worth + trips_worth(table, rules, player, plan, item, payments, placed)


@kernel
def best_way(table: Table, rules: Rules, player: Player, plan: Plan, number: int, worker: int) -> float:
    """The best of several options, or of paying several times."""
    item, best, water = rules.items[number], WORTHLESS, spendable_water(player)
    if item.scaling != n.FIXED_RANGE:
        for payments in range(1, table.era):
            if can_afford(player, lanes(rules.options[item.first_option].cost.goods) * payments, water):
                best = max(best, paid_range_worth(table, rules, player, plan, number, payments, worker))
        return best
    for option in range(item.first_option, item.first_option + item.option_count):
        worth = option_worth(table, rules, player, plan, rules.options[option], worker)
        best = max(best, worth if can_pay(player, rules.options[option].cost, water) else best)
    return best + trips_worth(table, rules, player, plan, number, 1, worker) if item.range else best


@kernel
def use_worth(table: Table, rules: Rules, player: Player, plan: Plan, number: int, worker: int) -> float:
    """The best that a usable item gives now, if this Worker (or none) were placed on it."""
    item = rules.items[number]
    if (item.scaling != n.FIXED_RANGE) | (item.option_count > 1):
        return best_way(table, rules, player, plan, number, worker)
    worth = option_worth(table, rules, player, plan, rules.options[item.first_option], worker)
    return worth + trips_worth(table, rules, player, plan, number, 1, worker) if item.range else worth


@kernel
def copy_worth(table: Table, rules: Rules, player: Player, plan: Plan, number: int, worker: int) -> float:
    item = rules.items[number]
    retrieval = plan.w.tiring * (item.motivated != 0) - plan.worker_loss[worker] * item.dies
    return use_worth(table, rules, player, plan, number, worker) + retrieval


@kernel
def best_copy(table: Table, rules: Rules, player: Player, plan: Plan, worker: int) -> float:
    """An estimate until the Worker is placed: it still counts among those that could pay a copy's cost."""
    best = WORTHLESS
    for seat in range(table.player_count):
        owner = table.players[seat]
        for spot in members(copyable_spots(table, rules, player, owner, worker, n.NO_WORKER)):
            best = max(best, copy_worth(table, rules, player, plan, owner.spots[spot], worker))
    return best
