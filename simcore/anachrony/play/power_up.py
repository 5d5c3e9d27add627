"""The Power up phase, and Exosuits."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.play.chronobot import power_up_chronobot
from simcore.anachrony.play.payments import can_afford, pay_goods
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.rules import PowerPlans, Rules
from simcore.anachrony.state import Moves, Player, Table
from simcore.anachrony.tasks import in_order, next_phase, then
from simcore.jit import kernel


@kernel
def power_up_phase(table: Table, rules: Rules) -> None:
    for place in range(table.player_count):
        player = in_order(table, place)
        if player.path == n.NONE:
            power_up_chronobot(table, rules, player)
            continue
        if player.abilities[n.CORE_EXCHANGE]:
            then(table, tasks.CHOOSE_EXCHANGE, player, optional=True)
        then(table, tasks.CHOOSE_POWER, player)
    if table.solo and table.first_player == n.BOT_SEAT:
        next_phase(table, tasks.BOT_WARP)
    next_phase(table, tasks.WARP_PHASE)


@kernel
def list_exchanges(rules: Rules, player: Player, moves: Moves) -> None:
    for cores in range(1, n.MAX_CORE_EXCHANGE + 1):
        if cores * rules.water_per_core > player.assets[n.WATER]:
            break
        m.offer(moves, m.BUY, cores)
    for cores in range(1, min(player.assets[n.ENERGY], n.MAX_CORE_EXCHANGE) + 1):
        m.offer(moves, m.SELL, cores)


@kernel
def buy_cores(rules: Rules, player: Player, cores: int) -> None:
    """Wolfe's exchange. A negative number sells."""
    player.assets[n.ENERGY] += cores
    player.assets[n.WATER] -= cores * rules.water_per_core
    player.leader_uses += 1


@kernel
def power_plans(table: Table, rules: Rules, player: Player) -> PowerPlans:
    if table.impact and not player.abilities[n.UNCOVERED_SLOTS]:
        return board_of(rules, player).covered_slots
    return board_of(rules, player).open_slots


@kernel
def list_power_plans(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    plans = power_plans(table, rules, player)
    for plan in range(plans.length):
        m.offer_if(moves, can_afford(player, plans.plans[plan].cost, player.assets[n.WATER]), m.POWER, plan)


@kernel
def power_up(table: Table, rules: Rules, player: Player, plan: int) -> None:
    pay_goods(table, player, power_plans(table, rules, player).plans[plan].cost)
    then(table, tasks.FILL_SLOTS, player, plan)


@kernel
def fill_slots(table: Table, rules: Rules, player: Player, plan: int) -> None:
    chosen = power_plans(table, rules, player).plans[plan]
    player.powered = chosen.exosuits
    player.assets[n.WATER] += chosen.water
    if table.impact and player.abilities[n.UNCOVERED_SLOTS]:
        player.leader_uses += 1


@kernel
def gain_exosuits(rules: Rules, player: Player, exosuits: int) -> None:
    """Any that the player's supply lacks are lost."""
    player.powered = min(player.powered + exosuits, rules.exosuits - player.deployed)
