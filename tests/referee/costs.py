"""Whether a cost can be paid, paying it, and losses."""

from .decisions import ask, choose
from .words import GOODS, ORES, WORKERS


def _in_full(player, cost):
    """The cost with the Water that its Energy Cores take."""
    extra = cost.get("energy core", 0) * player.abilities["core_water"]
    return cost | {"water": cost.get("water", 0) + extra} if extra else cost


def can_pay(player, cost, any_less=0):
    """`any_less` is a number of Titanium, Uranium, Gold or "any" that the player may still strike out."""
    goods = player.goods
    ores_due = ores_short = workers_due = 0
    for noun, count in _in_full(player, cost).items():
        if noun in ORES:
            ores_due += count
            ores_short += max(0, count - goods[noun])
        elif noun == "any":
            ores_due += count
        elif noun == "water":
            if count > goods["water"] + player.saving:
                return False
        elif noun in GOODS:
            if count > goods[noun]:
                return False
        else:
            workers_due += count
            if noun != "worker" and count > player.active[noun] + player.tired[noun]:
                return False
    if workers_due and workers_due > sum(player.active.values()) + sum(player.tired.values()):
        return False
    ores_held = goods["titanium"] + goods["uranium"] + goods["gold"]
    return ores_short <= any_less and ores_due - any_less <= ores_held


def _pay_fixed(player, cost):
    cost = _in_full(player, cost)
    saved = min(player.saving, cost.get("water", 0))
    player.saving -= saved
    player.goods["water"] += saved
    for noun, count in cost.items():
        if noun in GOODS:
            player.goods[noun] -= count
    return saved


def _open_terms(cost):
    return [noun for noun in ("any", *WORKERS, "worker") for _ in range(cost.get(noun, 0))]


def _sources(player, term):
    """The moves that settle one term, each with the pile and the noun that it takes from."""
    if term == "any":
        return {f"pay {ore}": ("goods", ore) for ore in ORES if player.goods[ore]}
    return {
        f"lose {column} {kind}": (column, kind)
        for column in ("active", "tired")
        for kind in WORKERS
        if term in (kind, "worker") and getattr(player, column)[kind]
    }


def pay(game, player, cost):
    if cost.get("energy core"):
        game.exercise.ability(player, "core_water")
    if _pay_fixed(player, cost):
        game.exercise.ability(player, "water_saving")
    yield from _choose_what_goes(player, cost)


def lose(player, loss):
    """Take as much of a loss as there is."""
    for good in GOODS:
        player.goods[good] = max(0, player.goods[good] - loss.get(good, 0))
    player.powered = max(0, player.powered - loss.get("exosuit", 0))
    player.morale = max(1, player.morale - loss.get("morale", 0))
    yield from _choose_what_goes(player, loss)


def _choose_what_goes(player, cost):
    for term in _open_terms(cost):
        if sources := _sources(player, term):
            pile, noun = yield from ask(player, sources)
            getattr(player, pile)[noun] -= 1


def after_paying(player, cost):
    """Each way in which the player could stand after paying; none if the cost is too high."""
    if not cost:
        yield player
    elif can_pay(player, cost):
        twin = player.suppose()
        _pay_fixed(twin, cost)
        yield from _settle(twin, _open_terms(cost), set())


def _settle(player, terms, seen):
    if not terms:
        yield player
        return
    for pile, noun in _sources(player, terms[0]).values():
        twin = player.suppose()
        getattr(twin, pile)[noun] -= 1
        holdings = (*twin.goods.values(), *twin.active.values(), *twin.tired.values())
        if holdings not in seen:
            seen.add(holdings)
            yield from _settle(twin, terms[1:], seen)


def water(count):
    return {"water": count} if count else {}


def reduced(cost, discount):
    """The cost less the fixed part of a discount."""
    return {
        noun: count if noun == "any" else max(0, count - discount.get(noun, 0))
        for noun, count in cost.items()
    }


def _with_water(cost, count):
    return cost | {"water": cost.get("water", 0) + count}


def can_build(player, cost, any_less, swaps):
    """`can_pay`, where Water may also stand in for so many ores."""
    return any(can_pay(player, _with_water(cost, count), any_less + count) for count in range(swaps + 1))


def _one_ore_less(cost):
    return {noun: cost | {noun: cost[noun] - 1} for noun in (*ORES, "any") if cost.get(noun)}


def strike_out(player, cost, any_less):
    """Let the player use each free choice of discount, and return what is left to pay."""
    swaps = player.abilities["construct_water"]
    for left in reversed(range(any_less)):
        cheaper = _one_ore_less(cost)
        payable = [noun for noun in cheaper if can_build(player, cheaper[noun], left, swaps)]
        if payable:
            cost = cheaper[(yield from choose(player, "discount", payable))]
    return cost


def swap_for_water(game, player, cost):
    """Let the player replace ores in a Construct by Water, and return what is then to pay."""
    for left in reversed(range(player.abilities["construct_water"])):
        swapped = {noun: _with_water(rest, 1) for noun, rest in _one_ore_less(cost).items()}
        payable = [noun for noun in swapped if can_build(player, swapped[noun], 0, left)]
        noun = yield from choose(player, "swap", payable, skippable=can_pay(player, cost))
        if not noun:
            break
        game.exercise.ability(player, "construct_water")
        cost = swapped[noun]
    return cost
