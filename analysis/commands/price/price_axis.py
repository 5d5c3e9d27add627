"""What `price` turns on an item: its VP, how much of one good it costs, or any of its amounts."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from analysis.commands.whatif.numbers import keys_under, numbers_of
from analysis.commands.whatif.ranges import read_values
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.components import ITEM_SECTIONS
from simcore.anachrony.rulebook.phrases import amounts, say
from simcore.config.lookup import either, find_name, fold
from simcore.errors import BadInput

MAX_VALUES = 30
_GOODS = [good for good in n.GOODS if good != "vp"]
_AMOUNTS = ("cost.", "gain.", "on.", "when_built.", "start.")


@dataclass(frozen=True)
class PriceAxis:
    key: str  # the rule that changes
    good: str  # or "vp", or another key of the item
    costs: str | list[str]  # as they stand: one phrase, or one for each option; empty if `key` is a number
    now: int
    values: Sequence[int]

    @property
    def name(self) -> str:
        if self.good == "vp":
            return "VP"
        if not self.costs:
            return self.good
        good = "Titanium, Uranium or Gold" if self.good == "any" else self.good.title()
        return f"{good} in its {'price' if self.key.endswith('price') else 'cost of use'}"

    @property
    def spelt(self) -> str:
        """As `--vary` takes it."""
        return f"{self.good}={','.join(map(str, self.values))}"

    def at(self, values: object) -> str:
        """As in "2 to 3 VP" and "gain.water = 2 to 3"."""
        return f"{values} {self.name}" if self.costs or self.good == "vp" else f"{self.name} = {values}"

    def setting(self, value: int) -> dict[str, Any]:
        """The rule change that turns it to this value."""
        if not self.costs:
            return {self.key: value}
        phrases = [say({**amounts(phrase), self.good: value}) for phrase in _phrases(self.costs)]
        return {self.key: phrases if isinstance(self.costs, list) else phrases[0]}


def _phrases(costs: str | list[str]) -> list[str]:
    return [costs] if isinstance(costs, str) else costs


def read_axis(vary: str, rulebook: Rulebook, item: int) -> PriceAxis:
    """From `vp`, `cost`, a good or a key of the item, with or without `=VALUES`.

    A Superproject's cost is its price. A building's spot decides its price, so its cost is that of using it.
    """
    table = rulebook.rule_key(item)
    rules = rulebook.get(table)
    part = "price" if "price" in rules else "cost"
    what, equals, values = str(vary).partition("=")
    if "." in what or (fold(what) != "vp" and type(rules.get(fold(what))) is int):
        return _key_axis(rulebook, item, what.strip(), values if equals else None)
    good = find_name(what.strip(), ["vp", "cost", "price", *_GOODS], "thing to vary")
    name = rulebook.item_names[item]
    if item in rulebook.leader_paths and (good == "vp" or rules["use"] == "passive"):
        keys = either(dict.fromkeys([*_amounts(rulebook, table), "start.water"]))
        raise BadInput(f"{name} is a Leader: give --vary one of the card's amounts, such as {keys}")
    if good == "vp":
        part, now = "vp", rules["vp"]
        usual = range(min(now, max(now - 4, 0)), now + 5)
    else:
        if part == "cost" and rules["use"] == "passive":
            keys = either(["vp", *(key for key in _amounts(rulebook, table) if key != "vp")])
            raise BadInput(
                f"{name} is never used, and its spot decides its price, so only its {keys} can vary"
            )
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


def usual_axes(rulebook: Rulebook, item: int) -> dict[str, PriceAxis]:
    """What is worth varying on an item, by the word that `read_axis` takes for it."""
    table, axes = rulebook.rule_key(item), {}
    start = ["start.water"] * (item in rulebook.leader_paths)
    for word in ("vp", "cost", *_amounts(rulebook, table), *start):
        with suppress(BadInput):
            axes[word] = read_axis(word, rulebook, item)
    if any(word.startswith("cost.") for word in axes):  # which name its goods one by one
        axes.pop("cost", None)
    return axes


def _amounts(rulebook: Rulebook, table: str) -> list[str]:
    """The keys under an item's table that are worth naming in a message."""
    own = (key.removeprefix(f"{table}.") for key, now in numbers_of(rulebook).items() if now)
    return [key for key in own if key.startswith(_AMOUNTS) and not key.endswith(".at_most")]


def _key_axis(rulebook: Rulebook, item: int, text: str, values: str | None) -> PriceAxis:
    """From a key under the item's table, or the same in full."""
    table = rulebook.rule_key(item)
    key = rulebook.spell(text if fold(text.split(".")[0]) in ITEM_SECTIONS else f"{table}.{text}")
    if not key.startswith(f"{table}."):
        raise BadInput(f"{key} is no key of {rulebook.item_names[item]}: try it with anasim sweep")
    own, now = key.removeprefix(f"{table}."), rulebook.get(key)
    if type(now) is not int:
        keys = keys_under(own, _amounts(rulebook, table))
        raise BadInput(f"{key} is not a number" + (f": try {either(keys)}" if keys else ""))
    usual = [value for value in range(now - 3, now + 5) if _is_allowed(rulebook, key, value)]
    if values is None and len(usual) < 2:
        rulebook.changed({key: now + 1})  # which says why not
    return PriceAxis(key, own, "", now, read_values(own, usual if values is None else values, MAX_VALUES))


def _is_allowed(rulebook: Rulebook, key: str, value: int) -> bool:
    try:
        rulebook.changed({key: value})
    except BadInput:
        return False
    return True
