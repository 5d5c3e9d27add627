"""The worth of Warp tiles, Time Travel, Paradoxes and Anomalies."""

from simcore.anachrony import names as n
from simcore.anachrony.play.paradoxes import paradox_limit
from simcore.anachrony.play.scoring import time_travel_points
from simcore.anachrony.play.spots import ALL_SPOTS
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import greatest, has, margins, members, plus, size
from strategies.heuristic.compat import held_for
from strategies.heuristic.holdings import exosuit_worth, owed_worth
from strategies.heuristic.plan import WORTHLESS, Plan, clamp


@kernel
def anomaly_points(rules: Rules, player: Player, plan: Plan) -> float:
    """What having an Anomaly costs, the Evacuation aside."""
    return plan.w.anomaly_spot - rules.anomaly_vp - player.abilities[n.ANOMALY_VP]


@kernel
def anomaly_cost(rules: Rules, player: Player, plan: Plan) -> float:
    """What suffering one costs. It is negative for a player who wants one."""
    wanted = plan.more[n.COUNT_ANOMALIES] + plan.more[n.COUNT_SPOTS]
    return anomaly_points(rules, player, plan) - wanted - plan.w.anomaly_return * (player.borrowed != 0)


@kernel
def paradox_cost(rules: Rules, player: Player, plan: Plan) -> float:
    """One more Paradox that does not reach the limit."""
    share = (plan.w.paradox + plan.w.paradox_near * player.paradoxes) * 3.0 / paradox_limit(rules, player)
    return anomaly_cost(rules, player, plan) * max(share, 0.0)


@kernel
def paradoxes_cost(rules: Rules, player: Player, plan: Plan, paradoxes: int) -> float:
    if player.paradoxes + paradoxes < paradox_limit(rules, player):
        return paradoxes * paradox_cost(rules, player, plan)
    cost = anomaly_cost(rules, player, plan)
    return cost * (1.0 - max(plan.w.paradox, 0.0) * player.paradoxes) if cost > 0.0 else cost


@kernel
def step_worth(rules: Rules, player: Player, plan: Plan) -> float:
    """One step on the Time Travel track."""
    step = player.time_travel
    if step == board_of(rules, player).time_travel_steps:
        return 0.0
    points = time_travel_points(rules, player, step + 1) - time_travel_points(rules, player, step)
    return points * plan.w.time_travel + plan.more[n.COUNT_TIME_TRAVEL]


@kernel
def trips_on(rules: Rules, player: Player, spots: int) -> int:
    trips = 0
    for spot in members((player.worker_spots | player.free_action_spots) & spots):
        item = rules.items[player.spots[spot]]
        trips += item.trips * (item.range > 0)
    return trips


@kernel
def trips_ahead(rules: Rules, player: Player, plan: Plan, trips: int, unused: int) -> float:
    """How many more steps the player expects, with so many trips in each Era and so many left in this."""
    expected = plan.w.trip_rate * (trips * plan.future + unused) + plan.w.plant_hope / (1 + trips)
    return min(expected, board_of(rules, player).time_travel_steps - player.time_travel)


@kernel
def roll_relief(table: Table, rules: Rules, player: Player, plan: Plan, era: int) -> float:
    """What taking one tile off an Era saves in Paradox rolls."""
    own, most = size(player.warps[era]), 1
    for seat in range(n.MAX_PLAYERS):
        most = max(most, size(table.players[seat].warps[era]) * (seat != player.seat))
    share = 1.0 if own == most else plan.w.partial_relief * (own > most)
    return share * plan.w.roll_relief * plan.mean_roll * paradox_cost(rules, player, plan)


@kernel
def era_of(player: Player, tile: int) -> int:
    """The Era on which a borrowed tile lies."""
    found = 0
    for era in range(n.MAX_ERAS + 1):
        found += era * has(player.warps[era], tile)
    return found


@kernel
def weigh_relief(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    plan.relief_known, step = True, step_worth(rules, player, plan)
    for tile in members(player.borrowed):
        era = era_of(player, tile)
        rid = plan.debts[tile] * plan.w.debt_relief + roll_relief(table, rules, player, plan, era)
        plan.relief[tile] = rid + step + plan.w.oldest_first * (table.era - era)


@kernel
def weigh_repaying(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    """For each tile, being rid of it and the step, less what is sent back. Worked out once for a decision."""
    if plan.repaying_known:
        return
    plan.repaying_known, w, sent = True, plan.w, plan.spare
    if not plan.relief_known:
        weigh_relief(table, rules, player, plan)
    margins(sent, player.assets, plus(player.assets, plan.tile_goods, -1), plan.caps, plan.prices)
    exosuit = exosuit_worth(table, rules, player, plan, player.powered - 1) * w.repaid_exosuit
    for tile in range(n.WARP_TILE_COUNT):
        amount = rules.warp_amounts[tile]
        if tile == n.EXOSUIT_TILE:
            spent = amount * exosuit
        elif tile >= n.FIRST_WORKER_TILE:
            spent = amount * (
                plan.worker_loss[tile - n.FIRST_WORKER_TILE] + w.stranding * (plan.crew_short >= -1)
            )
        else:
            spent = -sent[tile] - owed_worth(rules, plan)
        plan.repaying[tile] = plan.relief[tile] - spent + WORTHLESS * (held_for(player, tile) < amount)


@kernel
def best_repayment(table: Table, rules: Rules, player: Player, plan: Plan, tiles: int, placed: int) -> float:
    """The best of some tiles to repay, with its step, or 0. `placed` is the Worker on the Power Plant."""
    weigh_repaying(table, rules, player, plan)
    own = n.FIRST_WORKER_TILE + min(placed, n.GENIUS)
    needed = (placed < n.GENIUS) & (player.active[min(placed, n.GENIUS)] <= rules.warp_amounts[own])
    return greatest(plan.repaying, tiles & ~(needed << own), 0.0)


@kernel
def return_worth(table: Table, rules: Rules, player: Player, plan: Plan, tile: int) -> float:
    """Taking a tile back for nothing, which also loses the step that it might have earned."""
    era = era_of(player, tile)
    trips, unused = trips_on(rules, player, ALL_SPOTS), trips_on(rules, player, ~player.used_spots)
    wanted = clamp(trips_ahead(rules, player, plan, trips, unused) + 1.0 - size(player.borrowed), 0.0, 1.0)
    lost = wanted * plan.w.warp_for_travel * step_worth(rules, player, plan)
    lacking = owed_worth(rules, plan) * (held_for(player, tile) < rules.warp_amounts[tile])
    return plan.debts[tile] + lacking + roll_relief(table, rules, player, plan, era) - lost
