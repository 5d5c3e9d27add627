"""The matches in which `tune` and `learn` improve a strategy, and their budget."""

from analysis.engine import options
from analysis.engine.setup import Setup
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput


def read_matches(setup: Setup) -> list[Match]:
    """One for each number of players and side. Its first entrant is the start."""
    strategies = options.strategy_list(setup["strategy"])
    if len(strategies) != 1:
        raise BadInput("--strategy names the one strategy to improve; name its opponents with --against")
    rivals = options.strategy_list(setup["against"]) or strategies
    usual = "2" if [rival.lower() for rival in rivals] == ["chronobot"] else "4"
    counts = setup.names("players") or [str(len(rivals) + 1) if len(rivals) > 1 else usual]
    matches = []
    for side in setup.names("boards") or ["a"]:
        for text in counts:
            count = options.whole_number(text, "--players", 2, 4)
            if len(rivals) not in (1, count - 1):
                raise BadInput(
                    f"--against names {len(rivals)} rivals, but --players is {count}: name one, or all"
                )
            seated = [*strategies, *(rivals * count)[: count - 1]]
            matches.append(setup.match(players=count, strategy=seated, boards=side))
    return matches


def read_seconds(games: options.Number | None, minutes: options.Number | None) -> float:
    """The budget of time, or 0 for one of games."""
    if games is not None and minutes is not None:
        raise BadInput("give --games or --minutes, not both")
    return 0 if minutes is None else 60 * options.real_number(minutes, "--minutes", 0.01, 100_000)
