"""Turning cards' triggers, and the keys that are short for one, into the kernel's records."""

from collections.abc import Callable

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules, Trigger
from simcore.anachrony.rulebook.filling import put_bundle, put_terms
from simcore.anachrony.rulebook.kinds import MAX_GOODS
from simcore.anachrony.rulebook.phrases import NOTHING, amounts
from simcore.config.schema import Table

# The abilities that are short for a trigger: its event, its gain, and whether that may be declined.
SHORT_FORMS = {
    "mine_extra": ("mine", "1 any", True),
    "clean_up_finds": ("clean_up", "1 random ore", False),
}


def with_own_use(card: Table) -> Table:
    """A Leader whose trigger says just what `use = "clean_up"` would, in that form: one card to players."""
    trigger = card["on"].get("clean_up", {})
    if "path" not in card or card["use"] != "passive" or trigger.keys() != {"cost", "gain"}:
        return card
    if not amounts(trigger["gain"]).keys().isdisjoint({"paradox", *n.EFFECTS[n.DO_RECRUIT :]}):
        return card
    others = {event: values for event, values in card["on"].items() if event != "clean_up"}
    return card | trigger | {"use": "clean_up", "on": others}


def _most_sets(values: Table) -> int:
    """A task counts to no more than 99 of an "any", a Worker or an effect."""
    phrases = (amounts(values.get(key, NOTHING)) for key in ("gain", "lose"))
    counted = [amount for found in phrases for word, amount in found.items() if word not in n.GOODS[: n.ANY]]
    return min(values.get("at_most", MAX_GOODS), MAX_GOODS // max(counted, default=1))


class TriggerPacking:
    """`add_option` packs a cost and a gain, and returns their number."""

    def __init__(self, rules: Rules, add_option: Callable[[str, str], int]) -> None:
        self._rules, self._add_option = rules, add_option
        self._count = self._marks = 0

    def _new(self, item: int, event: str) -> Trigger:
        self._count += 1
        trigger = self._rules.triggers[self._count]
        trigger.item, trigger.event, trigger.ability = item, n.EVENTS.index(event), n.NONE
        return trigger

    def _add(self, item: int, event: str, values: Table) -> int:
        trigger = self._new(item, event)
        trigger.option = self._add_option(values.get("cost", NOTHING), values.get("gain", NOTHING))
        trigger.asks, trigger.has_otherwise = "cost" in values, "otherwise" in values
        trigger.beyond, trigger.at_most = values.get("beyond", 0), _most_sets(values)
        put_terms(trigger.requires, values.get("if", NOTHING))
        put_terms(trigger.per, values.get("per", NOTHING))
        put_bundle(trigger.loss, values.get("lose", NOTHING))
        put_bundle(trigger.otherwise, values.get("otherwise", NOTHING))
        if "limit" in values:
            trigger.mark = 1 << self._marks
            self._marks += 1
            self._rules.era_marks |= trigger.mark * (values["limit"] == "era")
        self._rules.events |= 1 << trigger.event
        return self._count

    def add_card(self, item: int, card: Table) -> None:
        rules, numbers = self._rules, self._rules.triggers_of[item]
        events = [*card["on"], *(SHORT_FORMS[name][0] for name in card["passive"].keys() & SHORT_FORMS)]
        if n.FIRST_BOARD < item < n.FIRST_ANOMALY_TILE and not rules.side_b:  # side A is one board for all
            numbers.by_event = rules.triggers_of[n.FIRST_BOARD].by_event
        else:
            for event, values in card["on"].items():
                numbers.by_event[n.EVENTS.index(event)] = self._add(item, event, values)
        if card.get("use") == "clean_up":
            trigger = self._new(item, "clean_up")
            trigger.own_use = trigger.asks = True
            numbers.own_use = self._count
            events.append("clean_up")
        rules.items[item].events = sum({1 << n.EVENTS.index(event) for event in events})

    def add_short_forms(self) -> None:
        for ability, (event, gain, declinable) in SHORT_FORMS.items():
            trigger = self._new(n.NONE, event)
            trigger.ability, trigger.declinable = n.ABILITIES.index(ability), declinable
            trigger.option = self._add_option(NOTHING, gain)
            self._rules.short_forms[trigger.event] = self._count
