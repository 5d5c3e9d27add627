"""Tasks: what is still to be done or decided, kept on a stack in the table.

A rule does what it can at once and schedules the rest with `then`, in the order in which it is to happen.
A decision with a count is asked that many times, unless it is skipped.
"""

from simcore.anachrony.names import NO_TILE, NO_WORKER
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.primitives import fill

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
FIND = 10
RETRIEVE = 11
IMPACT = 12
FINAL_SCORING = 13
RECEIVE = 14  # the option whose gain it is, `count` times
EFFECT = 15  # the kind of effect, `count` times
PAY_BILL = 16  # the item
FINISH_BUILDING = 17  # the item
GIFT = 18
BOT_WARP = 19
BOT_TURN = 20

# Decisions, with the meaning of their subject.
FIRST_DECISION = 21
TURN = 21
CHOOSE_CARD = 22
CHOOSE_EXCHANGE = 23
CHOOSE_POWER = 24
CHOOSE_WARP = 25
CHOOSE_PLACEMENT = 26  # DO_BOARD_PLACEMENT or DO_EXOSUIT_PLACEMENT
CHOOSE_LEADER_USE = 27
CHOOSE_OPTION = 28  # the item
CHOOSE_TIMES = 29  # the item
CHOOSE_FOCUS = 30  # bit set of the Eras in range
CHOOSE_REPAYMENT = 31
CHOOSE_RETURN = 32
CHOOSE_GAIN = 33
CHOOSE_PAYMENT = 34
CHOOSE_DISCOUNT = 35
CHOOSE_LOSS = 36  # the Worker's type, or ANY_WORKER
CHOOSE_REMOVAL = 37
CHOOSE_BUILD = 38  # 1 if only a Superproject will do
CHOOSE_BREAKTHROUGH = 39  # the Superproject
CHOOSE_OF_SHAPE = 40  # the shape
CHOOSE_SUPERPROJECT_SPOT = 41  # the Superproject
CHOOSE_ANOMALY_SPOT = 42  # the Warp tiles that come back once the Anomaly is placed
CHOOSE_ACTION = 43  # bit set of Capital Actions
CHOOSE_RECRUIT = 44
CHOOSE_BONUS = 45
CHOOSE_DIE = 46
CHOOSE_REROLL = 47
CHOOSE_ICON = 48
CHOOSE_RESOURCE = 49
CHOOSE_COPY = 50
CHOOSE_HIRE = 51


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
