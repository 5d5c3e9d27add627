"""The file of one game: its rules, who sat where, and every choice. It opens without any strategy."""

import datetime
from typing import Annotated, Any

import msgspec

from analysis.commands.replay import views
from analysis.commands.replay.history import History
from analysis.engine.options import MAX_GAMES, MAX_SEED
from analysis.engine.provenance import version
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match, Place
from simcore.anachrony.rulebook import Rulebook
from simcore.config.userfiles import FilePath, file_name, read_bytes
from simcore.errors import BadInput
from simcore.runtime.store import versioned_json
from strategies.catalog import entrant_of
from strategies.recipes.recipe import Recipe

FORMAT = 1
_Count = Annotated[int, msgspec.Meta(ge=0)]


class Seat(msgspec.Struct, omit_defaults=True):
    name: str  # a person's, or a strategy's
    path: str | None = None  # these three are rule keys, and None for the Chronobot
    leader: str | None = None
    condition: str | None = None
    forbid: dict[str, Any] = {}  # the strategy's handicaps, which decide what was legal
    always: dict[str, Any] = {}


class Ending(msgspec.Struct):
    score: int
    rank: int


class Slip(msgspec.Struct):
    """A row of the review."""

    decision: _Count
    era: int
    move: str
    better: str
    win: float
    better_win: float
    loss: float
    low: float
    high: float


class SavedGame(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    version: str = msgspec.field(default_factory=version)
    date: str = msgspec.field(default_factory=lambda: datetime.date.today().isoformat())
    title: str  # of its variant, or of the file that it came from
    seed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEED)]
    game: Annotated[int, msgspec.Meta(ge=0, le=MAX_GAMES)] = 0
    boards: Annotated[str, msgspec.Meta(pattern="^[ab]$")]
    seats: Annotated[list[Seat], msgspec.Meta(min_length=2, max_length=n.MAX_PLAYERS)]
    person: Annotated[int, msgspec.Meta(ge=1)] | None = None  # their seat, if one played
    undos: _Count = 0
    advised: _Count = 0
    moves: list[str] = []
    era: int = 1  # this and the `endings` follow from the moves, and are kept for lists and as a check
    endings: list[Ending] = []  # by seat, once the game is over
    review: list[Slip] | None = None
    rules: dict[str, Any]

    def json(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"

    def rulebook(self) -> Rulebook:
        return Rulebook.from_values(self.rules, "its rules")

    def keep(self, history: History) -> None:
        """Take over the game as it now stands."""
        self.moves, self.era = list(history.moves), history.moments[-1].game.table.era
        self.endings = _endings(history)


def read_saved(path: FilePath) -> SavedGame:
    name, content = file_name(path), read_bytes(path)
    versioned_json(content, name, FORMAT)
    try:
        saved = msgspec.json.decode(content, type=SavedGame)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(f"{name} is damaged, or not a game that the lab saved: {error}") from None
    endings = (0, len(saved.seats)) if saved.person else (len(saved.seats),)
    if (saved.person or 0) > len(saved.seats) or len(saved.endings) not in endings:
        raise BadInput(f"{name} is damaged: its seats do not fit together")
    if any(slip.decision >= len(saved.moves) for slip in saved.review or ()):
        raise BadInput(f"{name} is damaged: its review is of another game")
    return saved


def seated_match(saved: SavedGame) -> Match:
    """The match for the stored moves. It has the strategies' handicaps, and nothing else of them."""
    rulebook, bots = saved.rulebook(), [seat.path is None for seat in saved.seats]
    rulebook.check_match(len(saved.seats), saved.boards)
    if any(bots) and (bots != [True, False] or rulebook.anomaly_tiles or saved.person == 1):
        raise BadInput("the Chronobot cannot play at such a table")
    entrants = [
        entrant_of(
            Recipe(seat.name, player="chronobot" if bot else "random", forbid=seat.forbid, always=seat.always)
        )
        for seat, bot in zip(saved.seats, bots, strict=True)
    ]
    places = [_place(rulebook, number, seat) for number, seat in enumerate(saved.seats)]
    if len({place.path for place in places}) < len(places):
        raise BadInput("two of its players have one Path")
    return Match(rulebook, tuple(entrants), saved.seed, boards=saved.boards, places=tuple(places))


def open_history(saved: SavedGame) -> History:
    """Play the moves again. They must lead to the stored end."""
    try:
        history = History(seated_match(saved), saved.game, saved.moves)
        if _endings(history) != saved.endings:
            raise BadInput("its moves lead to other scores")
    except (BadInput, TypeError) as error:  # a handicap of the wrong type gives the latter
        cause = "it is damaged" if saved.version == version() else f"it is from anasim {saved.version}"
        raise BadInput(f"this game does not repeat ({cause}): {error}") from None
    return history


def _place(rulebook: Rulebook, number: int, seat: Seat) -> Place:
    if seat.path is None:
        return Place(number)
    leaders = {rulebook.item_keys[leader]: leader for leader in rulebook.leader_paths}
    if (
        seat.path not in n.PATHS
        or seat.leader not in leaders
        or seat.condition not in rulebook.condition_keys
    ):
        raise BadInput(f"its rules lack the Path, Leader or condition of seat {number + 1}")
    return Place(
        number, n.PATHS.index(seat.path), leaders[seat.leader], rulebook.condition_keys.index(seat.condition)
    )


def _endings(history: History) -> list[Ending]:
    players = views.players(history.moments[-1].game.table)
    return [Ending(player.score, player.rank) for player in players] if history.over else []
