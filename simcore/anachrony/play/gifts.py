"""What an experiment gives a player free."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.anomaly_tiles import hand_tile
from simcore.anachrony.play.spots import deck_of, is_anomaly_tile, is_building, next_spot, superproject_spots
from simcore.anachrony.state import Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.primitives import bit


@kernel
def give_extras(player: Player) -> None:
    for good in range(n.ANY):
        player.assets[good] = max(0, player.assets[good] + player.handicap.extra_goods[good])
    for worker in range(4):
        player.active[worker] = max(0, player.active[worker] + player.handicap.extra_workers[worker])


@kernel
def note_superproject(table: Table, era: int) -> None:
    """A handicap may give or forbid the Superproject of some Era: fill it in, now that it is known."""
    item = table.timeline[era]
    for seat in range(table.player_count):
        handicap = table.players[seat].handicap
        if handicap.gift_place == era and not is_anomaly_tile(handicap.gift - 1):
            handicap.gift = item + 1
        if handicap.forbidden_place == era:
            handicap.forbidden[n.SUPERPROJECT_DECK] |= bit(item % n.DECK_SIZE)


@kernel
def is_on_offer(table: Table, item: int) -> bool:
    """Whether a building is on top of a stack, or a Superproject is this Era's."""
    if is_building(item):
        return table.offer[deck_of(item)] == item or table.offer[n.ROW_COUNT + deck_of(item)] == item
    return table.superprojects[table.era] == item


@kernel
def give_item(table: Table, rules: Rules, player: Player) -> None:
    """The first time that the gift is on offer, the player gets it if there is room.

    An Anomaly tile comes in its own Era. It is a copy, so the stacks stay as in the game without it.
    """
    item = player.handicap.gift - 1
    if is_anomaly_tile(item):
        if player.handicap.gift_place == table.era:
            player.handicap.gift = 0
            hand_tile(table, rules, player, item)
    elif is_building(item):
        if is_on_offer(table, item):
            player.handicap.gift, row = 0, deck_of(item)
            then(table, tasks.FINISH_BUILDING, player, item, int(next_spot(player, row) != n.NONE))
    elif is_on_offer(table, item):
        player.handicap.gift = 0
        then(table, tasks.CHOOSE_SUPERPROJECT_SPOT, player, item, int(superproject_spots(player) != 0))
