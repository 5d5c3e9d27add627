"""Cards that answer what their owner does."""

from contextlib import contextmanager

from . import costs, gains, items
from .decisions import choose
from .player import SPOTS
from .words import GOODS, ORES, times

DEEPEST = 8
MOST_OF_AN_EFFECT = 99


def fire_for_all(game, event):
    for player in game.turn_order():
        yield from fire(game, player, event)


def fire(game, player, event):
    """Let each of the player's cards answer, as it stands when its turn comes."""
    if event == "mine":
        yield from _mine_extra(game, player)
    if event == "clean_up":
        _find_ores(game, player)
    yield from _answer(game, player, player.side, event)
    if event == "clean_up" and player.leader.use == "clean_up":
        yield from _offer_leader(game, player)
    yield from _answer(game, player, player.leader, event)
    for spot in SPOTS:
        if card := player.uppermost(spot):
            yield from _answer(game, player, card, event)


@contextmanager
def _one_deeper(game):
    game.depth += 1
    yield
    game.depth -= 1


# Short forms


def _mine_extra(game, player):
    for _ in range(player.abilities["mine_extra"]):
        ore = yield from choose(player, "gain", ORES, skippable=True)
        if not ore:
            break
        player.goods[ore] += 1
        game.exercise.ability(player, "mine_extra")


def _find_ores(game, player):
    for _ in range(player.abilities["clean_up_finds"]):
        game.exercise.ability(player, "clean_up_finds")
        gains.find_ore(game, player)


def _offer_leader(game, player):
    leader = player.leader
    if items.usable(game, player, leader) and (yield from choose(player, "use", [leader.key], True)):
        with _one_deeper(game):
            yield from items.use(game, player, leader)


# One trigger


def _answer(game, player, card, event):
    trigger = card.triggers.get(event)
    if not trigger:
        return
    if trigger in player.spent:
        game.exercise.rule(f"limit {trigger.limit} reached")
    elif not player.has(trigger.needs):
        game.exercise.rule("if not met")
    elif game.depth == DEEPEST:
        game.exercise.rule("trigger too deep")
    elif sets := _sets(game, player, trigger):
        with _one_deeper(game):
            yield from _resolve(game, player, card, trigger, sets)


def _sets(game, player, trigger):
    if not trigger.per:
        return 1
    found = player.sets_of(trigger.per)
    if found and trigger.beyond:
        game.exercise.rule("sets dropped by beyond")
    if found - trigger.beyond > trigger.at_most:
        game.exercise.rule("sets dropped by at_most")
    terms = (*trigger.gain.items(), *trigger.lose.items())
    room = [MOST_OF_AN_EFFECT // count for noun, count in terms if noun not in GOODS]
    return max(0, min(found - trigger.beyond, trigger.at_most, *room))


def _resolve(game, player, card, trigger, sets):
    if not trigger.cost:
        yield from _take_and_give(game, player, card, trigger, sets)
        return
    for _ in range(sets):
        if not (yield from _agrees_to_pay(player, card, trigger.cost)):
            if trigger.otherwise:
                game.exercise.rule("otherwise")
                _use_up(player, trigger)
                yield from costs.lose(player, trigger.otherwise)
            return
        yield from costs.pay(game, player, trigger.cost)
        yield from _take_and_give(game, player, card, trigger, 1)


def _take_and_give(game, player, card, trigger, sets):
    game.exercise.trigger(card, trigger, game.depth)
    _use_up(player, trigger)
    yield from costs.lose(player, times(trigger.lose, sets))
    yield from gains.receive(game, player, times(trigger.gain, sets), optional=not trigger.cost)


def _use_up(player, trigger):
    if trigger.limit != "none":
        player.spent.add(trigger)


def _agrees_to_pay(player, card, cost):
    name = "board" if card is player.side else card.key
    return costs.can_pay(player, cost) and (yield from choose(player, "use", [name], skippable=True))
