"""Scoring the Main board: the spaces that are weighed together, and Evacuation and Trade."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.evacuation import evacuation_points, evacuation_score
from simcore.anachrony.play.payments import open_trades
from simcore.anachrony.play.workers import earning_bonus
from simcore.anachrony.state import Moves, Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    lanes,
    where,
)
from simcore.jit.primitives import has
from strategies.heuristic.goods import (
    trade_worths,
)
from strategies.heuristic.plan import Plan, Scratch
from strategies.heuristic.scores import (
    best_lane,
    best_of,
    consider,
    priority,
)
from strategies.heuristic.spaces import consider_spaces, sending_cost
from strategies.heuristic.worker_values import WORKERS, best_worker


@kernel
def consider_evacuation(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """It is put off, to let its bonus grow, until the last Exosuit or Worker."""
    w, points = plan.w, evacuation_points(rules, player)
    to_late = rules.late_slot[table.player_count] - table.evacuations
    slot = rules.late_penalty * (1.0 if to_late == 2 else -1.0 if to_late == 1 else 0.0)
    waiting = (w.evacuate_wait * (points < rules.evacuation_cap) - w.late_wait * slot) * (plan.future > 0.0)
    profit = evacuation_score(table, rules, points) * max(w.evacuate, plan.last) - waiting
    profit += best_worker(plan, moves.workers[n.EVACUATE])
    if (plan.active > 1) & (player.powered > 1):
        profit = min(profit, max(w.evacuate_early + w.late_slot * slot, 0.0) + 0.01)
    consider(scratch, m.move_of(m.PLACE, n.EVACUATE, plan.worker), profit)


@kernel
def consider_trade(rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch) -> None:
    w, trade = plan.w, best_of(trade_worths(rules, plan), open_trades(rules, player))
    workers, extra = moves.workers[n.TRADE], max(trade, 0.0) * w.second_trade * rules.trade_bonus
    favoured = earning_bonus(rules, player, rules.trade_bonus_workers)
    placing = where(favoured, extra, WORKERS * 0.0) - lanes(plan.tiring)
    worker = best_lane(placing, workers)
    profit = w.trade + trade + placing[worker] - sending_cost(player, plan, moves)
    consider(scratch, m.move_of(m.PLACE, n.TRADE, worker), priority(profit, w.pool_haste))


@kernel
def consider_main_board(
    table: Table, rules: Rules, player: Player, plan: Plan, moves: Moves, scratch: Scratch
) -> None:
    """All of it but Trade."""
    consider_spaces(table, rules, player, plan, moves, scratch)
    if has(moves.spaces, n.EVACUATE):
        consider_evacuation(table, rules, player, plan, moves, scratch)
