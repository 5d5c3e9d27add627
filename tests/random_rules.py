"""Seeded rule changes that the rulebook accepts for every number of players and both board sides.

Mild ones are what a designer might try. Wild ones sit on the limits.
"""

import random
from functools import cache

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import load_rules

RESOURCES = ("titanium", "uranium", "gold", "neutronium")
MATERIALS = (*RESOURCES, "water", "energy core", "any")
SMALL_EFFECTS = (
    *n.WORKERS,
    *("exosuit", "morale", "wake", "hire", "paradox removed", "warp returned", "paradox"),
)
ACTIONS = ("research", "recruit", "construct", "superproject construct")
SOLE_EFFECTS = {
    "worker": (*ACTIONS, "capital action", "copy"),
    "free": (*ACTIONS, "capital action", "board placement", "exosuit placement"),
    "clean_up": ("research",),
}
# Those of the base game. `random_cards.py` draws the newer ones.
ABILITIES, COUNTS = n.ABILITIES[: n.NEVER_MOTIVATED], n.COUNTS[: n.COUNT_WARPS]
COUNTED_ABILITIES = (
    *("range", "supply_halvings", "paradox_limit", "anomaly_vp", "construct_discount", "time_travel_vp"),
    *("water_saving", "mine_extra", "superproject_vp", "clean_up_finds"),
)
WORKER_SETS = (
    *("any", "any", "scientist", "engineer", "administrator", "genius"),
    *("scientist, engineer", "scientist, administrator", "engineer, administrator"),
)


def random_changes(seed, wild=False):
    """A dict from rule keys to values, for `load_rules(sets=...)`."""
    return Designer(seed, wild).design()


@cache
def printed():
    return load_rules().values


class Designer:
    def __init__(self, seed, wild):
        self.random = random.Random(f"{seed} {wild}")
        self.wild = wild
        self.changes = {}
        # Some variants change a few values and others most of them.
        self.zeal = self.random.choice((0.15, 0.5, 0.9) if wild else (0.05, 0.15, 0.4))

    def design(self):
        self.game()
        self.time()
        self.capital()
        self.other_actions()
        self.paths()
        for board in printed()["boards"]:
            self.board(f"boards.{board}")
        self.buildings()
        self.superprojects()
        self.leaders()
        self.conditions()
        self.tiles()
        self.endgame()
        self.maybe("rulings.give_up_returns_warp", True)
        self.maybe("rulings.give_up_tires_at_once", True)
        return self.changes

    # ---- Values

    def get(self, key):
        if key in self.changes:
            return self.changes[key]
        value = printed()
        for name in key.split("."):
            value = value[name]
        return value

    def chance(self, share):
        return self.random.random() < share

    def keen(self):
        return self.chance(self.zeal)

    def maybe(self, key, value):
        if self.keen():
            self.changes[key] = value

    def number(self, mild, limits):
        if self.wild and self.chance(0.6):
            return self.random.choice(limits)
        return self.random.randint(*mild)

    def amount(self, most):
        return self.number((0, most), (0, 99))

    def count(self, most):
        return self.number((0, most), (0, 9))

    def vp(self, low, high):
        return self.number((low, high), (-99, 99))

    def phrase(self, words, fewest=1, most=2, limit=None):
        size = self.number((fewest, most), (fewest, most, most, len(words) if limit is None else most))
        terms = []
        for word in self.random.sample(words, min(size, len(words))):
            top = limit or (99 if word in n.GOODS[: n.ANY] else 9)
            usual = 4 if word == "water" else 2
            amount = 1 if word in ("wake", "maximum morale") else self.number((1, usual), (1, top))
            terms.append(f"{amount} {word}")
        return ", ".join(terms) or "nothing"

    def cost(self, fewest=0, workers=False):
        words = [*MATERIALS, "water", *(["vp"] if self.chance(0.15) else [])]
        if workers and self.chance(0.3):
            words += [*n.WORKERS, "worker"]
        words = list(dict.fromkeys(words))
        # A cost that nobody can pay would leave the rest of the component untried.
        if self.wild and self.chance(0.7):
            return self.phrase(words, fewest, 1, limit=1)
        return self.phrase(words, fewest)

    def goods(self, fewest=1):
        return self.phrase(n.GOODS, fewest)

    def workers(self, none=True):
        return self.random.choice((*WORKER_SETS, "none") if none else WORKER_SETS)

    def deal(self, keys, fewest, most_forced):
        """Remove and force some of a deck, leaving at least `fewest` cards in play."""
        keys = self.random.sample(keys, len(keys))
        spare = len(keys) - fewest
        removed = self.number((0, min(spare, 3)), (0, spare)) if self.keen() else 0
        room = min(most_forced, len(keys) - removed)
        forced = self.number((0, min(room, 2)), (0, room)) if self.keen() else 0
        for key in keys[:removed]:
            self.changes[f"{key}.deal"] = "never"
        for key in keys[removed : removed + forced]:
            self.changes[f"{key}.deal"] = "always"
        return len(keys) - removed

    def additions(self, room):
        return self.number((1, 2), (1, room)) if self.keen() else 0

    # ---- The game and its Main board

    def game(self):
        if self.keen():
            eras = self.changes["game.eras"] = self.number((5, 8), (2, n.MAX_ERAS))
            self.changes["game.impact_era"] = self.number((min(3, eras), min(5, eras)), (1, eras))
        elif self.keen():
            self.changes["game.impact_era"] = self.number((2, 6), (1, 7))
        self.maybe("game.exosuits", self.number((4, 7), (0, 1, 9, 9)))
        self.maybe("game.seat_water", [self.amount(3) for _ in range(4)])
        self.maybe("game.capital_hexes", [self.random.randint(1, 3) for _ in range(3)])
        for variant in ("fixed_paradox", "tight_council", "endgame_draft"):
            if self.chance(0.25):
                self.changes[f"variants.{variant}"] = True
        self.maybe("rulings.stand_in_bonuses", False)
        self.maybe("power_up.water_per_core", self.number((1, 3), (1, 99)))

    def time(self):
        self.maybe("paradox.die", [self.count(2) for _ in range(self.number((4, 8), (1, n.MAX_FACES)))])
        self.maybe("paradox.fixed", self.count(2))
        self.maybe("anomaly.vp", self.vp(-6, 0))
        self.maybe("anomaly.paradox_limit", self.number((2, 4), (1, 20)))
        self.maybe("anomaly.warp_returns", self.count(2))
        self.maybe("anomaly.seal_cost", [self.cost() for _ in range(self.number((1, 3), (1, 4)))])
        self.maybe("warp.limit", self.number((1, 3), (0, 3)))
        self.maybe("warp.worker_water", self.amount(2))
        self.maybe("warp.unpaid_vp", self.vp(-4, 0))
        for tile in n.WARP_TILES:
            self.maybe(f"warp.tiles.{tile}", self.amount(3) if tile in n.GOODS else self.count(2))

    def die(self, faces, extras):
        sides = self.number((len(faces), len(faces) + 3), (len(faces), n.MAX_FACES))
        return self.random.sample([*faces, *self.random.choices(extras, k=sides - len(faces))], sides)

    def cards(self, key, words):
        eras = self.get("game.eras")
        length = self.number((eras, 12), (eras, n.DECK_SIZE))
        self.maybe(key, [self.phrase(words, 1, 4, limit=9) for _ in range(length)])

    def capital(self):
        for action in n.CAPITAL_ACTIONS:
            self.maybe(f"{action}.workers", self.workers(none=self.wild))
            self.maybe(f"{action}.hex_water", [self.amount(3) for _ in range(3)])
        self.maybe("construct.discount", self.phrase(MATERIALS, 0))
        self.maybe("construct.discount_workers", self.workers())
        self.maybe("recruit.genius_recruiters", self.workers())
        self.cards("recruit.cards", n.WORKERS)
        for worker in n.WORKERS[:3]:
            self.maybe(f"recruit.bonus.{worker}", self.goods(0))
        self.maybe("research.shape_die", self.die(n.SHAPES, n.SHAPES))
        self.maybe("research.icon_die", self.die(n.ICONS, (*n.ICONS, "?", "?")))
        self.maybe("research.second_die_water", self.amount(3))
        self.maybe("breakthroughs.copies", self.number((1, 4), (0, 1, 9)))
        self.maybe("breakthroughs.vp", self.vp(0, 3))
        self.maybe("breakthroughs.set_vp", self.vp(0, 4))
        self.maybe("council.left_water", self.amount(3))
        self.maybe("council.right_water", self.amount(3))

    def other_actions(self):
        self.maybe("mine.workers", self.workers(none=self.wild))
        self.maybe("mine.motivated", self.workers())
        self.maybe("mine.hex_bonus", [self.goods(0) for _ in range(3)])
        self.maybe("mine.impact_resource", self.random.choice(RESOURCES))
        self.cards("mine.cards", RESOURCES)
        self.maybe("purify.water", self.amount(5))
        self.maybe("purify.bonus", self.amount(3))
        self.maybe("purify.bonus_workers", self.workers())
        exchanges = range(self.number((3, 8), (1, 12)))
        self.maybe("trade.exchanges", [f"{self.cost(1)} -> {self.goods()}" for _ in exchanges])
        self.maybe("trade.bonus", self.count(2))
        self.maybe("trade.bonus_workers", self.workers())
        self.maybe("force_workers.morale", self.count(2))
        self.maybe("evacuation.cap", self.number((10, 40), (0, 999)))
        self.maybe("evacuation.late_penalty", self.amount(6))
        self.maybe("evacuation.late_slot", [self.random.randint(1, players) for players in (2, 3, 4)])

    def endgame(self):
        draft = self.get("variants.endgame_draft")
        if self.keen():
            self.changes["endgame.cards"] = self.random.randint(4 if draft else 0, 8)
        cards = self.get("endgame.cards")
        keys = [f"endgame_cards.{card}" for card in load_rules().endgame_keys]
        for key in keys:
            self.maybe(f"{key}.vp", self.vp(0, 6))
        in_play = self.deal(keys, cards, 0 if draft else cards)
        if draft and (in_play < len(keys) or self.keen()):
            hands = {players: self.random.randint(1, in_play // players) for players in (2, 3, 4)}
            self.changes["endgame.draft_hand"] = list(hands.values())
            self.changes["endgame.draft_keep"] = [
                self.random.randint(1, min(hand, cards // players)) for players, hand in hands.items()
            ]

    # ---- Paths and Player boards

    def paths(self):
        supply = self.get("breakthroughs.copies") * n.BREAKTHROUGH_KINDS
        for path in n.PATHS:
            start = f"paths.{path}.start"
            for good in (*RESOURCES, "water", "energy_cores"):
                self.maybe(f"{start}.{good}", self.number((0, 6), (0, 99, 99)))
            self.maybe(f"{start}.active", self.phrase(n.WORKERS, 0 if self.wild else 2, 4))
            self.maybe(f"{start}.tired", self.phrase(n.WORKERS, 0))
            self.maybe(f"{start}.breakthroughs", self.count(3))
            if self.get(f"{start}.breakthroughs") > supply:
                self.changes[f"{start}.breakthroughs"] = supply
            supply -= self.get(f"{start}.breakthroughs")

    def track(self, length, low):
        return sorted(self.vp(low, 12) for _ in range(length))

    def slot(self, alternatives):
        costs = (self.phrase(("water", "energy core", "any"), 0, 1, limit=9) for _ in range(alternatives))
        return " or ".join(dict.fromkeys(costs))

    def board(self, board):
        if self.keen():
            steps = self.number((4, 9), (2, n.MAX_TRACK))
            self.changes[f"{board}.morale_vp"] = self.track(steps, -8)
            self.changes[f"{board}.supply_water"] = [self.amount(7) for _ in range(steps)]
            self.changes[f"{board}.morale_start"] = self.number((1, steps), (1, steps))
        self.maybe(f"{board}.supply_motivated", self.workers())
        self.maybe(f"{board}.morale_max_vp", self.amount(4))
        self.maybe(f"{board}.time_travel_vp", self.track(self.number((3, 10), (2, n.MAX_TRACK)), 0))
        if self.keen():
            # With a choice on one slot of six there are at most 3 * 2**5 ways to power up.
            slots = self.number((4, 6), (0, 1, 6, 6))
            choices = self.random.sample(range(slots), min(slots, 1 if slots > 4 else 4))
            self.changes[f"{board}.slots"] = [self.slot(1 + (slot in choices)) for slot in range(slots)]
            covered = self.random.sample(range(1, slots + 1), self.number((0, slots // 2), (0, slots)))
            self.changes[f"{board}.covered_slots"] = sorted(covered)
        self.maybe(f"{board}.empty_slot_water", self.amount(2))
        for row in n.ROWS:
            self.maybe(f"{board}.{row}", [self.cost(0 if self.wild else 1) for _ in range(3)])
        if self.keen():
            self.abilities(board)

    # ---- Components

    def abilities(self, key):
        for ability in self.random.sample(ABILITIES, self.number((1, 2), (1, 3, len(ABILITIES)))):
            amount = self.number((1, 2), (1, 9)) if ability in COUNTED_ABILITIES else 1
            self.changes[f"{key}.passive.{ability}"] = amount

    def bonus(self):
        return self.phrase((*n.GOODS, *SMALL_EFFECTS, *ACTIONS))

    def option(self, use, travels):
        if not travels and self.chance(0.25):
            effect = self.random.choice(SOLE_EFFECTS[use])
            free = effect == "copy" or effect.endswith("placement")
            return ("nothing" if free else self.phrase(("water",), 0, 1, limit=3)), f"1 {effect}"
        words = [*n.GOODS, *SMALL_EFFECTS, *(["clone"] if use == "worker" else [])]
        if use == "clean_up":
            words.remove("paradox")
        return self.cost(workers=True), self.phrase(words, 0 if travels else 1)

    def options(self, use, travels=False):
        if use == "passive":
            return {"cost": "nothing", "gain": "nothing"}
        pairs = [self.option(use, travels) for _ in range(self.number((1, 2), (1, 4)))]
        costs, gains = (list(side) if len(side) > 1 else side[0] for side in zip(*pairs, strict=True))
        return {"cost": costs, "gain": gains}

    def effect(self, key):
        """Give a building or Superproject a whole new use."""
        use = self.random.choice(("worker", "worker", "free", "passive"))
        travels = use != "passive" and self.chance(0.3)
        dies = use == "worker" and self.chance(0.15)
        values = {
            "use": use,
            "workers": self.workers(none=False) if use == "worker" else "none",
            "motivated": self.workers() if use == "worker" and not dies and self.chance(0.4) else "none",
            "dies": dies,
            **self.options(use, travels),
            "range": self.number((1, 4), (1, 9)) if travels else 0,
            "trips": self.random.choice((1, 1, 2, 3)) if travels else 1,
            "scaling": "none",
        }
        if travels and self.chance(0.3):
            values |= {"scaling": self.random.choice(n.SCALINGS[1:]), "cost": self.cost(1)}
            values["gain"] = self.goods(0)
        self.changes |= {f"{key}.{name}": value for name, value in values.items()}
        if use == "passive" or self.chance(0.1):
            self.abilities(key)

    def constructed(self, key, new):
        if new or self.keen():
            self.changes[f"{key}.vp"] = self.vp(0, 7)
        if new or self.chance(self.zeal / 2):
            self.effect(key)
        if self.chance(0.3 if new else self.zeal / 4):
            self.changes[f"{key}.when_built"] = self.bonus()

    def buildings(self):
        for hundred, row in enumerate(n.ROWS, 1):
            keys = [f"buildings.{key}" for key, one in printed()["buildings"].items() if one["type"] == row]
            added = [f"buildings.{hundred}{50 + i}" for i in range(self.additions(n.DECK_SIZE - len(keys)))]
            for key in keys + added:
                if key in added:
                    self.changes[f"{key}.type"] = row
                self.constructed(key, key in added)
            self.deal(keys + added, 1, n.DECK_SIZE)

    def breakthrough(self):
        shape, icon = self.random.choice(n.SHAPES), self.random.choice(n.ICONS)
        return self.random.choice(("nothing", f"{shape} {icon}", self.phrase((shape,), 1, 1)))

    def superprojects(self):
        keys = [f"superprojects.{key}" for key in printed()["superprojects"]]
        added = [f"superprojects.project_{i}" for i in range(self.additions(n.DECK_SIZE - len(keys)))]
        for key in keys + added:
            if key in added:
                self.changes[f"{key}.name"] = f"Project {added.index(key)}"
            if key in added or self.keen():
                self.changes[f"{key}.price"] = self.cost(workers=True)
                self.changes[f"{key}.breakthrough"] = self.breakthrough()
            self.constructed(key, key in added)
        self.deal(keys + added, self.get("game.eras"), self.get("game.eras"))

    def one_for_each_path(self, keys):
        for path in n.PATHS:
            self.deal([key for key in keys if self.get(f"{key}.path") == path], 1, 1)

    def leaders(self):
        keys = [f"leaders.{key}" for key in printed()["leaders"]]
        for key in keys:
            if self.chance(self.zeal / 2):
                use = self.random.choice(("passive", "free", "clean_up"))
                values = {"use": use, **self.options(use)}
                self.changes |= {f"{key}.{name}": value for name, value in values.items()}
            if self.chance(self.zeal / 2):
                self.abilities(key)
        if self.chance(self.zeal / 2):
            first, second = (f"{key}.path" for key in self.random.sample(keys, 2))
            self.changes |= {first: self.get(second), second: self.get(first)}
        self.one_for_each_path(keys)

    def conditions(self):
        keys = [f"conditions.{key}" for key in printed()["conditions"]]
        added = [f"conditions.exodus_{i}" for i in range(self.additions(n.MAX_CONDITIONS - len(keys)))]
        for key in keys + added:
            if key in added:
                self.changes[f"{key}.name"] = f"Exodus {added.index(key)}"
                self.changes[f"{key}.path"] = self.random.choice(n.PATHS)
            if key in added or self.keen():
                self.changes[f"{key}.requires"] = self.phrase(COUNTS, 0, 3 if self.wild else 2, limit=99)
                self.changes[f"{key}.vp"] = self.vp(0, 8)
                self.changes[f"{key}.bonus_vp"] = self.vp(1, 5)
                self.changes[f"{key}.bonus_per"] = self.phrase(COUNTS, 1, 3, limit=2)
        self.one_for_each_path(keys + added)

    def tiles(self):
        hexes = self.get("game.capital_hexes")
        for action, tiles in printed()["tiles"].items():
            keys = [f"tiles.{action}.{key}" for key in tiles]
            for key in keys:
                self.maybe(f"{key}.gain", self.bonus())
                if action == "construct" and self.keen():
                    self.changes[f"{key}.discount"] = self.phrase(MATERIALS, 0)
                    self.changes[f"{key}.superproject_vp"] = self.amount(3)
                    self.changes[f"{key}.spot_vp"] = [self.amount(3) for _ in range(3)]
                elif action == "recruit":
                    self.maybe(f"{key}.extra_bonuses", self.count(2))
                elif action == "research":
                    self.maybe(f"{key}.second_die", self.chance(0.5))
            self.deal(keys, max(hexes), min(hexes))
