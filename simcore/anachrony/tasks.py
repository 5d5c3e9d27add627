"""Tasks: what is still to be done or decided, kept on a stack in the table.

A rule does what it can at once and schedules the rest with `then`, in the order in which it is to happen.
A decision with a count is asked that many times, unless it is skipped.
"""

from simcore.anachrony.names import NO_TILE, NO_WORKER
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import fill, has, set_of

# Steps that need no decision, with the meaning of their subject.
SET_UP = 0
DRAFT = 1
PREPARATION = 2
PARADOX_PHASE = 3
POWER_UP_PHASE = 4
FILL_SLOTS = 5  # the plan
WARP_PHASE = 6
ACTION_ROUNDS = 7
NEXT_TURN = 8  # the turn after this player's
CLEAN_UP = 9
TRIGGERS = 10  # the event; the count is 1 + the first of the player's places to look at
MORE_TRIGGERS = 11  # the same, after a trigger has come
TRIGGERED = 12  # the trigger whose cost is paid
RETRIEVE = 13
IMPACT = 14
PAY_OFF = 15
FINAL_SCORING = 16
RECEIVE = 17  # the option whose gain it is, `count` times
EFFECT = 18  # the kind of effect, `count` times
PAY_BILL = 19  # the item
FINISH_BUILDING = 20  # the item
GIFT = 21
OFFER_ANOMALY = 22
BOT_WARP = 23
BOT_TURN = 24

# Decisions, with the meaning of their subject.
FIRST_DECISION = 25
TURN = 25
CHOOSE_CARD = 26
CHOOSE_EXCHANGE = 27
CHOOSE_POWER = 28
CHOOSE_WARP = 29
CHOOSE_PLACEMENT = 30  # DO_BOARD_PLACEMENT or DO_EXOSUIT_PLACEMENT
CHOOSE_TRIGGER = 31  # the trigger
CHOOSE_OPTION = 32  # the item
CHOOSE_TIMES = 33  # the item
CHOOSE_FOCUS = 34  # bit set of the Eras in range
CHOOSE_REPAYMENT = 35
CHOOSE_RETURN = 36
CHOOSE_GAIN = 37
CHOOSE_PAYMENT = 38
CHOOSE_DISCOUNT = 39  # 1 if each is paid for with a Water
CHOOSE_LOSS = 40  # the Worker's type, or ANY_WORKER
CHOOSE_REMOVAL = 41
CHOOSE_BUILD = 42  # 1 if only a Superproject will do
CHOOSE_BREAKTHROUGH = 43  # the Superproject
CHOOSE_OF_SHAPE = 44  # the shape
CHOOSE_SUPERPROJECT_SPOT = 45  # the Superproject
CHOOSE_ANOMALY_SPOT = 46  # the Warp tiles that come back once the Anomaly is placed
CHOOSE_ACTION = 47  # bit set of Capital Actions
CHOOSE_RECRUIT = 48
CHOOSE_BONUS = 49
CHOOSE_DIE = 50
CHOOSE_REROLL = 51
CHOOSE_ICON = 52
CHOOSE_RESOURCE = 53
CHOOSE_COPY = 54
CHOOSE_HIRE = 55
CHOOSE_ANOMALY_TILE = 56
CHOOSE_SLOT = 57
CHOOSE_SLEEPER = 58  # bit set of the types of Worker that were Tired
KINDS = 59

MAIN_DECISIONS = set_of(TURN, CHOOSE_POWER, CHOOSE_WARP)


@kernel
def then(
    table: Table,
    kind: int,
    player: Player,
    subject: int = 0,
    count: int = 1,
    worker: int = NO_WORKER,
    tile: int = NO_TILE,
    optional: bool = False,
) -> None:
    """Schedule a task after those that this step has scheduled already, and before all older ones.

    A count of zero schedules nothing.
    """
    depth = table.depth
    fill(table.stack[depth], subject, count, kind, player.seat, worker, tile, optional)
    table.depth = depth + (count > 0)


@kernel
def in_order(table: Table, place: int) -> Player:
    """The player so many places clockwise from the First Player."""
    seat = table.first_player + place
    return table.players[seat - table.player_count if seat >= table.player_count else seat]


@kernel
def next_phase(table: Table, kind: int) -> None:
    then(table, kind, in_order(table, 0))


@kernel
def announce(table: Table, player: Player, event: int) -> None:
    """Let the player's cards answer an event, after what this step has scheduled already."""
    if has(player.listening, event):
        then(table, TRIGGERS, player, event)


@kernel
def announce_to_all(table: Table, event: int) -> None:
    for place in range(table.player_count):
        announce(table, in_order(table, place), event)
