"""Gains: goods, and every other kind of effect."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.capital import EVERY_ACTION
from simcore.anachrony.play.draws import next_key, note
from simcore.anachrony.play.paradoxes import add_paradoxes, suffer_anomaly
from simcore.anachrony.play.payments import add_goods
from simcore.anachrony.play.power_up import gain_exosuits
from simcore.anachrony.play.workers import raise_morale, wake_tired
from simcore.anachrony.state import FIND, Game, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.primitives import members
from simcore.runtime.chance import below


@kernel
def receive(
    table: Table,
    rules: Rules,
    player: Player,
    option: int,
    times: int = 1,
    worker: int = n.NO_WORKER,
    optional: bool = False,
) -> None:
    """Take an option's gain: its goods now, and its other effects as tasks."""
    gain = rules.options[option].gain
    add_goods(player, gain.goods, times)
    then(table, tasks.CHOOSE_GAIN, player, count=gain.goods[n.ANY] * times)
    for effect in members(gain.kinds):
        then(table, tasks.EFFECT, player, effect, gain.counts[effect] * times, worker, optional=optional)


@kernel
def take_effect(game: Game, rules: Rules, player: Player) -> None:
    table, task = game.table, game.table.task
    effect, count = task.subject, task.count
    if effect < n.ANY_WORKER:
        player.active[effect] += count
    elif effect == n.GAIN_EXOSUIT:
        gain_exosuits(rules, player, count)
    elif effect == n.GAIN_MORALE:
        for _ in range(count):
            raise_morale(rules, player)
    elif effect == n.WAKE:
        wake_tired(player)
    elif effect == n.CLONE:
        player.tired[task.worker] += count
    elif effect == n.RANDOM_ORE:
        for _ in range(count):
            player.assets[note(game, FIND, player.seat, below(next_key(game, FIND, player.seat), 3))] += 1
    elif effect == n.GAIN_PARADOX:
        if add_paradoxes(rules, player, count):
            suffer_anomaly(table, rules, player)
    elif effect == n.HIRE:
        ask(table, player, tasks.CHOOSE_HIRE)
    elif effect == n.REMOVE_PARADOX:
        ask(table, player, tasks.CHOOSE_REMOVAL)
    elif effect == n.RETURN_WARP:
        ask(table, player, tasks.CHOOSE_RETURN)
    elif effect == n.DO_RESEARCH:
        ask(table, player, tasks.CHOOSE_DIE)
    elif effect == n.DO_RECRUIT:
        ask(table, player, tasks.CHOOSE_RECRUIT)
    elif effect == n.DO_CONSTRUCT:
        ask(table, player, tasks.CHOOSE_BUILD)
    elif effect == n.DO_SUPERPROJECT:
        ask(table, player, tasks.CHOOSE_BUILD, 1)
    elif effect == n.DO_CAPITAL_ACTION:
        ask(table, player, tasks.CHOOSE_ACTION, EVERY_ACTION)
    elif effect == n.DO_COPY:
        ask(table, player, tasks.CHOOSE_COPY)
    else:
        ask(table, player, tasks.CHOOSE_PLACEMENT, effect)


@kernel
def ask(table: Table, player: Player, decision: int, subject: int = 0) -> None:
    """Schedule the decision that carries out the current effect. A hire can never be skipped."""
    task = table.task
    optional = task.optional and decision != tasks.CHOOSE_HIRE
    then(table, decision, player, subject, task.count, task.worker, optional=optional)
