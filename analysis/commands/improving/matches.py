"""The matches in which `tune` and `learn` improve a strategy."""

from analysis.engine import options
from analysis.engine.checkpoints import Words
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput


def read_matches(words: Words) -> list[Match]:
    """One for each number of players and side. Its first entrant is the start."""
    strategies = options.strategy_list(words.get("strategy", options.DEFAULT_STRATEGY))
    if len(strategies) != 1:
        raise BadInput("--strategy names the one strategy to improve; name its opponents with --against")
    rivals = options.strategy_list(words.get("against")) or strategies
    usual = "2" if [rival.lower() for rival in rivals] == ["chronobot"] else "4"
    counts = options.name_list(
        words.get("players", str(len(rivals) + 1) if len(rivals) > 1 else usual), "--players"
    )
    matches = []
    for side in options.name_list(words.get("boards", "a"), "--boards"):
        for text in counts:
            count = options.whole_number(text, "--players", 2, 4)
            if len(rivals) not in (1, count - 1):
                raise BadInput(
                    f"--against names {len(rivals)} rivals, but --players is {count}: name one, or all"
                )
            match = options.make_match(
                players=count,
                strategy=[*strategies, *(rivals * count)[: count - 1]],
                boards=side,
                seed=words["seed"][-1],
                **{name: words.get(name) for name in ("paths", "leaders", "rules", "set")},
            )
            matches.append(match)
    return matches
