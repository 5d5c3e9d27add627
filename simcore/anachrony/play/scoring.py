"""Final scoring and tie-breaks."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.evacuation import count_of
from simcore.anachrony.play.payments import ore
from simcore.anachrony.play.spots import built_on, is_building
from simcore.anachrony.play.time_travel import pay_back, repayable
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import Player, Table, is_chronobot
from simcore.anachrony.tasks import announce_to_all, next_phase
from simcore.jit import kernel
from simcore.jit.primitives import members, size


@kernel
def morale_points(rules: Rules, player: Player, morale: int) -> int:
    points = board_of(rules, player).morale_vp[morale]
    return max(points, 0) if player.abilities[n.NO_MORALE_PENALTY] else points


@kernel
def time_travel_points(rules: Rules, player: Player, step: int) -> int:
    return board_of(rules, player).time_travel_vp[step] + player.abilities[n.TIME_TRAVEL_VP] * step


@kernel
def breakthrough_points(rules: Rules, player: Player) -> int:
    circles, triangles, squares = player.shapes[0], player.shapes[1], player.shapes[2]
    sets = min(circles, min(triangles, squares))
    return rules.breakthrough_vp * (circles + triangles + squares) + rules.breakthrough_set_vp * sets


@kernel
def score_item(rules: Rules, player: Player, item: int) -> None:
    if item != n.NONE:
        part = n.VP_BUILDINGS if is_building(item) else n.VP_SUPERPROJECTS
        player.score_parts[part] += rules.items[item].vp


@kernel
def standing_score(rules: Rules, player: Player) -> int:
    """Fill in all parts of the score but unpaid Warp tiles and Endgame cards, and return their sum."""
    parts = player.score_parts
    parts[n.VP_BUILDINGS] = 0
    parts[n.VP_SUPERPROJECTS] = player.abilities[n.SUPERPROJECT_VP] * player.superprojects
    if is_chronobot(player):
        for place in range(player.build_count):
            score_item(rules, player, player.built_items[place])
        parts[n.VP_TIME_TRAVEL] = rules.chronobot.time_travel_vp[player.time_travel]
    else:
        for spot in members(player.occupied):
            score_item(rules, player, built_on(player, spot))
        parts[n.VP_TIME_TRAVEL] = time_travel_points(rules, player, player.time_travel)
        parts[n.VP_MORALE] = morale_points(rules, player, player.morale)
    printed = player.tile_vp if rules.variable_anomalies else player.anomalies * rules.anomaly_vp
    parts[n.VP_ANOMALIES] = printed + player.anomalies * player.abilities[n.ANOMALY_VP]
    parts[n.VP_BREAKTHROUGHS] = breakthrough_points(rules, player)
    parts[n.VP_TOKENS] = player.assets[n.VP]
    parts[n.VP_EVACUATION] = player.evacuation_vp
    total = 0
    for part in range(n.VP_WARPS):
        total += parts[part]
    return total


@kernel
def score_endgame_card(table: Table, rules: Rules, card: int) -> None:
    counted = rules.endgame_counted[card]
    most = count_of(rules, table.players[0], counted)
    for seat in range(1, table.player_count):
        most = max(most, count_of(rules, table.players[seat], counted))
    for seat in range(table.player_count):
        if count_of(rules, table.players[seat], counted) == most:
            table.players[seat].score_parts[n.VP_ENDGAME] += rules.endgame_vp[card]


@kernel
def beats(player: Player, other: Player) -> bool:
    if player.score != other.score:
        return player.score > other.score
    if is_chronobot(player) or is_chronobot(other):
        return not is_chronobot(other)  # the Chronobot wins a tie
    if player.assets[n.WATER] != other.assets[n.WATER]:
        return player.assets[n.WATER] > other.assets[n.WATER]
    return ore(player.assets) + player.assets[n.NEUTRONIUM] > ore(other.assets) + other.assets[n.NEUTRONIUM]


@kernel
def pay_off_warps(table: Table, rules: Rules) -> None:
    for seat in range(int(table.solo), table.player_count):
        player = table.players[seat]
        for tile in members(repayable(rules, player, player.borrowed)):
            pay_back(rules, player, tile)
    announce_to_all(table, n.ON_END)
    next_phase(table, tasks.FINAL_SCORING)


@kernel
def final_scoring(table: Table, rules: Rules) -> None:
    for seat in range(int(table.solo), table.player_count):
        player = table.players[seat]
        player.score_parts[n.VP_WARPS] = rules.unpaid_warp_vp * size(player.borrowed)
    for card in members(table.endgame):
        score_endgame_card(table, rules, card)
    for seat in range(table.player_count):
        player = table.players[seat]
        player.score = standing_score(rules, player)
        player.score += player.score_parts[n.VP_WARPS] + player.score_parts[n.VP_ENDGAME]
    for seat in range(table.player_count):
        table.players[seat].rank = 1
        for other in range(table.player_count):
            table.players[seat].rank += beats(table.players[other], table.players[seat])
    table.over = True


@kernel
def win_share(table: Table, player: Player) -> float:
    """1 for the only winner, and an equal share for each of several."""
    winners = 0
    for seat in range(table.player_count):
        winners += table.players[seat].rank == 1
    return 1.0 / winners if player.rank == 1 else 0.0
