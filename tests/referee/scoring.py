"""The end of the game."""

from . import timeline, triggers
from .words import RESOURCES, SHAPES, amounts


def finish(game):
    for player in game.players:
        for tile in list(player.warps):
            if timeline.can_repay(game, player, tile):
                timeline.repay(game, player, tile)
    yield from triggers.fire_for_all(game, "end")
    standings = []
    for player in game.players:
        parts = _parts(game, player)
        player.score = parts | {"score": sum(parts.values())}
        resources = sum(player.goods[resource] for resource in RESOURCES)
        standings.append((player.score["score"], player.goods["water"], resources))
    best = max(standings)
    if [standing[0] for standing in standings].count(best[0]) > 1:
        game.exercise.rule("tie for the most VP")
    for player, standing in zip(game.players, standings, strict=True):
        player.score["rank"] = 1 + sum(other > standing for other in standings)
        player.score["win"] = 1 / standings.count(best) if standing == best else 0


def _parts(game, player):
    def per(ability, count):
        if count:
            game.exercise.ability(player, ability)
        return player.abilities[ability] * count

    rules = game.rules
    shapes = [shape for shape, _ in player.breakthroughs.elements()]
    morale = game.from_side(player, "morale_vp", player.morale - 1)
    if morale < 0 and per("no_morale_penalty", 1):
        morale = 0
    return {
        "vp_buildings": sum(item.vp for item in player.items.values() if item.row),
        "vp_superprojects": sum(item.vp for item in player.items.values() if not item.row)
        + per("superproject_vp", player.count("superproject")),
        "vp_anomalies": sum(anomaly.vp for anomaly in player.anomalies())
        + per("anomaly_vp", player.count("anomaly")),
        "vp_time_travel": game.from_side(player, "time_travel_vp", player.time_travel)
        + per("time_travel_vp", player.time_travel),
        "vp_morale": morale,
        "vp_tokens": player.goods["vp"],
        "vp_evacuation": player.evacuation["vp"] if player.evacuation else 0,
        "vp_warps": rules["warp.unpaid_vp"] * len(player.warps),
        "vp_breakthroughs": rules["breakthroughs.vp"] * len(shapes)
        + rules["breakthroughs.set_vp"] * min(map(shapes.count, SHAPES)),
        "vp_endgame": sum(_card_vp(game, player, rules.endgame_cards[key]) for key in game.endgame),
    }


def _card_vp(game, player, card):
    (noun,) = amounts(card["counts"])
    counts = [other.count(noun) for other in game.players]
    if player.count(noun) < max(counts):
        return 0
    if min(counts) < max(counts):
        game.exercise.note(card, "won")
        game.exercise.rule(f"endgame card counts {noun}")
    return card["vp"]
