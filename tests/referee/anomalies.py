"""Paradoxes, and gaining and removing an Anomaly, with or without the module Variable Anomalies."""

from . import timeline, triggers
from .decisions import ask, choose
from .player import leftmost
from .words import spot_name

MOST_CONSTRUCTS_TO_GIVE_UP = 48


def add_paradoxes(game, player, count):
    """Return whether they bring an Anomaly, in which case they are all gone again."""
    if not count:
        return False
    limit = game.rules["anomaly.paradox_limit"]
    player.paradoxes += count
    if player.paradoxes >= limit + player.abilities["paradox_limit"]:
        player.paradoxes = 0
        return True
    if player.paradoxes >= limit:
        game.exercise.ability(player, "paradox_limit")
    return False


def suffer(game, player):
    if (yield from (_suffer_tile if game.anomaly_stacks else _suffer_plain)(game, player)):
        yield from triggers.fire(game, player, "anomaly")


def _suffer_plain(game, player):
    """Return whether an Anomaly came.

    Only a real Anomaly returns a Warp tile, so a player who may give up a building chooses that first.
    """
    warps_last = player.abilities["give_up_building"] and not game.rules["rulings.give_up_returns_warp"]
    if not warps_last:
        yield from _return_warps(game, player)
    moves = {name: (spot, False) for name, spot in _spots(player).items()}
    moves |= {name: (spot, True) for name, spot in _ways_to_give_up(player).items()}
    spot, gives_up = (yield from ask(player, moves)) or (None, False)
    if gives_up:
        _give_up(game, player, spot)
    else:
        _place(game, player, spot, game.rules.plain_anomaly)
        if warps_last:
            yield from _return_warps(game, player)
    return not gives_up


def _suffer_tile(game, player):
    """Return whether an Anomaly came."""
    stacks = game.anomaly_stacks
    if not stacks.offered():
        stacks.shuffle_removed()
        game.exercise.rule("anomaly tiles reshuffled" if stacks.top else "no anomaly tile left")
        if not stacks.top:
            return False
    moves = {f"suffer {tile.key}": (tile, None) for tile in stacks.offered()}
    moves |= {name: (None, spot) for name, spot in _ways_to_give_up(player).items()}
    tile, given_up = yield from ask(player, moves)
    if given_up:
        game.exercise.rule("building given up for a tile")
        _give_up(game, player, given_up)
        if game.rules["rulings.give_up_returns_warp"]:
            yield from _return_warps(game, player)
        return False
    stacks.take(tile)
    spot = yield from ask(player, _spots(player))
    _place(game, player, spot, tile)
    game.exercise.note(tile, "gained")
    if spot and "covered_slot" in tile.abilities:
        player.covered_slot = yield from choose(player, "cover", player.open_slots(game.impact))
    if tile.warp in ("always", "after_impact" if game.impact else "before_impact"):
        if player.warps:
            game.exercise.rule(f"warp {tile.warp}")
        yield from _return_warps(game, player)
    elif player.warps and tile.warp == "never":
        game.exercise.rule("warp never")
    return True


def _return_warps(game, player):
    for _ in range(game.rules["anomaly.warp_returns"]):
        if not (yield from timeline.take_back(player, optional=True)):
            break


def _uncovered_buildings(player):
    return [spot for spot, item in player.items.items() if item.row and spot not in player.anomaly_spots]


def _spots(player):
    empty = player.empty if player.abilities["anomaly_anywhere"] else leftmost(player.empty)
    return {f"spot {spot_name(spot)}": spot for spot in empty or _uncovered_buildings(player)}


def _place(game, player, spot, anomaly):
    if not spot:
        game.exercise.rule("anomaly with nowhere to go")
        player.homeless_anomalies.append(anomaly)
        return
    if spot in player.items:
        game.exercise.rule("anomaly covers a building")
    elif spot not in leftmost(player.empty):
        game.exercise.ability(player, "anomaly_anywhere")
    player.anomaly_spots[spot] = anomaly
    player.survey()


def _ways_to_give_up(player):
    if not player.abilities["give_up_building"] or player.constructed >= MOST_CONSTRUCTS_TO_GIVE_UP:
        return {}
    return {f"give up {player.items[spot].key}": spot for spot in _uncovered_buildings(player)}


def _give_up(game, player, spot):
    game.exercise.ability(player, "give_up_building")
    if not game.rules["rulings.give_up_returns_warp"]:
        game.exercise.rule("no warp returned for a building")
    building = player.items.pop(spot)
    player.survey()
    player.used.discard(building.key)
    for worker in player.workers_on(building):
        if game.rules["rulings.give_up_tires_at_once"]:
            player.busy.remove(worker)
            player.tired[worker.kind] += 1
        else:
            game.exercise.rule("worker set aside")
            worker.item = None
            worker.set_aside = True
    game.stacks[building.row].put_under(building)


def remove(game, player, spot):
    game.exercise.rule("building uncovered" if spot in player.items else "anomaly sealed")
    tile = player.anomaly_spots.pop(spot)
    player.survey()
    if not game.anomaly_stacks:
        return
    game.exercise.note(tile, "removed")
    game.anomaly_stacks.removed.append(tile.key)
    player.used.discard(tile.key)
    if "covered_slot" in tile.abilities:
        player.covered_slot = None
    for worker in player.workers_on(tile):
        game.exercise.rule("worker back from a removed tile")
        player.busy.remove(worker)
        game.retrieve(player, worker)
