"""Warp tiles, Time Travel, Paradoxes and Anomalies."""

from .decisions import ask, choose
from .words import WORKERS, spot_name

MOST_CONSTRUCTS_TO_GIVE_UP = 48


def can_repay(game, player, tile):
    held = player.powered if tile == "exosuit" else (player.active if tile in WORKERS else player.goods)[tile]
    return held >= game.rules[f"warp.tiles.{tile}"]


def repay(game, player, tile):
    amount = game.rules[f"warp.tiles.{tile}"]
    if tile == "exosuit":
        player.powered -= amount
    else:
        (player.active if tile in WORKERS else player.goods)[tile] -= amount
    del player.warps[tile]


def take_back(player, optional):
    tile = yield from choose(player, "return", player.warps, optional)
    if tile:
        del player.warps[tile]
    return bool(tile)


def travel(game, player, nearest, reach, labs_help):
    farthest = reach + (player.abilities["range"] if labs_help else 0)
    eras = [era for era in range(1, game.era) if nearest <= game.era - era <= farthest]
    player.focus = yield from choose(player, "focus", eras)
    if game.era - player.focus > reach:
        game.exercise.ability(player, "range")
    owed = [
        tile for tile, era in player.warps.items() if era == player.focus and can_repay(game, player, tile)
    ]
    tile = yield from choose(player, "repay", owed, skippable=True)
    if tile:
        repay(game, player, tile)
        player.time_travel = min(player.time_travel + 1, len(player.side["time_travel_vp"]) - 1)


def add_paradoxes(game, player, count):
    """Return whether they bring an Anomaly, in which case they are all gone again."""
    limit = game.rules["anomaly.paradox_limit"]
    player.paradoxes += count
    if player.paradoxes >= limit + player.abilities["paradox_limit"]:
        player.paradoxes = 0
        return True
    if player.paradoxes >= limit:
        game.exercise.ability(player, "paradox_limit")
    return False


def leftmost(spots):
    first = min((column for _, column in spots), default=None)
    return [spot for spot in spots if spot[1] == first]


def suffer_anomaly(game, player):
    """Only a real Anomaly returns a Warp tile, so a player who may give up a building chooses that first."""
    if player.abilities["give_up_building"] and not game.rules["rulings.give_up_returns_warp"]:
        if (yield from _place_or_give_up(game, player)):
            game.exercise.rule("no warp returned for a building")
        else:
            yield from _return_warps(game, player)
    else:
        yield from _return_warps(game, player)
        yield from _place_or_give_up(game, player)


def _return_warps(game, player):
    for _ in range(game.rules["anomaly.warp_returns"]):
        if not (yield from take_back(player, optional=True)):
            break


def _place_or_give_up(game, player):
    """Returns whether a building was given up."""
    buildings = [spot for spot, item in player.items.items() if item.row and item in player.working]
    usual = leftmost(player.empty) or buildings
    allowed = (player.empty or buildings) if player.abilities["anomaly_anywhere"] else usual
    moves = {f"spot {spot_name(spot)}": (spot, False) for spot in allowed}
    if player.abilities["give_up_building"] and player.constructed < MOST_CONSTRUCTS_TO_GIVE_UP:
        moves |= {f"give up {player.items[spot].key}": (spot, True) for spot in buildings}
    if not moves:
        player.homeless_anomalies += 1
        game.exercise.rule("anomaly with nowhere to go")
        return False
    spot, gives_up = yield from ask(player, moves)
    if gives_up:
        _give_up(game, player, spot)
    else:
        if spot not in usual:
            game.exercise.ability(player, "anomaly_anywhere")
        if spot in buildings:
            game.exercise.rule("anomaly covers a building")
        player.anomaly_spots.add(spot)
    player.survey()
    return gives_up


def _give_up(game, player, spot):
    game.exercise.ability(player, "give_up_building")
    building = player.items.pop(spot)
    player.used.discard(building.key)
    for worker in [worker for worker in player.busy if worker.item is building]:
        if game.rules["rulings.give_up_tires_at_once"]:
            player.busy.remove(worker)
            player.tired[worker.kind] += 1
        else:
            game.exercise.rule("worker set aside")
            worker.item = None
            worker.set_aside = True
    game.stacks[building.row].put_under(building)
