"""Scoring the spaces of the Main board, all at once, each with its best Worker."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.play.capital import CAPITAL, full_actions, open_spaces, tolls
from simcore.anachrony.play.evacuation import evacuation_points, evacuation_score
from simcore.anachrony.play.main_board import CONSTRUCT_HEXES
from simcore.anachrony.play.payments import open_trades, ore, spendable_water
from simcore.anachrony.play.recruit import BONUSES
from simcore.anachrony.play.workers import counting_as, earning_bonus, types_in
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    PLACES,
    Lanes,
    block,
    constant,
    greater,
    highest,
    lanes,
    lanes_of,
    lesser,
    pick,
    sizes,
    summed,
    where,
)
from simcore.jit.primitives import each, has, lowest, members
from simcore.record import BLOCK
from strategies.heuristic.aims import research_worth
from strategies.heuristic.builds import best_build
from strategies.heuristic.crew import WORKERS, best_worker, places_behind
from strategies.heuristic.effects import bonus_worths, effects_worth, recruit_worths, sets_both_dice
from strategies.heuristic.ending import ending_worth
from strategies.heuristic.goods import (
    NO_WORTH,
    gain_worth,
    gain_worths,
    trade_worths,
    water_worth,
    water_worths,
)
from strategies.heuristic.plan import Plan, Scratch
from strategies.heuristic.scores import (
    WORTHLESS,
    best_of,
    clamp,
    consider,
    consider_lanes,
)
from strategies.heuristic.stage import ACTION_OF_SPACE

ORE_FOR_TWO = 6  # with so much, a second Construct can probably be paid
SECOND_ACTIONS = 1 << n.DO_RESEARCH | 1 << n.DO_RECRUIT | 1 << n.DO_CONSTRUCT
LOWER_HEXES, LOWEST_HEXES = 0b110_110_110, 0b100_100_100
MINE_HEXES, COUNCIL = 0b111 << n.FIRST_MINE, 0b11 << n.COUNCIL_LEFT
SIXTEEN_SPACES = (1 << BLOCK) - 1
HEXES_BESIDE = constant(
    0b111 << space // n.HEXES * n.HEXES if space < n.CAPITAL_SPACES else 0 for space in range(BLOCK)
)


@kernel
def construct_worths(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, spaces: int, discounted: int
) -> Lanes:
    """By space, the best build for a Worker with the discount, if one can go there."""
    worths = NO_WORTH + WORTHLESS
    for space in members(spaces):
        workers, tile = moves.workers[space], table.tiles[space] if space < n.HEXES else n.NO_TILE
        worker = lowest(workers & discounted if workers & discounted else workers)
        water = spendable_water(player) - rules.tolls[space] * (tile == n.NO_TILE)
        worths = where(1 << space, best_build(table, rules, player, plan, worker, tile, water), worths)
    return worths


@kernel
def tile_worth(
    table: Table, rules: Rules, player: Player, plan: Plan, space: int, worker: int, action: float
) -> float:
    """What a Collapsing Capital tile adds to its action."""
    tile, water = rules.tiles[table.tiles[space]], spendable_water(player)
    gain = rules.options[tile.bonus].gain
    if has(gain.kinds, n.DO_CONSTRUCT):
        return max(action, 0.0) * plan.w.second_action * (ore(player.assets) >= ORE_FOR_TWO)
    worth = gain_worth(plan, gain.goods) + tile.extra_bonuses * bonus_worths(rules, plan)[n.GENIUS]
    if tile.second_die:
        worth += research_worth(table, plan, True) - action
    share = plan.w.second_action if gain.kinds & SECOND_ACTIONS else 1.0
    return worth + effects_worth(table, rules, player, plan, gain, worker, water) * share


@kernel
def first_player_worth(table: Table, rules: Rules, player: Player, plan: Plan) -> float:
    w = plan.w
    worth = w.first_player + w.first_player_place * places_behind(table, player)
    return worth + w.first_player_at_impact * (table.era == rules.impact_era)


@kernel
def consider_spaces(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, sending: float
) -> None:
    """Each space has a worth for any Worker, and an extra one for those that it favours."""
    w, spaces, workers = plan.w, moves.spaces & SIXTEEN_SPACES, block(moves.workers, 0)
    spaces &= ~(
        (spaces << 1 & LOWER_HEXES | spaces << 2 & LOWEST_HEXES) & plan.rising_tolls * (not table.impact)
    )
    full, water = full_actions(table), spendable_water(player)

    discounted = earning_bonus(rules, player, rules.construct_discount_workers)
    building = spaces & (CONSTRUCT_HEXES | COUNCIL * has(full, n.CONSTRUCT))
    builds = construct_worths(table, rules, player, plan, moves, building, discounted)
    discount = (
        summed(lanes(rules.construct_discount) * lanes(plan.price))
        + rules.construct_any_discount * plan.price[n.ANY]
    )
    discount *= w.construct_cost

    recruits, pool = recruit_worths(rules, player, plan, n.NO_TILE), types_in(table.recruit_pool)
    recruit = highest(where(pool & BONUSES, recruits, 0.0))
    genius = max(recruits[n.GENIUS] - recruit, 0.0) * has(pool, n.GENIUS)
    research = research_worth(table, plan, sets_both_dice(rules, player, n.NO_TILE, water))
    mine = highest(where(types_in(table.mine_pool), pick(lanes(plan.next_unit), WORKERS), 0.0))
    mine += player.abilities[n.MINE_EXTRA] * plan.next_unit[n.ANY]
    purify = water_worth(plan, rules.purify_water)
    trade = best_of(trade_worths(rules, plan), open_trades(rules, player))

    worths = pick(lanes_of(0.0, recruit, research, mine, 0.0, purify, trade, 0.0), ACTION_OF_SPACE)
    worths = where(CONSTRUCT_HEXES, where(workers & discounted != 0, builds - discount, builds), worths)
    more_water = water_worth(plan, rules.purify_water + rules.purify_bonus) - purify
    more_trades = max(trade, 0.0) * w.second_trade * rules.trade_bonus
    extras = pick(lanes_of(discount, genius, 0.0, 0.0, 0.0, more_water, more_trades, 0.0), ACTION_OF_SPACE)
    purifiers = earning_bonus(rules, player, rules.purify_bonus_workers)
    traders = earning_bonus(rules, player, rules.trade_bonus_workers)
    recruiters = counting_as(player, rules.genius_recruiters)
    favoured = pick(lanes_of(discounted, recruiters, 0, 0, 0, purifiers, traders, 0), ACTION_OF_SPACE)

    for action in each(n.MINE):  # the World Council favours those who can take the best action that it copies
        able = workers & counting_as(player, rules.action_workers[action])
        best = able & (discounted if action == n.CONSTRUCT else recruiters if action == n.RECRUIT else 0)
        copy = builds + w.construct
        if action == n.RECRUIT:
            copy = where(best != 0, NO_WORTH + genius, 0.0) + (recruit + w.recruit)
        elif action == n.RESEARCH:
            copy = NO_WORTH + (research + w.research)
        better = COUNCIL * has(full, action) & (able != 0) & (copy > extras)
        extras, favoured = where(better, copy, extras), where(better, where(best != 0, best, able), favoured)

    placing, chosen = NO_WORTH + WORTHLESS, PLACES * 0
    motivated = counting_as(player, rules.mine_motivated)
    for worker in each(4):
        cost = where(MINE_HEXES * has(motivated, worker), NO_WORTH + plan.using[worker], plan.tiring[worker])
        profit = where(favoured & 1 << worker != 0, extras, 0.0) - cost
        better = (workers & 1 << worker != 0) & ((profit > placing) | (workers & (1 << worker) - 1 == 0))
        placing, chosen = where(better, profit, placing), where(better, worker, chosen)

    if table.impact:
        actions = where(CONSTRUCT_HEXES, builds, worths)
        for space in members(spaces & CAPITAL):
            tile = tile_worth(table, rules, player, plan, space, chosen[space], actions[space])
            worths = where(1 << space, worths + tile, worths)
        worths = where(CAPITAL, worths + ending_worth(table, rules, player, plan, scratch), worths)
    worths += lanes(plan.likings) + gain_worths(plan, rules.mine_gains) - sending
    worths += water_worths(plan, lesser(player.water_saving - tolls(table, rules), 0))
    worths = where(sizes(HEXES_BESIDE & open_spaces(table)) == 1, worths + w.last_hex, worths)
    worths = where(1 << n.COUNCIL_LEFT, worths + first_player_worth(table, rules, player, plan), worths)
    placings = m.PLACE + m.SUBJECTS + chosen * m.move_of(0, 0, 1)
    consider_lanes(scratch, placings, priorities(plan, worths + placing, spaces), spaces)


@kernel
def priorities(plan: Plan, profits: Lanes, spaces: int) -> Lanes:
    """A rival may take a hex, but never Purify or Trade. So only the profit beyond theirs is at stake."""
    pools = where(spaces, profits, 0.0)
    fallback = max(max(pools[n.PURIFY], pools[n.TRADE]), 0.0) * clamp(plan.w.pool_fallback, 0.0, 1.0)
    gains = greater(profits, 0.0)
    safe = lesser(gains, fallback)
    return lesser(profits, 0.0) + safe * plan.haste[n.PURIFY] + (gains - safe) * lanes(plan.haste)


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
    if (plan.active > 1) & (player.powered > 1):
        profit = min(profit, max(w.evacuate_early + w.late_slot * slot, 0.0) + 0.01)
    consider(scratch, m.move_of(m.PLACE, n.EVACUATE, plan.worker), profit)


@kernel
def consider_main_board(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch, sending: float
) -> None:
    sending += plan.w.using_exosuit + plan.w.last_exosuits / player.powered
    sending += plan.owed * plan.last * ((player.powered == 1) & has(player.borrowed, n.EXOSUIT_TILE))
    consider_spaces(table, rules, player, plan, moves, scratch, sending)
    if has(moves.spaces, n.EVACUATE):
        consider_evacuation(table, rules, player, plan, moves, scratch)
