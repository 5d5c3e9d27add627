"""Placing a Worker in an Exosuit on the Main board."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.moves import offer_space, offer_spaces
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import full_actions, open_spaces, take_action, toll, tolls
from simcore.anachrony.play.construct import NOBODY, constructors
from simcore.anachrony.play.effects import receive
from simcore.anachrony.play.evacuation import evacuate, may_evacuate, note_condition
from simcore.anachrony.play.payments import open_trades, pay_water, spendable_water
from simcore.anachrony.play.recruit import recruiters
from simcore.anachrony.play.workers import counting_as, earning_bonus, make_busy, note_stand_in, types_in
from simcore.anachrony.state import Moves, Player, Table
from simcore.anachrony.tasks import announce, then
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, where
from simcore.jit.primitives import BitSet, all_if, bit, bit_if, has


@kernel
def admitted(table: Table, rules: Rules, player: Player, workers: BitSet) -> Lanes:
    """For each space up to Trade, those of the Workers that may go there."""
    water, full = spendable_water(player) - tolls(table, rules), full_actions(table)
    spaces = open_spaces(table) & (water >= 0)
    recruiting = workers & recruiters(table, rules, player)
    researching = workers & counting_as(player, rules.action_workers[n.RESEARCH])
    # The right World Council space must copy a full action. The left one may be taken for First Player alone.
    copying = recruiting & all_if(has(full, n.RECRUIT)) | researching & all_if(has(full, n.RESEARCH))
    able = where(bit(n.COUNCIL_LEFT) | bit(n.PURIFY), workers, NOBODY)
    able = where(bit(n.COUNCIL_RIGHT), copying, able)
    able = where(n.RECRUIT_HEXES, recruiting, able)
    able = where(n.RESEARCH_HEXES, researching, able)
    able = where(n.MINE_HEXES, workers & counting_as(player, rules.action_workers[n.MINE]), able)
    able = where(bit(n.TRADE), workers & all_if(open_trades(rules, player) != 0), able)
    building = spaces & (n.CONSTRUCT_HEXES | bit_if(has(full, n.CONSTRUCT), n.COUNCIL_RIGHT))
    if building:
        able |= where(building, constructors(table, rules, player, building, water) & workers, 0)
    return where(spaces, able, 0)


@kernel
def list_main_board(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    workers = types_in(player.active)
    workers &= ~bit_if(player.assets[n.VP] < player.abilities[n.GENIUS_EXOSUIT_VP], n.GENIUS)
    if (workers == 0) | (player.powered == 0):
        return
    offer_spaces(moves, admitted(table, rules, player, workers))
    if may_evacuate(table, rules, player):
        offer_space(moves, n.EVACUATE, workers)
        if not player.could_evacuate_era:
            note_condition(table, rules, player)
            player.could_evacuate_era = table.era


@kernel
def place_on_main_board(table: Table, rules: Rules, player: Player, space: int, worker: int) -> None:
    player.powered -= 1
    player.deployed += 1
    if player.abilities[n.GENIUS_EXOSUIT_VP] and worker == n.GENIUS:
        player.assets[n.VP] -= player.abilities[n.GENIUS_EXOSUIT_VP]
    if space < n.PURIFY:
        table.taken |= bit(space)
    make_busy(player, worker, counting_as(player, rules.mine_motivated) & all_if(has(n.MINE_HEXES, space)))

    if space < n.CAPITAL_SPACES:
        pay_water(player, toll(table, rules, space))
        take_action(table, rules, player, space // n.HEXES, worker, table.tiles[space])
    elif space < n.COUNCIL_LEFT:
        note_stand_in(player, worker, rules.mine_motivated)
        receive(table, rules, player, rules.mine_bonuses[space - n.FIRST_MINE])
        then(table, tasks.CHOOSE_RESOURCE, player)
        announce(table, player, n.ON_MINE)
    elif space < n.PURIFY:
        left = space == n.COUNCIL_LEFT
        pay_water(player, toll(table, rules, space))
        if left:
            table.first_player = player.seat
        then(table, tasks.CHOOSE_ACTION, player, full_actions(table), worker=worker, optional=left)
        announce(table, player, n.ON_COUNCIL)
    elif space == n.PURIFY:
        favoured = has(earning_bonus(rules, player, rules.purify_bonus_workers), worker)
        player.assets[n.WATER] += rules.purify_water + rules.purify_bonus * favoured
        announce(table, player, n.ON_PURIFY)
    elif space == n.TRADE:
        favoured = has(earning_bonus(rules, player, rules.trade_bonus_workers), worker)
        then(table, tasks.CHOOSE_OPTION, player, n.TRADE_ITEM)
        then(table, tasks.CHOOSE_OPTION, player, n.TRADE_ITEM, rules.trade_bonus * favoured, optional=True)
        announce(table, player, n.ON_TRADE)
    else:
        evacuate(table, rules, player)
        announce(table, player, n.ON_EVACUATE)
