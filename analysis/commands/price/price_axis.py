"""What `price` turns on an item: its VP, or how much of one good it costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from analysis.commands.whatif.ranges import read_values
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.phrases import amounts, say
from simcore.config.lookup import find_name
from simcore.errors import BadInput

MAX_VALUES = 30
_GOODS = [good for good in n.GOODS if good != "vp"]


@dataclass(frozen=True)
class PriceAxis:
    key: str  # the rule that changes
    good: str  # or "vp"
    costs: str | list[str]  # as they stand: one phrase, or one for each option
    now: int
    values: Sequence[int]

    @property
    def name(self) -> str:
        if self.good == "vp":
            return "VP"
        good = "Titanium, Uranium or Gold" if self.good == "any" else self.good.title()
        return f"{good} in its {'price' if self.key.endswith('price') else 'cost of use'}"

    def setting(self, value: int) -> dict[str, Any]:
        """The rule change that turns it to this value."""
        if self.good == "vp":
            return {self.key: value}
        phrases = [say({**amounts(phrase), self.good: value}) for phrase in _phrases(self.costs)]
        return {self.key: phrases if isinstance(self.costs, list) else phrases[0]}


def _phrases(costs: str | list[str]) -> list[str]:
    return [costs] if isinstance(costs, str) else costs


def read_axis(vary: str, rulebook: Rulebook, item: int) -> PriceAxis:
    """From `vp`, `cost` or a good, with or without `=VALUES`.

    A Superproject's cost is its price. A building's spot decides its price, so its cost is that of using it.
    """
    table = rulebook.rule_key(item)
    rules = rulebook.get(table)
    part = "price" if "price" in rules else "cost"
    what, equals, values = str(vary).partition("=")
    good = find_name(what.strip(), ["vp", "cost", "price", *_GOODS], "thing to vary")
    if good == "vp":
        part, now = "vp", rules["vp"]
        usual = range(min(now, max(now - 4, 0)), now + 5)
    else:
        if part == "cost" and rules["use"] == "passive":
            name = rulebook.item_names[item]
            raise BadInput(f"{name} is never used, and its spot decides its price, so only its vp can vary")
        options = [amounts(phrase) for phrase in _phrases(rules[part])]
        counts = {each: {option.get(each, 0) for option in options} for each in ("water", *_GOODS)}
        shared = {each: min(found) for each, found in counts.items() if len(found) == 1}
        if good in ("cost", "price"):
            good = max(shared, key=shared.__getitem__)
        elif good not in shared:
            raise BadInput(f"the options of {table}.{part} differ in {good}: try costs with anasim compare")
        now = shared[good]
        usual = range(max(now - 3, 0), now + 5)
    turned = read_values(good, values if equals else usual, MAX_VALUES)
    if good != "vp" and turned[0] < 0:
        raise BadInput(f"a cost cannot hold {turned[0]} {good}: start from 0")
    return PriceAxis(f"{table}.{part}", good, "" if good == "vp" else rules[part], now, turned)
