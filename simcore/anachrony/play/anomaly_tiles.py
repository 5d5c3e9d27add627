"""Variable Anomalies: the two stacks, and a tile on a Player board."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.draws import note, top_card
from simcore.anachrony.play.spots import switch_off, switch_on
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import ANOMALY_TILE, SOURCE_COUNT, Game, Moves, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.primitives import BitSet, all_if, bit, has

PRIMARY, SECONDARY = range(2)


@kernel
def uncover_tile(game: Game, rules: Rules) -> None:
    stacks = game.table.anomalies
    stacks.tops[PRIMARY] = n.NONE
    if stacks.undrawn:
        forced = stacks.undrawn & rules.decks[n.ANOMALY_DECK].forced & all_if(stacks.shuffles == 0)
        shuffle = ANOMALY_TILE + stacks.shuffles * SOURCE_COUNT
        tile = top_card(game, rules, n.ANOMALY_DECK, shuffle, forced if forced else stacks.undrawn)
        stacks.undrawn &= ~bit(tile)
        stacks.tops[PRIMARY] = n.FIRST_ANOMALY_TILE + note(game, ANOMALY_TILE, n.NONE, tile)


@kernel
def set_up_tiles(game: Game, rules: Rules) -> None:
    game.table.anomalies.undrawn = rules.decks[n.ANOMALY_DECK].cards
    game.table.anomalies.tops[SECONDARY] = n.NONE
    uncover_tile(game, rules)


@kernel
def shift_tiles(game: Game, rules: Rules) -> None:
    stacks = game.table.anomalies
    if stacks.tops[PRIMARY] != n.NONE:
        stacks.tops[SECONDARY] = stacks.secondary[stacks.height] = stacks.tops[PRIMARY]
        stacks.height += 1
        uncover_tile(game, rules)


@kernel
def offer_anomaly(game: Game, rules: Rules, player: Player) -> None:
    stacks = game.table.anomalies
    if stacks.tops[PRIMARY] == n.NONE and stacks.tops[SECONDARY] == n.NONE:
        if stacks.removed == 0:
            return
        stacks.undrawn, stacks.removed = stacks.removed, 0
        stacks.shuffles += 1
        uncover_tile(game, rules)
    then(game.table, tasks.CHOOSE_ANOMALY_TILE, player)


@kernel
def list_tiles(table: Table, moves: Moves) -> None:
    for stack in range(2):
        tile = table.anomalies.tops[stack]
        m.offer_if(moves, tile != n.NONE, m.SUFFER, tile)


@kernel
def take_tile(game: Game, rules: Rules, player: Player, tile: int) -> None:
    stacks = game.table.anomalies
    if stacks.tops[PRIMARY] == tile:
        uncover_tile(game, rules)
    else:
        stacks.height -= 1
        stacks.tops[SECONDARY] = stacks.secondary[stacks.height - 1] if stacks.height else n.NONE
    hand_tile(game.table, rules, player, tile)


@kernel
def warps_returned(table: Table, rules: Rules, tile: int) -> int:
    return rules.anomaly_warp_returns * has(rules.items[tile].warps, int(table.impact))


@kernel
def hand_tile(table: Table, rules: Rules, player: Player, tile: int) -> None:
    table.anomalies.in_hand = tile
    then(table, tasks.CHOOSE_ANOMALY_SPOT, player, warps_returned(table, rules, tile))


@kernel
def lay_tile(table: Table, rules: Rules, player: Player, spot: int) -> None:
    """Put the tile in hand on a spot, whose building no longer works, or beside the board."""
    tile = table.anomalies.in_hand
    player.tile_vp += rules.items[tile].vp
    if spot == n.SPOTS:
        return
    player.under_tiles[spot], player.workers_under_tiles[spot] = player.spots[spot], player.spot_workers[spot]
    player.used_under_tiles = player.used_under_tiles & ~bit(spot) | player.used_spots & bit(spot)
    player.spots[spot], player.spot_workers[spot] = tile, n.NONE
    player.used_spots &= ~bit(spot)
    switch_on(rules, player, spot)
    then(table, tasks.CHOOSE_SLOT, player, count=rules.items[tile].abilities[n.COVERED_SLOT])


@kernel
def coverable_slots(table: Table, rules: Rules, player: Player) -> BitSet:
    late = table.impact and not player.abilities[n.UNCOVERED_SLOTS]
    return board_of(rules, player).late_slots if late else board_of(rules, player).early_slots


@kernel
def lift_tile(table: Table, rules: Rules, player: Player, spot: int) -> None:
    """Remove a tile. A Worker on it comes back, and the spot is as it was before."""
    tile, place = player.spots[spot], player.spot_workers[spot]
    switch_off(rules, player, spot)
    player.tile_vp -= rules.items[tile].vp
    table.anomalies.removed |= bit(tile - n.FIRST_ANOMALY_TILE)
    if not player.abilities[n.COVERED_SLOT]:
        player.covered_slot = 0
    if place != n.NONE:
        fate, worker = place // 4, place % 4  # see `Player.busy`
        player.busy[place] -= 1
        under = player.under_tiles[spot]  # which works again from now on
        barred = under != n.NONE and rules.items[under].abilities[n.NEVER_MOTIVATED] > 0
        if fate == n.MOTIVATED and not (barred or player.abilities[n.NEVER_MOTIVATED] > 0):
            player.active[worker] += 1
        else:
            player.tired[worker] += 1
    player.spots[spot], player.spot_workers[spot] = player.under_tiles[spot], player.workers_under_tiles[spot]
    player.used_spots = player.used_spots & ~bit(spot) | player.used_under_tiles & bit(spot)
