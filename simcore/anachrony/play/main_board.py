"""Placing a Worker in an Exosuit on the Main board."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.moves import offer_space
from simcore.anachrony.play.capital import (
    full_actions,
    hex_water,
    open_hexes,
    open_spaces,
    possible_actions,
    take_action,
)
from simcore.anachrony.play.construct import least_water
from simcore.anachrony.play.effects import receive
from simcore.anachrony.play.evacuation import evacuate, may_evacuate, note_condition
from simcore.anachrony.play.payments import can_afford, pay_water, spendable_water
from simcore.anachrony.play.workers import counting_as, earning_bonus, note_stand_in, types_in
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.primitives import has, members


@kernel
def can_trade(rules: Rules, player: Player) -> bool:
    trade = rules.items[n.TRADE_ITEM]
    for option in range(trade.first_option, trade.first_option + trade.option_count):
        if can_afford(player, rules.options[option].cost.goods, player.assets[n.WATER]):
            return True
    return False


@kernel
def list_construct_hexes(table: Table, rules: Rules, player: Player, workers: int, moves: Moves) -> None:
    hexes, water = open_hexes(table, n.CONSTRUCT), spendable_water(player)
    if hexes == 0:
        return
    for worker in members(workers & counting_as(player, rules.action_workers[n.CONSTRUCT])):
        plain = least_water(table, rules, player, worker, n.NO_TILE, worker)
        for space in members(hexes):
            needed = plain + hex_water(table, rules, space)
            if needed > water and table.impact:
                needed = least_water(table, rules, player, worker, table.tiles[space], worker)
            offer_space(moves, space, (needed <= water) << worker)


@kernel
def list_hexes(table: Table, rules: Rules, player: Player, action: int, workers: int, moves: Moves) -> None:
    workers &= counting_as(player, rules.action_workers[action])
    for space in members(open_hexes(table, action)):
        if action == n.MINE or hex_water(table, rules, space) <= spendable_water(player):
            offer_space(moves, space, workers)


@kernel
def list_council(table: Table, rules: Rules, player: Player, workers: int, moves: Moves) -> None:
    water = spendable_water(player)
    if has(open_spaces(table), n.COUNCIL_LEFT) and water >= rules.council_water[0]:
        offer_space(moves, n.COUNCIL_LEFT, workers)
    actions, water = full_actions(table), water - rules.council_water[1]
    if actions and has(open_spaces(table), n.COUNCIL_RIGHT) and water >= 0:
        able = 0
        for worker in members(workers):
            able |= (possible_actions(table, rules, player, actions, worker, water, worker) != 0) << worker
        offer_space(moves, n.COUNCIL_RIGHT, able)


@kernel
def list_main_board(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    workers = types_in(player.active)
    if workers == 0 or player.powered == 0:
        return
    list_construct_hexes(table, rules, player, workers, moves)
    pool = types_in(table.recruit_pool)
    if pool:
        recruiters = counting_as(player, rules.genius_recruiters) if pool == 1 << n.GENIUS else workers
        list_hexes(table, rules, player, n.RECRUIT, workers & recruiters, moves)
    list_hexes(table, rules, player, n.RESEARCH, workers, moves)
    list_hexes(table, rules, player, n.MINE, workers, moves)
    list_council(table, rules, player, workers, moves)
    offer_space(moves, n.PURIFY, workers)
    if can_trade(rules, player):
        offer_space(moves, n.TRADE, workers)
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
