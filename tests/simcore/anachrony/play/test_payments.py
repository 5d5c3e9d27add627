"""`can_afford` is the rule for what can be paid, and its faster forms agree with it."""

import random
from itertools import combinations_with_replacement

import pytest

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Costs, Prices
from simcore.anachrony.play import payments
from simcore.anachrony.play.payments import UNPAYABLE, can_afford
from simcore.anachrony.play.power_up import payable_plans, power_plans
from simcore.anachrony.rulebook.filling import put_prices
from simcore.anachrony.rulebook.kinds import MAX_GOODS
from simcore.anachrony.state import Player
from simcore.jit.lanes import constant, greater, lanes
from simcore.jit.primitives import has, set_of
from simcore.jit.record import BLOCK
from tests.simcore.anachrony.play.positions import positions

ORES = (n.TITANIUM, n.URANIUM, n.GOLD)


def some_goods(dice, most):
    return [dice.randint(0, most) * (dice.random() < 0.6) for _ in n.GOODS]


def some_player(dice):
    player = Player()
    player.assets[: n.ANY] = [dice.randint(0, 3) for _ in range(n.ANY)]
    return player


def can_be_paid(held, cost, discounts):
    """Try every choice of ore for the cost's "any", and every choice of ore for the discounts."""
    for paid in combinations_with_replacement(ORES, cost[n.ANY]):
        for spared in combinations_with_replacement(ORES, discounts):
            if all(cost[good] + paid.count(good) - spared.count(good) <= held[good] for good in range(n.ANY)):
                return True
    return False


@pytest.mark.parametrize("discounts", [0, 1, 2])
def test_a_cost_is_affordable_if_some_choice_of_ore_pays_it(discounts):
    dice, answers = random.Random(discounts), set()
    for _ in range(1000):
        player, cost = some_player(dice), some_goods(dice, 3)
        expected = can_be_paid(player.assets, cost, discounts)
        assert can_afford(player, constant(cost), player.assets[n.WATER], discounts) == expected
        answers.add(expected)
    assert answers == {True, False}


def test_sixteen_costs_take_the_least_water_that_affords_each():
    dice, waters = random.Random(1), set()
    for _ in range(100):
        player, listed, costs = some_player(dice), [some_goods(dice, 3) for _ in range(BLOCK)], Costs()
        costs.amounts[:] = [cost[good] for good in range(len(n.GOODS)) for cost in listed]
        fixed, discounts = constant([*some_goods(dice, 1)[: n.ANY], 0]), dice.randint(0, 2)
        found = payments.water_to_afford(player, costs, fixed, discounts)
        for lane, cost in enumerate(listed):
            bill = greater(constant(cost) - fixed, 0)
            enough = (water for water in range(4) if can_afford(player, bill, water, discounts))
            assert found[lane] == next(enough, UNPAYABLE)
            waters.add(found[lane])
    assert waters == {0, 1, 2, 3, UNPAYABLE}


@pytest.mark.parametrize("most", [3, MAX_GOODS])
def test_the_covered_costs_are_those_that_can_be_afforded(most):
    dice, answers = random.Random(most), set()
    for _ in range(30):
        listed, prices, player = [some_goods(dice, most) for _ in range(30)], Prices(), Player()
        listed.append([most] * len(n.GOODS))
        put_prices(prices, dict(enumerate(listed)))
        player.assets[: n.ANY] = [dice.choice([dice.randint(0, most), most, 1000]) for _ in range(n.ANY)]
        water = player.assets[n.WATER]
        found = payments.covered_but_for_water(prices, player) & payments.covered(prices, n.WATER, water)
        for place, cost in enumerate(listed):
            assert has(found, place) == can_afford(player, constant(cost), water)
            answers.add(has(found, place))
    assert answers == {True, False}


def affordable(rules, player, item, water):
    costs = (rules.options[item.first_option + place].cost.goods for place in range(item.option_count))
    return set_of(*(place for place, cost in enumerate(costs) if can_afford(player, lanes(cost), water)))


def test_the_open_options_of_a_plain_item_are_those_that_can_be_afforded():
    dice, answers = random.Random(1), set()
    for _, rules, player, _ in positions():
        for item in dice.sample([item for item in rules.items if item.plain], 8):
            expected = affordable(rules, player, item, payments.spendable_water(player))
            assert payments.affordable_options(item, payments.purse(player)) == expected
            answers.add(expected)
    assert answers == {0b00, 0b01, 0b10, 0b11}


def test_the_open_trades_are_those_that_can_be_afforded_without_saving_water():
    for _, rules, player, _ in positions():
        expected = affordable(rules, player, rules.items[n.TRADE_ITEM], player.assets[n.WATER])
        assert payments.open_trades(rules, player) == expected


def test_the_payable_power_up_plans_are_those_that_can_be_afforded():
    for table, rules, player, _ in positions():
        plans, held = power_plans(table, rules, player), player.assets
        found = payable_plans(player, plans, 0, held[n.WATER], held[n.ENERGY])
        for plan in range(min(plans.length, BLOCK)):
            cost = constant([0, 0, 0, 0, plans.water[plan], plans.cores[plan], 0, plans.ores[plan]])
            assert has(found, plan) == can_afford(player, cost, held[n.WATER])
