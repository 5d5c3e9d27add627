"""Parts of the table, in words."""

from analysis.commands.replay import words
from simcore.anachrony import names as n
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES
from simcore.anachrony.driving.step_accounts import holdings
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Player, Table
from simcore.jit.primitives import members, size


def players(table: Table) -> list[Player]:
    return list(table.players)[: table.player_count]


def stacks(rulebook: Rulebook, table: Table, secondary: bool) -> str:
    tops = list(table.offer)[n.ROW_COUNT :] if secondary else list(table.offer)[: n.ROW_COUNT]
    listed = ", ".join(words.item(rulebook, item) for item in tops if item != n.NONE)
    return f"{'Secondary' if secondary else 'Primary'} stacks: {listed or 'empty'}"


def anomaly_stacks(rulebook: Rulebook, table: Table) -> list[str]:
    """A line for each stack of Variable Anomalies, if that module is played."""
    tops = zip(("Primary", "Secondary"), table.anomalies.tops, strict=True) if rulebook.anomaly_tiles else ()
    return [
        f"{stack} Anomaly stack: {'empty' if tile == n.NONE else words.card(rulebook, tile)}"
        for stack, tile in tops
    ]


def pools(table: Table) -> list[str]:
    return [
        f"Recruit pool: {words.workers(table.recruit_pool) or 'empty'}",
        f"Mine pool: {words.goods(table.mine_pool) or 'empty'}",
    ]


def endgame_cards(rulebook: Rulebook, table: Table) -> str:
    names = [words.endgame_card(rulebook, card) for card in members(table.endgame)]
    return f"Endgame cards: {', '.join(names) or 'none'}"


def endgame_sentences(rulebook: Rulebook, table: Table) -> list[str]:
    return [
        f"{words.endgame_card(rulebook, card)}: {rulebook.describe_endgame_card(card)}"
        for card in members(table.endgame)
    ]


def capital_tiles(rulebook: Rulebook, table: Table) -> list[str]:
    return [
        f"Collapsing Capital tile on {words.public_space(space)}: {words.capital_tile(rulebook, tile)}"
        for space, tile in enumerate(table.tiles)
        if tile != n.NO_TILE and space not in members(table.collapsed)
    ]


def spaces(bits: int) -> str:
    return ", ".join(map(words.public_space, members(bits)))


def identity(rulebook: Rulebook, rules: Rules, player: Player) -> list[str]:
    if player.path == n.NONE:
        return []
    board = n.FIRST_BOARD + player.path
    events = [event for event, number in enumerate(rules.triggers_of[board].by_event) if number]
    return [
        f"Leader: {words.item(rulebook, player.leader)}: {rulebook.describe(player.leader)}",
        f"Evacuation: {words.condition(rulebook, player.condition)}",
        *(words.trigger(rulebook, rules, board, event) for event in events),
    ]


def goods_and_tracks(player: Player) -> str:
    held = holdings(player)
    tokens = words.amounts({key: held[key] for key in (*BREAKTHROUGH_NAMES, "paradoxes", "anomalies")})
    parts = [
        words.goods(player.assets) or "no goods",
        tokens,
        f"Morale {player.morale}, " * (player.path != n.NONE) + f"Time Travel {player.time_travel}",
    ]
    return "; ".join(filter(None, parts))


def workers_by_state(player: Player) -> dict[str, list[int]]:
    busy = [sum(list(player.busy)[worker :: len(n.WORKERS)]) for worker in range(len(n.WORKERS))]
    return {"active": list(player.active), "tired": list(player.tired), "busy": busy}


def columns(player: Player) -> str:
    named = workers_by_state(player)
    listed = [f"{name.title()}: {words.workers(counts)}" for name, counts in named.items() if any(counts)]
    return "; ".join(listed) or "no Workers"


def anomaly_tiles(rulebook: Rulebook, player: Player) -> list[str]:
    """One line, if the player has any tile of Variable Anomalies on the board."""
    spots = members(player.anomaly_spots) if rulebook.anomaly_tiles else ()
    listed = [f"{rulebook.item_names[player.spots[spot]]} on {words.spot(spot)}" for spot in spots]
    return [f"Anomalies: {', '.join(listed)}{covered_slot(player)}"] if listed else []


def covered_slot(player: Player) -> str:
    return f"; Exosuit slot {player.covered_slot} is covered" * bool(player.covered_slot)


def warps(player: Player) -> list[str]:
    """One line, if the player has any Warp tile on the Timeline."""
    told = size if player.path == n.NONE else words.warp_tiles  # the Chronobot's tiles are blank
    listed = [f"{told(tiles)} on Era {era}" for era, tiles in enumerate(player.warps) if tiles]
    return [f"Warp tiles: {', '.join(listed)}"] if listed else []
