"""A game that keeps every position on its way, to be looked at or returned to. It asks no strategy."""

import copy
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from analysis.commands.replay.narrator import Narrator
from analysis.commands.replay.story import Event
from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.step_accounts import Step, steps_to_choice
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.state import Game, Moves
from simcore.errors import BadInput
from simcore.jit.primitives import members


class Standing(NamedTuple):
    """A Worker on a space up to Supply. The rules need to know only that a space is taken."""

    space: int
    seat: int
    worker: int  # NO_WORKER in the Chronobot's Exosuits


class Moment(NamedTuple):
    """The game at a choice, or at its end."""

    game: Game
    legal: Moves
    narrator: Narrator
    told: int  # how many events are complete
    drawn: int  # how many outcomes of chance there have been
    standing: tuple[Standing, ...]

    @property
    def seat(self) -> int | None:
        """Whose decision it is, from 0."""
        return None if self.game.table.over else self.game.table.task.seat

    @property
    def is_follow_up(self) -> bool:
        return self.seat is not None and self.narrator.goes_on(self.game.table.task)

    def put_into(self, live: LiveGame) -> None:
        """Set up this position in a game of the same rules. Its strategies keep their state."""
        live.loop.game, live.loop.moves = self.game, self.legal


class History:
    """`moments[at]` is the game after `at` of the `moves`, which are the names of the choices."""

    def __init__(self, match: Match, number: int, moves: Iterable[str] = ()) -> None:
        self.match, self.number = match, number
        self.moves: list[str] = []
        self.moments: list[Moment] = []
        self._events: list[Event] = []
        self._live = LiveGame(match, number)
        self.names = [self._live.entrant(seat).name for seat in range(match.players)]
        self._go_on(n.NONE, Narrator(match.rulebook, self.names), ())
        for move in moves:
            self.play(move)

    @property
    def over(self) -> bool:
        return self._live.table.over

    def play(self, move: str) -> None:
        if self.over:
            raise BadInput("the game is over, so there is no move to make")
        number, last = self._live.named(move), self.moments[-1]
        self.moves.append(self._live.name(number))
        self._go_on(number, copy.copy(last.narrator), last.standing)

    def go_back(self, at: int) -> None:
        """Forget all that came after a moment."""
        moment = self.moments[at]
        del self.moments[at + 1 :], self.moves[at:], self._events[moment.told :]
        moment.put_into(self._live)
        del self._live.chance[moment.drawn :]

    def live(self, at: int = -1) -> LiveGame:
        """A moment as a game of its own."""
        live, moment = self._live.copy(), self.moments[at]
        moment.put_into(live)
        del live.chance[moment.drawn :]
        return live

    def events(self, at: int = -1, seen_by: int | None = None) -> list[Event]:
        """What has happened by a moment. The seat `seen_by` is not told the others' secrets."""
        moment = self.moments[at]
        events = [*self._events[: moment.told], *filter(None, [moment.narrator.unfinished()])]
        return events if seen_by is None else [_as_seen(event, seen_by) for event in events]

    def news_start(self, at: int, seat: int) -> int:
        """The first of the events since a seat's last action, which is among them."""
        own = [moment for moment in self.moments[: at + 1] if moment.seat in (seat, None)]
        while own and own.pop().is_follow_up:
            pass
        if not own:
            return 0
        # An earlier action that is still in hand at that choice is no news.
        return own[-1].told + (own[-1].narrator.unfinished() is not None and not own[-1].is_follow_up)

    def _go_on(self, move: int, narrator: Narrator, standing: tuple[Standing, ...]) -> None:
        for step in steps_to_choice(self._live, move):
            self._events += narrator.hear(step)
            standing = () if step.task.kind == tasks.RETRIEVE else (*standing, *_arrivals(step))
        game, legal = self._live.loop.game.copy(), self._live.loop.moves.copy()
        self.moments.append(
            Moment(game, legal, narrator, len(self._events), len(self._live.chance), standing)
        )


def _arrivals(step: Step) -> list[Standing]:
    if step.task.kind == tasks.BOT_TURN:
        taken = members(step.after.taken & ~step.before.taken)
        return [Standing(space, n.BOT_SEAT, n.NO_WORKER) for space in taken]
    if step.move != n.NONE and m.kind_of(step.move) == m.PLACE and m.subject_of(step.move) < n.FIRST_SPOT:
        return [Standing(m.subject_of(step.move), step.task.seat, m.detail_of(step.move))]
    return []


def _as_seen(event: Event, seat: int) -> Event:
    """The narrator keeps Warp choices back until they are revealed, but tells the draft as it goes."""
    if event.seat in (None, seat + 1):
        return event
    if any(source == "draft_card" for source, _, _ in event.chance):
        return replace(event, text="is dealt Endgame cards", chance=[])
    if any(move["move"].startswith("keep ") for move in event.moves):
        return replace(event, text="chooses among them in secret", moves=[])
    return event
