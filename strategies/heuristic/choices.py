"""Scoring the small choices that follow an action. Skipping scores nothing."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.play.payments import spendable_water
from simcore.anachrony.play.research import of_icon, of_shape
from simcore.anachrony.play.spots import is_building
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import has, members, size
from strategies.heuristic import aims, builds, debts, effects, holdings
from strategies.heuristic.goals import lead_in
from strategies.heuristic.holdings import change_worth
from strategies.heuristic.plan import WORTHLESS, Plan


@kernel
def roll_worth(table: Table, plan: Plan, outcomes: int, wild: bool) -> float:
    """The mean worth of rolling for one of these Breakthroughs, with a face for the best of them or not."""
    outcomes &= table.breakthroughs_left
    if outcomes == 0:
        return WORTHLESS / 2
    summed, best = 0.0, 0.0
    for breakthrough in members(outcomes):
        worth = aims.breakthrough_worth(plan, breakthrough)
        summed, best = summed + worth, max(best, worth)
    return (summed + best * wild) / (size(outcomes) + wild)


@kernel
def spending_cost(table: Table, rules: Rules, player: Player, plan: Plan, breakthrough: int) -> float:
    shape = breakthrough // n.ICON_COUNT
    pair = table.task.kind == tasks.CHOOSE_BREAKTHROUGH and shape != rules.items[table.task.subject].shape
    asked_for = 0
    for era in range(1, table.era + 2):
        item = table.superprojects[era]
        asked_for += item != n.NONE and era != player.focus and rules.items[item].breakthrough == breakthrough
    return 10.0 * pair + asked_for


@kernel
def covering_cost(rules: Rules, player: Player, plan: Plan, spot: int) -> float:
    """What the building on a spot would still have given, its printed VP aside."""
    item = player.spots[spot]
    worth = builds.item_worth(rules, player, plan, item, plan.w.lab_yield)
    return worth - plan.item_once[item] - rules.items[item].vp * plan.w.printed_vp


@kernel
def spot_score(table: Table, rules: Rules, player: Player, plan: Plan, spot: int) -> float:
    if table.task.kind == tasks.CHOOSE_SUPERPROJECT_SPOT:
        return 0.3 * (spot % n.COLUMNS) - builds.spot_cost(plan, spot)
    score = plan.more[n.COUNT_ANOMALIES] - debts.anomaly_points(rules, player, plan)
    if has(player.occupied, spot):
        return score - covering_cost(rules, player, plan, spot)
    return score + plan.more[n.COUNT_SPOTS] + 0.3 * (spot % n.COLUMNS) - builds.spot_cost(plan, spot)


@kernel
def give_up_score(rules: Rules, player: Player, plan: Plan, item: int, spot: int) -> float:
    counted = (
        plan.fewer[n.FIRST_ROW_COUNT + item // n.DECK_SIZE]
        + plan.fewer[n.COUNT_BUILDINGS]
        + plan.fewer[n.COUNT_SPOTS]
    )
    return -counted - rules.items[item].vp - covering_cost(rules, player, plan, spot)


@kernel
def card_score(table: Table, rules: Rules, player: Player, plan: Plan, card: int) -> float:
    """In the draft: a card that the player leads in, or that its Evacuation works toward."""
    counted = rules.endgame_counted[card]
    return rules.endgame_vp[card] * (plan.more[counted] + 0.2 * lead_in(table, rules, player, counted) + 1.0)


@kernel
def build_score(table: Table, rules: Rules, player: Player, plan: Plan, item: int) -> float:
    worker, tile, water = table.task.worker, table.task.tile, spendable_water(player)
    if is_building(item):
        paying = builds.row_cost(rules, player, plan, item // n.DECK_SIZE, worker, tile)
        return plan.w.construct + builds.building_worth(rules, player, plan, item) - paying
    return plan.w.construct + builds.superproject_net(
        table, rules, player, plan, player.focus, worker, tile, water, n.NO_WORKER
    )


@kernel
def choice_score(table: Table, rules: Rules, player: Player, plan: Plan, move: int) -> float:
    task, kind, subject = table.task, m.kind_of(move), m.subject_of(move)
    if kind == m.GAIN or kind == m.DIG:
        return holdings.pick_worth(player, plan, subject, 1) + 0.01
    if kind == m.PAY:
        return holdings.pick_worth(player, plan, subject, -1)
    if kind == m.DISCOUNT:
        return (
            0.0
            if subject == n.ANY
            else change_worth(player, plan, subject, 1 - table.bill[subject])
            - change_worth(player, plan, subject, -table.bill[subject])
        )
    if kind == m.BUILD:
        return build_score(table, rules, player, plan, subject)
    if kind == m.ENLIST:
        return effects.best_recruit(rules, player, plan, 1 << subject, task.tile)
    if kind == m.HIRE:
        return holdings.new_worker_worth(rules, player, plan, subject)
    if kind == m.BONUS:
        return effects.bonus_worth(rules, plan, subject)
    if kind == m.SET_SHAPE or kind == m.REROLL_ICON:
        return roll_worth(table, plan, of_shape(subject if kind == m.SET_SHAPE else table.shape_die), True)
    if kind == m.SET_ICON or kind == m.REROLL_SHAPE:
        return roll_worth(table, plan, of_icon(subject if kind == m.SET_ICON else table.icon_die), False)
    if kind == m.SET_BOTH or kind == m.TAKE:
        paid = kind == m.SET_BOTH and not rules.tiles[task.tile].second_die
        return aims.breakthrough_worth(plan, subject) - holdings.water_cost(
            player, plan, rules.second_die_water * paid
        )
    if kind == m.OPTION:
        if has(rules.options[subject].gain.kinds, n.DO_COPY):
            return effects.best_copy(table, rules, player, plan, task.worker)
        return effects.option_worth(table, rules, player, plan, rules.options[subject], task.worker)
    if kind == m.USE:
        return plan.w.leader_use + effects.use_worth(table, rules, player, plan, subject, n.NO_WORKER)
    if kind == m.ACTION:
        return effects.action_worth(
            table, rules, player, plan, subject, task.worker, n.NO_TILE, spendable_water(player)
        )
    if kind == m.TIMES:
        return effects.paid_range_worth(table, rules, player, plan, task.subject, subject, n.NO_WORKER)
    if kind == m.FOCUS:
        return effects.era_worth(table, rules, player, plan, subject, n.NO_WORKER)
    if kind == m.REPAY:
        debts.weigh_repaying(table, rules, player, plan)
        return plan.repaying[subject]
    if kind == m.RETURN:
        return debts.return_worth(table, rules, player, plan, subject)
    if kind == m.REMOVE:
        return debts.paradox_cost(rules, player, plan)
    if kind == m.LOSE_ACTIVE or kind == m.LOSE_TIRED:
        return -plan.worker_loss[subject] - (kind == m.LOSE_ACTIVE) * (0.01 + holdings.work_for(plan, 1))
    if kind == m.SPEND:
        return -spending_cost(table, rules, player, plan, subject)
    if kind == m.SPOT:
        return spot_score(table, rules, player, plan, subject % n.SPOTS)
    if kind == m.GIVE_UP:
        return give_up_score(rules, player, plan, subject, m.detail_of(move))
    if kind == m.COPY:
        return effects.copy_worth(table, rules, player, plan, subject, task.worker)
    if kind == m.KEEP:
        return card_score(table, rules, player, plan, subject)
    return 0.0
