"""The worth of goods. Each has a plain price, and tiers in which the first few earn more.

A small gain is worth as much as its next unit, and a small cost as its last. Water comes and goes in larger
amounts, so it has a table.
"""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Costs, Goods, Rules
from simcore.anachrony.play.payments import GOOD_OF_LANE, asked, twice
from simcore.anachrony.play.time_travel import GOODS_TILES
from simcore.anachrony.state import Player
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, Lanes, constant, greater, lanes, lesser, pick, put, summed, where
from simcore.jit.primitives import each
from simcore.jit.record import BLOCK, Row
from strategies.heuristic import plan as p
from strategies.heuristic.plan import Plan, Tier
from strategies.heuristic.scores import shares

NO_GOODS = constant([0.0] * 8)
NO_WORTH = constant([0.0] * BLOCK)
NO_COUNTS = constant([0.0] * 2 * BLOCK)  # for COUNTS, effects or abilities
GOODS = constant(range(8))
NOT_HELD = -1e3  # the worth of losing a good that the player lacks
NO_CHANGE = 7  # `Plan.water` holds the worths of changes from -7 to +8, so this lane is a change of 0

# `price_holdings` prices gaining one of each good in the first eight lanes, and losing one in the others.
ONE_FEWER = constant([0] * 8 + [1] * 8)
SIGNS = constant([1.0] * 8 + [-1.0] * 8)
FIRST_OF_HALF = constant([0] * 8 + [8] * 8)


@kernel
def set_tier(plan: Plan, tier: int, caps: Lanes, prices: Lanes) -> None:
    put(plan.tiers[tier].caps, caps)
    put(plan.tiers[tier].prices, prices)


@kernel
def worths(plan: Plan, good: int, amounts: Lanes) -> Lanes:
    """The worth of having each of these amounts of one good."""
    worth = amounts * plan.plain[good]
    for tier in each(p.SEVERAL):
        worth += lesser(amounts, plan.tiers[tier].caps[good]) * plan.tiers[tier].prices[good]
    return worth


@kernel
def worths_of_water(plan: Plan, amounts: Lanes) -> Lanes:
    worth = NO_WORTH
    for place in each(p.TIER_COUNT - p.SEVERAL):
        tier = plan.tiers[p.SEVERAL + place]
        worth += lesser(amounts, tier.caps[n.WATER]) * tier.prices[n.WATER]
    return worth + worths(plan, n.WATER, amounts)


@kernel
def earning(tier: Tier, amounts: Lanes) -> Lanes:
    """What one more of each good earns in a tier: its price, until the cap is reached."""
    return where(twice(lanes(tier.caps)) > amounts, twice(lanes(tier.prices)), 0.0)


@kernel
def steady_margins(plan: Plan, amounts: Lanes) -> Lanes:
    """For two lists of amounts, what one more of each good is worth, without the tiers from FEW on."""
    margin = twice(lanes(plan.plain))
    for tier in each(p.FEW):
        margin += earning(plan.tiers[tier], amounts)
    return margin


@kernel
def margins(plan: Plan, amounts: Lanes) -> Lanes:
    """As `steady_margins`, with the tiers FEW and TARGET too."""
    few = plan.tiers[p.FEW]
    saving = shares(twice(lanes(few.caps)) - amounts) * twice(lanes(few.prices)) + earning(
        plan.tiers[p.TARGET], amounts
    )
    return steady_margins(plan, amounts) + saving


@kernel
def price_holdings(player: Player, plan: Plan) -> None:
    """Price the next and the last unit of each good. An ANY is the ore that suits the player best."""
    water = worths_of_water(plan, PLACES + (player.assets[n.WATER] - NO_CHANGE))
    put(plan.water, water - water[NO_CHANGE])
    amounts = twice(lanes(player.assets)) - ONE_FEWER
    put(plan.steady, pick(steady_margins(plan, amounts), GOODS + 8))
    units = margins(plan, amounts) * SIGNS
    held = where(amounts >= 0, units, NOT_HELD)
    ore = greater(pick(held, FIRST_OF_HALF + n.URANIUM), pick(held, FIRST_OF_HALF + n.GOLD))
    units = where(GOOD_OF_LANE == n.ANY, greater(ore, pick(held, FIRST_OF_HALF + n.TITANIUM)), units)
    units = where(GOOD_OF_LANE == n.WATER, 0.0, units)
    put(plan.next_unit, pick(units, GOODS))
    put(plan.last_unit, pick(units, GOODS + 8))


@kernel
def water_worth(plan: Plan, change: int) -> float:
    place = min(max(change + NO_CHANGE, 0), BLOCK - 1)
    return plan.water[place] + (change + NO_CHANGE - place) * plan.price[n.WATER]


@kernel
def water_worths(plan: Plan, changes: Lanes) -> Lanes:
    places = lesser(greater(changes + NO_CHANGE, 0), BLOCK - 1)
    return pick(lanes(plan.water), places) + (changes + NO_CHANGE - places) * plan.price[n.WATER]


@kernel
def water_cost(player: Player, plan: Plan, water: int) -> float:
    return -water_worth(plan, min(player.water_saving - water, 0))


@kernel
def gain_worth(plan: Plan, gain: Goods) -> float:
    return summed(lanes(gain) * lanes(plan.next_unit)) + water_worth(plan, gain[n.WATER])


@kernel
def exchange_worth(player: Player, plan: Plan, cost: Lanes, gain: Lanes) -> float:
    water = gain[n.WATER] + min(player.water_saving - cost[n.WATER], 0)
    return summed(gain * lanes(plan.next_unit) + cost * lanes(plan.last_unit)) + water_worth(plan, water)


@kernel
def priced(costs: Costs, units: Row[float]) -> Lanes:
    """Sixteen costs or gains at some prices, Water aside."""
    ores = asked(costs, n.TITANIUM) * units[n.TITANIUM] + asked(costs, n.URANIUM) * units[n.URANIUM]
    ores += asked(costs, n.GOLD) * units[n.GOLD] + asked(costs, n.ANY) * units[n.ANY]
    others = asked(costs, n.NEUTRONIUM) * units[n.NEUTRONIUM] + asked(costs, n.ENERGY) * units[n.ENERGY]
    return ores + (others + asked(costs, n.VP) * units[n.VP])


@kernel
def gain_worths(plan: Plan, gains: Costs) -> Lanes:
    return priced(gains, plan.next_unit) + asked(gains, n.WATER) * plan.water[NO_CHANGE + 1]


@kernel
def trade_worths(rules: Rules, plan: Plan) -> Lanes:
    water = water_worths(plan, asked(rules.trade_gains, n.WATER) - asked(rules.trade_costs, n.WATER))
    return priced(rules.trade_gains, plan.next_unit) + priced(rules.trade_costs, plan.last_unit) + water


@kernel
def weigh_needs(rules: Rules, player: Player, plan: Plan) -> None:
    """The tiers for what is owed to the Timeline, and for the Water of the next Supply."""
    tiles = greater(pick(lanes(rules.warp_amounts), GOODS), 1)
    owed = player.borrowed & GOODS_TILES
    set_tier(plan, p.OWED, where(owed, tiles, 0), plan.owed / tiles)
    waiting = (plan.tired > 1) & (not player.supplied)
    now, later = plan.w.supply_water, plan.w.next_supply_water
    plan.tiers[p.UPKEEP].caps[n.WATER] = plan.supply_cost
    plan.tiers[p.UPKEEP].prices[n.WATER] = now if waiting else later
