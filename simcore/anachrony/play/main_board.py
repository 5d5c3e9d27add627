"""Placing a Worker in an Exosuit on the Main board."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.moves import offer_space
from simcore.anachrony.play.capital import (
    full_actions,
    hex_water,
    open_hexes,
    open_spaces,
    take_action,
)
from simcore.anachrony.play.construct import constructors, least_water, open_rows, open_stacks
from simcore.anachrony.play.effects import receive
from simcore.anachrony.play.evacuation import evacuate, may_evacuate, note_condition
from simcore.anachrony.play.payments import can_afford, pay_water, spendable_water
from simcore.anachrony.play.recruit import recruiters
from simcore.anachrony.play.workers import counting_as, earning_bonus, note_stand_in, types_in
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.primitives import has, members


@kernel
def can_trade(rules: Rules, player: Player) -> bool:
    trade, able = rules.items[n.TRADE_ITEM], False
    for option in range(trade.first_option, trade.first_option + trade.option_count):
        able |= can_afford(player, rules.options[option].cost.goods, player.assets[n.WATER])
    return able


@kernel
def list_hexes(table: Table, rules: Rules, player: Player, action: int, workers: int, moves: Moves) -> None:
    for place in range(n.HEXES):
        space = action * n.HEXES + place
        payable = action == n.MINE or hex_water(table, rules, space) <= spendable_water(player)
        offer_space(moves, space, workers * (has(open_spaces(table), space) & payable))


@kernel
def list_capital(table: Table, rules: Rules, player: Player, workers: int, moves: Moves) -> None:
    """The hexes of the Capital Actions and of Mine, and the World Council."""
    water, rows = spendable_water(player), open_rows(player, open_stacks(table, player))
    plain, discounted = (
        least_water(rules, player, rows, n.NO_WORKER),
        least_water(rules, player, rows, n.GENIUS),
    )
    recruiting = workers & recruiters(table, rules, player)
    researching = workers & counting_as(player, rules.action_workers[n.RESEARCH])
    for space in members(open_hexes(table, n.CONSTRUCT)):
        left = water - hex_water(table, rules, space)
        offer_space(
            moves, space, constructors(table, rules, player, table.tiles[space], left, plain, discounted)
        )
    list_hexes(table, rules, player, n.RECRUIT, recruiting, moves)
    list_hexes(table, rules, player, n.RESEARCH, researching, moves)
    list_hexes(
        table, rules, player, n.MINE, workers & counting_as(player, rules.action_workers[n.MINE]), moves
    )

    free, actions = open_spaces(table), full_actions(table)
    offer_space(
        moves, n.COUNCIL_LEFT, workers * (has(free, n.COUNCIL_LEFT) & (water >= rules.council_water[0]))
    )
    water -= rules.council_water[1]
    actions *= has(free, n.COUNCIL_RIGHT) & (water >= 0)
    able = recruiting * has(actions, n.RECRUIT) | researching * has(actions, n.RESEARCH)
    if has(actions, n.CONSTRUCT):
        able |= constructors(table, rules, player, n.NO_TILE, water, plain, discounted)
    offer_space(moves, n.COUNCIL_RIGHT, able)


@kernel
def list_main_board(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    workers = types_in(player.active)
    if workers * player.powered == 0:
        return
    list_capital(table, rules, player, workers, moves)
    offer_space(moves, n.PURIFY, workers)
    offer_space(moves, n.TRADE, workers * can_trade(rules, player))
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
        pay_water(player, rules.council_water[space - n.COUNCIL_LEFT])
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
