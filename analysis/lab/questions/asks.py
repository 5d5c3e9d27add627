"""The six questions that can be asked, in a designer's words, and roughly how long each takes."""

from typing import NamedTuple

from analysis.pages.words import counted
from simcore.runtime.threads import available_cores

EFFORTS = {"quick": "Quick", "usual": "Usual", "thorough": "Thorough"}


class Ask(NamedTuple):
    command: str
    question: str
    gives: str
    title: str  # of one that was asked, where {} is what it is about
    fields: tuple[str, ...] = ()  # of its form, beside those that all have
    games: tuple[int, ...] = ()  # for each of the EFFORTS
    games_are: str = "in all"
    core_seconds: float = 0  # for each thousand of those, with four experts
    other_seconds: float = 10  # to start, to think and to draw the page

    @property
    def efforts(self) -> dict[str, int]:
        return dict(zip(EFFORTS, self.games, strict=False))

    def rough_seconds(self, games: int) -> float:
        return self.other_seconds + self.core_seconds * games / 1000 / available_cores()


ASKS = {
    ask.command: ask
    for ask in (
        Ask(
            "why",
            "Why is it so strong, or so weak?",
            "For a Path, Leader, condition, seat or card: the cause, and an edit to try.",
            "What makes {} strong or weak?",
            ("subject", "players"),
            (4000, 20_000, 80_000),
            "for each experiment",
            12,
        ),
        Ask(
            "price",
            "What should this card cost?",
            "The VP, cost or amount at which a card is like the others of its kind.",
            "What is a fair price for {}?",
            ("subject", "vary", "players"),
            (3000, 15_000, 60_000),
            "for each value",
            12,
        ),
        Ask(
            "balance",
            "Which edits even the game?",
            "The smallest patch that gives each a fair share, with errata to print.",
            "Which edits would even the {}?",
            ("even", "allow", "players", "edits", "tolerance"),
            (400_000, 1_500_000, 4_000_000),
            "in all",
            0.45,
            120,
        ),
        Ask(
            "risk",
            "Which risk is the greater?",
            "What failing to evacuate costs a player, against what Anomalies cost.",
            "Which is the greater risk, Evacuation or Anomalies?",
            ("players",),
            (5000, 30_000, 120_000),
            "for each experiment",
            5,
        ),
        Ask(
            "playtests",
            "Do people's games agree?",
            "Games that people played, set against the same tables in simulation.",
            "Do the games in {} agree with the simulation?",
            ("log",),
        ),
        Ask(
            "full-report",
            "How fair is the whole game?",
            "The full report, for 2, 3 and 4 players and for every card.",
            "How fair is the whole game?",
            (),
            (20_000, 100_000, 400_000),
            "in the main run",
            5,
            25,
        ),
    )
}


def rough_time(seconds: float) -> str:
    """No more exact than an estimate deserves: "40 seconds", "7 minutes", "25 minutes", "2 hours"."""
    if seconds < 55:
        return counted(max(round(seconds / 10), 1) * 10, "second")
    if (minutes := seconds / 60) < 100:
        return counted(round(minutes) if minutes < 15 else round(minutes / 5) * 5, "minute")
    return counted(round(minutes / 60), "hour")
