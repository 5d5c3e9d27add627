"""The amounts on cards that can be changed and still printed, each with the values that read well."""

from collections.abc import Iterator

from analysis.commands.whatif.numbers import keys_under, numbers_of
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook, load_rules

Ranges = dict[str, range]  # by key

# How far a starting good may move either way. Each further Water is worth less, so seats may need much.
START = {"water": 8, **dict.fromkeys(("titanium", "uranium", "gold", "neutronium"), 3)}
START |= {"energy_cores": 3, "breakthroughs": 3}
SEAT_WATER, CONDITION_VP = 16, 10
# The same for an amount in a card's text, by the last name of its key. Any other moves by 1.
AMOUNTS = {"water": 4, "vp": 4, "bonus_vp": 2}

_PHRASES = ("cost", "gain", "on", "passive")
_BOUNDS = ("beyond", "at_most")
_BURDENS = {"cost", "lose", "otherwise", "if", "per", "requires", "bonus_per"}


def _around(now: int, printed: int, distance: int, least: int) -> range:
    """As far as the printed value too, so that a change can be undone."""
    return range(min(max(now - distance, least), now, printed), max(now + distance, printed) + 1)


class Printable:
    def __init__(self, rulebook: Rulebook) -> None:
        self._values = rulebook.values
        self.numbers, self._printed = numbers_of(rulebook), numbers_of(load_rules())

    def _range(self, key: str, distance: int, least: int) -> tuple[str, range]:
        now = self.numbers.get(key, 0)
        return key, _around(now, self._printed.get(key, now), distance, least)

    def _amounts(self, prefix: str) -> Iterator[tuple[str, range]]:
        """Those that a phrase has. Only a cost may fall to nothing, since that takes no ability away."""
        for key in keys_under(prefix, self.numbers):
            *names, last = key.split(".")
            if self.numbers[key] and last not in _BOUNDS:
                yield self._range(key, AMOUNTS.get(last, 1), least=int("cost" not in names))

    def of_path(self, path: str) -> Ranges:
        return dict(self._range(f"paths.{path}.start.{good}", far, 0) for good, far in START.items())

    def of_leader(self, leader: str) -> Ranges:
        """A Leader's start can take away no more than the Path gives."""
        card, given = f"leaders.{leader}", self._values["paths"][self._values["leaders"][leader]["path"]]
        amounts = (amount for phrase in _PHRASES for amount in self._amounts(f"{card}.{phrase}"))
        goods = (
            self._range(f"{card}.start.{good}", far, -given["start"][good] * (good != "breakthroughs"))
            for good, far in START.items()
        )
        workers = (self._range(f"{card}.start.active.{worker}", 1, 0) for worker in n.WORKERS)
        return dict([*amounts, *goods, *workers])

    def of_condition(self, condition: str) -> Ranges:
        card = f"conditions.{condition}"
        rewards = (
            self._range(f"{card}.vp", CONDITION_VP, 0),
            self._range(f"{card}.bonus_vp", AMOUNTS["bonus_vp"], 1),
        )
        return dict([*rewards, *self._amounts(f"{card}.requires"), *self._amounts(f"{card}.bonus_per")])

    def of_seat(self, seat: int) -> Ranges:
        return dict([self._range(f"game.seat_water.{seat}", SEAT_WATER, 0)])

    def of_cards(self) -> Ranges:
        """Those of every Leader that is dealt, and of every condition."""
        dealt = (key for key, leader in self._values["leaders"].items() if leader["deal"] != "never")
        cards = (*map(self.of_leader, dealt), *map(self.of_condition, self._values["conditions"]))
        return {key: values for ranges in cards for key, values in ranges.items()}


def is_burden(key: str) -> bool:
    """Whether more of this amount is bad for the card's owner."""
    *names, last = key.split(".")[2:]
    return not _BURDENS.isdisjoint(names) or (last == "paradox" and "gain" in names)
