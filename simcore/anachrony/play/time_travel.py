"""The Warp phase, Focus, and paying Warp tiles back."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.play.paradoxes import risks_anomaly
from simcore.anachrony.play.power_up import gain_exosuits
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Game, Moves, Player, Table
from simcore.anachrony.tasks import in_order, next_phase, then
from simcore.jit import kernel
from simcore.jit.primitives import has, members, size


@kernel
def warp_phase(game: Game, rules: Rules) -> None:
    """Ask whoever has yet to choose. When all have, reveal the tiles together."""
    table, secrets = game.table, game.secrets
    for place in range(table.player_count):
        if not has(secrets.warp_chosen | table.solo << n.BOT_SEAT, in_order(table, place).seat):
            then(table, tasks.CHOOSE_WARP, in_order(table, place))
            next_phase(table, tasks.WARP_PHASE)
            return
    for seat in range(int(table.solo), table.player_count):
        warp_in(table, rules, table.players[seat], secrets.warps[seat])
    secrets.warp_chosen = 0
    if table.solo and table.first_player != n.BOT_SEAT:
        then(table, tasks.BOT_WARP, table.players[n.BOT_SEAT])
    for place in range(table.player_count):
        if in_order(table, place).handicap.gift:
            then(table, tasks.GIFT, in_order(table, place))
    next_phase(table, tasks.ACTION_ROUNDS)


@kernel
def list_warps(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    limit = max(0, rules.warp_limit - player.handicap.fewer_warps)
    if player.handicap.no_anomaly_risk and risks_anomaly(table, rules, player, 0, 1):
        limit = 0
    borrowed, water, count = player.borrowed, player.assets[n.WATER], 0
    for index in range(rules.warp_plan_count):
        plan = rules.warp_plans[index]
        moves.moves[count] = m.move_of(m.WARP, plan.tiles)
        count += (plan.tiles & borrowed == 0) & (water + plan.water >= 0) & (plan.size <= limit)
    moves.count = count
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
def choose_warp(game: Game, player: Player, tiles: int) -> None:
    game.secrets.warps[player.seat] = tiles
    game.secrets.warp_chosen |= 1 << player.seat


@kernel
def warp_in(table: Table, rules: Rules, player: Player, tiles: int) -> None:
    player.warps[table.era] = tiles
    player.borrowed |= tiles
    player.warps_by_era[table.era] = size(tiles)
    for tile in members(tiles):
        amount = rules.warp_amounts[tile]
        if tile == n.EXOSUIT_TILE:
            gain_exosuits(rules, player, amount)
        elif tile >= n.FIRST_WORKER_TILE:
            player.active[tile - n.FIRST_WORKER_TILE] += amount
            player.assets[n.WATER] -= amount * rules.warp_worker_water
        else:
            player.assets[tile] += amount


@kernel
def extra_range(player: Player, item: int) -> int:
    """What Labs add to an item's range. They help Power Plants alone."""
    return player.abilities[n.EXTRA_RANGE] if item // n.DECK_SIZE == n.POWER_PLANT else 0


@kernel
def eras_back(table: Table, nearest: int, farthest: int) -> int:
    """The bit set of the past Eras from `nearest` to `farthest` back."""
    return (2 << max(0, table.era - nearest)) - 1 & ~((1 << max(1, table.era - farthest)) - 1)


@kernel
def eras_in_range(table: Table, rules: Rules, player: Player, item: int, payments: int) -> int:
    plant = rules.items[item]
    nearest = payments if plant.scaling == n.PAID_RANGE_AND_GAIN else 1
    return eras_back(table, nearest, plant.range * payments + extra_range(player, item))


@kernel
def shift_focus(table: Table, player: Player, era: int) -> None:
    player.focus = era
    then(table, tasks.CHOOSE_REPAYMENT, player, optional=True)


@kernel
def held_for(player: Player, tile: int) -> int:
    """How much the player could send back of what a Warp tile shows."""
    goods, workers = player.assets[tile & 7], player.active[tile - n.FIRST_WORKER_TILE & 3]
    return player.powered if tile == n.EXOSUIT_TILE else workers if tile >= n.FIRST_WORKER_TILE else goods


@kernel
def repayable(rules: Rules, player: Player, tiles: int) -> int:
    able = 0
    for tile in members(tiles):
        able |= (held_for(player, tile) >= rules.warp_amounts[tile]) << tile
    return able


@kernel
def take_back(table: Table, player: Player, tile: int) -> None:
    player.borrowed &= ~(1 << tile)
    for era in range(n.MAX_ERAS + 1):
        player.warps[era] &= ~(1 << tile)


@kernel
def pay_back(table: Table, rules: Rules, player: Player, tile: int) -> None:
    amount = rules.warp_amounts[tile]
    if tile == n.EXOSUIT_TILE:
        player.powered -= amount
    elif tile >= n.FIRST_WORKER_TILE:
        player.active[tile - n.FIRST_WORKER_TILE] -= amount
    else:
        player.assets[tile] -= amount
    take_back(table, player, tile)


@kernel
def travel(table: Table, rules: Rules, player: Player, tile: int) -> None:
    """Repay a tile in Focus, which alone advances the Time Travel marker."""
    pay_back(table, rules, player, tile)
    player.time_travel = min(player.time_travel + 1, board_of(rules, player).time_travel_steps)
