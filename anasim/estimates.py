"""Estimates: a run's tables in, a table out, with 95% intervals that take the game as the independent unit.

    from anasim import estimates

    estimates.win_rates(run.players, "leader")

For a run too large to load, give each of `run.chunks()` to a `Totals`. docs/report.md lists them all.
"""

from analysis import items as _items
from analysis.estimates import (
    Totals,
    across_levels,
    against_fair,
    build_shares,
    chosen_leader_win_rates,
    endgame_effects,
    games_needed,
    head_to_head,
    impact_win_rates,
    item_stats,
    judge,
    means,
    paired,
    rates,
    score_sources,
    score_spread,
    shares,
    win_rate_gaps,
    win_rates,
    winning_margins,
    worth_per_build,
)
from analysis.runs import Run as _Run

__all__ = [
    "Totals",
    "across_levels",
    "against_fair",
    "build_shares",
    "building_stacks",
    "chosen_leader_win_rates",
    "endgame_effects",
    "games_needed",
    "head_to_head",
    "impact_win_rates",
    "item_stats",
    "judge",
    "means",
    "paired",
    "rates",
    "score_sources",
    "score_spread",
    "shares",
    "win_rate_gaps",
    "win_rates",
    "winning_margins",
    "worth_per_build",
]


def building_stacks(run: _Run) -> dict[str, list[str]]:
    """The `stacks` that `item_stats` needs: the buildings behind the bits of each `offered_*` column."""
    return _items.building_stacks(run.rulebook)
