"""Warp tiles and Time Travel."""

from . import triggers
from .decisions import choose
from .words import WORKERS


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


def eras_in_reach(game, player, nearest, reach, by_power_plant):
    farthest = reach
    if by_power_plant:
        with_labs = reach + player.abilities["range"]
        farthest = max(1, with_labs - player.abilities["less_range"])
        nearest = min(nearest, farthest)
        if farthest < min(with_labs, game.era - 1):
            game.exercise.ability(player, "less_range")
    return [era for era in range(1, game.era) if nearest <= game.era - era <= farthest]


def travel(game, player, eras, reach):
    player.focus = yield from choose(player, "focus", eras)
    if game.era - player.focus > reach:
        game.exercise.ability(player, "range")
    owed = [
        tile for tile, era in player.warps.items() if era == player.focus and can_repay(game, player, tile)
    ]
    tile = yield from choose(player, "repay", owed, skippable=True)
    if tile:
        repay(game, player, tile)
        if player.time_travel < len(player.side["time_travel_vp"]) - 1:
            player.time_travel += 1
            yield from triggers.fire(game, player, "time_travel")
