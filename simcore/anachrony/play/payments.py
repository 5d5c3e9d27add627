"""Paying costs."""

from simcore.anachrony import tasks
from simcore.anachrony.names import (
    ANY,
    ANY_WORKER,
    GOLD,
    NO_WORKER,
    TITANIUM,
    TRADE_ITEM,
    URANIUM,
    WATER,
)
from simcore.anachrony.packed_rules import Bundle, Costs, Goods, Rules
from simcore.anachrony.state import Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, block, constant, lanes, pick, put, where
from simcore.jit.primitives import each, members
from simcore.jit.record import BLOCK

ORES = 1 << TITANIUM | 1 << URANIUM | 1 << GOLD
EXACT_GOODS = 0xFF & ~(1 << WATER | 1 << ANY)
TWICE = constant([*range(8), *range(8)])


@kernel
def ore(goods: Goods) -> int:
    """Titanium, Uranium and Gold together."""
    return goods[TITANIUM] + goods[URANIUM] + goods[GOLD]


@kernel
def ores_in(goods: Goods) -> int:
    """The bit set of those among Titanium, Uranium and Gold that are there."""
    return (lanes(goods) > 0) & ORES


@kernel
def spendable_water(player: Player) -> int:
    return player.assets[WATER] + player.water_saving


@kernel
def can_afford(player: Player, cost: Goods, water: int, times: int = 1) -> bool:
    """Whether the player can pay these goods, with so much Water to spend."""
    exact = ((lanes(cost) * times > lanes(player.assets)) & EXACT_GOODS == 0) & (cost[WATER] * times <= water)
    return exact & ((ore(cost) + cost[ANY]) * times <= ore(player.assets))


@kernel
def purse(player: Player) -> Lanes:
    """What the player can spend of each good, with all the ore in the place of ANY. It is there twice."""
    goods = where(0x101 << WATER, spendable_water(player), pick(lanes(player.assets), TWICE))
    return where(0x101 << ANY, ore(player.assets), goods)


@kernel
def asked(costs: Costs, good: int) -> Lanes:
    """How much of one good is in each of the costs."""
    return block(costs.amounts, good * BLOCK)


@kernel
def covered(costs: Costs, goods: Goods) -> int:
    """The bit set of the costs that these goods cover."""
    ores = asked(costs, TITANIUM) + asked(costs, URANIUM) + asked(costs, GOLD) + asked(costs, ANY)
    payable = ores <= ore(goods)
    for good in each(ANY):
        payable &= asked(costs, good) <= goods[good]
    return payable


@kernel
def open_trades(rules: Rules, player: Player) -> int:
    """The bit set of the exchanges that the player can pay for."""
    return (1 << rules.items[TRADE_ITEM].option_count) - 1 & covered(rules.trade_costs, player.assets)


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
    return left >= cost.counts[ANY_WORKER]


@kernel
def can_pay(player: Player, cost: Bundle, water: int, placed: int = NO_WORKER) -> bool:
    return can_afford(player, cost.goods, water) & has_workers_for(player, cost, placed)


@kernel
def save_water(player: Player, cost: int) -> None:
    """Grand Reservoir gives back part of the turn's first Water cost."""
    if player.water_saving and cost:
        player.assets[WATER] += min(cost, player.water_saving)
        player.water_saving = max(0, player.water_saving - cost)


@kernel
def pay_water(player: Player, cost: int) -> None:
    player.assets[WATER] -= cost
    save_water(player, cost)


@kernel
def add_goods(player: Player, goods: Goods, times: int) -> None:
    """All but those of the player's choice."""
    put(player.assets, lanes(player.assets) + where(1 << ANY, 0, lanes(goods) * times))


@kernel
def pay_goods(table: Table, player: Player, cost: Goods, times: int = 1, saving: bool = True) -> None:
    add_goods(player, cost, -times)
    if saving:
        save_water(player, cost[WATER] * times)
    then(table, tasks.CHOOSE_PAYMENT, player, count=cost[ANY] * times)


@kernel
def pay_workers(table: Table, player: Player, cost: Bundle) -> None:
    for worker in members(cost.kinds):
        then(table, tasks.CHOOSE_LOSS, player, worker, cost.counts[worker])
