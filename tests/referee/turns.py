"""The Action rounds."""

from . import costs, items, spaces, triggers
from .decisions import ask


def action_rounds(game):
    order = game.turn_order()
    while not all(player.passed for player in order):
        for player in order:
            if not player.passed:
                player.saving = player.abilities["water_saving"]
                yield from _turn(game, player)
                player.saving = 0


def _turn(game, player):
    while True:
        board = spaces.on_main_board(game, player) + spaces.on_own_board(player)
        moves = {"pass": None} | dict(spaces.placements(game, player, board)) | _free_actions(game, player)
        match (yield from ask(player, moves)):
            case None:
                player.passed = True
                return
            case (kind, space):
                yield from spaces.place(game, player, kind, space)
                return
            case "force_workers":
                yield from _force_workers(game, player)
            case "supply":
                game.exercise.ability(player, "free_supply")
                yield from spaces.SUPPLY.act(game, player, None)
            case item:
                player.used.add(item.key)
                yield from items.use(game, player, item)


def _free_actions(game, player):
    moves = {
        f"use {item.key}": item
        for item in (player.leader, *player.working)
        if item.use == "free" and item.key not in player.used and items.usable(game, player, item)
    }
    if "force_workers" not in player.used:
        moves["use force_workers"] = "force_workers"
    supply_is_free = player.abilities["free_supply"] and "supply" not in player.used
    if supply_is_free and spaces.SUPPLY.admits(game, player, None):
        moves["use supply"] = "supply"
    return moves


def _force_workers(game, player):
    player.used.add("force_workers")
    player.wake()
    if player.morale > 1:
        player.morale = max(1, player.morale - game.rules["force_workers.morale"])
    elif any(player.active.values()):
        if player.abilities["safe_force"]:
            game.exercise.ability(player, "safe_force")
        else:
            game.exercise.rule("forced worker lost")
            yield from costs.pay(game, player, {"worker": 1})
    yield from triggers.fire(game, player, "force_workers")
