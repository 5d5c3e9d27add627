"""Where outcomes come from, and which ones each pile of cards allows."""

import random
from collections import defaultdict, deque


class Illegal(Exception):
    """A move, a setup or a chance outcome that the rules do not allow."""


class Fed:
    """Outcomes of a game played elsewhere. Each is checked against what could have happened."""

    def __init__(self):
        self.queues = defaultdict(deque)

    def feed(self, outcomes):
        for source, seat, outcome in outcomes:
            self.queues[source, seat].append(outcome)

    def pick(self, source, seat, possible):
        queue = self.queues[source, seat]
        if not queue:
            raise Illegal(f"an outcome of {source} (seat {seat}) is due, and none was given")
        outcome = queue.popleft()
        if outcome not in possible:
            raise Illegal(f"{source} (seat {seat}) gave {outcome!r}; possible: {possible}")
        return outcome

    def unused(self):
        return [(*key, outcome) for key, queue in self.queues.items() for outcome in queue]


class Seeded:
    """Outcomes from the referee's own generator, kept in `log`."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.log = []

    def pick(self, source, seat, possible):
        outcome = self.random.choice(possible)
        self.log.append((source, seat, outcome))
        return outcome


def in_play(components):
    return [component.key for component in components if component.deal != "never"]


def forced(components):
    return [component.key for component in components if component.deal == "always"]


class Deck:
    """Cards of which `dealt` will be drawn, the `certain` ones among them."""

    def __init__(self, source, cards, dealt, certain=()):
        self.source = source
        self.cards = list(cards)
        self.to_deal = dealt
        self.certain = list(certain)

    @classmethod
    def of(cls, source, components, dealt):
        return cls(source, in_play(components.values()), dealt, forced(components.values()))

    def draw(self, chance, seat=None):
        possible = self.certain if len(self.certain) >= self.to_deal else self.cards
        card = chance.pick(self.source, seat, possible)
        self.cards.remove(card)
        if card in self.certain:
            self.certain.remove(card)
        self.to_deal -= 1
        return card


class Stacks:
    """The primary and the secondary stack of one type of building, or of the Anomaly tiles."""

    def __init__(self, source, cards, chance):
        first = forced(cards.values())
        self.source = source
        self.cards = cards
        self.chance = chance
        # Under the top, from above. The order within a layer is unknown; a given-up building is a layer.
        self.layers = [first, [key for key in in_play(cards.values()) if key not in first]]
        self.secondary = []
        self.removed = []
        self._uncover()

    def _uncover(self):
        self.top = None
        layer = next((layer for layer in self.layers if layer), None)
        if layer:
            key = self.chance.pick(self.source, None, layer)
            layer.remove(key)
            self.top = self.cards[key]

    def offered(self):
        return ([self.top] if self.top else []) + self.secondary[-1:]

    def shift(self):
        if self.top:
            self.secondary.append(self.top)
            self._uncover()

    def take(self, card):
        if card is self.top:
            self._uncover()
        else:
            self.secondary.pop()

    def put_under(self, building):
        self.layers.append([building.key])
        if not self.top:
            self._uncover()

    def shuffle_removed(self):
        self.layers, self.removed = [self.removed], []
        self._uncover()
