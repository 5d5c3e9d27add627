"""The Clean up phase and the Impact."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import CAPITAL, open_spaces
from simcore.anachrony.play.draws import draw, next_key, note
from simcore.anachrony.play.evacuation import note_condition
from simcore.anachrony.play.scoring import standing_score
from simcore.anachrony.play.workers import busy
from simcore.anachrony.state import FIND, Game, Player, Table
from simcore.anachrony.tasks import in_order, next_phase, then
from simcore.jit import kernel
from simcore.jit.lanes import lanes, put
from simcore.jit.primitives import clear
from simcore.runtime.chance import below


@kernel
def clean_up(table: Table, rules: Rules) -> None:
    for place in range(table.player_count):
        player = in_order(table, place)
        then(table, tasks.FIND, player, count=player.abilities[n.CLEAN_UP_FINDS])
        if player.leader != n.NONE and rules.items[player.leader].use == n.AT_CLEAN_UP:
            then(table, tasks.CHOOSE_LEADER_USE, player, optional=True)
    next_phase(table, tasks.RETRIEVE)


@kernel
def find_resources(game: Game, player: Player, finds: int) -> None:
    """Samira's ability: ore at random."""
    player.leader_uses += 1
    for _ in range(finds):
        player.assets[note(game, FIND, player.seat, below(next_key(game, FIND, player.seat), 3))] += 1


@kernel
def retrieve_workers(player: Player) -> None:
    put(player.active, lanes(player.active) + busy(player, n.MOTIVATED))
    put(player.tired, lanes(player.tired) + busy(player, n.TIRES))
    clear(player.busy)
    for spot in range(n.SPOTS):
        player.spot_workers[spot] = n.NONE
    player.deployed = player.used_spots = 0
    player.passed = player.forced = player.supplied = player.leader_used = False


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
        next_phase(table, tasks.FINAL_SCORING)
        return
    if table.era == rules.impact_era:
        next_phase(table, tasks.IMPACT)
    table.era += 1
    for seat in range(table.player_count):
        table.players[seat].powered = 0
        table.players[seat].focus = table.era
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
