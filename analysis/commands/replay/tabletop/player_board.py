"""One player's board, Leader and Evacuation condition."""

from collections.abc import Iterator
from itertools import groupby

from analysis.commands.replay import views, words
from analysis.commands.replay.tabletop.main_board import Data, card, pieces
from analysis.commands.replay.tabletop.things import thing
from simcore.anachrony import names as n
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.play import evacuation
from simcore.anachrony.play.anomaly_tiles import coverable_slots
from simcore.anachrony.play.paradoxes import paradox_limit
from simcore.anachrony.play.scoring import morale_points, standing_score, time_travel_points
from simcore.anachrony.play.spots import built_on, is_anomaly_tile
from simcore.anachrony.play.workers import board_of, force_costs_worker, morale_after_force, supply_cost
from simcore.anachrony.rulebook import components, wording
from simcore.anachrony.rulebook.phrases import amounts, say
from simcore.anachrony.state import Player
from simcore.jit.primitives import has, size


def player_board(live: LiveGame, seat: int) -> Data:
    table, rules, player = live.table, live.rules, live.table.players[seat]
    columns = views.workers_by_state(player)
    shared = {
        "seat": seat,
        "name": words.player_name(player),
        "chronobot": player.path == n.NONE,
        "first": seat == table.first_player,
        "passed": player.passed,
        "vp": player.score if table.over else standing_score(rules, player.copy()),
        "goods": pieces(n.GOODS[: n.ANY], player.assets, "good", seat),
        "workers": {kind: pieces(n.WORKERS, counts, kind, seat) for kind, counts in columns.items()},
        "breakthroughs": pieces(BREAKTHROUGH_NAMES, player.breakthroughs, "discovered", seat),
        "powered": player.powered,
        "deployed": player.deployed,
        "paradoxes": {
            "thing": thing("paradoxes", seat, 0),
            "count": player.paradoxes,
            "limit": paradox_limit(rules, player),
        },
        "anomalies": player.anomalies,
        "warps": sum(map(size, player.warps)),
    }
    return shared | (_of_chronobot(live, player) if player.path == n.NONE else _of_a_path(live, player))


def _of_chronobot(live: LiveGame, bot: Player) -> Data:
    rules, board = live.rules.chronobot, live.table.chronobot
    return {
        "time_travel": {
            "at": bot.time_travel,
            "vp": list(rules.time_travel_vp)[: rules.time_travel_steps + 1],
        },
        "built": [card(live, item) for item in list(bot.built_items)[: bot.build_count]],
        "tokens": {
            number: words.bot_action(rules.actions[step])
            for number, step in enumerate(board.steps, n.FIRST_TOKEN)
        },
    }


def _of_a_path(live: LiveGame, player: Player) -> Data:
    rulebook, rules, seat, board = live.match.rulebook, live.rules, player.seat, board_of(live.rules, player)
    morale, steps = range(n.LOWEST_MORALE, board.morale_steps + 1), range(board.time_travel_steps + 1)
    lost = player.morale - morale_after_force(rules, player)
    abilities = rulebook.describe(n.FIRST_BOARD + player.path, live.match.boards)
    return {
        "morale": {
            "at": player.morale - morale[0],
            "vp": [morale_points(rules, player, at) for at in morale],
        },
        "time_travel": {
            "at": player.time_travel,
            "vp": [time_travel_points(rules, player, at) for at in steps],
        },
        "supply_costs": {
            "at": player.morale - morale[0],
            "vp": [supply_cost(rules, _with_morale(player, at)) for at in morale],
        },
        **_slots(live, player),
        "supply": {
            "thing": thing("supply", seat, 0),
            "water": supply_cost(rules, player),
            "text": _supply_text(live, player),
            "used": player.supplied,
        },
        "force": {
            "thing": thing("force", seat, 0),
            "text": "Free Action: wake the Tired"
            + (
                ", lose a Worker."
                if force_costs_worker(player)
                else f", Morale down {lost}."
                if lost
                else "."
            ),
            "used": player.forced,
        },
        "leader": {
            "thing": thing("leader", seat),
            "name": words.item(rulebook, player.leader),
            "text": "No ability here." if player.handicap.no_leader else rulebook.describe(player.leader),
            "used": player.leader_used,
        },
        "abilities": "" if abilities == wording.NO_EFFECT else abilities,
        "condition": _condition(live, player),
        "rows": [list(row) for _, row in groupby(_spots(live, player), lambda spot: spot["kind"])],
        "anomaly_vp": rules.anomaly_vp + player.abilities[n.ANOMALY_VP],
        "seal": rulebook.describe(n.SEAL_ITEM),
        "remover": {"used": player.remover_used} if rules.variable_anomalies else None,
    }


def _with_morale(player: Player, morale: int) -> Player:
    twin = player.copy()
    twin.morale = morale
    return twin


def _supply_text(live: LiveGame, player: Player) -> str:
    board = board_of(live.rules, player)
    raised = "Morale up 1" if player.morale < board.morale_steps else f"gain {board.morale_max_vp} VP"
    if player.abilities[n.FREE_SUPPLY]:
        return f"Free Action: wake the Tired, {raised}."
    favoured = 0 if player.abilities[n.NEVER_MOTIVATED] else board.supply_motivated
    favour = f" {words.who(favoured)}: stays Motivated." * bool(favoured)
    return f"Place a Worker: wake the Tired, {raised}.{favour}"


def _slots(live: LiveGame, player: Player) -> Data:
    """The Exosuit slots. `costs` has the goods of each way to pay for one."""
    board = live.match.rulebook.values["boards"][f"{n.PATHS[player.path]}_b" if live.rules.side_b else "a"]
    uncovered = coverable_slots(live.table, live.rules, player)
    slots = [
        {
            "thing": thing("slot", player.seat, slot),
            "number": slot,
            "costs": [[amounts(way).get(good, 0) for good in n.GOODS] for way in cost.split(" or ")],
            "covered": slot == player.covered_slot or not has(uncovered, slot),
        }
        for slot, cost in enumerate(board["slots"], 1)
    ]
    return {"slots": slots, "empty_slot_water": board["empty_slot_water"]}


def _condition(live: LiveGame, player: Player) -> Data:
    rules, values = live.rules, live.match.rulebook.values
    own, terms = (
        components.listed(values, "conditions")[player.condition],
        rules.conditions[player.condition].requires,
    )
    needs = list(zip(terms.counted, terms.amounts, strict=True))[: terms.length]
    points = evacuation.evacuation_points(rules, player)
    return {
        "name": own.name,
        "text": wording.describe(own, values),
        "progress": [
            f"{evacuation.count_of(rules, player, counted)} of {say({n.COUNTS[counted]: amount}).title()}"
            if counted != n.COUNT_MAXIMUM_MORALE
            else f"Morale {player.morale} of {board_of(rules, player).morale_steps}"
            for counted, amount in needs
        ],
        "met": bool(evacuation.meets_condition(rules, player)),
        "era": player.evacuation_era,
        "vp": player.evacuation_vp
        if player.evacuation_era
        else evacuation.evacuation_score(live.table, rules, points),
        "uncut": points,  # before the late slot's penalty and the cap
    }


def _spots(live: LiveGame, player: Player) -> Iterator[Data]:
    """A Superproject's right spot is left out."""
    for spot, top in enumerate(player.spots):
        blocked, built, placed = (
            has(player.anomaly_spots, spot),
            built_on(player, spot),
            player.spot_workers[spot],
        )
        if top == n.NONE and has(player.occupied, spot) and not blocked:
            continue
        yield {
            "thing": thing("spot", player.seat, spot),
            "name": words.spot(spot),
            "kind": n.ROWS[spot // n.COLUMNS],
            "cost": list(board_of(live.rules, player).spots[spot].cost),
            "card": None if top == n.NONE or (blocked and not is_anomaly_tile(top)) else card(live, top),
            "wide": built >= n.FIRST_SUPERPROJECT,
            "anomaly": thing("anomaly", player.seat, spot) if blocked else "",
            "under": words.item(live.match.rulebook, built) if blocked and built != n.NONE else "",
            "used": has(player.used_spots, spot),
            "worker": None if placed == n.NONE else n.WORKERS[placed % len(n.WORKERS)],
        }
