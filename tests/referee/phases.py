"""The Endgame draft, and the phases of an Era other than the Action rounds."""

from functools import cache
from itertools import combinations

from . import anomalies, costs, gains, triggers
from .chance import Deck
from .decisions import ask, choose
from .words import CAPITAL_ACTIONS, RESOURCES, WARP_TILES, WORKERS, amounts

MOST_CORES_EXCHANGED = 50
SLOT_GOODS = ("water", "energy core", "any")


def deal_endgame_cards(game):
    cards, wanted = game.rules.endgame_cards, game.rules["endgame.cards"]
    kept = (yield from _draft(game)) if game.rules["variants.endgame_draft"] else []
    rest = {key: card for key, card in cards.items() if key not in kept}
    deck = Deck.of("endgame_card", rest, wanted - len(kept))
    game.endgame = kept + [deck.draw(game.chance) for _ in range(wanted - len(kept))]


def _draft(game):
    game.exercise.rule("variant endgame_draft")
    size = game.by_players("endgame.draft_hand")
    deck = Deck.of("draft_card", game.rules.endgame_cards, size * len(game.players))
    kept = []
    for player in game.players:
        hand = [deck.draw(game.chance, player.seat) for _ in range(size)]
        for _ in range(game.by_players("endgame.draft_keep")):
            kept.append((yield from choose(player, "keep", hand)))
            hand.remove(kept[-1])
    return kept


def preparation(game):
    rules = game.rules
    if game.era < rules["game.eras"]:
        game.reveal_superproject(game.era + 1)
    for stacks in game.stacks.values():
        stacks.shift()
    if game.anomaly_stacks:
        game.anomaly_stacks.shift()
    game.recruit_card = amounts(rules["recruit.cards"][game.recruit_deck.draw(game.chance) - 1])
    game.recruit_pool = dict.fromkeys(WORKERS, 0) | game.recruit_card
    mine_card = amounts(rules["mine.cards"][game.mine_deck.draw(game.chance) - 1])
    game.mine_pool = dict.fromkeys(RESOURCES, 0) | mine_card
    if game.impact:
        game.mine_pool[next(iter(mine_card))] -= 1
        game.mine_pool[rules["mine.impact_resource"]] += 1


def paradox(game):
    if game.era > 1:
        yield from triggers.fire_for_all(game, "paradox_phase")
    struck = []
    for era in range(1, game.era):
        tiles = {player: list(player.warps.values()).count(era) for player in game.turn_order()}
        most = max(tiles.values())
        for player, count in tiles.items():
            rolls = count == most > 0 and player not in struck
            if rolls and anomalies.add_paradoxes(game, player, _paradox_roll(game, player)):
                struck.append(player)
    for player in game.turn_order():
        if player in struck:
            yield from anomalies.suffer(game, player)


def _paradox_roll(game, player):
    if game.rules["variants.fixed_paradox"]:
        game.exercise.rule("variant fixed_paradox")
        return game.rules["paradox.fixed"]
    return game.chance.pick("paradox_die", player.seat, game.rules["paradox.die"])


def power_up(game):
    for player in game.turn_order():
        yield from triggers.fire(game, player, "power_up")
        if player.abilities["core_exchange"]:
            yield from _exchange_cores(game, player)
        slots = _open_slots(game, player)
        moves = {
            name: (count, cost)
            for name, count, cost in _ways_to_power(slots)
            if count <= game.rules["game.exosuits"] and costs.can_pay(player, cost)
        }
        count, cost = yield from ask(player, moves)
        if "water" in cost or "any" in cost:
            game.from_side(player, "slots")
        yield from costs.pay(game, player, cost)
        if player.powered:
            game.exercise.rule("exosuit before power up")
        gains.power_exosuits(game, player, count)
        if count < len(slots):
            player.goods["water"] += (len(slots) - count) * game.from_side(player, "empty_slot_water")


def _exchange_cores(game, player):
    rate = game.rules["power_up.water_per_core"]
    counts = range(1, MOST_CORES_EXCHANGED + 1)
    moves = {f"buy {count}": count for count in counts if count * rate <= player.goods["water"]}
    fee = player.abilities["core_water"]
    for count in counts:
        water_before = player.goods["water"] + (count - 1) * (rate - fee)
        if count > player.goods["energy core"] or water_before < fee:
            break
        moves[f"sell {count}"] = -count
    bought = yield from ask(player, moves, skippable=True)
    if bought:
        game.exercise.ability(player, "core_exchange")
        player.goods["energy core"] += bought
        player.goods["water"] -= bought * (rate if bought > 0 else rate - fee)


def _open_slots(game, player):
    if game.impact and game.from_side(player, "covered_slots"):
        game.exercise.ability(player, "uncovered_slots")
    game.exercise.ability(player, "covered_slot")
    return tuple(player.side["slots"][number - 1] for number in player.open_slots(game.impact))


@cache
def _ways_to_power(slots):
    """Each different number of Exosuits and total cost, over every way to fill some of the slots."""
    totals = {(0, 0, 0, 0)}
    for slot in slots:
        prices = [(1, *(amounts(price).get(good, 0) for good in SLOT_GOODS)) for price in slot.split(" or ")]
        totals |= {tuple(map(sum, zip(total, price, strict=True))) for total in totals for price in prices}
    ways = []
    for count, *total in sorted(totals):
        cost = {good: amount for good, amount in zip(SLOT_GOODS, total, strict=True) if amount}
        terms = [f"{amount} {good}" for good, amount in cost.items()]
        ways.append((f"power {count}" + (" for " + ", ".join(terms) if terms else ""), count, cost))
    return ways


def warp(game):
    choices = []
    for player in game.turn_order():
        choices.append((player, (yield from ask(player, _warp_moves(game, player)))))
    for player, tiles in choices:
        player.goods["water"] -= _warp_fee(game, tiles)
        for tile, amount in tiles.items():
            player.warps[tile] = game.era
            yield from gains.receive(game, player, {tile: amount})
    for player, tiles in choices:
        for _ in tiles:
            yield from triggers.fire(game, player, "warp")


def _warp_fee(game, tiles):
    return game.rules["warp.worker_water"] * sum(tiles.get(kind, 0) for kind in WORKERS)


def _warp_moves(game, player):
    gives = {tile: game.rules[f"warp.tiles.{tile}"] for tile in WARP_TILES if tile not in player.warps}
    held = [(tile, amount) for tile, amount in gives.items() if amount]
    hands = (dict(hand) for size in range(game.rules["warp.limit"] + 1) for hand in combinations(held, size))
    return {
        "warp " + (", ".join(tiles) or "nothing"): tiles
        for tiles in hands
        if _warp_fee(game, tiles) <= player.goods["water"] + tiles.get("water", 0)
    }


def clean_up(game):
    yield from triggers.fire_for_all(game, "clean_up")
    for player in game.players:
        for worker in player.busy:
            if worker.set_aside:
                player.tired[worker.kind] += 1
            elif not worker.dies:
                game.retrieve(player, worker)
        player.busy = []
        player.deployed = 0
        player.used = set()
        player.passed = False
    game.collapsed |= game.taken & set(game.tiles)
    game.taken = set()


def next_era(game):
    game.era += 1
    for player in game.players:
        player.focus = game.era
        player.powered = 0
        player.spent = {trigger for trigger in player.spent if trigger.limit == "game"}


def impact(game):
    game.impact = True
    for action in CAPITAL_ACTIONS:
        tiles = game.rules.tiles[action]
        deck = Deck.of(f"{action}_tile", tiles, len(game.hexes[action]))
        game.tiles |= {name: tiles[deck.draw(game.chance)] for name in game.hexes[action]}
    yield from triggers.fire_for_all(game, "impact")
