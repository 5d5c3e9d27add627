"""The Worker spaces: who may go where, and what happens there.

A space's `admits` and `act` see the player without the Worker and its Exosuit, and after its `fee`.
"""

from . import anomalies, capital, costs, gains, items, triggers
from .decisions import ask, choose
from .rules import NO_TILE
from .words import CAPITAL_ACTIONS, RESOURCES, WORKERS, amounts, spot_name


class Space:
    main_board = True
    holds_one = False

    def __init__(self, name):
        self.name = name

    def fee(self, game):
        return 0

    def admits(self, game, player, worker):
        return True


class CapitalHex(Space):
    holds_one = True

    def __init__(self, action, number):
        super().__init__(f"{action} {number}")
        self.action = action
        self.number = number

    def fee(self, game):
        return 0 if self.name in game.tiles else game.rules[f"{self.action}.hex_water"][self.number - 1]

    def admits(self, game, player, worker):
        return worker.among(game.rules.workers(f"{self.action}.workers")) and capital.possible(
            game, player, self.action, worker, game.tiles.get(self.name, NO_TILE)
        )

    def act(self, game, player, worker):
        tile = game.tiles.get(self.name, NO_TILE)
        game.qualifies(player, worker, game.rules.workers(f"{self.action}.workers"))
        yield from capital.take(game, player, self.action, worker, tile)
        before = _holdings(player)
        yield from gains.receive(game, player, tile.gain, worker, optional=True)
        if _holdings(player) != before:
            game.exercise.note(tile, "used")


def _holdings(player):
    piles = (player.goods, player.active, player.breakthroughs, player.items)
    return [*map(dict, piles), player.powered, player.morale, player.paradoxes]


class Council(Space):
    holds_one = True

    def __init__(self, side):
        super().__init__(f"council {side}")
        self.side = side

    def fee(self, game):
        return game.rules[f"council.{self.side}_water"]

    def admits(self, game, player, worker):
        return self.side == "left" or bool(capital.open_to(game, player, full_actions(game), worker))

    def act(self, game, player, worker):
        if self.side == "left":
            game.first_player = player.seat
        yield from capital.copy_action(game, player, full_actions(game), worker, self.side == "left")
        yield from triggers.fire(game, player, "council")


def full_actions(game):
    closed = game.taken | game.collapsed
    return [action for action in CAPITAL_ACTIONS if closed.issuperset(game.hexes[action])]


class Mine(Space):
    holds_one = True

    def __init__(self, number):
        super().__init__(f"mine {number}")
        self.number = number

    def admits(self, game, player, worker):
        return worker.among(game.rules.workers("mine.workers"))

    def act(self, game, player, worker):
        worker.motivated = game.qualifies(player, worker, game.rules.workers("mine.motivated"))
        yield from gains.receive(game, player, amounts(game.rules["mine.hex_bonus"][self.number - 1]))
        resource = yield from choose(player, "mine", [each for each in RESOURCES if game.mine_pool[each]])
        if resource:
            game.mine_pool[resource] -= 1
            player.goods[resource] += 1
        yield from triggers.fire(game, player, "mine")


class Purify(Space):
    def act(self, game, player, worker):
        bonus = game.rules["purify.bonus"] if game.earns_bonus(worker, "purify.bonus_workers") else 0
        yield from gains.receive(game, player, {"water": game.rules["purify.water"] + bonus})
        yield from triggers.fire(game, player, "purify")


class Trade(Space):
    def admits(self, game, player, worker):
        if player.saving:
            player = player.suppose()
            player.saving = 0
        return any(costs.can_pay(player, cost) for cost, _ in game.rules.trades)

    def act(self, game, player, worker):
        extra = game.rules["trade.bonus"] if game.earns_bonus(worker, "trade.bonus_workers") else 0
        saving, player.saving = player.saving, 0
        for done in range(1 + extra):
            options = items.affordable_options(game, player, game.rules.trades, worker)
            option = yield from ask(player, options, skippable=done > 0)
            if not option:
                break
            yield from items.exchange(game, player, option)
        player.saving = saving
        yield from triggers.fire(game, player, "trade")


class Evacuate(Space):
    def admits(self, game, player, worker):
        if not game.impact or player.evacuation:
            return False
        player = player.suppose()
        player.busy = [*player.busy, worker]
        return _meets_condition(player) or player.abilities["evacuation_met"] > 0

    def act(self, game, player, worker):
        rules, condition = game.rules, player.condition
        if _meets_condition(player):
            game.exercise.note(condition, "met")
        else:
            game.exercise.ability(player, "evacuation_met")
        sets = player.sets_of(amounts(condition.fields.get("bonus_per", "nothing")))
        if sets:
            game.exercise.note(condition, "bonus")
        vp = condition.fields.get("vp", 0) + sets * condition.fields.get("bonus_vp", 0)
        slot = 1 + sum(other.evacuation is not None for other in game.players)
        if slot == game.by_players("evacuation.late_slot"):
            game.exercise.rule("late evacuation")
            vp -= rules["evacuation.late_penalty"]
        if vp > rules["evacuation.cap"]:
            game.exercise.rule("evacuation capped")
        player.evacuation = {"era": game.era, "slot": slot, "vp": max(0, min(vp, rules["evacuation.cap"]))}
        yield from triggers.fire(game, player, "evacuate")


def _meets_condition(player):
    return player.has(amounts(player.condition.fields.get("requires", "nothing")))


class Supply(Space):
    main_board = False

    def admits(self, game, player, worker):
        return costs.can_pay(player, supply_cost(player))

    def act(self, game, player, worker):
        """With no Worker, this is the Free Action."""
        player.used.add("supply")
        if worker:
            worker.motivated = game.qualifies(player, worker, game.side_workers(player, "supply_motivated"))
        if game.from_side(player, "supply_water", player.morale - 1) > supply_cost(player)["water"]:
            game.exercise.ability(player, "supply_halvings")
        woken = [kind for kind in WORKERS if player.tired[kind]]
        yield from items.exchange(game, player, (supply_cost(player), {"morale": 1, "wake": 1}))
        if woken and player.abilities["supply_leaves_tired"]:
            game.exercise.ability(player, "supply_leaves_tired")
            kind = yield from choose(player, "leave", woken)
            player.active[kind] -= 1
            player.tired[kind] += 1
        yield from triggers.fire(game, player, "supply")


def supply_cost(player):
    full = player.side["supply_water"][player.morale - 1]
    return {"water": [full, (full + 1) // 2, 0][min(2, player.abilities["supply_halvings"])]}


SUPPLY = Supply("supply")


class OwnItem(Space):
    main_board = False

    def __init__(self, item):
        super().__init__(item.key)
        self.item = item

    def admits(self, game, player, worker):
        return items.usable(game, player, self.item, worker)

    def act(self, game, player, worker):
        item = worker.item = self.item
        player.used.add(item.key)
        items.settle_retrieval(game, player, item, worker)
        at_home = item.row in ("power_plant", "factory", "lab") and worker.kind in ("scientist", "genius")
        if at_home and player.abilities["motivated_scientists"] and not worker.motivated:
            game.exercise.ability(player, "motivated_scientists")
            worker.motivated = True
        yield from items.use(game, player, item, worker)


class Seal(Space):
    """Sealing the Anomaly on one spot or, with Variable Anomalies, using the Remover on it."""

    main_board = False

    def __init__(self, spot):
        super().__init__(f"anomaly {spot_name(spot)}")
        self.spot = spot

    def options(self, game, player):
        prices = game.rules["variable_anomalies.remover_cost" if game.anomaly_stacks else "anomaly.seal_cost"]
        return items.affordable_options(game, player, [(amounts(price), {}) for price in prices], None)

    def admits(self, game, player, worker):
        return bool(self.options(game, player))

    def act(self, game, player, worker):
        if game.anomaly_stacks:
            player.used.add("remover")
            worker.dies = True
        else:
            player.busy.remove(worker)
        anomalies.remove(game, player, self.spot)
        # A building that comes to light may have `core_water`, and leave no option payable.
        if option := (yield from ask(player, self.options(game, player))):
            yield from items.exchange(game, player, option)
        yield from triggers.fire(game, player, "seal")


def lay_out_main_board(game):
    count = game.by_players("game.capital_hexes")
    board = [CapitalHex(action, number) for action in CAPITAL_ACTIONS for number in range(1, count + 1)]
    board += [Mine(number) for number in range(1, len(game.rules["mine.hex_bonus"]) + 1)]
    board += [Purify("purify"), Trade("trade"), Evacuate("evacuate"), Council("left")]
    if game.rules["variants.tight_council"] and len(game.players) == 2:
        game.exercise.rule("variant tight_council")
        return board
    return [*board, Council("right")]


def on_main_board(game, player):
    closed = game.taken | game.collapsed
    return [space for space in game.main_board if space.name not in closed] if player.powered else []


def on_own_board(player):
    cards = (*player.working, *player.anomaly_spots.values())
    board = [OwnItem(card) for card in cards if card.use == "worker" and card.key not in player.used]
    if "remover" not in player.used:
        board += [Seal(spot) for spot in sorted(player.anomaly_spots)]
    if "supply" not in player.used and not player.abilities["free_supply"]:
        board.append(SUPPLY)
    return board


def _vp_fee(player, kind, space):
    return player.abilities["genius_exosuit_vp"] if kind == "genius" and space.main_board else 0


def placements(game, player, board):
    """Each legal move onto one of these spaces, as its name and its (kind of Worker, space)."""
    kinds = [kind for kind in WORKERS if player.active[kind]]
    fees = [space.fee(game) for space in board] if kinds else []
    for kind in kinds:
        worker = player.worker(kind)
        without = player.suppose()
        without.active[kind] -= 1
        after = {fee: next(costs.after_paying(without, costs.water(fee)), None) for fee in set(fees)}
        for space, fee in zip(board, fees, strict=True):
            if _vp_fee(player, kind, space) > player.goods["vp"]:
                game.exercise.ability(player, "genius_exosuit_vp")
            elif after[fee] and space.admits(game, after[fee], worker):
                yield f"place {kind} on {space.name}", (kind, space)


def place(game, player, kind, space):
    worker = player.worker(kind)
    player.active[kind] -= 1
    player.busy.append(worker)
    if space.main_board:
        player.powered -= 1
        player.deployed += 1
    if tokens := _vp_fee(player, kind, space):
        game.exercise.rule("vp paid for a genius")
        player.goods["vp"] -= tokens
    if space.holds_one:
        game.taken.add(space.name)
    yield from costs.pay(game, player, costs.water(space.fee(game)))
    yield from space.act(game, player, worker)


def place_one(game, player, board):
    placement = yield from ask(player, dict(placements(game, player, board)))
    if placement:
        yield from place(game, player, *placement)
    return bool(placement)
