"""The three Capital Actions as a family: their hexes, and copying them."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.construct import can_construct
from simcore.anachrony.play.recruit import recruitable
from simcore.anachrony.play.workers import counting_as, note_stand_in
from simcore.anachrony.state import Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, constant, lanes, where
from simcore.jit.primitives import has, members

EVERY_ACTION = 0b111
CAPITAL = (1 << n.CAPITAL_SPACES) - 1
HEXES_OF_ACTION = constant([0b111 << action * n.HEXES for action in range(4)])


@kernel
def open_spaces(table: Table) -> int:
    return ~(table.taken | table.collapsed | table.unusable)


@kernel
def open_hexes(table: Table, action: int) -> int:
    return open_spaces(table) & 0b111 << action * n.HEXES


@kernel
def full_actions(table: Table) -> int:
    """The bit set of the Capital Actions that have no space left."""
    return (HEXES_OF_ACTION & open_spaces(table) == 0) & EVERY_ACTION


@kernel
def hex_water(table: Table, rules: Rules, space: int) -> int:
    return 0 if table.impact else rules.tolls[space]


@kernel
def tolls(table: Table, rules: Rules) -> Lanes:
    """The Water that each of the first sixteen spaces costs."""
    return where(CAPITAL * table.impact, 0, lanes(rules.tolls))


@kernel
def possible_actions(
    table: Table, rules: Rules, player: Player, actions: int, worker: int, water: int, placed: int
) -> int:
    """Those of the Capital Actions that this Worker could take away from their hexes."""
    possible = 0
    for action in members(actions):
        if worker != n.NO_WORKER and not has(counting_as(player, rules.action_workers[action]), worker):
            continue
        if action == n.CONSTRUCT:
            able = can_construct(table, rules, player, worker, n.NO_TILE, water, placed)
        else:
            able = action == n.RESEARCH or recruitable(table, rules, player, worker) != 0
        possible |= able << action
    return possible


@kernel
def take_action(table: Table, rules: Rules, player: Player, action: int, worker: int, tile: int) -> None:
    note_stand_in(player, worker, rules.action_workers[action])
    if action == n.CONSTRUCT:
        then(table, tasks.CHOOSE_BUILD, player, worker=worker, tile=tile)
    elif action == n.RECRUIT:
        then(table, tasks.CHOOSE_RECRUIT, player, worker=worker, tile=tile)
    else:
        then(table, tasks.CHOOSE_DIE, player, worker=worker, tile=tile)
    if rules.tiles[tile].bonus:
        then(table, tasks.RECEIVE, player, rules.tiles[tile].bonus, worker=worker, optional=True)
