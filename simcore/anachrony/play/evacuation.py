"""Evacuation, and the counting that its conditions share with the Endgame cards and triggers."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules, Terms
from simcore.anachrony.play.workers import board_of, owned, worker_count
from simcore.anachrony.state import Player, Table, is_chronobot
from simcore.jit import kernel
from simcore.jit.primitives import size


@kernel
def total_range(player: Player) -> int:
    return player.plant_range + player.abilities[n.EXTRA_RANGE] - player.abilities[n.LESS_RANGE]


@kernel
def count_of(rules: Rules, player: Player, counted: int) -> int:
    """How many the player has of one of the COUNTS."""
    if counted < n.FIRST_WORKER_COUNT:
        return player.assets[counted]
    if counted < n.FIRST_ROW_COUNT:
        return owned(player, counted - n.FIRST_WORKER_COUNT)
    if counted < n.COUNT_WORKERS:
        return player.buildings[counted - n.FIRST_ROW_COUNT]
    if counted == n.COUNT_WORKERS:
        return worker_count(player)
    if counted == n.COUNT_BUILDINGS:
        return player.buildings[0] + player.buildings[1] + player.buildings[2] + player.buildings[3]
    if counted == n.COUNT_SPOTS:
        return size(player.occupied)
    if counted == n.COUNT_SUPERPROJECTS:
        return player.superprojects
    if counted == n.COUNT_ANOMALIES:
        return player.anomalies
    if counted == n.COUNT_BREAKTHROUGHS:
        return player.shapes[0] + player.shapes[1] + player.shapes[2]
    if counted == n.COUNT_TIME_TRAVEL:
        return player.time_travel
    if counted == n.COUNT_MORALE:
        return player.morale
    if counted == n.COUNT_MAXIMUM_MORALE:
        return int(player.morale == board_of(rules, player).morale_steps)
    if counted == n.COUNT_WARPS:
        return size(player.borrowed)
    if counted == n.COUNT_PARADOXES:
        return player.paradoxes
    return total_range(player)


@kernel
def lead_on(table: Table, rules: Rules, player: Player, counted: int) -> int:
    """How many more the player has of one of the COUNTS than any rival."""
    most = -(2**20)
    for seat in range(table.player_count):
        if seat != player.seat:
            most = max(most, count_of(rules, table.players[seat], counted))
    return count_of(rules, player, counted) - most


@kernel
def complete_sets(rules: Rules, player: Player, terms: Terms) -> int:
    """How many times over the player has all of these terms."""
    sets = 2**20
    for term in range(terms.length):
        sets = min(sets, count_of(rules, player, terms.counted[term]) // terms.amounts[term])
    return max(sets, 0)


@kernel
def has_all(rules: Rules, player: Player, terms: Terms) -> bool:
    met = True
    for term in range(terms.length):
        met &= count_of(rules, player, terms.counted[term]) >= terms.amounts[term]
    return met


@kernel
def meets_condition(rules: Rules, player: Player) -> bool:
    rescued = player.abilities[n.EVACUATION_MET] > 0
    return rescued or has_all(rules, player, rules.conditions[player.condition].requires)


@kernel
def may_evacuate(table: Table, rules: Rules, player: Player) -> bool:
    waiting = table.impact & (player.evacuation_era == 0) & (not player.handicap.no_evacuation)
    return waiting and meets_condition(rules, player)


@kernel
def note_condition(table: Table, rules: Rules, player: Player) -> None:
    """Record the first Era after the Impact in which the player's condition is met."""
    unmet = table.impact and not player.condition_met_era and not is_chronobot(player)
    if unmet and meets_condition(rules, player):
        player.condition_met_era = table.era


@kernel
def evacuation_points(rules: Rules, player: Player) -> int:
    """What the player's condition gives, before the late penalty and the cap."""
    condition = rules.conditions[player.condition]
    return condition.vp + condition.bonus_vp * complete_sets(rules, player, condition.bonus_per)


@kernel
def evacuation_score(table: Table, rules: Rules, points: int) -> int:
    """What these points would score on the next free slot."""
    if table.evacuations + 1 == rules.late_slot[table.player_count]:
        points -= rules.late_penalty
    return min(max(points, 0), rules.evacuation_cap)


@kernel
def evacuate(table: Table, rules: Rules, player: Player) -> None:
    player.evacuation_uncapped = evacuation_points(rules, player)
    player.evacuation_vp = evacuation_score(table, rules, player.evacuation_uncapped)
    table.evacuations += 1
    player.evacuation_slot = table.evacuations
    player.evacuation_era = table.era
