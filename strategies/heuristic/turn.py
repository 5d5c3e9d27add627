"""Scoring a turn: the best Worker for each space, the Free Actions, and passing, which scores nothing."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.play import items
from simcore.anachrony.play.capital import full_actions, hex_water, open_spaces
from simcore.anachrony.play.clean_up import CAPITAL
from simcore.anachrony.play.evacuation import evacuation_points, evacuation_score
from simcore.anachrony.play.payments import can_afford, spendable_water
from simcore.anachrony.play.scoring import standing_score
from simcore.anachrony.play.workers import board_of, counting_as, earning_bonus, supply_cost, types_in
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import assign, clear, has, lowest, members, plus, size
from strategies.heuristic import holdings
from strategies.heuristic import plan as p
from strategies.heuristic.builds import spot_cost
from strategies.heuristic.debts import anomaly_points
from strategies.heuristic.effects import action_worth, best_action, best_copy, effects_worth, use_worth
from strategies.heuristic.holdings import change_worth, exchange_worth, gain_worth, total, water_cost
from strategies.heuristic.plan import WORTHLESS, Plan, Scratch, consider

FREE_FIRST = 100.0  # a Free Action that pays is taken before anything that ends the turn
LAST_TILES = 2
SECOND_ACTIONS = 1 << n.DO_RESEARCH | 1 << n.DO_RECRUIT | 1 << n.DO_CONSTRUCT


@kernel
def priority(profit: float, haste: float) -> float:
    return profit * max(haste, 0.01) if profit > 0.0 else profit


@kernel
def consider_space(
    scratch: Scratch,
    plan: Plan,
    space: int,
    worth: float,
    haste: float,
    favoured: int = 0,
    extra: float = 0.0,
    motivated: int = 0,
) -> None:
    """A space with its best Worker. The favoured Workers get something extra."""
    best, chosen = WORTHLESS, 0
    for worker in range(4):
        profit = extra * has(favoured, worker) - plan.placing[has(motivated, worker) * 4 + worker]
        better = has(scratch.able[space], worker) & (profit > best)
        best, chosen = (profit, worker) if better else (best, chosen)
    consider(scratch, m.move_of(m.PLACE, space, chosen), priority(worth + best, haste))


@kernel
def consider_worker(
    scratch: Scratch, plan: Plan, space: int, worker: int, worth: float, haste: float
) -> None:
    consider(scratch, m.move_of(m.PLACE, space, worker), priority(worth - plan.placing[worker], haste))


@kernel
def lead(table: Table, rules: Rules, player: Player, scratch: Scratch) -> int:
    """The player's points so far, less the best of the others'."""
    own, best = 0, -(1 << 30)
    for seat in range(table.player_count):
        assign(scratch.rival, table.players[seat])
        points = standing_score(rules, scratch.rival)
        own, best = (points, best) if seat == player.seat else (own, max(best, points))
    return own - best


@kernel
def ending_worth(table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch) -> float:
    """What it is worth to bring the end nearer by taking a tile."""
    tiles = size(open_spaces(table) & CAPITAL)
    if not table.impact or tiles == 0 or table.era == rules.eras:
        return 0.0
    unready = plan.steps_missing > 0 or player.powered == 1
    worth = plan.w.end_sooner - plan.w.end_unready * plan.prize * unready
    if tiles <= LAST_TILES:
        worth += plan.w.end_when_ahead * lead(table, rules, player, scratch)
    return worth / tiles


@kernel
def tile_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, tile: int, worker: int, action: float
) -> float:
    """A tile's gain after an action with the given profit."""
    gain = rules.options[rules.tiles[tile].bonus].gain
    if has(gain.kinds, n.DO_CONSTRUCT):
        spare = player.assets[n.TITANIUM] + player.assets[n.URANIUM] + player.assets[n.GOLD] > 5
        return max(action, 0.0) * plan.w.second_action * spare
    worth = effects_worth(table, rules, player, plan, gain, worker, spendable_water(player))
    return gain_worth(player, plan, gain.goods) + worth * (
        plan.w.second_action if gain.kinds & SECOND_ACTIONS else 1.0
    )


@kernel
def consider_capital(
    table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch, spaces: int, sending: float
) -> None:
    w, water = plan.w, spendable_water(player)
    ending = ending_worth(table, rules, player, plan, scratch) if spaces else 0.0
    cheapest, last_action = 0, n.NONE
    for space in members(spaces):
        action, tile, toll = space // n.HEXES, table.tiles[space], hex_water(table, rules, space)
        if action == last_action and toll >= cheapest and not table.impact:
            continue
        cheapest, last_action = toll, action
        haste = (
            w.construct_haste
            if action == n.CONSTRUCT
            else w.recruit_haste
            if action == n.RECRUIT
            else w.research_haste
        )
        base = ending - sending - water_cost(player, plan, toll)
        for worker in members(scratch.able[space]):
            worth = action_worth(table, rules, player, plan, action, worker, tile, water - toll)
            if rules.tiles[tile].bonus:
                worth += tile_worth(table, rules, player, plan, tile, worker, worth)
            consider_worker(scratch, plan, space, worker, base + worth, haste)


@kernel
def consider_council(
    table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch, space: int, sending: float
) -> None:
    toll, actions = rules.council_water[space - n.COUNCIL_LEFT], full_actions(table)
    base = plan.w.council - sending - water_cost(player, plan, toll)
    if space == n.COUNCIL_LEFT:
        behind = (player.seat - table.first_player) % table.player_count
        base += plan.w.first_player + plan.w.first_player_place * behind
    if actions == 0:
        consider_space(scratch, plan, space, base, plan.w.council_haste)
        return
    for worker in members(scratch.able[space]):
        worth = best_action(table, rules, player, plan, actions, worker, spendable_water(player) - toll)
        consider_worker(scratch, plan, space, worker, base + max(worth, 0.0), plan.w.council_haste)


@kernel
def consider_mine(
    table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch, spaces: int, sending: float
) -> None:
    base = plan.w.mine - sending + player.abilities[n.MINE_EXTRA] * plan.best_ore
    motivated = counting_as(player, rules.mine_motivated)
    for space in members(spaces):
        bonus = rules.options[rules.mine_bonuses[space - n.FIRST_MINE]].gain.goods
        best = gain_worth(player, plan, bonus)
        for resource in members(types_in(table.mine_pool)):
            best = max(best, gain_worth(player, plan, plus(bonus, plan.units[resource].goods, 1)))
        consider_space(scratch, plan, space, base + best, plan.w.mine_haste, motivated=motivated)


@kernel
def consider_pools(rules: Rules, player: Player, plan: Plan, scratch: Scratch, sending: float) -> None:
    w = plan.w
    plain = change_worth(player, plan, n.WATER, rules.purify_water)
    extra = change_worth(player, plan, n.WATER, rules.purify_water + rules.purify_bonus) - plain
    favoured = earning_bonus(rules, player, rules.purify_bonus_workers)
    consider_space(scratch, plan, n.PURIFY, w.purify + plain - sending, w.pool_haste, favoured, extra)
    if scratch.able[n.TRADE]:
        trade, best = rules.items[n.TRADE_ITEM], WORTHLESS
        for option in range(trade.first_option, trade.first_option + trade.option_count):
            cost, gain = rules.options[option].cost.goods, rules.options[option].gain.goods
            if can_afford(player, cost, player.assets[n.WATER]):
                best = max(best, exchange_worth(player, plan, cost, gain))
        extra = max(best, 0.0) * w.second_trade * rules.trade_bonus
        favoured = earning_bonus(rules, player, rules.trade_bonus_workers)
        consider_space(scratch, plan, n.TRADE, w.trade + best - sending, w.pool_haste, favoured, extra)


@kernel
def consider_evacuation(table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch) -> None:
    """It is put off, to let its bonus grow, until the last Exosuit or Worker."""
    w, points = plan.w, evacuation_points(rules, player)
    score = evacuation_score(table, rules, points)
    growing = points < rules.evacuation_cap and plan.future > 0.0
    worth = score * max(w.evacuate, plan.last) - w.evacuate_wait * growing
    if player.powered > 1 and total(player.active) > 1:
        to_late = rules.late_slot[table.player_count] - table.evacuations
        slot = rules.late_penalty * w.late_slot * (1.0 if to_late == 2 else -1.0 if to_late == 1 else 0.0)
        worth = min(
            worth, max(w.evacuate_early + slot, 0.0) + 0.01 + plan.placing[lowest(scratch.able[n.EVACUATE])]
        )
    consider_space(scratch, plan, n.EVACUATE, worth, 1.0)


@kernel
def consider_main_board(
    table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch, spaces: int
) -> None:
    sending = (
        plan.w.using_exosuit + plan.w.last_exosuits / player.powered + last_worker_cost(player, plan, scratch)
    )
    if player.powered == 1 and has(player.borrowed, n.EXOSUIT_TILE):
        sending += holdings.owed_worth(rules, plan) * plan.last
    consider_capital(table, rules, player, plan, scratch, spaces & CAPITAL, sending)
    consider_mine(table, rules, player, plan, scratch, spaces & 0b111 << n.FIRST_MINE, sending)
    for space in members(spaces & 0b11 << n.COUNCIL_LEFT):
        consider_council(table, rules, player, plan, scratch, space, sending)
    consider_pools(rules, player, plan, scratch, sending)
    if has(spaces, n.EVACUATE):
        consider_evacuation(table, rules, player, plan, scratch)


@kernel
def last_worker_cost(player: Player, plan: Plan, scratch: Scratch) -> float:
    return plan.w.supplier * (
        scratch.able[n.SUPPLY] != 0 and total(player.active) == 1 and total(player.tired) > 0
    )


@kernel
def supply_worth(rules: Rules, player: Player, plan: Plan, placed: int) -> float:
    cost = supply_cost(rules, player)
    saved_for_it = cost * plan.prices[p.UPKEEP + n.WATER]
    worth = holdings.morale_gain(rules, player, plan) + holdings.wake_worth(rules, player, plan, placed)
    return plan.w.supply + worth + saved_for_it - water_cost(player, plan, cost)


@kernel
def consider_player_board(
    table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch, spaces: int
) -> None:
    w = plan.w
    stranding = w.stranding * (
        plan.crew_short >= 0 and player.powered > 0 and (player.supplied or total(player.tired) == 0)
    )
    if has(spaces, n.SUPPLY):
        motivated = counting_as(player, board_of(rules, player).supply_motivated)
        consider_space(
            scratch,
            plan,
            n.SUPPLY,
            supply_worth(rules, player, plan, 1) - stranding,
            w.supply_haste,
            motivated=motivated,
        )
    base = w.home - stranding - last_worker_cost(player, plan, scratch)
    for spot in members(spaces >> n.FIRST_SPOT & (1 << n.SPOTS) - 1):
        number, space = player.spots[spot], n.FIRST_SPOT + spot
        item = rules.items[number]
        effects, haste = items.effects_of(rules, item), w.travel_haste if item.range else w.home_haste
        worth = WORTHLESS
        for worker in members(scratch.able[space]):
            if effects & items.COPYING:
                worth = best_copy(table, rules, player, plan, worker)
            elif worth == WORTHLESS or effects or (item.range and player.borrowed & holdings.WORKER_TILES):
                worth = use_worth(table, rules, player, plan, number, worker)
            cost = plan.placing[items.fate_on_own(rules, player, number, worker) * 4 + worker]
            consider(scratch, m.move_of(m.PLACE, space, worker), priority(base + worth - cost, haste))
    for spot in members(spaces >> n.FIRST_ANOMALY):
        kept = plan.fewer[n.COUNT_ANOMALIES] + plan.fewer[n.COUNT_SPOTS]
        worth = w.seal + anomaly_points(rules, player, plan) - kept - stranding + spot_cost(plan, spot)
        worth += use_worth(table, rules, player, plan, n.SEAL_ITEM, n.NO_WORKER)
        for worker in members(scratch.able[n.FIRST_ANOMALY + spot]):
            profit = worth - plan.placing[n.DIES * 4 + worker]
            consider(
                scratch, m.move_of(m.PLACE, n.FIRST_ANOMALY + spot, worker), priority(profit, w.home_haste)
            )


@kernel
def free_placement_score(plan: Plan, scratch: Scratch, first: int, end: int) -> float:
    """Making the best of some placements already scored, without ending the turn."""
    best = WORTHLESS
    for place in range(first, end):
        best = max(best, scratch.scores[place])
    return best + max(plan.w.tempo, 0.01) if best > 0.0 else WORTHLESS


@kernel
def consider_turn(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Score the moves of a turn, or of a placement that an effect gives."""
    clear(scratch.able)
    spaces, end = 0, moves.count
    while end > 0 and m.kind_of(moves.moves[end - 1]) > m.PLACE:
        end -= 1
    start = int(moves.moves[0] == m.PASS)
    if start:
        consider(scratch, m.PASS, 0.0)
    for place in range(start, end):
        space = m.subject_of(moves.moves[place])
        spaces |= 1 << space
        scratch.able[space] |= 1 << m.detail_of(moves.moves[place])
    if spaces:
        holdings.weigh_placing(rules, player, plan)
    if has(spaces, n.PURIFY):
        consider_main_board(table, rules, player, plan, scratch, spaces)
    outside = scratch.count
    if spaces >> n.SUPPLY:
        consider_player_board(table, rules, player, plan, scratch, spaces)
    inside = scratch.count

    for place in range(end, moves.count):
        move = moves.moves[place]
        if move == m.FORCE:
            profit = holdings.wake_worth(rules, player, plan, 0) * plan.w.forced_wake - holdings.force_cost(
                rules, player, plan
            )
            score = priority(profit, plan.w.force_haste) if total(player.tired) else WORTHLESS
        elif move == m.FREE_SUPPLY:
            score = priority(supply_worth(rules, player, plan, 0), plan.w.supply_haste)
        else:
            effects = items.effects_of(rules, rules.items[m.subject_of(move)])
            if effects & items.BOARD_PLACEMENT:
                score = free_placement_score(plan, scratch, outside, inside)
            elif effects & items.EXOSUIT_PLACEMENT:
                score = free_placement_score(plan, scratch, start, outside)
            else:
                score = (
                    use_worth(table, rules, player, plan, m.subject_of(move), n.NO_WORKER)
                    + plan.w.free_action
                )
                score += FREE_FIRST * (score > 0.0)
        consider(scratch, move, score)
