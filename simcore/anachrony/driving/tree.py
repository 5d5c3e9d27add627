"""A family's branches as the kernel sees them."""

import ctypes
from dataclasses import replace

from simcore.anachrony import names as n
from simcore.anachrony.driving.family import SUBJECT, Family
from simcore.anachrony.driving.game_loop import GameLoop
from simcore.anachrony.driving.handicaps import HandicapSpec
from simcore.anachrony.driving.strategy_state import StrategyState
from simcore.anachrony.play.spots import is_anomaly_tile
from simcore.anachrony.state import Game, Handicap, Moves
from simcore.jit.primitives import assign
from simcore.jit.record import Record, Row, Wide, row

MAX_ARMS = 512

# What an arm changes: one card that is forbidden or given, or anything else, which matters from the start.
FORBIDDEN, GIVEN, FROM_THE_START = range(3)


class Shadow(Record):
    """What an arm with a forbidden card has of its own."""

    game: Game  # only while it is parked
    strategy: StrategyState  # the subject's


class Arm(Record):
    kind: int
    item: int  # or NONE, for the Superproject of `place`
    place: int
    shadowed: bool  # whether the subject's state in this arm may differ from that in its trunk
    end: Wide
    shadow: Wide  # its address
    handicap: Handicap  # all of the subject's


class Arms(Record):
    """Some arms, by number and in no order."""

    count: int
    numbers: Row[int] = row(MAX_ARMS)


class Tree(Record):
    endings: Wide  # the address of room for one in each arm of each game
    ending_count: int
    status: int  # DONE, unless an arm has failed
    seat: int  # the subject's
    forgetful: bool  # whether every player is
    arm_count: int
    arms: Row[Arm] = row(MAX_ARMS)
    gifts: Arms  # these two follow the trunk
    forbids: Arms
    parked: Arms  # these have left it, and wait at the start of the next Era
    followers: Arms  # and these follow the bough
    moves: Moves
    before_warp: Game  # the trunk, before the latest step of a Warp phase
    bough: GameLoop  # a trunk for parked arms that have come to the same game
    twig: GameLoop  # for an arm on its own


def _change(handicap: HandicapSpec) -> tuple[int, int, int]:
    """The `kind`, `item` and `place` of an arm."""
    one_forbidden = len(handicap.forbid) + bool(handicap.forbid_place) == 1
    if one_forbidden and replace(handicap, forbid=(), forbid_place=0) == HandicapSpec():
        return FORBIDDEN, next(iter(handicap.forbid), n.NONE), handicap.forbid_place
    gift = n.NONE if handicap.gift is None else handicap.gift
    one_gift = gift == n.NONE or is_anomaly_tile(gift) or not handicap.gift_place
    if one_gift and replace(handicap, gift=None, gift_place=0) == HandicapSpec():
        return GIVEN, gift, handicap.gift_place
    return FROM_THE_START, n.NONE, 0


def new_tree(family: Family, trunk: GameLoop) -> Tree:
    tree = Tree.aligned()
    tree.arm_count, tree.bough, tree.twig = len(family.branches), trunk, trunk
    tree.forgetful = all(trunk.strategies[entrant].forgetful for entrant in range(family.players))
    # The trunk's own gifts and places would mingle with an arm's.
    mingled = any(own.gift or own.gift_place or own.forbidden_place for own in trunk.handicaps)
    for number, (handicap, end) in enumerate(family.branches):
        arm = tree.arms[number]
        arm.kind, arm.item, arm.place = (FROM_THE_START, n.NONE, 0) if mingled else _change(handicap)
        arm.end, arm.handicap = end, trunk.handicaps[SUBJECT]
        handicap.apply(family.rulebook, arm.handicap)
        if arm.kind == FORBIDDEN:
            shadow = Shadow.aligned()
            assign(shadow.strategy, trunk.strategies[SUBJECT])
            arm.shadow = ctypes.addressof(shadow)
            tree.keep(shadow)
    return tree
