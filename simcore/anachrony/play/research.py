"""The Research action."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.draws import roll
from simcore.anachrony.play.payments import pay_water, spendable_water
from simcore.anachrony.state import ICON_DIE, SHAPE_DIE, Game, Moves, Player, Table
from simcore.anachrony.tasks import announce, then
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, Numbers, lanes_of
from simcore.jit.primitives import BitSet, bit, lowest, set_of, span

EVERY_SHAPE, EVERY_ICON = span(0, n.SHAPE_COUNT), span(0, n.ICON_COUNT)
EVERY_BREAKTHROUGH = span(0, n.BREAKTHROUGH_KINDS)
OF_FIRST_ICON = set_of(*range(0, n.BREAKTHROUGH_KINDS, n.ICON_COUNT))


@kernel
def shape_of(breakthrough: int) -> int:
    return breakthrough // n.ICON_COUNT


@kernel
def of_shape(shape: Numbers) -> Numbers:
    """The bit set of the Breakthroughs of a shape."""
    return EVERY_ICON << shape * n.ICON_COUNT


@kernel
def of_icon(icon: int) -> BitSet:
    return EVERY_BREAKTHROUGH if icon == n.WILD_ICON else OF_FIRST_ICON << icon


@kernel
def shape_counts(player: Player) -> Lanes:
    return lanes_of(player.shapes[0], player.shapes[1], player.shapes[2], 0)


@kernel
def shown(table: Table) -> BitSet:
    """The Breakthroughs in the supply that the dice show."""
    return table.breakthroughs_left & of_shape(table.shape_die) & of_icon(table.icon_die)


@kernel
def may_set_both_dice(rules: Rules, player: Player, tile: int, water: int) -> bool:
    able = (player.abilities[n.SECOND_DIE] > 0) & (water >= rules.second_die_water)
    return able | rules.tiles[tile].second_die


@kernel
def list_dice(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    if table.breakthroughs_left == 0:
        return
    m.offer_each(moves, m.SET_SHAPE, EVERY_SHAPE)
    m.offer_each(moves, m.SET_ICON, EVERY_ICON)
    if may_set_both_dice(rules, player, table.task.tile, spendable_water(player)):
        m.offer_each(moves, m.SET_BOTH, table.breakthroughs_left)


@kernel
def list_rerolls(table: Table, moves: Moves) -> None:
    """Only a die that can help is rerolled, so that no player can reroll for ever."""
    shape_helps = table.breakthroughs_left & of_icon(table.icon_die) != 0
    icon_helps = table.breakthroughs_left & of_shape(table.shape_die) != 0
    if shape_helps or not icon_helps:
        m.offer(moves, m.REROLL_SHAPE)
    if icon_helps or not shape_helps:
        m.offer(moves, m.REROLL_ICON)


@kernel
def take_breakthrough(table: Table, player: Player, breakthrough: int) -> None:
    player.breakthroughs[breakthrough] += 1
    player.shapes[shape_of(breakthrough)] += 1
    table.breakthroughs[breakthrough] -= 1
    if table.breakthroughs[breakthrough] == 0:
        table.breakthroughs_left &= ~bit(breakthrough)


@kernel
def discover(table: Table, player: Player, breakthrough: int) -> None:
    """The end of a Research."""
    take_breakthrough(table, player, breakthrough)
    announce(table, player, n.ON_RESEARCH)


@kernel
def return_breakthrough(table: Table, player: Player, breakthrough: int) -> None:
    player.breakthroughs[breakthrough] -= 1
    player.shapes[shape_of(breakthrough)] -= 1
    table.breakthroughs[breakthrough] += 1
    table.breakthroughs_left |= bit(breakthrough)


@kernel
def set_both_dice(table: Table, rules: Rules, player: Player, breakthrough: int) -> None:
    if not rules.tiles[table.task.tile].second_die:
        pay_water(player, rules.second_die_water)
    discover(table, player, breakthrough)


@kernel
def read_dice(table: Table, player: Player) -> None:
    if shown(table) == 0:
        then(table, tasks.CHOOSE_REROLL, player)
    elif table.icon_die == n.WILD_ICON:
        then(table, tasks.CHOOSE_ICON, player)
    else:
        discover(table, player, lowest(shown(table)))


@kernel
def roll_shape(game: Game, rules: Rules, player: Player, icon: int) -> None:
    game.table.icon_die = icon
    game.table.shape_die = roll(game, rules.shape_die, SHAPE_DIE, player.seat)
    read_dice(game.table, player)


@kernel
def roll_icon(game: Game, rules: Rules, player: Player, shape: int) -> None:
    game.table.shape_die = shape
    game.table.icon_die = roll(game, rules.icon_die, ICON_DIE, player.seat)
    read_dice(game.table, player)
