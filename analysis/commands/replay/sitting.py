"""A person's game against shipped strategies."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from analysis.commands.replay.advice import advise
from analysis.commands.replay.saved import SavedGame, Seat, open_history
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Entrant, Match, Place
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.rulebook import Rulebook
from simcore.config.lookup import quote
from simcore.errors import BadInput
from strategies import catalog


class Sitting:
    """It waits at the person's decision, or is over. `saved` is always up to date."""

    def __init__(self, saved: SavedGame) -> None:
        self.saved, self.history = saved, open_history(saved)
        self.seat = None if saved.person is None else saved.person - 1
        self.advice: list[Any] | None = None  # the rows of `advise`, if it was taken for the decision at hand
        self._rivals: LiveGame | None = None  # with the real strategies, as they are after `_asked` moments
        self._asked = 0
        self._let_rivals_play()

    @property
    def turn(self) -> str:
        """A name for the position that no other has, even after an undo."""
        return f"{self.saved.undos}-{len(self.history.moves)}"

    @property
    def can_undo(self) -> bool:
        return bool(self._own_decisions())

    def play(self, move: str) -> None:
        """The person's move, and the rivals' answers."""
        self._require_decision()
        self.history.play(move)
        self.advice = None
        self._let_rivals_play()

    def take_advice(self) -> None:
        self._require_decision()
        if self.advice is None:
            self.advice = advise(self.history.live()).to_dict("records")
            self.saved.advised += 1

    def undo(self) -> None:
        """Take back the person's last decision, and all that followed."""
        if not self.can_undo:
            raise BadInput("there is no move of yours to take back")
        self.history.go_back(self._own_decisions()[-1])
        self._rivals = self.advice = self.saved.review = None
        self.saved.undos += 1
        self.saved.keep(self.history)

    def _let_rivals_play(self) -> None:
        while self.history.moments[-1].seat not in (self.seat, None):
            self.history.play(self._rivals_move())
        self.saved.keep(self.history)

    def _require_decision(self) -> None:
        if self.seat is None or self.history.moments[-1].seat != self.seat:
            raise BadInput("you have no move to make in this game")

    def _own_decisions(self) -> list[int]:
        return [at for at, moment in enumerate(self.history.moments[:-1]) if moment.seat == self.seat]

    def _rivals_move(self) -> str:
        """A strategy has plans and chance of its own, so a new one is first shown all its past decisions."""
        if self._rivals is None:
            match = self.history.match
            entrants = [
                entrant if seat == self.seat else shipped(entrant.name, match.rulebook)
                for seat, entrant in enumerate(match.entrants)
            ]
            self._rivals, self._asked = LiveGame(replace(match, entrants=tuple(entrants)), self.saved.game), 0
        for moment in self.history.moments[self._asked :]:
            if moment.seat != self.seat:
                moment.put_into(self._rivals)
                move = self._rivals.name(self._rivals.choice())
        self._asked = len(self.history.moments)
        return move


def shipped(name: str, rulebook: Rulebook) -> Entrant:
    """Never a file, whatever the name."""
    if name not in catalog.strategy_names():
        raise BadInput(f"this anasim has no player called {quote(name)}")
    return catalog.load_strategy(name, rulebook)


def sit_down(
    rulebook: Rulebook, title: str, name: str, rivals: Sequence[str], wish: Place, boards: str, seed: int
) -> Sitting:
    """A new game, played up to the person's first decision. What `wish` leaves open follows from the seed."""
    players = len(rivals) + 1
    rulebook.check_match(players, boards)
    entrants = [shipped(rival, rulebook) for rival in rivals]
    seat = random.Random(seed).randrange(players) if wish.seat is None else wish.seat
    if any(entrant.chronobot for entrant in entrants):
        if players > 2:
            raise BadInput("the Chronobot plays you alone, with no other rival")
        if rulebook.anomaly_tiles:
            raise BadInput("the Chronobot does not play Variable Anomalies")
        if wish.seat == n.BOT_SEAT:
            raise BadInput("the Chronobot always has seat 1")
        seat = n.HUMAN_SEAT
    if not 0 <= seat < players:
        raise BadInput(f"a game of {players} players has no seat {seat + 1}")
    entrants.insert(seat, replace(shipped("random", rulebook), name=name))
    places = tuple(wish._replace(seat=seat) if at == seat else Place(at) for at in range(players))
    dealt = LiveGame(Match(rulebook, tuple(entrants), seed, boards=boards, places=places), 0).state()[
        "players"
    ]
    seats = [
        Seat(one.name, own["path"], own["leader"], own["condition"], one.spec["forbid"], one.spec["always"])
        for one, own in zip(entrants, dealt, strict=True)
    ]
    return Sitting(
        SavedGame(title=title, seed=seed, boards=boards, seats=seats, person=seat + 1, rules=rulebook.values)
    )
