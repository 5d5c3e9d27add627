"""Scoring the hexes, the World Council and Purify, all at once, each with its best Worker."""

import math

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import CAPITAL, HEXES_OF_ACTION, full_actions, open_spaces, toll, tolls
from simcore.anachrony.play.construct import construct_tile
from simcore.anachrony.play.payments import asked, ore, spendable_water, twice
from simcore.anachrony.play.recruit import ORDINARY_WORKERS
from simcore.anachrony.play.research import may_set_both_dice
from simcore.anachrony.play.workers import counting_as, earning_bonus, types_in
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    PLACES,
    Lanes,
    block,
    constant,
    greater,
    having,
    highest,
    joined,
    lanes,
    lanes_of,
    lesser,
    pick,
    put,
    sizes,
    summed,
    where,
)
from simcore.jit.primitives import BitSet, all_if, bit, each, has, lowest, members, set_of, span
from strategies.heuristic.build_target import research_worth
from strategies.heuristic.builds import best_build
from strategies.heuristic.effects import bonus_worths, effects_worth, recruit_worths
from strategies.heuristic.ending import ending_worth
from strategies.heuristic.goods import NO_WORTH, gain_worth, margins, priced, water_worths
from strategies.heuristic.plan import Plan, Scratch
from strategies.heuristic.scores import LEAST_HASTE, WORTHLESS, clamp, consider_lanes
from strategies.heuristic.worker_values import leaving_cost, places_behind

ORE_FOR_TWO = 6  # with so much, a second Construct can probably be paid
SECOND_ACTIONS = set_of(n.DO_RESEARCH, n.DO_RECRUIT, n.DO_CONSTRUCT)
LOWEST_HEXES = set_of(*range(n.HEXES - 1, n.CAPITAL_SPACES, n.HEXES))  # of the Capital Actions
LOWER_HEXES = LOWEST_HEXES | LOWEST_HEXES >> 1
# By space: 0 to 3 for the actions that have hexes, 4 for the World Council, 5 for Purify and 6 for Trade.
ACTION_OF_SPACE = constant([*(action for action in range(4) for _ in range(n.HEXES)), 4, 4, 5, 6])
EVENT_OF_ACTION = constant([*range(n.ON_TRADE + 1), n.ON_TRADE])
HEXES_BESIDE = where(CAPITAL, pick(HEXES_OF_ACTION, ACTION_OF_SPACE), 0)  # of the same Capital Action


@kernel
def construct_worths(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, spaces: BitSet, discounted: BitSet
) -> Lanes:
    """By space, the best build for a Worker with the discount, if one can go there."""
    worths = NO_WORTH + WORTHLESS
    for space in members(spaces):
        workers, tile = moves.workers[space], construct_tile(table, space)
        worker = lowest(workers & discounted if workers & discounted else workers)
        water = spendable_water(player) - toll(table, rules, space)
        worths = where(bit(space), best_build(table, rules, player, plan, worker, tile, water), worths)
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
    """Fill in what `Plan` holds by space, which stays the same for a whole stage."""
    w = plan.w
    likings = lanes_of(w.construct, w.recruit, w.research, w.mine, w.council, w.purify, 0.0, 0.0)
    likings = where(bit(n.MINE), likings + player.abilities[n.MINE_EXTRA] * plan.price[n.ANY], likings)
    likings += pick(lanes(plan.stakes), EVENT_OF_ACTION)
    first = w.first_player + w.first_player_at_impact * (table.era == rules.impact_era)
    put(plan.likings, pick(likings, ACTION_OF_SPACE) + where(bit(n.COUNCIL_LEFT), first, NO_WORTH))
    hexes = lanes_of(w.construct_haste, w.recruit_haste, w.research_haste, w.mine_haste)
    haste = joined(hexes, lanes_of(w.council_haste, w.pool_haste, 0.0, 0.0))
    put(plan.haste, greater(pick(haste, ACTION_OF_SPACE), LEAST_HASTE))

    discounted = earning_bonus(rules, player, rules.construct_discount_workers)
    recruiters = counting_as(player, rules.genius_recruiters)
    purifiers = earning_bonus(rules, player, rules.purify_bonus_workers)
    put(plan.favoured, pick(lanes_of(discounted, recruiters, 0, 0, 0, purifiers, 0, 0), ACTION_OF_SPACE))
    put(plan.motivated, where(n.MINE_HEXES, counting_as(player, rules.mine_motivated), PLACES * 0))
    waters = where(bit(n.PURIFY), rules.purify_water, asked(rules.mine_gains, n.WATER))
    put(plan.waters, where(bit(n.TRADE), rules.purify_water + rules.purify_bonus, waters))
    discount = where(bit(n.ANY), rules.construct_any_discount, lanes(rules.construct_discount))
    plan.discount = summed(discount * lanes(plan.price)) * w.construct_cost


@kernel
def placing_worths(plan: Plan, workers: Lanes, extras: Lanes, worker: int) -> Lanes:
    """By space, what one type of Worker adds if it is favoured there, less the cost of placing it."""
    cost = where(having(lanes(plan.motivated), worker), NO_WORTH + plan.using[worker], plan.tiring[worker])
    cost = where(having(workers, worker), cost, math.inf)
    return where(having(lanes(plan.favoured), worker), extras, 0.0) - cost


@kernel
def sending_cost(player: Player, plan: Plan, moves: Moves) -> float:
    """The cost of sending out an Exosuit, to whichever space."""
    owed = plan.owed * plan.last * ((player.powered == 1) & has(player.borrowed, n.EXOSUIT_TILE))
    return plan.w.using_exosuit + plan.w.last_exosuits / player.powered + owed + leaving_cost(plan, moves)


@kernel
def council_worths(
    rules: Rules,
    player: Player,
    plan: Plan,
    workers: Lanes,
    full: BitSet,
    builds: Lanes,
    recruits: Lanes,
    research: float,
) -> Lanes:
    """The worth of the best action to copy. Sets `plan.favoured` to the Workers that can have it."""
    worths, favoured = NO_WORTH, lanes(plan.favoured)
    for action in each(n.MINE):
        able = workers & counting_as(player, rules.action_workers[action])
        best = able & plan.favoured[action * n.HEXES]
        copy = builds if action == n.CONSTRUCT else NO_WORTH + research
        if action == n.RECRUIT:
            copy = where(best != 0, recruits[1], NO_WORTH) + recruits[0]
        copy += plan.likings[action * n.HEXES]
        better = n.COUNCIL & all_if(has(full, action)) & (able != 0) & (copy > worths)
        worths = where(better, copy, worths)
        favoured = where(better, where(best != 0, best, able), favoured)
    put(plan.favoured, favoured)
    return worths


@kernel
def recruiting_worths(table: Table, rules: Rules, player: Player, plan: Plan) -> Lanes:
    """Two lanes: the best recruit that any recruiter may take, and how much better a Genius is."""
    recruits, pool = recruit_worths(rules, player, plan, n.NO_TILE), types_in(table.recruit_pool)
    best = highest(where(pool & ORDINARY_WORKERS, recruits, 0.0))
    return lanes_of(best, where(pool, greater(recruits - best, 0.0), 0.0)[n.GENIUS])


@kernel
def mining_worths(table: Table, rules: Rules, player: Player, plan: Plan) -> Lanes:
    """By hex, its bonus and the best Resource in the pool, which may be a second of the same."""
    pool, best = types_in(table.mine_pool), NO_WORTH
    seconds = margins(plan, twice(lanes(player.assets)) + 1)
    for resource in each(n.RESOURCES):
        again = asked(rules.mine_gains, resource) > 0
        worth = where(again, seconds[resource], NO_WORTH + plan.next_unit[resource])
        best = where(all_if(has(pool, resource)), greater(best, worth), best)
    return best + priced(rules.mine_gains, plan.next_unit)


@kernel
def worth_weighing(table: Table, plan: Plan, moves: Moves) -> BitSet:
    """The legal spaces, less any hex that gives the same as one above it and costs no less."""
    spaces = moves.spaces & span(0, n.TRADE)
    below = spaces << 1 & LOWER_HEXES | spaces << 2 & LOWEST_HEXES  # one or two under a legal hex
    return spaces & ~(below & plan.rising_tolls & all_if(not table.impact))


@kernel
def going_worths(table: Table, player: Player, plan: Plan, moves: Moves) -> Lanes:
    """What going to each space is worth, whatever it gives."""
    w, worths = plan.w, lanes(plan.likings) - sending_cost(player, plan, moves)
    worths = where(sizes(HEXES_BESIDE & open_spaces(table)) == 1, worths + w.last_hex, worths)
    return where(bit(n.COUNCIL_LEFT), worths + w.first_player_place * places_behind(table, player), worths)


@kernel
def consider_spaces(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """Each space has a worth for any Worker, and an extra one for those that it favours."""
    spaces, workers = worth_weighing(table, plan, moves), block(moves.workers, 0)
    full, discounted = full_actions(table), plan.favoured[n.CONSTRUCT]
    building = spaces & (n.CONSTRUCT_HEXES | n.COUNCIL & all_if(has(full, n.CONSTRUCT)))
    builds = construct_worths(table, rules, player, plan, moves, building, discounted)
    recruits = recruiting_worths(table, rules, player, plan)
    both_dice = may_set_both_dice(rules, player, n.NO_TILE, spendable_water(player))
    research = research_worth(table, plan, both_dice)
    water = water_worths(plan, lanes(plan.waters) + lesser(player.water_saving - tolls(table, rules), 0))

    worths = where(n.MINE_HEXES, mining_worths(table, rules, player, plan), 0.0)
    worths = where(n.RECRUIT_HEXES, recruits[0], where(n.RESEARCH_HEXES, research, worths))
    worths = where(
        n.CONSTRUCT_HEXES, where(workers & discounted != 0, builds - plan.discount, builds), worths
    )
    extras = where(bit(n.PURIFY), water[n.TRADE] - water, 0.0)
    if full:
        extras += council_worths(rules, player, plan, workers, full, builds, recruits, research)
    extras = where(n.CONSTRUCT_HEXES, plan.discount, where(n.RECRUIT_HEXES, recruits[1], extras))

    scientist = placing_worths(plan, workers, extras, n.SCIENTIST)
    engineer = placing_worths(plan, workers, extras, n.ENGINEER)
    administrator = placing_worths(plan, workers, extras, n.ADMINISTRATOR)
    genius = placing_worths(plan, workers, extras, n.GENIUS)
    placing = greater(greater(scientist, engineer), greater(administrator, genius))
    chosen = where(administrator == placing, n.ADMINISTRATOR, PLACES * 0 + n.GENIUS)
    chosen = where(scientist == placing, n.SCIENTIST, where(engineer == placing, n.ENGINEER, chosen))

    if table.impact:
        actions = where(n.CONSTRUCT_HEXES, builds, worths)
        for space in members(spaces & CAPITAL):
            tile = tile_worth(table, rules, player, plan, space, chosen[space], actions[space])
            worths = where(bit(space), worths + tile, worths)
        worths = where(CAPITAL, worths + ending_worth(table, rules, player, plan, scratch), worths)
    scores = priorities(plan, going_worths(table, player, plan, moves) + water + worths + placing)
    consider_lanes(scratch, m.moves_of(m.PLACE, PLACES, chosen), scores, spaces)


@kernel
def priorities(plan: Plan, profits: Lanes) -> Lanes:
    """As `priority`, by space. Purify is always free, so only a hex's profit beyond Purify's is urgent."""
    gains = greater(profits, 0.0)
    safe = lesser(gains, pick(gains, PLACES * 0 + n.PURIFY) * clamp(plan.w.pool_fallback, 0.0, 1.0))
    return lesser(profits, 0.0) + safe * plan.haste[n.PURIFY] + (gains - safe) * lanes(plan.haste)
