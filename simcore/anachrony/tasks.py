"""Tasks: what is still to be done or decided, kept on a stack in the table.

A rule does what it can at once and schedules the rest with `then`, in the order in which it is to happen.
A decision with a count is asked that many times, unless it is skipped.
"""

from simcore.anachrony.names import NO_TILE, NO_WORKER
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel

# Steps that need no decision, with the meaning of their subject.
SET_UP = 0
DRAFT = 1
PREPARATION = 2
PARADOX_PHASE = 3
POWER_UP_PHASE = 4
FILL_SLOTS = 5  # the plan
WARP_PHASE = 6
ACTION_ROUNDS = 7
NEXT_TURN = 8  # after this player's
CLEAN_UP = 9
FIND = 10
RETRIEVE = 11
IMPACT = 12
FINAL_SCORING = 13
RECEIVE = 14  # the option whose gain it is, `count` times
EFFECT = 15  # the kind of effect, `count` times
PAY_BILL = 16  # the item
FINISH_BUILDING = 17  # the item

# Decisions.
FIRST_DECISION = 18
TURN = 18
CHOOSE_CARD = 19
CHOOSE_EXCHANGE = 20
CHOOSE_POWER = 21
CHOOSE_WARP = 22
CHOOSE_PLACEMENT = 23  # DO_BOARD_PLACEMENT or DO_EXOSUIT_PLACEMENT
CHOOSE_LEADER_USE = 24
CHOOSE_OPTION = 25  # the item
CHOOSE_TIMES = 26  # the item
CHOOSE_FOCUS = 27  # bit set of the Eras in range
CHOOSE_REPAYMENT = 28
CHOOSE_RETURN = 29
CHOOSE_GAIN = 30
CHOOSE_PAYMENT = 31
CHOOSE_DISCOUNT = 32
CHOOSE_LOSS = 33  # the Worker's type, or ANY_WORKER
CHOOSE_REMOVAL = 34
CHOOSE_BUILD = 35  # 1 if only a Superproject will do
CHOOSE_BREAKTHROUGH = 36  # the Superproject
CHOOSE_OF_SHAPE = 37  # the shape
CHOOSE_SUPERPROJECT_SPOT = 38  # the Superproject
CHOOSE_ANOMALY_SPOT = 39
CHOOSE_ACTION = 40  # bit set of Capital Actions
CHOOSE_RECRUIT = 41
CHOOSE_BONUS = 42
CHOOSE_DIE = 43
CHOOSE_REROLL = 44
CHOOSE_ICON = 45
CHOOSE_RESOURCE = 46
CHOOSE_COPY = 47
CHOOSE_HIRE = 48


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
    """Schedule a task after those that this step has scheduled already, and before all older ones."""
    if count > 0:
        task = table.stack[table.depth]
        table.depth += 1
        task.kind = kind
        task.seat = player.seat
        task.subject = subject
        task.count = count
        task.worker = worker
        task.tile = tile
        task.optional = optional


@kernel
def in_order(table: Table, place: int) -> Player:
    """The player so many places clockwise from the First Player."""
    seat = table.first_player + place
    return table.players[seat - table.player_count if seat >= table.player_count else seat]


@kernel
def next_phase(table: Table, kind: int) -> None:
    then(table, kind, in_order(table, 0))
