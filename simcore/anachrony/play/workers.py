"""Workers and Morale: who may go where, Supply and Force Workers."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Board, Rules
from simcore.anachrony.play.payments import pay_water
from simcore.anachrony.state import Moves, Player, Table
from simcore.anachrony.tasks import announce, then
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, lanes, lanes_of, put, summed
from simcore.jit.primitives import BitSet, bit, clear, has, span
from simcore.jit.record import Row


@kernel
def board_of(rules: Rules, player: Player) -> Board:
    return rules.paths[player.path].board


@kernel
def types_in(counts: Row[int]) -> BitSet:
    """The types of Worker, or of Resource, whose count is not zero."""
    return (lanes(counts) > 0) & span(0, 4)


@kernel
def counting_as(player: Player, wanted: BitSet) -> BitSet:
    """The types that count as one of the wanted: a Genius does, and so does Valerian's Scientist."""
    return wanted | player.wild if wanted else 0


@kernel
def earning_bonus(rules: Rules, player: Player, wanted: BitSet) -> BitSet:
    """The types that get a bonus meant for the wanted. A ruling says whether Valerian's Scientists do."""
    return counting_as(player, wanted) if rules.stand_in_bonuses or not wanted else wanted | bit(n.GENIUS)


@kernel
def busy(player: Player, fate: int) -> Lanes:
    """The placed Workers of each type that will meet this fate."""
    placed, first = player.busy, fate * 4
    return lanes_of(placed[first], placed[first + 1], placed[first + 2], placed[first + 3])


@kernel
def make_busy(player: Player, worker: int, motivated: BitSet, dies: bool = False) -> int:
    """Count a placed Worker under its fate at Clean up. Returns its place in `player.busy`."""
    fate = n.DIES if dies else n.MOTIVATED if has(motivated, worker) else n.TIRES
    player.busy[fate * 4 + worker] += 1
    return fate * 4 + worker


@kernel
def workforce(player: Player) -> Lanes:
    """The Workers of each type, wherever they are."""
    placed = busy(player, n.TIRES) + busy(player, n.MOTIVATED) + busy(player, n.DIES)
    return lanes(player.active) + lanes(player.tired) + placed


@kernel
def owned(player: Player, worker: int) -> int:
    return workforce(player)[worker]


@kernel
def worker_count(player: Player) -> int:
    return summed(workforce(player))


@kernel
def wake_tired(player: Player) -> None:
    put(player.active, lanes(player.active) + lanes(player.tired))
    clear(player.tired)


@kernel
def raise_morale(rules: Rules, player: Player) -> None:
    board = board_of(rules, player)
    if player.morale < board.morale_steps:
        player.morale += 1
    else:
        player.assets[n.VP] += board.morale_max_vp


@kernel
def supply_cost(rules: Rules, player: Player) -> int:
    water = board_of(rules, player).supply_water[player.morale]
    halvings = player.abilities[n.SUPPLY_HALVINGS]
    if halvings == 0:
        return water
    return (water + 1) // 2 if halvings == 1 else 0


@kernel
def supply(table: Table, rules: Rules, player: Player) -> None:
    player.supplied = True
    pay_water(player, supply_cost(rules, player))
    if player.abilities[n.SUPPLY_LEAVES_TIRED]:
        then(table, tasks.CHOOSE_SLEEPER, player, types_in(player.tired))
    wake_tired(player)
    raise_morale(rules, player)
    announce(table, player, n.ON_SUPPLY)


@kernel
def morale_after_force(rules: Rules, player: Player) -> int:
    return max(n.LOWEST_MORALE, player.morale - rules.force_morale)


@kernel
def force_costs_worker(player: Player) -> bool:
    """At the lowest Morale, Force Workers takes a Worker instead."""
    return player.morale == n.LOWEST_MORALE and not player.abilities[n.SAFE_FORCE]


@kernel
def force_workers(table: Table, rules: Rules, player: Player) -> None:
    player.forced = True
    wake_tired(player)
    if force_costs_worker(player):
        then(table, tasks.CHOOSE_LOSS, player, n.ANY_WORKER)
    player.morale = morale_after_force(rules, player)
    announce(table, player, n.ON_FORCE_WORKERS)


@kernel
def list_losses(player: Player, wanted: int, moves: Moves) -> None:
    types = n.EVERY_WORKER if wanted == n.ANY_WORKER else bit(wanted)
    m.offer_few(moves, m.LOSE_ACTIVE, types & types_in(player.active))
    m.offer_few(moves, m.LOSE_TIRED, types & types_in(player.tired))


@kernel
def note_stand_in(player: Player, worker: int, wanted: BitSet) -> None:
    """Count it as a use of the Leader when a Scientist is taken for a type that it is not."""
    standing_in = counting_as(player, wanted) & ~wanted & bit(n.SCIENTIST)
    player.leader_uses += has(standing_in, worker)
