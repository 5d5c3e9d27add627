"""Which keys of a trigger go together, and which triggers could set each other off for ever."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import components
from simcore.anachrony.rulebook.card_keys import TRIGGER
from simcore.anachrony.rulebook.components import Component
from simcore.anachrony.rulebook.phrases import NOTHING, amounts
from simcore.config.changes import Fault
from simcore.config.lookup import either
from simcore.config.schema import Table

_RESULTS = ("gain", "lose", "otherwise")
_NEEDS = {"beyond": "per", "at_most": "per", "otherwise": "cost"}
# The events that each effect can lead to.
_SETS_OFF = {
    "paradox": ("anomaly",),
    "superproject construct": ("construct",),
    "capital action": n.CAPITAL_ACTIONS,
    **{action: (action,) for action in n.CAPITAL_ACTIONS},
}


class Trigger(NamedTuple):
    card: Component
    event: str
    values: Table  # only those that are not the default

    @property
    def rule_key(self) -> str:
        return f"{self.card.rule_key}.on.{self.event}"

    @property
    def keys(self) -> list[str]:
        return [f"{self.rule_key}.{key}" for key in TRIGGER.keys]

    def gains(self) -> Collection[str]:
        return amounts(self.values.get("gain", NOTHING)).keys()


def triggers_of(cards: Sequence[Component]) -> list[Trigger]:
    return [Trigger(card, event, values) for card in cards for event, values in card.values["on"].items()]


def does_nothing(trigger: Table) -> bool:
    """Such a one is written with its gain of nothing, since a cost alone is taken for a mistake."""
    return trigger.keys().isdisjoint(_RESULTS)


def settle(values: Table, given: Collection[str]) -> None:
    """After some keys were given: take away the triggers that they have emptied."""
    for trigger in triggers_of(components.cards(values)):
        named = {key for key in TRIGGER.keys if f"{trigger.rule_key}.{key}" in given}
        if not does_nothing(trigger.values):
            continue
        if named & trigger.values.keys() and named.isdisjoint(_RESULTS):
            raise Fault(f"{trigger.rule_key} would do nothing: it needs gain or lose", *trigger.keys)
        if "cost" not in trigger.values:
            del trigger.card.values["on"][trigger.event]


def _problems(trigger: Trigger) -> Iterator[str]:
    for key, need in _NEEDS.items():
        if key in trigger.values and need not in trigger.values:
            hint = ' (for once an Era, say limit = "era")' * (key == "at_most")
            yield f"{key} would do nothing: it needs {need}{hint}"
    if "per" in trigger.values:
        if "otherwise" in trigger.values:
            yield "otherwise cannot go with per: it is for one cost that is not paid"
        for action in trigger.gains():
            if action in n.EFFECTS[n.DO_RESEARCH :]:
                yield f"per cannot multiply {action}, only goods and effects that are no action"


def _loop(triggers: Sequence[Trigger]) -> Iterator[Fault]:
    links = {
        (one.event, event): one
        for one in triggers
        if "limit" not in one.values
        for word in one.gains()
        for event in _SETS_OFF.get(word, ())
    }
    order: TopologicalSorter[str] = TopologicalSorter()
    for cause, event in links:
        order.add(event, cause)
    try:
        order.prepare()
    except CycleError as error:
        steps = [(links[link], link[1]) for link in pairwise(error.args[1])]
        told = either((f"{one.card.name} ({one.rule_key}) sets off {event}" for one, event in steps), "and")
        yield Fault(
            f'triggers could loop for ever: {told}. Give one of them limit = "era"',
            *(key for one, _ in steps for key in one.keys),
        )


def _endless_sealing(triggers: Sequence[Trigger]) -> Iterator[Fault]:
    """Of all turns, sealing alone has no limit in an Era but the Anomaly and the Worker that it takes."""
    free = [one for one in triggers if one.event in ("seal", "anomaly") and "limit" not in one.values]
    paradox = next((one for one in free if one.event == "seal" and "paradox" in one.gains()), None)
    worker = next((one for one in free if {*n.WORKERS, "hire"}.intersection(one.gains())), None)
    if paradox and worker:
        yield Fault(
            f"sealing could go on for ever: {paradox.card.name} ({paradox.rule_key}) brings another Anomaly, "
            f'and {worker.card.name} ({worker.rule_key}) another Worker. Give one of them limit = "era"',
            *paradox.keys,
            *worker.keys,
        )


def _loops(values: Table) -> Iterator[Fault]:
    """A player has one Leader and one board, and may come to hold any of the other cards."""
    items = components.items(values).values()
    common = triggers_of([one for one in items if one.section != "leaders" and one.deal != "never"])
    for path in n.PATHS:
        for leader in components.dealt(components.of_path(values, "leaders", path)):
            for key in ("a", f"{path}_b"):
                board = Component("boards", key, values["boards"][key] | {"name": "the Player board"})
                yield from _loop(held := [*common, *triggers_of([leader, board])])
                if not values["modules"]["variable_anomalies"]:  # whose Remover works once an Era
                    yield from _endless_sealing(held)


def faults(values: Table) -> Iterator[Fault]:
    triggers = triggers_of(components.cards(values))
    for trigger in triggers:
        for problem in _problems(trigger):
            yield Fault(f"{trigger.rule_key}.{problem}", *trigger.keys)
    limited = [one for one in triggers if "limit" in one.values]
    for some, most, what in (
        (triggers, n.MAX_TRIGGERS, ""),
        (limited, n.MAX_LIMITED_TRIGGERS, " with a limit"),
    ):
        if len(some) > most:
            keys = (key for one in some for key in one.keys)
            ((name, count),) = Counter(one.card.name for one in some).most_common(1)
            message = f"there are {len(some)} triggers{what}, and room for {most}; {name} has {count} of them"
            yield Fault(message, *keys)
    yield from _loops(values)
