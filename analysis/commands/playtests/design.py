"""Who had what in each logged game, as arrays by game and player."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from analysis.commands.playtests.log import Game
from analysis.estimates.wilson import Floats
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Place
from simcore.config.lookup import squash

Mask = NDArray[np.bool_]
Names = dict[str, dict[int, str]]  # of the Paths, Leaders and conditions, by kind and number

KINDS = ("path", "leader", "condition", "seat")
REGULAR_GAMES = 3  # that make a person a regular, whose own skill is taken out
_MOST_REGULARS = 300


class Design:
    def __init__(self, games: Sequence[Game], names: Names) -> None:
        self.sizes = np.array([len(game.players) for game in games])
        self.present: Mask = np.arange(n.MAX_PLAYERS) < self.sizes[:, None]
        self.solo: Mask = np.array([game.solo for game in games])
        self.scored: Mask = np.array([game.has_scores for game in games])
        self._names = names | {"seat": {seat: f"Seat {seat + 1}" for seat in range(n.MAX_PLAYERS)}}
        self._places = np.full((len(games), n.MAX_PLAYERS, len(Place._fields)), n.NONE)
        self.people = np.full(self.present.shape, "", object)  # each under their first spelling
        spellings: dict[str, str] = {}
        for number, game in enumerate(games):
            for at, (name, place, _, _) in enumerate(() if game.solo else game.players):
                self._places[number, at] = [n.NONE if value is None else value for value in place]
                self.people[number, at] = spellings.setdefault(squash(name) or name, name)

    def groups(self) -> Iterator[tuple[str, str, Mask]]:
        """The kind, name and players of each Path, Leader, condition and seat. Solo games have none."""
        for kind in KINDS:
            for number, name in self._names[kind].items():
                if (members := self._places[..., Place._fields.index(kind)] == number).any():
                    yield kind, name, members

    def table_mean(self, values: Floats) -> Floats:
        return values.sum(axis=-1) / self.sizes

    def lead(self, values: Floats) -> Floats:
        """Each player's value less the mean of their table."""
        return (values - self.table_mean(values)[..., None]) * self.present

    def margin(self, scores: Floats) -> Floats:
        """The winner's score less the next."""
        ordered = np.sort(np.where(self.present, scores, -np.inf))
        return ordered[..., -1] - ordered[..., -2]

    def spread(self, scores: Floats) -> Floats:
        """The winner's score less the last."""
        there = np.where(self.present, scores, np.nan)
        return np.nanmax(there, axis=-1) - np.nanmin(there, axis=-1)

    def regulars(self, games: Mask) -> list[str]:
        counts = Counter(filter(None, self.people[games].ravel()))
        return [name for name, count in counts.most_common(_MOST_REGULARS) if count >= REGULAR_GAMES]

    def contrasts(self, members: Mask, games: Mask) -> Floats:
        """For each of several groups, weights that set its players against their rivals in these games.

        They add up to nothing in each game, and for each regular. So neither a table's level nor a regular's
        skill shows in a weighted sum: this is least squares with a term for each game and each regular.
        """
        weights = self.lead(members * games[:, None].astype(float)).reshape(len(members), -1).T
        if regulars := self.regulars(games):
            theirs = np.array([self.people == name for name in regulars]) * games[:, None].astype(float)
            skills = self.lead(theirs).reshape(len(regulars), -1).T
            weights = weights - skills @ np.linalg.lstsq(skills, weights, rcond=1e-9)[0]
        return weights.T.reshape(members.shape)
