"""A match together with arms that branch off its games. Loads no numba."""

from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from simcore.anachrony.driving.handicaps import HandicapSpec, handicapped
from simcore.anachrony.driving.match import Entrant, Match

SUBJECT = 0  # the entrant whom an experiment on one player changes, who takes every seat and Path in turn


def with_subject(match: Match, entrant: Entrant) -> Match:
    return replace(match, entrants=(*match.entrants[:SUBJECT], entrant, *match.entrants[SUBJECT + 1 :]))


class Branch(NamedTuple):
    """An arm in which the subject has a handicap."""

    handicap: HandicapSpec
    end: int  # it plays only the games before this one


@dataclass(frozen=True)
class Family(Match):
    """Its results are the match's own, with the `endings` of its branches. It keeps no moves.

    No strategy may be in plain Python, whose state cannot be copied, or look ahead: playouts meet a card
    before it is drawn.
    """

    branches: tuple[Branch, ...] = ()

    def matches(self) -> list[Match]:
        """The match itself, and each branch as a match of its own."""
        trunk = Match(*(getattr(self, field.name) for field in fields(Match)))
        subjects = (handicapped(self.entrants[SUBJECT], handicap) for handicap, _ in self.branches)
        return [trunk, *(with_subject(trunk, subject) for subject in subjects)]
