"""What the network notices of a position: slots, each of which picks one row of the table of inputs.

`position.py` writes a number into every slot. Networks are stored by the names of features, so a slot or a
feature can be added, and learning can go on. One that is renamed or removed spoils the stored networks.
"""

import numpy as np

from simcore.anachrony import names as n
from simcore.anachrony import tasks as t
from strategies.learned import cards
from strategies.learned.layout import Columns, Layout, crossed, flags, grid, one_of, ramps

INPUTS = Layout()
ORIGINS: list[int] = []  # by slot, the row that its number is counted from
LIMITS: list[tuple[int, int]] = []  # and the least and the greatest number that it tells apart


def _slots(origin: int, low: int, high: int, count: int = 1) -> int:
    ORIGINS.extend([origin] * count)
    LIMITS.extend([(low, high)] * count)
    return len(ORIGINS) - count


def _family(name: str, columns: Columns, count: int = 1) -> int:
    return _slots(INPUTS.fixed(name, columns), 0, INPUTS.families[-1].size - 1, count)


def _count(name: str, *knots: int) -> int:
    first = INPUTS.fixed(name, ramps("", np.arange(knots[0], knots[-1] + 1), knots))
    return _slots(first - knots[0], knots[0], knots[-1])


def _counts(name: str, labels: tuple[str, ...], *knots: int) -> int:
    return min(_count(f"{name} {label}", *knots) for label in labels)


def _flags(name: str, *labels: str) -> int:
    return _family(name, flags("", np.arange(1 << len(labels)), labels))


def _cards(count: int = 1) -> int:
    """Slots that hold the number of a row itself."""
    return _slots(0, 0, np.iinfo(np.int16).max, count)


# ---- The decision

DECISIONS = (
    *("turn", "card", "exchange", "power", "warp", "placement", "leader use", "option", "times", "focus"),
    *("repayment", "return", "gain", "payment", "discount", "loss", "removal", "build", "breakthrough"),
    *("shape", "superproject spot", "anomaly spot", "action", "recruit", "bonus", "die", "reroll", "icon"),
    *("resource", "copy", "hire", "anomaly tile", "slot", "sleeper"),
)
assert len(DECISIONS) == t.KINDS - t.FIRST_DECISION

# A small network has a policy for each of these sorts of decision, and for turns another after the Impact.
SORTS = (
    ("turn", "placement"),
    ("card", "exchange", "power", "warp"),
    (
        "build",
        "option",
        "action",
        "copy",
        "times",
        "anomaly spot",
        "anomaly tile",
        "superproject spot",
        "leader use",
    ),
    ("focus", "repayment", "return", "die", "icon", "reroll", "breakthrough", "shape", "removal"),
    DECISIONS,  # all the others
)
POLICIES = len(SORTS) + 1


def policy_for(kind: int, impact: bool) -> int:
    sort = next(place for place, names in enumerate(SORTS) if DECISIONS[kind - t.FIRST_DECISION] in names)
    return sort + 1 if sort else int(impact)


DECISION = _family("decision", one_of("", np.arange(len(DECISIONS)), DECISIONS))
REPEATS = _count("repeats", 1, 2, 3)
WORKER = _family("acting", one_of("", np.arange(n.NO_WORKER + 1), n.WORKERS))
SEQUELS = {
    t.NEXT_TURN: "rivals",
    t.TURN: "turn",
    t.CHOOSE_FOCUS: "focus",
    t.RECEIVE: "gain",
    t.CHOOSE_OPTION: "option",
}
SEQUEL = _family("then", {name: np.arange(t.KINDS) == kind for kind, name in SEQUELS.items()})
TILE_IN_HAND = _slots(INPUTS.read("tile in hand", n.NO_TILE + 1, cards.tiles), 0, n.NO_TILE)
ITEM_IN_HAND = _cards()

# ---- What the player holds

GOODS = min(
    _count("titanium", 0, 1, 2, 3, 4, 6, 9),
    *(_count(good, 0, 1, 2, 3, 5, 8) for good in n.GOODS[n.URANIUM : n.WATER]),
    _count("water", 0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 18, 26),
    _count("energy cores", 0, 1, 2, 3, 4, 6, 9),
)
ORE = _count("ore", 0, 1, 2, 3, 5, 8, 14)
ACTIVE = _counts("active", n.WORKERS, 0, 1, 2, 3, 6)
TIRED = _counts("tired", n.WORKERS, 0, 1, 2, 5)
WORKFORCE = _counts("owned", n.WORKERS, 0, 1, 2, 4, 8)
ALL_ACTIVE = _count("active", 0, 1, 2, 3, 4, 5, 7, 11)
ALL_TIRED = _count("tired", 0, 1, 2, 3, 4, 6, 10)
MOTIVATED = _count("motivated", 0, 1, 2, 5)
ALL_WORKERS = _count("workers", 2, 4, 6, 8, 11, 16)
POWERED = _count("powered", 0, 1, 2, 3, 4, 5, 7)
SPARE_WORKERS = _count("active less powered", -4, -2, -1, 0, 1, 2, 5)
DONE = _flags("has", "forced", "supplied", "passed")
MORALE = _count("morale", 1, 2, 3, 4)
TO_TOP_MORALE = _count("morale to top", 0, 1, 2, 3, 4, 7)
MORALE_UP = _count("vp of more morale", 0, 2, 5)
MORALE_DOWN = _count("vp of less morale", 0, 2, 5)
SUPPLY_COST = _count("supply cost", 0, 3, 5, 9)
AFTER_SUPPLY = _count("water after supply", -6, -3, -2, -1, 0, 1, 2, 5)
TRAVELS = _count("time travels", 0, 2, 5, 9)
TRAVEL_UP = _count("vp of a time travel", 0, 2, 5)
PARADOX_ROOM = _count("paradoxes to an anomaly", 1, 2, 3, 4, 6)
ANOMALIES = _count("anomalies", 0, 1, 2, 4)
SHAPES = _count("shapes", 0, 1, 2, 3)
BREAKTHROUGHS = _count("breakthroughs", 0, 1, 2, 3, 5, 9)
TO_NEXT_SET = _count("shapes to the next set", 1, 2, 3)
WARP_LIMIT = _count("warp limit", 0, 1, 2, 4)
HANDICAP = _flags("handicap", "immune", "no anomaly risk", "least warps", "evacuates at once")
GUEST = _flags("played by", "a guest")  # in practice only: the estimate is then of another strategy's outcome

WORD = 64  # slots are compared so many at a time. A glance sees those above, which lie in the first word
assert len(ORIGINS) <= WORD

# ---- The game

SETTING = _slots(INPUTS.read("setting", len(n.PATHS), cards.settings), 0, len(n.PATHS) - 1)
PLAYERS = _count("players", 2, 3, 4)
PLACE = _count("place in order", 0, 1, 2, 3)
ERA = _count("era", 1, 2, 3, 4)
ERAS_LEFT = _count("eras left", 0, 1, 2, 3, 4, 5, 6, 9)
TO_IMPACT = _count("eras to impact", -3, -2, -1, 0, 1, 2, 3, 6)
HEXES_LEFT = _count("hexes left", 0, 1, 2, 3, 4, 6, 9, 10)  # after the Impact; 10 before it
HEXES_STANDING = _count("hexes standing", 1, 2, 3, 5, 9)


def _open_hexes(action: str) -> int:
    hexes = np.arange(1 << n.HEXES)
    return _family(f"open {action}", flags("hex", hexes, range(n.HEXES)) | {"any": hexes > 0})


OPEN_HEXES = min(_open_hexes(action) for action in (*n.CAPITAL_ACTIONS, "mine"))
OPEN_COUNCIL = _flags("open council", "left", "right")
OPEN_TILES = _slots(INPUTS.read("open tile", n.NO_TILE + 1, cards.tiles), 0, n.NO_TILE, n.CAPITAL_SPACES)
RECRUIT_POOL = _counts("to recruit", n.WORKERS, 0, 1, 2)
MINE_POOL = _counts("to mine", n.GOODS[: n.RESOURCES], 0, 1, 2, 3)

# ---- Items, by what they are to the player

PAYABLE, ON_OFFER, READY, HELD, WITHIN_REACH, OUT_OF_REACH, IN_HAND, AS_LEADER = (
    INPUTS.items(role, n.ITEM_COUNT)
    for role in ("payable", "on offer", "ready", "held", "within reach", "out of reach", "in hand", "leader")
)
OFFER = _cards(2 * n.ROW_COUNT)
OWNED = _cards(n.SPOTS)
LEADER = _cards()
LEADER_READY = _cards()
LEADER_TEXT = _slots(INPUTS.read("leader text", n.MAX_LEADERS + 1, cards.leaders), 0, n.MAX_LEADERS)
BOARD = _cards()  # if it has triggers
ANOMALY_TILES = _cards(2)  # on offer
LOOMING = INPUTS.items("looming", n.ITEM_COUNT)

# The Superprojects in Focus, of the next Era, and the nearest to hand of those in the past.
PROJECTS = _cards(3)
MOST_LACK = 6


def _project_lack(which: str) -> int:
    state, lack = grid(3, MOST_LACK + 1)  # there is none; its Breakthroughs are missing; they are there
    near = ramps("lack", -lack, (-6, -3, -2, -1, 0))
    return _family(
        which, crossed({"unresearched": state == 1, "researched": state == 2}, {"there": 1} | near)
    )


PROJECT_LACKS = min(_project_lack(f"{which} superproject") for which in ("present", "next", "past"))

# ---- The Player board

BUILDINGS = _counts("built", n.ROWS, 0, 1, 2, 3)
SUPERPROJECTS = _count("superprojects", 0, 1, 3)
EMPTY_SPOTS = _count("empty spots", 0, 2, 4, 7, 12)
PROJECT_ROOM = _count("room for superprojects", 0, 1, 2)
READY_SPOTS = _count("spots to work", 0, 1, 2, 3, 6)

# For each row's next spot. A row that is full, or has nothing on offer, lacks the most.
ROW_LACKS = _counts("lack for", n.ROWS, 0, 1, 2, 3, 5, MOST_LACK)
ROW_THIRSTS = _counts("water lack for", n.ROWS, 0, 1, 3)
LEAST_LACK = _count("least lack", 0, 1, 2, 4)
SHORT_OF = _flags("short of", *n.GOODS[: n.VP])
PROJECT_SHORT_OF = _flags("superproject short of", *n.GOODS[: n.VP])
NEEDED_ROW_SHORT_OF = _flags("needed row short of", *n.GOODS[: n.VP])
NEEDED_ROW_LACK = _count("lack for needed row", -1, 0, 1, 2, 4)

# ---- Warp tiles

OLDEST = 5


def _debts() -> Columns:
    tile, age, payable, reached = grid(
        n.WARP_TILE_COUNT, OLDEST + 1, 2, 3
    )  # by no item; a used one; a ready one
    ages = ramps("age", age, (0, 1, 2, 3, OLDEST))
    reach = {"in range": reached > 0, "in ready range": reached > 1}
    return {
        **crossed(one_of("", tile, n.WARP_TILES), {"owed": 1, "payable": payable, "in range": reached > 0}),
        **ages,
        **crossed({"payable": payable}, reach | {"old": age > 0}),
        "in ready range": reached > 1,
    }


DEBT = INPUTS.fixed("warp tile", _debts())
DEBTS = _cards(n.WARP_TILE_COUNT)
BORROWED = _count("borrowed", 0, 1, 2, 4, 6, 9)
TRIPS_TO_MAKE = _count("trips to make", 0, 1, 2, 3)
ROLLS = _count("paradox rolls", 0, 1, 2, 3, 5)
CLOSE_ROLLS = _count("rolls that one tile ends", 0, 1, 3)
READY_PLANTS = _count("ready plants", 0, 1, 2, 3)
RANGE = _count("longest range", 0, 1, 2, 3, 4, 6)
FOCUS = _count("focus", 0, 1)

# ---- Evacuation and the Endgame cards

CONDITION_TEXT = INPUTS.read("condition", n.MAX_CONDITIONS, cards.conditions)
CONDITION = _cards()
EVACUATION = _flags("evacuation", "ahead", "met", "open", "met before the impact")
EVACUATION_VP = _count("evacuation vp", 0, 4, 8, 12, 16, 22, 30)
LATE_SLOT = _count("evacuations to the late slot", -1, 0, 1, 3)
LACKS = 7


def _needs() -> Columns:
    thing, lack = grid(len(n.COUNTS), LACKS)
    amounts = {"at all": lack > 0, "more": np.clip(lack - 1, 0, 4) / 2}
    return crossed(one_of("", thing, n.COUNTS), amounts) | ramps("any", lack, (0, 1, 2, 3, 6))


def _next_set() -> Columns:
    thing, lack = grid(len(n.COUNTS), 3)
    return crossed(one_of("", thing, n.COUNTS), {"lacking": lack > 0}) | ramps("any", lack, (0, 1, 2))


NEED = INPUTS.fixed("condition lacks", _needs())
NEEDS = _cards(n.MAX_TERMS)
NEXT_SET = INPUTS.fixed("next bonus lacks", _next_set())
NEXT_SETS = _cards(n.MAX_TERMS)
ENDGAME_LEAD = INPUTS.read("endgame", n.MAX_ENDGAME_CARDS * cards.MARGINS, cards.endgame_leads)
ENDGAME_LEADS = _cards(n.ENDGAME_COUNT)

# ---- What the player's triggers would make of some events now, in halves of a VP

LEAST_STAKE, MOST_STAKE = -6, 12
STAKED = {
    **{action: (action,) for action in (*n.CAPITAL_ACTIONS, "mine", "warp", "time_travel", "anomaly")},
    "other actions": (),  # any event that is not named here
    "phases": ("paradox_phase", "power_up", "clean_up"),
    "ending": ("evacuate", "impact", "end"),
}


def stakes() -> Columns:
    """A row for each stake from the least to the most. That for 0 is blank."""
    halves = np.arange(LEAST_STAKE, MOST_STAKE + 1)
    return ramps("gain", halves, (0, 1, 2, 4, 7, MOST_STAKE)) | ramps("loss", -halves, (0, 2, -LEAST_STAKE))


STAKES = min(
    _slots(INPUTS.fixed(f"stake on {name}", stakes()) - LEAST_STAKE, LEAST_STAKE, MOST_STAKE)
    for name in STAKED
)

# ---- The rivals together

RIVALS_PLAYING = _count("rivals playing", 0, 1, 2, 3)
RIVALS_POWERED = _count("rivals powered", 0, 1, 2, 4, 6, 9, 12, 18)
RIVALS_ACTIVE = _count("rivals active", 0, 3, 6, 10, 20)
RIVALS_CORES = _count("rivals cores", 0, 3, 6, 12)
RIVALS_BORROWED = _count("rivals borrowed", 0, 4, 8, 18)
RIVALS_SPOTS = _count("rivals spots", 0, 6, 14, 30)
RIVALS_WORKERS = _count("rivals workers", 4, 14, 22, 36)
RIVALS_TO_LEAVE = _count("rivals about to evacuate", 0, 1, 3)
RIVALS_STAYING = _count("rivals not evacuated", 0, 1, 3)
RIVALS_BUILDING = _count("rivals with ore to build", 0, 1, 2, 3)
RIVALS_RESEARCHING = _count("rivals with researchers", 0, 1, 3)


WORDS = 3
SLOTS = WORDS * WORD
assert len(ORIGINS) <= SLOTS
