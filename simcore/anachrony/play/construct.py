"""The Construct action."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Costs, Goods, Item, Rules, Spot
from simcore.anachrony.play.payments import (
    ORES,
    can_afford_build,
    covered,
    covered_but_for_water,
    has_workers_for,
    pay_goods,
    pay_workers,
    spendable_water,
    water_to_afford,
)
from simcore.anachrony.play.research import EVERY_SHAPE, return_breakthrough, shape_of
from simcore.anachrony.play.spots import (
    TOP_ROW,
    deck_of,
    empty_spots,
    is_building,
    is_forbidden,
    next_spot,
    next_spots,
    rows_with,
    superproject_spots,
    switch_on,
)
from simcore.anachrony.play.stacks import take_building
from simcore.anachrony.play.workers import board_of, earning_bonus
from simcore.anachrony.state import Game, Moves, Player, Table
from simcore.anachrony.tasks import announce, then
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, among, constant, greater, lanes, lanes_of, pick, put, where
from simcore.jit.primitives import BitSet, all_if, bit, bit_if, each, has, lowest, members, set_of, span
from simcore.jit.record import BLOCK

# Stacks are numbered as in `Table.offer`: a row's primary stack is `row`, and its secondary one `row + 4`.
ROW_OF_STACK = constant(stack % n.ROW_COUNT for stack in range(2 * n.ROW_COUNT))
STACKS_BY_ROW = constant([0, 4, 1, 5, 2, 6, 3, 7])  # the order in which builds are listed
STACKS_OF_FIRST_ROW = set_of(0, n.ROW_COUNT)


@kernel
def construct_tile(table: Table, space: int) -> int:
    """The tile under a Worker that constructs from this space. The World Council has none."""
    return table.tiles[space] if space < n.HEXES else n.NO_TILE


@kernel
def gets_discount(rules: Rules, player: Player, worker: int) -> bool:
    return has(earning_bonus(rules, player, rules.construct_discount_workers), worker)


@kernel
def free_discounts(rules: Rules, player: Player, worker: int, tile: int) -> int:
    """How many of Titanium, Uranium or Gold the player may take off a cost by choice."""
    from_worker = gets_discount(rules, player, worker) * rules.construct_any_discount
    return player.abilities[n.CONSTRUCT_DISCOUNT] + rules.tiles[tile].any_discount + from_worker


@kernel
def fixed_discount(rules: Rules, player: Player, worker: int, tile: int) -> Lanes:
    """The discounts that leave no choice."""
    earned = gets_discount(rules, player, worker)
    return lanes(rules.tiles[tile].discount) + where(all_if(earned), lanes(rules.construct_discount), 0)


@kernel
def bill_for(rules: Rules, player: Player, cost: Goods, worker: int, tile: int) -> Lanes:
    return greater(lanes(cost) - fixed_discount(rules, player, worker, tile), 0)


@kernel
def has_other_shapes(player: Player, shape: int) -> bool:
    """One Breakthrough of each other shape may stand in for the one that a Superproject names."""
    shapes = bit(shape)
    for other in each(n.SHAPE_COUNT):
        shapes |= bit_if(player.shapes[other] > 0, other)
    return shapes == EVERY_SHAPE


@kernel
def has_breakthroughs_for(player: Player, superproject: Item) -> bool:
    """A Superproject takes either so many of one shape, or one named Breakthrough."""
    by_shape = player.shapes[superproject.shape] >= superproject.shape_count
    own = player.breakthroughs[max(superproject.breakthrough, 0)] > 0
    by_name = own | has_other_shapes(player, superproject.shape)
    return by_shape & (by_name | (superproject.breakthrough == n.NONE))


@kernel
def can_build_superproject(
    table: Table, rules: Rules, player: Player, worker: int, tile: int, water: int, placed: int
) -> bool:
    """Whether the player may build the Superproject in Focus, and can pay for it."""
    item = table.superprojects[player.focus]
    if item == n.NONE or not has_breakthroughs_for(player, rules.items[item]):
        return False
    price = rules.options[rules.items[item].built].cost
    allowed = not is_forbidden(player, item) and superproject_spots(player) != 0
    if not (allowed and has_workers_for(player, price, placed)):
        return False
    bill = bill_for(rules, player, price.goods, worker, tile)
    discounts = free_discounts(rules, player, worker, tile)
    return can_afford_build(player, bill, water, discounts, player.abilities[n.CONSTRUCT_WATER])


@kernel
def open_stacks(table: Table, player: Player) -> BitSet:
    """The stacks that have a top building, unless a handicap forbids it."""
    tops, never = lanes(table.offer), player.handicap.forbidden
    forbidden = pick(lanes_of(never[0], never[1], never[2], never[3]), ROW_OF_STACK)
    cards = tops & n.DECK_SIZE - 1
    return (tops != n.NONE) & (forbidden >> cards & 1 == 0)  # `is_forbidden` for each top


@kernel
def priced_spot(player: Player, row: int) -> int:
    """A row's `next_spot`, or its last spot if it is full."""
    return row * n.COLUMNS + lowest(empty_spots(player) >> row * n.COLUMNS | bit(n.COLUMNS - 1))


@kernel
def spot_to_fill(rules: Rules, player: Player, row: int) -> Spot:
    """The costs printed on a row's `priced_spot`."""
    return board_of(rules, player).spots[priced_spot(player, row)]


@kernel
def spots_served_by(stacks: BitSet) -> BitSet:
    """All the spots of the rows to which these stacks belong."""
    spots = 0
    for row in each(n.ROW_COUNT):
        spots |= TOP_ROW << row * n.COLUMNS & all_if(stacks & STACKS_OF_FIRST_ROW << row != 0)
    return spots


@kernel
def water_for(rules: Rules, player: Player, costs: Costs, worker: int, tile: int) -> Lanes:
    """The Water that each cost takes after this Construct's discounts, or UNPAYABLE if other goods lack."""
    discount = fixed_discount(rules, player, worker, tile)
    discounts = free_discounts(rules, player, worker, tile)
    return water_to_afford(player, costs, discount, discounts, player.abilities[n.CONSTRUCT_WATER])


@kernel
def has_plain_prices(rules: Rules, player: Player) -> bool:
    """Whether, without a tile, the player's buildings cost what `Board.spot_prices` says."""
    abilities = player.abilities
    changes = abilities[n.CONSTRUCT_DISCOUNT] | abilities[n.CONSTRUCT_WATER] | abilities[n.CORE_WATER]
    return changes | rules.construct_any_discount == 0


@kernel
def payable_spots(rules: Rules, player: Player, worker: int, tile: int, water: int) -> BitSet:
    """Among others, the spots for which the player can pay with this Water, after the discounts."""
    board = board_of(rules, player)
    if rules.tiles[tile].cheaper or not has_plain_prices(rules, player):
        return water_for(rules, player, board.spot_costs, worker, tile) <= water
    spots = covered_but_for_water(board.spot_prices, player) & covered(
        board.spot_prices, n.WATER, max(water, 0)
    )
    return spots >> BLOCK * gets_discount(rules, player, worker) & all_if(water >= 0)


@kernel
def buildable_stacks(
    table: Table, rules: Rules, player: Player, worker: int, tile: int, water: int
) -> BitSet:
    """The stacks whose top building may be taken, for a row whose next spot can be paid for."""
    rows = rows_with(next_spots(player) & payable_spots(rules, player, worker, tile, water))
    return open_stacks(table, player) & (rows | rows << n.ROW_COUNT)


@kernel
def can_construct(
    table: Table, rules: Rules, player: Player, worker: int, tile: int, water: int, placed: int
) -> bool:
    if buildable_stacks(table, rules, player, worker, tile, water):
        return True
    return can_build_superproject(table, rules, player, worker, tile, water, placed)


@kernel
def list_builds(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    worker, tile, water = table.task.worker, table.task.tile, spendable_water(player)
    only_superproject = table.task.subject
    if not only_superproject:
        stacks = buildable_stacks(table, rules, player, worker, tile, water)
        builds = m.moves_of(m.BUILD, pick(lanes(table.offer), STACKS_BY_ROW), 0)
        m.offer_lanes(moves, builds, among(STACKS_BY_ROW, stacks))
    if can_build_superproject(table, rules, player, worker, tile, water, n.NO_WORKER):
        m.offer(moves, m.BUILD, table.superprojects[player.focus])


@kernel
def begin_build(table: Table, rules: Rules, player: Player, item: int) -> None:
    """Write the bill on the table. The player then chooses discounts, and `pay_bill` takes the rest."""
    worker, tile = table.task.worker, table.task.tile
    if is_building(item):
        cost = spot_to_fill(rules, player, deck_of(item)).cost
    else:
        cost = rules.options[rules.items[item].built].cost.goods
    put(table.bill, bill_for(rules, player, cost, worker, tile))
    then(table, tasks.CHOOSE_DISCOUNT, player, count=free_discounts(rules, player, worker, tile))
    if player.abilities[n.CONSTRUCT_WATER]:
        then(table, tasks.CHOOSE_DISCOUNT, player, 1, player.abilities[n.CONSTRUCT_WATER])
    then(table, tasks.PAY_BILL, player, item, tile=tile)
    announce(table, player, n.ON_CONSTRUCT)


@kernel
def list_discounts(table: Table, player: Player, moves: Moves) -> None:
    """A discount, or a swap for Water, may go only where the rest of the bill can then be paid."""
    bill, water = lanes(table.bill), spendable_water(player)
    swapping, left = table.task.subject, table.task.count - 1
    discounts = 0 if swapping else left
    swaps = left if swapping else player.abilities[n.CONSTRUCT_WATER]
    for resource in members((bill > 0) & (ORES | bit(n.ANY))):
        rest = where(bit(resource), bill - 1, where(bit(n.WATER), bill + swapping, bill))
        if can_afford_build(player, rest, water, discounts, swaps):
            m.offer(moves, m.SWAP if swapping else m.DISCOUNT, resource)
    if swapping and can_afford_build(player, bill, water, 0, 0):
        m.offer(moves, m.SKIP)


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
        list_of_shape(player, lowest(EVERY_SHAPE & ~bit(superproject.shape)), moves)


@kernel
def spend_breakthrough(table: Table, rules: Rules, player: Player, breakthrough: int) -> None:
    shape = shape_of(breakthrough)
    return_breakthrough(table, player, breakthrough)
    if table.task.kind == tasks.CHOOSE_BREAKTHROUGH:
        own_shape = rules.items[table.task.subject].shape
        if shape != own_shape:  # the first of a pair: the third shape is still to be paid
            then(table, tasks.CHOOSE_OF_SHAPE, player, lowest(~(bit(own_shape) | bit(shape))))


@kernel
def note_build(table: Table, player: Player, item: int) -> None:
    player.built_items[player.build_count] = item
    player.built_eras[player.build_count] = table.era
    player.build_count += 1


@kernel
def put_on_board(table: Table, rules: Rules, player: Player, item: int, spot: int) -> None:
    player.spots[spot] = item
    player.occupied |= span(spot, spot + (1 if is_building(item) else 2))
    switch_on(rules, player, spot)
    note_build(table, player, item)
    if rules.items[item].built:
        then(table, tasks.RECEIVE, player, rules.items[item].built, optional=True)


@kernel
def finish_building(game: Game, rules: Rules, player: Player, item: int) -> None:
    spot = next_spot(player, deck_of(item))
    take_building(game, rules, item)
    player.buildings[deck_of(item)] += 1
    player.assets[n.VP] += rules.tiles[game.table.task.tile].spot_vp[spot % n.COLUMNS]
    put_on_board(game.table, rules, player, item, spot)


@kernel
def finish_superproject(table: Table, rules: Rules, player: Player, spot: int) -> None:
    table.superprojects[player.focus] = n.NONE
    player.superprojects += 1
    player.assets[n.VP] += rules.tiles[table.task.tile].superproject_vp
    put_on_board(table, rules, player, table.task.subject, spot)
