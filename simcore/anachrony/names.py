"""The game's vocabulary: the numbers by which the kernel knows things, and their names."""

from simcore.jit.primitives import span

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
EFFECTS = (
    *WORKERS,
    "worker",
    "exosuit",
    "morale",
    "wake",
    "clone",
    "hire",
    "paradox removed",
    "warp returned",
    "paradox",
    "research",
    "recruit",
    "construct",
    "superproject construct",
    "capital action",
    "copy",
    "board placement",
    "exosuit placement",
)
(
    ANY_WORKER,
    GAIN_EXOSUIT,
    GAIN_MORALE,
    WAKE,
    CLONE,
    HIRE,
    REMOVE_PARADOX,
    RETURN_WARP,
    GAIN_PARADOX,
    DO_RESEARCH,
    DO_RECRUIT,
    DO_CONSTRUCT,
    DO_SUPERPROJECT,
    DO_CAPITAL_ACTION,
    DO_COPY,
    DO_BOARD_PLACEMENT,
    DO_EXOSUIT_PLACEMENT,
) = range(4, len(EFFECTS))

# Passive abilities of buildings, Superprojects, Leaders and Player boards. Their amounts add up.
ABILITIES = (
    "range",
    "supply_halvings",
    "paradox_limit",
    "anomaly_vp",
    "second_die",
    "construct_discount",
    "time_travel_vp",
    "water_saving",
    "evacuation_met",
    "no_morale_penalty",
    "safe_force",
    "mine_extra",
    "superproject_vp",
    "core_exchange",
    "genius_scientists",
    "uncovered_slots",
    "clean_up_finds",
    "give_up_building",
    "free_supply",
    "superproject_anywhere",
    "motivated_scientists",
    "anomaly_anywhere",
)
(
    EXTRA_RANGE,
    SUPPLY_HALVINGS,
    PARADOX_LIMIT,
    ANOMALY_VP,
    SECOND_DIE,
    CONSTRUCT_DISCOUNT,
    TIME_TRAVEL_VP,
    WATER_SAVING,
    EVACUATION_MET,
    NO_MORALE_PENALTY,
    SAFE_FORCE,
    MINE_EXTRA,
    SUPERPROJECT_VP,
    CORE_EXCHANGE,
    GENIUS_SCIENTISTS,
    UNCOVERED_SLOTS,
    CLEAN_UP_FINDS,
    GIVE_UP_BUILDING,
    FREE_SUPPLY,
    SUPERPROJECT_ANYWHERE,
    MOTIVATED_SCIENTISTS,
    ANOMALY_ANYWHERE,
) = range(len(ABILITIES))
ABILITY_KINDS = len(ABILITIES)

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

# Items are whatever has an effect. Buildings and Superprojects are deck * DECK_SIZE + place in the deck.
FIRST_SUPERPROJECT = SUPERPROJECT_DECK * DECK_SIZE
FIRST_LEADER = FIRST_SUPERPROJECT + DECK_SIZE
LEADER_COUNT = 8
TRADE_ITEM = FIRST_LEADER + LEADER_COUNT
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

# What Evacuation conditions count. The first six are goods; FIRST_WORKER_COUNT + worker and
# FIRST_ROW_COUNT + row count one type of Worker or building.
COUNTS = (
    *GOODS[:6],
    *WORKERS,
    "power plant",
    "factory",
    "life support",
    "lab",
    "worker",
    "building",
    "occupied spot",
    "superproject",
    "anomaly",
    "breakthrough",
    "time travel step",
    "morale step",
    "maximum morale",
    "range",
)
FIRST_WORKER_COUNT, FIRST_ROW_COUNT = 6, 10
(
    COUNT_WORKERS,
    COUNT_BUILDINGS,
    COUNT_SPOTS,
    COUNT_SUPERPROJECTS,
    COUNT_ANOMALIES,
    COUNT_BREAKTHROUGHS,
    COUNT_TIME_TRAVEL,
    COUNT_MORALE,
    COUNT_MAXIMUM_MORALE,
    COUNT_RANGE,
) = range(14, len(COUNTS))
MAX_TERMS = 3

ENDGAME_CARDS = (
    "workers",
    "water",
    "breakthroughs",
    "spots",
    "morale",
    "superprojects",
    "time_travels",
    "range",
)
ENDGAME_COUNT = len(ENDGAME_CARDS)
CARD_COUNTS = (  # what each of them counts
    COUNT_WORKERS,
    WATER,
    COUNT_BREAKTHROUGHS,
    COUNT_SPOTS,
    COUNT_MORALE,
    COUNT_SUPERPROJECTS,
    COUNT_TIME_TRAVEL,
    COUNT_RANGE,
)

# The parts of a score.
SCORE_PARTS = (
    "buildings",
    "superprojects",
    "anomalies",
    "time_travel",
    "morale",
    "breakthroughs",
    "tokens",
    "evacuation",
    "warps",
    "endgame",
)
(
    VP_BUILDINGS,
    VP_SUPERPROJECTS,
    VP_ANOMALIES,
    VP_TIME_TRAVEL,
    VP_MORALE,
    VP_BREAKTHROUGHS,
    VP_TOKENS,
    VP_EVACUATION,
    VP_WARPS,
    VP_ENDGAME,
) = range(len(SCORE_PARTS))
SCORE_PART_COUNT = len(SCORE_PARTS)

LOWEST_MORALE = 1

# The Chronobot's actions. The first four build in the ROWS.
BOT_ACTIONS = (
    *ROWS,
    "superproject",
    "recruit",
    "genius_or_research",
    "research",
    "mine",
    "time_travel",
    "remove_anomaly",
    "reboot",
)
(
    BOT_SUPERPROJECT,
    BOT_RECRUIT,
    BOT_GENIUS,
    BOT_RESEARCH,
    BOT_MINE,
    BOT_TIME_TRAVEL,
    BOT_REMOVE_ANOMALY,
    BOT_REBOOT,
) = range(ROW_COUNT, len(BOT_ACTIONS))
BOT_SEAT, HUMAN_SEAT = 0, 1
FIRST_TOKEN, TOKEN_COUNT = 2, 4  # its tokens bear the numbers 2 to 5
MAX_LOOP = 12
