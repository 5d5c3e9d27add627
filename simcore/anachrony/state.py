"""The state of a game. `Table` is what the players see; `Game` adds what they do not."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Goods
from simcore.jit.record import BLOCK, Byte, Count, Record, Row, Short, Wide, row

MAX_MOVES = 256
MAX_TASKS = 512
LOG_SIZE = 256

# Sources of chance after the decks, which are numbered as in DECKS.
SOURCES = (
    *n.DECKS,
    "draft_card",
    "breakthrough",
    "paradox_die",
    "shape_die",
    "icon_die",
    "find",
    "seating",
    "strategy",
    "chronobot_die",
)
DRAFT_CARD, START_BREAKTHROUGH, PARADOX_DIE, SHAPE_DIE, ICON_DIE, FIND, SEATING, STRATEGY, BOT_DIE = range(
    n.DECK_COUNT, len(SOURCES)
)
SOURCE_COUNT = len(SOURCES)


class Handicap(Record):
    """What a strategy or an experiment forbids or gives one player. All zeros is no handicap."""

    forbidden: Row[Wide] = row(n.SUPERPROJECT_DECK + 1)  # by deck, a bit set of items never to build
    no_leader: bool
    no_evacuation: bool
    no_anomaly_risk: bool  # takes no Warp tile or Paradox from which the worst rolls could make an Anomaly
    fewer_warps: int  # off the limit of tiles in an Era
    least_warps: int  # takes so many tiles in an Era, or as many as are legal
    evacuates_at_once: bool
    immune: bool  # returns Paradoxes as usual, but takes neither the Anomaly nor a Warp tile back
    chronobot: bool  # read only at seating: from then on, the Chronobot is the player with no Path
    gift: Short  # 1 + the item that is still to come free
    gift_place: Byte  # the Era whose Superproject becomes the gift
    forbidden_place: Byte  # the Era whose Superproject becomes forbidden
    extra_goods: Row[Byte] = row(n.ANY)
    extra_workers: Row[Byte] = row(4)


class Player(Record):
    assets: Goods = row(8)
    active: Row[int] = row(4)
    tired: Row[int] = row(4)
    busy: Row[int] = row(12)  # at fate * 4 + worker
    powered: int
    deployed: int
    morale: int
    time_travel: int
    paradoxes: int
    anomalies: int
    focus: int
    water_saving: int  # what Grand Reservoir can still save in this turn

    seat: int
    path: int  # NONE for the Chronobot
    leader: int
    condition: int
    passed: bool
    forced: bool
    supplied: bool
    leader_used: bool
    wild: int  # bit set of the Workers that may stand in for any type

    # Bit sets of spots.
    occupied: int
    anomaly_spots: int
    worker_spots: int  # uncovered items that take a Worker
    free_action_spots: int
    travel_spots: int  # those of both with Time Travel
    used_spots: int
    last_spot: int  # the one spot on which a Worker was last placed
    spots: Row[Short] = row(n.SPOTS)  # the item; a Superproject stands on its left spot
    spot_workers: Row[Byte] = row(n.SPOTS)  # where in `busy` the Worker on that spot is, or NONE
    buildings: Row[int] = row(n.ROW_COUNT)
    superprojects: int
    plant_range: int  # of the uncovered items together
    abilities: Row[Short] = row(n.ABILITY_KINDS)

    borrowed: int  # bit set of the Warp tiles on the Timeline
    warps: Row[Short] = row(BLOCK)  # the same by Era
    warp_eras: Row[Byte] = row(BLOCK)  # by tile, the Era in which it was last borrowed
    breakthroughs: Row[Byte] = row(n.BREAKTHROUGH_KINDS)
    shapes: Row[int] = row(n.SHAPE_COUNT)

    evacuation_era: int  # 0 until then
    evacuation_slot: int
    evacuation_vp: int
    handicap: Handicap

    # The player's history, which no rule reads.
    build_count: int
    built_items: Row[Short] = row(n.MAX_BUILDS)
    built_eras: Row[Byte] = row(n.MAX_BUILDS)
    warps_by_era: Row[Byte] = row(n.MAX_ERAS + 1)
    paradox_rolls: int
    anomalies_suffered: int
    anomalies_sealed: int
    first_anomaly_era: int
    leader_uses: int
    evacuation_uncapped: int
    condition_met_era: int
    could_evacuate_era: int
    score_at_impact: int

    # Filled in at the end.
    score_parts: Row[int] = row(n.SCORE_PART_COUNT)
    score: int
    rank: int


class Task(Record):
    """Something still to be done or decided. `tasks.py` says what the fields mean for each kind."""

    subject: Short
    count: Count
    kind: Byte
    seat: Byte
    worker: Byte
    tile: Byte
    optional: bool


class BotBoard(Record):
    """What the Chronobot has beyond a `Player`."""

    steps: Row[Byte] = row(n.TOKEN_COUNT)  # where each token stands
    on_top: int  # bit set of the tokens that lie on another
    actions: int  # in this Era, as is the next
    turns_alone: int


class Table(Record):
    task: Task  # the decision at hand
    player_count: int
    era: int
    first_player: int
    impact: bool
    over: bool
    solo: bool  # the Chronobot is in BOT_SEAT
    decisions: int

    taken: int  # bit set of the hex and World Council spaces in use
    collapsed: int
    unusable: int  # spaces that are not in this game
    tiles: Row[Byte] = row(n.CAPITAL_SPACES)
    offer: Row[Short] = row(8)  # the top of each row's primary stack, then of each secondary one
    superprojects: Row[Short] = row(BLOCK)  # by Era, those face up and unbuilt
    recruit_pool: Row[int] = row(4)
    recruit_card: int
    mine_pool: Row[int] = row(4)
    breakthroughs: Row[Byte] = row(n.BREAKTHROUGH_KINDS)
    breakthroughs_left: int  # bit set
    shape_die: int
    icon_die: int
    bill: Goods = row(8)  # what is left to pay for the Construct in hand
    evacuations: int
    endgame: int  # bit set of the cards face up
    hand: int  # in the draft, the cards of the player who is choosing
    players: Row[Player] = row(n.MAX_PLAYERS)

    undrawn: Row[Wide] = row(n.DECK_COUNT)  # bit sets; the order of these cards is secret
    secondary_heights: Row[int] = row(n.ROW_COUNT)
    secondary: Row[Short] = row(n.ROW_COUNT * n.MAX_ERAS)  # at row * MAX_ERAS + height
    buried_counts: Row[int] = row(n.ROW_COUNT)
    buried: Row[Short] = row(n.ROW_COUNT * n.DECK_SIZE)  # given-up buildings under each primary stack
    timeline: Row[Short] = row(BLOCK)  # every Superproject shown so far, built or not
    endgame_order: Row[Byte] = row(n.ENDGAME_COUNT)

    chronobot: BotBoard

    depth: int
    stack: Row[Task] = row(MAX_TASKS)


class Outcome(Record):
    source: Byte
    seat: Byte
    value: Short


class Secrets(Record):
    key: Wide  # decides the order of every deck and every roll
    rolls: Row[int] = row(SOURCE_COUNT * n.MAX_PLAYERS)
    warp_chosen: int  # bit set of seats
    warps: Row[int] = row(n.MAX_PLAYERS)
    draft_hands: Row[int] = row(n.MAX_PLAYERS)
    draft_kept: int  # bit set of cards


class Game(Record):
    table: Table
    secrets: Secrets
    logged: int
    log: Row[Outcome] = row(LOG_SIZE)  # the latest chance outcomes, in a ring


class Moves(Record):
    """The legal moves of one decision."""

    count: int
    spaces: Wide  # the placements among them again: a bit set of spaces, and for each a bit set of Workers
    workers: Row[Byte] = row(n.SPACE_COUNT)
    moves: Row[int] = row(MAX_MOVES)
