"""Paying costs. "Ore" is Titanium, Uranium or Gold: what pays for an ANY.

`can_afford` is the rule for what a player can pay. `water_to_afford`, `covered` and `affordable_options`
answer the same question for several costs at once, and test_payments.py holds them to it.
"""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Bundle, Costs, Goods, Item, Prices, Rules
from simcore.anachrony.state import Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel, kernel_apart
from simcore.jit.lanes import PLACES, Lanes, block, constant, greater, lanes, pick, put, summed, where
from simcore.jit.primitives import BitSet, bit, bit_if, each, members, set_of, span
from simcore.jit.record import BLOCK

ORES = set_of(n.TITANIUM, n.URANIUM, n.GOLD)
OTHER_GOODS = set_of(n.NEUTRONIUM, n.ENERGY, n.VP)  # neither ore nor Water
UNPAYABLE = 2**30  # more Water than anyone has
NO_DISCOUNT = constant([0] * len(n.GOODS))

# Sixteen lanes hold two lists of goods:  | T U G N Water Core VP ANY | T U G N Water Core VP ANY |
GOOD_OF_LANE = constant([*range(8), *range(8)])


@kernel
def twice(goods: Lanes) -> Lanes:
    """Eight goods repeated in both halves of sixteen lanes, so that two lists can be compared with them."""
    return pick(goods, GOOD_OF_LANE)


@kernel
def ore(goods: Goods) -> int:
    """Titanium, Uranium and Gold together."""
    return goods[n.TITANIUM] + goods[n.URANIUM] + goods[n.GOLD]


@kernel
def ores_in(goods: Goods) -> BitSet:
    """The kinds of ore of which there is at least one."""
    return (lanes(goods) > 0) & ORES


@kernel
def spendable_water(player: Player) -> int:
    """The player's Water, and what Grand Reservoir would give back of a cost."""
    return player.assets[n.WATER] + player.water_saving


@kernel
def can_afford(player: Player, cost: Lanes, water: int, discounts: int = 0) -> bool:
    """Whether the player can pay a cost with this much Water, when each discount takes off any one ore."""
    lacking = cost - lanes(player.assets)
    named_ore = summed(where(ORES, greater(lacking, 0), 0))  # one kind of ore cannot pay for another
    all_ore = summed(where(ORES, lacking, 0)) + cost[n.ANY]
    others = (lacking > 0) & OTHER_GOODS == 0
    return (max(named_ore, all_ore) <= discounts) & (water_in(player, cost) <= water) & others


@kernel
def water_in(player: Player, cost: Lanes) -> int:
    return cost[n.WATER] + cost[n.ENERGY] * player.abilities[n.CORE_WATER]


@kernel
def can_afford_build(player: Player, bill: Lanes, water: int, discounts: int, swaps: int) -> bool:
    """As `can_afford`, when so many ores may also be swapped for a Water each."""
    return can_afford(player, bill, water, discounts + min(swaps, water - water_in(player, bill)))


@kernel
def asked(costs: Costs, good: int) -> Lanes:
    """How much of one good is in each of the costs."""
    return block(costs.amounts, good * BLOCK)


@kernel
def water_to_afford(
    player: Player, costs: Costs, fixed_discount: Lanes, discounts: int, swaps: int = 0
) -> Lanes:
    """For each cost less a fixed discount, the least Water for `can_afford_build`, or UNPAYABLE."""
    goods, all_ore, named_ore = player.assets, asked(costs, n.ANY), PLACES * 0
    for good in each(n.GOLD + 1):  # the three ores
        bill = greater(asked(costs, good) - fixed_discount[good], 0)
        all_ore += bill
        named_ore += greater(bill - goods[good], 0)
    means = lanes(goods) + fixed_discount
    lacking = greater(named_ore, all_ore - ore(goods)) - discounts
    payable = lacking <= swaps
    payable &= asked(costs, n.NEUTRONIUM) <= means[n.NEUTRONIUM]
    payable &= (asked(costs, n.ENERGY) <= means[n.ENERGY]) & (asked(costs, n.VP) <= means[n.VP])
    water = greater(asked(costs, n.WATER) - fixed_discount[n.WATER], 0)
    if player.abilities[n.CORE_WATER] | swaps:
        water += greater(lacking, 0)
        water += (
            greater(asked(costs, n.ENERGY) - fixed_discount[n.ENERGY], 0) * player.abilities[n.CORE_WATER]
        )
    return where(payable, water, UNPAYABLE)


@kernel
def covered(prices: Prices, good: int, amount: int) -> BitSet:
    """The costs that ask for no more than this amount of one good."""
    return prices.covered[good * (n.MAX_PRICE + 1) + min(amount, n.MAX_PRICE)]


@kernel
def covered_but_for_water(prices: Prices, player: Player) -> BitSet:
    """The costs that the player `can_afford` with enough Water."""
    costs = covered(prices, n.ANY, ore(player.assets))
    for good in each(n.ANY):
        if good != n.WATER:
            costs &= covered(prices, good, player.assets[good])
    return costs


@kernel
def purse(player: Player) -> Lanes:
    """What the player can spend of each good, with all ore counted under ANY."""
    goods = where(bit(n.WATER), spendable_water(player), lanes(player.assets))
    return where(bit(n.ANY), ore(player.assets), goods)


@kernel
def affordable_options(item: Item, purse: Lanes) -> BitSet:
    """Those of a plain item's one or two options for which `can_afford` holds."""
    first, last = (lanes(item.first_needs) > purse) == 0, (lanes(item.last_needs) > purse) == 0
    return bit_if(first, 0) | bit_if(last & (item.option_count > 1), 1)


@kernel_apart
def trades_with_fee(rules: Rules, player: Player) -> BitSet:
    """`open_trades` for a player who pays Water for each Energy Core."""
    payable = water_to_afford(player, rules.trade_costs, NO_DISCOUNT, 0) <= player.assets[n.WATER]
    return payable & span(0, rules.items[n.TRADE_ITEM].option_count)


@kernel
def open_trades(rules: Rules, player: Player) -> BitSet:
    """The exchanges that the player can pay for. Grand Reservoir saves no Water on them."""
    if player.abilities[n.CORE_WATER]:
        return trades_with_fee(rules, player)
    prices = rules.trade_prices
    return covered_but_for_water(prices, player) & covered(prices, n.WATER, player.assets[n.WATER])


@kernel
def has_workers_for(player: Player, cost: Bundle, placed: int) -> bool:
    """Whether the Workers in a cost are there, apart from the one about to be placed."""
    if cost.kinds == 0:
        return True
    left = 0
    for worker in range(4):
        spare = player.active[worker] + player.tired[worker] - (worker == placed) - cost.counts[worker]
        if spare < 0:
            return False
        left += spare
    return left >= cost.counts[n.ANY_WORKER]


@kernel
def can_pay(player: Player, cost: Bundle, water: int, placed: int = n.NO_WORKER) -> bool:
    return can_afford(player, lanes(cost.goods), water) & has_workers_for(player, cost, placed)


@kernel
def save_water(player: Player, cost: int) -> None:
    """Grand Reservoir gives back part of the turn's first Water cost."""
    if player.water_saving and cost:
        player.assets[n.WATER] += min(cost, player.water_saving)
        player.water_saving = max(0, player.water_saving - cost)


@kernel
def pay_water(player: Player, cost: int) -> None:
    player.assets[n.WATER] -= cost
    save_water(player, cost)


@kernel
def add_goods(player: Player, goods: Goods, times: int) -> None:
    """Add goods so many times, except the ANY, which the player has yet to choose."""
    put(player.assets, lanes(player.assets) + where(bit(n.ANY), 0, lanes(goods) * times))


@kernel
def pay_goods(table: Table, player: Player, cost: Goods, times: int = 1, saving: bool = True) -> None:
    add_goods(player, cost, -times)
    fee = cost[n.ENERGY] * player.abilities[n.CORE_WATER] * times
    if fee:
        player.assets[n.WATER] -= fee
    if saving:
        save_water(player, cost[n.WATER] * times + fee)
    then(table, tasks.CHOOSE_PAYMENT, player, count=cost[n.ANY] * times)


@kernel
def pay_workers(table: Table, player: Player, cost: Bundle) -> None:
    for worker in members(cost.kinds):
        then(table, tasks.CHOOSE_LOSS, player, worker, cost.counts[worker])
