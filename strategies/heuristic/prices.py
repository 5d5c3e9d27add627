"""What goods and effects are worth in an Era to come, whatever the position then."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Option
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, Lanes, constant, joined, lanes, pick, summed
from simcore.jit.record import BLOCK, Row
from strategies.heuristic.goods import NO_GOODS
from strategies.heuristic.plan import Plan

# The order of a sum decides how it rounds, and so `standard`'s games. A newer effect is therefore added last.
_ORDER = [*(effect for effect in range(2 * BLOCK) if effect != n.RANDOM_ORE), n.RANDOM_ORE]
FIRST_EFFECTS, OTHER_EFFECTS = constant(_ORDER[:BLOCK]), constant(_ORDER[BLOCK:])


@kernel
def at_prices(counts: Lanes, prices: Row[float]) -> Lanes:
    """Thirty-two counts times their prices, folded into sixteen lanes that have the same sum."""
    worths = counts * lanes(prices)
    return pick(worths, PLACES) + pick(worths, PLACES + BLOCK)


@kernel
def later_worths(plan: Plan, goods: Lanes, effects: Lanes) -> Lanes:
    worths = effects * lanes(plan.later_effects)
    folded = pick(worths, FIRST_EFFECTS) + pick(worths, OTHER_EFFECTS)
    return folded + joined(goods * lanes(plan.later_price), NO_GOODS)


@kernel
def later_profit(plan: Plan, option: Option) -> float:
    cost, gain = option.cost, option.gain
    goods = lanes(gain.goods) - lanes(cost.goods)
    return summed(later_worths(plan, goods, lanes(gain.counts) - lanes(cost.counts)))
