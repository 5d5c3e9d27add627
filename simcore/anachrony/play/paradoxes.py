"""The Paradox phase, and Anomalies."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.anomaly_tiles import lay_tile, lift_tile
from simcore.anachrony.play.chronobot_actions import take_warp_tile
from simcore.anachrony.play.draws import roll
from simcore.anachrony.play.spots import (
    deck_of,
    empty_spots,
    leftmost,
    switch_off,
    switch_on,
    uncovered_buildings,
)
from simcore.anachrony.play.stacks import bury_building
from simcore.anachrony.play.workers import make_busy
from simcore.anachrony.state import PARADOX_DIE, Game, Moves, Player, Table, is_chronobot
from simcore.anachrony.tasks import announce, in_order, next_phase, then
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, greater, shorts, sizes
from simcore.jit.primitives import all_if, bit, bit_if, each, has, members, span, spread

# Giving buildings up frees spots without end under some rule values; this keeps a game finite.
LAST_BUILD_TO_GIVE_UP = n.MAX_BUILDS - n.SPOTS


@kernel
def paradox_limit(rules: Rules, player: Player) -> int:
    return rules.paradox_limit + player.abilities[n.PARADOX_LIMIT]


@kernel
def add_paradoxes(rules: Rules, player: Player, paradoxes: int) -> bool:
    """Take Paradoxes. At the limit all are given back. Returns whether an Anomaly is then due."""
    player.paradoxes += paradoxes
    due = (paradoxes > 0) & (player.paradoxes >= paradox_limit(rules, player))
    player.paradoxes = 0 if due else player.paradoxes
    return due


@kernel
def suffer_anomaly(table: Table, rules: Rules, player: Player) -> None:
    if is_chronobot(player):
        if player.anomalies < rules.chronobot.most_anomalies:
            place_anomaly(table, rules, player, n.SPOTS)
            for _ in range(rules.anomaly_warp_returns):
                take_warp_tile(table, player)
    elif not player.handicap.immune:
        returns = rules.anomaly_warp_returns
        if rules.variable_anomalies:
            then(table, tasks.OFFER_ANOMALY, player)
        elif player.abilities[n.GIVE_UP_BUILDING] and not rules.give_up_returns_warp:
            # Only a real Anomaly returns a Warp tile, so that waits for the player's choice.
            then(table, tasks.CHOOSE_ANOMALY_SPOT, player, returns)
        else:
            then(table, tasks.CHOOSE_RETURN, player, count=returns, optional=True)
            then(table, tasks.CHOOSE_ANOMALY_SPOT, player)


@kernel
def in_rolling_order(table: Table, place: int) -> Player:
    """Player order, but the Chronobot rolls last."""
    return table.players[n.HUMAN_SEAT - place] if table.solo else in_order(table, place)


@kernel
def most_warps(table: Table, apart_from: int) -> Lanes:
    """By Era, the most Warp tiles that anyone has there, apart from one seat."""
    most = shorts(table.players[0].warps) * 0
    for seat in each(n.MAX_PLAYERS):
        most = greater(most, sizes(shorts(table.players[seat].warps)) & all_if(seat != apart_from))
    return most


@kernel
def paradox_phase(game: Game, rules: Rules) -> None:
    """For each past Era, whoever has the most Warp tiles there rolls, until an Anomaly strikes them."""
    table = game.table
    # The rolls that are due form one bit set, in the order in which they are made: era * 4 + place.
    #     | 4 to 7: the players who roll for Era 1 | 8 to 11: those who roll for Era 2 | ...
    most, due, struck = greater(most_warps(table, n.NONE), 1), 0, 0
    for place in range(table.player_count):
        eras = (sizes(shorts(in_rolling_order(table, place).warps)) == most) & span(0, table.era)
        due |= spread(eras) << place
    for turn in members(due):
        player = in_rolling_order(table, turn % n.MAX_PLAYERS)
        if not has(struck, player.seat):
            player.paradox_rolls += 1
            if rules.fixed_paradox:
                paradoxes = rules.fixed_paradoxes
            else:
                paradoxes = roll(game, rules.paradox_die, PARADOX_DIE, player.seat)
            struck |= bit_if(add_paradoxes(rules, player, paradoxes), player.seat)
    for place in range(table.player_count):
        if has(struck, in_order(table, place).seat):
            suffer_anomaly(table, rules, in_order(table, place))
    next_phase(table, tasks.POWER_UP_PHASE)


@kernel
def list_anomaly_spots(rules: Rules, player: Player, moves: Moves) -> None:
    empty = empty_spots(player)
    if empty == 0:
        m.offer_each(moves, m.SPOT, uncovered_buildings(player))
    else:
        m.offer_each(moves, m.SPOT, empty if player.abilities[n.ANOMALY_ANYWHERE] else leftmost(empty))
    if moves.count == 0:
        m.offer(moves, m.SPOT, n.SPOTS)  # beside the board, where it only scores
    if not rules.variable_anomalies:
        list_sacrifices(player, moves)


@kernel
def list_sacrifices(player: Player, moves: Moves) -> None:
    """The buildings that may be given up in place of an Anomaly."""
    if player.abilities[n.GIVE_UP_BUILDING] and player.build_count < LAST_BUILD_TO_GIVE_UP:
        for spot in members(uncovered_buildings(player)):
            m.offer(moves, m.GIVE_UP, player.spots[spot], spot)


@kernel
def place_anomaly(table: Table, rules: Rules, player: Player, spot: int) -> None:
    player.anomalies += 1
    player.anomalies_suffered += 1
    if not player.first_anomaly_era:
        player.first_anomaly_era = table.era
    if spot < n.SPOTS:
        if has(player.occupied, spot):
            switch_off(rules, player, spot)
        player.occupied |= bit(spot)
        player.anomaly_spots |= bit(spot)
    if rules.variable_anomalies:
        lay_tile(table, rules, player, spot)


@kernel
def choose_anomaly_spot(table: Table, rules: Rules, player: Player, spot: int) -> None:
    place_anomaly(table, rules, player, spot)
    then(table, tasks.CHOOSE_RETURN, player, count=table.task.subject, optional=True)
    announce(table, player, n.ON_ANOMALY)


@kernel
def give_up_building(game: Game, rules: Rules, player: Player, spot: int) -> None:
    item = player.spots[spot]
    switch_off(rules, player, spot)
    player.spots[spot] = n.NONE
    player.occupied &= ~bit(spot)
    player.used_spots &= ~bit(spot)
    player.buildings[deck_of(item)] -= 1
    if player.spot_workers[spot] != n.NONE:
        worker = player.spot_workers[spot] % 4  # its type: see `Player.busy`
        player.busy[player.spot_workers[spot]] -= 1
        if rules.give_up_tires_at_once:
            player.tired[worker] += 1
        else:  # set aside until Clean up, and no longer Motivated
            make_busy(player, worker, 0)
        player.spot_workers[spot] = n.NONE
    bury_building(game, rules, item)
    if rules.variable_anomalies and rules.give_up_returns_warp:
        then(game.table, tasks.CHOOSE_RETURN, player, count=rules.anomaly_warp_returns, optional=True)


@kernel
def seal_anomaly(table: Table, rules: Rules, player: Player, spot: int, worker: int) -> None:
    """The Worker is lost at once, unless it stands on the Anomaly Remover."""
    if rules.variable_anomalies:
        player.remover_used = True
        make_busy(player, worker, 0, dies=True)
        lift_tile(table, rules, player, spot)
    player.anomalies -= 1
    player.anomalies_sealed += 1
    player.anomaly_spots &= ~bit(spot)
    if player.spots[spot] == n.NONE:
        player.occupied &= ~bit(spot)
    else:
        switch_on(rules, player, spot)
    then(table, tasks.CHOOSE_OPTION, player, n.SEAL_ITEM)
    announce(table, player, n.ON_SEAL)


@kernel
def risks_anomaly(table: Table, rules: Rules, player: Player, paradoxes: int, more_eras: int) -> bool:
    """Whether the worst rolls could bring an Anomaly, with more Paradoxes and more Eras that hold tiles."""
    worst = rules.fixed_paradoxes
    if not rules.fixed_paradox:
        worst = 0
        for face in range(rules.paradox_die.sides):
            worst = max(worst, rules.paradox_die.faces[face])
    eras = more_eras
    for era in range(1, table.era + 1):
        eras += player.warps[era] != 0
    rolls = eras * (rules.eras - table.era)
    return player.paradoxes + paradoxes + worst * rolls >= paradox_limit(rules, player)
