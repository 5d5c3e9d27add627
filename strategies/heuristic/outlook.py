"""The outlook: what everything is worth to a player now.

Most of it changes only when the player's own position or the offer does, so it is kept until then. As a
result a player can be a few turns behind on a rival's count for an Endgame card.
"""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.play.workers import owned
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import clear, has
from strategies.heuristic import aims, goals, holdings
from strategies.heuristic.builds import weigh_rows
from strategies.heuristic.plan import REQUIRED, TARGET, Plan

# Decisions that carry out a move, with the aim for which that move was made.
FOLLOW_UPS = -1 << tasks.CHOOSE_OPTION


@kernel
def board_key(player: Player) -> int:
    """With `people_key`, it changes when anything does that the player's stock depends on."""
    spots = player.occupied | player.anomaly_spots << 12 | player.borrowed << 24
    tracks = player.morale | player.time_travel << 5 | player.focus << 10 | (player.paradoxes & 15) << 14
    return spots | tracks << 33 | (player.evacuation_era > 0) << 51 | player.passed << 52


@kernel
def people_key(player: Player, plan: Plan) -> int:
    key = player.assets[plan.counted_goods[0]] & 63 | (player.assets[plan.counted_goods[1]] & 63) << 6
    for worker in range(4):
        key = key << 6 | owned(player, worker) & 63
    for shape in range(n.SHAPE_COUNT):
        key = key << 6 | player.shapes[shape]
    return key


@kernel
def offer_key(table: Table) -> int:
    key = 0
    for seat in range(n.MAX_PLAYERS):
        key += table.players[seat].build_count
    return key


@kernel
def take_stock(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    clear(plan.more)
    clear(plan.fewer)
    for place in range(REQUIRED, TARGET):
        plan.prices[place] = 0.0
    goals.weigh_evacuation(table, rules, player, plan)
    goals.weigh_endgame_cards(table, rules, player, plan)
    holdings.weigh_owed_goods(rules, player, plan)
    holdings.weigh_workers(player, plan)
    weigh_rows(player, plan)
    plan.relief_known = False
    plan.board_key, plan.people_key = board_key(player), people_key(player, plan)


@kernel
def make_outlook(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    changed = (plan.board_key != board_key(player)) | (plan.people_key != people_key(player, plan))
    if changed:
        take_stock(table, rules, player, plan)
    changed |= plan.offer_key != offer_key(table)
    if changed:
        plan.offer_key = offer_key(table)
        aims.weigh_buildings(table, rules, player, plan)
        aims.weigh_superprojects(table, rules, player, plan)
    if changed | (not has(FOLLOW_UPS, table.task.kind)):
        holdings.weigh_upkeep(rules, player, plan)
        aims.set_target(player, plan)
        if plan.water_card:
            goals.weigh_water_card(table, rules, player, plan)
    holdings.price_holdings(player, plan)
