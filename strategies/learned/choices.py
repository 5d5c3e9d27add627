"""Describing a move that is no placement: five rows of `terms.py`, packed into one number."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.anomaly_tiles import warps_returned
from simcore.anachrony.play.construct import has_breakthroughs_for, spot_to_fill
from simcore.anachrony.play.payments import ORES, ore
from simcore.anachrony.play.power_up import power_plans
from simcore.anachrony.play.research import of_icon, of_shape
from simcore.anachrony.play.spots import is_building, is_forbidden, next_spot
from simcore.anachrony.play.time_travel import eras_in_range, held_for_tiles, repayable
from simcore.anachrony.play.workers import workforce
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import lanes, summed
from simcore.jit.primitives import has, members, size
from strategies.learned import terms as t
from strategies.learned.bills import ANY_BUILDING, ANY_PROJECT, COUNTED_GOODS
from strategies.learned.inputs import MOST_LACK
from strategies.learned.layout import BLANK
from strategies.learned.position import things_of_tiles
from strategies.learned.spaces import (
    MORALE,
    WATER,
    action_gives,
    answered,
    packed,
    supplying,
    trip,
    using,
    worker_things,
)
from strategies.learned.stakes import stake_row
from strategies.learned.tables import WITH_PROJECT, Notes, Tables

RESEARCHING = 1 << m.SET_SHAPE | 1 << m.SET_ICON | 1 << m.SET_BOTH | 1 << m.TAKE | 1 << m.SPEND


@kernel
def unlocking(table: Table, rules: Rules, notes: Notes, near: bool) -> int:
    """The Breakthroughs with one of which the player would have all that some Superproject asks for."""
    player, wanted = table.players[table.task.seat], 0
    eras = 1 << player.focus | 3 << table.era if near else notes.in_range
    for era in members(eras & (lanes(table.superprojects) != n.NONE)):
        project = rules.items[table.superprojects[era]]
        if is_forbidden(player, table.superprojects[era]) or has_breakthroughs_for(player, project):
            continue
        if project.breakthrough == n.NONE:
            wanted |= of_shape(project.shape) * (player.shapes[project.shape] + 1 == project.shape_count)
            continue
        wanted |= 1 << project.breakthrough
        for other in members(0b111 & ~(1 << project.shape)):
            wanted |= of_shape(other) * (player.shapes[3 - other - project.shape] > 0)
    return wanted


@kernel
def researching(table: Table, rules: Rules, notes: Notes, move: int) -> int:
    player, kind, subject = table.players[table.task.seat], m.kind_of(move), m.subject_of(move)
    shape = subject if kind == m.SET_SHAPE else subject // n.ICON_COUNT
    found = (
        of_shape(subject) if kind == m.SET_SHAPE else of_icon(subject) if kind == m.SET_ICON else 1 << subject
    )
    held = player.shapes[shape] * (kind != m.SET_ICON)
    fewest = (kind != m.SET_ICON) & (held == min(player.shapes[0], min(player.shapes[1], player.shapes[2])))
    own = t.BREAKTHROUGH + (kind - m.SET_SHAPE - 2 * (kind >= m.TAKE)) * 3 + min(held, 2)
    if kind == m.SPEND:
        return packed(notes, own, t.UNLOCKS + fewest)
    chances = sure_of(found, notes.near) * 4 + sure_of(found, notes.far)
    return packed(notes, own, t.UNLOCKS + chances * 2 + fewest)


@kernel
def sure_of(possible: int, wanted: int) -> int:
    """From 0, if nothing that is possible is wanted, to 3, if all of it is."""
    return 3 if possible & ~wanted == 0 else min(size(possible & wanted), 2)


@kernel
def building(table: Table, rules: Rules, notes: Notes, item: int) -> int:
    player, row = table.players[table.task.seat], item // n.DECK_SIZE
    if is_building(item):
        cost, column = spot_to_fill(rules, player, row).cost, next_spot(player, row) % n.COLUMNS
        own = t.BUILDING + (row * n.COLUMNS + column) * 2 + (table.offer[row] != item)
    else:
        cost = rules.options[rules.items[item].built].cost.goods
        own = t.BUILDING + (row * n.COLUMNS + min(player.superprojects, 2)) * 2
    gives = ANY_BUILDING | 1 << n.FIRST_ROW_COUNT + row if is_building(item) else ANY_PROJECT
    gives |= (rules.items[item].range + rules.items[item].abilities[n.EXTRA_RANGE] > 0) << n.COUNT_RANGE
    bill = (min(ore(cost) + cost[n.ANY], 6) * 3 + min(cost[n.NEUTRONIUM], 2)) * 4 + min(cost[n.WATER], 3)
    return packed(notes, own, t.BUILT + item, t.BILL + bill, gives, (lanes(cost) > 0) & COUNTED_GOODS)


@kernel
def powering(table: Table, rules: Rules, notes: Notes, plan: int) -> int:
    player = table.players[table.task.seat]
    plans = power_plans(table, rules, player)
    exosuits, cores, ores, water = (
        plans.exosuits[plan],
        plans.cores[plan],
        plans.ores[plan],
        plans.water[plan],
    )
    spare = summed(lanes(player.active)) + summed(lanes(player.tired)) - exosuits
    own = t.POWERING + min(exosuits, 7) * 7 + min(max(spare + 1, 0), 6)
    by_cores = t.POWER_CORES + min(cores, 4) * 4 + min(player.assets[n.ENERGY] - cores, 3)
    by_goods = t.POWER_GOODS + min(ores, 3) * 4 + min((water + 2) // 3, 3)
    takes = (cores > 0) << n.ENERGY | ORES * (ores > 0) | WATER * (water > 0)
    return packed(notes, own, by_cores, by_goods, WATER * (plans.spare_water[plan] > 0), takes)


@kernel
def focusing(table: Table, rules: Rules, notes: Notes, era: int) -> int:
    player = table.players[table.task.seat]
    tiles, payable = size(player.warps[era]), size(repayable(rules, player, player.warps[era]))
    own = t.FOCUSING + (min(table.era - era, 4) * 3 + min(tiles, 2)) * 3 + min(payable, 2)
    near = MOST_LACK + 1 - notes.project_lacks[era] if has(notes.eras[WITH_PROJECT], era) else 0
    state = has(notes.rolled, era) | has(notes.barely_rolled, era) << 1
    gives = (payable > 0) << n.COUNT_TIME_TRAVEL
    return packed(notes, own, t.FOCUS_PROJECT + near, t.ENDS_ROLL + state * (payable > 0), gives)


@kernel
def settling(table: Table, rules: Rules, notes: Notes, tile: int, returned: bool) -> int:
    player = table.players[table.task.seat]
    era, held = player.warp_eras[tile], held_for_tiles(player)[tile]
    own = t.REPAYING + (returned * n.WARP_TILE_COUNT + tile) * (t.MOST_HELD + 1) + min(held, t.MOST_HELD)
    state = has(notes.rolled, era) | has(notes.barely_rolled, era) << 1 | has(notes.in_range, era) << 2
    state |= (held >= rules.warp_amounts[tile]) << 3 | (era == table.era) << 4
    if returned:
        return packed(notes, own, t.ENDS_ROLL + state)
    takes = things_of_tiles(1 << tile) | (n.FIRST_WORKER_TILE <= tile < n.EXOSUIT_TILE) << n.COUNT_WORKERS
    takes |= 1 << n.COUNT_WARPS
    return answered(notes, own, t.ENDS_ROLL + state, n.ON_TIME_TRAVEL, 1 << n.COUNT_TIME_TRAVEL, takes)


@kernel
def resource(player: Player, notes: Notes, way: int, good: int) -> int:
    """The ways are those of `terms.RESOURCE`. Only the second takes the Resource away."""
    own = t.RESOURCE + (way * n.RESOURCES + good) * (t.MOST_HELD + 1) + min(player.assets[good], t.MOST_HELD)
    return packed(notes, own, BLANK, BLANK, (way != 1) << good, (way == 1) << good)


@kernel
def hand(player: Player, tables: Tables, notes: Notes, way: int, worker: int, bonus: int) -> int:
    """The ways are those of `terms.HAND`. The first two take the Worker away."""
    own = t.HAND + (way * 4 + worker) * (t.MOST_HELD + 1) + min(workforce(player)[worker], t.MOST_HELD)
    things = worker_things(1 << worker)
    gives = things * (way >= 2) | tables.option_gives[bonus]
    return packed(notes, own, t.OPTION + bonus, BLANK, gives, things * (way < 2))


@kernel
def accepting(rules: Rules, tables: Tables, notes: Notes, number: int) -> int:
    """Paying a trigger's cost."""
    option, stake = rules.triggers[number].option, stake_row(tables.trigger_margins[number])
    gives, takes = tables.option_gives[option], tables.option_takes[option]
    return packed(notes, t.OPTION + option, t.OPTION_OF + 3, stake, gives, takes)


@kernel
def turn_move(table: Table, rules: Rules, tables: Tables, notes: Notes, move: int) -> int:
    player, kind = table.players[table.task.seat], m.kind_of(move)
    active, tired = summed(lanes(player.active)), summed(lanes(player.tired))
    if kind == m.PASS:
        free = player.free_action_spots & ~player.used_spots != 0
        return packed(notes, t.PASSING + (min(player.powered, 2) * 3 + min(active, 2)) * 2 + free)
    if kind == m.FORCE:
        own = t.FORCING + (min(tired, 5) * 3 + min(active, 2)) * 2 + (player.morale == n.LOWEST_MORALE)
        return answered(notes, own, BLANK, n.ON_FORCE_WORKERS, 0, MORALE)
    if table.task.kind == tasks.CHOOSE_TRIGGER and not rules.triggers[table.task.subject].own_use:
        # Declining has its own row. With that of skipping a Leader's use, it is too rare to be learned.
        declined = packed(notes, t.OPTION_OF + 4)
        return accepting(rules, tables, notes, table.task.subject) if kind == m.USE else declined
    if kind == m.USE:
        own = t.FREE_ACTION + 1 + 2 * (m.detail_of(move) == m.LEADER_SPOT)
        return using(table, rules, tables, notes, own, m.subject_of(move))
    if kind == m.FREE_SUPPLY:
        return answered(notes, supplying(rules, player, 1), BLANK, n.ON_SUPPLY, MORALE, WATER)
    if table.task.kind == tasks.CHOOSE_DISCOUNT:  # not to swap is to be spared a Water, as if a plentiful ore
        return packed(
            notes, t.RESOURCE + 2 * n.RESOURCES * (t.MOST_HELD + 1) + t.MOST_HELD, BLANK, BLANK, WATER
        )
    return packed(notes, t.SKIPPING + table.task.kind - tasks.FIRST_DECISION)


@kernel
def other_move(table: Table, rules: Rules, tables: Tables, notes: Notes, move: int) -> int:
    task, player = table.task, table.players[table.task.seat]
    kind, subject = m.kind_of(move), m.subject_of(move)
    if kind == m.WARP:
        workers = subject >> n.FIRST_WORKER_TILE & 0b111
        gives = things_of_tiles(subject) | worker_things(workers)
        gives |= (notes.answers[n.ON_WARP] | 1 << n.COUNT_WARPS) * (subject != 0)
        stake = stake_row(notes.stakes[n.ON_WARP] * size(subject))
        return packed(notes, t.WARPING + subject, BLANK, stake, gives, WATER * (workers != 0))
    if kind == m.POWER:
        return powering(table, rules, notes, subject)
    if kind == m.BUILD:
        return building(table, rules, notes, subject)
    if kind == m.OPTION:
        source = t.OPTION_OF + max(task.subject - n.TRADE_ITEM + 1, 0)
        return packed(
            notes,
            t.OPTION + subject,
            source,
            BLANK,
            tables.option_gives[subject],
            tables.option_takes[subject],
        )
    kind = m.DISCOUNT if kind == m.SWAP else kind
    if kind == m.DISCOUNT and subject == n.ANY:
        return packed(notes, t.SIMPLE + 4)
    if m.GAIN <= kind <= m.DISCOUNT or kind == m.DIG:
        return resource(player, notes, min(kind - m.GAIN, 3), subject)
    if kind == m.ENLIST:
        return hand(
            player, tables, notes, 2, subject, 0 if subject == n.GENIUS else rules.recruit_bonuses[subject]
        )
    if kind == m.LOSE_ACTIVE or kind == m.LOSE_TIRED or kind == m.HIRE:
        return hand(player, tables, notes, min(kind - m.LOSE_ACTIVE, 3), subject, 0)
    if kind == m.BONUS:
        bonus = rules.recruit_bonuses[subject]
        return packed(notes, t.OPTION + bonus, t.SIMPLE + 1, BLANK, tables.option_gives[bonus])
    if kind == m.FOCUS:
        return focusing(table, rules, notes, subject)
    if kind == m.REPAY or kind == m.RETURN:
        return settling(table, rules, notes, subject, kind == m.RETURN)
    if kind == m.TIMES:
        eras, item = eras_in_range(table, rules, player, task.subject, subject), task.subject
        return trip(
            notes, t.TIMES + min(subject, 5), item, eras, tables.item_gives[item], tables.item_takes[item]
        )
    if kind == m.ACTION:
        return answered(notes, t.ACTION + subject, BLANK, subject, action_gives(table, notes, subject), 0)
    if kind == m.SPOT:
        own = t.SPOT + (task.kind == tasks.CHOOSE_ANOMALY_SPOT) * (n.SPOTS + 1) + subject
        blocked = (subject < n.SPOTS) << n.FIRST_ROW_COUNT + subject // n.COLUMNS
        return packed(notes, own, BLANK, BLANK, 0, blocked)
    if kind == m.GIVE_UP:
        takes = ANY_BUILDING | 1 << n.FIRST_ROW_COUNT + subject // n.DECK_SIZE
        return packed(notes, t.GIVEN_UP + subject, BLANK, BLANK, 0, takes)
    if kind == m.COPY:
        return using(table, rules, tables, notes, t.FREE_ACTION + 4, subject)
    if kind == m.BUY:
        own = t.BUYING + min(subject, 4) * 6 + min(player.assets[n.ENERGY] + subject, 5)
        return packed(notes, own, BLANK, BLANK, 1 << n.ENERGY, WATER)
    if kind == m.SELL:
        own = t.SELLING + min(subject, 4) * 6 + min(player.assets[n.ENERGY] - subject, 5)
        return packed(notes, own, BLANK, BLANK, WATER, 1 << n.ENERGY)
    if kind == m.KEEP:
        return packed(notes, t.KEEPING + rules.endgame_counted[subject])
    if kind == m.SUFFER:
        returning = (warps_returned(table, rules, subject) > 0) & (player.borrowed != 0)
        gives = 1 << n.COUNT_ANOMALIES | 1 << n.COUNT_SPOTS
        return packed(notes, t.SUFFERING + 1 + 2 * returning, t.BUILT + subject, BLANK, gives)
    if kind == m.COVER:
        return packed(notes, t.COVERING + player.path * n.MAX_SLOTS + subject - 1)
    if kind == m.LEAVE:
        return packed(
            notes, t.LEAVING + subject * (t.MOST_HELD + 1) + min(player.active[subject], t.MOST_HELD)
        )
    return packed(notes, t.SIMPLE + (0 if kind == m.REMOVE else 2 + kind - m.REROLL_SHAPE))


@kernel
def see_research(table: Table, rules: Rules, notes: Notes) -> None:
    if table.task.kind == tasks.CHOOSE_DIE or table.task.kind == tasks.CHOOSE_ICON:
        notes.near, notes.far = unlocking(table, rules, notes, True), unlocking(table, rules, notes, False)


@kernel
def move_terms(table: Table, rules: Rules, tables: Tables, notes: Notes, move: int) -> int:
    """After `see_research`."""
    if m.kind_of(move) <= m.FREE_SUPPLY:
        return turn_move(table, rules, tables, notes, move)
    if has(RESEARCHING, m.kind_of(move)):
        return researching(table, rules, notes, move)
    return other_move(table, rules, tables, notes, move)
