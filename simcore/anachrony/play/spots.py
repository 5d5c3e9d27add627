"""The building spots of a Player board, and the abilities of what stands on them."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Item, Rules
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import Player
from simcore.jit import kernel
from simcore.jit.primitives import has, lowest, members

ALL_SPOTS = (1 << n.SPOTS) - 1
FIRST_COLUMN = 0b001_001_001_001
LAST_COLUMN = FIRST_COLUMN << 2


@kernel
def is_building(item: int) -> bool:
    return 0 <= item < n.FIRST_SUPERPROJECT


@kernel
def next_spot(player: Player, row: int) -> int:
    """The leftmost empty spot of a row, or NONE."""
    empty = ~player.occupied & 0b111 << row * n.COLUMNS
    return lowest(empty) if empty else n.NONE


@kernel
def leftmost(spots: int) -> int:
    """Those of the spots that are in the leftmost column that has any."""
    first, second = spots & FIRST_COLUMN, spots & FIRST_COLUMN << 1
    return first if first else second if second else spots


@kernel
def superproject_spots(player: Player) -> int:
    """Where the left half of a Superproject may go."""
    empty = ALL_SPOTS & ~player.occupied
    pairs = empty & empty >> 1 & ~LAST_COLUMN
    return pairs if player.abilities[n.SUPERPROJECT_ANYWHERE] else leftmost(pairs)


@kernel
def uncovered_buildings(player: Player) -> int:
    spots = 0
    for spot in members(player.occupied & ~player.anomaly_spots):
        spots |= is_building(player.spots[spot]) << spot
    return spots


@kernel
def count_abilities(player: Player, item: Item, sign: int) -> None:
    for ability in members(item.ability_kinds):
        player.abilities[ability] += sign * item.abilities[ability]
    player.plant_range += sign * item.range * (item.use != n.PASSIVE)
    player.wild = 1 << n.GENIUS | (player.abilities[n.GENIUS_SCIENTISTS] > 0) << n.SCIENTIST


@kernel
def set_up_board(rules: Rules, player: Player) -> None:
    for spot in range(n.SPOTS):
        player.spots[spot] = player.spot_workers[spot] = n.NONE
    for ability in range(n.ABILITY_KINDS):
        player.abilities[ability] = board_of(rules, player).abilities[ability]
    count_abilities(player, rules.items[player.leader], 0 if player.handicap.no_leader else 1)


@kernel
def switch_on(rules: Rules, player: Player, spot: int) -> None:
    """The item on a spot begins to work: it is new, or no longer covered."""
    item = rules.items[player.spots[spot]]
    count_abilities(player, item, 1)
    player.worker_spots |= (item.use == n.BY_WORKER) << spot
    player.free_action_spots |= (item.use == n.FREE_ACTION) << spot
    player.travel_spots |= ((item.range > 0) & (item.use != n.PASSIVE)) << spot


@kernel
def switch_off(rules: Rules, player: Player, spot: int) -> None:
    count_abilities(player, rules.items[player.spots[spot]], -1)
    player.worker_spots &= ~(1 << spot)
    player.free_action_spots &= ~(1 << spot)
    player.travel_spots &= ~(1 << spot)


@kernel
def is_forbidden(player: Player, item: int) -> bool:
    return has(player.handicap.forbidden[item // n.DECK_SIZE], item % n.DECK_SIZE)
