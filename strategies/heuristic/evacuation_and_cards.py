"""What one more, or one fewer, of each of COUNTS is worth to the Evacuation and the Endgame cards."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules, Terms
from simcore.anachrony.play.evacuation import lead_on, total_range
from simcore.anachrony.play.workers import board_of, worker_count, workforce
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    Lanes,
    constant,
    greater,
    joined,
    lanes,
    lanes_of,
    least,
    pick,
    put,
    summed,
    where,
    whole,
)
from simcore.jit.primitives import (
    all_if,
    bit,
    clear,
    each,
    has,
    lowest,
    lowest_bit,
    members,
    set_of,
    size,
    span,
)
from simcore.jit.record import BLOCK, Row
from strategies.heuristic import plan as p
from strategies.heuristic.goods import GOODS, NO_COUNTS, NO_GOODS, set_tier
from strategies.heuristic.plan import Plan
from strategies.heuristic.scores import clamp, shares
from strategies.heuristic.weights import Weights

CARD_HORIZON = 3.0  # Endgame cards are not thought of with more Eras than this to come
UNMATCHED_SETS = 2  # how far one side of a pair is collected ahead of the other

COUNTED_GOODS = span(0, n.FIRST_WORKER_COUNT)
COUNTED_WORKERS = span(n.FIRST_WORKER_COUNT, n.FIRST_ROW_COUNT)
COUNTED_ROWS = span(n.FIRST_ROW_COUNT, n.COUNT_WORKERS)
COUNTS = constant(range(2 * BLOCK))
CARD_OF_COUNT = constant(n.CARD_COUNTS.index(c) if c in n.CARD_COUNTS else 0 for c in range(2 * BLOCK))
COUNTED_BY_CARDS = set_of(*n.CARD_COUNTS) & ~bit(n.WATER)  # Water is priced as a good
WATER_CARD = n.CARD_COUNTS.index(n.WATER)


@kernel
def card_counts(player: Player) -> Lanes:
    """The kernel's `count_of` each of CARD_COUNTS."""
    breakthroughs = player.shapes[0] + player.shapes[1] + player.shapes[2]
    first = lanes_of(worker_count(player), player.assets[n.WATER], breakthroughs, size(player.occupied))
    reach = total_range(player)
    return joined(first, lanes_of(player.morale, player.superprojects, player.time_travel, reach))


@kernel
def tally(player: Player) -> Lanes:
    """The kernel's `count_of` each of COUNTS, except "maximum morale", which `spell_out` does away with."""
    counts = where(COUNTED_BY_CARDS, pick(card_counts(player), CARD_OF_COUNT), 0)
    counts = where(COUNTED_GOODS, pick(lanes(player.assets), COUNTS), counts)
    counts = where(COUNTED_WORKERS, pick(workforce(player), COUNTS - n.FIRST_WORKER_COUNT), counts)
    counts = where(COUNTED_ROWS, pick(lanes(player.buildings), COUNTS - n.FIRST_ROW_COUNT), counts)
    counts = where(bit(n.COUNT_BUILDINGS), summed(lanes(player.buildings)), counts)
    counts = where(bit(n.COUNT_WARPS), size(player.borrowed), counts)
    counts = where(bit(n.COUNT_PARADOXES), player.paradoxes, counts)
    return where(bit(n.COUNT_ANOMALIES), player.anomalies, counts)


@kernel
def spell_out(rules: Rules, player: Player, terms: Terms, amounts: Row[float]) -> None:
    """Write terms as an amount of each of COUNTS. "Maximum morale" becomes all the steps of the track."""
    clear(amounts)
    for term in range(terms.length):
        if terms.counted[term] == n.COUNT_MAXIMUM_MORALE:
            amounts[n.COUNT_MORALE] = board_of(rules, player).morale_steps
        else:
            amounts[terms.counted[term]] = terms.amounts[term]


@kernel
def read_condition(rules: Rules, player: Player, plan: Plan) -> None:
    spell_out(rules, player, rules.conditions[player.condition].requires, plan.required)
    spell_out(rules, player, rules.conditions[player.condition].bonus_per, plan.bonus_per)
    plan.bonus_terms = lanes(plan.bonus_per) > 0.0
    goods = plan.bonus_terms & COUNTED_GOODS
    plan.counted_goods[0] = lowest(goods | bit(n.ANY))
    plan.counted_goods[1] = lowest(goods & ~lowest_bit(goods) | bit(n.ANY))


@kernel
def bonus_sets(rules: Rules, plan: Plan, counts: Lanes) -> Lanes:
    """For each thing that the bonus counts, the sets that it alone would make. Other lanes hold the cap."""
    return where(plan.bonus_terms, whole(counts / greater(lanes(plan.bonus_per), 1.0)), rules.evacuation_cap)


@kernel
def estimated_points(rules: Rules, player: Player, sets: Lanes) -> int:
    """An estimate of the kernel's `evacuation_points`.

    It counts no more sets than the cap, and it can be wrong for a bonus that asks for "maximum morale" more
    than once or together with Morale steps.
    """
    condition = rules.conditions[player.condition]
    return condition.vp + condition.bonus_vp * least(sets)


@kernel
def weigh_evacuation(rules: Rules, player: Player, plan: Plan) -> None:
    if (player.evacuation_era > 0) | player.handicap.no_evacuation | (rules.impact_era == rules.eras):
        plan.prize, plan.steps_missing = 0.0, 0
        put(plan.more, NO_COUNTS)
        put(plan.fewer, NO_COUNTS)
        for tier in each(3):
            set_tier(plan, p.REQUIRED + tier, NO_GOODS, NO_GOODS)
        return
    condition, counts, cap = rules.conditions[player.condition], tally(player), rules.evacuation_cap
    per, sets = greater(lanes(plan.bonus_per), 1.0), bonus_sets(rules, plan, counts)
    fewest, points = least(sets), estimated_points(rules, player, sets)
    plan.prize = clamp(points + plan.w.prize_hope, 0.0, cap)
    weigh_requirement(player, plan, counts)
    scarcest = lowest_bit(sets == fewest)
    matched = where(scarcest, least(where(scarcest, cap, sets)), sets * 0 + fewest) * per
    weigh_bonus(plan, counts, per, matched, condition.bonus_vp * (points < cap))


@kernel
def weigh_requirement(player: Player, plan: Plan, counts: Lanes) -> None:
    """Spread the prize over what the condition requires. A step counts less if it may come too late."""
    w, required = plan.w, lanes(plan.required)
    terms = (required > 0.0) & all_if(player.abilities[n.EVACUATION_MET] == 0)
    goods, stake = pick(required, GOODS), max(w.goods_condition, 0.0) * plan.prize
    set_tier(plan, p.REQUIRED, where(terms & COUNTED_GOODS, goods, 0.0), stake / greater(goods, 1.0))
    terms &= ~COUNTED_GOODS & (required >= counts)
    missing, spread = where(terms, required - counts, 0.0), max(w.progress_spread, 0.0)
    plan.steps_missing = int(summed(missing))
    in_time = shares(w.pace * (plan.future + 1.0) + 1.0 - missing)
    share = where(terms, w.progress * plan.prize * (1.0 + spread) * in_time, 0.0)
    put(plan.fewer, share / (missing + (1.0 + spread)))
    put(plan.more, where(missing > 0.0, share / (missing + spread), 0.0))


@kernel
def weigh_bonus(plan: Plan, counts: Lanes, per: Lanes, matched: Lanes, points: int) -> None:
    """Price what the bonus counts. Up to `matched` of a thing, the player has the rest of a set for it."""
    w, ahead = plan.w, matched + UNMATCHED_SETS * per
    doubt = max(w.bonus_doubt, 0.0) * plan.steps_missing / (plan.future + 0.5)
    unit = where(plan.bonus_terms, w.bonus * points / (1.0 + doubt) / per, 0.0)
    goods = where(COUNTED_GOODS, pick(unit, GOODS) * w.goods_bonus, 0.0)
    set_tier(plan, p.MATCHED, pick(matched, GOODS), goods * (1.0 - w.bonus_unmatched))
    set_tier(plan, p.UNMATCHED, pick(ahead, GOODS), goods * w.bonus_unmatched)
    spare = unit * w.bonus_unmatched
    put(plan.more, lanes(plan.more) + where(counts < matched, unit, where(counts < ahead, spare, 0.0)))
    put(plan.fewer, lanes(plan.fewer) + where(counts <= matched, unit, where(counts <= ahead, spare, 0.0)))


@kernel
def watch_rivals(table: Table, player: Player, plan: Plan) -> None:
    most = GOODS * 0
    for later in each(n.MAX_PLAYERS - 1):  # an empty seat has nothing
        most = greater(most, card_counts(table.players[(player.seat + later + 1) % n.MAX_PLAYERS]))
    put(plan.rivals_most, most)


@kernel
def card_steps(w: Weights, leads: Lanes) -> Lanes:
    """By card, the share of its VP that is put on the step which brings the player to this lead."""
    near = 1.0 / (1.0 + leads * leads * max(w.endgame_reach, 0.0))
    return near + where(leads == 0, w.card_tying, where(leads == 1, w.card_taking, NO_GOODS))


@kernel
def weigh_endgame_cards(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    usual = table.endgame & rules.usual_cards
    for card in members(table.endgame & ~usual):
        counted, stake = rules.endgame_counted[card], rules.endgame_vp[card] * max(plan.w.endgame_card, 0.0)
        steps = card_steps(plan.w, GOODS + lead_on(table, rules, player, counted)) * stake
        plan.fewer[counted] += steps[0]
        plan.more[counted] += steps[1]
    stakes = where(usual, lanes(plan.card_stakes), 0.0)
    leads = card_counts(player) - lanes(plan.rivals_most)
    more, fewer = stakes * card_steps(plan.w, leads + 1), stakes * card_steps(plan.w, leads)
    put(plan.more, lanes(plan.more) + where(COUNTED_BY_CARDS, pick(more, CARD_OF_COUNT), 0.0))
    put(plan.fewer, lanes(plan.fewer) + where(COUNTED_BY_CARDS, pick(fewer, CARD_OF_COUNT), 0.0))
    plan.water_card = plan.card_stakes[WATER_CARD] * has(usual, WATER_CARD)


@kernel
def weigh_water_card(table: Table, player: Player, plan: Plan) -> None:
    most = 0
    for later in each(n.MAX_PLAYERS - 1):
        most = max(most, table.players[(player.seat + later + 1) % n.MAX_PLAYERS].assets[n.WATER])
    lead, tier = player.assets[n.WATER] - most, plan.tiers[p.CARD]
    price = plan.water_card / (3.0 + max(plan.w.endgame_reach, 0.0) * abs(lead))
    tier.caps[n.WATER], tier.prices[n.WATER] = most + 2, price * ((lead > -8) & (lead < 4))
