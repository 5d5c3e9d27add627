"""How much a tuned strategy has gained, on deals that its tuning never met."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from analysis.tuning.arena import CONFIRMATION_GAMES, Arena, lead
from analysis.tuning.space import Floats
from simcore.anachrony.match import Entrant, Match

_AT_ONCE = 50_000  # games held in memory as full records


@dataclass(frozen=True)
class Gain:
    """One tuned player against the start's rivals. Each pair is a gain and half its 95% interval."""

    setting: str
    games: int
    before: float  # the start's win rate in the same place
    wins: tuple[float, float]
    points: tuple[float, float]  # in the lead over the rivals' mean
    score: float

    def row(self) -> list[str]:
        (wins, wide), (points, broad) = self.wins, self.points
        return [
            self.setting,
            f"{self.games:,}",
            f"{self.before:.1%}",
            f"{self.before + wins:.1%}",
            f"{100 * wins:+.1f} ({100 * (wins - wide):+.1f} to {100 * (wins + wide):+.1f})",
            f"{points:+.2f} ({points - broad:+.2f} to {points + broad:+.2f})",
            f"{self.score:.1f}",
        ]


HEADERS = ("Setting", "Games", "Won before", "Wins now", "Gain in wins", "Gain in VP lead", "Score")


def _outcomes(arena: Arena, match: Match, entrant: Entrant, first: int, games: int) -> Floats:
    """By game, the win, lead and score of an entrant in the match's first place."""
    parts = []
    for done in range(0, games, _AT_ONCE):
        results = arena.play(match, [[entrant]], first + done, min(_AT_ONCE, games - done))
        scores = results["score"][0]
        parts.append(np.column_stack([results["win"][0, :, 0], lead(scores)[:, 0], scores[:, 0]]))
    return np.concatenate(parts)


def _gain(setting: str, before: Floats, after: Floats) -> Gain:
    change, games = (after - before)[:, :2], len(after)
    halves = special.stdtrit(games - 1, 0.975) * change.std(axis=0, ddof=1) / np.sqrt(games)
    wins, points = zip(change.mean(axis=0).tolist(), halves.tolist(), strict=True)
    return Gain(setting, games, float(before[:, 0].mean()), wins, points, float(after[:, 2].mean()))


def confirm(arena: Arena, tuned: Entrant, games: int) -> list[Gain]:
    """The gain in each setting, and last in all of them. Each match's first entrant is the start."""
    settings = {f"{match.players} players, side {match.boards.upper()}": match for match in arena.matches}
    count = max(2, games // len(settings) // (2 if arena.against else 1))
    played = {}
    for place, (setting, match) in enumerate(settings.items()):
        first = CONFIRMATION_GAMES + place * count
        if arena.against:
            before = _outcomes(arena, match, match.entrants[0], first, count)
        else:  # among its equals, the start's share and lead are known exactly
            before = np.tile([1 / match.players, 0.0, 0.0], (count, 1))
        played[setting] = before, _outcomes(arena, match, tuned, first, count)
    if len(played) > 1:
        befores, afters = zip(*played.values(), strict=True)
        played["All"] = np.concatenate(befores), np.concatenate(afters)
    return [_gain(setting, before, after) for setting, (before, after) in played.items()]
