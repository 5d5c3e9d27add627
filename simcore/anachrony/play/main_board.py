"""Placing a Worker in an Exosuit on the Main board."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.moves import offer_placements, offer_space, placements
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import full_actions, open_spaces, take_action, toll, tolls
from simcore.anachrony.play.construct import (
    can_construct,
    construct_tile,
    has_breakthroughs_for,
    has_plain_prices,
    open_stacks,
    spots_served_by,
)
from simcore.anachrony.play.effects import receive
from simcore.anachrony.play.evacuation import evacuate, may_evacuate, note_condition
from simcore.anachrony.play.payments import (
    covered,
    covered_but_for_water,
    open_trades,
    pay_water,
    spendable_water,
)
from simcore.anachrony.play.recruit import recruiters
from simcore.anachrony.play.spots import ALL_SPOTS, next_spots
from simcore.anachrony.play.workers import (
    board_of,
    counting_as,
    earning_bonus,
    make_busy,
    note_stand_in,
    types_in,
)
from simcore.anachrony.state import Moves, Player, Table
from simcore.anachrony.tasks import announce, then
from simcore.jit import kernel, kernel_apart
from simcore.jit.primitives import BitSet, all_if, bit, bit_if, each, has, members, span
from simcore.jit.record import BLOCK


@kernel
def sure_constructors(table: Table, rules: Rules, player: Player) -> BitSet:
    """The `placements` that can pay for a building with no more than the Worker's fixed discount."""
    favoured = earning_bonus(rules, player, rules.construct_discount_workers)
    prices, spots = board_of(rules, player).spot_prices, next_spots(player)
    spots &= spots_served_by(open_stacks(table, player))
    payable, able = covered_but_for_water(prices, player) & (spots | spots << BLOCK), 0
    for place in each(n.HEXES + 1):
        space = place if place < n.HEXES else n.COUNCIL_RIGHT
        paid = payable & covered(prices, n.WATER, max(spendable_water(player) - toll(table, rules, space), 0))
        able |= placements(bit(space), n.EVERY_WORKER if paid & ALL_SPOTS else favoured if paid else 0)
    return able


@kernel_apart
def other_constructors(table: Table, rules: Rules, player: Player, wanted: BitSet) -> BitSet:
    """Those of some `placements` that can build the Superproject, or a building with a further discount."""
    item = table.superprojects[player.focus]
    hopeful = all_if((item != n.NONE) & has_breakthroughs_for(player, rules.items[max(item, 0)]))
    hopeful |= all_if(not has_plain_prices(rules, player))
    for space in each(n.HEXES):
        hopeful |= placements(bit(space), n.EVERY_WORKER) & all_if(rules.tiles[table.tiles[space]].cheaper)
    able = 0
    for placement in members(wanted & hopeful):
        space, worker = placement >> 2, placement & 3
        tile, water = construct_tile(table, space), spendable_water(player) - toll(table, rules, space)
        able |= bit_if(can_construct(table, rules, player, worker, tile, water, worker), placement)
    return able


@kernel
def constructors(table: Table, rules: Rules, player: Player, wanted: BitSet) -> BitSet:
    """Those of some `placements`, on spaces whose tolls can be paid, that `can_construct`."""
    able = wanted & sure_constructors(table, rules, player) & all_if(player.abilities[n.CORE_WATER] == 0)
    return able if able == wanted else able | other_constructors(table, rules, player, wanted & ~able)


@kernel
def admitted(table: Table, rules: Rules, player: Player, workers: BitSet) -> BitSet:
    """The legal `placements` of these Workers on the spaces up to Trade."""
    spaces, full = open_spaces(table) & (tolls(table, rules) <= spendable_water(player)), full_actions(table)
    recruiting = recruiters(table, rules, player)
    researching = counting_as(player, rules.action_workers[n.RESEARCH])
    building = counting_as(player, rules.action_workers[n.CONSTRUCT])
    # The right World Council space must copy a full action. The left one may be taken for First Player alone.
    copying = recruiting & all_if(has(full, n.RECRUIT)) | researching & all_if(has(full, n.RESEARCH))
    able = placements(bit(n.COUNCIL_LEFT) | bit(n.PURIFY), n.EVERY_WORKER)
    able |= placements(bit(n.COUNCIL_RIGHT), copying)
    able |= placements(n.RECRUIT_HEXES, recruiting)
    able |= placements(n.RESEARCH_HEXES, researching)
    able |= placements(n.MINE_HEXES, counting_as(player, rules.action_workers[n.MINE]))
    able |= placements(bit(n.TRADE), n.EVERY_WORKER) & all_if(open_trades(rules, player) != 0)
    wanted = placements(n.CONSTRUCT_HEXES, building)
    wanted |= placements(bit(n.COUNCIL_RIGHT), building & all_if(has(full, n.CONSTRUCT)))
    free = placements(spaces, workers)
    return free & able | constructors(table, rules, player, free & wanted)


@kernel
def list_main_board(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    workers = types_in(player.active)
    workers &= ~bit_if(player.assets[n.VP] < player.abilities[n.GENIUS_EXOSUIT_VP], n.GENIUS)
    if (workers == 0) | (player.powered == 0):
        return
    offer_placements(moves, admitted(table, rules, player, workers))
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
    table.taken |= bit(space) & span(0, n.PURIFY)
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
