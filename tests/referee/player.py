"""One seat's pieces, and what can be counted from them."""

from collections import Counter

from .words import COLUMNS, GOODS, RESOURCES, ROWS, WORKERS, amounts

SPOTS = [(row, column) for row in ROWS for column in COLUMNS]


def leftmost(spots):
    first = min((column for _, column in spots), default=None)
    return [spot for spot in spots if spot[1] == first]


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
        def start(name):
            return max(0, rules[f"paths.{path}.start.{name}"] + leader.fields.get(f"start.{name}", 0))

        def workers(column):
            phrases = rules[f"paths.{path}.start.{column}"], leader.fields.get(f"start.{column}", "nothing")
            return {kind: sum(amounts(phrase).get(kind, 0) for phrase in phrases) for kind in WORKERS}

        self.seat = seat
        self.path = path
        self.leader = leader
        self.condition = condition
        self.side = side
        self.goods = {resource: start(resource) for resource in RESOURCES}
        self.goods["water"] = start("water") + rules["game.seat_water"][seat - 1]
        self.goods |= {"energy core": start("energy_cores"), "vp": 0}
        self.active, self.tired = workers("active"), workers("tired")
        self.starting_breakthroughs = start("breakthroughs")
        self.busy = []
        self.powered = self.deployed = 0
        self.morale = side["morale_start"]
        self.time_travel = self.paradoxes = 0
        self.focus = 1
        self.passed = False
        self.warps = {}
        self.items = {}
        self.anomaly_spots = {}
        self.homeless_anomalies = []
        self.covered_slot = None
        self.breakthroughs = Counter()
        self.evacuation = None
        self.score = None
        self.used = set()  # keys of the items, "supply", "force_workers" and "remover" used in this Era
        self.spent = set()  # the triggers that have reached their limit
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
        return [self.leader, self.side, *self.working, *self.anomaly_spots.values()]

    def uppermost(self, spot):
        return self.anomaly_spots.get(spot) or self.items.get(spot)

    def open_slots(self, impact):
        """The numbers of the Exosuit slots that nothing covers."""
        covered = self.side["covered_slots"] if impact and not self.abilities["uncovered_slots"] else []
        numbers = range(1, len(self.side["slots"]) + 1)
        return [number for number in numbers if number not in covered and number != self.covered_slot]

    def suppose(self):
        """A copy whose goods and Workers can be spent to see what would be possible afterwards."""
        twin = Player.__new__(Player)
        twin.__dict__.update(self.__dict__)
        twin.goods, twin.active, twin.tired = self.goods.copy(), self.active.copy(), self.tired.copy()
        return twin

    def worker(self, kind):
        return Worker(kind, self)

    def workers_on(self, item):
        return [worker for worker in self.busy if worker.item is item]

    def wake(self):
        for kind in WORKERS:
            self.active[kind] += self.tired[kind]
            self.tired[kind] = 0

    def anomalies(self):
        return [*self.anomaly_spots.values(), *self.homeless_anomalies]

    def top_morale(self):
        return len(self.side["morale_vp"])

    def has(self, counts):
        return all(self.count(noun) >= count for noun, count in counts.items())

    def sets_of(self, counts):
        """The complete sets. A `range` below 0 makes none."""
        return max(0, min((self.count(noun) // count for noun, count in counts.items()), default=0))

    def count(self, noun):
        """How many of this an Evacuation condition, an Endgame card or a trigger sees."""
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
                return len(self.anomalies())
            case "breakthrough":
                return self.breakthroughs.total()
            case "time travel step":
                return self.time_travel
            case "morale step":
                return self.morale
            case "maximum morale":
                return int(self.morale == self.top_morale())
            case "warp tile":
                return len(self.warps)
            case "paradox":
                return self.paradoxes
            case "range":
                ranges = sum(item.range for item in self.working)
                return ranges + self.abilities["range"] - self.abilities["less_range"]
        raise KeyError(noun)
