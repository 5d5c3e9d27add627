"""The worth of Warp tiles, Time Travel, Paradoxes and Anomalies."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.paradoxes import most_warps, paradox_limit
from simcore.anachrony.play.scoring import time_travel_points
from simcore.anachrony.play.time_travel import GOODS_TILES, WORKER_OF_TILE, repayable
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import PLACES, Lanes, greater, highest, lanes, pick, put, sizes, where
from simcore.jit.primitives import EVERYTHING, BitSet, bit, bit_if, has, members, size
from strategies.heuristic.goods import NO_WORTH, water_worth
from strategies.heuristic.plan import Plan
from strategies.heuristic.scores import WORTHLESS, clamp
from strategies.heuristic.worker_values import exosuit_worth


@kernel
def anomaly_points(rules: Rules, player: Player, plan: Plan) -> float:
    """What having an Anomaly costs, the Evacuation aside."""
    return plan.w.anomaly_spot - rules.anomaly_vp - player.abilities[n.ANOMALY_VP]


@kernel
def anomaly_cost(rules: Rules, player: Player, plan: Plan) -> float:
    """What suffering one costs. It is negative for a player who wants one."""
    wanted = plan.more[n.COUNT_ANOMALIES] + plan.more[n.COUNT_SPOTS] + plan.stakes[n.ON_ANOMALY]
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
    step, steps = player.time_travel, board_of(rules, player).time_travel_steps
    points = time_travel_points(rules, player, min(step + 1, steps)) - time_travel_points(rules, player, step)
    wanted = plan.more[n.COUNT_TIME_TRAVEL] + plan.stakes[n.ON_TIME_TRAVEL]
    return points * plan.w.time_travel + wanted * (step < steps)


@kernel
def trips_on(rules: Rules, player: Player, spots: BitSet) -> int:
    trips = 0
    for spot in members(player.travel_spots & spots):
        trips += rules.items[player.spots[spot]].trips
    return trips


@kernel
def trips_ahead(rules: Rules, player: Player, plan: Plan, trips: int, unused: int) -> float:
    """How many more steps the player expects, with so many trips in each Era and so many left in this."""
    expected = plan.w.trip_rate * (trips * plan.future + unused) + plan.w.plant_hope / (1 + trips)
    return min(expected, board_of(rules, player).time_travel_steps - player.time_travel)


@kernel
def roll_reliefs(table: Table, rules: Rules, player: Player, plan: Plan) -> Lanes:
    """By tile, what taking it off its Era saves in Paradox rolls."""
    leads = sizes(lanes(player.warps)) - greater(most_warps(table, player.seat), 1)
    lead = pick(leads, lanes(player.warp_eras))
    share = where(lead == 0, 1.0, where(lead > 0, plan.w.partial_relief, NO_WORTH))
    return share * (plan.w.roll_relief * plan.mean_roll * paradox_cost(rules, player, plan))


@kernel
def weigh_repaying(table: Table, rules: Rules, player: Player, plan: Plan) -> None:
    """Work out the profit of repaying each tile: its debt and a Time Travel step, less what is sent back."""
    w, amounts = plan.w, lanes(rules.warp_amounts)
    plan.repaying_known, payable = True, repayable(rules, player, player.borrowed)
    relief = lanes(plan.debts) * w.debt_relief + roll_reliefs(table, rules, player, plan)
    relief += (table.era - lanes(player.warp_eras)) * w.oldest_first + step_worth(rules, player, plan)
    goods = pick(lanes(plan.last_unit), PLACES) * amounts
    goods = where(bit(n.WATER), water_worth(plan, -amounts[n.WATER]), goods)
    crew = pick(lanes(plan.worker_loss), WORKER_OF_TILE) + w.stranding * (plan.crew_short >= -1)
    if has(payable, n.EXOSUIT_TILE):
        exosuit = exosuit_worth(table, player, plan, player.powered - 1) * w.repaid_exosuit
        crew = where(bit(n.EXOSUIT_TILE), exosuit, crew)
    profit = where(GOODS_TILES, relief + goods + plan.owed, relief - crew * amounts)
    put(plan.repaying, where(payable, profit, WORTHLESS))


@kernel
def repayments(table: Table, rules: Rules, player: Player, plan: Plan) -> Lanes:
    """The profit of repaying each tile, worked out at most once for a decision."""
    if not plan.repaying_known:
        weigh_repaying(table, rules, player, plan)
    return lanes(plan.repaying)


@kernel
def spared_tiles(rules: Rules, player: Player, placed: int) -> BitSet:
    """The borrowed tiles, less one that cannot be repaid once this Worker stands on the Power Plant."""
    own = n.FIRST_WORKER_TILE + min(placed, n.GENIUS)
    needed = (placed < n.GENIUS) & (player.active[min(placed, n.GENIUS)] <= rules.warp_amounts[own])
    return player.borrowed & ~bit_if(needed, own)


@kernel
def return_worths(table: Table, rules: Rules, player: Player, plan: Plan) -> Lanes:
    """Taking each tile back for nothing, which also loses the step that it might have earned."""
    trips, unused = trips_on(rules, player, EVERYTHING), trips_on(rules, player, ~player.used_spots)
    wanted = clamp(trips_ahead(rules, player, plan, trips, unused) + 1.0 - size(player.borrowed), 0.0, 1.0)
    lost = wanted * plan.w.warp_for_travel * step_worth(rules, player, plan)
    worth = lanes(plan.debts) + roll_reliefs(table, rules, player, plan) - lost
    return where(repayable(rules, player, player.borrowed), worth, worth + plan.owed)


@kernel
def best_return(table: Table, rules: Rules, player: Player, plan: Plan) -> float:
    return highest(where(player.borrowed, return_worths(table, rules, player, plan), 0.0))
