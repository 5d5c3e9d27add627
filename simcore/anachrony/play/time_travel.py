"""The Warp phase, Focus, and paying Warp tiles back."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.paradoxes import risks_anomaly
from simcore.anachrony.play.power_up import gain_exosuits
from simcore.anachrony.play.spots import deck_of
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import Game, Moves, Player, Table
from simcore.anachrony.tasks import announce, in_order, next_phase, then
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, Lanes, block, constant, lanes, pick, put, summed, where
from simcore.jit.primitives import BitSet, bit, bit_if, has, size, span
from simcore.jit.record import BLOCK

GOODS_TILES, WORKER_TILES = span(0, n.FIRST_WORKER_TILE), span(n.FIRST_WORKER_TILE, n.EXOSUIT_TILE)

# For `pick`, to turn lanes by Warp tile into lanes by good or by Worker, and back.
NO_SUCH_TILE = BLOCK - 1  # its amount is 0
TILE_OF_GOOD = constant(good if good < n.FIRST_WORKER_TILE else NO_SUCH_TILE for good in range(8))
TILE_OF_WORKER = constant([*range(n.FIRST_WORKER_TILE, n.EXOSUIT_TILE), NO_SUCH_TILE])
WORKER_OF_TILE = PLACES - n.FIRST_WORKER_TILE


@kernel
def warp_phase(game: Game, rules: Rules) -> None:
    """Ask whoever has yet to choose. When all have, reveal the tiles together."""
    table, secrets = game.table, game.secrets
    for place in range(table.player_count):
        if not has(secrets.warp_chosen | bit_if(table.solo, n.BOT_SEAT), in_order(table, place).seat):
            then(table, tasks.CHOOSE_WARP, in_order(table, place))
            next_phase(table, tasks.WARP_PHASE)
            return
    for seat in range(int(table.solo), table.player_count):
        warp_in(table, rules, table.players[seat], secrets.warps[seat])
    secrets.warp_chosen = 0
    for place in range(table.player_count * has(rules.events, n.ON_WARP)):
        for _ in range(in_order(table, place).warps_by_era[table.era]):
            announce(table, in_order(table, place), n.ON_WARP)
    if table.solo and table.first_player != n.BOT_SEAT:
        then(table, tasks.BOT_WARP, table.players[n.BOT_SEAT])
    for place in range(table.player_count):
        if in_order(table, place).handicap.gift:
            then(table, tasks.GIFT, in_order(table, place))
    next_phase(table, tasks.ACTION_ROUNDS)


@kernel
def list_warps(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    """The handfuls with no tile that is out already, whose Workers' Water can be paid."""
    limit = max(0, rules.warp_limit - player.handicap.fewer_warps)
    if player.handicap.no_anomaly_risk and risks_anomaly(table, rules, player, 0, 1):
        limit = 0
    plans = rules.warp_plans
    for first in range(0, plans.up_to[limit], BLOCK):
        tiles = block(plans.tiles, first)
        legal = (tiles & player.borrowed == 0) & (block(plans.water, first) >= -player.assets[n.WATER])
        legal &= span(0, min(plans.up_to[limit] - first, BLOCK))
        m.offer_lanes(moves, m.moves_of(m.WARP, tiles, 0), legal)
    if player.handicap.least_warps:
        drop_small_warps(moves, player.handicap.least_warps)


@kernel
def drop_small_warps(moves: Moves, least: int) -> None:
    """Keep the handfuls of at least so many tiles, or else the largest, which are listed last."""
    least, listed = min(least, size(m.subject_of(moves.moves[moves.count - 1]))), moves.count
    moves.count = 0
    for place in range(listed):
        if size(m.subject_of(moves.moves[place])) >= least:
            m.offer(moves, m.WARP, m.subject_of(moves.moves[place]))


@kernel
def choose_warp(game: Game, player: Player, tiles: BitSet) -> None:
    game.secrets.warps[player.seat] = tiles
    game.secrets.warp_chosen |= bit(player.seat)


@kernel
def warp_in(table: Table, rules: Rules, player: Player, tiles: BitSet) -> None:
    player.warps[table.era] = tiles
    player.borrowed |= tiles
    player.warps_by_era[table.era] = size(tiles)
    put(player.warp_eras, where(tiles, table.era, lanes(player.warp_eras)))
    amounts = where(tiles, lanes(rules.warp_amounts), 0)
    workers = pick(amounts, TILE_OF_WORKER)
    put(player.active, lanes(player.active) + workers)
    put(player.assets, lanes(player.assets) + pick(amounts, TILE_OF_GOOD))
    player.assets[n.WATER] -= summed(workers) * rules.warp_worker_water
    gain_exosuits(rules, player, amounts[n.EXOSUIT_TILE])


@kernel
def reach(player: Player, item: int, printed: int) -> int:
    """How many Eras back an item with this range goes. Abilities change that for Power Plants alone."""
    change = player.abilities[n.EXTRA_RANGE] - player.abilities[n.LESS_RANGE]
    return max(printed + change, 1) if deck_of(item) == n.POWER_PLANT else printed


@kernel
def eras_back(table: Table, nearest: int, farthest: int) -> BitSet:
    """The past Eras from `nearest` to `farthest` back."""
    return span(max(1, table.era - farthest), max(0, table.era - nearest) + 1)


@kernel
def eras_in_range(table: Table, rules: Rules, player: Player, item: int, payments: int) -> BitSet:
    plant = rules.items[item]
    farthest = reach(player, item, plant.range * payments)
    return eras_back(
        table, min(payments, farthest) if plant.scaling == n.PAID_RANGE_AND_GAIN else 1, farthest
    )


@kernel
def shift_focus(table: Table, player: Player, era: int) -> None:
    player.focus = era
    then(table, tasks.CHOOSE_REPAYMENT, player, optional=True)


@kernel
def held_for_tiles(player: Player) -> Lanes:
    """By Warp tile, how much the player could send back of what it shows."""
    goods, workers = pick(lanes(player.assets), PLACES), pick(lanes(player.active), WORKER_OF_TILE)
    return where(bit(n.EXOSUIT_TILE), player.powered, where(WORKER_TILES, workers, goods))


@kernel
def repayable(rules: Rules, player: Player, tiles: BitSet) -> BitSet:
    return tiles & (held_for_tiles(player) >= lanes(rules.warp_amounts))


@kernel
def take_back(player: Player, tile: int) -> None:
    player.borrowed &= ~bit(tile)
    put(player.warps, lanes(player.warps) & ~bit(tile))


@kernel
def pay_back(rules: Rules, player: Player, tile: int) -> None:
    amounts = where(bit(tile), lanes(rules.warp_amounts), 0)
    put(player.active, lanes(player.active) - pick(amounts, TILE_OF_WORKER))
    put(player.assets, lanes(player.assets) - pick(amounts, TILE_OF_GOOD))
    player.powered -= amounts[n.EXOSUIT_TILE]
    take_back(player, tile)


@kernel
def travel(table: Table, rules: Rules, player: Player, tile: int) -> None:
    """Repay a tile in Focus, which alone advances the Time Travel marker."""
    pay_back(rules, player, tile)
    if player.time_travel < board_of(rules, player).time_travel_steps:
        player.time_travel += 1
        announce(table, player, n.ON_TIME_TRAVEL)
