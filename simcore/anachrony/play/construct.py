"""The Construct action."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Costs, Goods, Item, Rules, Spot
from simcore.anachrony.play.payments import (
    EXACT_GOODS,
    ORES,
    asked,
    has_workers_for,
    ore,
    ores_in,
    pay_goods,
    pay_workers,
    spendable_water,
)
from simcore.anachrony.play.research import return_breakthrough
from simcore.anachrony.play.spots import (
    ALL_SPOTS,
    FIRST_COLUMN,
    LAST_COLUMN,
    is_building,
    is_forbidden,
    next_spot,
    superproject_spots,
    switch_on,
)
from simcore.anachrony.play.stacks import take_building
from simcore.anachrony.play.workers import board_of, counting_as, earning_bonus, types_in
from simcore.anachrony.state import Game, Moves, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, constant, greater, lanes, lanes_of, least, pick, put, summed, where
from simcore.jit.primitives import each, has, lowest, members
from simcore.jit.record import BLOCK

UNPAYABLE = 1 << 30
EVERY_SHAPE = (1 << n.SHAPE_COUNT) - 1
NOTHING = constant([0] * BLOCK)
ROW_OF_STACK = constant(stack % n.ROW_COUNT for stack in range(2 * n.ROW_COUNT))
STACKS_BY_ROW = constant(stack for row in range(n.ROW_COUNT) for stack in (row, row + n.ROW_COUNT))
SPOTS_OF_ROW = constant(0b111 << row * n.COLUMNS for row in range(n.ROW_COUNT))
STACKS_OF_SPOT = constant(0x11 << spot // n.COLUMNS if spot < n.SPOTS else 0 for spot in range(BLOCK))


@kernel
def gets_discount(rules: Rules, player: Player, worker: int) -> bool:
    return has(earning_bonus(rules, player, rules.construct_discount_workers), worker)


@kernel
def free_discounts(rules: Rules, player: Player, worker: int, tile: int) -> int:
    """How many of Titanium, Uranium or Gold the player may take off a cost by choice."""
    from_worker = gets_discount(rules, player, worker) * rules.construct_any_discount
    return player.abilities[n.CONSTRUCT_DISCOUNT] + rules.tiles[tile].any_discount + from_worker


@kernel
def covers_bill(player: Player, bill: Lanes, discounts: int) -> bool:
    """Whether all but the Water of a bill can be paid, with so many discounts still to choose."""
    lacking = bill - lanes(player.assets)
    if discounts | bill[n.ANY] == 0:
        return (lacking > 0) & EXACT_GOODS == 0
    within = ((lacking > 0) & EXACT_GOODS & ~ORES == 0) & (
        summed(where(ORES, greater(lacking, 0), 0)) <= discounts
    )
    return within & (summed(where(ORES, lacking, 0)) + bill[n.ANY] <= discounts)


@kernel
def fixed_discount(rules: Rules, player: Player, worker: int, tile: int) -> Lanes:
    """The discounts that leave no choice."""
    earned = gets_discount(rules, player, worker)
    return lanes(rules.tiles[tile].discount) + where(-earned, lanes(rules.construct_discount), 0)


@kernel
def bill_for(rules: Rules, player: Player, cost: Goods, worker: int, tile: int) -> Lanes:
    return greater(lanes(cost) - fixed_discount(rules, player, worker, tile), 0)


@kernel
def water_needed(rules: Rules, player: Player, cost: Goods, worker: int, tile: int) -> int:
    """The Water in a cost after discounts, or UNPAYABLE if the rest cannot be paid."""
    bill = bill_for(rules, player, cost, worker, tile)
    return (
        bill[n.WATER] if covers_bill(player, bill, free_discounts(rules, player, worker, tile)) else UNPAYABLE
    )


@kernel
def has_other_shapes(player: Player, shape: int) -> bool:
    held = (player.shapes[0] > 0) | (player.shapes[1] > 0) << 1 | (player.shapes[2] > 0) << 2
    return held | 1 << shape == EVERY_SHAPE


@kernel
def has_breakthroughs_for(player: Player, superproject: Item) -> bool:
    by_shape = player.shapes[superproject.shape] >= superproject.shape_count
    own = player.breakthroughs[max(superproject.breakthrough, 0)] > 0
    by_name = own | has_other_shapes(player, superproject.shape)
    return by_shape & (by_name | (superproject.breakthrough == n.NONE))


@kernel
def superproject_water(rules: Rules, player: Player, item: int, worker: int, tile: int, placed: int) -> int:
    """The Water that a Superproject would take, or UNPAYABLE. `placed` is a Worker about to leave Active."""
    if item == n.NONE or not has_breakthroughs_for(player, rules.items[item]):
        return UNPAYABLE
    price = rules.options[rules.items[item].built].cost
    if (
        is_forbidden(player, item)
        or not superproject_spots(player)
        or not has_workers_for(player, price, placed)
    ):
        return UNPAYABLE
    return water_needed(rules, player, price.goods, worker, tile)


@kernel
def open_stacks(table: Table, player: Player) -> int:
    """The bit set of the stacks whose top building the player may take."""
    tops, never = lanes(table.offer), player.handicap.forbidden
    forbidden = pick(lanes_of(never[0], never[1], never[2], never[3]), ROW_OF_STACK)
    return (tops != n.NONE) & (forbidden >> (tops & n.DECK_SIZE - 1) & 1 == 0)


@kernel
def spot_to_fill(rules: Rules, player: Player, row: int) -> Spot:
    """A row's leftmost empty spot, or its last one if it is full."""
    column = lowest(~player.occupied >> row * n.COLUMNS | 1 << n.COLUMNS - 1)
    return board_of(rules, player).spots[row * n.COLUMNS + column]


@kernel
def rows_with(spots: int) -> int:
    return SPOTS_OF_ROW & spots != 0


@kernel
def spots_to_fill(player: Player) -> int:
    """The leftmost empty spot of each row."""
    empty = ALL_SPOTS & ~player.occupied
    return empty & ~(empty << 1 & ~FIRST_COLUMN) & ~(empty << 2 & LAST_COLUMN)


@kernel
def on_offer_for(stacks: int) -> int:
    """The spots of the rows that have a building on one of these stacks."""
    return STACKS_OF_SPOT & stacks != 0


@kernel
def water_for(rules: Rules, player: Player, costs: Costs, worker: int, tile: int) -> Lanes:
    """As `water_needed`, for sixteen costs."""
    goods, discount = player.assets, fixed_discount(rules, player, worker, tile)
    ores, lacking, choices = asked(costs, n.ANY), NOTHING, free_discounts(rules, player, worker, tile)
    for good in each(n.NEUTRONIUM):
        bill = greater(asked(costs, good) - discount[good], 0)
        ores += bill
        lacking += greater(bill - goods[good], 0)
    payable, means = (lacking <= choices) & (ores <= ore(goods) + choices), lanes(goods) + discount
    payable &= asked(costs, n.NEUTRONIUM) <= means[n.NEUTRONIUM]
    payable &= (asked(costs, n.ENERGY) <= means[n.ENERGY]) & (asked(costs, n.VP) <= means[n.VP])
    return where(payable, greater(asked(costs, n.WATER) - discount[n.WATER], 0), UNPAYABLE)


@kernel
def spot_water(rules: Rules, player: Player, worker: int, tile: int) -> Lanes:
    return water_for(rules, player, board_of(rules, player).spot_costs, worker, tile)


@kernel
def payable_rows(rules: Rules, player: Player, stacks: int, worker: int, tile: int, water: int) -> int:
    """The rows in which a building from these stacks can be paid for."""
    return rows_with(
        spots_to_fill(player) & on_offer_for(stacks) & (spot_water(rules, player, worker, tile) <= water)
    )


@kernel
def can_construct(
    table: Table, rules: Rules, player: Player, worker: int, tile: int, water: int, placed: int
) -> bool:
    if payable_rows(rules, player, open_stacks(table, player), worker, tile, water):
        return True
    return superproject_water(rules, player, table.superprojects[player.focus], worker, tile, placed) <= water


@kernel
def constructors(table: Table, rules: Rules, player: Player, spaces: int, water: Lanes) -> Lanes:
    """For some spaces, each with the Water left after its toll, the Active Workers that could construct."""
    workers = types_in(player.active) & counting_as(player, rules.action_workers[n.CONSTRUCT])
    favoured = workers & earning_bonus(rules, player, rules.construct_discount_workers)
    able, discounted = NOTHING, spot_water(rules, player, n.GENIUS, n.NO_TILE)
    spots = spots_to_fill(player) & (discounted <= spendable_water(player))
    if spots:
        spots &= on_offer_for(open_stacks(table, player))
        plain = least(where(spots, spot_water(rules, player, n.NO_WORKER, n.NO_TILE), UNPAYABLE))
        able = where(water >= least(where(spots, discounted, UNPAYABLE)), favoured, NOTHING)
        able = where(water >= plain, workers, able)

    item, tiles = table.superprojects[player.focus], rules.tiles
    superproject = (item != n.NONE) & has_breakthroughs_for(player, rules.items[max(item, 0)])
    cheaper = (
        tiles[table.tiles[0]].cheaper
        | tiles[table.tiles[1]].cheaper << 1
        | tiles[table.tiles[2]].cheaper << 2
    )
    for space in members(spaces & (able != workers) & (cheaper | -superproject)):
        tile, found = table.tiles[space] if space < n.HEXES else n.NO_TILE, able[space]
        for worker in members(workers & ~found):
            found |= can_construct(table, rules, player, worker, tile, water[space], worker) << worker
        able = where(1 << space, found, able)
    return able


@kernel
def list_builds(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    worker, tile, water = table.task.worker, table.task.tile, spendable_water(player)
    if not table.task.subject:
        stacks = open_stacks(table, player)
        rows = payable_rows(rules, player, stacks, worker, tile, water)
        stacks &= rows | rows << n.ROW_COUNT
        builds = m.BUILD + pick(lanes(table.offer), STACKS_BY_ROW) * m.move_of(0, 1)
        m.offer_lanes(moves, builds, stacks >> STACKS_BY_ROW & 1 != 0)
    item = table.superprojects[player.focus]
    if superproject_water(rules, player, item, worker, tile, n.NO_WORKER) <= water:
        m.offer(moves, m.BUILD, item)


@kernel
def begin_build(table: Table, rules: Rules, player: Player, item: int) -> None:
    worker, tile = table.task.worker, table.task.tile
    if is_building(item):
        cost = spot_to_fill(rules, player, item // n.DECK_SIZE).cost
    else:
        cost = rules.options[rules.items[item].built].cost.goods
    put(table.bill, bill_for(rules, player, cost, worker, tile))
    then(table, tasks.CHOOSE_DISCOUNT, player, count=free_discounts(rules, player, worker, tile))
    then(table, tasks.PAY_BILL, player, item, tile=tile)


@kernel
def list_discounts(table: Table, player: Player, moves: Moves) -> None:
    for resource in members(ores_in(table.bill) | (table.bill[n.ANY] > 0) << n.ANY):
        bill = lanes(table.bill)
        if covers_bill(player, where(1 << resource, bill - 1, bill), table.task.count - 1):
            m.offer(moves, m.DISCOUNT, resource)


@kernel
def pay_bill(table: Table, rules: Rules, player: Player, item: int) -> None:
    pay_goods(table, player, table.bill)
    if is_building(item):
        then(table, tasks.FINISH_BUILDING, player, item, tile=table.task.tile)
        return
    superproject = rules.items[item]
    pay_workers(table, player, rules.options[superproject.built].cost)
    if superproject.breakthrough == n.NONE:
        then(table, tasks.CHOOSE_OF_SHAPE, player, superproject.shape, superproject.shape_count)
    else:
        then(table, tasks.CHOOSE_BREAKTHROUGH, player, item)
    then(table, tasks.CHOOSE_SUPERPROJECT_SPOT, player, item, tile=table.task.tile)


@kernel
def list_of_shape(player: Player, shape: int, moves: Moves) -> None:
    for breakthrough in range(shape * n.ICON_COUNT, (shape + 1) * n.ICON_COUNT):
        m.offer_if(moves, player.breakthroughs[breakthrough] > 0, m.SPEND, breakthrough)


@kernel
def list_breakthroughs(player: Player, superproject: Item, moves: Moves) -> None:
    """The Superproject's own Breakthrough, or the first of the pair that stands in for it."""
    if player.breakthroughs[superproject.breakthrough]:
        m.offer(moves, m.SPEND, superproject.breakthrough)
    if has_other_shapes(player, superproject.shape):
        list_of_shape(player, lowest(EVERY_SHAPE & ~(1 << superproject.shape)), moves)


@kernel
def spend_breakthrough(table: Table, rules: Rules, player: Player, breakthrough: int) -> None:
    shape = breakthrough // n.ICON_COUNT
    return_breakthrough(table, player, breakthrough)
    if table.task.kind == tasks.CHOOSE_BREAKTHROUGH:
        own_shape = rules.items[table.task.subject].shape
        if shape != own_shape:
            then(table, tasks.CHOOSE_OF_SHAPE, player, lowest(EVERY_SHAPE & ~(1 << own_shape | 1 << shape)))


@kernel
def note_build(table: Table, player: Player, item: int) -> None:
    player.built_items[player.build_count] = item
    player.built_eras[player.build_count] = table.era
    player.build_count += 1


@kernel
def put_on_board(table: Table, rules: Rules, player: Player, item: int, spot: int) -> None:
    player.spots[spot] = item
    player.occupied |= (0b1 if is_building(item) else 0b11) << spot
    switch_on(rules, player, spot)
    note_build(table, player, item)
    if rules.items[item].built:
        then(table, tasks.RECEIVE, player, rules.items[item].built, optional=True)


@kernel
def finish_building(game: Game, rules: Rules, player: Player, item: int) -> None:
    spot = next_spot(player, item // n.DECK_SIZE)
    take_building(game, rules, item)
    player.buildings[item // n.DECK_SIZE] += 1
    player.assets[n.VP] += rules.tiles[game.table.task.tile].spot_vp[spot % n.COLUMNS]
    put_on_board(game.table, rules, player, item, spot)


@kernel
def finish_superproject(table: Table, rules: Rules, player: Player, spot: int) -> None:
    table.superprojects[player.focus] = n.NONE
    player.superprojects += 1
    player.assets[n.VP] += rules.tiles[table.task.tile].superproject_vp
    put_on_board(table, rules, player, table.task.subject, spot)
