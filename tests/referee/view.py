"""The position as plain data, in the form that docs/moves.md gives."""

from .words import RESOURCES, WORKERS, spot_name


def _breakthroughs(counts):
    return {f"{shape} {icon}": count for (shape, icon), count in counts.items() if count}


def _top_keys(stacks):
    return {
        "primary": stacks.top and stacks.top.key,
        "secondary": stacks.secondary[-1].key if stacks.secondary else None,
    }


def position(game):
    tops = {row: _top_keys(stacks) for row, stacks in game.stacks.items()}
    state = {
        "era": game.era,
        "first_player": game.first_player,
        "impact": game.impact,
        "over": game.over,
        "primary": {row: keys["primary"] for row, keys in tops.items()},
        "secondary": {row: keys["secondary"] for row, keys in tops.items()},
        "superprojects": [project and project.key for project in game.superprojects],
        "recruit_pool": dict(game.recruit_pool),
        "mine_pool": dict(game.mine_pool),
        "breakthroughs": _breakthroughs(game.breakthroughs),
        "taken": sorted(game.taken),
        "collapsed": sorted(game.collapsed),
        "tiles": {name: tile.key for name, tile in game.tiles.items()},
        "endgame": sorted(game.endgame),
        "players": [_seat(player) for player in game.players],
    }
    if game.anomaly_stacks:
        state["anomaly_stacks"] = _top_keys(game.anomaly_stacks)
        for seat, player in zip(state["players"], game.players, strict=True):
            seat["anomaly_tiles"] = {spot_name(spot): tile.key for spot, tile in player.anomaly_spots.items()}
            seat["covered_slot"] = player.covered_slot
    return state


def _seat(player):
    busy = dict.fromkeys(WORKERS, 0)
    for worker in player.busy:
        busy[worker.kind] += 1
    return {
        "path": player.path,
        "leader": player.leader.key,
        "condition": player.condition.key,
        **{good: player.goods[good] for good in (*RESOURCES, "water")},
        "energy_cores": player.goods["energy core"],
        "vp_tokens": player.goods["vp"],
        "active": dict(player.active),
        "tired": dict(player.tired),
        "busy": busy,
        "powered": player.powered,
        "deployed": player.deployed,
        "morale": player.morale,
        "time_travel": player.time_travel,
        "paradoxes": player.paradoxes,
        "anomalies": player.count("anomaly"),
        "focus": player.focus,
        "passed": player.passed,
        "warps": dict(player.warps),
        "board": {spot_name(spot): item.key for spot, item in player.items.items()},
        "anomaly_spots": sorted(map(spot_name, player.anomaly_spots)),
        "breakthroughs": _breakthroughs(player.breakthroughs),
        "evacuation": player.evacuation,
        "score": player.score,
    }
