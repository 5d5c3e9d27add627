"""Turning rule values into the record that the kernel reads."""

from collections.abc import Sequence
from itertools import product

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Item, Rules, Tile
from simcore.anachrony.rulebook import components
from simcore.anachrony.rulebook.filling import (
    bits,
    fill,
    least_purse,
    put_abilities,
    put_amounts,
    put_board,
    put_breakthrough,
    put_bundle,
    put_deck,
    put_die,
    put_discount,
    put_prices,
    put_side_by_side,
    put_slots,
    put_start,
    put_terms,
    worker_set,
)
from simcore.anachrony.rulebook.keys import PLAYER_COUNTS
from simcore.anachrony.rulebook.phrases import NOTHING, amounts, options
from simcore.anachrony.rulebook.plans import warp_plans
from simcore.anachrony.rulebook.trigger_packing import TriggerPacking, with_own_use
from simcore.config.schema import Table


class Packing:
    """The record for one side of the Player boards, and the cost and gain of each of its options."""

    def __init__(self, values: Table, side: str) -> None:
        self.values = values
        self.rules = Rules.aligned()
        self.rules.side_b = side == "b"
        self.options = [(NOTHING, NOTHING)]
        played = [*components.items(values).values(), *components.listed(values, "boards")]
        self._abilities = {name for card in played for name in card.values["passive"]}
        self._triggers = TriggerPacking(self.rules, self._option)
        self._game()
        self._time()
        self._capital()
        self._other_actions()
        self._ending()
        self._decks()
        self._chronobot()
        for number, component in components.items(values).items():
            card = with_own_use(component.values)
            self._item(self.rules.items[number], card)
            self._triggers.add_card(number, card)
            if "start" in card:
                put_start(self.rules.starts[number - n.FIRST_LEADER], card["start"])
        for number, component in components.tiles(values).items():
            self._tile(self.rules.tiles[number], component.values)
        for path, name in enumerate(n.PATHS):
            self._path(path, values["boards"]["a" if side == "a" else f"{name}_b"])
        self._triggers.add_short_forms()

    def _option(self, cost: str, gain: str) -> int:
        option = self.rules.options[len(self.options)]
        put_bundle(option.cost, cost)
        put_bundle(option.gain, gain)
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
            option.cost.kinds
            or option.gain.kinds >> n.GAIN_PARADOX
            or (option.cost.goods[n.ENERGY] and "core_water" in self._abilities)
            for option in packed
        )
        fill(item.first_needs, least_purse(packed[0].cost.goods))
        fill(item.last_needs, least_purse(packed[-1].cost.goods))

    def _action(self, item: Item, choices: Sequence[Sequence[str]]) -> None:
        item.use, item.workers, item.trips = n.BY_WORKER, n.EVERY_WORKER, 1
        item.breakthrough = item.path = n.NONE
        self._offer(item, choices)

    def _game(self) -> None:
        rules, game, variants = self.rules, self.values["game"], self.values["variants"]
        rules.eras, rules.impact_era, rules.exosuits = game["eras"], game["impact_era"], game["exosuits"]
        fill(rules.seat_water, game["seat_water"])
        fill(rules.hexes, game["capital_hexes"], PLAYER_COUNTS[0])
        rules.fixed_paradox = variants["fixed_paradox"]
        rules.tight_council = variants["tight_council"]
        rules.endgame_draft = variants["endgame_draft"]
        for ruling, holds in self.values["rulings"].items():
            setattr(rules, ruling, holds)
        rules.water_per_core = self.values["power_up"]["water_per_core"]

    def _time(self) -> None:
        rules, anomaly, warp = self.rules, self.values["anomaly"], self.values["warp"]
        put_die(rules.paradox_die, self.values["paradox"]["die"])
        rules.fixed_paradoxes = self.values["paradox"]["fixed"]
        rules.variable_anomalies = self.values["modules"]["variable_anomalies"]
        points = [tile.values["vp"] for tile in components.anomaly_tiles(self.values) if tile.deal != "never"]
        rules.anomaly_vp = round(sum(points) / len(points)) if points else anomaly["vp"]
        rules.paradox_limit = anomaly["paradox_limit"]
        rules.anomaly_warp_returns = anomaly["warp_returns"]
        self._action(rules.items[n.SEAL_ITEM], options(components.seal_cost(self.values), NOTHING))

        rules.warp_limit = warp["limit"]
        rules.warp_worker_water = warp["worker_water"]
        rules.unpaid_warp_vp = warp["unpaid_vp"]
        fill(rules.warp_amounts, (warp["tiles"][tile] for tile in n.WARP_TILES))
        plans = warp_plans(warp)
        fill(rules.warp_plans.up_to, (sum(len(tiles) <= most for tiles, _ in plans) for most in range(4)))
        fill(rules.warp_plans.tiles, (bits(tiles) for tiles, _ in plans))
        fill(rules.warp_plans.water, (water for _, water in plans))

    def _capital(self) -> None:
        rules, values = self.rules, self.values
        construct, recruit, research = (values[action] for action in n.CAPITAL_ACTIONS)
        fill(
            rules.action_workers,
            (worker_set(values[name]["workers"]) for name in (*n.CAPITAL_ACTIONS, "mine")),
        )
        fill(rules.tolls, (water for name in n.CAPITAL_ACTIONS for water in values[name]["hex_water"]))
        rules.construct_any_discount = put_discount(rules.construct_discount, construct["discount"])
        rules.construct_discount_workers = worker_set(construct["discount_workers"])
        rules.genius_recruiters = worker_set(recruit["genius_recruiters"])
        fill(rules.recruit_bonuses, map(self._one_off, recruit["bonus"].values()))
        put_side_by_side(
            rules.recruit_gains, [rules.options[one].gain.goods for one in rules.recruit_bonuses]
        )
        rules.breakthrough_copies = values["breakthroughs"]["copies"]
        rules.breakthrough_vp = values["breakthroughs"]["vp"]
        rules.breakthrough_set_vp = values["breakthroughs"]["set_vp"]
        put_die(rules.shape_die, [n.SHAPES.index(face) for face in research["shape_die"]])
        icons = [n.WILD_ICON if face == "?" else n.ICONS.index(face) for face in research["icon_die"]]
        put_die(rules.icon_die, icons)
        rules.second_die_water = research["second_die_water"]
        fill(rules.tolls, (values["council"]["left_water"], values["council"]["right_water"]), n.COUNCIL_LEFT)

    def _other_actions(self) -> None:
        rules, mine, purify, trade = self.rules, *(self.values[name] for name in ("mine", "purify", "trade"))
        fill(rules.mine_bonuses, map(self._one_off, mine["hex_bonus"]))
        gains = [rules.options[option].gain.goods for option in rules.mine_bonuses]
        put_side_by_side(rules.mine_gains, gains, n.FIRST_MINE)
        rules.mine_motivated = worker_set(mine["motivated"])
        rules.mine_impact_resource = n.GOODS.index(mine["impact_resource"])
        rules.purify_water, rules.purify_bonus = purify["water"], purify["bonus"]
        rules.purify_bonus_workers = worker_set(purify["bonus_workers"])
        first = len(self.options)
        self._action(rules.items[n.TRADE_ITEM], [exchange.split(" -> ") for exchange in trade["exchanges"]])
        exchanges = [rules.options[option] for option in range(first, len(self.options))]
        costs = [exchange.cost.goods for exchange in exchanges]
        put_side_by_side(rules.trade_costs, costs)
        put_prices(rules.trade_prices, dict(enumerate(costs)))
        put_side_by_side(rules.trade_gains, [exchange.gain.goods for exchange in exchanges])
        rules.trade_bonus = trade["bonus"]
        rules.trade_bonus_workers = worker_set(trade["bonus_workers"])
        rules.force_morale = self.values["force_workers"]["morale"]

    def _ending(self) -> None:
        rules, evacuation, endgame = self.rules, self.values["evacuation"], self.values["endgame"]
        rules.evacuation_cap, rules.late_penalty = evacuation["cap"], evacuation["late_penalty"]
        fill(rules.late_slot, evacuation["late_slot"], PLAYER_COUNTS[0])
        for index, values in enumerate(self.values["conditions"].values()):
            condition = rules.conditions[index]
            condition.vp, condition.bonus_vp = values["vp"], values["bonus_vp"]
            put_terms(condition.requires, values["requires"])
            put_terms(condition.bonus_per, values["bonus_per"])
        rules.endgame_cards = endgame["cards"]
        cards = [card.values for card in components.endgame_cards(self.values)]
        fill(rules.endgame_vp, (card["vp"] for card in cards))
        fill(rules.endgame_counted, (n.COUNTS.index(card["counts"]) for card in cards))
        rules.usual_cards = bits(
            at for at, usual in enumerate(n.CARD_COUNTS) if rules.endgame_counted[at] == usual
        )
        fill(rules.draft_hand, endgame["draft_hand"], PLAYER_COUNTS[0])
        fill(rules.draft_keep, endgame["draft_keep"], PLAYER_COUNTS[0])

    def _decks(self) -> None:
        rules = self.rules
        for deck, cards in components.decks(self.values).items():
            put_deck(rules.decks[deck], {card.key: card.deal for card in cards})
        mine, recruit = self.values["mine"]["cards"], self.values["recruit"]["cards"]
        for deck, phrases in ((n.MINE_DECK, mine), (n.RECRUIT_DECK, recruit)):
            put_deck(rules.decks[deck], {str(place + 1): "random" for place in range(len(phrases))})
        for place, phrase in enumerate(mine):
            put_amounts(rules.mine_cards[place].counts, phrase, n.GOODS)
            rules.mine_cards[place].top = n.GOODS.index(next(iter(amounts(phrase))))
        for place, phrase in enumerate(recruit):
            put_amounts(rules.recruit_cards[place].counts, phrase, n.WORKERS)

    def _chronobot(self) -> None:
        bot, values = self.rules.chronobot, self.values["chronobot"]
        for key, value in values.items():
            if isinstance(value, int) and key != "skip_reboot":
                setattr(bot, key, value)
        put_die(bot.die, values["die"])
        bot.time_travel_steps = len(values["time_travel_vp"]) - 1
        fill(bot.time_travel_vp, values["time_travel_vp"])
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
        item.ability_kinds = put_abilities(item.abilities, values["passive"])
        item.trips = values.get("trips", 1)
        item.breakthrough = item.path = n.NONE
        if item.use != n.PASSIVE:
            self._offer(item, options(values["cost"], values["gain"]))
        if "path" in values:
            item.path = n.PATHS.index(values["path"])
            return
        item.workers, item.motivated = worker_set(values["workers"]), worker_set(values["motivated"])
        item.vp = values["vp"]
        if "warp" in values:
            item.warps = n.TILE_WARPS.index(values["warp"])
            return
        item.dies, item.range = values["dies"], values["range"]
        item.scaling = n.SCALINGS.index(values["scaling"])
        item.built = self._one_off(values["when_built"], values.get("price", NOTHING))
        put_breakthrough(item, values.get("breakthrough", NOTHING))

    def _tile(self, tile: Tile, values: Table) -> None:
        tile.bonus = self._one_off(values["gain"])
        tile.any_discount = put_discount(tile.discount, values.get("discount", NOTHING))
        tile.cheaper = any(tile.discount) or tile.any_discount > 0
        tile.superproject_vp = values.get("superproject_vp", 0)
        fill(tile.spot_vp, values.get("spot_vp", ()))
        tile.extra_bonuses = values.get("extra_bonuses", 0)
        tile.second_die = values.get("second_die", False)

    def _dealt(self, section: str, path: int) -> int:
        rivals = components.of_path(self.values, section, n.PATHS[path])
        return bits(list(self.values[section]).index(one.key) for one in components.dealt(rivals))

    def _path(self, index: int, board: Table) -> None:
        path = self.rules.paths[index]
        put_start(path, self.values["paths"][n.PATHS[index]]["start"])
        path.leaders, path.conditions = self._dealt("leaders", index), self._dealt("conditions", index)
        put_board(path.board, board, self.rules.exosuits, self.rules.construct_discount)
        self._triggers.add_card(n.FIRST_BOARD + index, board)
        for slot, late in (
            product(range(n.MAX_SLOTS), (False, True)) if "covered_slot" in self._abilities else ()
        ):
            plans = self.rules.slots_less_one[(index * n.MAX_SLOTS + slot) * 2 + late]
            put_slots(plans, board, self.rules.exosuits, late, without=slot + 1)
