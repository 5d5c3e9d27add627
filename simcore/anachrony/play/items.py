"""Using a building, a Superproject or a Leader, and the options of Trade and sealing."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Item, Option, Rules
from simcore.anachrony.play.capital import EVERY_ACTION, possible_actions
from simcore.anachrony.play.construct import can_build_superproject, can_construct
from simcore.anachrony.play.effects import receive
from simcore.anachrony.play.paradoxes import risks_anomaly
from simcore.anachrony.play.payments import (
    affordable_options,
    can_afford,
    can_pay,
    open_trades,
    pay_goods,
    pay_workers,
    purse,
    spendable_water,
)
from simcore.anachrony.play.recruit import recruitable
from simcore.anachrony.play.spots import deck_of
from simcore.anachrony.play.time_travel import eras_in_range
from simcore.anachrony.play.workers import counting_as, make_busy, note_stand_in
from simcore.anachrony.state import Moves, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, Lanes, lanes
from simcore.jit.primitives import BitSet, all_if, bit, bit_if, has, members, set_of, span

# Effects that need a space or an item to act on. A `targets` parameter holds those that have one.
PLACEMENTS = set_of(n.DO_BOARD_PLACEMENT, n.DO_EXOSUIT_PLACEMENT)
TARGETED = PLACEMENTS | bit(n.DO_COPY)
ALWAYS_POSSIBLE = span(0, n.GAIN_PARADOX)  # effects that never make an option illegal

SCIENTISTS_ROWS = set_of(n.POWER_PLANT, n.FACTORY, n.LAB)  # where Progress's side B keeps them Motivated


@kernel
def option_is_open(
    table: Table, rules: Rules, player: Player, option: Option, worker: int, placed: int, targets: BitSet
) -> bool:
    """Whether the cost can be paid, and an action that it gives can be carried out."""
    water, gains = spendable_water(player), option.gain.kinds
    if not can_pay(player, option.cost, water, placed):
        return False
    if gains & ~ALWAYS_POSSIBLE == 0:
        return True
    paradoxes = option.gain.counts[n.GAIN_PARADOX]
    wary = player.handicap.no_anomaly_risk and (paradoxes > 0 or gains >> n.DO_RECRUIT == 0)
    if wary and risks_anomaly(table, rules, player, paradoxes, 0):
        return False
    water -= option.cost.goods[n.WATER]
    if gains & TARGETED:
        return gains & targets != 0
    if has(gains, n.DO_CAPITAL_ACTION):
        return possible_actions(table, rules, player, EVERY_ACTION, worker, water, placed) != 0
    if has(gains, n.DO_CONSTRUCT):
        return can_construct(table, rules, player, worker, n.NO_TILE, water, placed)
    if has(gains, n.DO_SUPERPROJECT):
        return can_build_superproject(table, rules, player, worker, n.NO_TILE, water, placed)
    return not has(gains, n.DO_RECRUIT) or recruitable(table, rules, player, worker) != 0


@kernel
def lacks_past(table: Table, item: Item) -> bool:
    """Time Travel must go to a past Era, so no item that gives it works in the first."""
    return (item.range > 0) & (table.era == 1)


@kernel
def can_use_plain(table: Table, item: Item, purse: Lanes) -> bool:
    return (affordable_options(item, purse) != 0) & (not lacks_past(table, item))


@kernel
def can_use(
    table: Table, rules: Rules, player: Player, item: Item, worker: int, placed: int, targets: BitSet
) -> bool:
    if item.plain:
        return can_use_plain(table, item, purse(player))
    if lacks_past(table, item):
        return False
    for option in range(item.first_option, item.first_option + item.option_count):
        if option_is_open(table, rules, player, rules.options[option], worker, placed, targets):
            return True
    return False


@kernel
def copyable_spots(
    table: Table, rules: Rules, player: Player, owner: Player, worker: int, placed: int
) -> BitSet:
    """The owner's spots whose items the player's Worker may copy, occupied or not. No copy copies another."""
    spots = 0
    for spot in members(owner.worker_spots & ~owner.anomaly_spots):
        item = rules.items[owner.spots[spot]]
        if not has(item.effects, n.DO_COPY) and has(counting_as(player, item.workers), worker):
            spots |= bit_if(can_use(table, rules, player, item, worker, placed, 0), spot)
    return spots


@kernel
def list_copies(table: Table, rules: Rules, player: Player, worker: int, moves: Moves) -> None:
    for seat in range(table.player_count):
        owner = table.players[seat]
        for spot in members(copyable_spots(table, rules, player, owner, worker, n.NO_WORKER)):
            m.offer(moves, m.COPY, owner.spots[spot])


@kernel
def copy_target(table: Table, rules: Rules, player: Player, worker: int, placed: int) -> BitSet:
    """As `targets`: DO_COPY, if there is something to copy."""
    for seat in range(table.player_count):
        if copyable_spots(table, rules, player, table.players[seat], worker, placed):
            return bit(n.DO_COPY)
    return 0


@kernel
def able_workers(
    table: Table, rules: Rules, player: Player, item: Item, workers: BitSet, purse: Lanes
) -> BitSet:
    """Those of the Workers that may be placed on an item."""
    workers &= counting_as(player, item.workers)
    if item.plain:
        return workers & all_if(can_use_plain(table, item, purse))
    return able_one_by_one(table, rules, player, item, workers)


@kernel
def able_one_by_one(table: Table, rules: Rules, player: Player, item: Item, workers: BitSet) -> BitSet:
    """For an item that is not plain. Kept out of `able_workers`, which is then small enough to inline."""
    able = 0
    for worker in members(workers):
        targets = copy_target(table, rules, player, worker, worker) if has(item.effects, n.DO_COPY) else 0
        able |= bit_if(can_use(table, rules, player, item, worker, worker, targets), worker)
    return able


@kernel
def motivated_on_own(rules: Rules, player: Player, item: int) -> BitSet:
    """The Workers that stay Motivated on one of the player's own items."""
    scientists = (player.abilities[n.MOTIVATED_SCIENTISTS] > 0) & has(SCIENTISTS_ROWS, deck_of(item))
    return counting_as(player, rules.items[item].motivated | bit_if(scientists, n.SCIENTIST))


@kernel
def work_on(table: Table, rules: Rules, player: Player, spot: int, worker: int) -> None:
    item = player.spots[spot]
    note_stand_in(player, worker, rules.items[item].workers)
    player.used_spots |= bit(spot)
    motivated = motivated_on_own(rules, player, item)
    player.spot_workers[spot] = make_busy(player, worker, motivated, rules.items[item].dies)
    player.last_spot = spot
    use_item(table, rules, player, item, worker)


@kernel
def copy_item(table: Table, rules: Rules, player: Player, item: int) -> None:
    """The Worker just placed acts, and will be retrieved, as if it were on another item."""
    worker, spot = table.task.worker, player.last_spot
    player.busy[player.spot_workers[spot]] -= 1
    motivated = counting_as(player, rules.items[item].motivated)
    player.spot_workers[spot] = make_busy(player, worker, motivated, rules.items[item].dies)
    use_item(table, rules, player, item, worker)


@kernel
def use_item(table: Table, rules: Rules, player: Player, item: int, worker: int) -> None:
    if rules.items[item].scaling != n.FIXED_RANGE:
        then(table, tasks.CHOOSE_TIMES, player, item, worker=worker)
    elif rules.items[item].option_count > 1:
        then(table, tasks.CHOOSE_OPTION, player, item, worker=worker)
    else:
        take_option(table, rules, player, item, rules.items[item].first_option, worker, 1)


@kernel
def list_options(table: Table, rules: Rules, player: Player, targets: BitSet, moves: Moves) -> None:
    item, worker, options = rules.items[table.task.subject], table.task.worker, 0
    if table.task.subject == n.TRADE_ITEM:
        options = open_trades(rules, player)
    elif item.plain:
        options = affordable_options(item, purse(player))
    else:
        for place in range(item.option_count):
            option = rules.options[item.first_option + place]
            is_open = option_is_open(table, rules, player, option, worker, n.NO_WORKER, targets)
            options |= bit_if(is_open, place)
    m.offer_lanes(moves, m.moves_of(m.OPTION, item.first_option + PLACES, PLACES + 1), options)


@kernel
def list_times(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    """How often to pay a cost that buys range. There are only so many past Eras to reach."""
    cost = rules.options[rules.items[table.task.subject].first_option].cost.goods
    for payments in range(1, table.era):
        if can_afford(player, lanes(cost) * payments, spendable_water(player)):
            m.offer(moves, m.TIMES, payments)


@kernel
def take_option(
    table: Table, rules: Rules, player: Player, item: int, option: int, worker: int, payments: int
) -> None:
    depth, used = table.depth, rules.items[item]
    pay_goods(table, player, rules.options[option].cost.goods, payments, item != n.TRADE_ITEM)
    pay_workers(table, player, rules.options[option].cost)
    times = payments if used.scaling == n.PAID_RANGE_AND_GAIN else 1
    if table.depth == depth:  # paying left nothing to choose, so the gain need not wait
        receive(table, rules, player, option, times, worker)
    else:
        then(table, tasks.RECEIVE, player, option, times, worker)
    if used.range:
        eras = eras_in_range(table, rules, player, item, payments)
        then(table, tasks.CHOOSE_FOCUS, player, eras, used.trips)
