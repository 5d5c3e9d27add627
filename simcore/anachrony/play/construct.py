"""The Construct action."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.play.payments import (
    EXACT_GOODS,
    ORES,
    has_workers_for,
    ore,
    ores_in,
    pay_goods,
    pay_workers,
    spendable_water,
)
from simcore.anachrony.play.research import return_breakthrough
from simcore.anachrony.play.spots import is_building, is_forbidden, next_spot, superproject_spots, switch_on
from simcore.anachrony.play.stacks import take_building
from simcore.anachrony.play.workers import board_of, counting_as, earning_bonus, types_in
from simcore.anachrony.rules import Goods, Item, Rules, Spot
from simcore.anachrony.state import Game, Moves, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.primitives import assign, exceeding, has, less, lowest, members, plus, present

UNPAYABLE = 1 << 30
EVERY_SHAPE = (1 << n.SHAPE_COUNT) - 1


@kernel
def gets_discount(rules: Rules, player: Player, worker: int) -> bool:
    return has(earning_bonus(rules, player, rules.construct_discount_workers), worker)


@kernel
def free_discounts(rules: Rules, player: Player, worker: int, tile: int) -> int:
    """How many of Titanium, Uranium or Gold the player may take off a cost by choice."""
    from_worker = gets_discount(rules, player, worker) * rules.construct_any_discount
    return player.abilities[n.CONSTRUCT_DISCOUNT] + rules.tiles[tile].any_discount + from_worker


@kernel
def covers_bill(player: Player, bill: Goods, discounts: int) -> bool:
    """Whether all but the Water of a bill can be paid, with so many discounts still to choose."""
    lacking = exceeding(bill, player.assets) & EXACT_GOODS
    if discounts | bill[n.ANY] == 0:
        return lacking == 0
    within = (lacking & ~ORES == 0) & (ore(less(bill, player.assets)) <= discounts)
    return within & (ore(bill) + bill[n.ANY] - discounts <= ore(player.assets))


@kernel
def bill_for(rules: Rules, player: Player, cost: Goods, worker: int, tile: int, bill: Goods) -> None:
    """Fill in a cost less the discounts that leave no choice."""
    earned = gets_discount(rules, player, worker)
    assign(bill, less(cost, plus(rules.tiles[tile].discount, rules.construct_discount, earned)))


@kernel
def water_needed(rules: Rules, player: Player, cost: Goods, worker: int, tile: int) -> int:
    """The Water in a cost after discounts, or UNPAYABLE if the rest cannot be paid."""
    bill = plus(cost, cost, 0)
    bill_for(rules, player, cost, worker, tile, bill)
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
    stacks = 0
    for stack in range(2 * n.ROW_COUNT):
        item, forbidden = table.offer[stack], player.handicap.forbidden[stack % n.ROW_COUNT]
        stacks |= ((item != n.NONE) & (not has(forbidden, item % n.DECK_SIZE))) << stack
    return stacks


@kernel
def spot_to_fill(rules: Rules, player: Player, row: int) -> Spot:
    """A row's leftmost empty spot, or its last one if it is full."""
    column = lowest(~player.occupied >> row * n.COLUMNS | 1 << n.COLUMNS - 1)
    return board_of(rules, player).spots[row * n.COLUMNS + column]


@kernel
def open_rows(player: Player, stacks: int) -> int:
    """The bit set of the rows that have an empty spot, and a building on one of these stacks."""
    rows = 0
    for row in range(n.ROW_COUNT):
        rows |= (~player.occupied >> row * n.COLUMNS & 0b111 != 0) << row
    return rows & (stacks | stacks >> n.ROW_COUNT)


@kernel
def payable_rows(rules: Rules, player: Player, rows: int, worker: int, tile: int, water: int) -> int:
    payable = 0
    for row in range(n.ROW_COUNT):
        payable |= (
            water_needed(rules, player, spot_to_fill(rules, player, row).cost, worker, tile) <= water
        ) << row
    return rows & payable


@kernel
def can_construct(
    table: Table, rules: Rules, player: Player, worker: int, tile: int, water: int, placed: int
) -> bool:
    if payable_rows(rules, player, open_rows(player, open_stacks(table, player)), worker, tile, water):
        return True
    return superproject_water(rules, player, table.superprojects[player.focus], worker, tile, placed) <= water


@kernel
def least_water(rules: Rules, player: Player, rows: int, worker: int) -> int:
    """The least Water with which a building of these rows can be had without a tile, or UNPAYABLE."""
    least = int(UNPAYABLE)  # so that numba does not take it for a constant
    for row in range(n.ROW_COUNT):
        water = water_needed(rules, player, spot_to_fill(rules, player, row).cost, worker, n.NO_TILE)
        least = min(least, water if has(rows, row) else UNPAYABLE)
    return least


@kernel
def constructors(
    table: Table, rules: Rules, player: Player, tile: int, water: int, plain: int, discounted: int
) -> int:
    """The Active Workers that could construct, given `least_water` without and with the discount."""
    workers = types_in(player.active) & counting_as(player, rules.action_workers[n.CONSTRUCT])
    favoured = earning_bonus(rules, player, rules.construct_discount_workers)
    able = workers * (plain <= water) | workers & favoured * (discounted <= water)
    item = table.superprojects[player.focus]
    superproject = (item != n.NONE) & has_breakthroughs_for(player, rules.items[max(item, 0)])
    cheaper = present(rules.tiles[tile].discount) | rules.tiles[tile].any_discount != 0
    for worker in members(workers & ~able * (superproject | cheaper)):
        able |= can_construct(table, rules, player, worker, tile, water, worker) << worker
    return able


@kernel
def list_builds(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    worker, tile, water = table.task.worker, table.task.tile, spendable_water(player)
    if not table.task.subject:
        stacks = open_stacks(table, player)
        rows = payable_rows(rules, player, open_rows(player, stacks), worker, tile, water)
        for row in range(n.ROW_COUNT):
            for stack in range(row, row + 2 * n.ROW_COUNT, n.ROW_COUNT):
                m.offer_if(moves, has(rows, row) & has(stacks, stack), m.BUILD, table.offer[stack])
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
    bill_for(rules, player, cost, worker, tile, table.bill)
    then(table, tasks.CHOOSE_DISCOUNT, player, count=free_discounts(rules, player, worker, tile))
    then(table, tasks.PAY_BILL, player, item, tile=tile)


@kernel
def list_discounts(table: Table, player: Player, moves: Moves) -> None:
    for resource in members(ores_in(table.bill) | (table.bill[n.ANY] > 0) << n.ANY):
        bill = plus(table.bill, table.bill, 0)
        bill[resource] -= 1
        if covers_bill(player, bill, table.task.count - 1):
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
