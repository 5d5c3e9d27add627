"""Scoring the spaces of the Main board, each with its best Worker."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.play.capital import full_actions, hex_water, open_hexes
from simcore.anachrony.play.clean_up import CAPITAL
from simcore.anachrony.play.evacuation import evacuation_points, evacuation_score
from simcore.anachrony.play.payments import can_afford, ore, spendable_water
from simcore.anachrony.play.workers import counting_as, earning_bonus
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import dot, has, lowest, margins, members, plus, size
from strategies.heuristic import holdings
from strategies.heuristic.effects import action_worth, effects_worth
from strategies.heuristic.ending import ending_worth
from strategies.heuristic.holdings import (
    best_worker,
    change_worth,
    gain_worth,
    total,
    unlocked,
    water_cost,
)
from strategies.heuristic.plan import WORTHLESS, Plan, Scratch, clamp, consider, priority

ORE_FOR_TWO = 6  # with so much, a second Construct can probably be paid
SECOND_ACTIONS = 1 << n.DO_RESEARCH | 1 << n.DO_RECRUIT | 1 << n.DO_CONSTRUCT
LOWER_HEXES, LOWEST_HEXES = 0b110_110_110, 0b100_100_100


@kernel
def consider_space(scratch: Scratch, plan: Plan, space: int, profit: float, haste: float) -> None:
    """A space, with the Worker that was last found best."""
    consider(scratch, m.move_of(m.PLACE, space, plan.worker), priority(profit, haste))


@kernel
def consider_pool(scratch: Scratch, plan: Plan, space: int, profit: float) -> None:
    consider_space(scratch, plan, space, profit, plan.w.pool_haste)
    plan.fallback = max(plan.fallback, profit * clamp(plan.w.pool_fallback, 0.0, 1.0))


@kernel
def consider_hex(scratch: Scratch, plan: Plan, space: int, profit: float, haste: float) -> None:
    """A space that a rival may take. Only its profit beyond the fallback is at stake."""
    safe = clamp(profit, 0.0, plan.fallback)
    score = priority(safe, plan.w.pool_haste)
    score += priority(profit - safe, haste)
    consider(scratch, m.move_of(m.PLACE, space, plan.worker), score)


@kernel
def hex_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, action: int, tile: int, water: int
) -> float:
    """A Capital Action and its tile's gain, with the Worker that was last found best."""
    worth = action_worth(table, rules, player, plan, action, plan.worker, tile, water)
    if rules.tiles[tile].bonus == 0:
        return worth
    gain = rules.options[rules.tiles[tile].bonus].gain
    if has(gain.kinds, n.DO_CONSTRUCT):
        return worth + max(worth, 0.0) * plan.w.second_action * (ore(player.assets) >= ORE_FOR_TWO)
    effects = effects_worth(table, rules, player, plan, gain, plan.worker, water)
    share = plan.w.second_action if gain.kinds & SECOND_ACTIONS else 1.0
    return worth + gain_worth(plan, gain.goods) + effects * share


@kernel
def best_taker(
    table: Table, rules: Rules, player: Player, plan: Plan, action: int, workers: int, tile: int, water: int
) -> float:
    """Find the Worker for a Capital Action: the one best spared, or else one that gets more from it."""
    discounted = earning_bonus(rules, player, rules.construct_discount_workers) * (action == n.CONSTRUCT)
    genius = (action == n.RECRUIT) & (table.recruit_pool[n.GENIUS] > 0)
    favoured = discounted | counting_as(player, rules.genius_recruiters) * genius
    best, chosen = WORTHLESS, lowest(workers)
    while workers:
        profit = best_worker(plan, workers)
        profit += hex_worth(table, rules, player, plan, action, tile, water)
        best, chosen = max(best, profit), plan.worker if profit > best else chosen
        workers &= favoured * has(~favoured, plan.worker)
    plan.worker = chosen
    return best


@kernel
def consider_capital(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, sending: float
) -> None:
    w, water, spaces = plan.w, spendable_water(player), moves.spaces & CAPITAL
    base = ending_worth(table, rules, player, plan, scratch) - sending
    spaces &= ~((spaces << 1 & LOWER_HEXES | spaces << 2 & LOWEST_HEXES) & plan.dearer_hexes)
    for space in members(spaces):
        action, tile, toll = space // n.HEXES, table.tiles[space], hex_water(table, rules, space)
        haste = w.recruit_haste if action == n.RECRUIT else w.research_haste
        profit = best_taker(table, rules, player, plan, action, moves.workers[space], tile, water - toll)
        profit += base - water_cost(player, plan, toll) + w.last_hex * (size(open_hexes(table, action)) == 1)
        consider_hex(scratch, plan, space, profit, w.construct_haste if action == n.CONSTRUCT else haste)


@kernel
def consider_council(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, sending: float
) -> None:
    w, spaces = plan.w, moves.spaces & 0b11 << n.COUNCIL_LEFT
    first = w.first_player + w.first_player_place * holdings.places_behind(table, player)
    first += w.first_player_at_impact * (table.era == rules.impact_era)
    for space in members(spaces):
        workers, toll = moves.workers[space], rules.tolls[space]
        best, water = best_worker(plan, workers), spendable_water(player) - toll
        chosen = plan.worker
        for action in members(full_actions(table)):
            takers = workers & counting_as(player, rules.action_workers[action])
            if takers:
                profit = best_taker(table, rules, player, plan, action, takers, n.NO_TILE, water)
                best, chosen = max(best, profit), plan.worker if profit > best else chosen
        plan.worker = chosen
        best += w.council + first * (space == n.COUNCIL_LEFT) - sending - water_cost(player, plan, toll)
        consider_hex(scratch, plan, space, best, w.council_haste)


@kernel
def consider_mine(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, sending: float
) -> None:
    spaces, picks = moves.spaces & 0b111 << n.FIRST_MINE, plan.spare
    if spaces == 0:
        return
    base = best_worker(plan, moves.workers[lowest(spaces)], counting_as(player, rules.mine_motivated))
    base += plan.w.mine - sending + player.abilities[n.MINE_EXTRA] * plan.next_unit[n.ANY]
    base -= unlocked(plan, player.assets)
    for space in members(spaces):
        bonus = rules.options[rules.mine_bonuses[space - n.FIRST_MINE]].gain.goods
        goods, best = plus(player.assets, bonus, 1), 0.0
        margins(picks, goods, plus(goods, plan.one_each, 1), plan.caps, plan.prices)
        for resource in range(n.RESOURCES):
            pick = picks[resource] + unlocked(plan, plus(goods, plan.units[resource].goods, 1))
            best = max(best, pick * (table.mine_pool[resource] > 0))
        consider_hex(scratch, plan, space, base + gain_worth(plan, bonus) + best, plan.w.mine_haste)


@kernel
def consider_purify(
    rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, sending: float
) -> None:
    plain = change_worth(player, plan, n.WATER, rules.purify_water)
    extra = change_worth(player, plan, n.WATER, rules.purify_water + rules.purify_bonus) - plain
    favoured = earning_bonus(rules, player, rules.purify_bonus_workers)
    profit = plain + best_worker(plan, moves.workers[n.PURIFY], 0, favoured, extra)
    consider_pool(scratch, plan, n.PURIFY, plan.w.purify + profit - sending)


@kernel
def consider_trade(
    rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, sending: float
) -> None:
    trade, best = rules.items[n.TRADE_ITEM], WORTHLESS
    for option in range(trade.first_option, trade.first_option + trade.option_count):
        cost, gain = rules.options[option].cost.goods, rules.options[option].gain.goods
        beyond_reach = not can_afford(player, cost, player.assets[n.WATER])
        best = max(best, gain_worth(plan, gain) + dot(cost, plan.last_unit) + WORTHLESS * beyond_reach)
    extra = max(best, 0.0) * plan.w.second_trade * rules.trade_bonus
    best += best_worker(
        plan, moves.workers[n.TRADE], 0, earning_bonus(rules, player, rules.trade_bonus_workers), extra
    )
    consider_pool(scratch, plan, n.TRADE, plan.w.trade + best - sending)


@kernel
def consider_evacuation(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """It is put off, to let its bonus grow, until the last Exosuit or Worker."""
    w, points = plan.w, evacuation_points(rules, player)
    to_late = rules.late_slot[table.player_count] - table.evacuations
    slot = rules.late_penalty * (1.0 if to_late == 2 else -1.0 if to_late == 1 else 0.0)
    waiting = w.evacuate_wait * (points < rules.evacuation_cap) - w.late_wait * slot
    profit = evacuation_score(table, rules, points) * max(w.evacuate, plan.last) - waiting * (
        plan.future > 0.0
    )
    profit += best_worker(plan, moves.workers[n.EVACUATE])
    if total(player.active) > 1 and player.powered > 1:
        profit = min(profit, max(w.evacuate_early + w.late_slot * slot, 0.0) + 0.01)
    consider_space(scratch, plan, n.EVACUATE, profit, 1.0)


@kernel
def consider_main_board(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, sending: float
) -> None:
    sending += plan.w.using_exosuit + plan.w.last_exosuits / player.powered
    owed = (player.powered == 1) & has(player.borrowed, n.EXOSUIT_TILE)
    sending += holdings.owed_worth(rules, plan) * plan.last * owed
    plan.fallback = 0.0
    if has(moves.spaces, n.PURIFY):
        consider_purify(rules, player, plan, moves, scratch, sending)
    if has(moves.spaces, n.TRADE):
        consider_trade(rules, player, plan, moves, scratch, sending)
    consider_capital(table, rules, player, plan, moves, scratch, sending)
    consider_mine(table, rules, player, plan, moves, scratch, sending)
    consider_council(table, rules, player, plan, moves, scratch, sending)
    if has(moves.spaces, n.EVACUATE):
        consider_evacuation(table, rules, player, plan, moves, scratch)
