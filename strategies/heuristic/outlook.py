"""The outlook: what everything is worth to a player now.

Working it all out for each decision would take most of a game's time. So each part is kept until something
changes that matters much to it, and a player can be a few turns behind on what matters little.
"""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.workers import worker_count
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import lanes
from simcore.jit.primitives import EVERYTHING, all_if, each, has, overlay, set_of
from strategies.heuristic import (
    appraisal,
    build_target,
    builds,
    evacuation_and_cards,
    goods,
    spaces,
    stage,
    triggers,
    worker_values,
)
from strategies.heuristic import plan as p
from strategies.heuristic.plan import Plan, Tuning
from strategies.heuristic.weights import Weights

# Decisions that only complete a move. They keep the outlook from which that move was chosen.
FOLLOW_UPS = EVERYTHING << tasks.CHOOSE_OPTION & ~set_of(tasks.CHOOSE_ANOMALY_SPOT, tasks.CHOOSE_ANOMALY_TILE)
# Those of them for which goods may have changed hands since.
REPRICED = set_of(tasks.CHOOSE_OPTION, tasks.CHOOSE_BONUS, tasks.CHOOSE_BUILD)


@kernel
def board_key(player: Player) -> int:
    """A number that changes when the player's board does, and with it the worth of builds.

    | evacuated: 1 bit | Anomaly spots: 12 | occupied spots: 12 | circles: 8 | triangles: 8 | squares: 8 |
    """
    key = player.occupied | player.anomaly_spots << 12 | (player.evacuation_era > 0) << 24
    for shape in each(n.SHAPE_COUNT):
        key = key << 8 | player.shapes[shape]
    return key


@kernel
def tracks_key(player: Player, plan: Plan) -> int:
    """A number that changes with what Evacuation and cards count, and near the end with each placement.

    | Time Travel: 8 bits | Morale: 8 | the bonus's goods: 16 | Workers: 16 | Active Workers: 16 |
    """
    key = player.morale | player.time_travel << 8
    key = key << 16 | player.assets[plan.counted_goods[0]] + player.assets[plan.counted_goods[1]]
    return (key << 16 | worker_count(player)) << 16 | plan.active * (plan.last > 0.5)


@kernel
def take_stock(table: Table, rules: Rules, player: Player, plan: Plan, watching: bool) -> None:
    evacuation_and_cards.weigh_evacuation(rules, player, plan)
    if plan.future <= evacuation_and_cards.CARD_HORIZON:
        if watching:
            evacuation_and_cards.watch_rivals(table, player, plan)
        evacuation_and_cards.weigh_endgame_cards(table, rules, player, plan)
    if rules.events:
        triggers.weigh_triggers(rules, player, plan, True)
    worker_values.weigh_workers(player, plan)
    worker_values.weigh_morale(rules, player, plan)


@kernel
def enter_stage(
    table: Table, rules: Rules, player: Player, tuning: Tuning, plan: Plan, quarters: int
) -> None:
    if plan.era == 0:
        stage.set_circumstances(table, rules, player, tuning, plan)
        evacuation_and_cards.read_condition(rules, player, plan)
        appraisal.forget_appraisals(plan.builds, EVERYTHING)
    elif plan.era != table.era:
        appraisal.follow_into_next_era(plan.builds)
        appraisal.forget_appraisals(plan.builds, (lanes(plan.builds.fleeting) != 0) & all_if(table.impact))
        appraisal.forget_appraisals(plan.builds, all_if(rules.events != 0))
    stage.set_stage(table, rules, tuning, plan, quarters)
    spaces.read_spaces(table, rules, player, plan)
    plan.board_key = plan.builds_key = plan.standing_tiles = n.NONE
    plan.water_card = plan.tiers[p.CARD].prices[n.WATER] = 0.0


@kernel
def look_at_builds(table: Table, rules: Rules, player: Player, plan: Plan, aiming: bool) -> None:
    appraisal.appraise_offer(table, rules, player, plan)
    roomy = builds.weigh_builds(rules, player, plan)
    if aiming:
        build_target.choose_target(table, rules, player, plan, roomy)


@kernel
def make_outlook(table: Table, rules: Rules, player: Player, tuning: Tuning, plan: Plan) -> None:
    kind, new_era = table.task.kind, plan.era != table.era
    if has(FOLLOW_UPS & ~REPRICED, kind) & (not new_era):
        return
    worker_values.count_crew(player, plan)
    board = board_key(player)
    if new_era | (not has(FOLLOW_UPS, kind)):
        quarters = stage.chance_of_end(table, rules, overlay(tuning.late, Weights))
        if new_era | (quarters != plan.quarters):
            enter_stage(table, rules, player, tuning, plan, quarters)
        tracks, new_board = tracks_key(player, plan), plan.board_key != board
        if new_board | (plan.tracks_key != tracks):
            plan.board_key, plan.tracks_key = board, tracks
            take_stock(table, rules, player, plan, new_board | (plan.last > 0.5))
        if rules.events:
            triggers.weigh_triggers(rules, player, plan, False)
            spaces.read_spaces(table, rules, player, plan)
        goods.weigh_needs(rules, player, plan)
        if plan.water_card:
            evacuation_and_cards.weigh_water_card(table, player, plan)
    new_offer = (appraisal.on_offer(table) != lanes(plan.builds.items)) != 0
    may_build = new_era | (player.powered > 0) | (kind == tasks.CHOOSE_BUILD) | (kind == tasks.CHOOSE_POWER)
    if may_build & (new_offer | (plan.builds_key != board)):
        look_at_builds(table, rules, player, plan, plan.builds_key != board)
        plan.builds_key = board
    if plan.future == 0.0:
        build_target.keep_saving(player, plan)
    goods.price_holdings(player, plan)
    plan.repaying_known = False
