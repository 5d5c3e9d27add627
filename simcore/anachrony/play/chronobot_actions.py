"""What each of the Chronobot's actions does. Those that can fail return whether they were carried out."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import open_hexes
from simcore.anachrony.play.construct import note_build
from simcore.anachrony.play.draws import roll
from simcore.anachrony.play.payments import ore
from simcore.anachrony.play.research import of_shape, return_breakthrough, take_breakthrough
from simcore.anachrony.play.stacks import take_building
from simcore.anachrony.play.workers import types_in
from simcore.anachrony.state import SHAPE_DIE, Game, Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, among, constant, summed, where
from simcore.jit.primitives import BitSet, bit, lowest, members, size, span
from simcore.jit.record import Row

FULL_SET = span(0, 4)

# Its orders of preference, best first.
WORKER_ORDER = constant([n.GENIUS, n.ADMINISTRATOR, n.ENGINEER, n.SCIENTIST])
MINING_ORDER = constant([n.NEUTRONIUM, n.URANIUM, n.GOLD, n.TITANIUM])
APPEALS = constant([8, 4, 2, 1])


@kernel
def appeal(resources: BitSet) -> int:
    """A rank for some Resources, in which each outweighs all that come after it in MINING_ORDER."""
    return summed(where(among(MINING_ORDER, resources), APPEALS, 0))


@kernel
def favourite(order: Lanes, kinds: BitSet, held: BitSet) -> int:
    """The first of some kinds that is not held yet, or else the first of them. NONE if there are none."""
    wanted = kinds & ~held if kinds & ~held else kinds
    return order[lowest(among(order, wanted))] if wanted else n.NONE


@kernel
def cash_in(bot: Player, counts: Row[int], vp: int) -> None:
    """It discards a full set of the four Workers or Resources for VP."""
    if types_in(counts) == FULL_SET:
        for kind in range(4):
            counts[kind] -= 1
        bot.assets[n.VP] += vp


@kernel
def outscores(rules: Rules, item: int, other: int) -> bool:
    return item != n.NONE and (other == n.NONE or rules.items[item].vp > rules.items[other].vp)


@kernel
def build(game: Game, rules: Rules, bot: Player, row: int) -> bool:
    primary, secondary = game.table.offer[row], game.table.offer[n.ROW_COUNT + row]
    item = primary if outscores(rules, primary, secondary) else secondary
    if item == n.NONE or bot.buildings[row] >= rules.chronobot.most_buildings:
        return False
    take_building(game, rules, item)
    bot.buildings[row] += 1
    note_build(game.table, bot, item)
    return True


@kernel
def build_superproject(table: Table, rules: Rules, bot: Player) -> bool:
    best, shape = 1, 0
    for era in range(2, table.era + 1):
        if outscores(rules, table.superprojects[era], table.superprojects[best]):
            best = era
    for other in range(1, n.SHAPE_COUNT):
        if bot.shapes[other] > bot.shapes[shape]:
            shape = other
    item = table.superprojects[best]
    if item == n.NONE or bot.shapes[shape] == 0 or bot.superprojects >= rules.chronobot.most_superprojects:
        return False
    breakthrough = shape * n.ICON_COUNT
    while bot.breakthroughs[breakthrough] == 0:
        breakthrough += 1
    return_breakthrough(table, bot, breakthrough)
    table.superprojects[best] = n.NONE
    bot.superprojects += 1
    note_build(table, bot, item)
    return True


@kernel
def recruit(table: Table, rules: Rules, bot: Player, workers: BitSet) -> bool:
    worker = favourite(WORKER_ORDER, types_in(table.recruit_pool) & workers, types_in(bot.active))
    if worker == n.NONE:
        return False
    table.recruit_pool[worker] -= 1
    bot.active[worker] += 1
    bot.assets[n.VP] += rules.chronobot.recruit_vp
    cash_in(bot, bot.active, rules.chronobot.worker_set_vp)
    return True


@kernel
def research(game: Game, rules: Rules, bot: Player) -> bool:
    table = game.table
    left = table.breakthroughs_left & of_shape(roll(game, rules.shape_die, SHAPE_DIE, bot.seat))
    if left == 0:
        return False
    commonest = lowest(left)
    for breakthrough in members(left):
        if table.breakthroughs[breakthrough] > table.breakthroughs[commonest]:
            commonest = breakthrough
    take_breakthrough(table, bot, commonest)
    return True


@kernel
def mine(table: Table, rules: Rules, bot: Player) -> int:
    """Take what the best of the free Mine hexes gives. Returns that hex."""
    held, pool = types_in(bot.assets), types_in(table.mine_pool)
    best, best_appeal, best_pick = n.NONE, -1, n.NONE
    for space in members(open_hexes(table, n.MINE)):
        gains = types_in(rules.options[rules.mine_bonuses[space - n.FIRST_MINE]].gain.goods)
        pick = favourite(MINING_ORDER, pool, held | gains)
        if pick != n.NONE:
            gains |= bit(pick)
        if appeal(gains & ~held) > best_appeal:
            best, best_appeal, best_pick = space, appeal(gains & ~held), pick
    if best_pick != n.NONE:
        table.mine_pool[best_pick] -= 1
        bot.assets[best_pick] += 1
    for resource in range(n.RESOURCES):
        bot.assets[resource] += rules.options[rules.mine_bonuses[best - n.FIRST_MINE]].gain.goods[resource]
    cash_in(bot, bot.assets, rules.chronobot.resource_set_vp)
    return best


@kernel
def take_warp_tile(table: Table, bot: Player) -> bool:
    """Take a Warp tile back from the past Era where it has most, the oldest on a tie."""
    best = 0
    for era in range(1, table.era):
        if size(bot.warps[era]) > size(bot.warps[best]):
            best = era
    if best:
        tile = lowest(bot.warps[best])
        bot.warps[best] &= ~bit(tile)
        bot.borrowed &= ~bit(tile)
    return best != 0


@kernel
def time_travel(table: Table, rules: Rules, bot: Player) -> bool:
    if not take_warp_tile(table, bot):
        return False
    bot.time_travel = min(bot.time_travel + 1, rules.chronobot.time_travel_steps)
    return True


@kernel
def commonest_ore(bot: Player) -> int:
    best = n.GOLD if bot.assets[n.GOLD] > bot.assets[n.TITANIUM] else n.TITANIUM
    return n.URANIUM if bot.assets[n.URANIUM] > bot.assets[best] else best


@kernel
def remove_anomaly(bot: Player) -> bool:
    if bot.anomalies == 0 or ore(bot.assets) + 2 * bot.assets[n.NEUTRONIUM] < 2:
        return False
    if 2 * bot.assets[n.NEUTRONIUM] > bot.assets[commonest_ore(bot)]:
        bot.assets[n.NEUTRONIUM] -= 1
    else:
        for _ in range(2):
            resource = commonest_ore(bot)
            bot.assets[resource] -= 1
    bot.anomalies -= 1
    bot.anomalies_sealed += 1
    return True
