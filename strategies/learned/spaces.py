"""Describing the spaces on which a Worker may be placed.

Four of a placement's five rows of `terms.py` are the same for all Workers, so they are picked only once.
In the place of the move's own row, a space has its action times 16, plus the bit set of the favoured Workers.
"""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import full_actions, tolls
from simcore.anachrony.play.items import motivated_on_own
from simcore.anachrony.play.time_travel import eras_back
from simcore.anachrony.play.workers import board_of, counting_as, earning_bonus, types_in
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import constant, lanes, summed
from simcore.jit.primitives import all_if, each, either, has, members, span
from strategies.learned import terms as t
from strategies.learned.layout import BLANK
from strategies.learned.position import reach_of
from strategies.learned.stakes import stake_row
from strategies.learned.tables import WITH_PAYABLE_TILE, Notes, Tables

MORALE = 1 << n.COUNT_MORALE | 1 << n.COUNT_MAXIMUM_MORALE
WATER = 1 << n.WATER
SPACES_TO_ACTIONS = n.COUNCIL_LEFT - t.ACTIONS.index("council left")
EVENT_OF_SPACE = constant(
    [
        *(space // n.HEXES for space in range(n.COUNCIL_LEFT)),
        *(n.ON_COUNCIL, n.ON_COUNCIL, n.ON_PURIFY, n.ON_TRADE, n.ON_EVACUATE, n.ON_SUPPLY),
        *[0] * 14,
    ]
)


@kernel
def packed(
    notes: Notes, own: int, second: int = BLANK, third: int = BLANK, gives: int = 0, takes: int = 0
) -> int:
    """`gives` and `takes` are bit sets of COUNTS, which become the rows for why they matter."""
    helped, hurt = lanes(notes.wants) & gives != 0, lanes(notes.needs) & takes != 0
    reasons = t.GIVES + helped | (t.TAKES + hurt) << t.TERM_BITS
    return own | second << t.TERM_BITS | third << 2 * t.TERM_BITS | reasons << 3 * t.TERM_BITS


@kernel
def answered(notes: Notes, own: int, second: int, event: int, gives: int, takes: int) -> int:
    """A move that sets off the triggers of an event."""
    return packed(notes, own, second, stake_row(notes.stakes[event]), gives | notes.answers[event], takes)


@kernel
def worker_things(workers: int) -> int:
    return workers << n.FIRST_WORKER_COUNT | (workers != 0) << n.COUNT_WORKERS


@kernel
def action_gives(table: Table, notes: Notes, action: int) -> int:
    if action == n.CONSTRUCT:
        return notes.buildable
    return worker_things(types_in(table.recruit_pool)) if action == n.RECRUIT else 1 << n.COUNT_BREAKTHROUGHS


@kernel
def trip(notes: Notes, own: int, item: int, eras: int, gives: int, takes: int) -> int:
    """Using an item that can shift the Focus to these Eras, if to any."""
    prospects = lanes(notes.eras) & eras != 0
    gives |= has(prospects, WITH_PAYABLE_TILE) << n.COUNT_TIME_TRAVEL
    return packed(notes, own, t.USED + item, t.PROSPECT + prospects, gives, takes)


@kernel
def using(table: Table, rules: Rules, tables: Tables, notes: Notes, own: int, item: int) -> int:
    eras = eras_back(table, 1, reach_of(rules, table.players[table.task.seat], item))
    eras &= all_if(rules.items[item].range > 0)
    return trip(notes, own, item, eras, tables.item_gives[item], tables.item_takes[item])


@kernel
def supplying(rules: Rules, player: Player, free: int) -> int:
    top = player.morale == board_of(rules, player).morale_steps
    return t.SUPPLYING + (min(summed(lanes(player.tired)), 5) * 2 + free) * 2 + top


@kernel
def note_space(notes: Notes, space: int, favoured: int, gives: int) -> None:
    action = space // n.HEXES if space < n.COUNCIL_LEFT else space - SPACES_TO_ACTIONS
    notes.space_owns[space], notes.space_gives[space] = action << 4 | favoured, gives


@kernel
def see_spaces(table: Table, rules: Rules, tables: Tables, notes: Notes) -> None:
    """Note what `common_space` needs. Doing so for all spaces is quicker than asking which one is meant."""
    player, full, copied = table.players[table.task.seat], full_actions(table), 0
    builders = earning_bonus(rules, player, rules.construct_discount_workers)
    for action in each(n.MINE):
        gives = action_gives(table, notes, action)
        copied |= gives & all_if(has(full, action))
        for place in each(n.HEXES):
            note_space(notes, action * n.HEXES + place, builders * (action == n.CONSTRUCT), gives)
    miners, ores = counting_as(player, rules.mine_motivated), types_in(table.mine_pool)
    for place in each(n.HEXES):
        note_space(notes, n.FIRST_MINE + place, miners, tables.option_gives[rules.mine_bonuses[place]] | ores)
    note_space(notes, n.COUNCIL_LEFT, 0, copied)
    note_space(notes, n.COUNCIL_RIGHT, 0, copied)
    note_space(notes, n.PURIFY, earning_bonus(rules, player, rules.purify_bonus_workers), WATER)
    traders = earning_bonus(rules, player, rules.trade_bonus_workers)
    note_space(notes, n.TRADE, traders, tables.item_gives[n.TRADE_ITEM])
    note_space(notes, n.EVACUATE, 0, 0)
    note_space(notes, n.SUPPLY, counting_as(player, board_of(rules, player).supply_motivated), MORALE)
    notes.tolled = (tolls(table, rules) > 0) & span(0, n.PURIFY) | 1 << n.SUPPLY
    notes.supplying = supplying(rules, player, 0)


@kernel
def best_stake(notes: Notes, events: int) -> int:
    best = 0
    for event in members(events):
        best = max(best, notes.stakes[event])
    return best


@kernel
def common_space(table: Table, rules: Rules, tables: Tables, notes: Notes, space: int) -> int:
    """A space of the Main board, or Supply."""
    capital, tile = space < n.CAPITAL_SPACES, table.tiles[min(space, n.CAPITAL_SPACES - 1)]
    second = either(space == n.SUPPLY, notes.supplying, t.SPACE + table.impact * n.SUPPLY + space)
    third = t.TILE + tile & all_if(capital)
    gives = notes.space_gives[space] | tables.option_gives[rules.tiles[tile].bonus] & all_if(capital)
    if notes.staked:
        event = EVENT_OF_SPACE[space]
        stake, gives = notes.stakes[event], gives | notes.answers[event]
        if event == n.ON_COUNCIL:
            stake += best_stake(notes, full_actions(table))
        if table.impact and capital:  # the tile has covered all that the space's row tells
            second = stake_row(stake)
        else:
            third = stake_row(stake)
    return packed(notes, notes.space_owns[space], second, third, gives, WATER * has(notes.tolled, space))


@kernel
def space_terms(table: Table, rules: Rules, tables: Tables, notes: Notes, space: int) -> int:
    if space < n.FIRST_SPOT:
        return common_space(table, rules, tables, notes, space)
    player = table.players[table.task.seat]
    if space >= n.FIRST_ANOMALY:
        takes = tables.item_takes[n.SEAL_ITEM] | 1 << n.COUNT_ANOMALIES | 1 << n.COUNT_SPOTS
        spot = space - n.FIRST_ANOMALY
        what = t.GIVEN_UP + player.spots[spot] if rules.variable_anomalies else t.SPOT + n.SPOTS + 1 + spot
        return answered(notes, t.SEAL << 4, what, n.ON_SEAL, 0, takes)
    item = player.spots[space - n.FIRST_SPOT]
    action = t.TRAVEL if rules.items[item].range else t.WORK
    return using(table, rules, tables, notes, action << 4 | motivated_on_own(rules, player, item), item)


@kernel
def own_row(space: int, worker: int, last: int) -> int:
    """From a space's terms, and the bit set of the types of which only one Worker is Active."""
    return t.PLACING + (space & 0xF0) + worker * 4 + has(last, worker) * 2 + has(space, worker)
