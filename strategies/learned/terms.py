"""What the network notices of a move: up to five rows of the table of terms. `choices.py` picks them."""

import numpy as np

from simcore.anachrony import names as n
from strategies.learned import cards
from strategies.learned.inputs import DECISIONS, LEAST_STAKE, MOST_LACK, stakes
from strategies.learned.layout import Columns, Layout, crossed, flags, grid, one_of, ramps

TERMS = Layout()
TERM_COUNT, TERM_BITS = 5, 12
RESOURCES = n.GOODS[: n.RESOURCES]


def _flags(name: str, *labels: str) -> int:
    return TERMS.fixed(name, flags("", np.arange(1 << len(labels)), labels))


def _counts(name: str, **tops: int) -> int:
    """A row for each combination of some counts, each from 0 to its top."""
    columns: Columns = {"always": np.ones(np.prod([top + 1 for top in tops.values()]))}
    for (label, top), values in zip(tops.items(), grid(*(top + 1 for top in tops.values())), strict=True):
        columns |= ramps(label, values, range(top + 1))
    return TERMS.fixed(name, columns)


# ---- Why what a move gives or takes may matter. These are the lanes of `Notes.wants` and `needs`.

REASONS = (
    "condition",
    "bonus",
    "endgame",
    "building",
    "warp tile",
    "superproject",
    "needed building",
    "trigger",
)


def _reasons() -> Columns:
    """What a trigger counts is much like what an Evacuation's bonus counts, so it has that feature too."""
    columns = flags("", np.arange(1 << len(REASONS)), REASONS)
    return columns | {"bonus": columns["bonus"] | columns["trigger"]}


GIVES = TERMS.fixed("gives for", _reasons())
TAKES = TERMS.fixed("takes from", _reasons())
STAKE = TERMS.fixed("stake", stakes()) - LEAST_STAKE  # what the triggers that a move sets off are worth

# ---- Turns

ACTIONS = (
    *n.CAPITAL_ACTIONS,
    "mine",
    "council left",
    "council right",
    "purify",
    "trade",
    "evacuate",
    "supply",
    "work",
    "travel",
    "seal",
)
WORK, TRAVEL, SEAL = range(len(ACTIONS) - 3, len(ACTIONS))


def _placings() -> Columns:
    action, worker, last, favoured = grid(len(ACTIONS), 4, 2, 2)  # favoured: stays Motivated, or has a bonus
    actions, workers = one_of("", action, ACTIONS), one_of("", worker, n.WORKERS)
    return {
        **actions,
        **crossed(actions, workers),
        **crossed(
            workers, {"any": 1, "last": last, "motivated": favoured * (action >= ACTIONS.index("supply"))}
        ),
        **{
            f"{name}, favoured": actions[name] * favoured
            for name in ("construct", "mine", "purify", "trade", "supply", "work")
        },
    }


PLACING = TERMS.fixed("place", _placings())
SPACE = TERMS.read("space", 2 * n.SUPPLY, cards.spaces)
TILE = TERMS.read("tile", n.NO_TILE + 1, cards.tiles)
USED, BUILT, GIVEN_UP = (TERMS.items(role, n.ITEM_COUNT) for role in ("use", "build", "give up"))
PROSPECT = _flags("trip finds", "tile", "payable tile", "researched superproject", "payable superproject")
FREE_ACTION = _flags("free action", "any", "leader", "copied")
PASSING = _counts("pass", powered=2, active=2, free=1)
FORCING = _counts("force", tired=5, active=2, lowest=1)
SUPPLYING = _counts("supply", tired=5, free=1, top=1)
SKIPPING = TERMS.fixed("skip", one_of("", np.arange(len(DECISIONS)), DECISIONS))
ACTION = TERMS.fixed("action", one_of("", np.arange(len(n.CAPITAL_ACTIONS)), n.CAPITAL_ACTIONS))

# ---- The start of an Era

KEEPING = TERMS.fixed("keep", one_of("", np.arange(len(n.COUNTS)), n.COUNTS))  # by what the card counts
BUYING = _counts("buy", cores=4, held=5)
SELLING = _counts("sell", cores=4, held=5)
POWERING = _counts("power", exosuits=7, spare=6)
POWER_CORES = _counts("power with", cores=4, left=3)
POWER_GOODS = _counts("power for", ore=3, water=3)
WARPING = TERMS.read("warp", 1 << n.WARP_TILE_COUNT, cards.warps)

# ---- Using an item

OPTION = TERMS.read("option", n.MAX_OPTIONS, cards.options)
OPTION_OF = TERMS.fixed("option of", one_of("", np.arange(5), ("item", "trade", "seal", "trigger", "none")))
TIMES = _counts("times", payments=5)
FOCUSING = _counts("focus", back=4, tiles=2, payable=2)
FOCUS_PROJECT = _counts("focus on superproject", near=MOST_LACK + 1)


def _by_kind(name: str, kinds: tuple[str, ...], labels: tuple[str, ...], most: int) -> int:
    """For moves that each give or take one thing, and how many of it the player holds."""
    kind, which, held = grid(len(kinds), len(labels), most + 1)
    verbs, nouns = one_of("", kind, kinds), one_of("", which, labels)
    return TERMS.fixed(name, crossed(verbs, nouns | ramps("held", held, range(most + 1))))


MOST_HELD = 4
RESOURCE = _by_kind("resource", ("gain", "pay", "discount", "dig"), RESOURCES, MOST_HELD)
HAND = _by_kind("worker", ("lose active", "lose tired", "enlist", "hire"), n.WORKERS, MOST_HELD)
REPAYING = _by_kind("warp tile", ("repay", "return"), n.WARP_TILES, MOST_HELD)
ENDS_ROLL = _flags("tile is", "under a roll", "its only cause", "in range", "payable", "of this era")
SIMPLE = TERMS.fixed(
    "move", one_of("", np.arange(5), ("remove", "bonus", "reroll shape", "reroll icon", "discount any"))
)

# ---- Anomaly tiles

SUFFERING = _flags("suffer", "any", "returns a warp tile")
COVERING = TERMS.read("cover", len(n.PATHS) * n.MAX_SLOTS, cards.covered_slots)
LEAVING = _by_kind("sleeper", ("leave",), n.WORKERS, MOST_HELD)

# ---- Building


def _buildings() -> Columns:
    row, column, secondary = grid(n.ROW_COUNT + 1, n.COLUMNS, 2)
    rows = one_of("", row, (*n.ROWS, "superproject"))
    return crossed(rows, one_of("column", column, range(n.COLUMNS))) | {"secondary": secondary}


def _spots() -> Columns:
    kind, spot = grid(2, n.SPOTS + 1)
    rows = one_of("", spot // n.COLUMNS, n.ROWS) | ramps("column", spot % n.COLUMNS, (0, 1, 2))
    return crossed(one_of("", kind, ("superproject", "anomaly")), rows)


BUILDING = TERMS.fixed("building", _buildings())
BILL = _counts("bill", ore=6, neutronium=2, water=3)
SPOT = TERMS.fixed("spot", _spots())

# ---- Research

BREAKTHROUGH = _by_kind("breakthrough", ("set shape", "set icon", "set both", "take", "spend"), ("any",), 2)
UNLOCKS = _counts("unlocks", near=3, far=3, fewest=1)

assert TERMS.rows <= 1 << TERM_BITS
