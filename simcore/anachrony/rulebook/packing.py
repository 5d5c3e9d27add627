"""Turning rule values into the record that the kernel reads."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import (
    Board,
    Bundle,
    Costs,
    Deck,
    Die,
    Goods,
    Item,
    PowerPlans,
    Rules,
    Terms,
    Tile,
)
from simcore.anachrony.rulebook import components
from simcore.anachrony.rulebook.keys import PLAYER_COUNTS, START_GOODS
from simcore.anachrony.rulebook.phrases import NOTHING, amounts, options
from simcore.anachrony.rulebook.plans import power_plans, usable_slots, warp_plans
from simcore.config.schema import Table
from simcore.jit.record import BLOCK, Row

_ORES = (n.TITANIUM, n.URANIUM, n.GOLD)


def _fill(row: Row[int], values: Iterable[int], first: int = 0) -> None:
    for index, value in enumerate(values, first):
        row[index] = value


def _bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


def _count(row: Row[int], phrase: str, words: Sequence[str]) -> None:
    for word, amount in amounts(phrase).items():
        if word in words:
            row[words.index(word)] = amount


def _workers(text: str) -> int:
    return n.EVERY_WORKER if text == "any" else _bits(map(n.WORKERS.index, amounts(text)))


def _discount(goods: Goods, phrase: str) -> int:
    """Fill in a discount's fixed goods, and return its "any"."""
    _count(goods, phrase, n.GOODS[: n.ANY])
    return amounts(phrase).get("any", 0)


def _bundle(bundle: Bundle, phrase: str) -> None:
    _count(bundle.goods, phrase, n.GOODS)
    _count(bundle.counts, phrase, n.EFFECTS)
    bundle.kinds = _bits(n.EFFECTS.index(word) for word in amounts(phrase) if word in n.EFFECTS)


def _side_by_side(costs: Costs, each: Sequence[Goods], first: int = 0) -> None:
    for good in range(len(n.GOODS)):
        _fill(costs.amounts, (goods[good] for goods in each), good * BLOCK + first)


def _need(cost: Goods) -> list[int]:
    """The least `purse` that pays a cost."""
    return [*(cost[good] for good in range(n.ANY)), sum(cost[good] for good in _ORES) + cost[n.ANY]]


def _abilities(row: Row[int], passive: Table) -> int:
    """Fill in the abilities, and return their bit set."""
    for name, amount in passive.items():
        row[n.ABILITIES.index(name)] = amount
    return _bits(map(n.ABILITIES.index, passive))


def _die(die: Die, faces: Sequence[int]) -> None:
    die.sides = len(faces)
    _fill(die.faces, faces)


def _terms(terms: Terms, phrase: str) -> None:
    found = amounts(phrase)
    terms.length = len(found)
    _fill(terms.counted, map(n.COUNTS.index, found))
    _fill(terms.amounts, found.values())


def _deck(deck: Deck, deals: dict[str, str]) -> None:
    deck.cards = _bits(place for place, deal in enumerate(deals.values()) if deal != "never")
    deck.forced = _bits(place for place, deal in enumerate(deals.values()) if deal == "always")
    digests = (blake2b(key.encode(), digest_size=8).digest() for key in deals)
    _fill(deck.keys, (int.from_bytes(digest, "little", signed=True) for digest in digests))


def _breakthrough(item: Item, text: str) -> None:
    shape, _, icon = text.partition(" ")
    if shape in n.SHAPES:
        item.shape = n.SHAPES.index(shape)
        item.breakthrough = item.shape * n.ICON_COUNT + n.ICONS.index(icon)
        return
    for shape, count in amounts(text).items():
        item.shape, item.shape_count = n.SHAPES.index(shape), count


def _slots(plans: PowerPlans, board: Table, exosuits: int, after_impact: bool) -> None:
    slots = usable_slots(board, after_impact)
    found = power_plans(slots, exosuits)
    plans.length = len(found)
    for plan, powering in enumerate(found):
        plans.exosuits[plan], plans.water[plan], plans.cores[plan], plans.ores[plan] = powering
        plans.spare_water[plan] = (len(slots) - powering.exosuits) * board["empty_slot_water"]


def _board(board: Board, values: Table, exosuits: int) -> None:
    for spot, cost in enumerate(cost for row in n.ROWS for cost in values[row]):
        _count(board.spots[spot].cost, cost, n.GOODS)
    _side_by_side(board.spot_costs, [spot.cost for spot in board.spots])
    board.morale_steps = len(values["morale_vp"])
    board.morale_start = values["morale_start"]
    _fill(board.morale_vp, values["morale_vp"], n.LOWEST_MORALE)
    _fill(board.supply_water, values["supply_water"], n.LOWEST_MORALE)
    board.morale_max_vp = values["morale_max_vp"]
    board.supply_motivated = _workers(values["supply_motivated"])
    board.time_travel_steps = len(values["time_travel_vp"]) - 1
    _fill(board.time_travel_vp, values["time_travel_vp"])
    _abilities(board.abilities, values["passive"])
    _slots(board.open_slots, values, exosuits, after_impact=False)
    _slots(board.covered_slots, values, exosuits, after_impact=True)


class Packing:
    """The record for one side of the Player boards, and the cost and gain of each of its options."""

    def __init__(self, values: Table, side: str) -> None:
        self.values = values
        self.rules = Rules.aligned()
        self.rules.side_b = side == "b"
        self.options = [(NOTHING, NOTHING)]
        self._game()
        self._time()
        self._capital()
        self._other_actions()
        self._ending()
        self._decks()
        self._chronobot()
        for number, component in components.items(values).items():
            self._item(self.rules.items[number], component.values)
        for number, component in components.tiles(values).items():
            self._tile(self.rules.tiles[number], component.values)
        for path, name in enumerate(n.PATHS):
            self._path(path, values["boards"]["a" if side == "a" else f"{name}_b"])

    def _option(self, cost: str, gain: str) -> int:
        option = self.rules.options[len(self.options)]
        _bundle(option.cost, cost)
        _bundle(option.gain, gain)
        self.options.append((cost, gain))
        return len(self.options) - 1

    def _one_off(self, gain: str, cost: str = NOTHING) -> int:
        return 0 if cost == gain == NOTHING else self._option(cost, gain)

    def _offer(self, item: Item, choices: Sequence[Sequence[str]]) -> None:
        item.first_option, item.option_count = len(self.options), len(choices)
        packed = [self.rules.options[self._option(cost, gain)] for cost, gain in choices]
        for option in packed:
            item.effects |= option.cost.kinds | option.gain.kinds
        item.plain = len(packed) <= 2 and not any(
            option.cost.kinds or option.gain.kinds >> n.GAIN_PARADOX for option in packed
        )
        _fill(item.needs, _need(packed[0].cost.goods) + _need(packed[-1].cost.goods))

    def _action(self, item: Item, choices: Sequence[Sequence[str]]) -> None:
        item.use, item.workers, item.trips = n.BY_WORKER, n.EVERY_WORKER, 1
        item.breakthrough = item.path = n.NONE
        self._offer(item, choices)

    def _game(self) -> None:
        rules, game, variants = self.rules, self.values["game"], self.values["variants"]
        rules.eras, rules.impact_era, rules.exosuits = game["eras"], game["impact_era"], game["exosuits"]
        _fill(rules.seat_water, game["seat_water"])
        _fill(rules.hexes, game["capital_hexes"], PLAYER_COUNTS[0])
        rules.fixed_paradox = variants["fixed_paradox"]
        rules.tight_council = variants["tight_council"]
        rules.endgame_draft = variants["endgame_draft"]
        for ruling, holds in self.values["rulings"].items():
            setattr(rules, ruling, holds)
        rules.water_per_core = self.values["power_up"]["water_per_core"]

    def _time(self) -> None:
        rules, anomaly, warp = self.rules, self.values["anomaly"], self.values["warp"]
        _die(rules.paradox_die, self.values["paradox"]["die"])
        rules.fixed_paradoxes = self.values["paradox"]["fixed"]
        rules.anomaly_vp = anomaly["vp"]
        rules.paradox_limit = anomaly["paradox_limit"]
        rules.anomaly_warp_returns = anomaly["warp_returns"]
        self._action(rules.items[n.SEAL_ITEM], options(anomaly["seal_cost"], NOTHING))

        rules.warp_limit = warp["limit"]
        rules.warp_worker_water = warp["worker_water"]
        rules.unpaid_warp_vp = warp["unpaid_vp"]
        _fill(rules.warp_amounts, (warp["tiles"][tile] for tile in n.WARP_TILES))
        plans = warp_plans(warp)
        rules.warp_plans.length = len(plans)
        _fill(rules.warp_plans.tiles, (_bits(tiles) for tiles, _ in plans))
        _fill(rules.warp_plans.water, (water for _, water in plans))

    def _capital(self) -> None:
        rules, values = self.rules, self.values
        construct, recruit, research = (values[action] for action in n.CAPITAL_ACTIONS)
        _fill(
            rules.action_workers, (_workers(values[name]["workers"]) for name in (*n.CAPITAL_ACTIONS, "mine"))
        )
        _fill(rules.tolls, (water for name in n.CAPITAL_ACTIONS for water in values[name]["hex_water"]))
        rules.construct_any_discount = _discount(rules.construct_discount, construct["discount"])
        rules.construct_discount_workers = _workers(construct["discount_workers"])
        rules.genius_recruiters = _workers(recruit["genius_recruiters"])
        _fill(rules.recruit_bonuses, map(self._one_off, recruit["bonus"].values()))
        _side_by_side(rules.recruit_gains, [rules.options[one].gain.goods for one in rules.recruit_bonuses])
        rules.breakthrough_copies = values["breakthroughs"]["copies"]
        rules.breakthrough_vp = values["breakthroughs"]["vp"]
        rules.breakthrough_set_vp = values["breakthroughs"]["set_vp"]
        _die(rules.shape_die, [n.SHAPES.index(face) for face in research["shape_die"]])
        icons = [n.WILD_ICON if face == "?" else n.ICONS.index(face) for face in research["icon_die"]]
        _die(rules.icon_die, icons)
        rules.second_die_water = research["second_die_water"]
        _fill(
            rules.tolls, (values["council"]["left_water"], values["council"]["right_water"]), n.COUNCIL_LEFT
        )

    def _other_actions(self) -> None:
        rules, mine, purify, trade = self.rules, *(self.values[name] for name in ("mine", "purify", "trade"))
        _fill(rules.mine_bonuses, map(self._one_off, mine["hex_bonus"]))
        gains = [rules.options[option].gain.goods for option in rules.mine_bonuses]
        _side_by_side(rules.mine_gains, gains, n.FIRST_MINE)
        rules.mine_motivated = _workers(mine["motivated"])
        rules.mine_impact_resource = n.GOODS.index(mine["impact_resource"])
        rules.purify_water, rules.purify_bonus = purify["water"], purify["bonus"]
        rules.purify_bonus_workers = _workers(purify["bonus_workers"])
        first = len(self.options)
        self._action(rules.items[n.TRADE_ITEM], [exchange.split(" -> ") for exchange in trade["exchanges"]])
        exchanges = [rules.options[option] for option in range(first, len(self.options))]
        _side_by_side(rules.trade_costs, [exchange.cost.goods for exchange in exchanges])
        _side_by_side(rules.trade_gains, [exchange.gain.goods for exchange in exchanges])
        rules.trade_bonus = trade["bonus"]
        rules.trade_bonus_workers = _workers(trade["bonus_workers"])
        rules.force_morale = self.values["force_workers"]["morale"]

    def _ending(self) -> None:
        rules, evacuation, endgame = self.rules, self.values["evacuation"], self.values["endgame"]
        rules.evacuation_cap, rules.late_penalty = evacuation["cap"], evacuation["late_penalty"]
        _fill(rules.late_slot, evacuation["late_slot"], PLAYER_COUNTS[0])
        for index, values in enumerate(self.values["conditions"].values()):
            condition = rules.conditions[index]
            condition.vp, condition.bonus_vp = values["vp"], values["bonus_vp"]
            _terms(condition.requires, values["requires"])
            _terms(condition.bonus_per, values["bonus_per"])
        rules.endgame_cards = endgame["cards"]
        _fill(rules.endgame_vp, (self.values["endgame_cards"][card]["vp"] for card in n.ENDGAME_CARDS))
        _fill(rules.endgame_counted, n.CARD_COUNTS)
        _fill(rules.draft_hand, endgame["draft_hand"], PLAYER_COUNTS[0])
        _fill(rules.draft_keep, endgame["draft_keep"], PLAYER_COUNTS[0])

    def _decks(self) -> None:
        rules = self.rules
        for deck, cards in components.decks(self.values).items():
            _deck(rules.decks[deck], {card.key: card.deal for card in cards})
        mine, recruit = self.values["mine"]["cards"], self.values["recruit"]["cards"]
        for deck, phrases in ((n.MINE_DECK, mine), (n.RECRUIT_DECK, recruit)):
            _deck(rules.decks[deck], {str(place + 1): "random" for place in range(len(phrases))})
        for place, phrase in enumerate(mine):
            _count(rules.mine_cards[place].counts, phrase, n.GOODS)
            rules.mine_cards[place].top = n.GOODS.index(next(iter(amounts(phrase))))
        for place, phrase in enumerate(recruit):
            _count(rules.recruit_cards[place].counts, phrase, n.WORKERS)

    def _chronobot(self) -> None:
        bot, values = self.rules.chronobot, self.values["chronobot"]
        for key, value in values.items():
            if isinstance(value, int) and key != "skip_reboot":
                setattr(bot, key, value)
        _die(bot.die, values["die"])
        bot.time_travel_steps = len(values["time_travel_vp"]) - 1
        _fill(bot.time_travel_vp, values["time_travel_vp"])
        for first, loop in ((0, "short"), (n.MAX_LOOP, "long")):
            actions = values[f"{loop}_loop"]
            stops = [
                step for step, name in enumerate(actions) if name != "reboot" or not values["skip_reboot"]
            ]
            for step, token in enumerate(values[f"{loop}_tokens"]):
                bot.actions[first + step] = n.BOT_ACTIONS.index(actions[step])
                bot.next_steps[first + step] = first + [*(s for s in stops if s > step), *stops, step][0]
                if token:
                    bot.starts[token - n.FIRST_TOKEN] = first + step

    def _item(self, item: Item, values: Table) -> None:
        item.use = n.USES.index(values["use"])
        item.ability_kinds = _abilities(item.abilities, values["passive"])
        item.trips = values.get("trips", 1)
        item.breakthrough = item.path = n.NONE
        if item.use != n.PASSIVE:
            self._offer(item, options(values["cost"], values["gain"]))
        if "path" in values:
            item.path = n.PATHS.index(values["path"])
            return
        item.workers, item.motivated = _workers(values["workers"]), _workers(values["motivated"])
        item.dies, item.range, item.vp = values["dies"], values["range"], values["vp"]
        item.scaling = n.SCALINGS.index(values["scaling"])
        item.built = self._one_off(values["when_built"], values.get("price", NOTHING))
        _breakthrough(item, values.get("breakthrough", NOTHING))

    def _tile(self, tile: Tile, values: Table) -> None:
        tile.bonus = self._one_off(values["gain"])
        tile.any_discount = _discount(tile.discount, values.get("discount", NOTHING))
        tile.cheaper = any(tile.discount) or tile.any_discount > 0
        tile.superproject_vp = values.get("superproject_vp", 0)
        _fill(tile.spot_vp, values.get("spot_vp", ()))
        tile.extra_bonuses = values.get("extra_bonuses", 0)
        tile.second_die = values.get("second_die", False)

    def _dealt(self, section: str, path: int) -> int:
        rivals = components.of_path(self.values, section, n.PATHS[path])
        return _bits(list(self.values[section]).index(one.key) for one in components.dealt(rivals))

    def _path(self, index: int, board: Table) -> None:
        path, start = self.rules.paths[index], self.values["paths"][n.PATHS[index]]["start"]
        _fill(path.goods, (start[good] for good in START_GOODS))
        _count(path.active, start["active"], n.WORKERS)
        _count(path.tired, start["tired"], n.WORKERS)
        path.breakthroughs = start["breakthroughs"]
        path.leaders, path.conditions = self._dealt("leaders", index), self._dealt("conditions", index)
        _board(path.board, board, self.rules.exosuits)
