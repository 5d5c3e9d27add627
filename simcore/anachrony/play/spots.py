"""The building spots of a Player board, and the abilities of what stands on them.

`names.py` draws the spots. In a bit set of them, `<< 1` moves each one column to the right.
"""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Item, Rules
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import Player
from simcore.jit import kernel
from simcore.jit.lanes import constant
from simcore.jit.primitives import BitSet, all_if, bit, bit_if, has, lowest, members, set_of, span

ALL_SPOTS = span(0, n.SPOTS)
TOP_ROW = span(0, n.COLUMNS)
FIRST_COLUMN, MIDDLE_COLUMN, LAST_COLUMN = (set_of(*range(first, n.SPOTS, n.COLUMNS)) for first in range(3))
SPOTS_OF_ROW = constant(TOP_ROW << row * n.COLUMNS for row in range(n.ROW_COUNT))


@kernel
def is_building(item: int) -> bool:
    return 0 <= item < n.FIRST_SUPERPROJECT


@kernel
def is_anomaly_tile(item: int) -> bool:
    return n.FIRST_ANOMALY_TILE <= item < n.TRADE_ITEM


@kernel
def built_on(player: Player, spot: int) -> int:
    """The building or Superproject on a spot, under an Anomaly or not; or NONE."""
    return player.under_tiles[spot] if is_anomaly_tile(player.spots[spot]) else player.spots[spot]


@kernel
def is_covered(player: Player, spot: int) -> bool:
    """Whether a plain Anomaly lies on a spot, so that nothing there works."""
    return has(player.anomaly_spots, spot) & (player.spots[spot] < n.FIRST_ANOMALY_TILE)


@kernel
def deck_of(item: int) -> int:
    """For a building, this is also its row."""
    return item // n.DECK_SIZE


@kernel
def empty_spots(player: Player) -> BitSet:
    return ALL_SPOTS & ~player.occupied


@kernel
def rows_with(spots: BitSet) -> BitSet:
    return SPOTS_OF_ROW & spots != 0


@kernel
def next_spots(player: Player) -> BitSet:
    """Where buildings go: on the leftmost empty spot of each row."""
    empty = empty_spots(player)
    right_of_empty = empty << 1 & ~FIRST_COLUMN | empty << 2 & LAST_COLUMN
    return empty & ~right_of_empty


@kernel
def next_spot(player: Player, row: int) -> int:
    """The one of `next_spots` that is in this row, or NONE if the row is full."""
    empty = empty_spots(player) & TOP_ROW << row * n.COLUMNS
    return lowest(empty) if empty else n.NONE


@kernel
def leftmost(spots: BitSet) -> BitSet:
    """Those of the spots that are in the leftmost column that has any."""
    first, second = spots & FIRST_COLUMN, spots & MIDDLE_COLUMN
    return first if first else second if second else spots


@kernel
def superproject_spots(player: Player) -> BitSet:
    """Where the left half of a Superproject may go."""
    empty = empty_spots(player)
    pairs = empty & empty >> 1 & ~LAST_COLUMN  # the spot to the right is empty too, and in the same row
    return pairs if player.abilities[n.SUPERPROJECT_ANYWHERE] else leftmost(pairs)


@kernel
def uncovered_buildings(player: Player) -> BitSet:
    spots = 0
    for spot in members(player.occupied & ~player.anomaly_spots):
        spots |= bit_if(is_building(player.spots[spot]), spot)
    return spots


@kernel
def count_abilities(player: Player, item: Item, sign: int) -> None:
    """Add an item's abilities and range to the player's (sign 1), or take them away (sign -1)."""
    for ability in members(item.ability_kinds):
        player.abilities[ability] += sign * item.abilities[ability]
    player.listening |= item.events & all_if(sign > 0)
    player.plant_range += sign * item.range * (item.use != n.PASSIVE)
    player.wild = bit(n.GENIUS) | bit_if(player.abilities[n.GENIUS_SCIENTISTS] > 0, n.SCIENTIST)


@kernel
def set_up_board(rules: Rules, player: Player) -> None:
    for spot in range(n.SPOTS):
        player.spots[spot] = player.spot_workers[spot] = n.NONE
    for ability in range(n.ABILITY_KINDS):
        player.abilities[ability] = board_of(rules, player).abilities[ability]
    player.listening = rules.events | rules.items[n.FIRST_BOARD + player.path].events
    count_abilities(player, rules.items[player.leader], 0 if player.handicap.no_leader else 1)


@kernel
def switch_on(rules: Rules, player: Player, spot: int) -> None:
    """The item on a spot begins to work: it is new, or no longer covered."""
    item = rules.items[player.spots[spot]]
    count_abilities(player, item, 1)
    player.worker_spots |= bit_if(item.use == n.BY_WORKER, spot)
    player.free_action_spots |= bit_if(item.use == n.FREE_ACTION, spot)
    player.travel_spots |= bit_if((item.range > 0) & (item.use != n.PASSIVE), spot)


@kernel
def switch_off(rules: Rules, player: Player, spot: int) -> None:
    count_abilities(player, rules.items[player.spots[spot]], -1)
    player.worker_spots &= ~bit(spot)
    player.free_action_spots &= ~bit(spot)
    player.travel_spots &= ~bit(spot)


@kernel
def is_forbidden(player: Player, item: int) -> bool:
    return has(player.handicap.forbidden[deck_of(item)], item % n.DECK_SIZE)
