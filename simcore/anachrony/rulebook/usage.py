"""Which keys of a building, Superproject or Leader have a meaning, and which effects go together."""

from collections.abc import Collection, Iterator

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import triggers
from simcore.anachrony.rulebook.card_keys import BUILDING
from simcore.anachrony.rulebook.components import ITEM_SECTIONS, Component, listed
from simcore.anachrony.rulebook.phrases import NOTHING, amounts, options
from simcore.config.changes import Fault
from simcore.config.schema import Field, Table

_IDLE = {name: field.default for name, field in BUILDING.keys.items() if isinstance(field, Field)}

# Whether one of these can be done must be known before the item is used, so an option has at most one.
_ACTIONS = n.EFFECTS[n.DO_RESEARCH :]
_WITHOUT_COST = ("copy", "board placement", "exosuit placement")
_ONLY_WITH_USE = {"clone": "worker", "copy": "worker", "board placement": "free", "exosuit placement": "free"}
_NOT_AT_CLEAN_UP = ("paradox", "recruit", "construct", "superproject construct", "capital action")


def idle_keys(item: Table) -> dict[str, str]:
    """The keys that would do nothing on this item, each with what it would need."""
    needs: dict[str, str] = {}
    if not item.get("range") or item["use"] == "passive":
        needs |= dict.fromkeys(("trips", "scaling"), "a range")
    if item.get("dies"):
        needs["motivated"] = "dies = false"
    if item["use"] != "worker":
        needs |= dict.fromkeys(("workers", "motivated", "dies"), 'use = "worker"')
    if item["use"] == "passive":
        uses = (
            '"free" or "clean_up"'
            if "path" in item
            else '"worker"'
            if "warp" in item
            else '"worker" or "free"'
        )
        needs |= dict.fromkeys(("cost", "gain", "range"), f"use = {uses}")
        if "price" in item:
            needs["cost"] += " (what a Superproject costs to construct is its price)"
    return {key: needs[key] for key in item if key in needs}


def _items(values: Table) -> Iterator[Component]:
    return (item for section in ITEM_SECTIONS for item in listed(values, section))


def settle(values: Table, before: Table | None, given: Collection[str]) -> None:
    """After some keys were given: clear what they left without a meaning, and fill in what they imply."""
    for item in _items(values):
        for key, need in idle_keys(item.values).items():
            if item.values[key] != _IDLE[key] and f"{item.rule_key}.{key}" in given:
                raise Fault(f"{item.rule_key}.{key} would do nothing: it needs {need}")
            item.values[key] = _IDLE[key]
        if item.values["use"] == "worker" and item.values["workers"] == "none":
            if f"{item.rule_key}.workers" in given:
                raise Fault(f'{item.rule_key}.workers cannot be "none": for that, set use = "passive"')
            item.values["workers"] = "any"
        item.values["name"] = item.name
    triggers.settle(values, given if before else ())  # stored values leave out a gain of nothing
    for condition in listed(values, "conditions"):
        added = before is not None and condition.key not in before["conditions"]
        if added and condition.values["bonus_vp"] and f"{condition.rule_key}.bonus_per" not in given:
            raise Fault(f"{condition.rule_key}.bonus_vp needs bonus_per, to say what it is given for")


def _option_problems(item: Table, cost: str, gain: str) -> Iterator[str]:
    for effect, count in amounts(gain).items():
        if _ONLY_WITH_USE.get(effect, item["use"]) != item["use"]:
            yield f'gain: {effect} needs use = "{_ONLY_WITH_USE[effect]}"'
        if item["use"] == "clean_up" and effect in _NOT_AT_CLEAN_UP:
            yield f'gain: {effect} is not possible with use = "clean_up"'
        if effect not in _ACTIONS:
            continue
        if effect in _WITHOUT_COST and gain != f"1 {effect}":
            yield f'gain cannot be "{gain}": an option with {effect} must gain "1 {effect}" and nothing else'
        if count > 1 or len(amounts(gain).keys() & _ACTIONS) > 1:
            yield f'gain cannot be "{gain}": an option has only one action, though a trigger may have more'
        if item.get("range"):
            yield f"range must be 0 for an item that gains {effect}"
        if effect in _WITHOUT_COST and cost != NOTHING:
            yield f'cost cannot be "{cost}": an option with {effect} must cost "{NOTHING}"'
        if set(amounts(cost)) - {"water"}:
            yield f'cost cannot be "{cost}": an option with {effect} may cost only Water'


def _problems(item: Table) -> Iterator[str]:
    cost, gain = item["cost"], item["gain"]
    if isinstance(cost, list) and isinstance(gain, list) and len(cost) != len(gain):
        yield f"cost has {len(cost)} options and gain has {len(gain)}: two lists must be equally long"
        return
    for option in options(cost, gain):
        yield from _option_problems(item, *option)
    if item.get("scaling", "none") == "none":
        return
    if isinstance(cost, list) or isinstance(gain, list):
        yield "scaling needs a single option, not a list of costs or gains"
    elif cost == NOTHING:
        yield "scaling needs a cost to multiply"
    elif any(word not in n.GOODS for word in (*amounts(cost), *amounts(gain))):
        yield "scaling needs a cost and a gain of goods only"


def faults(values: Table) -> Iterator[Fault]:
    """The items whose costs, gains and use the kernel cannot play together."""
    for item in _items(values):
        for problem in _problems(item.values):
            keys = (f"{item.rule_key}.{key}" for key in ("use", "cost", "gain", "range", "scaling"))
            yield Fault(f"{item.rule_key}.{problem}", *keys)
