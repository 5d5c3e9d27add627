"""Describing a position from the deciding seat: a number for each slot of `inputs.py`."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Goods, Rules
from simcore.anachrony.play.capital import CAPITAL, open_spaces
from simcore.anachrony.play.construct import (
    fixed_discount,
    free_discounts,
    has_breakthroughs_for,
    open_stacks,
    spot_to_fill,
)
from simcore.anachrony.play.evacuation import count_of, evacuation_score, lead_on
from simcore.anachrony.play.paradoxes import most_warps, paradox_limit
from simcore.anachrony.play.payments import ORES, ore
from simcore.anachrony.play.scoring import morale_points, time_travel_points
from simcore.anachrony.play.spots import ALL_SPOTS, is_covered, is_forbidden, superproject_spots
from simcore.anachrony.play.time_travel import eras_back, held_for_tiles, reach
from simcore.anachrony.play.workers import (
    board_of,
    busy,
    counting_as,
    earning_bonus,
    supply_cost,
    types_in,
    worker_count,
    workforce,
)
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    Lanes,
    constant,
    greater,
    lanes,
    lanes_of,
    lesser,
    pick,
    put_block,
    sizes,
    summed,
    where,
)
from simcore.jit.primitives import clear, each, has, lowest, members, size
from simcore.jit.record import BLOCK
from strategies.learned import inputs as i
from strategies.learned.cards import EVEN, EXOSUIT, MARGINS
from strategies.learned.layout import BLANK
from strategies.learned.stakes import see_stakes
from strategies.learned.tables import LOSING, Notes, Tables

# The lanes of `Notes.cares`, as in `terms.REASONS`.
FOR_CONDITION, FOR_BONUS, FOR_ENDGAME, FOR_BUILDING, FOR_TILE, FOR_PROJECT, FOR_NEEDED_ROW = range(7)
# The lanes of `Notes.eras`, as in `terms.PROSPECT`.
WITH_TILE, WITH_PAYABLE_TILE, WITH_PROJECT, WITH_PAYABLE_PROJECT = range(4)

COUNTED_GOODS = (1 << n.VP) - 1
ANY_BUILDING = 1 << n.COUNT_BUILDINGS | 1 << n.COUNT_SPOTS
ANY_PROJECT = 1 << n.COUNT_SUPERPROJECTS | 1 << n.COUNT_SPOTS
MAIN_DECISIONS = 1 << tasks.TURN | 1 << tasks.CHOOSE_POWER | 1 << tasks.CHOOSE_WARP
HOLDING_AN_ITEM = 1 << tasks.PAY_BILL | 1 << tasks.FINISH_BUILDING | 1 << tasks.CHOOSE_SUPERPROJECT_SPOT
MOST_PAYMENTS = 3  # a plant whose range is paid for is taken to reach so many times as far

FOUR = constant(range(4))
EIGHT = constant(range(8))
CARD_THINGS = constant(1 << thing for thing in n.CARD_COUNTS)
TILE_ROWS = constant(i.DEBT + tile * (i.OLDEST + 1) * 6 for tile in range(BLOCK))


@kernel
def things_of_tiles(tiles: int) -> int:
    workers = tiles >> n.FIRST_WORKER_TILE & 0b111
    return tiles & 0b11111 | workers << n.FIRST_WORKER_COUNT | (tiles >> n.EXOSUIT_TILE) << EXOSUIT


@kernel
def reach_of(table: Table, rules: Rules, player: Player, item: int) -> int:
    """The bit set of the Eras to which an item could shift the Focus."""
    plant = rules.items[item]
    payments = 1 if plant.scaling == n.FIXED_RANGE else MOST_PAYMENTS
    return eras_back(table, 1, reach(player, item, plant.range * payments))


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
    for spot in each(n.SPOTS):
        item, role = player.spots[spot], i.READY if has(ready, spot) else i.HELD
        seen[i.OWNED + spot] = BLANK if (item == n.NONE) | is_covered(player, spot) else role + item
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
    seen, ready, in_range, in_ready_range = notes.seen, player.travel_spots & ~player.used_spots, 0, 0
    longest = 0
    for spot in members(player.travel_spots):
        item = player.spots[spot]
        eras = reach_of(table, rules, player, item)
        in_range |= eras
        in_ready_range |= eras * has(ready, spot)
        longest = max(longest, reach(player, item, rules.items[item].range))
    spare, taken_in = held_for_tiles(player) - lanes(rules.warp_amounts), lanes(player.warp_eras)
    payable, tiles = player.borrowed & (spare >= 0), lanes(player.warps)
    reached = (in_range >> taken_in & 1) + (in_ready_range >> taken_in & 1)
    rows = TILE_ROWS + lesser(table.era - taken_in, i.OLDEST) * 6 + where(payable, reached + 3, reached)
    rows = where(player.borrowed, rows, BLANK)
    put_block(seen, i.DEBTS, pick(rows, EIGHT))
    seen[i.DEBTS + n.EXOSUIT_TILE] = rows[n.EXOSUIT_TILE]
    lead = sizes(tiles) - greater(most_warps(table, player.seat), 1)
    notes.in_range, notes.rolled, notes.barely_rolled = in_range, lead >= 0, lead == 0
    notes.eras[WITH_TILE], notes.eras[WITH_PAYABLE_TILE] = tiles != 0, tiles & payable != 0
    notes.cares[FOR_TILE] = things_of_tiles(player.borrowed & ~payable)
    notes.cares[LOSING + FOR_TILE] = things_of_tiles(payable & (spare == 0))
    seen[i.BORROWED], seen[i.TRIPS_TO_MAKE] = size(player.borrowed), size(payable & (reached == 2))
    seen[i.ROLLS], seen[i.CLOSE_ROLLS] = size(notes.rolled), size(notes.barely_rolled)
    seen[i.READY_PLANTS], seen[i.RANGE], seen[i.FOCUS] = size(ready), longest, table.era - player.focus


@kernel
def see_condition(table: Table, rules: Rules, player: Player, notes: Notes) -> None:
    seen, cares = notes.seen, notes.cares
    for term in each(n.MAX_TERMS):
        seen[i.NEEDS + term] = seen[i.NEXT_SETS + term] = BLANK
    seen[i.CONDITION] = seen[i.EVACUATION] = seen[i.EVACUATION_VP] = BLANK
    seen[i.LATE_SLOT] = -1
    if player.evacuation_era or player.handicap.no_evacuation:
        return
    condition, met, sets = rules.conditions[player.condition], True, 1 << 20
    requires, bonus = condition.requires, condition.bonus_per
    for term in range(requires.length * (player.abilities[n.EVACUATION_MET] == 0)):
        thing = requires.counted[term]
        lack = requires.amounts[term] - count_of(rules, player, thing)
        met &= lack <= 0
        seen[i.NEEDS + term] = i.NEED + thing * i.LACKS + min(max(lack, 0), i.LACKS - 1)
        cares[FOR_CONDITION] |= (lack > 0) << thing
        cares[LOSING + FOR_CONDITION] |= (lack >= -2 * (thing == n.WATER)) << thing
    for term in range(bonus.length):
        held = seen[i.NEXT_SETS + term] = count_of(rules, player, bonus.counted[term])
        sets = min(sets, held // bonus.amounts[term])
    for term in range(bonus.length):
        thing = bonus.counted[term]
        lack = (sets + 1) * bonus.amounts[term] - seen[i.NEXT_SETS + term]
        seen[i.NEXT_SETS + term] = i.NEXT_SET + thing * 3 + min(max(lack, 0), 2)
        cares[FOR_BONUS] |= (lack > 0) << thing
        cares[LOSING + FOR_BONUS] |= (lack >= bonus.amounts[term]) << thing
    seen[i.CONDITION] = i.CONDITION_TEXT + player.condition
    seen[i.EVACUATION] = 1 | met << 1 | met << (2 if table.impact else 3)
    seen[i.EVACUATION_VP] = evacuation_score(table, rules, condition.vp + condition.bonus_vp * sets)
    seen[i.LATE_SLOT] = rules.late_slot[table.player_count] - table.evacuations - 1


@kernel
def lack_for(cost: Goods, means: Lanes, discounts: int) -> int:
    """How many goods other than Water are missing, after so many discounts by choice."""
    missing = lanes(cost) - means
    exact = summed(where(COUNTED_GOODS & ~(1 << n.WATER), greater(missing, 0), 0))
    ores = summed(where(ORES, missing, 0)) + cost[n.ANY]
    return max(max(max(exact, ores) - discounts, missing[n.NEUTRONIUM]), 0)


@kernel
def see_offer(table: Table, rules: Rules, player: Player, means: Lanes, discounts: int, notes: Notes) -> None:
    seen, cares, stacks = notes.seen, notes.cares, open_stacks(table, player)
    needed_rows = cares[FOR_CONDITION] >> n.FIRST_ROW_COUNT
    payable, least, needed_lack = 0, i.MOST_LACK, -1
    for row in each(n.ROW_COUNT):
        cost = spot_to_fill(rules, player, row).cost
        possible = (stacks & 0x11 << row != 0) & (~player.occupied >> row * n.COLUMNS & 0b111 != 0)
        lack = min(lack_for(cost, means, discounts), i.MOST_LACK - 1) if possible else i.MOST_LACK
        short = (lanes(cost) > means) & COUNTED_GOODS * possible
        spent = (lanes(cost) >= greater(means, 1)) & COUNTED_GOODS * possible
        seen[i.ROW_LACKS + row], seen[i.ROW_THIRSTS + row] = lack, (cost[n.WATER] - means[n.WATER]) * possible
        payable |= ((lack == 0) & (not has(short, n.WATER))) << row
        least = min(least, lack)
        cares[FOR_BUILDING] |= short * (lack <= 1)
        cares[LOSING + FOR_BUILDING] |= spent * (lack == 0)
        cares[FOR_NEEDED_ROW] |= short * has(needed_rows, row)
        cares[LOSING + FOR_NEEDED_ROW] |= spent * has(needed_rows, row)
        needed_lack = lack if has(needed_rows, row) else needed_lack
    offer = lanes(table.offer)
    put_block(
        seen, i.OFFER, where(stacks, where(payable * 0x11, offer + i.PAYABLE, offer + i.ON_OFFER), BLANK)
    )
    seen[i.LEAST_LACK], seen[i.NEEDED_ROW_LACK] = least, needed_lack
    seen[i.SHORT_OF], seen[i.NEEDED_ROW_SHORT_OF] = cares[FOR_BUILDING], cares[FOR_NEEDED_ROW]
    notes.buildable = payable << n.FIRST_ROW_COUNT | ANY_BUILDING * (payable != 0)


@kernel
def see_projects(
    table: Table, rules: Rules, player: Player, means: Lanes, discounts: int, notes: Notes
) -> None:
    seen, cares = notes.seen, notes.cares
    for which in each(3):
        seen[i.PROJECTS + which] = seen[i.PROJECT_LACKS + which] = BLANK
    researched_eras, payable_eras, nearest = 0, 0, 1 << 20
    eras = (notes.in_range | 1 << player.focus | 2 << table.era) & (lanes(table.superprojects) != n.NONE)
    for era in members(eras * (superproject_spots(player) != 0)):
        item = table.superprojects[era]
        if is_forbidden(player, item):
            continue
        cost = rules.options[rules.items[item].built].cost.goods
        researched, short = (
            has_breakthroughs_for(player, rules.items[item]),
            (lanes(cost) > means) & COUNTED_GOODS,
        )
        lack = notes.project_lacks[era] = min(
            lack_for(cost, means, discounts) + has(short, n.WATER), i.MOST_LACK
        )
        researched_eras |= researched << era
        payable_eras |= (researched & (lack == 0)) << era
        cares[FOR_PROJECT] |= short * (researched & (lack <= 3))
        cares[LOSING + FOR_PROJECT] |= (lanes(cost) >= greater(means, 1)) & COUNTED_GOODS * (
            researched & (lack <= 2)
        )
        which = 0 if era == player.focus else 1 if era > table.era else 2
        distance = lack + i.MOST_LACK * (not researched)
        if which < 2 or distance <= nearest:
            nearest = distance if which == 2 else nearest
            seen[i.PROJECTS + which] = item + (i.WITHIN_REACH if researched else i.OUT_OF_REACH)
            seen[i.PROJECT_LACKS + which] = (1 + researched) * (i.MOST_LACK + 1) + lack
    notes.eras[WITH_PROJECT], notes.eras[WITH_PAYABLE_PROJECT] = researched_eras, payable_eras
    notes.buildable |= ANY_PROJECT * has(payable_eras, player.focus)
    seen[i.PROJECT_SHORT_OF] = cares[FOR_PROJECT]


@kernel
def see_builds(table: Table, rules: Rules, player: Player, notes: Notes) -> None:
    """Costs are those for the Worker who is building, or else for the best one who is Active."""
    worker, tile = table.task.worker, table.task.tile
    if table.task.kind != tasks.CHOOSE_BUILD:
        favoured = types_in(player.active) & earning_bonus(rules, player, rules.construct_discount_workers)
        worker, tile = n.GENIUS if favoured else n.NO_WORKER, n.NO_TILE
    means = lanes(player.assets) + fixed_discount(rules, player, worker, tile)
    discounts = free_discounts(rules, player, worker, tile)
    see_offer(table, rules, player, means, discounts, notes)
    see_projects(table, rules, player, means, discounts, notes)


@kernel
def card_counts(rules: Rules, player: Player) -> Lanes:
    """What each Endgame card counts, in the order of CARD_COUNTS."""
    return lanes_of(
        count_of(rules, player, n.COUNT_WORKERS),
        count_of(rules, player, n.WATER),
        count_of(rules, player, n.COUNT_BREAKTHROUGHS),
        count_of(rules, player, n.COUNT_SPOTS),
        count_of(rules, player, n.COUNT_MORALE),
        count_of(rules, player, n.COUNT_SUPERPROJECTS),
        count_of(rules, player, n.COUNT_TIME_TRAVEL),
        count_of(rules, player, n.COUNT_RANGE),
    )


@kernel
def see_rivals(table: Table, rules: Rules, player: Player, notes: Notes) -> None:
    seen, most, together = notes.seen, EIGHT * 0, EIGHT * 0
    playing = powered = active = cores = borrowed = leaving = staying = building = researching = 0
    for seat in members((1 << table.player_count) - 1 & ~(1 << player.seat)):
        rival = table.players[seat]
        counts, exosuits = card_counts(rules, rival), rival.powered * (not rival.passed)
        most, together = greater(most, counts), together + counts
        playing += not rival.passed
        powered += exosuits
        active += summed(lanes(rival.active)) * (not rival.passed)
        cores += rival.assets[n.ENERGY]
        borrowed += size(rival.borrowed)
        staying += rival.evacuation_era == 0
        leaving += (rival.evacuation_era == 0) & (rival.condition_met_era > 0)
        building += (exosuits > 0) & (ore(rival.assets) >= 2) & (rival.assets[n.TITANIUM] > 0)
        researchers = types_in(rival.active) & counting_as(rival, rules.action_workers[n.RESEARCH])
        researching += (exosuits > 0) & (researchers != 0)
    seen[i.RIVALS_PLAYING], seen[i.RIVALS_POWERED], seen[i.RIVALS_ACTIVE] = playing, powered, active
    seen[i.RIVALS_CORES], seen[i.RIVALS_BORROWED] = cores, borrowed
    seen[i.RIVALS_WORKERS], seen[i.RIVALS_SPOTS] = together[0], together[3]
    seen[i.RIVALS_TO_LEAVE], seen[i.RIVALS_STAYING] = leaving, staying
    seen[i.RIVALS_BUILDING], seen[i.RIVALS_RESEARCHING] = building, researching

    lead = card_counts(rules, player) - most
    lead = where(CARD_THINGS == 1 << n.WATER, lead >> 1, lead)  # Water comes and goes by twos and threes
    rows = i.ENDGAME_LEAD + EIGHT * MARGINS + lesser(greater(lead + EVEN, 0), MARGINS - 1)
    usual = table.endgame & rules.usual_cards
    put_block(seen, i.ENDGAME_LEADS, where(usual, rows, BLANK))
    notes.cares[FOR_ENDGAME] = summed(where(usual & (lead >= -1) & (lead <= 0), CARD_THINGS, 0))
    notes.cares[LOSING + FOR_ENDGAME] = summed(where(usual & (lead >= 0) & (lead <= 1), CARD_THINGS, 0))
    if table.endgame != usual:
        see_other_cards(table, rules, player, notes)


@kernel
def see_other_cards(table: Table, rules: Rules, player: Player, notes: Notes) -> None:
    """The Endgame cards that are not the printed ones take the slots that those leave free."""
    free = ~(table.endgame & rules.usual_cards)
    for card in members(table.endgame & ~rules.usual_cards):
        thing = rules.endgame_counted[card]
        lead = lead_on(table, rules, player, thing) >> int(thing == n.WATER)
        row = i.ENDGAME_LEAD + card * MARGINS + min(max(lead + EVEN, 0), MARGINS - 1)
        notes.seen[i.ENDGAME_LEADS + lowest(free)] = row
        free &= free - 1
        notes.cares[FOR_ENDGAME] |= (-1 <= lead <= 0) << thing
        notes.cares[LOSING + FOR_ENDGAME] |= (0 <= lead <= 1) << thing


@kernel
def see_position(table: Table, rules: Rules, tables: Tables, key: int, notes: Notes) -> bool:
    """Returns whether it looked at all of it.

    A network that `glances` does not when a decision follows from the player's last, such as which ore to
    mine. It then sees only the decision and the player's holdings afresh, and remembers the rest.
    """
    player, moment = table.players[table.task.seat], key ^ table.decisions * n.MAX_PLAYERS + table.task.seat
    before = key ^ (table.decisions - 1) * n.MAX_PLAYERS + table.task.seat
    glancing = tables.glances & (notes.moment == before) & (not has(MAIN_DECISIONS, table.task.kind))
    notes.moment = moment
    see_decision(table, notes)
    see_holdings(rules, player, notes)
    if glancing:
        return False
    clear(notes.cares)
    see_game(table, rules, player, notes)
    see_board(rules, player, notes)
    see_debts(table, rules, player, notes)
    see_condition(table, rules, player, notes)
    see_builds(table, rules, player, notes)
    see_rivals(table, rules, player, notes)
    if (rules.events != 0) | notes.staked:
        see_stakes(table, rules, tables, player, notes)
    return True
