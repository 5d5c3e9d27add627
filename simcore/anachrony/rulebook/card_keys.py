"""Cards' keys: abilities, uses and triggers. `usage` and `triggers` check how they go together."""

from collections.abc import Sequence

from simcore.anachrony import names as n
from simcore.anachrony.rulebook.kinds import (
    MAX_COUNT,
    MAX_GOODS,
    BreakthroughCost,
    Count,
    Options,
    Phrase,
    Switch,
    Threshold,
    WorkerSet,
)
from simcore.anachrony.rulebook.phrases import NOTHING
from simcore.config.lookup import either
from simcore.config.schema import Choice, Field, Flag, Name, Node, Optionals, Section, Whole

MAX_ITEM_OPTIONS = 4

# The goods that a Path starts with, by their keys and in the order of GOODS.
START_GOODS = (*n.GOODS[: n.ENERGY], "energy_cores")

# Effects that need the Worker or the turn of an item in use, so no tile or "when built" gives them.
_ONLY_IN_USE = ("clone", "capital action", "copy", "board placement", "exosuit placement")
_GAINS = (*n.GOODS, *(effect for effect in n.EFFECTS if effect != "worker"))

AMOUNT = Whole(0, MAX_GOODS)
COUNT = Whole(0, MAX_COUNT)
VP = Whole(-99, 99)
FLAG = Flag()
SWITCH = Switch()
WORKER_SET = WorkerSet()
PATH = Choice(n.PATHS)
DEAL = Choice(("random", "always", "never"))

GOODS = Phrase(n.GOODS, 'goods, such as "2 titanium, 1 any"')
COST = Phrase((*n.GOODS, *n.WORKERS, "worker"), 'goods and Workers, such as "2 water, 1 engineer"')
GAIN = Phrase(_GAINS, 'goods and effects, such as "2 water, 1 morale"')
BONUS = Phrase(
    [word for word in _GAINS if word not in _ONLY_IN_USE],
    "goods and effects other than clone, capital action, copy and the placements",
)
WORKERS = Phrase(n.WORKERS, f'up to {MAX_COUNT} of each Worker, such as "2 scientists, 1 genius"')


def _terms(fewest: int, kind: type[Phrase] = Phrase) -> Phrase:
    allowed = f"{fewest} to {n.MAX_TERMS} things that can be counted: {either(n.COUNTS)}"
    return kind(n.COUNTS, allowed, most=MAX_GOODS, terms=(fewest, n.MAX_TERMS), ordered=n.MAX_TERMS)


def table_of(meaning: str = "", /, **keys: Node) -> Section:
    return Section(meaning, keys)


def deal_field(always: str) -> Field:
    return Field(DEAL, f'"never" removes it; "always" {always}', "random")


ABILITIES = {
    "range": (COUNT, "extra range for each Power Plant"),
    "supply_halvings": (COUNT, "1 halves the cost of Supply, rounded up, and 2 make it free"),
    "paradox_limit": (COUNT, "extra Paradoxes that an Anomaly takes"),
    "anomaly_vp": (COUNT, "extra VP for each Anomaly"),
    "second_die": (SWITCH, "may pay Water to set the second Research die"),
    "construct_discount": (COUNT, "Titanium, Uranium or Gold off each Construct"),
    "time_travel_vp": (COUNT, "extra VP for each Time Travel step"),
    "water_saving": (COUNT, "Water off the first Water cost of each turn"),
    "evacuation_met": (SWITCH, "the Evacuation condition counts as met"),
    "no_morale_penalty": (SWITCH, "no negative VP from Morale"),
    "safe_force": (SWITCH, "Force Workers never costs a Worker"),
    "mine_extra": (COUNT, "extra Titanium, Uranium or Gold from each Mine action"),
    "superproject_vp": (COUNT, "extra VP for each Superproject"),
    "core_exchange": (SWITCH, "may exchange Energy Cores and Water at Power up"),
    "genius_scientists": (SWITCH, "Scientists are placed and retrieved as Geniuses"),
    "uncovered_slots": (SWITCH, "the Impact covers no Exosuit slots"),
    "clean_up_finds": (COUNT, "random Titanium, Uranium or Gold found at each Clean up"),
    "give_up_building": (SWITCH, "may give up a building in place of taking an Anomaly"),
    "free_supply": (SWITCH, "Supply is a Free Action that takes no Worker"),
    "superproject_anywhere": (SWITCH, "a Superproject may go on any two adjacent empty spots"),
    "motivated_scientists": (SWITCH, "Scientists stay Motivated on own Power Plants, Factories and Labs"),
    "anomaly_anywhere": (SWITCH, "an Anomaly may go on any empty spot"),
    "never_motivated": (SWITCH, "no Worker stays Motivated"),
    "supply_leaves_tired": (SWITCH, "Supply leaves one Worker Tired"),
    "genius_exosuit_vp": (COUNT, "VP tokens to pay for a Genius in an Exosuit"),
    "less_range": (COUNT, "less range for each Power Plant, down to 1"),
    "core_water": (COUNT, "Water to pay with each Energy Core"),
    "covered_slot": (SWITCH, "covers an Exosuit slot of the owner's choice"),
    "construct_water": (COUNT, "Titanium, Uranium or Gold in each Construct that 1 Water each may replace"),
}


def _passive(names: Sequence[str]) -> Section:
    return Section("", {name: Field(*ABILITIES[name], 0) for name in names}, sparse=True)


# The slot to cover is chosen when a tile is gained, so only a tile can cover one.
PASSIVE = _passive([name for name in n.ABILITIES if name != "covered_slot"])

_TRIGGER_GAINS = [word for word in _GAINS if word not in _ONLY_IN_USE or word == "capital action"]
_LOSSES = (*COST.words, "exosuit", "morale")
_LOSS = Phrase(_LOSSES, f"amounts of {either(_LOSSES)}")
TRIGGER = Section(
    "",
    {
        "if": Field(_terms(0, Threshold), "what the owner must have", NOTHING),
        "cost": Field(COST, "what the owner may pay for it", NOTHING),
        "gain": Field(
            Phrase(_TRIGGER_GAINS, f"amounts of {either(_TRIGGER_GAINS)}"), "what it gives", NOTHING
        ),
        "lose": Field(_LOSS, "what it takes, as far as it is there", NOTHING),
        "otherwise": Field(_LOSS, "what it takes if the cost is not paid", NOTHING),
        "per": Field(_terms(0, Threshold), "it comes once for each complete set of this", NOTHING),
        "beyond": Field(AMOUNT, "sets that do not count", 0),
        "at_most": Field(AMOUNT, "the most sets that count", MAX_GOODS),
        "limit": Field(Choice(n.LIMITS), "once in each Era, or in the game", "none"),
    },
    sparse=True,
)
ON = Optionals("trigger", n.EVENTS, TRIGGER, "A card answers only its owner's moves, never a rival's")


def _use(uses: Sequence[str], meaning: str) -> Field:
    return Field(Choice(uses, {"free_action": "free", "cleanup": "clean_up"}), meaning, "passive")


_OPTIONS: dict[str, Node] = {
    "cost": Field(Options(COST, MAX_ITEM_OPTIONS), "what each use costs", NOTHING),
    "gain": Field(Options(GAIN, MAX_ITEM_OPTIONS), "what each use gives", NOTHING),
}
_CONSTRUCTED: dict[str, Node] = {
    "vp": Field(VP, "VP at the end", 0),
    "use": _use(n.USES[: n.AT_CLEAN_UP], "used by a Worker, as a Free Action, or never (passive)"),
    "workers": Field(WORKER_SET, "who may be placed here", "none"),
    "motivated": Field(WORKER_SET, "who stays Motivated here", "none"),
    "dies": Field(FLAG, "whether the Worker is lost at Clean up", False),
    **_OPTIONS,
    "range": Field(COUNT, "range of its Time Travel, or 0 for none", 0),
    "trips": Field(Whole(1, 3), "Time Travels in one use", 1),
    "scaling": Field(Choice(n.SCALINGS), "what may be multiplied for a longer range", "none"),
    "when_built": Field(BONUS, "what it gives once, when built", NOTHING),
    "passive": PASSIVE,
    "on": ON,
}
_EXTRA_START = Section(
    "",
    {
        **{
            good: Field(
                Whole(-MAX_GOODS, MAX_GOODS), f"{good.replace('_', ' ').title()} on top of the Path's", 0
            )
            for good in START_GOODS
        },
        "active": Field(WORKERS, "more Active Workers", NOTHING),
        "tired": Field(WORKERS, "more Tired Workers", NOTHING),
        "breakthroughs": Field(COUNT, "more random Breakthroughs", 0),
    },
    sparse=True,
)

BUILDING = Section(
    "",
    {
        "type": Field(Choice(n.ROWS), "its stack, and its row on a Player board"),
        "name": Field(Name(), "its name in tables and reports, if not its key", ""),
        **_CONSTRUCTED,
        "deal": deal_field("starts it on top of its stack"),
    },
)
SUPERPROJECT = Section(
    "",
    {
        "name": Field(Name(), "its name in tables and reports"),
        "price": Field(COST, "what it costs to construct"),
        "breakthrough": Field(BreakthroughCost(), "the Breakthroughs that it takes", NOTHING),
        **_CONSTRUCTED,
        "deal": deal_field("puts it on every Timeline"),
    },
)
LEADER = Section(
    "",
    {
        "name": Field(Name(), "the name in tables and reports"),
        "path": Field(PATH, "the Path that they lead"),
        "use": _use(
            ("passive", "free", "clean_up"), "used as a Free Action, at Clean up, or never (passive)"
        ),
        **_OPTIONS,
        "passive": PASSIVE,
        "start": _EXTRA_START,
        "on": ON,
        "deal": deal_field("makes them their Path's only Leader"),
    },
)
CONDITION = table_of(
    name=Field(Name(), "its name in tables and reports"),
    path=Field(PATH, "the Path that may be dealt it"),
    requires=Field(_terms(0), "what a player must have to evacuate"),
    vp=Field(VP, "VP for evacuating", 0),
    bonus_vp=Field(VP, "VP for each complete set of bonus_per", 0),
    bonus_per=Field(_terms(1), "one set for the bonus", "1 worker"),
    deal=deal_field("makes it its Path's only condition"),
)

ENDGAME_CARD = table_of(
    name=Field(Name(), "its name in reports and replays"),
    counts=Field(Count(), "what it counts"),
    vp=Field(VP, "VP for each player with the most"),
    deal=deal_field("deals it"),
)
ANOMALY_TILE = Section(
    "",
    {
        "name": Field(Name(), "its name in tables and reports, if not its key", ""),
        "vp": Field(VP, "VP at the end"),
        "warp": Field(Choice(n.TILE_WARPS), "when gaining it lets a Warp tile come back", "always"),
        "use": _use(("passive", "worker"), "used by a Worker, or never (passive)"),
        **{key: _CONSTRUCTED[key] for key in ("workers", "motivated", "cost", "gain")},
        "passive": _passive(n.ABILITIES),
        "on": ON,
        "deal": deal_field("starts it on top of the stack"),
    },
)
