"""The worth of Warp tiles, Time Travel, Paradoxes and Anomalies."""

from simcore.anachrony import names as n
from simcore.anachrony.play.paradoxes import paradox_limit
from simcore.anachrony.play.scoring import time_travel_points
from simcore.anachrony.play.time_travel import held_for
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.rules import Rules
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import has, members, size
from strategies.heuristic.holdings import change_worth, exosuit_worth, loss_cost, owed_worth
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
def trips_ahead(rules: Rules, player: Player, plan: Plan, this_era: bool) -> float:
    """How many more Warp tiles the player expects to repay by Time Travel."""
    trips, unused = 0, 0
    for spot in members(player.worker_spots | player.free_action_spots):
        item = rules.items[player.spots[spot]]
        trips += item.trips * (item.range > 0)
        unused += item.trips * (item.range > 0 and not has(player.used_spots, spot))
    hope = plan.w.plant_hope / (1 + trips)
    return plan.w.trip_rate * (trips * plan.future + unused * this_era) + hope


@kernel
def tile_price(rules: Rules, plan: Plan, tile: int) -> float:
    if tile == n.EXOSUIT_TILE:
        return rules.warp_amounts[tile] * plan.w.owed_exosuit
    return rules.warp_amounts[tile] * (
        plan.w.owed_worker if tile >= n.FIRST_WORKER_TILE else plan.price[tile]
    )


@kernel
def debt_cost(rules: Rules, plan: Plan, tile: int) -> float:
    """What it costs to have a tile out, apart from its Paradox rolls."""
    return plan.w.debt + plan.w.debt_price * tile_price(rules, plan, tile)


@kernel
def roll_relief(table: Table, rules: Rules, player: Player, plan: Plan, era: int) -> float:
    """What taking one tile off an Era saves in Paradox rolls."""
    own, most = size(player.warps[era]), 1
    for seat in range(table.player_count):
        if seat != player.seat:
            most = max(most, size(table.players[seat].warps[era]))
    share = 1.0 if own == most else plan.w.partial_relief * (own > most)
    return share * plan.w.roll_relief * plan.mean_roll * paradox_cost(rules, player, plan)


@kernel
def repay_worth(rules: Rules, player: Player, plan: Plan, tile: int) -> float:
    """Being rid of a tile, less what is sent back for it."""
    amount = rules.warp_amounts[tile]
    if tile == n.EXOSUIT_TILE:
        spent = amount * exosuit_worth(player, plan, player.powered - 1) * plan.w.repaid_exosuit
    elif tile >= n.FIRST_WORKER_TILE:
        spent = amount * (
            loss_cost(plan, tile - n.FIRST_WORKER_TILE) + plan.w.stranding * (plan.crew_short >= -1)
        )
    else:
        spent = -change_worth(player, plan, tile, -amount) - owed_worth(rules, plan)
    return debt_cost(rules, plan, tile) * plan.w.debt_relief - spent


@kernel
def best_repayment(table: Table, rules: Rules, player: Player, plan: Plan, era: int, placed: int) -> float:
    """The best tile to repay in an Era, with its step, or 0. `placed` is the Worker on the Power Plant."""
    best = WORTHLESS
    for tile in members(player.warps[era]):
        on_plant = tile - n.FIRST_WORKER_TILE == placed
        if held_for(player, tile) - on_plant >= rules.warp_amounts[tile]:
            best = max(best, repay_worth(rules, player, plan, tile))
    if best == WORTHLESS:
        return 0.0
    older = plan.w.oldest_first * (table.era - era)
    return max(
        0.0, best + older + step_worth(rules, player, plan) + roll_relief(table, rules, player, plan, era)
    )


@kernel
def return_worth(table: Table, rules: Rules, player: Player, plan: Plan, tile: int) -> float:
    """Taking a tile back for nothing, which also loses the step that it might have earned."""
    era = 1
    while not has(player.warps[era], tile):
        era += 1
    wanted = clamp(trips_ahead(rules, player, plan, True) + 1.0 - size(player.borrowed), 0.0, 1.0)
    lost = wanted * plan.w.warp_for_travel * step_worth(rules, player, plan)
    lacking = owed_worth(rules, plan) * (held_for(player, tile) < rules.warp_amounts[tile])
    return debt_cost(rules, plan, tile) + lacking + roll_relief(table, rules, player, plan, era) - lost
