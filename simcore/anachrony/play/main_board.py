"""Placing a Worker in an Exosuit on the Main board."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.moves import offer_space, offer_spaces
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import (
    full_actions,
    hex_water,
    open_spaces,
    take_action,
    tolls,
)
from simcore.anachrony.play.construct import constructors
from simcore.anachrony.play.effects import receive
from simcore.anachrony.play.evacuation import evacuate, may_evacuate, note_condition
from simcore.anachrony.play.payments import open_trades, pay_water, spendable_water
from simcore.anachrony.play.recruit import recruiters
from simcore.anachrony.play.workers import counting_as, earning_bonus, note_stand_in, types_in
from simcore.anachrony.state import Moves, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, constant, where
from simcore.jit.primitives import has

CONSTRUCT_HEXES = 0b111
# Spaces of one sort admit the same Workers: the hexes of each action, those open to all, and two more.
SORT_OF_SPACE = constant([*(action for action in range(4) for _ in range(n.HEXES)), 4, 5, 4, 6])


@kernel
def admitted(table: Table, rules: Rules, player: Player, workers: int) -> Lanes:
    """Which of the Workers may go to each space up to Trade."""
    water, full = spendable_water(player) - tolls(table, rules), full_actions(table)
    spaces = open_spaces(table) & (water >= 0)
    recruiting = workers & recruiters(table, rules, player)
    researching = workers & counting_as(player, rules.action_workers[n.RESEARCH])
    mining = workers & counting_as(player, rules.action_workers[n.MINE])
    copying = recruiting * has(full, n.RECRUIT) | researching * has(full, n.RESEARCH)
    trading = workers * (open_trades(rules, player) != 0)
    by_sort = (
        recruiting << 4 | researching << 8 | mining << 12 | workers << 16 | copying << 20 | trading << 24
    )
    able = by_sort >> 4 * SORT_OF_SPACE & n.EVERY_WORKER
    building = spaces & (CONSTRUCT_HEXES | has(full, n.CONSTRUCT) << n.COUNCIL_RIGHT)
    if building:
        able |= where(building, constructors(table, rules, player, building, water), 0)
    return where(spaces, able, 0)


@kernel
def list_main_board(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    workers = types_in(player.active)
    if workers * player.powered == 0:
        return
    offer_spaces(moves, admitted(table, rules, player, workers))
    if may_evacuate(table, rules, player):
        offer_space(moves, n.EVACUATE, workers)
        if not player.could_evacuate_era:
            note_condition(table, rules, player)
            player.could_evacuate_era = table.era


@kernel
def purified_water(rules: Rules, player: Player, worker: int) -> int:
    return rules.purify_water + rules.purify_bonus * has(
        earning_bonus(rules, player, rules.purify_bonus_workers), worker
    )


@kernel
def extra_trades(rules: Rules, player: Player, worker: int) -> int:
    return rules.trade_bonus * has(earning_bonus(rules, player, rules.trade_bonus_workers), worker)


@kernel
def place_on_main_board(table: Table, rules: Rules, player: Player, space: int, worker: int) -> None:
    player.powered -= 1
    player.deployed += 1
    if space < n.PURIFY:
        table.taken |= 1 << space
    motivated = space // n.HEXES == n.MINE and has(counting_as(player, rules.mine_motivated), worker)
    player.busy[(n.MOTIVATED if motivated else n.TIRES) * 4 + worker] += 1

    if space < n.CAPITAL_SPACES:
        pay_water(player, hex_water(table, rules, space))
        take_action(table, rules, player, space // n.HEXES, worker, table.tiles[space])
    elif space < n.COUNCIL_LEFT:
        note_stand_in(player, worker, rules.mine_motivated)
        receive(table, rules, player, rules.mine_bonuses[space - n.FIRST_MINE])
        then(table, tasks.CHOOSE_RESOURCE, player)
        then(table, tasks.CHOOSE_GAIN, player, count=player.abilities[n.MINE_EXTRA], optional=True)
    elif space < n.PURIFY:
        left = space == n.COUNCIL_LEFT
        pay_water(player, rules.tolls[space])
        if left:
            table.first_player = player.seat
        then(table, tasks.CHOOSE_ACTION, player, full_actions(table), worker=worker, optional=left)
    elif space == n.PURIFY:
        player.assets[n.WATER] += purified_water(rules, player, worker)
    elif space == n.TRADE:
        then(table, tasks.CHOOSE_OPTION, player, n.TRADE_ITEM)
        then(
            table,
            tasks.CHOOSE_OPTION,
            player,
            n.TRADE_ITEM,
            extra_trades(rules, player, worker),
            optional=True,
        )
    else:
        evacuate(table, rules, player)
