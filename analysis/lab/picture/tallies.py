"""Playing games in the background for the variants that a page is showing, and only for those."""

import contextlib
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from analysis.commands.patching.scoreboard import Scoreboard, Sums
from analysis.engine.executor import play
from analysis.engine.options import make_match
from analysis.lab.opened import Lab
from analysis.lab.picture.settings import Settings
from simcore.anachrony.driving.match import Match
from simcore.config.userfiles import read_bytes
from simcore.errors import BadInput, GameError

WATCHED_SECONDS = 3.0  # after a page last asked
FIRST_GAMES = 500  # which every variant gets before any gets more
_REMEMBERED = 32  # so that undo, or going back to a variant, shows its picture at once
_CLOSING_SECONDS = 1.0


@dataclass(eq=False)
class Tally:
    """The first games of a match. `counted` is their number and their sums, replaced as one."""

    match: Match
    goal: int
    scoreboard: Scoreboard = field(init=False)
    counted: tuple[int, Sums] = field(init=False)
    failure: str = ""

    def __post_init__(self) -> None:
        self.scoreboard = Scoreboard(self.match.rulebook, [self.match.players])
        self.counted = 0, self.scoreboard.empty()

    @property
    def games(self) -> int:
        return self.counted[0]

    @property
    def is_done(self) -> bool:
        return self.games == self.goal or bool(self.failure)


class Tallies:
    """One thread plays, on all cores, for whichever watched tally is furthest behind."""

    def __init__(self, lab: Lab) -> None:
        self._variants = lab.variants
        self._known: dict[tuple[Settings, tuple[bytes, ...]], Tally] = {}  # the latest last
        self._watched: dict[str, tuple[Tally, float]] = {}  # by variant, with the time when that ends
        self._change, self._closed = threading.Condition(), False
        self._thread = threading.Thread(target=self._work, name="picture", daemon=True)
        self._thread.start()
        lab.callback(self._close)

    def watch(self, variant: str, settings: Settings) -> Tally:
        """The tally of a variant's file as it is now. That of its former rules gets no more games."""
        with self._change:
            self._watched.pop(variant, None)
            tally = self._tally(self._variants.files(variant), settings)
            self._watched[variant] = tally, time.monotonic() + WATCHED_SECONDS
            self._change.notify_all()
            return tally

    def _tally(self, files: list[Path], settings: Settings) -> Tally:
        key = settings, tuple(map(read_bytes, files))
        if not (tally := self._known.pop(key, None)):
            match = make_match(rules=files, **settings.match_options)
            if key[1] != tuple(map(read_bytes, files)):  # saved again in the meantime
                return self._tally(files, settings)
            tally = self._twin(match, settings) or Tally(match, int(settings.games))
        self._known[key] = tally
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        return tally

    def _twin(self, match: Match, settings: Settings) -> Tally | None:
        """One of another file with the same rules, such as a variant that has no change yet."""
        alike = (tally for (its, _), tally in self._known.items() if its == settings)
        return next((tally for tally in alike if tally.match.rulebook == match.rulebook), None)

    def _next(self, current: Tally | None = None) -> Tally | None:
        """A tally keeps its turn until its games have doubled, since each turn has a cost."""
        with self._change:
            now = time.monotonic()
            open_ = [tally for tally, end in self._watched.values() if end > now and not tally.is_done]
            by_need = sorted(
                open_, key=lambda one: ((one.games // FIRST_GAMES).bit_length(), one is not current)
            )
            return by_need[0] if by_need and not self._closed else None

    def _work(self) -> None:
        while True:
            with self._change:
                while not ((tally := self._next()) or self._closed):
                    self._change.wait()
            if not tally:
                return
            try:
                self._play_turn(tally)
            except (BadInput, GameError) as error:
                tally.failure = str(error)

    def _play_turn(self, tally: Tally) -> None:
        players = tally.match.players
        with contextlib.closing(play(tally.match, tally.games, tally.goal - tally.games)) as pieces:
            for results in pieces:
                games, sums = tally.counted
                tally.counted = (
                    games + len(results.games),
                    sums + tally.scoreboard.count(players, results.players),
                )
                if self._next(tally) is not tally:
                    return

    def _close(self) -> None:
        with self._change:
            self._closed = True
            self._change.notify_all()
        self._thread.join(_CLOSING_SECONDS)
