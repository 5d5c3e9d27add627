"""Using a card, and other actions that turn a cost into a gain."""

from . import costs, gains, timeline
from .decisions import ask
from .words import times


def affordable_options(game, player, options, worker):
    return {
        f"option {number}": option
        for number, option in enumerate(options, 1)
        if _is_open(game, player, option, worker)
    }


def _is_open(game, player, option, worker):
    cost, gain = option
    if gains.NEED_A_TARGET.isdisjoint(gain):
        return costs.can_pay(player, cost)
    return any(gains.obtainable(game, poorer, gain, worker) for poorer in costs.after_paying(player, cost))


def exchange(game, player, option, worker=None):
    yield from costs.pay(game, player, option[0])
    yield from gains.receive(game, player, option[1], worker)


def _ways(game, player, item, worker):
    """By move: a cost and a gain, and how many times the cost is paid."""
    if item.range and game.era == 1:
        return {}
    if item.scaling == "none":
        return {
            name: (option, 1)
            for name, option in affordable_options(game, player, item.options, worker).items()
        }
    cost, gain = item.options[0]
    scaled = {
        count: (times(cost, count), times(gain, count) if item.scaling == "cost and gain" else gain)
        for count in range(1, game.era)
    }
    return {
        f"times {count}": (option, count)
        for count, option in scaled.items()
        if _is_open(game, player, option, worker)
    }


def usable(game, player, item, worker=None):
    if worker and not worker.among(item.workers):
        return False
    if not all(gains.NEED_A_TARGET.isdisjoint(gain) for _, gain in item.options):
        player = player.suppose()
        player.used = player.used | {item.key}
    return bool(_ways(game, player, item, worker))


def use(game, player, item, worker=None):
    game.exercise.note(item, "used")
    option, count = yield from ask(player, _ways(game, player, item, worker))
    if len(option[1]) > 1 and not gains.NEED_A_TARGET.isdisjoint(option[1]):
        game.exercise.rule("more beside an action")
    if item.range:  # the reach is worked out once, whatever the gain or a trip sets off
        reach = item.range * count
        nearest = count if item.scaling == "cost and gain" else 1
        eras = timeline.eras_in_reach(game, player, nearest, reach, item.row == "power_plant")
    yield from exchange(game, player, option, worker)
    for _ in range(item.trips if item.range else 0):
        yield from timeline.travel(game, player, eras, reach)


def settle_retrieval(game, player, item, worker):
    game.qualifies(player, worker, item.workers)
    worker.motivated = game.qualifies(player, worker, item.motivated)
    worker.dies = item.dies


def copyable(game, player, worker):
    for owner in game.players:
        for item in owner.working:
            copies = any("copy" in gain for _, gain in item.options)
            if item.use == "worker" and not copies and usable(game, player, item, worker):
                yield item


def copy(game, player, worker):
    item = yield from ask(player, {f"copy {item.key}": item for item in copyable(game, player, worker)})
    if not item:
        return False
    if worker:
        settle_retrieval(game, player, item, worker)
    yield from use(game, player, item, worker)
    return True
