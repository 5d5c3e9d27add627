"""The state of a game. `Table` is what the players see; `Game` adds what they do not."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Goods
from simcore.jit import kernel
from simcore.jit.primitives import BitSet, ByteSet, ShortSet, WideSet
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
    "anomaly_tile",
)
DRAFT_CARD, START_BREAKTHROUGH, PARADOX_DIE, SHAPE_DIE, ICON_DIE = range(n.DECK_COUNT, n.DECK_COUNT + 5)
FIND, SEATING, STRATEGY, BOT_DIE, ANOMALY_TILE = range(ICON_DIE + 1, len(SOURCES))
SOURCE_COUNT = len(SOURCES)


class Handicap(Record):
    """What a strategy or an experiment forbids or gives one player. All zeros is no handicap."""

    forbidden: Row[WideSet] = row(n.SUPERPROJECT_DECK + 1)  # by deck, the cards never to build
    no_leader: bool
    no_evacuation: bool
    no_anomaly_risk: bool  # takes no Warp tile or Paradox from which the worst rolls could make an Anomaly
    fewer_warps: int  # lowers the limit of tiles in an Era
    least_warps: int  # takes so many tiles in an Era, or as many as are legal
    evacuates_at_once: bool
    immune: bool  # returns Paradoxes as usual, but takes neither the Anomaly nor a Warp tile back
    chronobot: bool  # read only at seating: from then on, the Chronobot is the player with no Path
    gift: Short  # 1 + the item that the player will be given free, or 0
    gift_place: Byte  # the Era whose Superproject becomes the gift, or in which an Anomaly tile is given
    forbidden_place: Byte  # the Era whose Superproject becomes forbidden
    extra_goods: Row[Byte] = row(n.ANY)
    extra_workers: Row[Byte] = row(4)


class Player(Record):
    assets: Goods = row(8)
    active: Row[int] = row(4)
    tired: Row[int] = row(4)
    busy: Row[int] = row(12)  # placed Workers by type: | 4 that tire | 4 that stay Motivated | 4 that die |
    powered: int  # Exosuits that are ready to go out
    deployed: int  # Exosuits on the Main board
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
    listening: BitSet  # the events that one of the player's cards may answer
    spent: WideSet  # the marks of the triggers that have reached their limit
    wild: BitSet  # the Workers that may stand in for any type

    # The Player board. `names.py` draws its spots.
    occupied: BitSet
    anomaly_spots: BitSet
    worker_spots: BitSet  # uncovered items that take a Worker
    free_action_spots: BitSet
    travel_spots: BitSet  # uncovered items that give Time Travel
    used_spots: BitSet
    last_spot: int  # the spot on which a Worker was last placed
    spots: Row[Short] = row(n.SPOTS)  # the item on top; a Superproject stands on its left spot
    spot_workers: Row[Byte] = row(n.SPOTS)  # where in `busy` the Worker on that spot is, or NONE
    buildings: Row[int] = row(n.ROW_COUNT)
    superprojects: int
    plant_range: int  # of the uncovered items together
    abilities: Row[Short] = row(n.ABILITY_KINDS)

    borrowed: BitSet  # the Warp tiles on the Timeline
    warps: Row[ShortSet] = row(BLOCK)  # by Era, the tiles that lie there
    warp_eras: Row[Byte] = row(BLOCK)  # by tile, the Era in which it was last borrowed
    breakthroughs: Row[Byte] = row(n.BREAKTHROUGH_KINDS)
    shapes: Row[int] = row(n.SHAPE_COUNT)

    # Variable Anomalies. A tile takes over its spot's `spots`, `spot_workers` and `used_spots`.
    under_tiles: Row[Short] = row(n.SPOTS)  # these three keep what those were for the building under it
    workers_under_tiles: Row[Byte] = row(n.SPOTS)
    used_under_tiles: BitSet
    tile_vp: int
    covered_slot: Byte  # from 1, or 0
    remover_used: bool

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
    on_top: BitSet  # the tokens that lie on another
    actions: int  # taken in this Era
    turns_alone: int  # taken in this Era since the other player passed


class AnomalyStacks(Record):
    """The tiles of Variable Anomalies that no player has."""

    tops: Row[Short] = row(2)  # of the primary and the secondary stack
    in_hand: Short  # the tile that is being placed
    height: Byte
    secondary: Row[Short] = row(n.MAX_ERAS)
    undrawn: BitSet  # as item - FIRST_ANOMALY_TILE, as is the next
    removed: BitSet
    shuffles: int


class Table(Record):
    task: Task  # the decision at hand
    player_count: int
    era: int
    first_player: int
    impact: bool
    over: bool
    solo: bool  # the Chronobot is in BOT_SEAT
    decisions: int

    taken: BitSet  # the hex and World Council spaces in use
    collapsed: BitSet
    unusable: BitSet  # spaces that are not in this game
    tiles: Row[Byte] = row(n.CAPITAL_SPACES)
    offer: Row[Short] = row(8)  # by row: | 4 tops of primary stacks | 4 tops of secondary stacks |
    superprojects: Row[Short] = row(BLOCK)  # by Era, those face up and unbuilt
    recruit_pool: Row[int] = row(4)
    recruit_card: int
    mine_pool: Row[int] = row(4)
    breakthroughs: Row[Byte] = row(n.BREAKTHROUGH_KINDS)
    breakthroughs_left: BitSet
    shape_die: int
    icon_die: int
    bill: Goods = row(8)  # what is left to pay for the Construct in hand
    evacuations: int
    endgame: BitSet  # the cards face up
    hand: BitSet  # in the draft, the cards of the player who is choosing
    players: Row[Player] = row(n.MAX_PLAYERS)

    undrawn: Row[WideSet] = row(n.DECK_COUNT)  # by deck; the order of these cards is secret
    secondary_heights: Row[int] = row(n.ROW_COUNT)
    secondary: Row[Short] = row(n.ROW_COUNT * n.MAX_ERAS)  # at row * MAX_ERAS + height
    buried_counts: Row[int] = row(n.ROW_COUNT)
    buried: Row[Short] = row(n.ROW_COUNT * n.DECK_SIZE)  # given-up buildings under each primary stack
    timeline: Row[Short] = row(BLOCK)  # every Superproject shown so far, built or not
    endgame_order: Row[Byte] = row(n.ENDGAME_COUNT)

    chronobot: BotBoard
    anomalies: AnomalyStacks
    fired: int  # the trigger that last came, which only replays read

    depth: int
    stack: Row[Task] = row(MAX_TASKS)


class Outcome(Record):
    source: Byte
    seat: Byte
    value: Short


class Shuffle(Record):
    """The order of a deck, kept from one draw to the next."""

    key: Wide  # from which it was worked out
    ranks: Row[Short] = row(n.DECK_SIZE)  # by card: the number of cards above it * DECK_SIZE + the card


class Secrets(Record):
    key: Wide  # decides the order of every deck and every roll
    rolls: Row[int] = row(SOURCE_COUNT * n.MAX_PLAYERS)
    warp_chosen: BitSet  # the seats that have chosen
    warps: Row[BitSet] = row(n.MAX_PLAYERS)
    draft_hands: Row[BitSet] = row(n.MAX_PLAYERS)
    draft_kept: BitSet
    shuffles: Row[Shuffle] = row(n.ANOMALY_DECK + 1)


class Game(Record):
    table: Table
    secrets: Secrets
    logged: int
    log: Row[Outcome] = row(LOG_SIZE)  # the latest chance outcomes, in a ring


class Moves(Record):
    """The legal moves of one decision."""

    count: int
    spaces: WideSet  # where the PLACE moves among them go
    workers: Row[ByteSet] = row(n.SPACE_COUNT)  # for each of those spaces, who may go there
    moves: Row[int] = row(MAX_MOVES)


@kernel
def is_chronobot(player: Player) -> bool:
    return player.path == n.NONE
