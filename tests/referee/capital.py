"""The Capital Actions: Construct, Recruit and Research. Each returns whether it was taken."""

from . import costs, gains, triggers
from .decisions import ask, choose
from .player import leftmost
from .rules import NO_TILE
from .words import ICONS, SHAPES, WORKERS, amounts, spot_name, times


def possible(game, player, action, worker, tile=NO_TILE):
    if action == "construct":
        return any(projects(game, player, worker, tile))
    return action == "research" or bool(_recruitable(game, worker))


def take(game, player, action, worker, tile=NO_TILE, optional=False):
    rule = {"construct": construct, "recruit": recruit, "research": research}[action]
    return (yield from rule(game, player, worker, tile, optional))


def open_to(game, player, actions, worker):
    """Those of `actions` that this Worker may take and get something from."""
    return [
        action
        for action in actions
        if (not worker or worker.among(game.rules.workers(f"{action}.workers")))
        and possible(game, player, action, worker)
    ]


def copy_action(game, player, actions, worker, skippable=False):
    action = yield from choose(player, "action", open_to(game, player, actions, worker), skippable)
    if action:
        yield from take(game, player, action, worker)
    return bool(action)


# Construct


def _discounts(game, player, worker, tile):
    """The discounts that apply, and how many free choices they and the player's abilities add up to."""
    discounts = [tile.discount] if tile.discount else []
    if worker and game.earns_bonus(worker, "construct.discount_workers"):
        discounts.append(amounts(game.rules["construct.discount"]))
    return discounts, player.abilities["construct_discount"] + sum(each.get("any", 0) for each in discounts)


def _wide_spots(player):
    return [(row, column) for row, column in player.empty if (row, column + 1) in player.empty]


def projects(game, player, worker, tile=NO_TILE, superproject_only=False):
    """Each item that could be built, with its cost after the fixed discounts."""
    discounts, any_less = _discounts(game, player, worker, tile)
    offers = []
    if not superproject_only:
        for row, (_, column) in player.next_spot.items():
            offers.append((game.stacks[row].offered(), amounts(player.side[row][column - 1])))
    project = game.superprojects[player.focus - 1]
    if project and _has_breakthroughs(player, project.breakthrough) and _wide_spots(player):
        offers.append(([project], project.price))
    for offered, cost in offers:
        for discount in discounts:
            cost = costs.reduced(cost, discount)
        if costs.can_build(player, cost, any_less, player.abilities["construct_water"]):
            yield from ((item, cost) for item in offered)


def construct(game, player, worker, tile=NO_TILE, optional=False, superproject_only=False):
    offers = projects(game, player, worker, tile, superproject_only)
    offer = yield from ask(player, {f"build {item.key}": (item, cost) for item, cost in offers}, optional)
    if not offer:
        return False
    item, asked = offer
    cost = yield from costs.strike_out(player, asked, _discounts(game, player, worker, tile)[1])
    if cost != asked:
        game.exercise.ability(player, "construct_discount")
    yield from costs.pay(game, player, (yield from costs.swap_for_water(game, player, cost)))
    if item.row:
        spot = player.next_spot[item.row]
        listed = amounts(game.from_side(player, item.row, spot[1] - 1))
        tile_vp = tile.spot_vp[spot[1] - 1]
        game.stacks[item.row].take(item)
    else:
        yield from _spend_breakthroughs(game, player, item.breakthrough)
        spot = yield from _superproject_spot(game, player)
        listed = item.price
        tile_vp = tile.superproject_vp
        game.superprojects[player.focus - 1] = None
    if tile_vp or any(noun in listed or (noun == "any" and cost != asked) for noun in tile.discount):
        game.exercise.note(tile, "used")
    player.goods["vp"] += tile_vp
    player.items[spot] = item
    player.constructed += 1
    player.survey()
    if item.when_built:
        game.exercise.note(item, "when built")
        yield from gains.receive(game, player, item.when_built, optional=True)
    yield from triggers.fire(game, player, "construct")
    return True


def _superproject_spot(game, player):
    wide = _wide_spots(player)
    usual = leftmost(wide)
    allowed = wide if player.abilities["superproject_anywhere"] else usual
    spot = yield from ask(player, {f"spot {spot_name(spot)}": spot for spot in allowed})
    if spot not in usual:
        game.exercise.ability(player, "superproject_anywhere")
    return spot


def _held(player, shape):
    return [(shape, icon) for icon in ICONS if player.breakthroughs[shape, icon]]


def _other_shapes(needed):
    return [shape for shape in SHAPES if shape != needed[0]]


def _has_breakthroughs(player, needed):
    if isinstance(needed, tuple):
        return player.breakthroughs[needed] > 0 or _has_breakthroughs(player, _other_shapes(needed))
    shapes = [shape for shape, _ in player.breakthroughs.elements()]
    return all(shapes.count(shape) >= needed.count(shape) for shape in needed)


def _spend_breakthroughs(game, player, needed):
    def spend(choices):
        spent = yield from ask(player, {"spend {} {}".format(*choice): choice for choice in choices})
        player.breakthroughs[spent] -= 1
        game.breakthroughs[spent] += 1
        return spent

    if isinstance(needed, tuple):
        earlier, later = _other_shapes(needed)
        exact = [needed] if player.breakthroughs[needed] else []
        if (yield from spend(exact + (_held(player, earlier) if _held(player, later) else []))) != needed:
            game.exercise.rule("two other shapes spent")
            yield from spend(_held(player, later))
    else:
        for shape in needed:
            yield from spend(_held(player, shape))


# Recruit


def _recruitable(game, worker):
    barred = worker and not worker.among(game.rules.workers("recruit.genius_recruiters"))
    return [kind for kind in WORKERS if game.recruit_pool[kind] and not (barred and kind == "genius")]


def recruit(game, player, worker, tile=NO_TILE, optional=False):
    kind = yield from choose(player, "recruit", _recruitable(game, worker), optional)
    if not kind:
        return False
    game.recruit_pool[kind] -= 1
    player.active[kind] += 1
    if tile.extra_bonuses:
        game.exercise.note(tile, "used")
    bonuses = {each: amounts(game.rules[f"recruit.bonus.{each}"]) for each in WORKERS[:3]}
    count = 1 + tile.extra_bonuses
    if kind == "genius":
        for _ in range(count):
            yield from gains.receive(game, player, bonuses[(yield from choose(player, "bonus", bonuses))])
    else:
        yield from gains.receive(game, player, times(bonuses[kind], count))
    yield from triggers.fire(game, player, "recruit")
    return True


# Research


def _in_supply(game, shape, icon):
    """The Breakthroughs that these two faces could give."""
    return [(shape, each) for each in ICONS if icon in (each, "?") and game.breakthroughs[shape, each]]


def research(game, player, worker, tile=NO_TILE, optional=False):
    if not game.breakthroughs.total():
        game.exercise.rule("research with no breakthrough left")
        return False
    shape_die, icon_die = game.rules["research.shape_die"], game.rules["research.icon_die"]
    settings = {f"set {shape}": (shape, None) for shape in SHAPES}
    settings |= {f"set {icon}": (None, icon) for icon in ICONS}
    fee = costs.water(0 if tile.second_die else game.rules["research.second_die_water"])
    if tile.second_die or (player.abilities["second_die"] and costs.can_pay(player, fee)):
        settings |= {"set {} {}".format(*faces): faces for faces in +game.breakthroughs}
    setting = yield from ask(player, settings, optional)
    if not setting:
        return False
    shape, icon = setting
    if shape and icon:
        if tile.second_die:
            game.exercise.note(tile, "used")
        else:
            game.exercise.ability(player, "second_die")
        yield from costs.pay(game, player, fee)
    while True:
        shape = shape or game.chance.pick("shape_die", player.seat, shape_die)
        icon = icon or game.chance.pick("icon_die", player.seat, icon_die)
        if found := _in_supply(game, shape, icon):
            break
        game.exercise.rule("research reroll")
        hopeful = ["shape"] * any(_in_supply(game, face, icon) for face in shape_die)
        hopeful += ["icon"] * any(_in_supply(game, shape, face) for face in icon_die)
        die = yield from choose(player, "reroll", hopeful or ["shape", "icon"])
        shape, icon = (None, icon) if die == "shape" else (shape, None)
    taken = yield from ask(player, {"take {} {}".format(*each): each for each in found})
    game.breakthroughs[taken] -= 1
    player.breakthroughs[taken] += 1
    yield from triggers.fire(game, player, "research")
    return True
