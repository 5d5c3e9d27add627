"""The outlook: what everything is worth to a player now.

Working it all out for each decision would take most of a game's time. So each part is kept until something
changes that matters much to it, and a player can be a few turns behind on what matters little.
"""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.play.workers import worker_count
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import clear, has
from strategies.heuristic import aims, goals, holdings
from strategies.heuristic.plan import REQUIRED, TARGET, Plan, Tuning
from strategies.heuristic.stage import set_stage

# Decisions that carry out a move, with the aim for which that move was made.
FOLLOW_UPS = -1 << tasks.CHOOSE_OPTION
AIMING = (
    1 << tasks.CHOOSE_BUILD | 1 << tasks.CHOOSE_DIE | 1 << tasks.CHOOSE_ANOMALY_SPOT
)  # but these look again


@kernel
def board_key(table: Table, player: Player) -> int:
    """With the stage, it changes when the worth of Superprojects may have changed much."""
    key = player.occupied | player.anomaly_spots << 12 | (player.evacuation_era > 0) << 24
    for shape in range(n.SHAPE_COUNT):
        key = key << 6 | player.shapes[shape]
    key <<= 4
    for seat in range(n.MAX_PLAYERS):
        key += table.players[seat].superprojects
    return key


@kernel
def offer_key(table: Table) -> int:
    builds = 0
    for seat in range(n.MAX_PLAYERS):
        builds += table.players[seat].build_count
    return builds


@kernel
def tracks_key(player: Player, plan: Plan) -> int:
    """It changes with what goals count, and after each placement once the end is in sight."""
    key = player.borrowed | player.morale << 9 | player.time_travel << 14 | (player.paradoxes & 15) << 19
    key = key << 8 | player.assets[plan.counted_goods[0]] + player.assets[plan.counted_goods[1]] & 255
    return (key << 8 | worker_count(player) & 255) << 8 | holdings.total(player.active) * (
        plan.last > 0.5
    ) & 255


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
    plan.relief_known, plan.tracks_key = False, tracks_key(player, plan)


@kernel
def make_outlook(table: Table, rules: Rules, player: Player, tuning: Tuning, plan: Plan) -> None:
    board, offer, fresh = board_key(table, player), offer_key(table), not has(FOLLOW_UPS, table.task.kind)
    if fresh | (plan.era != table.era):
        set_stage(table, rules, player, tuning, plan)
    new_board, new_offer = plan.board_key != board, plan.offer_key != offer
    new_tracks = fresh & (plan.tracks_key != tracks_key(player, plan))
    if new_board & (fresh | new_offer | (plan.board_key == n.NONE) | has(AIMING, table.task.kind)):
        plan.board_key, plan.offer_key, fresh = board, offer, True
        goals.watch_rivals(table, rules, player, plan)
        take_stock(table, rules, player, plan)
        aims.weigh_buildings(table, rules, player, plan, anew=True)
        aims.weigh_superprojects(table, rules, player, plan)
    else:
        if new_tracks:
            if plan.last > 0.5:
                goals.watch_rivals(table, rules, player, plan)
            take_stock(table, rules, player, plan)
        if new_offer:
            plan.offer_key = offer
            aims.weigh_buildings(table, rules, player, plan, anew=False)
    if fresh:
        holdings.weigh_upkeep(rules, player, plan)
        aims.set_target(table, player, plan)
        if plan.water_card:
            goals.weigh_water_card(table, rules, player, plan)
    holdings.price_holdings(player, plan)
