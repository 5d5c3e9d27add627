"""What the players share: the Main board, the offer, the Timeline and the Endgame cards."""

from collections.abc import Iterable, Sequence
from typing import Any

from analysis.commands.replay import views, words
from analysis.commands.replay.history import Standing
from analysis.commands.replay.tabletop.costs import cost_of
from analysis.commands.replay.tabletop.things import thing
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES
from simcore.anachrony.driving.step_accounts import endgame_card_results
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.play.capital import CAPITAL, open_spaces, toll
from simcore.jit.primitives import has, lowest, members, size

Data = dict[str, Any]


def pieces(names: Sequence[str], counts: Iterable[int], kind: str, *owner: int) -> list[Data]:
    held = enumerate(zip(names, counts, strict=False))
    return [{"thing": thing(kind, *owner, at), "shows": name, "count": count} for at, (name, count) in held]


def card(live: LiveGame, item: int) -> Data:
    rulebook = live.match.rulebook
    kind = n.DECKS[item // n.DECK_SIZE] if item < n.FIRST_LEADER else "anomaly"
    name, text = words.item(rulebook, item), rulebook.describe(item)
    return {
        "thing": thing("card", item),
        "kind": kind,
        "name": name,
        "text": text,
        "vp": live.rules.items[item].vp,
    }


def offer(live: LiveGame, seat: int, worker: int) -> list[Data | None]:
    """The tops of each primary and secondary stack in turn, and last those of any Anomaly tiles.

    The costs are those of a seat that holds `worker`, or that is in the middle of a Construct.
    """
    tops = [live.table.offer[stack] for row in range(n.ROW_COUNT) for stack in (row, n.ROW_COUNT + row)]
    tiles = live.table.anomalies.tops if live.rules.variable_anomalies else ()
    buildings = [_for_sale(live, item, seat, worker) for item in tops]
    return buildings + [None if tile == n.NONE else card(live, tile) for tile in tiles]


def _for_sale(live: LiveGame, item: int, seat: int, worker: int) -> Data | None:
    if item == n.NONE:
        return None
    task, player = live.table.task, live.table.players[seat]
    if task.kind == tasks.CHOOSE_BUILD and task.seat == seat:
        return card(live, item) | {"cost": cost_of(live.rules, player, item, task.worker, task.tile)}
    cost = cost_of(live.rules, player, item, worker)
    if cost.obstacle and worker == n.NO_WORKER:
        favoured = live.rules.construct_discount_workers
        if favoured and not cost_of(live.rules, player, item, lowest(favoured)).obstacle:
            cost = cost._replace(obstacle=f"{words.who(favoured)} could pay")
    return card(live, item) | {"cost": cost}


def timeline(live: LiveGame, seat: int, worker: int) -> list[Data]:
    table, players, eras = live.table, views.players(live.table), []
    for era in range(1, live.rules.eras + 1):
        shown = table.timeline[era]
        warps = [
            {
                "thing": thing("warp", player.seat, tile),
                "seat": player.seat,
                "shows": None if player.path == n.NONE else n.WARP_TILES[tile],  # the Chronobot's are blank
            }
            for player in players
            for tile in members(player.warps[era])
        ]
        eras.append(
            {
                "thing": thing("era", era),
                "number": era,
                "now": era == table.era,
                "impact_follows": era == live.rules.impact_era < live.rules.eras,
                "superproject": _for_sale(live, table.superprojects[era], seat, worker),
                "shown": "" if shown == n.NONE else words.item(live.match.rulebook, shown),
                "focus": [one.seat for one in players if one.focus == era and one.path != n.NONE],
                "warps": warps,
            }
        )
    return eras


def time_left(live: LiveGame) -> str:
    """When the game ends, once that is in sight."""
    table, free = live.table, size(open_spaces(live.table) & CAPITAL)
    if table.era == live.rules.eras or (table.impact and not free):
        return "This is the last Era"
    return f"Last Era once {free} more Capital space{'s are' if free > 1 else ' is'} taken" * table.impact


def endgame_cards(live: LiveGame) -> list[Data]:
    rulebook = live.match.rulebook
    return [
        {
            "name": words.endgame_card(rulebook, number),
            "text": rulebook.describe_endgame_card(number),
            "vp": live.rules.endgame_vp[number],
            "results": endgame_card_results(live.table, live.rules, number),
        }
        for number in members(live.table.endgame)
    ]


def breakthroughs(live: LiveGame) -> dict[str, list[Data]]:
    """The supply, by shape."""
    counts = enumerate(zip(BREAKTHROUGH_NAMES, live.table.breakthroughs, strict=True))
    tiles = [
        {"thing": thing("breakthrough", number), "name": words.breakthrough(key), "count": count}
        for number, (key, count) in counts
    ]
    return {shape: tiles[at * n.ICON_COUNT :][: n.ICON_COUNT] for at, shape in enumerate(n.SHAPES)}


def trades(live: LiveGame) -> list[tuple[list[int], list[int], bool]]:
    """The goods paid and gained in each of the Nomads' exchanges, and whether it also goes the other way."""
    item = live.rules.items[n.TRADE_ITEM]
    options = (live.rules.options[item.first_option + place] for place in range(item.option_count))
    pairs = [(list(option.cost.goods), list(option.gain.goods)) for option in options]
    return [(*pair, pair[::-1] in pairs) for at, pair in enumerate(pairs) if pair[::-1] not in pairs[:at]]


def actions(live: LiveGame, standing: Sequence[Standing]) -> list[Data]:
    """The actions of the Main board, each with its spaces and its pool."""
    hexes = [range(action * n.HEXES, (action + 1) * n.HEXES) for action in range(n.MINE + 1)]
    groups = [*hexes, (n.COUNCIL_LEFT, n.COUNCIL_RIGHT), [n.PURIFY], [n.TRADE], [n.EVACUATE]]
    pools = {
        n.RECRUIT: pieces(n.WORKERS, live.table.recruit_pool, "recruit"),
        n.MINE: pieces(n.GOODS, live.table.mine_pool, "mine"),
    }
    return [
        {
            "name": words.public_space(spaces[0]).partition(" (")[0],
            "text": text,
            "shared": spaces[0] >= n.PURIFY,
            "spaces": [_space(live, one, standing) for one in spaces if not has(live.table.unusable, one)],
            "pool": pools.get(number),
        }
        for number, (spaces, text) in enumerate(zip(groups, _texts(live), strict=True))
    ]


def _space(live: LiveGame, space: int, standing: Sequence[Standing]) -> Data:
    table, rules = live.table, live.rules
    tile = table.tiles[space] if space < n.CAPITAL_SPACES and not has(table.collapsed, space) else n.NO_TILE
    state = "collapsed" if has(table.collapsed, space) else "taken" if has(table.taken, space) else "free"
    mines = has(n.MINE_HEXES, space)
    return {
        "thing": thing("space", space),
        "name": words.public_space(space),
        "place": words.public_space(space).partition(" (")[2].removesuffix(")"),
        "state": "closed" if space == n.EVACUATE and not table.impact else state,
        "water": toll(table, rules, space) if space < n.PURIFY else 0,
        "gives": list(rules.options[rules.mine_bonuses[space - n.FIRST_MINE]].gain.goods) if mines else [],
        "tile": "" if tile == n.NO_TILE else words.capital_tile(live.match.rulebook, tile),
        "standing": [one for one in standing if one.space == space],
    }


def _texts(live: LiveGame) -> list[str]:
    """For each of the `actions`."""
    rules, table = live.rules, live.table
    construct, recruit, research, mine = (f"{words.who(workers)}." for workers in rules.action_workers)

    def favour(workers: int, text: str, applies: object = True) -> str:
        return f" {words.who(workers)}: {text}." if workers and applies else ""

    discount = [*list(rules.construct_discount)[: n.ANY], rules.construct_any_discount]
    bonuses = [
        f"{words.title(worker)} {words.cost(rules.options[option].gain.goods)}"
        for worker, option in zip(n.WORKERS, rules.recruit_bonuses, strict=False)
    ]
    late = f"Slot {rules.late_slot[table.player_count]} scores {rules.late_penalty} VP less."
    return [
        f"{construct} Build from the offer, or the Superproject in your Focus."
        + favour(rules.construct_discount_workers, f"{words.cost(discount)} less", any(discount)),
        f"{recruit}{favour(rules.genius_recruiters, 'may take a Genius')} "
        f"Bonus: {', '.join(bonuses)}, Genius one of them.",
        f"{research} Set one die and roll the other, for a Breakthrough from the supply.",
        f"{mine} Take the space's Resource and one from the pool."
        + favour(rules.mine_motivated, "stays Motivated"),
        "Copy a Construct, Recruit or Research that has no free space. The left one makes you First Player.",
        f"Gain {rules.purify_water} Water."
        + favour(rules.purify_bonus_workers, f"{rules.purify_bonus} more", rules.purify_bonus),
        "One trade." + favour(rules.trade_bonus_workers, f"{rules.trade_bonus} more", rules.trade_bonus),
        f"Next: slot {table.evacuations + 1}. {late}" if table.impact else "Opens after the Impact.",
    ]
