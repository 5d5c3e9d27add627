"""The worth of cards' triggers and of Anomaly tiles. A trigger counts for its expected gain.

The short forms of triggers are not valued here: they are abilities, and a Leader's use.
"""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Bundle, Rules, Trigger
from simcore.anachrony.play.evacuation import complete_sets
from simcore.anachrony.play.triggers import BOARD, LEADER_USE, PLACE_COUNT, card_at, times_due
from simcore.anachrony.state import Player
from simcore.jit import kernel
from simcore.jit.lanes import constant, lanes, summed
from simcore.jit.primitives import clear, members
from strategies.expectations import HELD, TIMES_AN_ERA
from strategies.heuristic.plan import Plan
from strategies.heuristic.prices import later_profit, later_worths

RATES = constant([*TIMES_AN_ERA, *[0.0] * (32 - n.EVENT_COUNT)])
USUALLY_HELD = constant([*HELD, *[0.0] * (32 - len(HELD))])
UNMET = 0.5  # the chance that an `if` which fails now will hold later


@kernel
def loss_cost(plan: Plan, loss: Bundle) -> float:
    return summed(later_worths(plan, lanes(loss.goods), lanes(loss.counts)))


@kernel
def worth_once(rules: Rules, plan: Plan, trigger: Trigger) -> float:
    worth = later_profit(plan, rules.options[trigger.option]) - loss_cost(plan, trigger.loss)
    return max(worth, -loss_cost(plan, trigger.otherwise)) if trigger.asks else worth


@kernel
def comings_left(rules: Rules, player: Player, plan: Plan, trigger: Trigger) -> float:
    """How often its event will still come, as far as its limit lets that count."""
    event, eras = trigger.event, plan.future + 0.5
    if player.spent & trigger.mark & ~rules.era_marks:
        return 0.0
    if event == n.ON_IMPACT:
        return 1.0 * (plan.era <= rules.impact_era)
    if event == n.ON_EVACUATE:
        return 0.8 * (player.evacuation_era == 0)
    if event == n.ON_END:
        return 1.0
    if event == n.ON_PARADOX_PHASE or event == n.ON_POWER_UP:
        eras = plan.future
    elif event == n.ON_CLEAN_UP:
        eras = plan.future + 1.0
    comings = RATES[event] * eras
    return min(comings, 1.0) if trigger.mark & ~rules.era_marks else comings


@kernel
def expected_times(rules: Rules, player: Player, plan: Plan, trigger: Trigger) -> float:
    """How many times it will come for each event: as now, or with time left as for an ordinary player."""
    usual = 1.0
    if trigger.per.length:
        usual = 99.0
        for term in range(trigger.per.length):
            usual = min(usual, USUALLY_HELD[trigger.per.counted[term]] / trigger.per.amounts[term])
        usual = min(max(usual - trigger.beyond, 0.0), trigger.at_most)
    if trigger.requires.length:
        usual *= UNMET
    return max(1.0 * times_due(rules, player, trigger), usual * min(plan.future / 2.0, 1.0))


@kernel
def worth_to_come(rules: Rules, player: Player, plan: Plan, item: int) -> float:
    """What an item's triggers will give in the rest of the game."""
    worth = 0.0
    for event in members(rules.items[item].events & rules.events):
        number = rules.triggers_of[item].by_event[event]
        if number:
            trigger = rules.triggers[number]
            times = comings_left(rules, player, plan, trigger) * expected_times(rules, player, plan, trigger)
            worth += worth_once(rules, plan, trigger) * times
    return worth


@kernel
def weigh_counts(rules: Rules, player: Player, plan: Plan, trigger: Trigger) -> None:
    """Add what a trigger pays for each thing to the worth of one more or one fewer."""
    per, sets = trigger.per, complete_sets(rules, player, trigger.per) - trigger.beyond
    worth = worth_once(rules, plan, trigger) * comings_left(rules, player, plan, trigger) / per.length
    for term in range(per.length):
        plan.more[per.counted[term]] += worth / per.amounts[term] * (-1 <= sets < trigger.at_most)
        plan.fewer[per.counted[term]] += worth / per.amounts[term] * (0 < sets <= trigger.at_most)


@kernel
def weigh_triggers(rules: Rules, player: Player, plan: Plan, counts_too: bool) -> None:
    """Fill in `plan.stakes`. With `counts_too`, also add to `plan.more` and `plan.fewer`."""
    clear(plan.stakes)
    for place in range(BOARD, PLACE_COUNT):
        item = card_at(player, place)
        if item == n.NONE or place == LEADER_USE:
            continue
        for event in members(rules.items[item].events & rules.events):
            number = rules.triggers_of[item].by_event[event]
            if number:
                trigger = rules.triggers[number]
                plan.stakes[event] += worth_once(rules, plan, trigger) * times_due(rules, player, trigger)
                if counts_too and trigger.per.length:
                    weigh_counts(rules, player, plan, trigger)
