"""Whether a player wants the Capital to collapse in this Era."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import CAPITAL, open_spaces
from simcore.anachrony.play.evacuation import evacuation_points, meets_condition
from simcore.anachrony.play.scoring import standing_score
from simcore.anachrony.play.time_travel import repayable
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import Player, Table, is_chronobot
from simcore.jit import kernel
from simcore.jit.primitives import assign, size
from strategies.heuristic.plan import Plan, Scratch
from strategies.heuristic.scores import clamp

LAST_TILES = 2
SAFE_LEAD = 10.0  # in VP
USUAL_TRIPS, USUAL_CORES = 3, 3  # the most that an Era has a use for


@kernel
def evacuation_to_come(rules: Rules, player: Player) -> int:
    """An estimate of the kernel's `evacuation_score`: it has no late penalty, and may be below zero."""
    return min(evacuation_points(rules, player), rules.evacuation_cap) * (player.evacuation_era == 0)


@kernel
def can_leave_now(rules: Rules, player: Player) -> bool:
    return player.powered > 0 and not player.passed and meets_condition(rules, player)


@kernel
def points_at_end(rules: Rules, player: Player, scratch: Scratch) -> int:
    """Roughly what a player would score if this Era were the last, Endgame cards aside."""
    assign(scratch.rival, player)
    points = standing_score(rules, scratch.rival)
    if is_chronobot(player):
        return points
    points += rules.unpaid_warp_vp * size(player.borrowed & ~repayable(rules, player, player.borrowed))
    return points + evacuation_to_come(rules, player) * can_leave_now(rules, player)


@kernel
def prospects(rules: Rules, player: Player, plan: Plan) -> float:
    """What one more Era would do for a player."""
    if is_chronobot(player):
        return 0.0
    steps = min(board_of(rules, player).time_travel_steps - player.time_travel, USUAL_TRIPS)
    exosuits = min(player.assets[n.ENERGY], USUAL_CORES) + 2 * player.abilities[n.UNCOVERED_SLOTS]
    return plan.w.end_with_steps_left * steps + plan.w.end_with_exosuits * exosuits


@kernel
def weigh_standings(table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch) -> None:
    """What ending the game now is worth: the player's lead, and what another Era would give each side."""
    w, best, theirs = plan.w, -(2**30), 0.0
    for seat in range(table.player_count):
        rival = table.players[seat]
        if seat != player.seat:
            best = max(best, points_at_end(rules, rival, scratch))
            theirs += prospects(rules, rival, plan)
            if not is_chronobot(rival) and not can_leave_now(rules, rival):
                theirs += w.end_rival_unready * evacuation_to_come(rules, rival)
    ahead = w.end_when_ahead * clamp(points_at_end(rules, player, scratch) - best, -SAFE_LEAD, SAFE_LEAD)
    plan.standing = ahead + theirs / (table.player_count - 1) - prospects(rules, player, plan)


@kernel
def ending_worth(table: Table, rules: Rules, player: Player, plan: Plan, scratch: Scratch) -> float:
    """The worth of bringing the end nearer by taking a tile."""
    w, tiles = plan.w, size(open_spaces(table) & CAPITAL)
    if (tiles == 0) | (table.era == rules.eras):
        return 0.0
    worth = w.end_sooner - w.end_unready * plan.prize * ((plan.steps_missing > 0) | (player.powered == 1))
    if tiles > LAST_TILES:
        return worth / tiles
    if plan.standing_tiles != tiles:
        plan.standing_tiles = tiles
        weigh_standings(table, rules, player, plan, scratch)
    return (worth + plan.standing) / tiles
