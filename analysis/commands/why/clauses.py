"""A card's text, cut into the clauses that can be taken away or exchanged one at a time."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from analysis.pages.charts import number_text
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.card_keys import BUILDING, TRIGGER
from simcore.anachrony.rulebook.components import Component
from simcore.anachrony.rulebook.phrases import NOTHING, amounts, options, say
from simcore.anachrony.rulebook.wording import describe
from simcore.config.schema import Field, Section, Table

Values = Mapping[str, Any]  # by key, from the card's table down

_USE = ("use", "workers", "motivated", "dies", "cost", "gain", "range", "trips", "scaling")


def _defaults(section: Section) -> Values:
    return {key: field.default for key, field in section.keys.items() if isinstance(field, Field)}


class Clause(NamedTuple):
    text: str
    values: Values
    blank: Values  # the same keys, on a card that lacks it


def clauses(card: Component, rulebook: Rulebook) -> dict[str, Clause]:
    """By a name that means the same on every card."""
    if card.section == "conditions":
        return dict(_of_condition(card, rulebook))
    return dict(_of_item(card, rulebook))


def _of_condition(card: Component, rulebook: Rulebook) -> Iterator[tuple[str, Clause]]:
    def told(**changes: Any) -> str:
        return describe(card._replace(values=card.values | changes), rulebook.values)

    values = card.values
    if values["requires"] != NOTHING:
        text = told().partition(". ")[0]
        yield "requires", Clause(text, {"requires": values["requires"]}, {"requires": NOTHING})
    if values["vp"]:
        yield "vp", Clause(told(requires=NOTHING, bonus_vp=0)[:-1], {"vp": values["vp"]}, {"vp": 0})
    if values["bonus_vp"]:
        text = told(requires=NOTHING, vp=0).replace("gain 0 VP, and ", "")[:-1]
        yield "bonus", Clause(text, {key: values[key] for key in ("bonus_vp", "bonus_per")}, {"bonus_vp": 0})


def _of_item(card: Component, rulebook: Rulebook) -> Iterator[tuple[str, Clause]]:
    def told(part: Table) -> str:
        return describe(card._replace(values={"passive": {}, "on": {}} | part), rulebook.values)[:-1]

    values, blank = card.values, _defaults(BUILDING)
    if values.get("vp"):
        yield (
            "vp",
            Clause(f"{number_text(values['vp'], 'whole')} printed VP", {"vp": values["vp"]}, {"vp": 0}),
        )
    for table in ("start", "passive"):
        for name, value in values.get(table, {}).items():
            key, nothing = f"{table}.{name}", NOTHING if isinstance(value, str) else 0
            yield key, Clause(told({table: {name: value}}), {key: value}, {key: nothing})
    if values.get("use", "passive") != "passive":
        use = {key: values[key] for key in _USE if key in values}
        yield "use", Clause(told(use), use, {key: blank[key] for key in use})
    if values.get("when_built", NOTHING) != NOTHING:
        built = {"when_built": values["when_built"]}
        yield "when_built", Clause(told(built), built, {"when_built": NOTHING})
    for event, trigger in values["on"].items():
        full, empty = (
            {f"on.{event}.{key}": value for key, value in each.items()}
            for each in ({**_defaults(TRIGGER), **trigger}, _defaults(TRIGGER))
        )
        yield f"on.{event}", Clause(told({"on": {event: trigger}}), full, empty)


def pieces(clause: Clause) -> Iterator[tuple[str, Values]]:
    """What can be taken from a clause that stays: an option, a cost, a loss, or one of several gains."""
    values = clause.values
    if isinstance(values.get("cost"), list) or isinstance(values.get("gain"), list):
        pairs = options(values["cost"], values["gain"])
        for place, (_, gain) in enumerate(pairs):
            costs, gains = map(list, zip(*pairs[:place], *pairs[place + 1 :], strict=True))
            yield f"The option that gives {_titled(gain)}", {"cost": costs, "gain": gains}
    for key, phrase in values.items():
        *trigger, name = key.split(".")
        where = f" on {trigger[-1].replace('_', ' ').title()}" if trigger else ""
        if name == "cost" and phrase != NOTHING:
            unpaid = {".".join([*trigger, "otherwise"]): NOTHING} if trigger else {}
            cost = _titled(phrase) if isinstance(phrase, str) else "its options"
            yield f"The cost of {cost}{where}", {key: NOTHING, **unpaid}
        elif name == "lose" and phrase != NOTHING and values[key.replace(".lose", ".gain")] != NOTHING:
            yield f"The loss of {_titled(phrase)}{where}", {key: NOTHING}
        elif name in ("gain", "when_built") and isinstance(phrase, str):
            gained = amounts(phrase)
            for word in gained if len(gained) > 1 or values.get("range") else ():
                yield (
                    f"The gain of {_titled(say({word: gained[word]}))}{where}",
                    {key: say({**gained, word: 0})},
                )


def _titled(phrase: str) -> str:
    return phrase.title().replace("Vp", "VP").replace("Any", "Titanium/Uranium/Gold")
