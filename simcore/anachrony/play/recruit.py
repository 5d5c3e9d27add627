"""The Recruit action."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.workers import counting_as, types_in
from simcore.anachrony.state import Player, Table
from simcore.anachrony.tasks import announce, then
from simcore.jit import kernel
from simcore.jit.primitives import BitSet, all_if, bit, has

ORDINARY_WORKERS = n.EVERY_WORKER & ~bit(n.GENIUS)


@kernel
def recruitable(table: Table, rules: Rules, player: Player, worker: int) -> BitSet:
    """The Workers in the pool that this Worker may recruit."""
    pool = types_in(table.recruit_pool)
    if worker == n.NO_WORKER or has(counting_as(player, rules.genius_recruiters), worker):
        return pool
    return pool & ORDINARY_WORKERS


@kernel
def recruiters(table: Table, rules: Rules, player: Player) -> BitSet:
    """The Workers that may Recruit, and for which somebody is `recruitable`."""
    pool, able = types_in(table.recruit_pool), counting_as(player, rules.action_workers[n.RECRUIT])
    finding_genius = counting_as(player, rules.genius_recruiters) & all_if(has(pool, n.GENIUS))
    return able & (all_if(pool & ORDINARY_WORKERS != 0) | finding_genius)


@kernel
def recruit(table: Table, rules: Rules, player: Player, worker: int) -> None:
    table.recruit_pool[worker] -= 1
    player.active[worker] += 1
    bonuses = 1 + rules.tiles[table.task.tile].extra_bonuses
    if worker == n.GENIUS:
        then(table, tasks.CHOOSE_BONUS, player, count=bonuses)
    else:
        then(table, tasks.RECEIVE, player, rules.recruit_bonuses[worker], bonuses)
    announce(table, player, n.ON_RECRUIT)
