"""Scoring the spaces of the Main board, all at once, each with its best Worker."""

import math

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.play.capital import CAPITAL, full_actions, open_spaces, tolls
from simcore.anachrony.play.evacuation import evacuation_points, evacuation_score
from simcore.anachrony.play.main_board import CONSTRUCT_HEXES
from simcore.anachrony.play.payments import asked, open_trades, ore, spendable_water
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
    put,
    sizes,
    summed,
    where,
)
from simcore.jit.primitives import each, has, lowest, members
from simcore.record import BLOCK
from strategies.heuristic.aims import research_worth
from strategies.heuristic.builds import best_build
from strategies.heuristic.crew import WORKERS, best_worker, leaving_cost, places_behind
from strategies.heuristic.effects import bonus_worths, effects_worth, recruit_worths, sets_both_dice
from strategies.heuristic.ending import ending_worth
from strategies.heuristic.goods import (
    NO_WORTH,
    gain_worth,
    priced,
    trade_worths,
    water_worths,
)
from strategies.heuristic.plan import Plan, Scratch
from strategies.heuristic.scores import (
    LEAST_HASTE,
    WORTHLESS,
    best_lane,
    best_of,
    clamp,
    consider,
    consider_lanes,
    priority,
)

ORE_FOR_TWO = 6  # with so much, a second Construct can probably be paid
SECOND_ACTIONS = 1 << n.DO_RESEARCH | 1 << n.DO_RECRUIT | 1 << n.DO_CONSTRUCT
LOWER_HEXES, LOWEST_HEXES = 0b110_110_110, 0b100_100_100
MINE_HEXES, COUNCIL = 0b111 << n.FIRST_MINE, 0b11 << n.COUNCIL_LEFT
RECRUIT_HEXES, RESEARCH_HEXES = CONSTRUCT_HEXES << n.HEXES, CONSTRUCT_HEXES << 2 * n.HEXES
ACTION_OF_SPACE = constant([*(action for action in range(4) for _ in range(n.HEXES)), 4, 4, 5, 6])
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
def read_spaces(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    """What the spaces are to this player for a whole stage."""
    w = plan.w
    likings = lanes_of(w.construct, w.recruit, w.research, w.mine, w.council, w.purify, 0.0, 0.0)
    likings = where(1 << n.MINE, likings + player.abilities[n.MINE_EXTRA] * plan.price[n.ANY], likings)
    first = w.first_player + w.first_player_at_impact * (table.era == rules.impact_era)
    put(plan.likings, pick(likings, ACTION_OF_SPACE) + where(1 << n.COUNCIL_LEFT, first, NO_WORTH))
    haste = lanes_of(
        w.construct_haste,
        w.recruit_haste,
        w.research_haste,
        w.mine_haste,
        w.council_haste,
        w.pool_haste,
        0.0,
        0.0,
    )
    put(plan.haste, greater(pick(haste, ACTION_OF_SPACE), LEAST_HASTE))

    discounted = earning_bonus(rules, player, rules.construct_discount_workers)
    recruiters = counting_as(player, rules.genius_recruiters)
    purifiers = earning_bonus(rules, player, rules.purify_bonus_workers)
    put(plan.favoured, pick(lanes_of(discounted, recruiters, 0, 0, 0, purifiers, 0, 0), ACTION_OF_SPACE))
    put(plan.motivated, where(MINE_HEXES, counting_as(player, rules.mine_motivated), PLACES * 0))
    waters = where(1 << n.PURIFY, rules.purify_water, asked(rules.mine_gains, n.WATER))
    put(plan.waters, where(1 << n.TRADE, rules.purify_water + rules.purify_bonus, waters))
    discount = where(1 << n.ANY, rules.construct_any_discount, lanes(rules.construct_discount))
    plan.discount = summed(discount * lanes(plan.price)) * w.construct_cost


@kernel
def placing_worths(plan: Plan, workers: Lanes, favoured: Lanes, extras: Lanes, worker: int) -> Lanes:
    cost = where(lanes(plan.motivated) & 1 << worker != 0, NO_WORTH + plan.using[worker], plan.tiring[worker])
    cost = where(workers & 1 << worker != 0, cost, math.inf)
    return where(favoured & 1 << worker != 0, extras, 0.0) - cost


@kernel
def sending_cost(player: Player, plan: Plan, moves: Moves) -> float:
    owed = plan.owed * plan.last * ((player.powered == 1) & has(player.borrowed, n.EXOSUIT_TILE))
    return plan.w.using_exosuit + plan.w.last_exosuits / player.powered + owed + leaving_cost(plan, moves)


@kernel
def consider_spaces(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Each space has a worth for any Worker, and an extra one for those that it favours."""
    w, spaces, workers = plan.w, moves.spaces & (1 << n.TRADE) - 1, block(moves.workers, 0)
    spaces &= ~(
        (spaces << 1 & LOWER_HEXES | spaces << 2 & LOWEST_HEXES) & plan.rising_tolls * (not table.impact)
    )
    full, discounted = full_actions(table), plan.favoured[n.CONSTRUCT]
    building = spaces & (CONSTRUCT_HEXES | COUNCIL * has(full, n.CONSTRUCT))
    builds = construct_worths(table, rules, player, plan, moves, building, discounted)

    recruits, pool = recruit_worths(rules, player, plan, n.NO_TILE), types_in(table.recruit_pool)
    recruit = highest(where(pool & BONUSES, recruits, 0.0))
    genius = where(pool, greater(recruits - recruit, 0.0), 0.0)[n.GENIUS]
    research = research_worth(table, plan, sets_both_dice(rules, player, n.NO_TILE, spendable_water(player)))
    mine = highest(where(types_in(table.mine_pool), pick(lanes(plan.next_unit), WORKERS), 0.0))
    water = water_worths(plan, lanes(plan.waters) + lesser(player.water_saving - tolls(table, rules), 0))

    worths = where(
        RECRUIT_HEXES, recruit, where(RESEARCH_HEXES, research, priced(rules.mine_gains, plan.next_unit))
    )
    worths = where(MINE_HEXES, worths + mine, worths)
    worths = where(CONSTRUCT_HEXES, where(workers & discounted != 0, builds - plan.discount, builds), worths)
    extras = where(CONSTRUCT_HEXES, plan.discount, where(RECRUIT_HEXES, genius, water[n.TRADE] - water))
    favoured = lanes(plan.favoured)
    if full:  # the World Council favours those who can take the best action that it copies
        extras = where(COUNCIL, 0.0, extras)
        for action in each(n.MINE):
            able = workers & counting_as(player, rules.action_workers[action])
            best = able & plan.favoured[action * n.HEXES]
            copy = builds if action == n.CONSTRUCT else NO_WORTH + research
            if action == n.RECRUIT:
                copy = where(best != 0, genius, NO_WORTH) + recruit
            copy += plan.likings[action * n.HEXES]
            better = COUNCIL * has(full, action) & (able != 0) & (copy > extras)
            extras, favoured = (
                where(better, copy, extras),
                where(better, where(best != 0, best, able), favoured),
            )

    scientist = placing_worths(plan, workers, favoured, extras, n.SCIENTIST)
    engineer = placing_worths(plan, workers, favoured, extras, n.ENGINEER)
    administrator = placing_worths(plan, workers, favoured, extras, n.ADMINISTRATOR)
    placing = greater(administrator, placing_worths(plan, workers, favoured, extras, n.GENIUS))
    placing = greater(greater(scientist, engineer), placing)
    chosen = where(administrator == placing, n.ADMINISTRATOR, PLACES * 0 + n.GENIUS)
    chosen = where(scientist == placing, n.SCIENTIST, where(engineer == placing, n.ENGINEER, chosen))

    if table.impact:
        actions = where(CONSTRUCT_HEXES, builds, worths)
        for space in members(spaces & CAPITAL):
            tile = tile_worth(table, rules, player, plan, space, chosen[space], actions[space])
            worths = where(1 << space, worths + tile, worths)
        worths = where(CAPITAL, worths + ending_worth(table, rules, player, plan, scratch), worths)
    base = lanes(plan.likings) - sending_cost(player, plan, moves)
    base = where(sizes(HEXES_BESIDE & open_spaces(table)) == 1, base + w.last_hex, base)
    base = where(1 << n.COUNCIL_LEFT, base + w.first_player_place * places_behind(table, player), base)
    placings = m.PLACE + m.SUBJECTS + chosen * m.move_of(0, 0, 1)
    consider_lanes(scratch, placings, priorities(plan, base + water + worths + placing), spaces)


@kernel
def priorities(plan: Plan, profits: Lanes) -> Lanes:
    """A rival may take a hex, but never Purify. So only the profit beyond Purify's is at stake."""
    gains = greater(profits, 0.0)
    safe = lesser(gains, pick(gains, PLACES * 0 + n.PURIFY) * clamp(plan.w.pool_fallback, 0.0, 1.0))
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
def consider_trade(rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch) -> None:
    w, trade = plan.w, best_of(trade_worths(rules, plan), open_trades(rules, player))
    workers, extra = moves.workers[n.TRADE], max(trade, 0.0) * w.second_trade * rules.trade_bonus
    placing = where(earning_bonus(rules, player, rules.trade_bonus_workers), extra, WORKERS * 0.0) - lanes(
        plan.tiring
    )
    worker = best_lane(placing, workers)
    profit = w.trade + trade + placing[worker] - sending_cost(player, plan, moves)
    consider(scratch, m.move_of(m.PLACE, n.TRADE, worker), priority(profit, w.pool_haste))


@kernel
def consider_main_board(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """All of it but Trade."""
    consider_spaces(table, rules, player, plan, moves, scratch)
    if has(moves.spaces, n.EVACUATE):
        consider_evacuation(table, rules, player, plan, moves, scratch)
