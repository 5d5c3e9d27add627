"""Using a building, a Superproject or a Leader, and the options of Trade and sealing."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Item, Option, Rules
from simcore.anachrony.play.capital import EVERY_ACTION, possible_actions
from simcore.anachrony.play.construct import can_construct, superproject_water
from simcore.anachrony.play.effects import receive
from simcore.anachrony.play.paradoxes import risks_anomaly
from simcore.anachrony.play.payments import (
    can_afford,
    can_pay,
    open_trades,
    pay_goods,
    pay_workers,
    purse,
    spendable_water,
)
from simcore.anachrony.play.recruit import recruitable
from simcore.anachrony.play.time_travel import eras_in_range
from simcore.anachrony.play.workers import counting_as, note_stand_in
from simcore.anachrony.state import Moves, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, constant, lanes
from simcore.jit.primitives import has, members
from simcore.jit.record import BLOCK

# Effects that need a space or an item to act on. The caller knows which of them have one.
BOARD_PLACEMENT = 1 << n.DO_BOARD_PLACEMENT
EXOSUIT_PLACEMENT = 1 << n.DO_EXOSUIT_PLACEMENT
COPYING = 1 << n.DO_COPY
TARGETED = BOARD_PLACEMENT | EXOSUIT_PLACEMENT | COPYING

OPTIONS = constant(m.move_of(0, place, place + 1) for place in range(BLOCK))
SCIENTISTS_ROWS = 1 << n.POWER_PLANT | 1 << n.FACTORY | 1 << n.LAB


@kernel
def option_is_open(
    table: Table, rules: Rules, player: Player, option: Option, worker: int, placed: int, targets: int
) -> bool:
    """Whether the cost can be paid, and an action that it gives can be carried out."""
    water, gains = spendable_water(player), option.gain.kinds
    if not can_pay(player, option.cost, water, placed):
        return False
    if gains < 1 << n.GAIN_PARADOX:
        return True
    water -= option.cost.goods[n.WATER]
    if gains & TARGETED:
        return gains & targets != 0
    if has(gains, n.DO_CAPITAL_ACTION):
        return possible_actions(table, rules, player, EVERY_ACTION, worker, water, placed) != 0
    if has(gains, n.DO_CONSTRUCT):
        return can_construct(table, rules, player, worker, n.NO_TILE, water, placed)
    if has(gains, n.DO_SUPERPROJECT):
        item = table.superprojects[player.focus]
        return superproject_water(rules, player, item, worker, n.NO_TILE, placed) <= water
    if has(gains, n.DO_RECRUIT):
        return recruitable(table, rules, player, worker) != 0
    paradoxes = option.gain.counts[n.GAIN_PARADOX]
    return not (player.handicap.no_anomaly_risk and risks_anomaly(table, rules, player, paradoxes, 0))


@kernel
def met_needs(item: Item, purse: Lanes) -> int:
    """The bit set of a plain item's options that can be paid."""
    lacking = lanes(item.needs) > purse
    return (lacking & 0xFF == 0) | ((lacking <= 0xFF) & (item.option_count > 1)) << 1


@kernel
def can_use_plain(table: Table, item: Item, purse: Lanes) -> bool:
    return (met_needs(item, purse) != 0) & ((item.range == 0) | (table.era > 1))


@kernel
def can_use(
    table: Table, rules: Rules, player: Player, item: Item, worker: int, placed: int, targets: int
) -> bool:
    if item.plain:
        return can_use_plain(table, item, purse(player))
    if (item.range > 0) & (table.era == 1):
        return False
    for option in range(item.first_option, item.first_option + item.option_count):
        if option_is_open(table, rules, player, rules.options[option], worker, placed, targets):
            return True
    return False


@kernel
def list_copies(table: Table, rules: Rules, player: Player, worker: int, placed: int, moves: Moves) -> None:
    for seat in range(table.player_count):
        owner = table.players[seat]
        for spot in members(owner.worker_spots):
            item = rules.items[owner.spots[spot]]
            if item.effects & COPYING or not has(counting_as(player, item.workers), worker):
                continue
            if can_use(table, rules, player, item, worker, placed, 0):
                m.offer(moves, m.COPY, owner.spots[spot])


@kernel
def copy_target(table: Table, rules: Rules, player: Player, worker: int, placed: int, moves: Moves) -> int:
    """COPYING if there is something to copy. The end of `moves` serves as scrap paper."""
    before = moves.count
    list_copies(table, rules, player, worker, placed, moves)
    found, moves.count = moves.count > before, before
    return COPYING if found else 0


@kernel
def able_workers(
    table: Table, rules: Rules, player: Player, item: Item, workers: int, purse: Lanes, moves: Moves
) -> int:
    """Those of the Workers that may be placed on an item."""
    workers &= counting_as(player, item.workers)
    if item.plain:
        return workers * can_use_plain(table, item, purse)
    return able_one_by_one(table, rules, player, item, workers, moves)


@kernel
def able_one_by_one(
    table: Table, rules: Rules, player: Player, item: Item, workers: int, moves: Moves
) -> int:
    able = 0
    for worker in members(workers):
        targets = copy_target(table, rules, player, worker, worker, moves) if item.effects & COPYING else 0
        able |= can_use(table, rules, player, item, worker, worker, targets) << worker
    return able


@kernel
def fate_on(item: Item, motivated: int, worker: int) -> int:
    return n.DIES if item.dies else n.MOTIVATED * has(motivated, worker)


@kernel
def motivated_on_own(rules: Rules, player: Player, item: int) -> int:
    """The bit set of the Workers that stay Motivated on one of the player's own items."""
    scientists = (player.abilities[n.MOTIVATED_SCIENTISTS] > 0) & has(SCIENTISTS_ROWS, item // n.DECK_SIZE)
    return counting_as(player, rules.items[item].motivated | scientists << n.SCIENTIST)


@kernel
def work_on(table: Table, rules: Rules, player: Player, spot: int, worker: int) -> None:
    item = player.spots[spot]
    note_stand_in(player, worker, rules.items[item].workers)
    player.used_spots |= 1 << spot
    player.spot_workers[spot] = (
        fate_on(rules.items[item], motivated_on_own(rules, player, item), worker) * 4 + worker
    )
    player.busy[player.spot_workers[spot]] += 1
    player.last_spot = spot
    use_item(table, rules, player, item, worker)


@kernel
def copy_item(table: Table, rules: Rules, player: Player, item: int) -> None:
    """The Worker just placed acts, and will be retrieved, as if it were on another item."""
    worker, spot = table.task.worker, player.last_spot
    player.busy[player.spot_workers[spot]] -= 1
    motivated = counting_as(player, rules.items[item].motivated)
    player.spot_workers[spot] = fate_on(rules.items[item], motivated, worker) * 4 + worker
    player.busy[player.spot_workers[spot]] += 1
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
def list_options(table: Table, rules: Rules, player: Player, targets: int, moves: Moves) -> None:
    item, options = rules.items[table.task.subject], 0
    if table.task.subject == n.TRADE_ITEM:
        options = open_trades(rules, player)
    elif item.plain:
        options = met_needs(item, purse(player))
    else:
        for place in range(item.option_count):
            option, worker = rules.options[item.first_option + place], table.task.worker
            options |= option_is_open(table, rules, player, option, worker, n.NO_WORKER, targets) << place
    m.offer_lanes(moves, m.move_of(m.OPTION, item.first_option) + OPTIONS, options)


@kernel
def list_times(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    cost = rules.options[rules.items[table.task.subject].first_option].cost.goods
    for payments in range(1, table.era):
        if can_afford(player, cost, spendable_water(player), payments):
            m.offer(moves, m.TIMES, payments)


@kernel
def take_option(
    table: Table, rules: Rules, player: Player, item: int, option: int, worker: int, payments: int
) -> None:
    depth, used = table.depth, rules.items[item]
    pay_goods(table, player, rules.options[option].cost.goods, payments, item != n.TRADE_ITEM)
    pay_workers(table, player, rules.options[option].cost)
    times = payments if used.scaling == n.PAID_RANGE_AND_GAIN else 1
    if table.depth == depth:
        receive(table, rules, player, option, times, worker)
    else:
        then(table, tasks.RECEIVE, player, option, times, worker)
    if used.range:
        then(
            table, tasks.CHOOSE_FOCUS, player, eras_in_range(table, rules, player, item, payments), used.trips
        )
