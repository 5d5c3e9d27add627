"""The Recruit action."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.workers import counting_as, types_in
from simcore.anachrony.state import Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.primitives import has

BONUSES = n.EVERY_WORKER & ~(1 << n.GENIUS)


@kernel
def recruitable(table: Table, rules: Rules, player: Player, worker: int) -> int:
    """The bit set of the Workers in the pool that this Worker may recruit."""
    pool = types_in(table.recruit_pool)
    if worker == n.NO_WORKER or has(counting_as(player, rules.genius_recruiters), worker):
        return pool
    return pool & ~(1 << n.GENIUS)


@kernel
def recruiters(table: Table, rules: Rules, player: Player) -> int:
    """The bit set of the Workers that may Recruit, and find somebody."""
    pool = types_in(table.recruit_pool)
    finders = n.EVERY_WORKER * (pool & BONUSES != 0) | counting_as(player, rules.genius_recruiters) * (
        pool != 0
    )
    return finders & counting_as(player, rules.action_workers[n.RECRUIT])


@kernel
def recruit(table: Table, rules: Rules, player: Player, worker: int) -> None:
    table.recruit_pool[worker] -= 1
    player.active[worker] += 1
    bonuses = 1 + rules.tiles[table.task.tile].extra_bonuses
    if worker == n.GENIUS:
        then(table, tasks.CHOOSE_BONUS, player, count=bonuses)
    else:
        then(table, tasks.RECEIVE, player, rules.recruit_bonuses[worker], bonuses)
