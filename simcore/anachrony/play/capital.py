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
from simcore.jit.primitives import BitSet, all_if, bit_if, has, members, set_of, span

EVERY_ACTION = set_of(n.CONSTRUCT, n.RECRUIT, n.RESEARCH)
CAPITAL = span(0, n.CAPITAL_SPACES)
HEXES_OF_ACTION = constant([n.CONSTRUCT_HEXES, n.RECRUIT_HEXES, n.RESEARCH_HEXES, n.MINE_HEXES])


@kernel
def open_spaces(table: Table) -> BitSet:
    return ~(table.taken | table.collapsed | table.unusable)


@kernel
def open_hexes(table: Table, action: int) -> BitSet:
    return open_spaces(table) & HEXES_OF_ACTION[action]


@kernel
def full_actions(table: Table) -> BitSet:
    """The Capital Actions that have no hex left, which the World Council can copy."""
    return (HEXES_OF_ACTION & open_spaces(table) == 0) & EVERY_ACTION


@kernel
def toll(table: Table, rules: Rules, space: int) -> int:
    """The Water that a space costs. After the Impact, tiles cover the costs of the Capital's hexes."""
    return 0 if table.impact & (space < n.CAPITAL_SPACES) else rules.tolls[space]


@kernel
def tolls(table: Table, rules: Rules) -> Lanes:
    """The `toll` of each space up to Trade."""
    return where(CAPITAL & all_if(table.impact), 0, lanes(rules.tolls))


@kernel
def may_take(rules: Rules, player: Player, action: int, worker: int) -> bool:
    """Whether the Worker is of a type for this action. An action that takes no Worker has no such limit."""
    return worker == n.NO_WORKER or has(counting_as(player, rules.action_workers[action]), worker)


@kernel
def possible_actions(
    table: Table, rules: Rules, player: Player, actions: BitSet, worker: int, water: int, placed: int
) -> BitSet:
    """Those of the Capital Actions that this Worker could take away from their hexes."""
    possible = 0
    for action in members(actions):
        if not may_take(rules, player, action, worker):
            continue
        if action == n.CONSTRUCT:
            able = can_construct(table, rules, player, worker, n.NO_TILE, water, placed)
        else:
            able = action == n.RESEARCH or recruitable(table, rules, player, worker) != 0
        possible |= bit_if(able, action)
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
