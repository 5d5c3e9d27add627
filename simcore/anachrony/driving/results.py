"""What the kernel records of a finished game. Names are numbers here, as in `names.py`."""

from typing import NamedTuple

import numpy as np

from simcore.anachrony import names as n
from simcore.jit.record import Byte, Count, Record, Row, Short, Wide, row

BLOCK_CHOICES = 119  # which makes a `ChoiceBlock` 128 bytes


class Results(NamedTuple):
    """Structured arrays of the records below, each in order of `game`."""

    games: np.ndarray
    players: np.ndarray
    builds: np.ndarray
    moves: np.ndarray  # empty unless the match keeps them
    endings: np.ndarray  # empty unless it is a `Family`


class GameResult(Record):
    game: Wide
    players: int
    eras: int
    decisions: int
    timeline: Row[Short] = row(n.MAX_ERAS)  # items, also those never turned face up; then NONE
    endgame: Row[Byte] = row(n.ENDGAME_COUNT)  # places among the Endgame cards; then NONE
    offered: Row[Wide] = row(n.ROW_COUNT)  # by row, a bit set of the buildings that were ever on offer


class PlayerResult(Record):
    game: Wide
    win: float
    seat: int  # from 1
    entrant: int  # index in the match's entrants
    path: int  # NONE for the Chronobot, as are its Leader and condition
    leader: int  # an item
    condition: int
    score: int
    rank: int
    score_parts: Row[int] = row(n.SCORE_PART_COUNT)
    score_at_impact: int  # without Endgame cards and Warp tiles
    evacuation_era: int  # here and in the next four, 0 stands for "never"
    evacuation_slot: int
    evacuation_uncapped: int  # before the late penalty and the cap
    condition_met_era: int  # first Era, from the Impact on, in which the base condition held
    could_evacuate_era: int  # first Era in which evacuating was a legal move
    evacuation_missed: int  # what evacuating at the very end would have scored, for one who never did
    paradox_rolls: int
    anomalies_suffered: int
    anomalies_sealed: int
    first_anomaly_era: int  # 0 for never
    warps_taken: int
    warps_by_era: Row[Byte] = row(n.MAX_ERAS)
    warps_unpaid: int
    time_travels: int
    leader_uses: int
    anomalies: int
    morale: int
    goods: Row[int] = row(6)  # as in GOODS
    workers: Row[int] = row(4)
    shapes: Row[int] = row(n.SHAPE_COUNT)


class BuildResult(Record):
    game: Wide
    seat: Byte  # from 1
    era: Byte
    item: Short


class Ending(Record):
    """How the subject did in a game of a branch."""

    game: Wide
    win: float
    score: int
    branch: int  # index in the family's branches


class ChoiceBlock(Record):
    """Some of a game's choices, in order. A game has as many blocks as it needs.

    A choice is the number of legal moves whose own number is less than the chosen one's. So it fits in a
    byte, and does not depend on the order in which the moves were listed.
    """

    game: Wide
    count: Count
    choices: Row[Count] = row(BLOCK_CHOICES)
