"""The Power up phase, and Exosuits."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import PowerPlans, Rules
from simcore.anachrony.play.chronobot import power_up_chronobot
from simcore.anachrony.play.payments import ore, pay_water
from simcore.anachrony.play.spots import is_anomaly_tile
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import Moves, Player, Table, is_chronobot
from simcore.anachrony.tasks import announce, in_order, next_phase, then
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, Lanes, block
from simcore.jit.primitives import BitSet, span
from simcore.jit.record import BLOCK


@kernel
def power_up_phase(table: Table, rules: Rules) -> None:
    for seat in range(table.player_count * rules.variable_anomalies):
        if is_anomaly_tile(table.players[seat].handicap.gift - 1):
            then(table, tasks.GIFT, table.players[seat])
    for place in range(table.player_count):
        player = in_order(table, place)
        if is_chronobot(player):
            power_up_chronobot(table, rules, player)
            continue
        announce(table, player, n.ON_POWER_UP)
        if player.abilities[n.CORE_EXCHANGE] | rules.events:  # a trigger may yet bring the ability
            then(table, tasks.CHOOSE_EXCHANGE, player, optional=True)
        then(table, tasks.CHOOSE_POWER, player)
    if table.solo and table.first_player == n.BOT_SEAT:
        next_phase(table, tasks.BOT_WARP)
    next_phase(table, tasks.WARP_PHASE)


@kernel
def list_exchanges(rules: Rules, player: Player, moves: Moves) -> None:
    if not player.abilities[n.CORE_EXCHANGE]:
        return
    for cores in range(1, n.MAX_CORE_EXCHANGE + 1):
        if cores * rules.water_per_core > player.assets[n.WATER]:
            break
        m.offer(moves, m.BUY, cores)
    fee = player.abilities[n.CORE_WATER]
    for cores in range(1, min(player.assets[n.ENERGY], n.MAX_CORE_EXCHANGE) + 1):
        if player.assets[n.WATER] + (cores - 1) * (rules.water_per_core - fee) < fee:
            break
        m.offer(moves, m.SELL, cores)


@kernel
def exchange_water(rules: Rules, player: Player, cores: int) -> int:
    """The Water that buying so many cores costs."""
    return cores * rules.water_per_core - min(cores, 0) * player.abilities[n.CORE_WATER]


@kernel
def buy_cores(rules: Rules, player: Player, cores: int) -> None:
    """Wolfe's exchange. A negative number sells."""
    player.assets[n.ENERGY] += cores
    player.assets[n.WATER] -= exchange_water(rules, player, cores)
    player.leader_uses += 1


@kernel
def power_plans(table: Table, rules: Rules, player: Player) -> PowerPlans:
    late = table.impact and not player.abilities[n.UNCOVERED_SLOTS]
    if player.covered_slot:
        return rules.slots_less_one[(player.path * n.MAX_SLOTS + player.covered_slot - 1) * 2 + int(late)]
    if late:
        return board_of(rules, player).covered_slots
    return board_of(rules, player).open_slots


@kernel
def plans_water(player: Player, plans: PowerPlans, first: int) -> Lanes:
    """The Water that each of the sixteen plans from `first` on costs."""
    return block(plans.water, first) + block(plans.cores, first) * player.abilities[n.CORE_WATER]


@kernel
def payable_plans(player: Player, plans: PowerPlans, first: int, water: int, cores: int) -> BitSet:
    """Those of the sixteen plans that the player could pay with this Water and these cores."""
    payable = (plans_water(player, plans, first) <= water) & (block(plans.cores, first) <= cores)
    payable &= block(plans.ores, first) <= ore(player.assets)
    return payable & span(0, min(plans.length - first, BLOCK))


@kernel
def list_power_plans(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    plans, assets = power_plans(table, rules, player), player.assets
    for first in range(0, plans.length, BLOCK):
        payable = payable_plans(player, plans, first, assets[n.WATER], assets[n.ENERGY])
        m.offer_lanes(moves, m.moves_of(m.POWER, first + PLACES, 0), payable)


@kernel
def power_up(table: Table, rules: Rules, player: Player, plan: int) -> None:
    plans = power_plans(table, rules, player)
    pay_water(player, plans.water[plan] + plans.cores[plan] * player.abilities[n.CORE_WATER])
    player.assets[n.ENERGY] -= plans.cores[plan]
    then(table, tasks.CHOOSE_PAYMENT, player, count=plans.ores[plan])
    then(table, tasks.FILL_SLOTS, player, plan)


@kernel
def fill_slots(table: Table, rules: Rules, player: Player, plan: int) -> None:
    plans = power_plans(table, rules, player)
    gain_exosuits(rules, player, plans.exosuits[plan])
    player.assets[n.WATER] += plans.spare_water[plan]
    if table.impact and player.abilities[n.UNCOVERED_SLOTS]:
        player.leader_uses += 1


@kernel
def gain_exosuits(rules: Rules, player: Player, exosuits: int) -> None:
    """Power up more Exosuits, as far as the player has any left."""
    player.powered = min(player.powered + exosuits, rules.exosuits - player.deployed)
