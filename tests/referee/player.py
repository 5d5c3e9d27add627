"""One seat's pieces, and what can be counted from them."""

from collections import Counter

from .words import COLUMNS, GOODS, ROWS, WORKERS, amounts

SPOTS = [(row, column) for row in ROWS for column in COLUMNS]


class Worker:
    """A Worker that is being placed, or is busy."""

    def __init__(self, kind, owner):
        self.kind = kind
        self.owner = owner
        self.motivated = False
        self.dies = False
        self.item = None
        self.set_aside = False  # its building was given up

    def among(self, workers):
        stand_in = self.kind == "scientist" and self.owner.abilities["genius_scientists"] > 0
        return self.kind in workers or (stand_in and "genius" in workers)


class Player:
    def __init__(self, seat, path, leader, condition, side, rules):
        start = f"paths.{path}.start."
        self.seat = seat
        self.path = path
        self.leader = leader
        self.condition = condition
        self.side = side
        self.goods = {good: rules.values.get(start + good, 0) for good in GOODS}
        self.goods["energy core"] = rules[start + "energy_cores"]
        self.goods["water"] += rules["game.seat_water"][seat - 1]
        self.active = dict.fromkeys(WORKERS, 0) | amounts(rules[start + "active"])
        self.tired = dict.fromkeys(WORKERS, 0) | amounts(rules[start + "tired"])
        self.busy = []
        self.powered = self.deployed = 0
        self.morale = side["morale_start"]
        self.time_travel = self.paradoxes = 0
        self.focus = 1
        self.passed = False
        self.warps = {}
        self.items = {}
        self.anomaly_spots = set()
        self.homeless_anomalies = 0
        self.breakthroughs = Counter()
        self.evacuation = None
        self.score = None
        self.used = set()  # keys of the items, "supply" and "force_workers" used in this Era
        self.saving = 0  # Water that this turn's costs are still spared
        self.constructed = 0
        self.survey()

    def survey(self):
        """Work out again what follows from the items and Anomalies on the board."""
        self.working = [item for spot, item in self.items.items() if spot not in self.anomaly_spots]
        self.abilities = Counter()
        for source in self.sources():
            self.abilities.update(source.abilities)
        wide = {(row, column + 1) for (row, column), item in self.items.items() if not item.row}
        filled = {*self.items, *wide, *self.anomaly_spots}
        self.empty = [spot for spot in SPOTS if spot not in filled]
        self.next_spot = {row: (row, column) for row, column in reversed(self.empty)}

    def sources(self):
        return [self.leader, self.side, *self.working]

    def suppose(self):
        """A copy whose goods and Workers can be spent to see what would be possible afterwards."""
        twin = Player.__new__(Player)
        twin.__dict__.update(self.__dict__)
        twin.goods, twin.active, twin.tired = self.goods.copy(), self.active.copy(), self.tired.copy()
        return twin

    def worker(self, kind):
        return Worker(kind, self)

    def wake(self):
        for kind in WORKERS:
            self.active[kind] += self.tired[kind]
            self.tired[kind] = 0

    def anomalies(self):
        return len(self.anomaly_spots) + self.homeless_anomalies

    def top_morale(self):
        return len(self.side["morale_vp"])

    def count(self, noun):
        """How many of this an Evacuation condition or an Endgame card sees."""
        if noun in GOODS:
            return self.goods[noun]
        if noun in WORKERS:
            return self.active[noun] + self.tired[noun] + sum(worker.kind == noun for worker in self.busy)
        rows = [item.row for item in self.items.values()]
        match noun:
            case "power plant" | "factory" | "life support" | "lab":
                return rows.count(noun.replace(" ", "_"))
            case "worker":
                return sum(self.count(kind) for kind in WORKERS)
            case "building":
                return len(rows) - rows.count(None)
            case "superproject":
                return rows.count(None)
            case "occupied spot":
                return len(SPOTS) - len(self.empty)
            case "anomaly":
                return self.anomalies()
            case "breakthrough":
                return self.breakthroughs.total()
            case "time travel step":
                return self.time_travel
            case "morale step":
                return self.morale
            case "maximum morale":
                return int(self.morale == self.top_morale())
            case "range":
                return sum(item.range for item in self.working) + self.abilities["range"]
        raise KeyError(noun)
