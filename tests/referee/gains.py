"""Receiving a gain: goods first, then each other effect."""

from . import anomalies, capital, items, spaces, timeline
from .decisions import choose
from .words import CAPITAL_ACTIONS, EFFECTS, GOODS, ORES, WORKERS

NEED_A_TARGET = {
    "recruit",
    "construct",
    "superproject construct",
    "capital action",
    "copy",
    "board placement",
    "exosuit placement",
}


def obtainable(game, player, gain, worker):
    """Whether each effect that needs something to act on has it, without the rest of the gain."""
    return all(_has_target(game, player, effect, worker) for effect in gain if effect in NEED_A_TARGET)


def _has_target(game, player, effect, worker):
    match effect:
        case "recruit" | "construct":
            return capital.possible(game, player, effect, worker)
        case "superproject construct":
            return any(capital.projects(game, player, worker, superproject_only=True))
        case "capital action":
            return bool(capital.open_to(game, player, CAPITAL_ACTIONS, worker))
        case "copy":
            return any(items.copyable(game, player, worker))
    return any(spaces.placements(game, player, _spaces(game, player, effect)))


def _spaces(game, player, effect):
    return spaces.on_own_board(player) if effect == "board placement" else spaces.on_main_board(game, player)


def receive(game, player, gain, worker=None, optional=False):
    for noun, count in gain.items():
        if noun in GOODS:
            player.goods[noun] += count
    for _ in range(gain.get("any", 0)):
        player.goods[(yield from choose(player, "gain", ORES))] += 1
    for effect in EFFECTS:
        if effect == "paradox" and effect in gain:
            if anomalies.add_paradoxes(game, player, gain[effect]):
                yield from anomalies.suffer(game, player)
        elif effect in gain:
            for _ in range(gain[effect]):
                if not (yield from _resolve(game, player, effect, worker, optional)):
                    break


def _resolve(game, player, effect, worker, optional):
    """Apply an effect once. Return whether to go on with the rest of its count."""
    match effect:
        case _ if effect in WORKERS:
            player.active[effect] += 1
        case "exosuit":
            power_exosuits(game, player, 1)
        case "morale":
            raise_morale(game, player)
        case "wake":
            player.wake()
        case "clone":
            if worker:
                player.tired[worker.kind] += 1
        case "hire":
            player.active[(yield from choose(player, "hire", game.recruit_card))] += 1
        case "random ore":
            find_ore(game, player)
        case "paradox removed":
            if not player.paradoxes or not (yield from choose(player, "remove", ["paradox"], optional)):
                return False
            player.paradoxes -= 1
        case "warp returned":
            return (yield from timeline.take_back(player, optional))
        case "research" | "recruit" | "construct":
            return (yield from capital.take(game, player, effect, worker, optional=optional))
        case "superproject construct":
            return (
                yield from capital.construct(game, player, worker, optional=optional, superproject_only=True)
            )
        case "capital action":
            return (yield from capital.copy_action(game, player, CAPITAL_ACTIONS, worker, optional))
        case "copy":
            return (yield from items.copy(game, player, worker))
        case "board placement" | "exosuit placement":
            return (yield from spaces.place_one(game, player, _spaces(game, player, effect)))
    return True


def find_ore(game, player):
    player.goods[game.chance.pick("find", player.seat, ORES)] += 1


def power_exosuits(game, player, count):
    player.powered = min(player.powered + count, game.rules["game.exosuits"] - player.deployed)


def raise_morale(game, player):
    if player.morale < player.top_morale():
        player.morale += 1
    else:
        player.goods["vp"] += game.from_side(player, "morale_max_vp")
