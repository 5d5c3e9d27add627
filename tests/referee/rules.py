"""The printed values with a designer's changes, grouped into components."""

from .printed import PRINTED, flatten
from .words import CAPITAL_ACTIONS, SHAPES, amounts, worker_set


class Trigger:
    """A card's table `on.EVENT`."""

    def __init__(self, event, fields):
        def phrase(name):
            return amounts(fields.get(f"on.{event}.{name}", "nothing"))

        self.event = event
        self.needs, self.per = phrase("if"), phrase("per")
        self.cost, self.gain = phrase("cost"), phrase("gain")
        self.lose, self.otherwise = phrase("lose"), phrase("otherwise")
        self.beyond = fields.get(f"on.{event}.beyond", 0)
        self.at_most = fields.get(f"on.{event}.at_most", 99)
        self.limit = fields.get(f"on.{event}.limit", "none")


class Component:
    """Anything with a table of its own in the rules. `title` is that table's dotted key."""

    def __init__(self, title, fields):
        self.title = title
        self.key = title.rpartition(".")[2]
        self.fields = fields
        self.deal = fields.get("deal", "random")
        self.abilities = {
            name.removeprefix("passive."): amount
            for name, amount in fields.items()
            if name.startswith("passive.") and amount
        }
        events = dict.fromkeys(name.split(".")[1] for name in fields if name.startswith("on."))
        tables = [Trigger(event, fields) for event in events]
        self.triggers = {each.event: each for each in tables if each.cost or each.gain or each.lose}

    def __getitem__(self, field):
        return self.fields[field]


class Item(Component):
    """A building, a Superproject or a Leader."""

    def __init__(self, title, fields):
        super().__init__(title, fields)
        self.row = fields.get("type")
        self.vp = fields.get("vp", 0)
        self.use = fields.get("use", "passive")
        self.workers = worker_set(fields.get("workers", "any"))
        self.motivated = worker_set(fields.get("motivated", "none"))
        self.dies = fields.get("dies", False)
        self.options = pair_up(fields.get("cost", "nothing"), fields.get("gain", "nothing"))
        self.range = 0 if self.use == "passive" else fields.get("range", 0)
        self.trips = fields.get("trips", 1)
        self.scaling = fields.get("scaling", "none")
        self.when_built = amounts(fields.get("when_built", "nothing"))
        self.price = amounts(fields.get("price", "nothing"))
        self.breakthrough = breakthrough_cost(fields.get("breakthrough", "nothing"))


class Anomaly(Item):
    """A tile of Variable Anomalies, or the base game's Anomaly, which has only its VP."""

    def __init__(self, title, fields):
        super().__init__(title, fields)
        self.warp = fields.get("warp", "always")


class Tile(Component):
    """A Collapsing Capital tile."""

    def __init__(self, title, fields):
        super().__init__(title, fields)
        self.gain = amounts(fields.get("gain", "nothing"))
        self.discount = amounts(fields.get("discount", "nothing"))
        self.superproject_vp = fields.get("superproject_vp", 0)
        self.spot_vp = fields.get("spot_vp", [0, 0, 0])
        self.extra_bonuses = fields.get("extra_bonuses", 0)
        self.second_die = fields.get("second_die", False)


NO_TILE = Tile("", {})


def pair_up(costs, gains):
    costs, gains = ([side] if isinstance(side, str) else side for side in (costs, gains))
    count = max(len(costs), len(gains))
    return [(amounts(costs[n % len(costs)]), amounts(gains[n % len(gains)])) for n in range(count)]


def breakthrough_cost(phrase):
    """A (shape, icon) pair, or a list of shapes of which any icon will do."""
    shape, _, icon = phrase.partition(" ")
    if shape in SHAPES and icon:
        return (shape, icon.replace(" ", "_"))
    return [shape for shape, count in amounts(phrase).items() for _ in range(count)]


class Rules:
    def __init__(self, changes=None):
        self.values = dict(PRINTED)
        for key, value in flatten(changes or {}).items():
            whole, _, entry = key.rpartition(".")
            if entry.isdigit():
                self.values[whole] = list(self.values[whole])
                self.values[whole][int(entry) - 1] = value
            else:
                self.values[key] = value
        self.buildings = self._group("buildings", Item)
        self.superprojects = self._group("superprojects", Item)
        self.leaders = self._group("leaders", Item)
        self.conditions = self._group("conditions", Component)
        self.boards = self._group("boards", Component)
        self.endgame_cards = self._group("endgame_cards", Component)
        self.plain_anomaly = Anomaly("anomaly", {"vp": self["anomaly.vp"]})
        self.anomaly_tiles = self._group("anomaly_tiles", Anomaly)
        if self["modules.variable_anomalies"]:
            card = {"counts": "anomaly", "vp": self["variable_anomalies.endgame_vp"]}
            self.endgame_cards["most_anomalies"] = Component("endgame_cards.most_anomalies", card)
        self.tiles = {action: self._group(f"tiles.{action}", Tile) for action in CAPITAL_ACTIONS}
        self.trades = [tuple(map(amounts, exchange.split("->"))) for exchange in self["trade.exchanges"]]

    def __getitem__(self, key):
        return self.values[key]

    def workers(self, key):
        return worker_set(self.values[key])

    def buildings_of(self, row):
        return {key: building for key, building in self.buildings.items() if building.row == row}

    def _group(self, section, kind):
        tables = {}
        prefix = section + "."
        for dotted, value in self.values.items():
            if dotted.startswith(prefix):
                key, _, field = dotted.removeprefix(prefix).partition(".")
                tables.setdefault(key, {})[field] = value
        return {key: kind(prefix + key, fields) for key, fields in tables.items()}


PRINTED_RULES = Rules()
