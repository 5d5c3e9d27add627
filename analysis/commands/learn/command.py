"""`anasim learn`: from options to a learned player's files."""

import hashlib
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from analysis.commands.improving.arena import CURVE_GAMES, Arena
from analysis.commands.improving.confirmation import confirm, gain_summary, gains_text, is_confirmed
from analysis.commands.improving.matches import read_matches, read_seconds
from analysis.commands.learn.course import (
    AFRESH,
    GOING_ON,
    SHRINKING,
    Course,
    Pace,
    first_weights,
    open_classroom,
    random_weights,
)
from analysis.commands.learn.page import learning_page
from analysis.commands.learn.shrinking import shrunk
from analysis.commands.learn.syllabus import UPDATE_GAMES, Broad, Narrow, Syllabus, check_guests
from analysis.engine import options, terminal
from analysis.engine.command import Result, command, table
from analysis.engine.options import Files, Names, Number
from analysis.engine.workspace import Workspace
from analysis.estimates.wilson import wilson
from analysis.pages.writing import write_page
from simcore.anachrony.driving.match import Entrant, Match
from simcore.config.lookup import find_name, printable
from simcore.config.userfiles import FilePath, read_bytes
from simcore.errors import BadInput
from simcore.files import write_files
from strategies import catalog
from strategies.learned.network import SIZES, Network, Size, size_of
from strategies.recipes import networks
from strategies.recipes.files import recipe_text
from strategies.recipes.recipe import Recipe

GAMES, CONFIRMATION, FEWEST_GAMES = 200_000, 20_000, 1000
LEARNED, NETWORK, SO_FAR = "learned.toml", "learned.npz", "so-far"
CURVE_POINTS, MOST_POINT_GAMES = 10, 4000
IMITATED_GAMES = 40_000  # at most, and at most a quarter of the budget
_SAVE_SECONDS = 20.0
_GUESSED_SPEED = 1500  # games a second, for what must be sized before a timed course begins
_LARGEST_STATE = 200_000_000


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Learned(Result):
    """What `anasim.learn` returns: the strategy `file`, and whether its gain is `confirmed`."""

    file: Path
    confirmed: bool
    gains = table("gains")  # a row for each setting, and last for all of them
    curve = table("curve")  # the win rate after so many games of practice


class _Plan(NamedTuple):
    games: int  # with `seconds`, a guess
    seconds: float
    confirm: int
    broad: bool
    pace: Pace
    size: Size


@command(folder="learn")
def learn(
    work: Workspace,
    strategy: FilePath | None = None,
    *,
    against: Files = None,
    broad: bool = False,
    games: Number | None = None,
    minutes: Number | None = None,
    players: Number | Iterable[Number] | None = None,
    boards: Names = None,
    size: str | None = None,
    rate: Number | None = None,
    confirm: Number | None = None,
) -> Learned:
    """Let a learned player go on learning.

    A network can be played only from a file, so without `out` it goes to a new folder under `reports/`.
    """
    setup, seconds = work.setup, read_seconds(games, minutes)
    setup.options.setdefault("strategy", options.EXPERT)
    matches = read_matches(setup)
    check_guests(matches)
    start = _start(matches[0].entrants[0])
    usual = max(FEWEST_GAMES, round(_GUESSED_SPEED * seconds)) if seconds else GAMES
    count = setup.number("games", usual, FEWEST_GAMES, options.MAX_GAMES)
    own = size_of(first_weights(start)) if start.network else None
    wanted = SIZES[find_name(size, SIZES, "size")] if size else own or SIZES["large"]
    pace = GOING_ON if wanted == own else SHRINKING if own == SIZES["large"] else AFRESH
    confirming = setup.number("confirm", min(count, CONFIRMATION), 100, 10**7)
    rate = setup.number("rate", pace.rate, 1e-6, 0.01)
    plan = _Plan(count, seconds, confirming, broad, pace._replace(rate=rate), wanted)
    work.begin(plan, against is not None, *matches)
    assert work.folder
    if "gains" not in work.state:
        arena = Arena(matches, against is not None, jobs=work.jobs)
        study = _Study(_course(work, arena, start, own, plan), start, plan, arena, work, work.folder)
        with work.progress(round(seconds) or count, "Learning", "seconds" if seconds else "games"):
            study.practise()
        study.conclude()
    return _finish(work, work.folder, matches[0])


def _start(entrant: Entrant) -> Recipe:
    if entrant.chronobot:
        raise BadInput("the Chronobot follows rules of its own, so it cannot be learned from: use --against")
    recipe = Recipe.from_spec(dict(entrant.spec))
    if recipe.playouts:
        raise BadInput(f"{entrant.name} looks ahead, which is too slow to learn from: start from its base")
    return recipe


def _course(work: Workspace, arena: Arena, start: Recipe, own: Size | None, plan: _Plan) -> Course:
    """A network goes on by itself. A smaller one only follows it, and any other begins by imitating."""
    if own == plan.size:
        return Course(first_weights(start), _syllabus(arena, plan, 0), plan.pace)
    if own == SIZES["large"]:
        syllabus = _syllabus(arena, plan, options.MAX_GAMES)
        with open_classroom(work.threads) as classroom:
            return Course(shrunk(first_weights(start), plan.size, syllabus, classroom), syllabus, plan.pace)
    syllabus = _syllabus(arena, plan, min(IMITATED_GAMES, plan.games // 4))
    return Course(random_weights(plan.size, arena.matches[0].seed), syllabus, plan.pace)


def _syllabus(arena: Arena, plan: _Plan, imitated_games: int) -> Syllabus:
    first, imitated = arena.matches[0], imitated_games // UPDATE_GAMES
    if plan.broad:
        return Broad(first.rulebook, first.seed, first.entrants[0], imitated)
    return Narrow(arena.matches, first.seed, arena.against, imitated)


class _Study:
    """A course with its curve and its checkpoint."""

    def __init__(
        self, course: Course, start: Recipe, plan: _Plan, arena: Arena, work: Workspace, folder: Path
    ) -> None:
        self._course, self._start, self._plan, self._arena = course, start, plan, arena
        self._work, self._folder = work, folder
        self._curve: list[dict[str, Any]] = work.state.get("curve", [])
        self._seconds: float = work.state.get("seconds", 0.0)
        if "course" in work.state:
            saved = read_bytes(path := folder / work.state["course"], _LARGEST_STATE)
            if path.name != _state_name(saved):
                raise BadInput(f"{path} is damaged")
            course.restore(saved, lambda: Network(read_bytes(folder / f"{SO_FAR}.npz", _LARGEST_STATE)))

    def _recipe(self, network: Network) -> Recipe:
        start, description = self._start, f"Learned from {self._start.name}"
        return Recipe(
            "learned",
            description,
            "learned",
            forbid=start.forbid,
            always=start.always,
            network=network.digest,
        )

    def _entrant(self) -> Entrant:
        networks.remember(network := self._course.network())
        return catalog.entrant_of(self._recipe(network))

    def _spent(self) -> float:
        """A share of the budget."""
        plan = self._plan
        return (
            self._seconds / plan.seconds
            if plan.seconds
            else self._course.updates / (plan.games // UPDATE_GAMES)
        )

    def practise(self) -> None:
        shown, saved = 0, self._seconds
        with open_classroom(self._work.threads) as classroom:
            began = time.monotonic() - self._seconds
            while True:
                spent = self._spent()
                measured = self._curve and self._curve[-1]["practised"] == self._course.games
                if spent * CURVE_POINTS >= len(self._curve) and not measured:
                    self._add_point()
                    self._save()
                if spent >= 1:
                    return
                self._course.advance(classroom, spent)
                self._seconds = time.monotonic() - began
                done = int(self._seconds) if self._plan.seconds else self._course.games
                self._work.advance(done - shown)
                shown = done
                if self._seconds > saved + _SAVE_SECONDS:
                    self._save()
                    saved = self._seconds

    def _add_point(self) -> None:
        """Every point is measured on the same deals, which practice and the confirmation never meet."""
        entrant, arena = self._entrant(), self._arena
        count = max(24, min(MOST_POINT_GAMES, self._plan.games // 100) // len(arena.matches))
        wins = sum(
            arena.play(match, [[entrant]], CURVE_GAMES, count)["win"][0, :, 0].sum()
            for match in arena.matches
        )
        games = count * len(arena.matches)
        low, high = wilson(wins / games, games)
        point = {"practised": self._course.games, "games": games, "win_rate": wins / games}
        self._curve.append(point | {"low": float(low), "high": float(high)})

    def _save(self) -> None:
        """The checkpoint names its course's file, so that a kill between the two leaves a pair that fits."""
        saved = self._course.saved()
        write_files(self._folder, {(name := _state_name(saved)): saved}, durable=True)
        self._work.save({"course": name, "seconds": self._seconds, "curve": self._curve})
        _remove_states(self._folder, but=name)
        heading = [
            f"Unfinished and unconfirmed, after {self._course.games:,} games of",
            self._work.setup.command_line(),
        ]
        self._write(f"{SO_FAR}.toml", f"{SO_FAR}.npz", heading)

    def _write(self, file: str, network_file: str, heading: list[str]) -> None:
        network = self._course.network()
        text = recipe_text(self._recipe(network), map(printable, heading), network_file)
        write_files(self._folder, {network_file: network.data, file: text}, durable=True)

    def conclude(self) -> None:
        self._save()
        with terminal.progress("Confirming", self._plan.confirm, self._work.shows_progress) as advance:
            gains = confirm(replace(self._arena, on_progress=advance), self._entrant(), self._plan.confirm)
        summary = gain_summary(pd.DataFrame(gains), self._start.name)
        self._write(LEARNED, NETWORK, [self._work.setup.command_line(), summary])
        self._work.save({"curve": self._curve, "gains": gains, "summary": summary})


def _state_name(saved: bytes) -> str:
    return f"course-{hashlib.sha256(saved).hexdigest()[:16]}.npz"


def _remove_states(folder: Path, but: str = "") -> None:
    for path in folder.glob(f"course-{'[0-9a-f]' * 16}.npz"):
        if path.name != but:
            path.unlink()


def _finish(work: Workspace, folder: Path, match: Match) -> Learned:
    _remove_states(folder)
    for suffix in (".toml", ".npz"):
        (folder / f"{SO_FAR}{suffix}").unlink(missing_ok=True)
    gains, curve = (pd.DataFrame(work.state[name]) for name in ("gains", "curve"))
    summary = work.state["summary"]
    page = write_page(learning_page(summary, gains, curve, match, work.describe(match)), folder)
    rows = [
        (f"{point['practised']:,}", f"{point['win_rate']:.1%}", f"{point['low']:.1%} to {point['high']:.1%}")
        for point in curve.to_dict("records")
    ]
    details = [terminal.table_text(("Games practised", "Wins", "95% interval"), rows), gains_text(gains)]
    details.append(f"Strategy: {(file := folder / LEARNED)}")
    tables = {"gains": gains, "curve": curve}
    return Learned(summary, tables, page, details, file=file, confirmed=is_confirmed(gains))
