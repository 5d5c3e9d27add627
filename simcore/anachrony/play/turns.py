"""The Action rounds: turns, Free Actions, and placing a Worker on the Player board."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.evacuation import note_condition
from simcore.anachrony.play.items import TARGETED, able_workers, can_use, copy_target, use_item, work_on
from simcore.anachrony.play.main_board import list_main_board, place_on_main_board
from simcore.anachrony.play.paradoxes import seal_anomaly
from simcore.anachrony.play.payments import purse, spendable_water
from simcore.anachrony.play.workers import (
    board_of,
    counting_as,
    make_busy,
    note_stand_in,
    supply,
    supply_cost,
    types_in,
)
from simcore.anachrony.state import Moves, Player, Table, is_chronobot
from simcore.anachrony.tasks import next_phase, then
from simcore.jit import kernel, kernel_apart
from simcore.jit.primitives import BitSet, all_if, bit, bit_if, each, has, lowest, members, span


@kernel
def begin_turn(table: Table, rules: Rules, player: Player) -> None:
    if is_chronobot(player):
        then(table, tasks.BOT_TURN, player)
        return
    player.water_saving = player.abilities[n.WATER_SAVING]
    note_condition(table, rules, player)
    then(table, tasks.TURN, player)


@kernel
def next_turn(table: Table, rules: Rules, last: int) -> None:
    """Go clockwise from a seat to the next player who has not passed, or else to Clean up."""
    table.players[last].water_saving = 0
    playing = span(0, table.player_count)
    for seat in each(n.MAX_PLAYERS):
        playing &= ~bit_if(table.players[seat].passed, seat)
    later = playing & ~span(0, last + 1)
    if playing:
        begin_turn(table, rules, table.players[lowest(later if later else playing)])
    else:
        next_phase(table, tasks.CLEAN_UP)


@kernel
def can_supply(rules: Rules, player: Player) -> bool:
    return (not player.supplied) & (supply_cost(rules, player) <= spendable_water(player))


@kernel
def list_player_board(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    workers = types_in(player.active)
    if workers == 0:
        return
    takes_worker = player.abilities[n.FREE_SUPPLY] == 0
    m.offer_space(moves, n.SUPPLY, workers & all_if(can_supply(rules, player) & takes_worker))
    goods = purse(player)
    for spot in members(player.worker_spots & ~player.used_spots):
        able = able_workers(table, rules, player, rules.items[player.spots[spot]], workers, goods)
        m.offer_space(moves, n.FIRST_SPOT + spot, able)
    anomalies = player.anomaly_spots & all_if(not player.remover_used)
    if anomalies:
        sealers = able_workers(table, rules, player, rules.items[n.SEAL_ITEM], workers, goods)
        for spot in members(anomalies & all_if(sealers != 0)):
            m.offer_space(moves, n.FIRST_ANOMALY + spot, sealers)


@kernel
def list_placements(table: Table, rules: Rules, player: Player, moves: Moves) -> BitSet:
    """List every placement. Returns, as `targets`, those of the placement effects that have a space."""
    if types_in(player.active) == 0:
        return 0
    before = moves.count
    if player.powered:
        list_main_board(table, rules, player, moves)
    between = moves.count
    list_player_board(table, rules, player, moves)
    on_main_board, at_home = between > before, moves.count > between
    return bit_if(on_main_board, n.DO_EXOSUIT_PLACEMENT) | bit_if(at_home, n.DO_BOARD_PLACEMENT)


@kernel
def list_leader_use(table: Table, rules: Rules, player: Player, targets: BitSet, moves: Moves) -> None:
    leader = rules.items[player.leader]
    if (leader.use != n.FREE_ACTION) | player.leader_used | player.handicap.no_leader:
        return
    if can_use(table, rules, player, leader, n.NO_WORKER, n.NO_WORKER, targets):
        m.offer(moves, m.USE, player.leader, m.LEADER_SPOT)


@kernel_apart
def list_turn(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    m.offer(moves, m.PASS)
    targets = list_placements(table, rules, player, moves)
    if player.handicap.evacuates_at_once and has(moves.spaces, n.EVACUATE):
        m.withdraw_all(moves)
        m.offer_space(moves, n.EVACUATE, moves.workers[n.EVACUATE])
        return
    for spot in members(player.free_action_spots & ~player.used_spots):
        item = player.spots[spot]
        usable = can_use(table, rules, player, rules.items[item], n.NO_WORKER, n.NO_WORKER, targets)
        m.offer_if(moves, usable, m.USE, item, spot)
    list_leader_use(table, rules, player, targets, moves)
    if player.abilities[n.FREE_SUPPLY]:
        m.offer_if(moves, can_supply(rules, player), m.FREE_SUPPLY)
    m.offer_if(moves, not player.forced, m.FORCE)


@kernel
def place_worker(table: Table, rules: Rules, player: Player, space: int, worker: int) -> None:
    player.active[worker] -= 1
    if space < n.SUPPLY:
        place_on_main_board(table, rules, player, space, worker)
    elif space == n.SUPPLY:
        wanted = board_of(rules, player).supply_motivated
        note_stand_in(player, worker, wanted)
        make_busy(player, worker, counting_as(player, wanted))
        supply(table, rules, player)
    elif space < n.FIRST_ANOMALY:
        work_on(table, rules, player, space - n.FIRST_SPOT, worker)
    else:
        seal_anomaly(table, rules, player, space - n.FIRST_ANOMALY, worker)


@kernel
def use_without_worker(table: Table, rules: Rules, player: Player, item: int, spot: int) -> None:
    if spot == m.LEADER_SPOT:
        player.leader_used = True
        player.leader_uses += 1
    else:
        player.used_spots |= bit(spot)
    use_item(table, rules, player, item, n.NO_WORKER)


@kernel
def list_extra_placements(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    """The placements that Haulani or Exocrawler gives."""
    if table.task.subject == n.DO_BOARD_PLACEMENT:
        list_player_board(table, rules, player, moves)
    else:
        list_main_board(table, rules, player, moves)


@kernel
def option_targets(table: Table, rules: Rules, player: Player, moves: Moves) -> BitSet:
    """The `targets` for the item whose option is being chosen. This leaves `moves` empty."""
    item = rules.items[table.task.subject]
    if table.task.subject >= n.TRADE_ITEM or item.effects & TARGETED == 0:
        return 0
    if item.use == n.BY_WORKER:
        return copy_target(table, rules, player, table.task.worker, n.NO_WORKER)
    targets = list_placements(table, rules, player, moves)
    m.withdraw_all(moves)
    return targets
