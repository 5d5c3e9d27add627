"""What the Evacuation and the Endgame cards make of one more, or one fewer, of each thing they count."""

from simcore.anachrony import names as n
from simcore.anachrony.play.evacuation import count_of, evacuation_points
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.rules import Condition, Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import members
from strategies.heuristic import plan as p
from strategies.heuristic.plan import Plan, clamp
from strategies.heuristic.weights import Weights

CARD_HORIZON = 3.0  # Endgame cards are not thought of with more Eras than this to come
UNMATCHED_SETS = 2  # how far one side of a pair is collected ahead of the other


@kernel
def weigh_evacuation(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    plan.prize, plan.steps_missing = 0.0, 0
    plan.counted_goods[0] = plan.counted_goods[1] = n.ANY
    if player.evacuation_era or player.handicap.no_evacuation or rules.impact_era == rules.eras:
        return
    condition, points = rules.conditions[player.condition], evacuation_points(rules, player)
    plan.prize = clamp(points + plan.w.prize_hope, 0.0, rules.evacuation_cap)
    if not player.abilities[n.EVACUATION_MET]:
        weigh_requirement(rules, player, condition, plan)
    if points < rules.evacuation_cap:
        weigh_bonus(rules, player, condition, plan)


@kernel
def weigh_requirement(rules: Rules, player: Player, condition: Condition, plan: Plan) -> None:
    w, terms = plan.w, condition.requires
    for term in range(terms.length):
        counted, amount = terms.counted[term], terms.amounts[term]
        if counted == n.COUNT_MAXIMUM_MORALE:
            counted, amount = n.COUNT_MORALE, board_of(rules, player).morale_steps
        if counted < n.FIRST_WORKER_COUNT:
            plan.caps[p.REQUIRED + counted] = amount
            plan.prices[p.REQUIRED + counted] = max(w.goods_condition, 0.0) * plan.prize / amount
            continue
        missing = amount - count_of(rules, player, counted)
        if missing < 0:
            continue
        plan.steps_missing += missing
        spread = max(w.progress_spread, 0.0)
        in_time = clamp(w.pace * (plan.future + 1.0) + 1.0 - missing, 0.0, 1.0)
        share = w.progress * plan.prize * (1.0 + spread) * in_time
        plan.fewer[counted] += share / (missing + 1.0 + spread)
        if missing:
            plan.more[counted] += share / (missing + spread)


@kernel
def weigh_bonus(rules: Rules, player: Player, condition: Condition, plan: Plan) -> None:
    w, terms = plan.w, condition.bonus_per
    doubt = max(w.bonus_doubt, 0.0) * plan.steps_missing / (plan.future + 0.5)
    for term in range(terms.length):
        counted, amount = terms.counted[term], terms.amounts[term]
        matched = rules.evacuation_cap * amount
        for other in range(terms.length):
            if other != term:
                matched = min(
                    matched, count_of(rules, player, terms.counted[other]) // terms.amounts[other] * amount
                )
        unit = w.bonus * condition.bonus_vp / (amount * (1.0 + doubt))
        ahead = matched + UNMATCHED_SETS * amount
        if counted < n.FIRST_WORKER_COUNT:
            unit *= w.goods_bonus
            plan.counted_goods[term & 1] = counted
            plan.caps[p.MATCHED + counted], plan.caps[p.UNMATCHED + counted] = matched, ahead
            plan.prices[p.MATCHED + counted] = unit * (1.0 - w.bonus_unmatched)
            plan.prices[p.UNMATCHED + counted] = unit * w.bonus_unmatched
        else:
            count = count_of(rules, player, counted)
            plan.more[counted] += unit * (1.0 if count < matched else w.bonus_unmatched * (count < ahead))
            plan.fewer[counted] += unit * (1.0 if count <= matched else w.bonus_unmatched * (count <= ahead))


@kernel
def rivals_most(table: Table, rules: Rules, player: Player, counted: int) -> int:
    most = 0
    for seat in range(table.player_count):
        most = max(most, count_of(rules, table.players[seat], counted) * (seat != player.seat))
    return most


@kernel
def lead_in(table: Table, rules: Rules, player: Player, counted: int) -> int:
    """How far the player is ahead of the best of the others."""
    return count_of(rules, player, counted) - rivals_most(table, rules, player, counted)


@kernel
def cards_in_mind(table: Table, plan: Plan) -> int:
    return table.endgame * (plan.future <= CARD_HORIZON)


@kernel
def watch_rivals(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    for card in members(cards_in_mind(table, plan)):
        plan.rivals_most[card] = rivals_most(table, rules, player, rules.endgame_counted[card])


@kernel
def card_step(w: Weights, lead: int) -> float:
    """The share of a card that is put on the step that ends at this lead."""
    return (
        1.0 / (1.0 + max(w.endgame_reach, 0.0) * lead * lead)
        + w.card_tying * (lead == 0)
        + w.card_taking * (lead == 1)
    )


@kernel
def weigh_endgame_cards(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    plan.water_card = 0.0
    for card in members(cards_in_mind(table, plan)):
        counted, stake = rules.endgame_counted[card], plan.card_stakes[card]
        if counted == n.WATER:
            plan.water_card = stake
        else:
            lead = count_of(rules, player, counted) - plan.rivals_most[card]
            plan.more[counted] += stake * card_step(plan.w, lead + 1)
            plan.fewer[counted] += stake * card_step(plan.w, lead)


@kernel
def weigh_water_card(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    lead = lead_in(table, rules, player, n.WATER)
    plan.caps[p.CARD + n.WATER] = player.assets[n.WATER] - lead + 2.0
    price = plan.water_card / (3.0 + max(plan.w.endgame_reach, 0.0) * abs(lead))
    plan.prices[p.CARD + n.WATER] = price * ((lead > -8) & (lead < 4))
