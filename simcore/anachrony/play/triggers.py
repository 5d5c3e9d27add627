"""Cards' triggers. A rule `announce`s an event, and the player's cards answer it one place after another."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Bundle, Rules, Trigger
from simcore.anachrony.play.effects import receive
from simcore.anachrony.play.evacuation import complete_sets, has_all
from simcore.anachrony.play.items import can_use, use_item
from simcore.anachrony.play.paradoxes import risks_anomaly
from simcore.anachrony.play.payments import can_pay, pay_goods, pay_workers, spendable_water
from simcore.anachrony.play.spots import is_covered
from simcore.anachrony.state import Moves, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.primitives import has

# The places of a player's triggers, in the order in which they answer. The spots follow.
SHORT_FORMS, BOARD, LEADER_USE, LEADER, FIRST_SPOT = range(5)
PLACE_COUNT = FIRST_SPOT + n.SPOTS


@kernel
def card_at(player: Player, place: int) -> int:
    """The item that works in a place from BOARD on, or NONE."""
    if place == BOARD:
        return n.FIRST_BOARD + player.path
    if place < FIRST_SPOT:
        return n.NONE if player.handicap.no_leader else player.leader
    return n.NONE if is_covered(player, place - FIRST_SPOT) else player.spots[place - FIRST_SPOT]


@kernel
def trigger_at(rules: Rules, player: Player, place: int, event: int) -> int:
    if place == SHORT_FORMS:
        return rules.short_forms[event]
    item = card_at(player, place)
    if item == n.NONE:
        return 0
    if place == LEADER_USE:
        return rules.triggers_of[item].own_use * (event == n.ON_CLEAN_UP)
    return rules.triggers_of[item].by_event[event]


@kernel
def times_due(rules: Rules, player: Player, trigger: Trigger) -> int:
    """How many times a trigger would come now."""
    if trigger.ability != n.NONE:
        return player.abilities[trigger.ability]
    if player.spent & trigger.mark or not has_all(rules, player, trigger.requires):
        return 0
    if trigger.per.length == 0:
        return 1
    return min(max(complete_sets(rules, player, trigger.per) - trigger.beyond, 0), trigger.at_most)


@kernel
def chain_length(table: Table) -> int:
    """How many triggers are under way, one within another."""
    length = 0
    for depth in range(table.depth):
        length += table.stack[depth].kind == tasks.MORE_TRIGGERS
    return length


@kernel
def answer_event(table: Table, rules: Rules, player: Player) -> None:
    """Begin the player's next trigger, and come back for the others when it is done."""
    event, table.fired = table.task.subject, 0
    if rules.events and chain_length(table) >= n.MAX_CHAIN:
        return
    for place in range(table.task.count - 1, PLACE_COUNT if has(rules.events, event) else LEADER):
        number = trigger_at(rules, player, place, event)
        times = times_due(rules, player, rules.triggers[number]) if number else 0
        if times:
            table.fired = number
            begin(table, rules, player, number, times)
            then(table, tasks.MORE_TRIGGERS, player, event, place + 2)
            return


@kernel
def begin(table: Table, rules: Rules, player: Player, number: int, times: int) -> None:
    trigger = rules.triggers[number]
    if not trigger.asks:
        note_use(rules, player, trigger)
        carry_out(table, rules, player, trigger, times)
    elif may_accept(table, rules, player, trigger):
        then(table, tasks.CHOOSE_TRIGGER, player, number, times, optional=True)
    else:
        decline(table, player, trigger)


@kernel
def may_accept(table: Table, rules: Rules, player: Player, trigger: Trigger) -> bool:
    if trigger.own_use:
        return can_use(table, rules, player, rules.items[trigger.item], n.NO_WORKER, n.NO_WORKER, 0)
    option = rules.options[trigger.option]
    paradoxes = option.gain.counts[n.GAIN_PARADOX]
    if paradoxes and player.handicap.no_anomaly_risk and risks_anomaly(table, rules, player, paradoxes, 0):
        return False
    return can_pay(player, option.cost, spendable_water(player))


@kernel
def list_trigger(table: Table, rules: Rules, player: Player, moves: Moves) -> None:
    trigger = rules.triggers[table.task.subject]
    m.offer_if(moves, may_accept(table, rules, player, trigger), m.USE, trigger.item, m.LEADER_SPOT)


@kernel
def note_use(rules: Rules, player: Player, trigger: Trigger) -> None:
    player.spent |= trigger.mark
    if trigger.ability == n.NONE:
        player.leader_uses += trigger.item == player.leader
    elif not (trigger.declinable or player.handicap.no_leader):
        player.leader_uses += rules.items[player.leader].abilities[trigger.ability] > 0


@kernel
def accept(table: Table, rules: Rules, player: Player, number: int) -> None:
    trigger = rules.triggers[number]
    note_use(rules, player, trigger)
    if trigger.own_use:
        player.leader_used = True
        use_item(table, rules, player, trigger.item, n.NO_WORKER)
    else:
        pay_goods(table, player, rules.options[trigger.option].cost.goods)
        pay_workers(table, player, rules.options[trigger.option].cost)
        then(table, tasks.TRIGGERED, player, number)


@kernel
def decline(table: Table, player: Player, trigger: Trigger) -> None:
    if trigger.has_otherwise:
        player.spent |= trigger.mark
        lose(table, player, trigger.otherwise, 1)


@kernel
def carry_out(table: Table, rules: Rules, player: Player, trigger: Trigger, times: int) -> None:
    depth = table.depth
    lose(table, player, trigger.loss, times)
    if trigger.declinable:
        ores = rules.options[trigger.option].gain.goods[n.ANY]
        then(table, tasks.CHOOSE_GAIN, player, count=ores * times, optional=True)
    elif table.depth == depth:  # the loss left nothing to choose, so the gain need not wait
        receive(table, rules, player, trigger.option, times, optional=not trigger.asks)
    else:
        then(table, tasks.RECEIVE, player, trigger.option, times, optional=not trigger.asks)


@kernel
def lose(table: Table, player: Player, loss: Bundle, times: int) -> None:
    """Take as much of a loss as there is. A decision that finds nothing to take is dropped."""
    for good in range(n.ANY):
        player.assets[good] = max(player.assets[good] - loss.goods[good] * times, 0)
    player.powered = max(player.powered - loss.counts[n.GAIN_EXOSUIT] * times, 0)
    player.morale = max(player.morale - loss.counts[n.GAIN_MORALE] * times, n.LOWEST_MORALE)
    then(table, tasks.CHOOSE_PAYMENT, player, count=loss.goods[n.ANY] * times)
    for worker in range(n.ANY_WORKER + 1):
        then(table, tasks.CHOOSE_LOSS, player, worker, loss.counts[worker] * times)
