"""Logged games: as a file has them, and as they are once checked."""

from dataclasses import dataclass, field
from typing import NamedTuple

from simcore.anachrony.driving.match import Place

WHOLE_GAME = "the game"


@dataclass
class RawPlayer:
    """Text as it was typed, and empty where there is none."""

    where: str = ""  # in the file, if that is more exact than the game's
    name: str = ""
    seat: str = ""
    path: str = ""
    leader: str = ""
    condition: str = ""
    role: str = ""  # free text, which may name any of the last three
    score: str = ""
    won: bool = False


@dataclass
class RawGame:
    where: str
    players: list[RawPlayer]
    key: str = ""  # the number that an app gave it
    expansions: list[str] = field(default_factory=list)
    unusable: str = ""  # why, if its reader knows
    left_out: list["Skip"] = field(default_factory=list)


class Player(NamedTuple):
    name: str
    place: Place
    score: float | None  # None for all of a game's players, or for none
    win: float  # 1 for the only winner, and an equal share for each of several


class Game(NamedTuple):
    where: str
    players: tuple[Player, ...]
    solo: bool = False  # then the second player is the Chronobot

    @property
    def has_scores(self) -> bool:
        return self.players[0].score is not None


class Skip(NamedTuple):
    where: str
    what: str  # `WHOLE_GAME`, or a part such as "the scores"
    why: str


@dataclass
class Log:
    games: list[Game] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # doubts about what was not skipped


class Unusable(Exception):
    """A game cannot be used. The message says why."""

    def __init__(self, why: str, where: str = "") -> None:
        super().__init__(why)
        self.where = where
