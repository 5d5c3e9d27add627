"""Seeded rule changes in the card language, accepted for every number of players and both board sides.

Mild ones add a few cards. Dense ones put triggers on most cards, so that they set each other off.
"""

from tests.random_rules import ACTIONS, RESOURCES, SMALL_EFFECTS, Designer, printed, random_changes
from tests.referee import words as w

MOST_TRIGGERS, MOST_LIMITS = 180, 60  # the rest of the 200 are left to the printed cards
MOST_LEADERS, MOST_ENDGAME_CARDS, MOST_TILES = 24, 16, 24
PRINTED_TILES = tuple(f"anomaly_tiles.x{number:02}" for number in range(1, 17))
START_GOODS = (*RESOURCES, "water", "energy_cores")
ALL_ACTIONS = (*ACTIONS, "capital action")
# The triggers that each word of a gain may set off.
SETS_OFF = {action: {action} for action in w.CAPITAL_ACTIONS} | {
    "superproject construct": {"construct"},
    "capital action": set(w.CAPITAL_ACTIONS),
    "paradox": {"anomaly"},
}
CHAINED = (*w.CAPITAL_ACTIONS, "anomaly")
FLAGS = ("never_motivated", "supply_leaves_tired")
AMOUNTS = ("genius_exosuit_vp", "less_range", "core_water", "construct_water")
BLANK_TRIGGER = dict.fromkeys(("if", "cost", "gain", "lose", "otherwise", "per"), "nothing")
BLANK_TRIGGER |= {"beyond": 0, "at_most": 99, "limit": "none"}


def random_cards(seed):
    """A dict from rule keys to values, for `load_rules(sets=...)`."""
    return CardDesigner(seed).design()


class CardDesigner(Designer):
    def __init__(self, seed):
        super().__init__(f"cards {seed}", wild=False)
        self.seed = seed
        self.zeal = self.random.choice((0.1, 0.3, 0.8))
        self.triggers = self.limits = 0
        # Without a limit, a trigger may set off only those after it in this order, so there is no circle.
        self.order = self.random.sample(CHAINED, len(CHAINED))

    def design(self):
        if self.chance(0.2):
            self.other_values()
        module = self.chance(0.5)
        if self.chance(0.7):
            self.wealth()
        if self.chance(0.8 if module else 0.4):
            self.frequent_anomalies(module)
        self.endgame_cards(module)
        cards = [*self.leader_cards(), *(f"boards.{board}" for board in printed()["boards"])]
        if module:
            cards += self.anomaly_tiles()
        cards = self.random.sample(cards, len(cards)) + self.items()
        if self.chance(0.1):
            self.long_chain()
        for card in cards:
            self.card(card)
        return self.changes

    # ---- The game round the cards

    def other_values(self):
        """Random values for all that this class does not deal itself."""
        own = ("leaders.", "endgame", "variants.endgame_draft")
        changes = random_changes(self.seed)
        self.changes |= {key: value for key, value in changes.items() if not key.startswith(own)}

    def wealth(self):
        for path in w.PATHS:
            for good, amount in zip(START_GOODS, (9, 5, 5, 3, 16, 8), strict=True):
                self.changes[f"paths.{path}.start.{good}"] = amount
            self.changes[f"paths.{path}.start.active"] = "2 scientist, 2 engineer, 1 administrator, 2 genius"
        if self.chance(0.6):
            price = self.random.choice(("1 any", "1 energy core", "1 any, 1 water"))
            for row in w.ROWS:
                self.changes |= {f"boards.{board}.{row}": [price] * 3 for board in printed()["boards"]}
            for key in printed()["superprojects"]:
                self.changes[f"superprojects.{key}.price"] = price
                self.changes[f"superprojects.{key}.breakthrough"] = "nothing"

    def frequent_anomalies(self, module):
        self.changes["anomaly.paradox_limit"] = self.random.choice((1, 1, 2))
        self.changes["anomaly.warp_returns"] = self.random.choice((0, 1, 1, 2))
        if self.chance(0.7):
            key = "variable_anomalies.remover_cost" if module else "anomaly.seal_cost"
            self.changes[key] = [self.cost() for _ in range(self.random.randint(1, 3))]
        for key in self.random.sample(list(printed()["buildings"]), self.random.choice((0, 10, 40))):
            self.changes[f"buildings.{key}.when_built"] = "1 paradox"
        for ruling in ("give_up_returns_warp", "give_up_tires_at_once"):
            self.changes[f"rulings.{ruling}"] = self.chance(0.3)

    def few_or_all(self, room):
        """How many to add to a deck."""
        return room if self.chance(0.05) else self.random.randint(0, 4)

    # ---- The decks

    def endgame_cards(self, module):
        keys = [f"endgame_cards.{card}" for card in printed()["endgame_cards"]]
        for key in keys:
            if self.chance(self.zeal / 2):
                self.changes[f"{key}.counts"] = self.random.choice(w.COUNTS)
        for number in range(self.few_or_all(MOST_ENDGAME_CARDS - len(keys) - module)):
            keys.append(f"endgame_cards.award_{number}")
            counts = self.random.choice(w.COUNTS)
            self.set(keys[-1], name=f"Award {number}", counts=counts, vp=self.vp(-2, 6))
        if module:
            self.changes["modules.variable_anomalies"] = True
            self.maybe("variable_anomalies.endgame_vp", self.vp(-3, 6))
        self.maybe("endgame.cards", self.random.randint(4, 8))
        if self.chance(0.2):
            self.changes["variants.endgame_draft"] = True
        else:
            self.deal(keys, self.get("endgame.cards"), self.get("endgame.cards"))

    def leader_cards(self):
        keys = [f"leaders.{key}" for key in printed()["leaders"]]
        for number in range(self.few_or_all(MOST_LEADERS - len(keys))):
            keys.append(f"leaders.captain_{number}")
            self.set(keys[-1], name=f"Captain {number}", path=self.random.choice(w.PATHS))
            use = self.random.choice(("passive", "free", "clean_up"))
            if use != "passive":
                self.set(keys[-1], use=use, **self.options(use))
            if self.chance(0.3):
                self.abilities(keys[-1])
        for key in keys:
            if self.keen():
                self.start(f"{key}.start")
        self.one_for_each_path(keys)
        return keys

    def start(self, key):
        for good in self.random.sample(START_GOODS, 2):
            self.changes[f"{key}.{good}"] = self.random.choice((-20, -3, -1, 1, 2, 5))
        for column in ("active", "tired"):
            if self.chance(0.3):
                self.changes[f"{key}.{column}"] = self.phrase(w.WORKERS)
        # Other values may leave no Breakthrough to spare.
        if self.chance(0.3) and self.get("breakthroughs.copies") > 1:
            self.changes[f"{key}.breakthroughs"] = self.random.randint(1, 3)

    def anomaly_tiles(self):
        """Returns the tiles that may get triggers and abilities."""
        keys = list(PRINTED_TILES)
        changed = []
        if self.chance(0.6):
            changed = [key for key in keys if self.chance(self.zeal / 2)]
            added = [f"anomaly_tiles.rift_{n}" for n in range(self.few_or_all(MOST_TILES - len(keys)))]
            for key in changed + added:
                self.anomaly_tile(key)
            keys += added
            changed += added
            if self.chance(0.3):
                self.changes["anomaly_tiles.x06.passive.covered_slot"] = 0
                self.changes[f"{self.random.choice(keys)}.passive.covered_slot"] = 1
        if self.chance(0.3):  # so few that they are soon reshuffled
            for key in self.random.sample(keys, len(keys) - self.random.randint(1, 6)):
                self.changes[f"{key}.deal"] = "never"
        else:
            self.deal(keys, 1, len(keys))
        return changed

    def anomaly_tile(self, key):
        self.changes[f"{key}.vp"] = self.vp(-7, 2)
        if self.chance(0.8):
            self.changes[f"{key}.warp"] = self.random.choice(w.WARP_RULES)
        if self.chance(0.4):
            workers = {"workers": self.workers(none=False), "motivated": self.workers()}
            self.set(key, use="worker", **workers, **self.options("worker"))
        if self.chance(0.3):
            self.abilities(key)

    def items(self):
        """Buildings and Superprojects, a few of them with a new use."""
        keys = [f"{table}.{key}" for table in ("buildings", "superprojects") for key in printed()[table]]
        for key in keys:
            if self.chance(self.zeal / 4):
                self.effect(key)
            if self.chance(self.zeal / 10):
                self.changes[f"{key}.when_built"] = f"1 random ore, {self.bonus()}"
        return self.random.sample(keys, len(keys))

    def option(self, use, travels):
        """The usual options, some with a random ore, or with more beside their action."""
        cost, gain = super().option(use, travels)
        if gain.removeprefix("1 ") in ALL_ACTIONS:
            effects = [effect for effect in SMALL_EFFECTS if (effect, use) != ("paradox", "clean_up")]
            return cost, f"{gain}, {self.phrase(effects) if self.chance(0.3) else self.goods()}"
        alone = gain == "nothing" or gain.endswith(("copy", "placement"))
        return cost, gain if alone or self.chance(0.85) else f"{gain}, {self.random.randint(1, 2)} random ore"

    # ---- Triggers and abilities

    def set(self, key, **values):
        self.changes |= {f"{key}.{name}": value for name, value in values.items()}

    def card(self, key):
        always_held = key.startswith(("leaders", "boards", "anomaly_tiles"))
        if self.chance(self.zeal / 4):
            ability = self.random.choice((*FLAGS, *AMOUNTS))
            self.changes[f"{key}.passive.{ability}"] = 1 if ability in FLAGS else self.random.randint(1, 3)
        if self.chance(self.zeal + 0.3 * always_held):
            count = self.random.randint(1, 4 if always_held else 2)
            events = self.random.choices((*w.TRIGGERS, *CHAINED), k=count)
            for event in dict.fromkeys(events):
                if f"{key}.on.{event}.gain" not in self.changes:
                    self.add_trigger(key, event, self.trigger())

    def long_chain(self):
        """Triggers that would set each other off for ever, but for their limits."""
        event, gain = self.random.choice((("research", "1 research"), ("anomaly", "9 paradox")))
        keys = [f"boards.{board}" for board in printed()["boards"]]
        keys += [f"buildings.{key}" for key in self.random.sample(list(printed()["buildings"]), 50)]
        for key in keys:
            self.add_trigger(key, event, {"gain": gain, "limit": "era"})

    def add_trigger(self, card, event, values):
        gained = [term.partition(" ")[2] for term in values.get("gain", "").split(", ")]
        set_off = {each for word in gained for each in SETS_OFF.get(word, ())}
        if event in CHAINED and not set_off <= set(self.order[self.order.index(event) + 1 :]):
            values.setdefault("limit", self.random.choice(("era", "era", "game")))
        if event == "seal" and "paradox" in gained:  # or sealing might never end
            values.setdefault("limit", "era")
        if self.triggers == MOST_TRIGGERS or ("limit" in values and self.limits == MOST_LIMITS):
            return
        self.triggers += 1
        self.limits += "limit" in values
        # A printed tile may have this trigger already, and tables are merged.
        blank = BLANK_TRIGGER if card in PRINTED_TILES else {"gain": "nothing"}
        self.set(f"{card}.on.{event}", **blank | values)

    def counts(self):
        return self.phrase(w.COUNTS, 1, self.random.choice((1, 1, 1, 2, 3)))

    def trigger(self):
        values = {}
        if self.chance(0.25):
            values["if"] = self.counts()
        if self.chance(0.25):
            values["per"] = self.counts()
            if self.chance(0.3):
                values["beyond"] = self.random.randint(1, 3)
            if self.chance(0.9):
                values["at_most"] = self.random.randint(1, 4)
        if self.chance(0.3):
            values["cost"] = self.phrase(w.TRIGGER_COSTS if self.chance(0.6) else ("water", "energy core"))
            if "per" not in values and self.chance(0.4):
                values["otherwise"] = self.phrase(w.TRIGGER_LOSSES)
        if self.chance(0.25):
            values["lose"] = self.phrase(w.TRIGGER_LOSSES, 1, 3)
        if self.chance(0.6) or not ("lose" in values or "otherwise" in values):
            values["gain"] = self.trigger_gain(values)
        if self.chance(0.2):
            values["limit"] = self.random.choice(("era", "game"))
        return values

    def trigger_gain(self, values):
        words = [*w.GOODS, "any", *SMALL_EFFECTS, "random ore"]
        if "per" in values:
            return self.phrase(words, 1, 3)
        if self.chance(self.zeal / 2):
            return self.phrase((*ALL_ACTIONS, "paradox"))
        return self.phrase((*words, *ALL_ACTIONS), 1, 3)
