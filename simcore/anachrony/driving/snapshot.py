"""The table as plain data, with the keys that docs/moves.md lists."""

from collections.abc import Iterable, Sequence
from typing import Any

from simcore.anachrony import names as n
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES, SPOT_NAMES, public_space_name
from simcore.anachrony.play.scoring import win_share
from simcore.anachrony.play.spots import built_on
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Player, Table
from simcore.jit.primitives import members

GOOD_KEYS = (*n.GOODS[: n.ENERGY], "energy_cores", "vp_tokens")


def _counts(names: Sequence[str], counts: Iterable[int]) -> dict[str, int]:
    return dict(zip(names, counts, strict=False))


def _breakthroughs(counts: Iterable[int]) -> dict[str, int]:
    return {name: count for name, count in zip(BREAKTHROUGH_NAMES, counts, strict=True) if count}


def snapshot(rulebook: Rulebook, table: Table) -> dict[str, Any]:
    key = rulebook.item_keys.get
    tiles = enumerate(table.tiles)
    stacks = dict(zip(("primary", "secondary"), map(key, table.anomalies.tops), strict=True))
    return {
        "era": table.era,
        "first_player": table.first_player + 1,
        "impact": table.impact,
        "over": table.over,
        "primary": {name: key(table.offer[row]) for row, name in enumerate(n.ROWS)},
        "secondary": {name: key(table.offer[n.ROW_COUNT + row]) for row, name in enumerate(n.ROWS)},
        "superprojects": [
            key(table.superprojects[era + 1]) for era in range(rulebook.values["game"]["eras"])
        ],
        "recruit_pool": _counts(n.WORKERS, table.recruit_pool),
        "mine_pool": _counts(n.GOODS, table.mine_pool),
        "breakthroughs": _breakthroughs(table.breakthroughs),
        "taken": sorted(map(public_space_name, members(table.taken))),
        "collapsed": sorted(map(public_space_name, members(table.collapsed))),
        "tiles": {
            public_space_name(space): rulebook.tile_keys[tile] for space, tile in tiles if tile != n.NO_TILE
        },
        "endgame": sorted(rulebook.endgame_keys[card] for card in members(table.endgame)),
        **({"anomaly_stacks": stacks} if rulebook.anomaly_tiles else {}),
        "players": [_player(rulebook, table, table.players[seat]) for seat in range(table.player_count)],
    }


def _player(rulebook: Rulebook, table: Table, player: Player) -> dict[str, Any]:
    busy = list(player.busy)
    evacuation = {"era": player.evacuation_era, "slot": player.evacuation_slot, "vp": player.evacuation_vp}
    bot = player.path == n.NONE
    return {
        "path": None if bot else n.PATHS[player.path],
        "leader": None if bot else rulebook.item_keys[player.leader],
        "condition": None if bot else rulebook.condition_keys[player.condition],
        **_counts(GOOD_KEYS, player.assets),
        "active": _counts(n.WORKERS, player.active),
        "tired": _counts(n.WORKERS, player.tired),
        "busy": {name: sum(busy[worker::4]) for worker, name in enumerate(n.WORKERS)},
        "powered": player.powered,
        "deployed": player.deployed,
        "morale": player.morale,
        "time_travel": player.time_travel,
        "paradoxes": player.paradoxes,
        "anomalies": player.anomalies,
        "focus": player.focus,
        "passed": player.passed,
        "warps": {
            n.WARP_TILES[tile]: era
            for era, tiles in enumerate(player.warps)
            if tiles
            for tile in members(tiles)
        },
        "board": {
            SPOT_NAMES[spot]: rulebook.item_keys[item]
            for spot in range(n.SPOTS)
            if (item := built_on(player, spot)) != n.NONE
        },
        "anomaly_spots": sorted(SPOT_NAMES[spot] for spot in members(player.anomaly_spots)),
        **(_anomaly_tiles(rulebook, player) if rulebook.anomaly_tiles else {}),
        "breakthroughs": _breakthroughs(player.breakthroughs),
        "evacuation": evacuation if player.evacuation_era else None,
        "score": _score(table, player) if table.over else None,
    }


def _anomaly_tiles(rulebook: Rulebook, player: Player) -> dict[str, Any]:
    tiles = {
        SPOT_NAMES[spot]: rulebook.item_keys[player.spots[spot]] for spot in members(player.anomaly_spots)
    }
    return {"anomaly_tiles": tiles, "covered_slot": player.covered_slot or None}


def _score(table: Table, player: Player) -> dict[str, float]:
    parts = _counts([f"vp_{part}" for part in n.SCORE_PARTS], player.score_parts)
    return {**parts, "score": player.score, "rank": player.rank, "win": win_share(table, player)}
