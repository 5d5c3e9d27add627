"""Scoring the small choices that follow an action. Skipping scores nothing."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.anomaly_tiles import warps_returned
from simcore.anachrony.play.evacuation import lead_on
from simcore.anachrony.play.payments import spendable_water, twice
from simcore.anachrony.play.research import OF_FIRST_ICON, of_icon, of_shape, shape_of
from simcore.anachrony.play.spots import deck_of
from simcore.anachrony.play.time_travel import repayable
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, Lanes, block, greater, lanes, pick, summed, where
from simcore.jit.primitives import all_if, bit, each, has, set_of
from simcore.jit.record import BLOCK
from strategies.heuristic import build_target, builds, debts, effects, goods, worker_values
from strategies.heuristic.appraisal import tile_worth
from strategies.heuristic.evacuation_and_cards import watch_rivals
from strategies.heuristic.plan import Plan, Scratch, lane_of_era
from strategies.heuristic.scores import consider, consider_lanes
from strategies.heuristic.triggers import loss_cost

RESOURCE_CHOICES = set_of(
    tasks.CHOOSE_GAIN, tasks.CHOOSE_RESOURCE, tasks.CHOOSE_PAYMENT, tasks.CHOOSE_DISCOUNT
)
DICE_CHOICES = set_of(tasks.CHOOSE_DIE, tasks.CHOOSE_REROLL, tasks.CHOOSE_ICON)


@kernel
def resource_worths(table: Table, player: Player, plan: Plan) -> Lanes:
    """Gaining, paying or being spared one of each Resource, which may make or break the target's bill."""
    paying, spared = table.task.kind == tasks.CHOOSE_PAYMENT, table.task.kind == tasks.CHOOSE_DISCOUNT
    without = lanes(player.assets) - where(all_if(spared), lanes(table.bill), 0) - paying
    worths, short = goods.margins(plan, twice(without)), lanes(plan.target) - without
    deciding = (short == 1) & all_if((summed(greater(short - paying, 0)) == 1 - paying) & (not spared))
    worths = where(deciding, worths + build_target.unlocking(player, plan), worths)
    return where(all_if(paying), 0.0 - worths, where(bit(n.ANY), 0.0, worths + 0.01))


@kernel
def build_scores(table: Table, rules: Rules, player: Player, plan: Plan, items: Lanes) -> Lanes:
    builds.weigh_building(rules, player, plan, table.task.worker, table.task.tile, spendable_water(player))
    focus = lane_of_era(table, player.focus)
    scores = goods.NO_WORTH + (plan.building[focus] if focus < BLOCK else 0.0)
    for stack in each(2 * n.ROW_COUNT):
        scores = where(items == table.offer[stack], plan.building[stack], scores)
    return scores + plan.w.construct


@kernel
def dice_scores(table: Table, rules: Rules, player: Player, plan: Plan, listed: Lanes) -> Lanes:
    """Score sixteen Research moves by the Breakthroughs that each can lead to. Masks keep shifts small."""
    kinds, subjects = m.kind_of(listed), m.subject_of(listed) & BLOCK - 1
    outcomes = where(kinds == m.SET_ICON, OF_FIRST_ICON << subjects, 1 << subjects)
    outcomes = where(kinds == m.SET_SHAPE, of_shape(subjects & 3), outcomes)
    outcomes = where(kinds == m.REROLL_ICON, of_shape(table.shape_die), outcomes)
    outcomes = where(kinds == m.REROLL_SHAPE, of_icon(table.icon_die), outcomes)
    scores = build_target.roll_worths(
        table, plan, outcomes, (kinds == m.SET_SHAPE) | (kinds == m.REROLL_ICON)
    )
    paid = (kinds == m.SET_BOTH) & all_if(not rules.tiles[table.task.tile].second_die)
    return where(paid, scores - goods.water_cost(player, plan, rules.second_die_water), scores)


@kernel
def consider_listed(scratch: Scratch, moves: Moves, first: int, scores: Lanes) -> None:
    listed = block(moves.moves, first)
    consider_lanes(scratch, listed, where(listed == m.SKIP, 0.0, scores), PLACES < moves.count - first)


@kernel
def consider_choice(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    task, subjects = table.task, m.subject_of(block(moves.moves, 0))
    if has(RESOURCE_CHOICES, task.kind):
        scores = pick(resource_worths(table, player, plan), subjects)
        if task.kind == tasks.CHOOSE_DISCOUNT and task.subject:
            scores = where(subjects == n.ANY, plan.price[n.ANY], scores) - plan.price[n.WATER]
    elif task.kind == tasks.CHOOSE_BUILD:
        scores = build_scores(table, rules, player, plan, subjects)
    elif task.kind == tasks.CHOOSE_RECRUIT:
        scores = pick(effects.recruit_worths(rules, player, plan, task.tile), subjects)
    elif task.kind == tasks.CHOOSE_BONUS:
        scores = pick(effects.bonus_worths(rules, plan), subjects)
    elif task.kind == tasks.CHOOSE_FOCUS:
        tiles = repayable(rules, player, player.borrowed)
        scores = pick(effects.era_worths(table, rules, player, plan, tiles), subjects)
    elif task.kind == tasks.CHOOSE_REPAYMENT:
        scores = pick(debts.repayments(table, rules, player, plan), subjects)
    elif task.kind == tasks.CHOOSE_RETURN:
        scores = pick(debts.return_worths(table, rules, player, plan), subjects)
    elif has(DICE_CHOICES, task.kind):
        for first in range(0, moves.count, BLOCK):
            scores = dice_scores(table, rules, player, plan, block(moves.moves, first))
            consider_listed(scratch, moves, first, scores)
        return
    else:
        for place in range(moves.count):
            move = moves.moves[place]
            consider(scratch, move, choice_score(table, rules, player, plan, move))
        return
    consider_listed(scratch, moves, 0, scores)


@kernel
def spending_cost(table: Table, rules: Rules, player: Player, breakthrough: int) -> float:
    """Rather pay one Breakthrough than a pair, and keep those that other Superprojects name."""
    shape = shape_of(breakthrough)
    pair = table.task.kind == tasks.CHOOSE_BREAKTHROUGH and shape != rules.items[table.task.subject].shape
    asked_for = 0
    for era in range(1, table.era + 2):
        item = table.superprojects[era]
        asked_for += item != n.NONE and era != player.focus and rules.items[item].breakthrough == breakthrough
    return 10.0 * pair + asked_for


@kernel
def spot_score(table: Table, rules: Rules, player: Player, plan: Plan, spot: int) -> float:
    if table.task.kind == tasks.CHOOSE_SUPERPROJECT_SPOT:
        return 0.3 * (spot % n.COLUMNS) - builds.spot_cost(plan, spot)
    score = plan.more[n.COUNT_ANOMALIES] - debts.anomaly_points(rules, player, plan)
    if has(player.occupied, spot):
        return score - builds.covering_cost(rules, player, plan, spot)
    return score + plan.more[n.COUNT_SPOTS] + 0.3 * (spot % n.COLUMNS) - builds.spot_cost(plan, spot)


@kernel
def give_up_score(rules: Rules, player: Player, plan: Plan, item: int, spot: int) -> float:
    counted = plan.fewer[n.FIRST_ROW_COUNT + deck_of(item)]
    counted += plan.fewer[n.COUNT_BUILDINGS] + plan.fewer[n.COUNT_SPOTS]
    return -counted - rules.items[item].vp - builds.covering_cost(rules, player, plan, spot)


@kernel
def card_score(table: Table, rules: Rules, player: Player, plan: Plan, card: int) -> float:
    """In the draft: a card that the player leads in, or that its Evacuation works toward."""
    watch_rivals(table, player, plan)
    lead = lead_on(table, rules, player, rules.endgame_counted[card])
    return rules.endgame_vp[card] * (plan.more[rules.endgame_counted[card]] + 0.2 * lead + 1.0)


@kernel
def trigger_score(table: Table, rules: Rules, player: Player, plan: Plan) -> float:
    """Paying a trigger's cost, as against declining."""
    trigger = rules.triggers[table.task.subject]
    if trigger.own_use:
        return plan.w.leader_use + effects.use_worth(table, rules, player, plan, trigger.item, n.NO_WORKER)
    worth = effects.option_worth(table, rules, player, plan, rules.options[trigger.option], n.NO_WORKER)
    return worth - loss_cost(plan, trigger.loss) + loss_cost(plan, trigger.otherwise)


@kernel
def tile_score(table: Table, rules: Rules, player: Player, plan: Plan, tile: int) -> float:
    """Taking an Anomaly tile, on the scale of giving up a building."""
    returned = warps_returned(table, rules, tile) * debts.best_return(table, rules, player, plan)
    wanted = (
        plan.more[n.COUNT_ANOMALIES] + plan.more[n.COUNT_SPOTS] - debts.anomaly_points(rules, player, plan)
    )
    return wanted + tile_worth(rules, player, plan, tile) + returned


@kernel
def slot_score(rules: Rules, player: Player, slot: int) -> float:
    """The Exosuits that are left before and after the Impact with this slot covered. Free ones count most."""
    score = 0.0
    for late in range(2):
        plans, best = rules.slots_less_one[(player.path * n.MAX_SLOTS + slot - 1) * 2 + late], 0.0
        for place in range(plans.length):
            paid = plans.cores[place] + plans.ores[place] + plans.water[place] / 3
            best = max(best, plans.exosuits[place] - 0.5 * paid)
        score += best
    return score


@kernel
def choice_score(table: Table, rules: Rules, player: Player, plan: Plan, move: int) -> float:
    """One move of a rarer choice."""
    task, kind, subject = table.task, m.kind_of(move), m.subject_of(move)
    if kind == m.OPTION:
        if has(rules.options[subject].gain.kinds, n.DO_COPY):
            return effects.best_copy(table, rules, player, plan, task.worker)
        return effects.option_worth(table, rules, player, plan, rules.options[subject], task.worker)
    if kind == m.HIRE:
        return worker_values.new_worker_worths(player, plan)[subject]
    if kind == m.USE:
        return trigger_score(table, rules, player, plan)
    if kind == m.ACTION:
        return effects.action_worth(table, rules, player, plan, subject, task.worker, spendable_water(player))
    if kind == m.TIMES:
        return effects.paid_range_worth(table, rules, player, plan, task.subject, subject, n.NO_WORKER)
    if kind == m.REMOVE:
        return debts.paradox_cost(rules, player, plan)
    if kind == m.LOSE_ACTIVE or kind == m.LOSE_TIRED:
        return -plan.worker_loss[subject] - (kind == m.LOSE_ACTIVE) * (0.01 + worker_values.work_for(plan, 1))
    if kind == m.SPEND:
        return -spending_cost(table, rules, player, subject)
    if kind == m.SPOT:
        return spot_score(table, rules, player, plan, subject % n.SPOTS)
    if kind == m.GIVE_UP:
        return give_up_score(rules, player, plan, subject, m.detail_of(move))
    if kind == m.COPY:
        return effects.copy_worth(table, rules, player, plan, subject, task.worker)
    if kind == m.KEEP:
        return card_score(table, rules, player, plan, subject)
    if kind == m.SUFFER:
        return tile_score(table, rules, player, plan, subject)
    if kind == m.COVER:
        return slot_score(rules, player, subject)
    if kind == m.LEAVE:
        return -plan.worker_loss[subject]
    return 0.0
