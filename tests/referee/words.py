"""The game's nouns, and the phrases in which costs, gains and sets of Workers are written."""

from functools import cache

ORES = ("titanium", "uranium", "gold")
RESOURCES = (*ORES, "neutronium")
GOODS = (*RESOURCES, "water", "energy core", "vp")
WORKERS = ("scientist", "engineer", "administrator", "genius")
WARP_TILES = (*RESOURCES, "water", "scientist", "engineer", "administrator", "exosuit")
ROWS = ("power_plant", "factory", "life_support", "lab")
COLUMNS = (1, 2, 3)
SHAPES = ("circle", "triangle", "square")
ICONS = ("time_travel", "warfare", "genetics", "technology", "society")
CAPITAL_ACTIONS = ("construct", "recruit", "research")
PATHS = ("harmony", "dominance", "progress", "salvation")

# In the order in which a gain resolves them.
EFFECTS = (
    *WORKERS,
    *("exosuit", "morale", "wake", "clone", "hire", "random ore"),
    *("paradox removed", "warp returned", "paradox"),
    *("research", "recruit", "construct", "superproject construct", "capital action", "copy"),
    *("board placement", "exosuit placement"),
)
COUNTABLES = (
    *("power plant", "factory", "life support", "lab", "worker", "building", "occupied spot"),
    *("superproject", "anomaly", "breakthrough", "time travel step", "morale step", "maximum morale"),
    *("warp tile", "paradox", "range"),
)
COUNTS = (*RESOURCES, "water", "energy core", *WORKERS, *COUNTABLES)

# The card language.
TRIGGERS = (
    *("construct", "recruit", "research", "mine", "purify", "evacuate", "trade", "council", "supply"),
    *("force_workers", "seal", "warp", "time_travel", "anomaly"),
    *("paradox_phase", "power_up", "clean_up", "impact", "end"),
)
TRIGGER_COSTS = (*GOODS, "any", *WORKERS, "worker")
TRIGGER_LOSSES = (*TRIGGER_COSTS, "exosuit", "morale")
TRIGGER_GAINS = (
    *(*GOODS, "any"),
    *(effect for effect in EFFECTS[: EFFECTS.index("copy")] if effect != "clone"),
)
CARD_ABILITIES = (
    *("never_motivated", "supply_leaves_tired", "genius_exosuit_vp", "less_range", "core_water"),
    *("covered_slot", "construct_water"),
)
WARP_RULES = ("always", "before_impact", "after_impact", "never")


def _spellings(noun):
    yield from (noun, noun + "s", noun + "es", noun[:-1] + "ies")
    first, _, rest = noun.partition(" ")
    if rest:
        yield from (f"{first}s {rest}", f"{first}es {rest}")


_NOUNS = {
    spelling: noun
    for noun in (*GOODS, "any", *EFFECTS, *COUNTABLES, *SHAPES)
    for spelling in _spellings(noun)
}


@cache
def amounts(phrase):
    """Read "2 titanium, gold" as {"titanium": 2, "gold": 1}. The result is shared: do not change it."""
    found = {}
    for term in phrase.lower().replace("_", " ").split(","):
        parts = term.split()
        if parts == ["nothing"]:
            continue
        count = int(parts.pop(0)) if parts[0].isdigit() else 1
        noun = _NOUNS[" ".join(parts)]
        if count:
            found[noun] = found.get(noun, 0) + count
    return found


@cache
def worker_set(phrase):
    if phrase == "any":
        return frozenset(WORKERS)
    if phrase == "none":
        return frozenset()
    return frozenset(amounts(phrase)) | {"genius"}


def times(phrase_amounts, factor):
    return {noun: count * factor for noun, count in phrase_amounts.items()}


def spot_name(spot):
    return f"{spot[0]} {spot[1]}"
