"""What the player could build, and what is lacking for it. Each bill has a lane."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.construct import (
    fixed_discount,
    free_discounts,
    has_breakthroughs_for,
    open_stacks,
    priced_spot,
)
from simcore.anachrony.play.spots import empty_spots, rows_with, superproject_spots
from simcore.anachrony.play.workers import earning_bonus, types_in
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    EIGHT,
    Lanes,
    among,
    greater,
    lanes,
    lanes_of,
    least,
    lesser,
    pick,
    put,
    put_block,
    united,
    where,
)
from simcore.jit.primitives import all_if, assign, bit_if, each, either, has, members, span
from strategies.learned import inputs as i
from strategies.learned.layout import BLANK
from strategies.learned.tables import (
    BILL_BITS,
    FOR_BUILDING,
    FOR_CONDITION,
    FOR_NEEDED_ROW,
    FOR_PROJECT,
    WITH_PAYABLE_PROJECT,
    WITH_PROJECT,
    Notes,
    Tables,
)

ANY_BUILDING = 1 << n.COUNT_BUILDINGS | 1 << n.COUNT_SPOTS
ANY_PROJECT = 1 << n.COUNT_SUPERPROJECTS | 1 << n.COUNT_SPOTS
COUNTED_GOODS = (1 << n.VP) - 1
AMOUNT = (1 << BILL_BITS) - 1

# What `weighed` tells of a bill: | lack: 24 and up | Water lacking: 16-23 | goods spent: 8-13 | short: 0-5 |
SPENT, THIRST, LACK = 8, 16, 24


@kernel
def weighed(bills: Lanes, notes: Notes, discounts: int) -> Lanes:
    """The goods that each bill is short of, or would use up; and how many but Water lack after discounts."""
    exact, goods = bills * 0, bills * 0
    ores, neutronium, water = bills >> n.VP * BILL_BITS, bills * 0, bills * 0
    for good in each(n.VP):
        cost, held = bills >> good * BILL_BITS & AMOUNT, notes.means[good]
        missing = cost - held
        goods |= where(missing > 0, bills * 0 + (1 << good), 0)
        goods |= where(cost >= max(held, 1), bills * 0 + (1 << SPENT + good), 0)
        exact += greater(missing, 0) * (good != n.WATER)
        ores += missing * (good < n.NEUTRONIUM)
        neutronium += missing * (good == n.NEUTRONIUM)
        water += missing * (good == n.WATER)
    lack = greater(greater(greater(exact, ores) - discounts, neutronium), 0)
    return goods | greater(water, 0) << THIRST | lack << LACK


@kernel
def next_bill(tables: Tables, player: Player, row: int) -> int:
    return tables.spot_bills[player.path * n.SPOTS + priced_spot(player, row)]


@kernel
def see_offer(table: Table, tables: Tables, player: Player, discounts: int, notes: Notes) -> None:
    seen, stacks = notes.seen, open_stacks(table, player)
    possible = (stacks | stacks >> n.ROW_COUNT) & rows_with(empty_spots(player))
    needed = notes.wants[FOR_CONDITION] >> n.FIRST_ROW_COUNT & span(0, n.ROW_COUNT)
    bills = lanes_of(
        next_bill(tables, player, 0),
        next_bill(tables, player, 1),
        next_bill(tables, player, 2),
        next_bill(tables, player, 3),
    )
    found = where(possible, weighed(bills, notes, discounts), 0)
    lacks = where(possible, lesser(found >> LACK, i.MOST_LACK - 1), i.MOST_LACK)
    thirsts, short = found >> THIRST & 0xFF, found & COUNTED_GOODS
    goods = found & span(0, THIRST)
    cared = where(lacks == 0, goods, where(lacks == 1, short, 0)) | where(needed, goods << THIRST, 0)
    cares, payable = united(cared), (lacks | thirsts) == 0
    notes.wants[FOR_BUILDING] = seen[i.SHORT_OF] = cares & COUNTED_GOODS
    notes.needs[FOR_BUILDING] = cares >> SPENT & COUNTED_GOODS
    notes.wants[FOR_NEEDED_ROW] = seen[i.NEEDED_ROW_SHORT_OF] = cares >> THIRST & COUNTED_GOODS
    notes.needs[FOR_NEEDED_ROW] = cares >> THIRST + SPENT
    put_block(seen, i.ROW_LACKS, lacks)
    put_block(seen, i.ROW_THIRSTS, thirsts)
    offer = lanes(table.offer)
    rows = where(payable * 0x11, offer + i.PAYABLE, offer + i.ON_OFFER)
    put_block(seen, i.OFFER, where(stacks, rows, BLANK))
    seen[i.LEAST_LACK] = least(lacks)
    last_needed = needed & ~(needed >> 1 | needed >> 2 | needed >> 3)
    seen[i.NEEDED_ROW_LACK] = united(where(last_needed, lacks + 1, 0)) - 1
    notes.buildable = payable << n.FIRST_ROW_COUNT | ANY_BUILDING * (payable != 0)


@kernel
def researched_projects(rules: Rules, player: Player, notes: Notes) -> int:
    """The bit set of the Superprojects whose Breakthroughs the player has. It seldom has to be found anew."""
    if (lanes(player.breakthroughs) != lanes(notes.breakthroughs)) or not notes.knows_projects:
        assign(notes.breakthroughs, player.breakthroughs)
        notes.knows_projects, notes.researched = True, 0
        for card in members(rules.decks[n.SUPERPROJECT_DECK].cards):
            notes.researched |= bit_if(
                has_breakthroughs_for(player, rules.items[n.FIRST_SUPERPROJECT + card]), card
            )
    return notes.researched


@kernel
def see_project(notes: Notes, which: int, found: int) -> None:
    notes.seen[i.PROJECTS + which], notes.seen[i.PROJECT_LACKS + which] = found & 0xFFFF, found >> 16 & 0xFF


@kernel
def see_projects(
    table: Table, tables: Tables, player: Player, researched_cards: int, discounts: int, notes: Notes
) -> None:
    """Those of the next Era and the seven before it. Each has a lane."""
    first = max(table.era - 6, 0)
    items = pick(lanes(table.superprojects), EIGHT + first)
    cards, forbidden = items & n.DECK_SIZE - 1, player.handicap.forbidden[n.SUPERPROJECT_DECK]
    present, coming = 1 << player.focus >> first, 2 << table.era >> first
    there = (notes.in_range >> first | present | coming) & all_if(superproject_spots(player) != 0)
    there &= (items != n.NONE) & ~among(cards, forbidden)
    researched = there & among(cards, researched_cards)
    found = weighed(pick(lanes(tables.project_bills), cards), notes, discounts)
    lacks = lesser((found >> LACK) + (found >> n.WATER & 1), i.MOST_LACK)
    cared = where(lacks <= 2, found, where(lacks == 3, found & COUNTED_GOODS, 0))
    cares, payable = united(where(researched, cared, 0)), (researched & (lacks == 0)) << first
    notes.wants[FOR_PROJECT] = notes.seen[i.PROJECT_SHORT_OF] = cares & COUNTED_GOODS
    notes.needs[FOR_PROJECT] = cares >> SPENT & COUNTED_GOODS
    put_block(notes.project_lacks, first, lacks)
    notes.eras[WITH_PROJECT], notes.eras[WITH_PAYABLE_PROJECT] = researched << first, payable
    notes.buildable |= ANY_PROJECT * has(payable, player.focus)

    # Of those in the past, the nearest to hand is seen, and of equals the latest.
    states = i.MOST_LACK + 1
    rows = where(
        researched, items + (i.WITHIN_REACH | 2 * states << 16), items + (i.OUT_OF_REACH | states << 16)
    )
    rows = where(there, rows + (lacks << 16), BLANK)
    distances = where(researched, lacks, lacks + i.MOST_LACK) << 27 | 7 - EIGHT << 24
    see_project(notes, 0, united(where(present, rows, 0)))
    see_project(notes, 1, united(where(coming, rows, 0)))
    see_project(notes, 2, least(where(there & ~present & ~coming, distances | rows, 15 << 27)))


@kernel
def see_builds(table: Table, rules: Rules, tables: Tables, player: Player, notes: Notes) -> None:
    """Costs are those for the Worker who is building, or else for the best one who is Active."""
    favoured = types_in(player.active) & earning_bonus(rules, player, rules.construct_discount_workers)
    building = table.task.kind == tasks.CHOOSE_BUILD
    worker = either(building, table.task.worker, either(favoured != 0, n.GENIUS, n.NO_WORKER))
    tile = either(building, table.task.tile, n.NO_TILE)
    put(notes.means, lanes(player.assets) + fixed_discount(rules, player, worker, tile))
    discounts = free_discounts(rules, player, worker, tile)
    see_offer(table, tables, player, discounts, notes)
    see_projects(table, tables, player, researched_projects(rules, player, notes), discounts, notes)
