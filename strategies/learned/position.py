"""Describing a position from the deciding seat: a number for each slot of `inputs.py`."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import CAPITAL, open_spaces
from simcore.anachrony.play.evacuation import count_of, evacuation_score
from simcore.anachrony.play.paradoxes import most_warps, paradox_limit
from simcore.anachrony.play.payments import ore
from simcore.anachrony.play.scoring import morale_points, time_travel_points
from simcore.anachrony.play.spots import ALL_SPOTS, TOP_ROW, superproject_spots
from simcore.anachrony.play.time_travel import eras_back, held_for_tiles, reach
from simcore.anachrony.play.workers import board_of, busy, supply_cost, worker_count, workforce
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    EIGHT,
    FOUR,
    constant,
    greater,
    lanes,
    lesser,
    pick,
    put_block,
    shorts,
    sizes,
    summed,
    where,
)
from simcore.jit.primitives import all_if, each, either, has, members, size
from simcore.jit.record import BLOCK
from strategies.learned import inputs as i
from strategies.learned.bills import see_builds
from strategies.learned.cards import EXOSUIT
from strategies.learned.layout import BLANK
from strategies.learned.rivals import see_rivals, see_who_plays
from strategies.learned.stakes import see_stakes
from strategies.learned.tables import (
    FOR_BONUS,
    FOR_CONDITION,
    FOR_TILE,
    WITH_PAYABLE_TILE,
    WITH_TILE,
    Notes,
    Tables,
)

# Ways of looking. A glance sees only the decision and the player's holdings afresh.
FULLY, WITHOUT_RIVALS, GLANCE = range(3)
HOLDING_AN_ITEM = 1 << tasks.PAY_BILL | 1 << tasks.FINISH_BUILDING | 1 << tasks.CHOOSE_SUPERPROJECT_SPOT
MOST_PAYMENTS = 3  # a plant whose range is paid for is taken to reach so many times as far

TWELVE = constant(range(n.SPOTS))
TILE_ROWS = constant(i.DEBT + tile * (i.OLDEST + 1) * 6 for tile in range(BLOCK))


@kernel
def things_of_tiles(tiles: int) -> int:
    workers = tiles >> n.FIRST_WORKER_TILE & 0b111
    return tiles & 0b11111 | workers << n.FIRST_WORKER_COUNT | (tiles >> n.EXOSUIT_TILE) << EXOSUIT


@kernel
def reach_of(rules: Rules, player: Player, item: int) -> int:
    """How many Eras back an item could shift the Focus."""
    plant = rules.items[item]
    return reach(player, item, plant.range * either(plant.scaling == n.FIXED_RANGE, 1, MOST_PAYMENTS))


@kernel
def see_decision(table: Table, notes: Notes) -> None:
    seen, task = notes.seen, table.task
    seen[i.DECISION], seen[i.REPEATS] = task.kind - tasks.FIRST_DECISION, task.count
    seen[i.WORKER], seen[i.TILE_IN_HAND] = task.worker, task.tile
    top = max(table.depth - 1, 0)
    seen[i.SEQUEL] = table.stack[max(top - (table.stack[top].kind == tasks.MORE_TRIGGERS), 0)].kind
    item = i.IN_HAND + task.subject if has(HOLDING_AN_ITEM, task.kind) else BLANK
    for back in each(3):
        later = table.stack[max(table.depth - 1 - back, 0)]
        item = i.IN_HAND + later.subject if has(HOLDING_AN_ITEM, later.kind) else item
    placing_tile = (task.kind == tasks.CHOOSE_ANOMALY_SPOT) & (table.anomalies.in_hand > 0)
    seen[i.ITEM_IN_HAND] = i.IN_HAND + table.anomalies.in_hand if placing_tile else item


@kernel
def see_game(table: Table, rules: Rules, player: Player, notes: Notes) -> None:
    seen, spaces = notes.seen, open_spaces(table)
    place = player.seat - table.first_player
    seen[i.SETTING], seen[i.PLAYERS] = player.path, table.player_count
    seen[i.PLACE] = place + table.player_count if place < 0 else place
    seen[i.ERA], seen[i.ERAS_LEFT] = table.era, rules.eras - table.era
    seen[i.TO_IMPACT] = rules.impact_era - table.era
    seen[i.HEXES_LEFT] = size(spaces & CAPITAL) if table.impact else n.CAPITAL_SPACES + 1
    seen[i.HEXES_STANDING] = size(~(table.collapsed | table.unusable) & CAPITAL)
    put_block(seen, i.OPEN_HEXES, spaces >> FOUR * n.HEXES & 0b111)
    seen[i.OPEN_COUNCIL] = spaces >> n.COUNCIL_LEFT & 0b11
    for space in each(n.CAPITAL_SPACES):
        seen[i.OPEN_TILES + space] = table.tiles[space] if has(spaces, space) else n.NO_TILE
    put_block(seen, i.RECRUIT_POOL, lanes(table.recruit_pool))
    put_block(seen, i.MINE_POOL, lanes(table.mine_pool))
    for stack in each(2):
        tile = table.anomalies.tops[stack]
        seen[i.ANOMALY_TILES + stack] = i.LOOMING + tile if tile > 0 else BLANK


@kernel
def see_holdings(rules: Rules, player: Player, notes: Notes) -> None:
    seen, board, morale = notes.seen, board_of(rules, player), player.morale
    for good in each(n.VP):
        seen[i.GOODS + good] = player.assets[good]
    active, supply = summed(lanes(player.active)), supply_cost(rules, player)
    put_block(seen, i.ACTIVE, lanes(player.active))
    put_block(seen, i.TIRED, lanes(player.tired))
    put_block(seen, i.WORKFORCE, workforce(player))
    seen[i.ORE], seen[i.ALL_WORKERS] = ore(player.assets), worker_count(player)
    seen[i.ALL_ACTIVE], seen[i.ALL_TIRED] = active, summed(lanes(player.tired))
    seen[i.MOTIVATED] = summed(busy(player, n.MOTIVATED))
    seen[i.POWERED], seen[i.SPARE_WORKERS] = player.powered, active - player.powered
    seen[i.DONE] = player.forced | player.supplied << 1 | player.passed << 2
    seen[i.MORALE], seen[i.TO_TOP_MORALE] = morale, board.morale_steps - morale
    points = morale_points(rules, player, morale)
    higher = morale_points(rules, player, min(morale + 1, board.morale_steps)) - points
    seen[i.MORALE_UP] = higher if morale < board.morale_steps else board.morale_max_vp
    seen[i.MORALE_DOWN] = points - morale_points(rules, player, max(morale - 1, n.LOWEST_MORALE))
    seen[i.SUPPLY_COST], seen[i.AFTER_SUPPLY] = supply, player.assets[n.WATER] - supply
    step = seen[i.TRAVELS] = player.time_travel
    further = time_travel_points(rules, player, min(step + 1, board.time_travel_steps))
    seen[i.TRAVEL_UP] = further - time_travel_points(rules, player, step)
    seen[i.PARADOX_ROOM], seen[i.ANOMALIES] = (
        paradox_limit(rules, player) - player.paradoxes,
        player.anomalies,
    )
    circles, triangles, squares = player.shapes[0], player.shapes[1], player.shapes[2]
    sets = min(circles, min(triangles, squares))
    seen[i.SHAPES] = int(circles > 0) + int(triangles > 0) + int(squares > 0)
    seen[i.BREAKTHROUGHS] = circles + triangles + squares
    seen[i.TO_NEXT_SET] = int(circles == sets) + int(triangles == sets) + int(squares == sets)
    handicaps = player.handicap
    seen[i.HANDICAP] = (
        handicaps.immune
        | handicaps.no_anomaly_risk << 1
        | (handicaps.least_warps > 0) << 2
        | handicaps.evacuates_at_once << 3
    )
    seen[i.WARP_LIMIT] = rules.warp_limit - handicaps.fewer_warps


@kernel
def see_board(rules: Rules, player: Player, notes: Notes) -> None:
    seen = notes.seen
    ready = (player.worker_spots | player.free_action_spots) & ~player.used_spots
    items, covered = lanes(player.spots), player.anomaly_spots >> TWELVE & 1
    hidden = (items == n.NONE) | (covered != 0) & (items < n.FIRST_ANOMALY_TILE)  # as `is_covered`
    rows = where(ready >> TWELVE & 1 != 0, items + i.READY, items + i.HELD)
    put_block(seen, i.OWNED, where(hidden, BLANK, rows))
    led = not player.handicap.no_leader
    usable = led & (not player.leader_used) & (rules.items[player.leader].use == n.FREE_ACTION)
    seen[i.LEADER] = (i.AS_LEADER + player.leader) * led
    seen[i.LEADER_READY] = (i.READY + player.leader) * usable
    seen[i.LEADER_TEXT] = player.leader - n.FIRST_LEADER if led else n.MAX_LEADERS
    put_block(seen, i.BUILDINGS, lanes(player.buildings))
    seen[i.SUPERPROJECTS], seen[i.EMPTY_SPOTS] = player.superprojects, size(ALL_SPOTS & ~player.occupied)
    seen[i.PROJECT_ROOM] = size(superproject_spots(player))
    seen[i.READY_SPOTS] = size(player.worker_spots & ~player.used_spots & ~player.travel_spots)


@kernel
def see_debts(table: Table, rules: Rules, player: Player, notes: Notes) -> None:
    seen, ready = notes.seen, player.travel_spots & ~player.used_spots
    farthest = farthest_ready = longest = 0
    for spot in members(player.travel_spots | TOP_ROW):  # nearly always three, which the processor foresees
        item, travels = max(player.spots[spot], 0), all_if(has(player.travel_spots, spot))
        back = reach_of(rules, player, item) & travels
        farthest, farthest_ready = max(farthest, back), max(farthest_ready, back & all_if(has(ready, spot)))
        longest = max(longest, reach(player, item, rules.items[item].range) & travels)
    in_range, in_ready_range = eras_back(table, 1, farthest), eras_back(table, 1, farthest_ready)
    spare, taken_in = held_for_tiles(player) - lanes(rules.warp_amounts), lanes(player.warp_eras)
    payable, tiles = player.borrowed & (spare >= 0), shorts(player.warps)
    reached = (in_range >> taken_in & 1) + (in_ready_range >> taken_in & 1)
    rows = TILE_ROWS + lesser(table.era - taken_in, i.OLDEST) * 6 + where(payable, reached + 3, reached)
    rows = where(player.borrowed, rows, BLANK)
    put_block(seen, i.DEBTS, pick(rows, EIGHT))
    seen[i.DEBTS + n.EXOSUIT_TILE] = rows[n.EXOSUIT_TILE]
    lead = sizes(tiles) - greater(most_warps(table, player.seat), 1)
    notes.in_range, notes.rolled, notes.barely_rolled = in_range, lead >= 0, lead == 0
    notes.eras[WITH_TILE], notes.eras[WITH_PAYABLE_TILE] = tiles != 0, tiles & payable != 0
    notes.wants[FOR_TILE] = things_of_tiles(player.borrowed & ~payable)
    notes.needs[FOR_TILE] = things_of_tiles(payable & (spare == 0))
    seen[i.BORROWED], seen[i.TRIPS_TO_MAKE] = size(player.borrowed), size(payable & (reached == 2))
    seen[i.ROLLS], seen[i.CLOSE_ROLLS] = size(notes.rolled), size(notes.barely_rolled)
    seen[i.READY_PLANTS], seen[i.RANGE], seen[i.FOCUS] = size(ready), longest, table.era - player.focus


@kernel
def see_condition(table: Table, rules: Rules, player: Player, notes: Notes) -> None:
    seen = notes.seen
    for term in each(n.MAX_TERMS):
        seen[i.NEEDS + term] = seen[i.NEXT_SETS + term] = BLANK
    seen[i.CONDITION] = seen[i.EVACUATION] = seen[i.EVACUATION_VP] = BLANK
    seen[i.LATE_SLOT] = -1
    notes.wants[FOR_CONDITION] = notes.needs[FOR_CONDITION] = 0
    notes.wants[FOR_BONUS] = notes.needs[FOR_BONUS] = 0
    if player.evacuation_era or player.handicap.no_evacuation:
        return
    condition, met, sets = rules.conditions[player.condition], True, 1 << 20
    requires, bonus = condition.requires, condition.bonus_per
    for term in range(requires.length * (player.abilities[n.EVACUATION_MET] == 0)):
        thing = requires.counted[term]
        lack = requires.amounts[term] - count_of(rules, player, thing)
        met &= lack <= 0
        seen[i.NEEDS + term] = i.NEED + thing * i.LACKS + min(max(lack, 0), i.LACKS - 1)
        notes.wants[FOR_CONDITION] |= (lack > 0) << thing
        notes.needs[FOR_CONDITION] |= (lack >= -2 * (thing == n.WATER)) << thing
    for term in range(bonus.length):
        held = seen[i.NEXT_SETS + term] = count_of(rules, player, bonus.counted[term])
        sets = min(sets, held // bonus.amounts[term])
    for term in range(bonus.length):
        thing = bonus.counted[term]
        lack = (sets + 1) * bonus.amounts[term] - seen[i.NEXT_SETS + term]
        seen[i.NEXT_SETS + term] = i.NEXT_SET + thing * 3 + min(max(lack, 0), 2)
        notes.wants[FOR_BONUS] |= (lack > 0) << thing
        notes.needs[FOR_BONUS] |= (lack >= bonus.amounts[term]) << thing
    seen[i.CONDITION] = i.CONDITION_TEXT + player.condition
    seen[i.EVACUATION] = 1 | met << 1 | met << (2 if table.impact else 3)
    seen[i.EVACUATION_VP] = evacuation_score(table, rules, condition.vp + condition.bonus_vp * sets)
    seen[i.LATE_SLOT] = rules.late_slot[table.player_count] - table.evacuations - 1


@kernel
def way_of_looking(table: Table, tables: Tables, key: int, notes: Notes) -> int:
    """A `brief` network saves time by going on from its notes. Asked twice, it looks the same way twice.

    It glances at a decision that follows from its last, such as which ore to mine, and at the Warp after its
    Power up. In a turn before the Impact, it sees of its rivals only who still plays.
    """
    kind, gap = table.task.kind, table.decisions - notes.decisions
    main, recalls = has(tasks.MAIN_DECISIONS, kind), tables.brief & (notes.key == key) & (gap >= 0)
    of_this_era = recalls & (notes.era == table.era)
    glancing = recalls & (gap == 1) & (not main) | of_this_era & (kind == tasks.CHOOSE_WARP)
    way = either(of_this_era & (kind == tasks.TURN) & (not table.impact), WITHOUT_RIVALS, FULLY)
    notes.way = either(recalls & (gap == 0), notes.way, either(glancing, GLANCE, way))
    notes.key, notes.decisions = key, table.decisions
    notes.era = either(main, table.era, either(recalls, notes.era, n.NONE))
    return notes.way


@kernel
def see_position(table: Table, rules: Rules, tables: Tables, key: int, notes: Notes) -> bool:
    """Returns False if it only glanced."""
    player, way = table.players[table.task.seat], way_of_looking(table, tables, key, notes)
    see_decision(table, notes)
    see_holdings(rules, player, notes)
    if way == GLANCE:
        return False
    see_game(table, rules, player, notes)
    see_board(rules, player, notes)
    see_debts(table, rules, player, notes)
    see_condition(table, rules, player, notes)
    see_builds(table, rules, tables, player, notes)
    see_who_plays(table, player, notes)
    if way == FULLY:
        see_rivals(table, rules, player, notes)
    if (rules.events != 0) | notes.staked:
        see_stakes(table, rules, tables, player, notes)
    return True
