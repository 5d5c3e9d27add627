"""The Clean up phase and the Impact."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import CAPITAL, open_spaces
from simcore.anachrony.play.draws import draw
from simcore.anachrony.play.evacuation import note_condition
from simcore.anachrony.play.scoring import standing_score
from simcore.anachrony.play.workers import busy
from simcore.anachrony.state import Game, Player, Table
from simcore.anachrony.tasks import announce_to_all, next_phase
from simcore.jit import kernel
from simcore.jit.lanes import lanes, put, where
from simcore.jit.primitives import all_if, clear


@kernel
def clean_up(table: Table) -> None:
    announce_to_all(table, n.ON_CLEAN_UP)
    next_phase(table, tasks.RETRIEVE)


@kernel
def retrieve_workers(player: Player) -> None:
    awake = where(all_if(player.abilities[n.NEVER_MOTIVATED] == 0), busy(player, n.MOTIVATED), 0)
    put(player.active, lanes(player.active) + awake)
    put(player.tired, lanes(player.tired) + busy(player, n.TIRES) + busy(player, n.MOTIVATED) - awake)
    clear(player.busy)
    for spot in range(n.SPOTS):
        player.spot_workers[spot] = player.workers_under_tiles[spot] = n.NONE
    player.deployed = player.used_spots = player.used_under_tiles = 0
    player.passed = player.forced = player.supplied = player.leader_used = player.remover_used = False


@kernel
def retrieve(table: Table, rules: Rules) -> None:
    for seat in range(table.player_count):
        note_condition(table, rules, table.players[seat])
        retrieve_workers(table.players[seat])
    if table.impact:
        table.collapsed |= table.taken & CAPITAL
    table.taken = 0
    if table.era == rules.impact_era:
        for seat in range(table.player_count):
            table.players[seat].score_at_impact = standing_score(rules, table.players[seat])
    if table.era == rules.eras or open_spaces(table) & CAPITAL == 0:  # or the whole Capital has collapsed
        next_phase(table, tasks.PAY_OFF)
        return
    if table.era == rules.impact_era:
        next_phase(table, tasks.IMPACT)
    table.era += 1
    for seat in range(table.player_count):
        table.players[seat].powered = 0
        table.players[seat].focus = table.era
        table.players[seat].spent &= ~rules.era_marks
    next_phase(table, tasks.PREPARATION)


@kernel
def impact(game: Game, rules: Rules) -> None:
    table = game.table
    table.impact = True
    hexes = rules.hexes[table.player_count]
    for action in range(n.MINE):
        for place in range(hexes):
            card = draw(game, rules, n.TILE_DECK + action, hexes - place)
            table.tiles[action * n.HEXES + place] = action * n.DECK_SIZE + card
    announce_to_all(table, n.ON_IMPACT)
