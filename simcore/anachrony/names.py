"""The game's vocabulary: the numbers by which the kernel knows things, and their names."""

from simcore.jit.primitives import span


def _add(names: list[str], name: str) -> int:
    """Append a name, and return its number."""
    names.append(name)
    return len(names) - 1


NONE = -1

# What the kernel has room for.
MAX_PLAYERS = 4
MAX_ERAS = 10
DECK_SIZE = 32
MAX_TRACK = 16
MAX_FACES = 20
MAX_OPTIONS = 1024
MAX_CONDITIONS = 24
MAX_POWER_PLANS = 128
MAX_WARP_PLANS = 144
MAX_CORE_EXCHANGE = 50
MAX_BUILDS = 60
MAX_SLOTS = 6
MAX_LEADERS = 24
MAX_ANOMALY_TILES = 24
MAX_ENDGAME_CARDS = 16
MAX_TRIGGERS = 200
MAX_LIMITED_TRIGGERS = 60
MAX_PRICE = 400  # of one good in a cost, or of all its ore together
MAX_CHAIN = 8  # triggers within one another

PATHS = ("harmony", "dominance", "progress", "salvation")

# Goods. ANY appears only in costs and gains, for Titanium, Uranium or Gold of the player's choice.
GOODS = ("titanium", "uranium", "gold", "neutronium", "water", "energy core", "vp", "any")
TITANIUM, URANIUM, GOLD, NEUTRONIUM, WATER, ENERGY, VP, ANY = range(8)
RESOURCES = 4

WORKERS = ("scientist", "engineer", "administrator", "genius")
SCIENTIST, ENGINEER, ADMINISTRATOR, GENIUS, NO_WORKER = range(5)
EVERY_WORKER = span(SCIENTIST, NO_WORKER)

# What becomes of a placed Worker at Clean up.
TIRES, MOTIVATED, DIES = range(3)

# Kinds of effect besides goods, in the order in which a gain resolves. The first four are the Workers.
_effects = [*WORKERS]
ANY_WORKER = _add(_effects, "worker")
GAIN_EXOSUIT = _add(_effects, "exosuit")
GAIN_MORALE = _add(_effects, "morale")
WAKE = _add(_effects, "wake")
CLONE = _add(_effects, "clone")
HIRE = _add(_effects, "hire")
RANDOM_ORE = _add(_effects, "random ore")
REMOVE_PARADOX = _add(_effects, "paradox removed")
RETURN_WARP = _add(_effects, "warp returned")
GAIN_PARADOX = _add(_effects, "paradox")
DO_RESEARCH = _add(_effects, "research")
DO_RECRUIT = _add(_effects, "recruit")
DO_CONSTRUCT = _add(_effects, "construct")
DO_SUPERPROJECT = _add(_effects, "superproject construct")
DO_CAPITAL_ACTION = _add(_effects, "capital action")
DO_COPY = _add(_effects, "copy")
DO_BOARD_PLACEMENT = _add(_effects, "board placement")
DO_EXOSUIT_PLACEMENT = _add(_effects, "exosuit placement")
EFFECTS = tuple(_effects)

# Passive abilities of buildings, Superprojects, Leaders and Player boards. Their amounts add up.
_abilities: list[str] = []
EXTRA_RANGE = _add(_abilities, "range")
SUPPLY_HALVINGS = _add(_abilities, "supply_halvings")
PARADOX_LIMIT = _add(_abilities, "paradox_limit")
ANOMALY_VP = _add(_abilities, "anomaly_vp")
SECOND_DIE = _add(_abilities, "second_die")
CONSTRUCT_DISCOUNT = _add(_abilities, "construct_discount")
TIME_TRAVEL_VP = _add(_abilities, "time_travel_vp")
WATER_SAVING = _add(_abilities, "water_saving")
EVACUATION_MET = _add(_abilities, "evacuation_met")
NO_MORALE_PENALTY = _add(_abilities, "no_morale_penalty")
SAFE_FORCE = _add(_abilities, "safe_force")
MINE_EXTRA = _add(_abilities, "mine_extra")
SUPERPROJECT_VP = _add(_abilities, "superproject_vp")
CORE_EXCHANGE = _add(_abilities, "core_exchange")
GENIUS_SCIENTISTS = _add(_abilities, "genius_scientists")
UNCOVERED_SLOTS = _add(_abilities, "uncovered_slots")
CLEAN_UP_FINDS = _add(_abilities, "clean_up_finds")
GIVE_UP_BUILDING = _add(_abilities, "give_up_building")
FREE_SUPPLY = _add(_abilities, "free_supply")
SUPERPROJECT_ANYWHERE = _add(_abilities, "superproject_anywhere")
MOTIVATED_SCIENTISTS = _add(_abilities, "motivated_scientists")
ANOMALY_ANYWHERE = _add(_abilities, "anomaly_anywhere")
NEVER_MOTIVATED = _add(_abilities, "never_motivated")
SUPPLY_LEAVES_TIRED = _add(_abilities, "supply_leaves_tired")
GENIUS_EXOSUIT_VP = _add(_abilities, "genius_exosuit_vp")
LESS_RANGE = _add(_abilities, "less_range")
CORE_WATER = _add(_abilities, "core_water")
COVERED_SLOT = _add(_abilities, "covered_slot")
CONSTRUCT_WATER = _add(_abilities, "construct_water")
ABILITIES = tuple(_abilities)
ABILITY_KINDS = len(ABILITIES)

# The events that a card's trigger can answer. The first four are numbered as the actions that have hexes.
_events: list[str] = []
ON_CONSTRUCT = _add(_events, "construct")
ON_RECRUIT = _add(_events, "recruit")
ON_RESEARCH = _add(_events, "research")
ON_MINE = _add(_events, "mine")
ON_COUNCIL = _add(_events, "council")
ON_PURIFY = _add(_events, "purify")
ON_TRADE = _add(_events, "trade")
ON_SUPPLY = _add(_events, "supply")
ON_FORCE_WORKERS = _add(_events, "force_workers")
ON_SEAL = _add(_events, "seal")
ON_EVACUATE = _add(_events, "evacuate")
ON_WARP = _add(_events, "warp")
ON_TIME_TRAVEL = _add(_events, "time_travel")
ON_ANOMALY = _add(_events, "anomaly")
ON_PARADOX_PHASE = _add(_events, "paradox_phase")
ON_POWER_UP = _add(_events, "power_up")
ON_CLEAN_UP = _add(_events, "clean_up")
ON_IMPACT = _add(_events, "impact")
ON_END = _add(_events, "end")
EVENTS = tuple(_events)
EVENT_COUNT = len(EVENTS)

LIMITS = ("none", "era", "game")

# When an Anomaly tile returns a Warp tile, as a bit set: 1 is before the Impact, and 2 after it.
TILE_WARPS = ("never", "before_impact", "after_impact", "always")

USES = ("passive", "worker", "free", "clean_up")
PASSIVE, BY_WORKER, FREE_ACTION, AT_CLEAN_UP = range(4)

# How a Power Plant's range depends on paying its cost several times.
SCALINGS = ("none", "cost", "cost and gain")
FIXED_RANGE, PAID_RANGE, PAID_RANGE_AND_GAIN = range(3)

# A Player board has four rows of three spots: spot = row * COLUMNS + column.
#     Power Plants    0   1   2
#     Factories       3   4   5
#     Life Supports   6   7   8
#     Labs            9  10  11
ROWS = ("power_plant", "factory", "life_support", "lab")
POWER_PLANT, FACTORY, LIFE_SUPPORT, LAB = range(4)
ROW_COUNT, COLUMNS, SPOTS = 4, 3, 12

# Decks. The first four are the building stacks; TILE_DECK + action holds that Capital Action's tiles.
DECKS = (
    *ROWS,
    "superproject",
    "construct_tile",
    "recruit_tile",
    "research_tile",
    "mine_card",
    "recruit_card",
    "endgame_card",
)
SUPERPROJECT_DECK, TILE_DECK, MINE_DECK, RECRUIT_DECK, ENDGAME_DECK = 4, 5, 8, 9, 10
DECK_COUNT = len(DECKS)
ANOMALY_DECK = DECK_COUNT  # apart from the others, since a deck's number decides its shuffle

# Items are whatever has an effect. Buildings and Superprojects are deck * DECK_SIZE + place in the deck.
FIRST_SUPERPROJECT = SUPERPROJECT_DECK * DECK_SIZE
FIRST_LEADER = FIRST_SUPERPROJECT + DECK_SIZE
FIRST_BOARD = FIRST_LEADER + MAX_LEADERS  # each Path's Player board, for its triggers
FIRST_ANOMALY_TILE = FIRST_BOARD + len(PATHS)
TRADE_ITEM = FIRST_ANOMALY_TILE + MAX_ANOMALY_TILES
SEAL_ITEM = TRADE_ITEM + 1
ITEM_COUNT = SEAL_ITEM + 1

# Actions, and the spaces on which a Worker can be placed. A hex is action * HEXES + its place from the top.
#     0-2 Construct   3-5 Recruit   6-8 Research   9-11 Mine   12-13 World Council   14 Purify   15 Trade
#     16 Evacuate     17 Supply     18-29 the item on each spot     30-41 the Anomaly on each spot
CAPITAL_ACTIONS = ("construct", "recruit", "research")
CONSTRUCT, RECRUIT, RESEARCH, MINE = range(4)
HEXES = 3
CAPITAL_SPACES = 3 * HEXES
FIRST_MINE = MINE * HEXES
COUNCIL_LEFT, COUNCIL_RIGHT, PURIFY, TRADE, EVACUATE, SUPPLY, FIRST_SPOT = range(12, 19)
FIRST_ANOMALY = FIRST_SPOT + SPOTS
SPACE_COUNT = FIRST_ANOMALY + SPOTS
CONSTRUCT_HEXES, RECRUIT_HEXES, RESEARCH_HEXES, MINE_HEXES = (span(0, HEXES) << a * HEXES for a in range(4))
COUNCIL = span(COUNCIL_LEFT, PURIFY)

# Collapsing Capital tiles are action * DECK_SIZE + place in the deck. NO_TILE is a blank one.
NO_TILE = 3 * DECK_SIZE

# Warp tiles: 0-4 show the good of that number, 5-7 are FIRST_WORKER_TILE + worker, and 8 shows an Exosuit.
WARP_TILES = (*GOODS[:5], *WORKERS[:3], "exosuit")
FIRST_WORKER_TILE, EXOSUIT_TILE, WARP_TILE_COUNT = 5, 8, 9

# A Breakthrough is shape * ICON_COUNT + icon: 0-4 are the circles, 5-9 the triangles and 10-14 the squares.
SHAPES = ("circle", "triangle", "square")
ICONS = ("time_travel", "warfare", "genetics", "technology", "society")
SHAPE_COUNT, ICON_COUNT, BREAKTHROUGH_KINDS = 3, 5, 15
WILD_ICON = 5  # the icon die's "?"

# What conditions, cards and triggers count. The first six are goods; FIRST_WORKER_COUNT + worker and
# FIRST_ROW_COUNT + row count one type of Worker or building.
_counts = [*GOODS[:6], *WORKERS, "power plant", "factory", "life support", "lab"]
COUNT_WORKERS = _add(_counts, "worker")
COUNT_BUILDINGS = _add(_counts, "building")
COUNT_SPOTS = _add(_counts, "occupied spot")
COUNT_SUPERPROJECTS = _add(_counts, "superproject")
COUNT_ANOMALIES = _add(_counts, "anomaly")
COUNT_BREAKTHROUGHS = _add(_counts, "breakthrough")
COUNT_TIME_TRAVEL = _add(_counts, "time travel step")
COUNT_MORALE = _add(_counts, "morale step")
COUNT_MAXIMUM_MORALE = _add(_counts, "maximum morale")
COUNT_RANGE = _add(_counts, "range")
COUNT_WARPS = _add(_counts, "warp tile")
COUNT_PARADOXES = _add(_counts, "paradox")
COUNTS = tuple(_counts)
FIRST_WORKER_COUNT, FIRST_ROW_COUNT = 6, 10
MAX_TERMS = 3

# What the printed Endgame cards count, in their order. No game has more cards than these.
CARD_COUNTS = (
    *(COUNT_WORKERS, WATER, COUNT_BREAKTHROUGHS, COUNT_SPOTS),
    *(COUNT_MORALE, COUNT_SUPERPROJECTS, COUNT_TIME_TRAVEL, COUNT_RANGE),
)
ENDGAME_COUNT = len(CARD_COUNTS)

# The parts of a score.
_score_parts: list[str] = []
VP_BUILDINGS = _add(_score_parts, "buildings")
VP_SUPERPROJECTS = _add(_score_parts, "superprojects")
VP_ANOMALIES = _add(_score_parts, "anomalies")
VP_TIME_TRAVEL = _add(_score_parts, "time_travel")
VP_MORALE = _add(_score_parts, "morale")
VP_BREAKTHROUGHS = _add(_score_parts, "breakthroughs")
VP_TOKENS = _add(_score_parts, "tokens")
VP_EVACUATION = _add(_score_parts, "evacuation")
VP_WARPS = _add(_score_parts, "warps")
VP_ENDGAME = _add(_score_parts, "endgame")
SCORE_PARTS = tuple(_score_parts)
SCORE_PART_COUNT = len(SCORE_PARTS)

LOWEST_MORALE = 1

# The Chronobot's actions. The first four build in the ROWS.
_bot_actions = [*ROWS]
BOT_SUPERPROJECT = _add(_bot_actions, "superproject")
BOT_RECRUIT = _add(_bot_actions, "recruit")
BOT_GENIUS = _add(_bot_actions, "genius_or_research")
BOT_RESEARCH = _add(_bot_actions, "research")
BOT_MINE = _add(_bot_actions, "mine")
BOT_TIME_TRAVEL = _add(_bot_actions, "time_travel")
BOT_REMOVE_ANOMALY = _add(_bot_actions, "remove_anomaly")
BOT_REBOOT = _add(_bot_actions, "reboot")
BOT_ACTIONS = tuple(_bot_actions)
BOT_SEAT, HUMAN_SEAT = 0, 1
FIRST_TOKEN, TOKEN_COUNT = 2, 4  # its tokens bear the numbers 2 to 5
MAX_LOOP = 12
